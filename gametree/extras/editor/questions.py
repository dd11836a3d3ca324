"""Questions on a tree with a leaf x: for which x is a leaf pruned, or a move best?"""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Any

from gametree.exercises.answers.nodes import Names, child_at
from gametree.exercises.answers.numbers import ranges
from gametree.exercises.base import Exercise
from gametree.exercises.diagnosis import Diagnosis, wrong
from gametree.exercises.feedback import Feedback
from gametree.exercises.mistakes import MISTAKES
from gametree.exercises.mistakes.searches import Outcome
from gametree.exercises.plain_tree import nodes_of
from gametree.exercises.sentences import CUT_IDEA, OTHER_TIES, lines, move_to, working
from gametree.extras.editor.intervals import Best, Ranges, Span
from gametree.extras.editor.leaf_x import (
    sometimes_pruned,
    substituted,
    variable_leaves,
    when_best,
    when_pruned,
)
from gametree.search.trace import Trace
from gametree.tree.errors import GameTreeError
from gametree.tree.game_tree import path_to, value_or_estimate, walk
from gametree.tree.values import INF, Number, pretty, simplify

_MOST_TRIED = 100  # values of x, when looking for a known mistake


class _OnX(Exercise[Ranges]):
    example = '"x <= 9", "2 < x < 5 or x > 8", "always" or "never"'
    options = ("node",)

    @property
    @abstractmethod
    def _accepted(self) -> list[Ranges]: ...

    @abstractmethod
    def _at(self, x: Number) -> tuple[str, Trace, int]:
        """What happens for one x, with the search and the step that show it."""

    @abstractmethod
    def _verdicts(self, run: Outcome) -> list[bool]:
        """Whether somebody who ran this search would count its x, for each way of answering."""

    def _prepare(self) -> None:
        _ = self._accepted, self.trace

    @cached_property
    def _domain(self) -> Ranges:
        bounds = self.settings.bounds
        return Ranges([Span(*bounds, True, True) if bounds else Span()])

    @cached_property
    def _samples(self) -> list[Number]:
        """Each end of the answer, and a value on either side of it."""
        return [x for x in _around(_ends([*self._accepted, self._domain])) if x in self._domain]

    @cached_property
    def trace(self) -> Trace:
        """The search for one x that is in the answer, if there is any."""
        inside = (x for x in self._samples if x in self._accepted[0])
        return self._at(next(inside, self._samples[0]))[1]

    @property
    def answer(self) -> Ranges:
        return self._accepted[0]

    @property
    def answer_text(self) -> str:
        return repr(self.answer)

    @property
    def explanation(self) -> str:
        return lines([self._at(x)[0] for x in self._samples])

    def read(self, raw: Any) -> Ranges:
        return ranges(raw)

    def _entry(self, given: Ranges) -> str:
        return repr(given)

    def mark(self, given: Ranges) -> Feedback:
        said, given = given, given & self._domain
        tied = getattr(self.answer, "tied", Ranges())
        if given in self._accepted and getattr(said, "tied", tied) == tied:
            return self._right(f"The answer is {self.answer_text}.")
        if given in self._accepted:
            return Feedback(False, 0.5, "That is where the move is best, but not where it ties.")
        gaps = [(given - truth) | (truth - given) for truth in self._accepted]
        is_close = any(all(span.low == span.high for span in gap.intervals) for gap in gaps)
        doubtful = gaps[0] & gaps[-1] or gaps[0]
        x = next(x for x in _around(_ends([doubtful])) if x in doubtful)
        seen, trace, step = self._at(x)
        opening = "Only an end is wrong. " * is_close
        opening += f"Your answer {'includes' if x in given else 'leaves out'} {pretty(x)}. {seen}"
        feedback = wrong(self, 0.5 * is_close, opening, self._mistakes(given))
        return replace(feedback, trace=trace, step=step)

    def _mistakes(self, given: Ranges) -> list[Diagnosis]:
        # Without chance, a search can change its course only where x passes another number.
        values = (value_or_estimate(self.tree, node) for node in self.tree)
        numbers = {0, *(value for value in values if not isinstance(value, str | None))}
        points = _around([*numbers, *_ends([given, *self._accepted])])
        if len(points) > _MOST_TRIED:
            return []
        tops = [(x in given, nodes_of(substituted(self.tree, x), self.settings)) for x in points]
        found = []
        for mistake in (m for m in MISTAKES.values() if m.applies(self.settings)):
            runs = [(counts, mistake.run(top, self.settings)) for counts, top in tops]
            rows = [[v == counts for v in self._verdicts(run)] for counts, run in runs if run]
            if len(rows) == len(runs) and any(map(all, zip(*rows, strict=True))):
                found.append(Diagnosis(mistake))
        return found


class WhenPruned(_OnX):
    ask, topic = "x_pruned", "For which x it is pruned"

    @cached_property
    def focus(self) -> str:
        """Unless one is given: the first leaf whose fate depends on x."""
        depth = self.settings.depth
        inside = list(walk(self.tree, depth=depth))
        if self.setup.node is not None:
            return Names(self.tree, dict(inside), "a node").one(self.setup.node)
        leaves = [node for node, level in inside if level == depth or not self.tree[node]]
        varying = sometimes_pruned(self.tree, self.settings)
        return next((leaf for leaf in leaves if leaf in varying), leaves[-1])

    def _when(self, node: str, ties: str | None = None) -> Ranges:
        s = self.settings
        options: dict[str, Any] = {"order": s.order, "depth": s.depth, "bounds": s.bounds}
        return when_pruned(self.tree, node, ties=ties or s.ties, **options)

    @cached_property
    def _accepted(self) -> list[Ranges]:
        return [self._when(self.focus)]

    @property
    def question(self) -> str:
        return f"For which values of x is {self._name(self.focus)} pruned?"

    @property
    def hints(self) -> list[str]:
        return [
            CUT_IDEA,
            f"Find what α and β are just before {self._name(self.focus)} would be reached, in "
            "terms of x. Then ask what happens when they are equal.",
            self._at(self._samples[0])[0],
        ]

    def _at(self, x: Number) -> tuple[str, Trace, int]:
        trace = self._search(substituted(self.tree, x))
        line = path_to(self.tree, self.focus)
        opening = f"With x = {pretty(x)}, {self._name(self.focus)} is"
        for step, event in enumerate(trace.events):
            if set(event.skipped) & set(line):
                return f"{opening} pruned: {trace.narrator.sentence(step)}", trace, step
            if event.node == self.focus and step:
                return f"{opening} reached: no cut comes before it.", trace, step
        raise AssertionError("A node is either reached or cut off.")

    def _verdicts(self, run: Outcome) -> list[bool]:
        return [self.focus not in run.returned or self.focus in run.pruned]

    def _mistakes(self, given: Ranges) -> list[Diagnosis]:
        if not self.settings.bounds:
            return super()._mistakes(given)
        other = self._when(self.focus, OTHER_TIES[self.settings.ties])
        return [Diagnosis(MISTAKES["other_tie_rule"])] * (given == other)


class WhenBest(_OnX):
    ask, topic = "x_best", "For which x it is best"
    algorithms = ("minimax", "expectiminimax")

    @cached_property
    def focus(self) -> str:
        """Unless one is given: the first move with an x under it."""
        children, node = self.tree.children(self.tree.root), self.setup.node
        if not children:
            raise GameTreeError("This tree is a single leaf, so it has no move to ask about.")
        if node is not None:
            names = Names(self.tree, children, "a move from the root")
            return names.find(node) or child_at(children, node) or names.one(node)
        places = set(variable_leaves(self.tree))
        holding = (c for c in children if any(below in places for below, _ in walk(self.tree, c)))
        return next(holding, children[-1])

    @cached_property
    def _best(self) -> Best:
        return when_best(self.tree, child=self.focus, depth=self.settings.depth)

    @cached_property
    def _accepted(self) -> list[Ranges]:
        return [Ranges(self._best.intervals), self._best | self._best.tied]

    @property
    def answer(self) -> Ranges:
        return self._best

    @property
    def question(self) -> str:
        return f"For which values of x is {move_to(self.tree, self.focus)} the best?"

    @property
    def rule(self) -> str:
        return f"{super().rule} Count all the values at which it only ties, or none of them."

    @property
    def hints(self) -> list[str]:
        return [
            "Back the values up as usual, and keep x as a letter: min(x, 7) is x up to 7, and 7 "
            "from there on.",
            f"Write the value of {self._name(self.focus)}, and of each other move, in terms of x. "
            "Where are they equal?",
            self._at(self._samples[0])[0],
        ]

    def _at(self, x: Number) -> tuple[str, Trace, int]:
        trace = self._search(substituted(self.tree, x))
        verdict = (
            "is best" if x in self._best else "ties" if x in self._best.tied else "is not best"
        )
        worth = f"{self._name(self.focus)} is worth {pretty(trace.returned[self.focus])}"
        said = f"With x = {pretty(x)}, {worth}, and {verdict}: {working(trace, self.tree.root)}"
        return said, trace, len(trace) - 1

    def _verdicts(self, run: Outcome) -> list[bool]:
        best = [c for c in self.tree[self.tree.root] if run.returned.get(c) == run.value]
        return [best == [self.focus], self.focus in best]


def _ends(sets: Iterable[Ranges]) -> list[Number]:
    return [end for each in sets for span in each.intervals for end in span[:2]]


def _around(numbers: Iterable[Number]) -> list[Number]:
    """The finite numbers, and one more in each gap that they leave."""
    ends = sorted({number for number in numbers if -INF < number < INF}) or [0]
    gaps = [a + 1 if a + 1 < b else simplify(Fraction(a + b) / 2) for a, b in pairwise(ends)]
    return sorted(map(simplify, [ends[0] - 1, *ends, *gaps, ends[-1] + 1]))
