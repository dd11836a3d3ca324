"""Which known mistakes a student holds, judged on all their answers together.

A wrong answer that a mistake gives is weak evidence if one slip gives it too. A mistake counts on
one answer that no single slip gives, or on weak evidence from several trees.
"""

from collections.abc import Sequence
from contextlib import suppress
from math import prod
from typing import Any, NamedTuple

from gametree.exercises.base import Exercise
from gametree.exercises.feedback import Feedback
from gametree.exercises.generate.variants import ON_CUTS
from gametree.exercises.mistakes import MISTAKES, Mistake
from gametree.exercises.mistakes.searches import Pair, ReferenceSearch, Unknown
from gametree.exercises.plain_tree import Node, places

# Roughly how often a student who only slips gives a certain mistake's answer.
_NO_SLIP_DOES, _ON_A_WHOLE_TREE, _IN_ONE_NUMBER = 0.005, 0.1, 0.3
_SELDOM = 0.02
_SHOWN_BY = {"pruned": ON_CUTS, "value": ("value", "values")}


class Evidence(NamedTuple):
    question: int
    exercise: Exercise[Any]
    given: Any  # as the exercise has read it
    feedback: Feedback


def find_misconceptions(answers: Sequence[Evidence]) -> tuple[list[str], list[str]]:
    """The mistakes that count, and those that might be slips. An answer supports only one."""
    wrong = [(answer, _slip_chance(answer)) for answer in answers if answer.feedback.mistakes]
    names = [n for n in MISTAKES if any(n in answer.feedback.mistakes for answer, _ in wrong)]
    against = {n: {a.question for a in answers if _refutes(a, MISTAKES[n])} for n in names}

    def chance(name: str) -> float:
        """That slips alone gave its answers. The parts of a question share their slips."""
        trees: dict[int, float] = {}
        for answer, each in wrong:
            if name in answer.feedback.mistakes:
                trees[answer.question] = min(each, trees.get(answer.question, 1))
        # Someone who gets it right as often as wrong does not hold it.
        return prod(trees.values()) if len(trees) > len(against[name]) else 1

    counted, possible = list[str](), list[str]()
    while names and (least := chance(name := min(names, key=chance))) < 1:
        (counted if least <= _SELDOM else possible).append(name)
        wrong = [(answer, each) for answer, each in wrong if name not in answer.feedback.mistakes]
    return counted, possible


def _refutes(answer: Evidence, mistake: Mistake) -> bool:
    exercise = answer.exercise
    is_telling = answer.feedback.correct and exercise.ask in _SHOWN_BY.get(mistake.spoils, ())
    return is_telling and mistake.shows(exercise.top, exercise.settings)


def _slip_chance(answer: Evidence) -> float:
    exercise = answer.exercise
    if exercise.ask in ON_CUTS:
        is_slip = _is_one_slip(exercise, answer.given)
    elif exercise.ask == "values":
        is_slip = answer.feedback.is_slight
    else:
        return _IN_ONE_NUMBER
    return _ON_A_WHOLE_TREE if is_slip else _NO_SLIP_DOES


def _is_one_slip(exercise: Exercise[Any], given: Any) -> bool:
    """Is it the right answer but for one cut that was missed, or one that was made up?"""
    trace, truth = exercise.trace, set(exercise.trace.pruned)
    if exercise.ask == "order":
        if given != [leaf.id for leaf in exercise.top.leaves() if leaf.id in given]:
            return False
        given = set(trace.frontier) - set(given)
    for _, node in places(exercise.top):
        skipped = set[str]()
        for child in reversed(node.children[1:]):
            skipped |= {leaf.id for leaf in child.leaves()}
            if given == truth | skipped or (given ^ truth) <= skipped <= truth:
                return True
    for flipped in trace.returned:
        with suppress(Unknown):
            if _Flipped(exercise, flipped).run().pruned == given:
                return True
    return len(given ^ truth) == 1


class _Flipped(ReferenceSearch):
    """The test for a cut goes wrong after one child, and the search goes on rightly from there."""

    def __init__(self, exercise: Exercise[Any], child: str) -> None:
        super().__init__(exercise.top, exercise.settings)
        self._child = child

    def cuts(self, node: Node, child: Node, count: int, window: Pair) -> bool:
        return self.settings.cuts(*window) != (child.id == self._child)
