"""Judging one run of a student's function, in whichever correct style it is written."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from numbers import Integral
from typing import Any, NamedTuple

from gametree.exercises.code.call import Run, is_number
from gametree.exercises.code.given import StudentMove, node_id
from gametree.exercises.code.trees import MOST_CHILDREN
from gametree.exercises.mistakes import MISTAKES, Mistake
from gametree.exercises.mistakes.searches import Outcome, Pair, ReferenceSearch
from gametree.exercises.plain_tree import Node, mirrored, worth
from gametree.search.settings import DIRECTIONS, TIES, Settings
from gametree.tree.values import Number

# The gravest first, which is the one that a student is told about.
FAULTS = ("stopped", "error", "no value", "value", "move", "order", "skips", "reads")
_CRASHES = FAULTS[:3]
_AGREEMENT = 0.6  # the share of telling trees on which a known mistake must give the same answer


class CodeStyle(NamedTuple):
    """The choices that are the student's to make."""

    order: str
    value_at: int  # in a result that holds a move too
    first_move: int | None  # where moves are numbers; None if the number is a count of some kind

    def value(self, result: Any) -> Any:
        if not _has_move(result):
            return result
        numbers = [part for part in result[:2] if is_number(part)]
        return numbers[0] if len(numbers) == 1 else result[self.value_at]

    def move(self, result: Any, root: Node) -> str | None:
        """The id of the child that a result names: "" if it names none, None if it need not."""
        result = (0, result) if is_bare_move(result) else result
        if not _has_move(result):
            return None
        both = all(map(is_number, result[:2]))
        move = result[1 - self.value_at if both else is_number(result[0])]
        ids = [child.id for child in root.children]
        if isinstance(move, Integral) and self.first_move is not None:
            return dict(enumerate(ids, self.first_move)).get(int(move), "")
        if move is None or node_id(move):
            return node_id(move) if node_id(move) in ids else ""
        return None  # a path, a name or a log of the student's own


def is_bare_move(result: object) -> bool:
    return isinstance(result, StudentMove)


def _has_move(result: object) -> bool:
    return isinstance(result, tuple | list) and len(result) >= 2


class _Laziest(ReferenceSearch):
    """Keeps ties, and returns the window's edge: no correct search reads more than this.

    Where the function was seen to return more than the edge, it knew enough to cut, so this does.
    """

    seen: dict[str, Any]  # what it returned, with either sign

    def best(self, node: Node, window: Pair) -> Number:
        soft = super().best(node, window)
        hard, seen = min(max(soft, window[0]), window[1]), self.seen.get(node.id, "")
        is_soft = hard not in (soft, -soft) and (is_same(seen, soft) or is_same(seen, -soft))
        return soft if is_soft else hard


class Trial:
    """A tree, and what correct searches do on it."""

    def __init__(self, root: Node) -> None:
        self.root = root
        self._outcomes: dict[tuple[type[ReferenceSearch], Settings], Outcome] = {}

    @cached_property
    def worths(self) -> dict[str, Number]:
        return {child.id: worth(child) for child in self.root.children}

    @property
    def value(self) -> Number:
        return max(self.worths.values())

    def skips(self, run: Run) -> bool:
        return any(leaf.id not in run.read for leaf in self.root.leaves())

    def outcome(
        self, settings: Settings, search: type[ReferenceSearch] = ReferenceSearch
    ) -> Outcome:
        if (search, settings) not in self._outcomes:
            root = mirrored(self.root) if settings.order == "right" else self.root
            self._outcomes[search, settings] = search(root, settings).run()
        return self._outcomes[search, settings]


@dataclass(frozen=True)
class Task:
    """What was asked for. None leaves a convention to the student."""

    algorithm: str
    ties: str | None
    order: str | None

    def styles(self, runs: Sequence[tuple[Trial, Run]]) -> list[CodeStyle]:
        orders = [self.order] if self.order else list(DIRECTIONS)
        pairs = [run.result for _, run in runs if _has_move(run.result)]
        styles = []
        for order, value_at in product(orders, (0, 1)):
            others = [pair[1 - value_at] for pair in pairs]
            is_count = all(isinstance(n, int) and n >= 0 for n in others) and any(
                n > MOST_CHILDREN for n in others
            )
            styles += [CodeStyle(order, value_at, n) for n in ([None] if is_count else [0, 1])]
        return styles

    @property
    def prunes(self) -> bool:
        return Settings(self.algorithm).prunes

    def settings(self, style: CodeStyle) -> Settings:
        return Settings(self.algorithm, self.ties or "prune", style.order)

    def needed(self, trial: Trial, style: CodeStyle) -> list[str]:
        """The leaves that every correct search reads."""
        return trial.outcome(self.settings(style)).evaluated

    def _allowed(self, trial: Trial, run: Run, style: CodeStyle) -> set[str]:
        """The leaves that some correct search reads."""
        if self.ties == "prune":
            return set(self.needed(trial, style))
        root = mirrored(trial.root) if style.order == "right" else trial.root
        search = _Laziest(root, Settings(self.algorithm, "keep", style.order))
        search.seen = {node: style.value(result) for node, result in run.returned.items()}
        return set(search.run().evaluated)

    def fault(self, trial: Trial, run: Run, style: CodeStyle) -> str | None:
        """The gravest of FAULTS in this run."""
        if run.stopped or run.error is not None:
            return "stopped" if run.stopped else "error"
        value, move = style.value(run.result), style.move(run.result, trial.root)
        if not is_number(value) and not is_bare_move(value):
            return "no value"
        if is_number(value) and not is_same(value, trial.value):
            return "value"
        if move is not None and trial.worths.get(move) != trial.value:
            return "move"
        if not self.prunes:
            return None
        across = [leaf.id for leaf in trial.root.leaves() if leaf.id in run.read]
        if list(run.read) != (across if style.order == "left" else across[::-1]):
            return "order"
        needed = self.needed(trial, style)
        if any(leaf not in run.read for leaf in needed):
            return "skips"
        is_least = len(run.read) == len(needed)
        return None if is_least or run.read.keys() <= self._allowed(trial, run, style) else "reads"

    def mistakes(
        self, fault: str, runs: Sequence[tuple[Trial, Run]], style: CodeStyle
    ) -> list[str]:
        """The known mistakes that behave most like the function, if any comes close."""
        if fault in _CRASHES or any(run.estimated for _, run in runs):
            return []
        spoiled = {"value": ["value"], "move": ["best_move"]}.get(fault, ["pruned"])
        spoiled += ["value"] * (fault == "move" and is_bare_move(runs[0][1].result))
        stated = {"other_tie_rule": self.ties, "other_direction": self.order}
        likeness = {
            name: max(_likeness(mistake, settings, runs, style) for settings in self._rules(style))
            for name, mistake in MISTAKES.items()
            if mistake.spoils in spoiled
            and mistake.applies(self.settings(style))
            and (mistake.in_code or stated.get(name))
        }
        best = max([_AGREEMENT, *likeness.values()])
        return [name for name in likeness if likeness[name] == best]

    def explains(self, mistake: str, trial: Trial, run: Run, style: CodeStyle) -> bool:
        """Does a known mistake give the function's answer on this very tree?"""
        known = MISTAKES[mistake]
        return any(_agrees(known, settings, trial, run, style) for settings in self._rules(style))

    def _rules(self, style: CodeStyle) -> list[Settings]:
        rules = [self.ties] if self.ties else TIES
        return [Settings(self.algorithm, ties, style.order) for ties in rules]


def _likeness(
    mistake: Mistake, settings: Settings, runs: Sequence[tuple[Trial, Run]], style: CodeStyle
) -> float:
    """Of the trees where the mistake or the function goes astray, the share where they agree."""
    agreed = []
    for trial, run in runs:
        right, wrong = trial.outcome(settings), trial.outcome(settings, mistake.search)
        if mistake.spoils == "value" and not is_bare_move(run.result):
            astray = wrong.value != right.value or not is_same(style.value(run.result), right.value)
        elif mistake.spoils != "pruned":
            moves = style.move(run.result, trial.root), wrong.best_child
            astray = any(trial.worths.get(move or "") != right.value for move in moves)
        else:
            astray = not right.evaluated == wrong.evaluated == list(run.read)
        if astray:
            agreed.append(_agrees(mistake, settings, trial, run, style))
    return sum(agreed) / max(len(agreed), 1)


def _agrees(mistake: Mistake, settings: Settings, trial: Trial, run: Run, style: CodeStyle) -> bool:
    wrong = trial.outcome(settings, mistake.search)
    if mistake.spoils == "value" and is_bare_move(run.result):
        return bool(run.read) and node_id(run.result) == wrong.best_child
    if mistake.spoils == "value":
        return bool(run.read) and is_same(style.value(run.result), wrong.value)
    if mistake.spoils == "pruned":
        return wrong.evaluated == list(run.read)
    # Which bounds tie differs between fail-soft and fail-hard code, so the function's own count.
    move = style.move(run.result, trial.root) or ""
    bound = style.value(run.returned.get(move))
    return move == wrong.best_child or (is_number(bound) and abs(bound) == abs(trial.value))


def is_same(given: Any, right: Number) -> bool:
    """Equal, but for the rounding of floats."""
    try:
        return is_number(given) and math.isclose(given, right, rel_tol=1e-12, abs_tol=1e-9)
    except OverflowError:
        return False
