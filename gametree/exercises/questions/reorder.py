"""Reordering a tree for the most pruning."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from gametree.exercises.answers.numbers import without_remark
from gametree.exercises.base import Exercise
from gametree.exercises.feedback import Feedback
from gametree.exercises.mistakes.searches import OPEN, Pair, narrowed
from gametree.exercises.plain_tree import Node
from gametree.exercises.sentences import lines
from gametree.search.settings import DIRECTIONS, Settings
from gametree.search.trace import Trace
from gametree.tree.build import build
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.game_tree import (
    GameTree,
    assemble,
    sketch_of,
    title_and_credit,
    value_or_estimate,
    walk,
)
from gametree.tree.values import plain, pretty
from gametree.tree.wording import count_of

_Orders = dict[str, list[str]]  # the children, from the left, of the nodes that change


class _Cheapest:
    """The fewest leaves that alpha-beta can read in any order, and one order that does it.

    Only a node's first child matters: either it cuts, or it is a best child and leaves the
    narrowest window to all the others. Which such child is cheapest depends on the sizes of
    the subtrees, so on a ragged tree sorting by value is not enough.
    """

    def __init__(self, settings: Settings, worth: Mapping[str, Any]) -> None:
        self._settings, self._worth = settings, worth
        self._plans: dict[tuple[str, Pair], tuple[int, Node]] = {}

    def reads(self, node: Node, window: Pair) -> int:
        if not node.children:
            return 1
        if (node.id, window) not in self._plans:
            self._plans[node.id, window] = self._plan(node, window)
        return self._plans[node.id, window][0]

    def _plan(self, node: Node, window: Pair) -> tuple[int, Node]:
        after, plans = self._after(node, node, window), []
        is_cut, rest = self._settings.cuts(*after), 0
        for child in () if is_cut else node.children:
            rest += self.reads(child, after)
        for child in node.children:
            if is_cut and self._settings.cuts(*self._after(node, child, window)):
                plans.append((self.reads(child, window), child))
            elif not is_cut and self._after(node, child, window) == after:
                plans.append((rest - self.reads(child, after) + self.reads(child, window), child))
        return min(plans, key=lambda plan: plan[0])

    def _after(self, node: Node, child: Node, window: Pair) -> Pair:
        return narrowed(window, node.kind == "max", self._worth[child.id])

    def orders(self, top: Node) -> _Orders:
        """Each visited node's children, in the order searched."""
        orders, waiting = {}, [(top, OPEN)]
        while waiting:
            node, window = waiting.pop()
            if node.children:
                self.reads(node, window)
                first, after = self._plans[node.id, window][1], self._after(node, node, window)
                others = [child for child in node.children if child is not first]
                orders[node.id] = [child.id for child in (first, *others)]
                waiting.append((first, window))
                waiting += [(child, after) for child in others if not self._settings.cuts(*after)]
        return orders


class Reorder(Exercise[_Orders]):
    ask, topic, form = "reorder", "The best order", "reorder"
    example = "the reordered tree, as nested lists"

    def _prepare(self) -> None:
        if self.settings.order not in DIRECTIONS or self.settings.bounds:
            raise GameTreeError(
                "'reorder' needs order='left' or 'right', and a tree without chance or bounds=."
            )
        self._before = self._search(self.tree)
        self._worth = self._search(self.tree, algorithm="minimax").returned

    @cached_property
    def _best(self) -> _Orders:
        step = 1 if self.settings.order == "left" else -1
        cheapest = _Cheapest(self.settings, self._worth)
        if cheapest.reads(self.top, OPEN) == len(self._before.evaluated):
            return {}
        return self._entry({node: row[::step] for node, row in cheapest.orders(self.top).items()})

    @cached_property
    def trace(self) -> Trace:
        return self._search(self.arranged(self._best))

    @property
    def question(self) -> str:
        return "Reorder the children of any nodes so that as few leaves as possible are read."

    @property
    def rule(self) -> str:
        return f"{super().rule} Any order that reads the fewest is right."

    @property
    def answer(self) -> GameTree:
        return self.trace.tree

    @property
    def answer_text(self) -> str:
        reads = count_of(len(self.trace.evaluated), "leaf", "leaves")
        order = self._brackets(self.tree.root)
        # Numbers cannot tell apart two subtrees that differ only in who moves.
        if not self.mark(self._from_values(order)).correct:
            order = ", ".join(self.trace.frontier)
        return f"{order}, for one, which reads {reads}"

    def _brackets(self, node: str, level: int = 0) -> str:
        if level == self.settings.depth or not self.tree[node]:
            return plain(self._worth[node])
        return f"[{', '.join([self._brackets(c, level + 1) for c in self.trace.tree[node]])}]"

    @property
    def hints(self) -> list[str]:
        node = next(iter(self._best), self.tree.root)
        return [
            "A good move, found early, makes the others easy to refute; and a move is refuted "
            "soonest when the opponent's strongest reply comes first.",
            f"Work out the value of each child of {self._name(node)}, and count its leaves.",
            self._move(node) if self._best else "The order given cannot be bettered.",
        ]

    def _move(self, node: str) -> str:
        first = self._best[node][0 if self.settings.order == "left" else -1]
        worth = pretty(self._worth[first])
        return f"At {self._name(node)}, search {self._name(first)} (worth {worth}) first."

    @property
    def explanation(self) -> str:
        was, now = len(self._before.evaluated), len(self.trace.evaluated)
        result = f"The leaves read fall from {was:,} to {now:,}."
        result = result if now < was else f"No order reads fewer than the {was:,} of the one given."
        return lines([*map(self._move, self._best), result])

    def arranged(self, orders: _Orders) -> GameTree:
        top = sketch_of(self.tree)
        parts = {part.id: part for part in top.walk()}
        for node, order in orders.items():
            parts[node].children = [parts[child] for child in order]
        return assemble(top, **title_and_credit(self.tree))

    def read(self, raw: Any) -> _Orders:
        names = self._any_node
        if isinstance(raw, Mapping):
            orders = {names.one(node): names.many(order) for node, order in raw.items()}
        elif (
            isinstance(raw, GameTree)
            and set(raw.edges) == set(self.tree.edges)
            and self._is_same(raw)
        ):
            orders = {node: raw.children(node) for node in raw}
        else:
            try:
                orders = self._from_row(names.many(without_remark(raw)))
            except GameTreeError:
                orders = self._from_values(raw)
        for node, order in orders.items():
            if sorted(order) != sorted(self.tree[node]):
                children = brief(self.tree.children(node), 80)
                raise GameTreeError(f"Give the children of {node}, each once: {children}.")
        return orders

    def _is_same(self, tree: GameTree) -> bool:
        return all(
            value_or_estimate(tree, leaf) == value_or_estimate(self.tree, leaf)
            for leaf in tree.leaves
        )

    def _from_row(self, row: list[str]) -> _Orders:
        """From the root's children, or all the leaves, in their new order."""
        if sorted(row) == sorted(self.tree[self.tree.root]):
            return {self.tree.root: row}
        if sorted(row) == sorted(self._before.frontier):
            places = {leaf: place for place, leaf in enumerate(row)}
            for node in self._worth:  # children come before their parents
                places.setdefault(node, min((places.get(c, 0) for c in self.tree[node]), default=0))
            orders = {
                n: sorted(self.tree[n], key=places.__getitem__) for n in places if n not in row
            }
            if [node for node, _ in walk(self.arranged(orders)) if node in row] == row:
                return orders
        raise GameTreeError("That row is no reordering.")

    def _from_values(self, raw: Any) -> _Orders:
        """From nested lists or text, by matching subtrees that hold the same values."""
        cure = (
            f"{brief(raw)} is not this tree in another order. Keep each subtree's leaves together, "
            'and give nested lists, or the nodes to change, like {"A": ["C", "B"]}.'
        )
        try:
            other = raw if isinstance(raw, GameTree) else build(without_remark(raw))
        except GameTreeError:
            raise GameTreeError(cure) from None
        mine, theirs = (_contents(tree, self.settings.depth) for tree in (self.tree, other))
        if mine[self.tree.root] != theirs[other.root]:
            raise GameTreeError(cure)
        orders: _Orders = {}
        waiting = [(self.tree.root, other.root)]
        while waiting:
            node, twin = waiting.pop()
            spare = [child for child in self.tree[node] if child in mine]
            for wanted in other[twin] if spare else ():
                child = next(child for child in spare if mine[child] == theirs[wanted])
                spare.remove(child)
                orders.setdefault(node, []).append(child)
                waiting.append((child, wanted))
        return orders

    def _entry(self, given: _Orders) -> _Orders:
        changed = {node for node, order in given.items() if order != self.tree.children(node)}
        return {node: given[node] for node, _ in walk(self.tree) if node in changed}

    def mark(self, given: _Orders) -> Feedback:
        theirs = self._search(self.arranged(given))
        was, reads, fewest = (len(t.evaluated) for t in (self._before, theirs, self.trace))
        said = f"Your order reads {reads:,} of the {len(theirs.frontier):,} leaves"
        if reads == fewest:
            right = self._right(f"{said}, and no order reads fewer.")
            return replace(right, trace=theirs, step=len(theirs) - 1, look=self.look)
        score = (was - reads) / (was - fewest) if reads < was else 0.0
        message = f"{said}, and the order given reads {was:,}. Some order reads fewer than yours."
        return Feedback(False, score, message, [], theirs, len(theirs) - 1, look=self.look)


def _contents(tree: GameTree, depth: int | None) -> dict[str, str]:
    """For each node, a text that is the same for every order of its subtree."""
    contents: dict[str, str] = {}
    for node, level in reversed(list(walk(tree, depth=depth))):
        if level == depth or not tree[node]:
            contents[node] = plain(value_or_estimate(tree, node, "?"))
        else:
            contents[node] = f"[{','.join(sorted(contents[child] for child in tree[node]))}]"
    return contents
