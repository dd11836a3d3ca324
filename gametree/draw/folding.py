"""Which nodes of a big tree are drawn."""

from collections.abc import Collection

from gametree.draw.scene import Scene
from gametree.search.trace import Trace
from gametree.tree.game_tree import walk
from gametree.tree.wording import count_of

READABLE_COLUMNS = 40  # a tree with more cannot be read without zooming
MOST_NODES = 2000
_MOST_CELLS = 25_000  # leaves × levels, which is what a layout costs
_MOST_BOARDS = 600  # a board takes many shapes


def usual_fold(trace: Trace, most_columns: int | None = None, view: str = "whole") -> int | None:
    """The depth to fold at so that the picture stays quick, and no wider than `most_columns`.

    It is None if the tree needs no folding.
    """
    tree = trace.tree
    most = _MOST_BOARDS if "board" in tree.nodes[tree.root] else MOST_NODES
    if view == "line":
        return _fold_for_lines(trace, most) if trace.is_searched else usual_fold(trace)
    row = [tree.root]
    size, columns, level = 1, 1, 0
    while level != trace.settings.depth:
        inner = [node for node in row if tree.succ[node]]
        row = [child for node in inner for child in tree.succ[node]]
        if not row:
            break
        size += len(row)
        columns += len(row) - len(inner)
        is_too_wide = most_columns is not None and columns > most_columns and level > 0
        if size > most or columns * level > _MOST_CELLS or is_too_wide:
            return level
        level += 1
    return None


def _fold_for_lines(trace: Trace, most: int) -> int | None:
    """In the line view only the nodes that the search visits are opened. Others cost little."""
    tree, visited = trace.tree, _visited_nodes(trace)
    row = [tree.root]
    cost, level = 0.0, 0
    while row and level != trace.settings.depth:
        below = [child for node in row for child in tree.succ[node]]
        row = [node for node in below if node in visited]
        cost += len(row) / most + (len(below) - len(row)) / (2 * MOST_NODES)
        if cost > 1:
            return level
        level += 1
    return None


def _visited_nodes(trace: Trace) -> Collection[str]:
    return {event.node for event in trace.events} if trace.is_searched else trace.tree


def unfold(
    trace: Trace, fold: int | None, toggled: Collection[str] = (), view: str = "whole"
) -> tuple[dict[str, list[str]], dict[str, int]]:
    """The children drawn under each node, parents first; and what each folded node hides.

    Nodes at depth `fold` or more are folded, and each of `toggled` is the other way round.
    The line view has nothing under a node that the search never visited.
    """
    tree, depth = trace.tree, trace.settings.depth
    can_open = _visited_nodes(trace) if view == "line" else tree
    children: dict[str, list[str]] = {}
    hidden: dict[str, int] = {}
    waiting = [(tree.root, 0)]
    while waiting:
        node, level = waiting.pop()
        children[node] = tree.children(node) if level != depth and node in can_open else []
        is_deep = fold is not None and level >= fold
        if children[node] and is_deep != (node in toggled):
            subtree = walk(tree, node, None if depth is None else depth - level)
            hidden[node] = sum(1 for _ in subtree) - 1
            children[node] = []
        waiting += [(child, level + 1) for child in reversed(children[node])]
    return children, hidden


def count_columns(trace: Trace, fold: int | None, toggled: Collection[str]) -> int:
    """How many nodes have nothing drawn under them."""
    if fold is None and not toggled:
        return len(trace.frontier)
    children, _ = unfold(trace, fold, toggled)
    return sum(not below for below in children.values())


def fold_note(scene: Scene) -> str:
    """What a picture says of its folded nodes, if it has any."""
    count = sum(scene.folded.values())
    return f"{count_of(count, 'deeper node is', 'deeper nodes are')} folded away." if count else ""
