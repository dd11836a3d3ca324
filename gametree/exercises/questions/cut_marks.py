"""Marks for a set of crossed leaves, found by going through the search as the student did.

Each node is one decision. It is right if it agrees with the true search, or with what the student
had read by then. So a slip costs once, and what follows from it earns credit.
"""

from collections.abc import Set
from contextlib import suppress
from typing import Any

from gametree.exercises.mistakes.searches import OPEN, Pair, ReferenceSearch, Unknown, narrow_window
from gametree.exercises.plain_tree import Node, places
from gametree.search.settings import Settings
from gametree.search.trace import Trace
from gametree.tree.values import INF, Number


def score_cuts(trace: Trace, top: Node, crossed: Set[str]) -> float:
    """The score, from 0 to 1. Crossing out everything earns 0, and so does missing every cut."""
    has_cuts = bool(trace.pruned)
    if len(crossed) == len(trace.frontier) or (has_cuts and not crossed):
        return 0.0
    replay = _Replay(trace, crossed)
    replay.visit(top, OPEN)
    credits = replay.credits
    if has_cuts:
        return sum(credits) / len(credits) if credits else 0.0
    return 1 - sum(1 - credit for credit in credits) / max(replay.decisions, 1)


class _Replay:
    """The search that a student made, as far as their crosses show it."""

    def __init__(self, trace: Trace, crossed: Set[str]) -> None:
        self._settings = trace.settings
        # Under chance, or with payoffs, only the true search counts.
        self._has_own_window = trace.settings.prunes and not trace.settings.bounds
        self._reached = trace.returned
        self._crossed = crossed
        self.credits: list[float] = []  # at each node that had, or was given, a cut
        self.decisions = 0  # the nodes at which a cut could be made

    def visit(self, node: Node, window: Pair) -> Any:
        """Judge the cuts at and under a node. Returns the value that the student has for it."""
        if not node.children:
            return node.value
        gone = [child.id for child in node.children if all(self._crosses_under(child))]
        due = []  # the children that the student's own window cuts off
        is_max = node.kind == "max"
        v: Number = -INF if is_max else INF
        is_closed = False
        for child in node.children:
            if is_closed:
                due.append(child.id)
            is_cut = child.id not in self._reached and (is_closed or not self._has_own_window)
            if child.id in gone or is_cut:
                continue
            new = self.visit(child, window)
            if not self._has_own_window or isinstance(new, str | None):
                continue  # past an unknown leaf too, only the true search counts
            v = max(v, new) if is_max else min(v, new)
            window = narrow_window(window, is_max, v)
            is_closed = is_closed or self._settings.cuts(*window)
        self._judge(node, gone, due)
        return v

    def _judge(self, node: Node, gone: list[str], due: list[str]) -> None:
        if len(node.children) > 1:
            self.decisions += 1
        pruned = [child for child in node.children if child.id not in self._reached]
        is_reached = node.id in self._reached
        accepted = [due] if self._has_own_window else []
        if is_reached:
            accepted.append([child.id for child in pruned])
        if gone not in accepted:
            is_begun = is_reached and any(any(self._crosses_under(child)) for child in pruned)
            self.credits.append(0.5 if is_begun else 0.0)
        elif any(accepted):
            self.credits.append(1.0)

    def _crosses_under(self, node: Node) -> list[bool]:
        return [leaf.id in self._crossed for leaf in node.leaves()]


def differs_by_one_cut(trace: Trace, top: Node, crossed: Set[str]) -> bool:
    """Whether these are the pruned leaves, but for one cut that was missed or was made up."""
    truth = set(trace.pruned)
    for _, node in places(top):
        skipped: set[str] = set()
        for child in reversed(node.children[1:]):
            skipped |= {leaf.id for leaf in child.leaves()}
            if crossed == truth | skipped or (crossed ^ truth) <= skipped <= truth:
                return True
    for node_id in trace.returned:
        with suppress(Unknown):
            if _OneWrongTest(top, trace.settings, node_id).run().pruned == crossed:
                return True
    return len(crossed ^ truth) == 1


class _OneWrongTest(ReferenceSearch):
    """The test for a cut goes wrong after one child, and the search goes on rightly from there."""

    def __init__(self, top: Node, settings: Settings, child: str) -> None:
        super().__init__(top, settings)
        self._child = child

    def cuts(self, node: Node, child: Node, count: int, window: Pair) -> bool:
        return self.settings.cuts(*window) != (child.id == self._child)
