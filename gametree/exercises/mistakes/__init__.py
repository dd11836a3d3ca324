"""The known mistakes. Each is a faulty search, with its name and a small tree that shows it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from gametree.exercises.mistakes.searches import (
    OPEN,
    Outcome,
    Pair,
    ReferenceSearch,
    Unknown,
    narrow_window,
)
from gametree.exercises.plain_tree import Node, nodes_of
from gametree.search.settings import Settings
from gametree.tree.build import build
from gametree.tree.game_tree import GameTree
from gametree.tree.values import INF, Number, simplify, weighted_sum

Search = type[ReferenceSearch]


@dataclass(frozen=True)
class Mistake:
    """One wrong idea.

    `description` ends the sentence "This is what you would get if…". `example` is the small
    tree as it is typed, and `spoils` is what goes wrong on it. `in_code` says that a function
    written this way is faulty: the others are conventions, or slips that only a pen can make.

    >>> swapped = MISTAKES["swapped"]
    >>> swapped.run(swapped.tree, Settings("minimax")).value
    1
    """

    name: str
    description: str
    search: Search
    example: str
    spoils: Literal["value", "best_move", "pruned", "bound"] = "pruned"
    needs: Literal["", "pruning", "chance"] = "pruning"
    in_code: bool = True

    @property
    def tree(self) -> GameTree:
        """The small tree. It shows the mistake from left to right, pruning on ties."""
        return build(self.example)

    @property
    def algorithm(self) -> str:
        """The simplest search in which the mistake can be made."""
        return {"": "minimax", "pruning": "alphabeta", "chance": "expectiminimax"}[self.needs]

    def applies(self, settings: Settings) -> bool:
        """Whether somebody who runs this kind of search could make the mistake."""
        if settings.definition.suits == ("payoffs",) or settings.bounds:
            return False
        return not self.needs or self.algorithm == settings.algorithm

    def run(self, tree: GameTree | Node, settings: Settings) -> Outcome | None:
        """What the faulty search gives, or None if it needs a leaf that has no number."""
        root = tree if isinstance(tree, Node) else nodes_of(tree, settings)
        try:
            return self.search(root, settings).run()
        except Unknown:
            return None

    def shows(self, tree: GameTree | Node, settings: Settings) -> bool:
        """Whether the mistake gives a wrong answer on this tree, in what it `spoils`."""
        root = tree if isinstance(tree, Node) else nodes_of(tree, settings)
        wrong = self.run(root, settings) if self.applies(settings) else None
        if wrong is None:
            return False
        if self.spoils == "best_move":
            truth = MISTAKES["never_cuts"].run(root, settings)
            return truth is not None and truth.returned.get(wrong.best_child or "") != truth.value
        right = ReferenceSearch(root, settings).run()
        if self.spoils == "value":
            return wrong.value != right.value
        return bool(right.pruned) if self.spoils == "bound" else wrong.pruned != right.pruned


# They stand in the order of this file. Of several that give one answer, the first is told first.
MISTAKES: dict[str, Mistake] = {}


def _known(name: str, description: str, example: str, **facts: Any) -> Callable[[Search], Search]:
    """Enter a faulty search in MISTAKES. The `facts` are the other fields of a Mistake."""

    def enter(search: Search) -> Search:
        MISTAKES[name] = Mistake(name, description, search, example, **facts)
        return search

    return enter


_AT_CHANCE = {"example": "chance(1/4: 8, 3/4: 4)", "spoils": "value", "needs": "chance"}
_IN_ANY_SEARCH = {"spoils": "value", "needs": ""}


@_known("other_tie_rule", "you followed the other tie rule", "[1, [1, 2]]", in_code=False)
class OtherTieRule(ReferenceSearch):
    def cuts(self, node: Node, child: Node, count: int, window: Pair) -> bool:
        alpha, beta = window
        return alpha > beta if self.settings.ties == "prune" else alpha >= beta


@_known(
    "bound_as_value",
    "you wrote a bound as if it were the exact value",
    "[[3, 5], [2, 1]]",
    spoils="bound",
    in_code=False,
)
class BoundAsValue(ReferenceSearch):
    """The search is right. The mistake lies in how its numbers are written down."""


@_known(
    "later_tie",
    "the root took a later move whose bound only ties with the best",
    "[2, [2, 1]]",
    spoils="best_move",
)
class LaterTie(ReferenceSearch):
    def choose(self, best: list[str]) -> str:
        return best[-1]


@_known("never_cuts", "you never cut", "[2, [1, 3]]")
class NeverCuts(ReferenceSearch):
    def cuts(self, node: Node, child: Node, count: int, window: Pair) -> bool:
        return False


@_known(
    "no_deep_cuts",
    "you compared each node with its parent alone, and not with all its ancestors",
    "[2, [[[1, 3], 4], 5]]",
)
class NoDeepCuts(ReferenceSearch):
    def window_for_child(self, node: Node, window: Pair) -> Pair:
        own = [self.returned[child.id] for child in node.children if child.id in self.returned]
        if node.kind == "max":
            return max(own, default=-INF), INF
        return -INF, min(own, default=INF)


@_known("cuts_only_at_min", "you cut at MIN nodes but never at MAX nodes", "[1, [2, [3, 4]]]")
class CutsOnlyAtMin(ReferenceSearch):
    def cuts(self, node: Node, child: Node, count: int, window: Pair) -> bool:
        return node.kind == "min" and self.settings.cuts(*window)


@_known("cuts_only_at_max", "you cut at MAX nodes but never at MIN nodes", "[2, [1, 3]]")
class CutsOnlyAtMax(ReferenceSearch):
    def cuts(self, node: Node, child: Node, count: int, window: Pair) -> bool:
        return node.kind == "max" and self.settings.cuts(*window)


@_known(
    "fresh_window", "each of the root's moves began again with α = −∞ and β = +∞", "[2, [1, 3]]"
)
class FreshWindow(ReferenceSearch):
    def window_for_child(self, node: Node, window: Pair) -> Pair:
        return OPEN if node is self.root else window


@_known(
    "other_direction",
    "you took the children in another direction than the one stated",
    "[[1, 2], 3]",
    in_code=False,
)
class OtherDirection(ReferenceSearch):
    def children(self, node: Node) -> Sequence[Node]:
        backwards = self.settings.order == "left"
        return sorted(node.children, key=lambda child: child.place, reverse=backwards)


@_known(
    "crosses_the_cause",
    "you also crossed out the leaf that causes a cut, which has to be read first",
    "[2, [3, 1]]",
    in_code=False,
)
class CrossesTheCause(ReferenceSearch):
    def crosses_out(self, has_helped: bool, is_cut: bool) -> bool:
        return is_cut


@_known(
    "hindsight",
    "you crossed out, with hindsight, leaves that turn out not to help",
    "[1, [2, 3]]",
    in_code=False,
)
class Hindsight(ReferenceSearch):
    def crosses_out(self, has_helped: bool, is_cut: bool) -> bool:
        return not has_helped


@_known("cuts_only_leaves", "a cut skipped leaves, but never a whole subtree", "[2, [1, [3, 4]]]")
class CutsOnlyLeaves(ReferenceSearch):
    def skips(self, child: Node) -> bool:
        return child.kind == "leaf"


@_known("tests_once", "you tested for a cut only after a node's first child", "[2, [3, 1, 4]]")
class FirstChildOnly(ReferenceSearch):
    def cuts(self, node: Node, child: Node, count: int, window: Pair) -> bool:
        return count == 1 and self.settings.cuts(*window)


@_known(
    "skips_one",
    "a cut skipped just one child, and the search went on with the next",
    "[2, [1, 3, 4]]",
)
class SkipsOne(ReferenceSearch):
    def stays_cut(self) -> bool:
        return False


@_known(
    "latest_child",
    "α or β became the latest child's value, and not the best so far",
    "[3, 1, [2, 4]]",
)
class LatestChild(ReferenceSearch):
    def narrow(self, window: Pair, maximises: bool, child: Node, new: Number) -> Pair:
        alpha, beta = window
        return (new, beta) if maximises else (alpha, new)


@_known(
    "shared_window",
    "all nodes shared one α and one β, or a child passed its own back up",
    "[[1, 2], 3]",
    spoils="value",
)
class SharedWindow(ReferenceSearch):
    def narrow(self, window: Pair, maximises: bool, child: Node, new: Number) -> Pair:
        return narrow_window(self.left.get(child.id, window), maximises, new)


@_known(
    "abandons_parent",
    "a cut also ended the search of the node's parent",
    "[2, [1, 3], 4]",
    spoils="value",
)
class AbandonsParent(ReferenceSearch):
    def cuts(self, node: Node, child: Node, count: int, window: Pair) -> bool:
        stopped_early = any(below.id not in self.returned for below in child.children)
        was_cut = stopped_early and self.settings.cuts(*self.left.get(child.id, OPEN))
        return was_cut or self.settings.cuts(*window)


@_known(
    "plain_average", "a chance node took the plain average, without the probabilities", **_AT_CHANCE
)
class PlainAverage(ReferenceSearch):
    def average(self, terms: list[Pair]) -> Number:
        return weighted_sum((Fraction(1, len(terms)), value) for _, value in terms)


@_known(
    "divided_again",
    "a chance node divided its weighted sum by the number of outcomes",
    **_AT_CHANCE,
)
class DividedAgain(ReferenceSearch):
    def average(self, terms: list[Pair]) -> Number:
        return simplify(weighted_sum(terms) * Fraction(1, len(terms)))


@_known("chance_as_min", "a chance node took its worst outcome, as MIN does", **_AT_CHANCE)
class ChanceAsMin(ReferenceSearch):
    def average(self, terms: list[Pair]) -> Number:
        return min(value for _, value in terms)


@_known("swapped", "MAX took the smallest value and MIN the largest", "[1, 2]", **_IN_ANY_SEARCH)
class Swapped(ReferenceSearch):
    def maximises(self, node: Node) -> bool:
        return node.kind == "min"


@_known("min_maximises", "MIN took the largest value, as MAX does", "[1, [2, 3]]", **_IN_ANY_SEARCH)
class MinMaximises(ReferenceSearch):
    def maximises(self, node: Node) -> bool:
        return True


@_known(
    "min_below_root",
    "every level below the root took the smallest value",
    "[1, [[2, 3], 4]]",
    **_IN_ANY_SEARCH,
)
class MinBelowRoot(ReferenceSearch):
    def maximises(self, node: Node) -> bool:
        return node is self.root and node.kind == "max"


@_known(
    "starts_at_zero",
    "the best value so far started at 0, and not at −∞ or +∞",
    "[1, [2, 3]]",
    **_IN_ANY_SEARCH,
)
class StartsAtZero(ReferenceSearch):
    def start(self, maximises: bool) -> Number:
        return 0
