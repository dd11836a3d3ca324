"""The order of a tree's children in which alpha-beta reads the fewest leaves.

Only a node's first child matters: either it cuts, or it is a best child and leaves the narrowest
window to all the others. Which such child is cheapest depends on the sizes of the subtrees, so on
a ragged tree sorting by value is not enough.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from gametree.exercises.mistakes.searches import OPEN, Pair, narrow_window
from gametree.exercises.plain_tree import Node
from gametree.search.settings import Settings


class Plan(NamedTuple):
    """The cheapest way to search a node that is entered with a certain window."""

    reads: int
    first: Node  # the child to search first


class BestOrder:
    """Finds the cheapest plans. `worth` has the true value of every node."""

    def __init__(self, settings: Settings, worth: Mapping[str, Any]) -> None:
        self._cuts = settings.cuts
        self._worth = worth
        self._plans: dict[tuple[str, Pair], Plan] = {}

    def plan(self, node: Node, window: Pair = OPEN) -> Plan:
        if not node.children:
            return Plan(1, node)
        if (node.id, window) in self._plans:
            return self._plans[node.id, window]
        final = self._narrow(window, node, node)
        is_cut = self._cuts(*final)
        later = {}  # what each child costs if it is not the first
        for child in node.children:
            later[child.id] = 0 if is_cut else self.plan(child, final).reads
        total = sum(later.values())
        plans = []
        for child in node.children:
            after = self._narrow(window, node, child)
            if after == final or self._cuts(*after):
                plans.append(Plan(self.plan(child, window).reads + total - later[child.id], child))
        self._plans[node.id, window] = min(plans, key=lambda plan: plan.reads)
        return self._plans[node.id, window]

    def orders(self, node: Node, window: Pair = OPEN) -> dict[str, list[str]]:
        """The children of each node that is visited, in the order in which to search them."""
        if not node.children:
            return {}
        first = self.plan(node, window).first
        others = [child for child in node.children if child is not first]
        orders = {node.id: [child.id for child in (first, *others)]} | self.orders(first, window)
        final = self._narrow(window, node, node)
        if not self._cuts(*final):
            for child in others:
                orders |= self.orders(child, final)
        return orders

    def _narrow(self, window: Pair, node: Node, by: Node) -> Pair:
        """A node's window, once it has been handed the true value of `by`."""
        return narrow_window(window, node.kind == "max", self._worth[by.id])
