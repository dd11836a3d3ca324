"""The right search, made of small parts so that each known mistake can vary one of them.

It records no steps and never touches networkx, so trying every mistake on a tree is quick.
"""

from collections.abc import Sequence
from typing import NamedTuple

from gametree.exercises.plain_tree import Node
from gametree.search.settings import Settings
from gametree.tree.values import INF, Number, weighted_sum

Pair = tuple[Number, Number]  # α and β
OPEN: Pair = (-INF, INF)


class Outcome(NamedTuple):
    """All that a student who ran a search could be asked."""

    value: Number
    best_child: str | None
    evaluated: list[str]  # in the order read
    pruned: frozenset[str]  # the leaves crossed out
    returned: dict[str, Number]  # in the order in which the nodes finish
    entered: dict[str, Pair]  # each node's window as the search enters it
    left: dict[str, Pair]  # and as the search leaves it
    after: dict[str, tuple[Number, Pair]]  # the parent's v and window once this child has answered


class Unknown(Exception):
    """A search has reached a leaf that has no number."""


def narrow_window(window: Pair, maximises: bool, new: Number) -> Pair:
    """The window once a child has handed up a value."""
    alpha, beta = window
    return (max(alpha, new), beta) if maximises else (alpha, min(beta, new))


class ReferenceSearch:
    """The right search. It prunes only if the settings say alpha-beta."""

    def __init__(self, root: Node, settings: Settings) -> None:
        self.root = root
        self.settings = settings
        self.prunes = settings.prunes
        self.evaluated: list[str] = []
        self.returned: dict[str, Number] = {}
        self.entered: dict[str, Pair] = {}
        self.left: dict[str, Pair] = {}
        self.after: dict[str, tuple[Number, Pair]] = {}
        self.crossed: set[str] = set()  # leaves that are read, and crossed out all the same

    def run(self) -> Outcome:
        """Search the whole tree."""
        value = self.value(self.root, OPEN)
        read = [leaf for leaf in self.evaluated if leaf not in self.crossed]
        pruned = frozenset(leaf.id for leaf in self.root.leaves()).difference(read)
        moves = self.children(self.root) if self.root.kind in ("max", "min") else ()
        best = [child.id for child in moves if self.returned.get(child.id) == value]
        move = self.choose(best) if best else None
        return Outcome(
            value, move, read, pruned, self.returned, self.entered, self.left, self.after
        )

    def value(self, node: Node, window: Pair) -> Number:
        """Search a node of any kind."""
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
        """Search a node at which MAX or MIN chooses."""
        maximises = self.maximises(node)
        v = self.start(maximises)
        is_cut = False
        self.entered[node.id] = window
        for count, child in enumerate(self.children(node), 1):
            if is_cut and self.skips(child):
                is_cut = self.stays_cut()
                continue
            new = self.value(child, self.window_for_child(node, window))
            is_better = new > v if maximises else new < v
            v = new if is_better else v
            window = self.narrow(window, maximises, child, new)
            self.after[child.id] = v, window
            is_cut = self.prunes and self.cuts(node, child, count, window)
            if child.kind == "leaf" and self.crosses_out(count == 1 or is_better, is_cut):
                self.crossed.add(child.id)
        self.left[node.id] = window
        return v

    def maximises(self, node: Node) -> bool:
        """Whether a node takes its largest child."""
        return node.kind == "max"

    def start(self, maximises: bool) -> Number:
        """The best value so far, before any child has answered."""
        return -INF if maximises else INF

    def children(self, node: Node) -> Sequence[Node]:
        """A node's children, in the order searched."""
        return node.children

    def window_for_child(self, node: Node, window: Pair) -> Pair:
        """The window that a node hands down to its next child."""
        return window

    def narrow(self, window: Pair, maximises: bool, child: Node, new: Number) -> Pair:
        """A node's window once a child has answered with the value `new`."""
        return narrow_window(window, maximises, new)

    def cuts(self, node: Node, child: Node, count: int, window: Pair) -> bool:
        """Whether a node cuts after this child. `count` is how many children it has come to."""
        return self.settings.cuts(*window)

    def skips(self, child: Node) -> bool:
        """Whether this child is skipped after a cut."""
        return True

    def stays_cut(self) -> bool:
        """Whether a cut still holds once a child has been skipped."""
        return True

    def crosses_out(self, has_helped: bool, is_cut: bool) -> bool:
        """Whether the leaf that has just been read is crossed out all the same."""
        return False

    def choose(self, best: list[str]) -> str:
        """The root's move, among those that returned the root's value."""
        return best[0]

    def average(self, terms: list[Pair]) -> Number:
        """A chance node's value, from the probability and the value of each outcome."""
        return weighted_sum(terms)
