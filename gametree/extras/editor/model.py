"""The editing model: trees and their searches, changed and run again, with a history.

Each change makes a whole new version before it replaces the old one. So a bad entry changes
nothing, and no mark can survive from before an edit.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import accumulate
from typing import Any

from gametree.draw.options import Look
from gametree.extras.editor.leaf_x import finite, substituted, variable_leaves
from gametree.formats.decimals import normalize_decimal_comma
from gametree.formats.read import is_name
from gametree.search.algorithms import ALGORITHMS, EXHAUSTIVE, USUAL, kind_of_tree
from gametree.search.events import Event, Interval
from gametree.search.recorder import run
from gametree.search.rerun import as_trace
from gametree.search.settings import Settings
from gametree.search.trace import Trace
from gametree.tree.build import build, load
from gametree.tree.errors import GameTreeError, brief, check_choice
from gametree.tree.game_tree import (
    GameTree,
    assemble,
    first_chance,
    has_payoffs,
    name_of,
    parent_of,
    sketch_of,
    title_and_credit,
    value_or_estimate,
)
from gametree.tree.values import VARIABLE, Number, Value, exact, leaf_value

_MOST_UNDOS = 100
_SEPARATORS = re.compile(r"[\s,;]+")


@dataclass(frozen=True)
class EditedTree:
    tree: GameTree  # as it was given or edited, so x is still x
    settings: Settings  # keeps the tie rule, say, while the algorithm has no use for it
    trace: Trace
    typed: dict[str, str] = field(default_factory=dict)  # the text that made the tree, if any
    is_auto_bounded: bool = False  # nobody gave the bounds, so they widen to take in any leaf


@dataclass(frozen=True)
class Version:
    panes: tuple[EditedTree, ...]
    labels: str
    shapes: str
    x: Number | None = None


def algorithms_for(tree: GameTree, depth: int | None = None) -> list[str]:
    """The search that reads every leaf, and then every other kind that suits the tree."""
    kind = kind_of_tree(tree, depth)
    kinds = {kind, "bounded"} if kind == "chance" else {kind}  # the editor supplies bounds
    others = (a for a in ALGORITHMS.values() if a.name not in EXHAUSTIVE.values())
    return [EXHAUSTIVE[kind], *(other.name for other in others if kinds & set(other.suits))]


class Editor:
    """One pane or two. Two that start on the same tree stay on the same tree."""

    def __init__(self, traces: Sequence[Trace], look: Look | None = None) -> None:
        look = look or Look()
        panes = tuple(EditedTree(trace.tree, trace.settings, trace) for trace in traces)
        self.first = self.now = Version(panes, look.labels, look.shapes)
        self.past: list[Version] = []
        self.future: list[Version] = []
        self._is_shared = len(traces) > 1 and _are_same(traces[0].tree, traces[1].tree)

    def start_here(self) -> None:
        """Forget all that led to the present version."""
        self.first, self.past, self.future = self.now, [], []

    def set_value(self, node: str, text: str, pane: int = 0) -> None:
        """Change a leaf, or the estimate of a node at the depth limit."""
        tree, x = self.now.panes[pane].tree, self.now.x
        key = "estimate" if tree.children(node) else "value"
        value, was = typed_value(text, tree), tree.nodes[node].get(key)
        if value == VARIABLE and not variable_leaves(tree) and isinstance(was, int | Fraction):
            x = was
        self._replant(pane, tree.edit(node, **{key: value}), x)

    def set_probability(self, node: str, text: str, pane: int = 0) -> None:
        tree = self.now.panes[pane].tree
        self._replant(pane, tree.edit(node, probability=normalize_decimal_comma(text)), self.now.x)

    def move(self, node: str, by: int, pane: int = 0) -> None:
        """Move a node among its siblings: by −1 to the left, by 1 to the right."""
        tree = self.now.panes[pane].tree
        tree.children(node)
        parent = parent_of(tree, node)
        order = [node] if parent is None else tree.children(parent)
        place = order.index(node) + by
        if parent is None or not 0 <= place < len(order):
            side = "left" if by < 0 else "right"
            raise GameTreeError(f"{name_of(tree, node)} has no sibling to its {side}.")
        order.remove(node)
        order.insert(place, node)
        self._replant(pane, tree.edit(parent, children=order), self.now.x)

    def swap_players(self, pane: int = 0) -> None:
        tree = self.now.panes[pane].tree
        top = sketch_of(tree)
        for part in top.walk():
            part.kind = {"max": "min", "min": "max"}.get(part.kind or "", part.kind)
        self._replant(pane, assemble(top, **title_and_credit(tree)), self.now.x)

    def set_text(self, typed: dict[str, str], pane: int = 0) -> None:
        """Take a whole new tree. `typed` holds the arguments of `typed_tree`."""
        self._replant(pane, typed_tree(**typed), self.now.x, typed)

    def search(self, pane: int = 0) -> None:
        """Run the search that suits the tree."""
        self.choose("algorithm", USUAL[kind_of_tree(self.now.panes[pane].tree)], pane)

    def choose(self, option: str, choice: str, pane: int = 0) -> None:
        """Switch the search or the look. The algorithm "" is none."""
        if option in ("labels", "shapes"):
            change: dict[str, Any] = {option: choice}
            Look(**change)
            return self._keep(replace(self.now, **change))
        check_choice("option", option, ("algorithm", "ties", "order", "bounds"))
        panes = list(self.now.panes)
        tree, settings = panes[pane].tree, panes[pane].settings
        change = {option: typed_bounds(choice) if option == "bounds" else choice}
        settings = replace(settings, **change)
        is_auto = panes[pane].is_auto_bounded and option != "bounds"
        is_star = settings.prunes and first_chance(tree, settings.depth)
        if is_star and not settings.bounds:
            settings, is_auto = replace(settings, bounds=_range_of(tree, self.now.x)), True
        panes[pane] = replace(panes[pane], settings=settings, is_auto_bounded=is_auto)
        return self._keep(self._rerun(panes, self.now.x))

    def set_x(self, x: object) -> None:
        """Sliding x is looking, not editing, so it leaves no history."""
        if not any(variable_leaves(pane.tree) for pane in self.now.panes):
            raise GameTreeError("No leaf holds x. Click one, and type x.")
        self.now = self._rerun(
            self.now.panes, finite(normalize_decimal_comma(x) if isinstance(x, str) else x)
        )

    def undo(self) -> None:
        if self.past:
            self.future.append(self.now)
            self.now = self.past.pop()

    def redo(self) -> None:
        if self.future:
            self.past.append(self.now)
            self.now = self.future.pop()

    def reset(self) -> None:
        """Back to the start. This too can be undone."""
        if self.now is not self.first:
            self._keep(self.first)

    def _keep(self, version: Version) -> None:
        self.past, self.future = [*self.past, self.now][-_MOST_UNDOS:], []
        self.now = version

    def _replant(
        self, at: int, tree: GameTree, x: Number | None, typed: dict[str, str] | None = None
    ) -> None:
        panes = [
            _with_tree(pane, tree, typed or {}) if self._is_shared or index == at else pane
            for index, pane in enumerate(self.now.panes)
        ]
        self._keep(self._rerun(panes, x))

    def _rerun(self, panes: Sequence[EditedTree], x: Number | None) -> Version:
        with_x = [pane for pane in panes if pane.settings.algorithm and variable_leaves(pane.tree)]
        if not with_x:
            x = None
        elif x is None:
            low, high = with_x[0].settings.bounds or _range_of(with_x[0].tree)
            x = finite((low + high) // 2 if high - low >= 2 else low)
        panes = [_widened(pane, x) for pane in panes]
        searched = (replace(pane, trace=_searched(pane.tree, pane.settings, x)) for pane in panes)
        return replace(self.now, panes=tuple(searched), x=x)


def _searched(tree: GameTree, settings: Settings, x: Number | None) -> Trace:
    if not settings.algorithm:
        return as_trace(tree)[0]
    if x is not None:
        places, tree = variable_leaves(tree), substituted(tree, x)
        for data in (tree.nodes[leaf] for leaf in places):  # so that the picture says which is x
            data["label"] = f"{data['label']} (x)" if data.get("label", "x") != "x" else "x"
    return run(tree, settings)


def _with_tree(pane: EditedTree, tree: GameTree, typed: dict[str, str]) -> EditedTree:
    settings = pane.settings
    if typed and pane.is_auto_bounded and settings.bounds:
        settings = replace(settings, bounds=_range_of(tree))
    return replace(
        pane, tree=tree, settings=_suited(settings, tree) if typed else settings, typed=typed
    )


def _widened(pane: EditedTree, x: Number | None) -> EditedTree:
    if not (pane.is_auto_bounded and pane.settings.bounds):
        return pane
    ends = (*pane.settings.bounds, *_range_of(pane.tree, x))
    return replace(pane, settings=replace(pane.settings, bounds=Interval(min(ends), max(ends))))


def _suited(settings: Settings, tree: GameTree) -> Settings:
    """New text may bring chance or payoffs, or lose the estimates, and the search follows it."""
    if not settings.algorithm:
        return settings
    if not any("estimate" in data for _, data in tree.nodes(data=True)):
        settings = replace(settings, depth=None)
    kind = kind_of_tree(tree, settings.depth, settings.bounds)
    settings = replace(settings, bounds=settings.bounds if kind == "bounded" else None)
    if kind in settings.record.suits and settings.algorithm not in EXHAUSTIVE.values():
        return settings
    return replace(settings, algorithm=EXHAUSTIVE[kind])


def _range_of(tree: GameTree, x: Number | None = None) -> Interval:
    """From the least finite number in a tree to the greatest."""
    values = (value_or_estimate(tree, node) for node in tree)
    numbers = [value for value in (*values, x) if isinstance(value, int | Fraction)]
    return Interval(min(numbers, default=0), max(numbers, default=0))


def _are_same(one: GameTree, other: GameTree) -> bool:
    first, second = ((list(t.nodes(data=True)), list(t.edges(data=True))) for t in (one, other))
    return first == second


def typed_value(text: str, tree: GameTree) -> Value:
    """A leaf's value: one number, "?" or "x"; or, where leaves hold payoffs, several numbers."""
    text = text.strip().lstrip("≈~")
    if has_payoffs(tree) and text != "?":
        return tuple(map(exact, _words(text)))
    return leaf_value(normalize_decimal_comma(text))


def typed_bounds(text: str) -> Interval:
    ends = [word for word in _words(text) if word != "to"]
    if len(ends) != 2:
        raise GameTreeError(f"{brief(text)} is not a pair of bounds. Write one like 0, 10.")
    return Interval(*map(exact, ends))


def typed_tree(text: str, turns: str = "", branching: str = "", players: str = "") -> GameTree:
    """A tree in any form that `build` reads, or the name of a file or an example."""
    levels, counts = _words(turns), _counts("branching", branching)
    read = load if is_name(text.strip()) else build
    return read(
        text.strip() if read is load else text,
        root=levels[0] if len(levels) == 1 else None,
        levels=levels if len(levels) > 1 else None,
        branching=counts[0] if len(counts) == 1 else counts or None,
        players=next(iter(_counts("players", players)), None),
    )


def _words(text: str) -> list[str]:
    return [word for word in _SEPARATORS.split(text.strip().strip("()[]")) if word]


def _counts(name: str, text: str) -> list[int]:
    words = _words(text)
    if not all(word.isdecimal() and len(word) < 10 for word in words):
        raise GameTreeError(f"{brief(text)} will not do for {name}. Write a whole number, like 3.")
    return list(map(int, words))


def matching_step(old: Trace, step: int, new: Trace) -> int:
    """The fine step of `new` that is the same moment as `step` of `old`.

    It is the same event where there is one; else the cut that now skips its node; else the last
    event before it that still happens. Where the leaves come in another order, it is the moment
    at which as many have been read, so that the view gives away no more than it did.
    """
    if step == 0 or not new.is_searched:
        return 0
    if step == len(old) - 1:
        return len(new) - 1
    if not _go_the_same_way(old, new):
        count = sum(event.kind == "read" for event in old.events[: step + 1])
        reads = accumulate(event.kind == "read" for event in new.events)
        return next((at for at, read in enumerate(reads) if read >= count), len(new) - 1)
    event = old.events[step]
    for at, marks in new.history.changes(event.child or event.node):
        if marks.status == "pruned":
            return at
    places = {_key(event): at for at, event in enumerate(new.events)}
    earlier = (places.get(_key(event)) for event in reversed(old.events[: step + 1]))
    return next((at for at in earlier if at is not None), 0)


def cause_of(trace: Trace, step: int) -> int:
    """The read or the cut that a coarse step is about. The rest of it only follows from that."""
    causes = (at for at in range(step, 0, -1) if trace.events[at].kind in ("read", "cut"))
    return next(causes, 0)


def _key(event: Event) -> tuple[str, str, str | None]:
    return event.kind, event.node, event.child


def _go_the_same_way(old: Trace, new: Trace) -> bool:
    both = set(old.evaluated) & set(new.evaluated)
    first, second = ([leaf for leaf in trace.evaluated if leaf in both] for trace in (old, new))
    return bool(both) and first == second
