"""How an exercise and its feedback show themselves in a notebook."""

from typing import Any

from gametree.exercises.base import Exercise
from gametree.exercises.feedback import Feedback, Note
from gametree.exercises.quiz.widget import Quiz, Review


def display_exercise(exercise: Exercise[Any]) -> Any:
    return Quiz(exercise)._repr_mimebundle_()


def display_feedback(feedback: Feedback | Note) -> Any:
    return None if feedback.trace is None else Review(feedback)._repr_mimebundle_()
