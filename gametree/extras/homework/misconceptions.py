"""Which known mistakes a student holds, judged on all their answers together.

A wrong answer that a mistake gives is weak evidence if one slip gives it too. A mistake counts on
one answer that no single slip gives, or on weak evidence from several trees.
"""

from collections.abc import Sequence
from math import prod
from typing import Any, NamedTuple

from gametree.exercises.feedback import Feedback
from gametree.exercises.mistakes import MISTAKES, Mistake
from gametree.extras.homework.assignment_file import Part

# Roughly how often a student who only slips gives a certain mistake's answer.
_NO_SLIP_DOES, _ON_A_WHOLE_TREE, _IN_ONE_NUMBER = 0.005, 0.1, 0.3
_SELDOM = 0.02


class MarkedPart(NamedTuple):
    """A student's answer to one part, and the verdict on it."""

    part: Part
    given: Any  # the answer, as the exercise has read it
    feedback: Feedback
    was_asked: bool = True  # False if their file has another question in its place


def find_misconceptions(answers: Sequence[MarkedPart]) -> tuple[list[str], list[str]]:
    """The mistakes that count, and those that might be slips. An answer supports only one."""
    unexplained = [(each, _slip_chance(each)) for each in answers if each.feedback.mistakes]
    named = {name for each in answers for name in each.feedback.mistakes}
    avoided = {name: _times_avoided(MISTAKES[name], answers) for name in MISTAKES if name in named}

    def chance_of_slips(name: str) -> float:
        """The chance that slips alone gave a mistake's answers. Parts of one tree share slips."""
        trees: dict[int, float] = {}
        for answer, chance in unexplained:
            if name in answer.feedback.mistakes:
                trees[answer.part.question] = min(chance, trees.get(answer.part.question, 1))
        # Someone who avoids a mistake as often as they make it does not hold it.
        return prod(trees.values()) if len(trees) > avoided[name] else 1

    counted, possible = list[str](), list[str]()
    while any(chance_of_slips(name) < 1 for name in avoided):
        name = min(avoided, key=chance_of_slips)
        (counted if chance_of_slips(name) <= _SELDOM else possible).append(name)
        unexplained = [(each, p) for each, p in unexplained if name not in each.feedback.mistakes]
    return counted, possible


def _times_avoided(mistake: Mistake, answers: Sequence[MarkedPart]) -> int:
    """On how many trees the student was right, where the mistake would have made them wrong."""
    trees = set()
    for answer in answers:
        exercise = answer.part.exercise
        is_telling = answer.feedback.correct and exercise.reveals == mistake.spoils
        if is_telling and mistake.shows(exercise.top, exercise.settings):
            trees.add(answer.part.question)
    return len(trees)


def _slip_chance(answer: MarkedPart) -> float:
    """Roughly how often a student who only slips gives this answer."""
    is_slip = answer.part.exercise.is_one_slip(answer.given, answer.feedback)
    if is_slip is None:
        return _IN_ONE_NUMBER
    return _ON_A_WHOLE_TREE if is_slip else _NO_SLIP_DOES
