"""Trees given node by node: a table of names, or a networkx graph."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any

import networkx as nx

from gametree.formats.nested import Group, Nested, group_of, place_of, text_of
from gametree.formats.options import ReadOptions
from gametree.formats.place import Place, fault
from gametree.formats.tokens import is_value, kind_named, kind_of
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.game_tree import GameTree
from gametree.tree.limits import MAX_LEVELS, MAX_NODES, too_deep, too_many
from gametree.tree.sketch import Sketch

_FLAGS = ("is_max", "is_maximizing", "maximizing", "maximising")
TURN_KEYS = (*_FLAGS, "role", "turn", "to_move")
_TURNS = {"max": "max", "min": "min", "chance": "chance"} | {
    f"{kind}imi{end}": kind for kind in ("max", "min") for end in ("zer", "ser", "zing", "sing")
}
_TRUTHS = {"true": "max", "1": "max", "false": "min", "0": "min"}


def read_table(names: Collection[str], entry: Callable[[str], Any], options: ReadOptions) -> Sketch:
    """Unfold a table in which `entry(name)` is a value, or children that may be names."""
    path: dict[str, None] = {}
    sizes: dict[str, int] = {}  # how many nodes lie below each name that has been read
    is_shared = is_copying = False
    numbered = all(map(is_value, names))

    def refer(item: Any, depth: int) -> Sketch | None:
        nonlocal is_shared
        if not isinstance(item, str) or (item not in names and not numbered and is_value(item)):
            return None
        name = str(item)
        if name not in names:
            return Sketch(name=name, place=place_of(item))
        if name in path:
            raise _cycle([*path][[*path].index(name) :], place_of(item))
        if name in sizes and not is_copying:  # counting first keeps a refusal quick
            is_shared = True
            options.count(sizes[name], depth)
            return Sketch(name=name)
        path[name], size = None, options.size
        data = entry(name)
        if isinstance(data, str) and not is_value(data):
            data = Group([data])
        node = nested.sketch(data, depth)
        node.name = name
        if node.children:
            node.kind = node.kind or kind_named(name)
        del path[name]
        sizes[name] = options.size - size
        return node

    # Most tables start with their root, and looking no further keeps a refusal quick.
    nested = Nested(options, refer)
    top = refer(next(iter(names)), 0)
    if len(sizes) < len(names):
        mentioned = {name for key in names for name in mentions(entry(key))}
        roots = [name for name in names if name not in mentioned]
        _check_one_root(roots)
        sizes.clear()
        options.size = 0
        top = refer(roots[0], 0) if roots else None
        for name in names:  # what the root does not reach hangs from a cycle, which this names
            if name not in sizes:
                refer(name, 0)
    if top and is_shared:
        is_copying, options.size = True, 0
        top = refer(top.name, 0)
    assert top is not None
    return top


def mentions(entry: Any) -> Iterator[str]:
    """The strings among an entry's children, which may be names."""
    if isinstance(entry, str) and not is_value(entry):
        yield entry
    waiting, seen = [entry], set()
    while waiting:
        data = waiting.pop()
        if id(data) in seen or (group := group_of(data)) is None:
            continue
        seen.add(id(data))
        if len(seen) + len(group.items) > MAX_NODES:
            raise too_many()
        items = [group.fields().get("children")] if group.is_node() else group.items
        yield from (item for item in items if isinstance(item, str))
        waiting += items


def read_graph(graph: "nx.Graph[Any]", options: ReadOptions) -> Sketch:
    """Unfold a directed graph whose nodes and edges have a GameTree's attributes."""
    if not isinstance(graph, nx.DiGraph) or graph.is_multigraph() or not graph:
        raise GameTreeError(
            "A graph must be a networkx DiGraph, with an edge from each node to each of its "
            "children. nx.bfs_tree(graph, root) gives directions to a graph that has none."
        )
    if len(graph) > MAX_NODES:
        raise too_many()
    about = {key: graph.graph.get(key) for key in ("title", "credit")}
    options.about |= {key: text_of(text) for key, text in about.items() if text}
    roots = [node for node, parents in graph.pred.items() if not parents]
    _check_one_root(map(text_of, roots))
    _check_unfolds(graph, roots)
    reached = set()

    def unfold(node: Any) -> Sketch:
        part = _part(graph, node)
        if node in reached:
            part.name, part.id = part.name or part.id, None
        reached.add(node)
        for child, edge in graph[node].items():
            below = unfold(child)
            below.move, below.probability = edge.get("move"), _chance(edge, part.kind)
            part.children.append(below)
            if below.probability is not None:
                part.kind = part.kind or "chance"
        return part

    return unfold(roots[0])


def _check_unfolds(graph: "nx.DiGraph[Any]", roots: list[Any]) -> None:
    """Refuse a cycle, or too big a tree, after one look at each node however often it is shared."""
    sizes: dict[Any, tuple[int, int]] = {}  # the nodes and the levels of each subtree
    path: dict[Any, None] = {}

    def measure(node: Any) -> tuple[int, int]:
        if node in path:
            raise _cycle(map(text_of, [*path][[*path].index(node) :]))
        if len(path) > MAX_LEVELS:
            raise too_deep()
        if node not in sizes:
            path[node] = None
            below = list(map(measure, graph.successors(node)))
            del path[node]
            sizes[node] = 1 + sum(n for n, _ in below), max((d + 1 for _, d in below), default=0)
        return sizes[node]

    for node in [*roots, *graph]:  # what the root does not reach hangs from a cycle
        nodes, levels = measure(node)
        if nodes > MAX_NODES or levels > MAX_LEVELS:
            raise too_many() if nodes > MAX_NODES else too_deep()


def _part(graph: "nx.DiGraph[Any]", node: Any) -> Sketch:
    data = graph.nodes[node]
    part = Sketch(value=data.get("value"), estimate=data.get("estimate"), player=data.get("player"))
    if (kind := data.get("kind")) is not None:
        part.kind = kind_of(kind)
    else:
        part.kind = kind_named(data.get("type")) or kind_named(part.player)
        part.kind = part.kind or (_turn(data) if graph[node] else None)
    part.id = text_of(node)
    if isinstance(place := data.get("place"), Place):
        part.place = place
    name = data.get("label", data.get("name"))
    if name is not None:
        part.name = text_of(name)
    if not isinstance(graph, GameTree):
        part.name = part.name or part.id
    elif graph[node]:
        part.value = None  # a search has backed it up
    part.extra = {key: data[key] for key in ("state", "board") if key in data}
    return part


def _turn(data: dict[str, Any]) -> str | None:
    """The kind that is_max=False or role="minimizer" gives."""
    told = ((_TRUTHS if key in _FLAGS else _TURNS, data[key]) for key in TURN_KEYS if key in data)
    return next(filter(None, (kinds.get(str(word).lower()) for kinds, word in told)), None)


def _chance(edge: dict[str, Any], kind: str | None) -> Any:
    """Passing over a probability that has another usual name would give a wrong average."""
    names = ("probability", "prob", "p", "weight") if kind == "chance" else ("probability", "prob")
    return next((edge[name] for name in names if name in edge), None)


def _check_one_root(names: Iterable[str]) -> None:
    roots = list(names)
    if len(roots) > 1:
        raise GameTreeError(
            f"A tree has one root, but {brief(roots, 60)} all have no parent. "
            "Check their spelling, or add a node that has them as its children."
        )


def _cycle(names: Iterable[str], place: object = None) -> GameTreeError:
    ring = [name[:40] for name in names]
    shown = ring if len(ring) <= 12 else [*ring[:6], "…", *ring[-5:]]
    return fault(
        f"There is a cycle: {', '.join([*shown, ring[0]])}. A node cannot lie below itself; "
        "remove one of these branches.",
        place,
    )
