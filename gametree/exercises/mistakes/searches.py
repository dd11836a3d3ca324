"""One search made of small parts, and the faulty searches that each vary one part.

It records no steps and never touches networkx, so trying every mistake on a tree is quick.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from gametree.exercises.plain_tree import Node
from gametree.search.settings import Settings
from gametree.tree.values import INF, Number, simplify, weighted_sum

Pair = tuple[Number, Number]  # α and β
OPEN: Pair = (-INF, INF)


class Outcome(NamedTuple):
    """All that a student who ran a search could be asked."""

    value: Number
    best_child: str | None
    evaluated: list[str]  # in the order read
    pruned: frozenset[str]  # the leaves crossed out
    returned: dict[str, Number]  # in the order in which the nodes finish
    entered: dict[str, Pair]
    left: dict[str, Pair]
    after: dict[str, tuple[Number, Pair]]  # the parent's v and window once this child has answered


class Unknown(Exception):
    """A search has reached a leaf that has no number."""


def narrowed(window: Pair, maximises: bool, new: Number) -> Pair:
    """The window once a child has handed up a value."""
    alpha, beta = window
    return (max(alpha, new), beta) if maximises else (alpha, min(beta, new))


class ReferenceSearch:
    """The right search. It prunes only if the settings say alpha-beta."""

    def __init__(self, root: Node, settings: Settings) -> None:
        self.root, self.settings = root, settings
        self.prunes = settings.prunes
        self.evaluated: list[str] = []
        self.returned: dict[str, Number] = {}
        self.entered: dict[str, Pair] = {}
        self.left: dict[str, Pair] = {}
        self.after: dict[str, tuple[Number, Pair]] = {}
        self.crossed: set[str] = set()  # read, and crossed out all the same

    def run(self) -> Outcome:
        value = self.value(self.root, OPEN)
        unread = {leaf.id for leaf in self.root.leaves() if leaf.id not in self.returned}
        read = [leaf for leaf in self.evaluated if leaf not in self.crossed]
        pruned = frozenset(unread | self.crossed)
        choice = self.choice(value) if self.root.kind in ("max", "min") else None
        notes = self.returned, self.entered, self.left, self.after
        return Outcome(value, choice, read, pruned, *notes)

    def value(self, node: Node, window: Pair) -> Number:
        v: Number
        if node.kind == "leaf":
            if node.value is None or isinstance(node.value, str):
                raise Unknown
            self.evaluated.append(node.id)
            v = node.value
        elif node.kind == "chance":
            v = self.average([(c.probability, self.value(c, OPEN)) for c in self.children(node)])
        else:
            v = self.best(node, window)
        self.returned[node.id] = v
        return v

    def best(self, node: Node, window: Pair) -> Number:
        maximises = self.maximises(node)
        v, closed = self.start(maximises), False
        self.entered[node.id] = window
        for count, child in enumerate(self.children(node), 1):
            if closed and self.skips(child):
                closed = self.stays_closed()
                continue
            new = self.value(child, self.handed_down(node, window))
            better = new > v if maximises else new < v
            v = new if better else v
            window = self.narrowed(self.handed_up(child, window), maximises, new)
            self.after[child.id] = v, window
            closed = self.prunes and self.cuts(node, child, count, window)
            if child.kind == "leaf" and self.crosses_out(count == 1 or better, closed):
                self.crossed.add(child.id)
        self.left[node.id] = window
        return v

    # The parts.

    def maximises(self, node: Node) -> bool:
        return node.kind == "max"

    def start(self, maximises: bool) -> Number:
        return -INF if maximises else INF

    def children(self, node: Node) -> Sequence[Node]:
        return node.children

    def handed_down(self, node: Node, window: Pair) -> Pair:
        return window

    def handed_up(self, child: Node, window: Pair) -> Pair:
        return window

    def narrowed(self, window: Pair, maximises: bool, new: Number) -> Pair:
        return narrowed(window, maximises, new)

    def cuts(self, node: Node, child: Node, count: int, window: Pair) -> bool:
        return self.settings.cuts(*window)

    def skips(self, child: Node) -> bool:
        return True

    def stays_closed(self) -> bool:
        return True

    def crosses_out(self, helped: bool, closed: bool) -> bool:
        return False

    def choice(self, value: Number) -> str | None:
        return next(iter(self.reaching(value)), None)

    def reaching(self, value: Number) -> list[str]:
        return [c.id for c in self.children(self.root) if self.returned.get(c.id) == value]

    def average(self, terms: list[Pair]) -> Number:
        return weighted_sum(terms)


class Swapped(ReferenceSearch):
    def maximises(self, node: Node) -> bool:
        return node.kind == "min"


class MinMaximises(ReferenceSearch):
    def maximises(self, node: Node) -> bool:
        return True


class MinBelowRoot(ReferenceSearch):
    def maximises(self, node: Node) -> bool:
        return node is self.root and node.kind == "max"


class StartsAtZero(ReferenceSearch):
    def start(self, maximises: bool) -> Number:
        return 0


class NeverCuts(ReferenceSearch):
    def cuts(self, node: Node, child: Node, count: int, window: Pair) -> bool:
        return False


class CutsOnlyAtMax(ReferenceSearch):
    def cuts(self, node: Node, child: Node, count: int, window: Pair) -> bool:
        return node.kind == "max" and self.settings.cuts(*window)


class CutsOnlyAtMin(ReferenceSearch):
    def cuts(self, node: Node, child: Node, count: int, window: Pair) -> bool:
        return node.kind == "min" and self.settings.cuts(*window)


class FreshWindow(ReferenceSearch):
    def handed_down(self, node: Node, window: Pair) -> Pair:
        return OPEN if node is self.root else window


class OtherTieRule(ReferenceSearch):
    def cuts(self, node: Node, child: Node, count: int, window: Pair) -> bool:
        return self.settings.cuts(*window) != (window[0] == window[1])


class OtherDirection(ReferenceSearch):
    def children(self, node: Node) -> Sequence[Node]:
        backwards = self.settings.order == "left"
        return sorted(node.children, key=lambda child: child.place, reverse=backwards)


class NoDeepCuts(ReferenceSearch):
    def handed_down(self, node: Node, window: Pair) -> Pair:
        own = [self.returned[child.id] for child in node.children if child.id in self.returned]
        if node.kind == "max":
            return max(own, default=-INF), INF
        return -INF, min(own, default=INF)


class SharedWindow(ReferenceSearch):
    def handed_up(self, child: Node, window: Pair) -> Pair:
        return self.left.get(child.id, window)


class LatestChild(ReferenceSearch):
    def narrowed(self, window: Pair, maximises: bool, new: Number) -> Pair:
        return (new, window[1]) if maximises else (window[0], new)


class CrossesTheCause(ReferenceSearch):
    def crosses_out(self, helped: bool, closed: bool) -> bool:
        return closed


class Hindsight(ReferenceSearch):
    def crosses_out(self, helped: bool, closed: bool) -> bool:
        return not helped


class CutsOnlyLeaves(ReferenceSearch):
    def skips(self, child: Node) -> bool:
        return child.kind == "leaf"


class FirstChildOnly(ReferenceSearch):
    def cuts(self, node: Node, child: Node, count: int, window: Pair) -> bool:
        return count == 1 and self.settings.cuts(*window)


class SkipsOne(ReferenceSearch):
    def stays_closed(self) -> bool:
        return False


class AbandonsParent(ReferenceSearch):
    def cuts(self, node: Node, child: Node, count: int, window: Pair) -> bool:
        stopped_early = any(below.id not in self.returned for below in child.children)
        was_cut = stopped_early and self.settings.cuts(*self.left.get(child.id, OPEN))
        return was_cut or self.settings.cuts(*window)


class LaterTie(ReferenceSearch):
    def choice(self, value: Number) -> str | None:
        return next(reversed(self.reaching(value)), None)


class PlainAverage(ReferenceSearch):
    def average(self, terms: list[Pair]) -> Number:
        return weighted_sum((Fraction(1, len(terms)), value) for _, value in terms)


class ChanceAsMin(ReferenceSearch):
    def average(self, terms: list[Pair]) -> Number:
        return min(value for _, value in terms)


class DividedAgain(ReferenceSearch):
    def average(self, terms: list[Pair]) -> Number:
        return simplify(weighted_sum(terms) * Fraction(1, len(terms)))
