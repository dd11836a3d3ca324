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
    lines = [trace.tree.graph["title"], ""] if "title" in trace.tree.graph else []
    lines += [*_tree_lines(trace), ""]
    lines += [f"{heading:<11}{text}" for heading, text in _summary(trace)]
    # A name must not be able to move the cursor or recolour the terminal.
    return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)


def _tree_lines(trace: Trace) -> Iterator[str]:
    tree, frontier = trace.tree, set(trace.frontier)

    def lines_below(node: str, indent: str) -> Iterator[str]:
        children = [] if node in frontier else tree.children(node)
        for child, branch in zip(children, _branches(trace, node, children), strict=True):
            fork, stem = ("└── ", "    ") if child == children[-1] else ("├── ", "│   ")
            line = f"{indent}{fork}{branch}{_describe(trace, child, child in frontier)}"
            if child in best_line:
                line += "  ← best"
            elif trace.history.at(child, len(trace)).status == "pruned":
                line += "  ✕ pruned"
            yield line
            yield from lines_below(child, indent + stem)

    best_line = set(trace.best_line)
    yield _describe(trace, tree.root, tree.root in frontier)
    yield from lines_below(tree.root, "")


def _branches(trace: Trace, node: str, children: list[str]) -> Iterator[str]:
    """What stands before each child: its probability and its move, if it has them."""
    edges = [trace.tree.edges[node, child] for child in children]
    chances = pretty_chances([edge["probability"] for edge in edges if "probability" in edge])
    for number, edge in enumerate(edges):
        words = [chances[number]] if chances else []
        if "move" in edge:
            words.append(str(edge["move"]))
        yield f"{' '.join(words)}: " if words else ""


def _describe(trace: Trace, node: str, on_frontier: bool) -> str:
    data = trace.tree.nodes[node]
    name = node if data["kind"] == "leaf" else f"{node} {mover_of(trace.tree, node).upper()}"
    if not node.startswith(name_of(trace.tree, node)):
        name += f" ({name_of(trace.tree, node)})"
    if on_frontier and "estimate" in data:
        return f"{name} ≈ {pretty(data['estimate'])}"
    if data["kind"] == "leaf":
        return f"{name} = {pretty(data['value'])}"
    claim = trace.history.claim(node, trace.history.at(node, len(trace) - 1))
    return f"{name} {claim.sign or '='} {pretty(claim.value)}" if claim else name


def _summary(trace: Trace) -> Iterator[tuple[str, str]]:
    settings = trace.settings
    rules = [settings.algorithm]
    if trace.algorithm.prunes:
        rules.append(f"cuts {when_it_cuts(settings.ties)}")
    if settings.order != "left":
        rules.append(ORDERS[settings.order])
    if settings.depth is not None:
        rules.append(f"to depth {settings.depth}")
    yield "Search", ", ".join(rules)
    yield "Value", pretty(trace.value)
    if trace.best_move is not None:
        yield "Best move", str(trace.best_move)
    leaves = join_words(trace.evaluated, "", _LISTED)
    yield "Read", f"{len(trace.evaluated):,} of {len(trace.frontier):,} leaves: {leaves}"
    if trace.algorithm.prunes:
        yield "Pruned", join_words(trace.pruned, "", _LISTED) or "none"
