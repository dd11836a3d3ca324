"""A finished search as plain text, for a terminal."""

from collections.abc import Iterator

from gametree.search.settings import ORDERS, when_it_cuts
from gametree.search.trace import Trace
from gametree.tree.game_tree import mover_of, name_of
from gametree.tree.values import pretty, pretty_chances
from gametree.tree.wording import join_words

_LISTED = 40  # leaves named in a line of the summary; the tree above it shows them all


def to_text(trace: Trace) -> str:
    """The tree with what the search found at each node, and then the result.

    >>> import gametree as gt
    >>> print(to_text(gt.alphabeta(gt.build([3, [2, 9]]))))
    A MAX = 3
    ├── L1 = 3  ← best
    └── B MIN ≤ 2
        ├── L2 = 2
        └── L3 = 9  ✕ pruned
    <BLANKLINE>
    Search     alphabeta, cuts when α ≥ β
    Value      3
    Best move  L1
    Read       2 of 3 leaves: L1, L2
    Pruned     L3
    """
    title = [trace.tree.graph["title"], ""] if "title" in trace.tree.graph else []
    summary = [f"{heading:<11}{text}" for heading, text in _summary(trace)]
    lines = [*title, *_lines(trace), "", *summary]
    # A name must not be able to move the cursor or recolour the terminal.
    return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)


def _lines(trace: Trace) -> Iterator[str]:
    tree, best, frontier = trace.tree, set(trace.best_line[1:]), set(trace.frontier)

    def below(node: str, indent: str) -> Iterator[str]:
        children = [] if node in frontier else tree.children(node)
        for child, branch in zip(children, _branches(trace, node, children), strict=True):
            fork, stem = ("└── ", "    ") if child == children[-1] else ("├── ", "│   ")
            is_pruned = trace.history.at(child, len(trace)).status == "pruned"
            note = "  ← best" if child in best else "  ✕ pruned" if is_pruned else ""
            yield f"{indent}{fork}{branch}{_node(trace, child, child in frontier)}{note}"
            yield from below(child, indent + stem)

    yield _node(trace, tree.root, tree.root in frontier)
    yield from below(tree.root, "")


def _branches(trace: Trace, node: str, children: list[str]) -> Iterator[str]:
    edges = [trace.tree.edges[node, child] for child in children]
    chances = pretty_chances([edge["probability"] for edge in edges if "probability" in edge])
    for at, edge in enumerate(edges):
        words = chances[at : at + 1] + ([str(edge["move"])] if "move" in edge else [])
        yield f"{' '.join(words)}: " if words else ""


def _node(trace: Trace, node: str, on_frontier: bool) -> str:
    data = trace.tree.nodes[node]
    kind = mover_of(trace.tree, node).upper()
    name = node if data["kind"] == "leaf" else f"{node} {kind}"
    if not node.startswith(name_of(trace.tree, node)):
        name += f" ({name_of(trace.tree, node)})"
    if on_frontier and "estimate" in data:
        return f"{name} ≈ {pretty(data['estimate'])}"
    if data["kind"] == "leaf":
        return f"{name} = {pretty(data['value'])}"
    claim = trace.history.claim(node, trace.history.at(node, len(trace) - 1))
    return f"{name} {claim.sign or '='} {pretty(claim.value)}" if claim else name


def _summary(trace: Trace) -> Iterator[tuple[str, str]]:
    settings, prunes = trace.settings, trace.algorithm.prunes
    rules = [
        settings.algorithm,
        f"cuts {when_it_cuts(settings.ties)}" if prunes else None,
        None if settings.order == "left" else ORDERS[settings.order],
        None if settings.depth is None else f"to depth {settings.depth}",
    ]
    yield "Search", ", ".join(filter(None, rules))
    yield "Value", pretty(trace.value)
    if trace.best_move is not None:
        yield "Best move", str(trace.best_move)
    read = trace.evaluated
    yield (
        "Read",
        f"{len(read):,} of {len(trace.frontier):,} leaves: {join_words(read, '', _LISTED)}",
    )
    if prunes:
        yield "Pruned", join_words(trace.pruned, "", _LISTED) or "none"
