"""Questions about a tree in which one or more leaves hold the variable x.

They run the search for every x at once. The leaf holds a number that stays symbolic, and whose
comparisons note the next x at which they would come out differently. Up to there the search must
do exactly the same, so one run answers for a whole interval, and the next starts where that ends.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import total_ordering
from typing import Any, TypeVar

from gametree.extras.editor.intervals import Best, Ranges, Span
from gametree.search.events import Interval
from gametree.search.recorder import Recorder, check_searchable, true_values
from gametree.search.settings import Settings, read_bounds
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.game_tree import GameTree, has_payoffs, path_to, snapshot
from gametree.tree.values import INF, VARIABLE, Number, Value, exact, simplify

T = TypeVar("T")


@dataclass
class _Probe:
    """Where x stands in one run: at a number, or just above it."""

    at: Number
    is_above: bool
    until: Number = INF

    def side_of(self, crossing: Number) -> int:
        if crossing > self.at:
            self.until = min(self.until, crossing)
            return -1
        return int(crossing < self.at or self.is_above)


@total_ordering
class Linear:
    """slope × x + offset. The slope is never 0: arithmetic gives a plain number then."""

    def __init__(self, slope: Number, offset: Number, probe: _Probe) -> None:
        self.slope, self.offset, self._probe = slope, offset, probe

    # With these two, `simplify` hands it back as it is.
    denominator = 1

    @property
    def numerator(self) -> "Linear":
        return self

    def at(self, x: Number) -> Number:
        return simplify(self.slope * x + self.offset)

    def _with(self, slope: Number, offset: Number) -> "Linear | Number":
        return Linear(slope, offset, self._probe) if slope and -INF < offset < INF else offset

    def __add__(self, other: "Linear | Number") -> "Linear | Number":
        if isinstance(other, Linear):
            return self._with(self.slope + other.slope, self.offset + other.offset)
        return self._with(self.slope, self.offset + other)

    def __mul__(self, factor: Number) -> "Linear | Number":
        return self._with(self.slope * factor, self.offset * factor)

    __radd__, __rmul__ = __add__, __mul__

    def __sub__(self, other: "Linear | Number") -> "Linear | Number":
        return self + other * -1

    def __rsub__(self, other: Number) -> "Linear | Number":
        return self * -1 + other

    def __truediv__(self, divisor: Fraction) -> "Linear | Number":
        return self * (1 / divisor)

    def _compared(self, other: "Linear | Number") -> Number:
        """A number with the sign of self − other."""
        gap = self - other
        if not isinstance(gap, Linear):
            return gap
        return gap.slope * self._probe.side_of(
            simplify(-Fraction(gap.offset) / Fraction(gap.slope))
        )

    def __lt__(self, other: "Linear | Number") -> bool:
        return self._compared(other) < 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Linear | int | Fraction) and self._compared(other) == 0


def sweep(ask: Callable[[Linear], T], within: Interval | None = None) -> Iterator[tuple[Span, T]]:
    """What `ask(x)` gives, from left to right: at single points, and on the intervals between."""
    at, end = within or Interval()
    while at < INF:
        if at > -INF:
            yield Span(at, at, True, True), ask(Linear(1, 0, _Probe(at, is_above=False)))
        if at == end:
            return
        probe = _Probe(at, is_above=True, until=end)
        answer = ask(Linear(1, 0, probe))
        yield Span(at, probe.until), answer
        at = probe.until


def when_pruned(
    tree: GameTree,
    leaf: str,
    *,
    ties: str = "prune",
    order: str = "left",
    depth: int | None = None,
    bounds: Sequence[Number] | None = None,
) -> Ranges:
    """The values of x for which alpha-beta never reaches a leaf, or an inner node.

    The options are those of `alphabeta`. With `bounds`, x lies within them like every leaf.

    >>> import gametree as gt
    >>> tree = gt.build("[[4, 6], [x, 7]]")
    >>> gt.when_pruned(tree, "L4"), gt.when_pruned(tree, "L4", ties="keep")
    (x ≤ 4, x < 4)
    >>> 4.5 in gt.when_pruned(tree, "L4")
    False
    """
    settings = Settings("alphabeta", ties, order, depth, read_bounds(bounds))
    tree, places = _prepared(tree)
    check_searchable(tree, settings)
    tree.children(leaf)
    above = set(path_to(tree, leaf)[:-1])
    if depth is not None and len(above) > depth:
        raise GameTreeError(f"{leaf} lies below depth={depth}. Ask about a node that is searched.")

    def is_pruned(x: Linear) -> bool:
        _put(tree, places, x)
        lookout = _Lookout(tree, settings)
        lookout.target, lookout.above = leaf, above
        try:
            lookout.search()
        except _Settled as settled:
            return settled.args != (leaf,)
        raise AssertionError("the root is the node asked about, or lies above it")

    return Ranges(span for span, pruned in sweep(is_pruned, settings.bounds) if pruned)


def sometimes_pruned(tree: GameTree, settings: Settings) -> set[str]:
    """The nodes that alpha-beta reaches for some values of x, and not for others."""
    tree, places = _prepared(tree)
    check_searchable(tree, settings)

    def reached(x: Linear) -> set[str]:
        _put(tree, places, x)
        visitor = _Visitor(tree, settings)
        visitor.reached = set()
        with suppress(GameTreeError):  # at a leaf that is unknown
            visitor.search()
        return visitor.reached

    runs = [nodes for _, nodes in sweep(reached, settings.bounds)]
    return set.union(*runs) - set.intersection(*runs)


def when_best(
    tree: GameTree, move: Any = None, *, child: str | None = None, depth: int | None = None
) -> Best:
    """The values of x for which a move at the root is better than every other.

    `move` is its label, or the id of the child that it leads to; `child=` is always an id.
    The answer's `tied` holds the values for which the move is best, but not alone.

    >>> import gametree as gt
    >>> best = gt.when_best(gt.build("[[4, 6], [x, 7]]"), "C")
    >>> best, best.tied
    (x > 4 (tied at 4), x = 4)
    """
    tree, places = _prepared(tree)
    root, children = tree.root, tree.children(tree.root)
    if tree.nodes[root]["kind"] not in ("max", "min") or depth == 0:
        raise GameTreeError(f"Nobody chooses a move at {root}. Ask about a MAX or MIN root.")
    chosen = _child(tree, move, child)

    def winners(x: Linear) -> list[str]:
        _put(tree, places, x)
        values = true_values(tree, depth)
        return [each for each in children if values[each] == values[root]]

    best = [(span, len(found)) for span, found in sweep(winners) if chosen in found]
    tied = Ranges(span for span, count in best if count > 1)
    return Best((span for span, count in best if count == 1), tied)


def curves(tree: GameTree, depth: int | None = None) -> dict[str, list[tuple[Span, Any]]]:
    """The value of the root and of each child, piece by piece: a number, or a `Linear` in x."""
    tree, places = _prepared(tree)

    def values(x: Linear) -> dict[str, Any]:
        _put(tree, places, x)
        return true_values(tree, depth)

    nodes = [tree.root, *(tree.children(tree.root) if depth != 0 else [])]
    pieces = [(span, found) for span, found in sweep(values) if span.low < span.high]
    return {node: [(span, found[node]) for span, found in pieces] for node in nodes}


def variable_leaves(tree: GameTree) -> list[str]:
    return [node for node, data in tree.nodes(data=True) if data.get("value") == VARIABLE]


def finite(x: object) -> Number:
    number = exact(x)
    if abs(number) == INF:
        raise GameTreeError("x must be finite. For infinity, put inf in the leaf itself.")
    return number


def substituted(tree: GameTree, x: Number) -> GameTree:
    """The tree with a number in place of x."""
    tree = snapshot(tree)
    _put(tree, variable_leaves(tree), x)
    return snapshot(tree)


class _Settled(Exception):
    """Holds the node at which the question was answered."""


class _Visitor(Recorder):
    reached: set[str]

    def kind(self, node: str) -> str:
        self.reached.add(node)
        return super().kind(node)


class _Lookout(Recorder):
    """Stops once the target is reached or passed by, so that later leaves may be unknown."""

    target: str
    above: set[str]

    def kind(self, node: str) -> str:
        if node == self.target:
            raise _Settled(node)
        return super().kind(node)

    def leave(self, node: str, value: Value) -> None:
        if node in self.above:
            raise _Settled(node)


def _prepared(tree: GameTree) -> tuple[GameTree, list[str]]:
    """A copy of our own, and the leaves in it that hold x."""
    tree = snapshot(tree)
    if has_payoffs(tree):
        raise GameTreeError("x stands for one number, but these leaves hold payoffs. Use gt.maxn.")
    places = variable_leaves(tree)
    if not places:
        raise GameTreeError(
            f"No leaf holds x. Put it in one, as in tree.edit({tree.leaves[-1]!r}, value='x')."
        )
    return tree, places


def _put(tree: GameTree, places: list[str], x: Linear | Number) -> None:
    for leaf in places:
        data = tree.nodes[leaf]
        data.update({key: x for key in ("value", "estimate") if key in data})


def _child(tree: GameTree, move: Any, child: str | None) -> str:
    moves = {each: edge.get("move") for each, edge in tree.succ[tree.root].items()}
    if (move is None) == (child is None):
        raise GameTreeError(f"Name one move, as in gt.when_best(tree, {next(iter(moves))!r}).")
    asked = move if child is None else child
    found = [each for each in moves if asked == each or (child is None and asked == moves[each])]
    if len(found) > 1:
        choices = " or ".join(f"child={each!r}" for each in found)
        raise GameTreeError(f"{brief(move)} could mean more than one move. Give {choices}.")
    if not found:
        known = [each if child or label is None else label for each, label in moves.items()]
        raise GameTreeError(
            f"The root has no move {brief(asked)}. Choose from {brief(known, 120)}."
        )
    return found[0]
