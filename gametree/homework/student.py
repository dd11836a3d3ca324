"""`gt.assignment`: one student's side of an assignment."""

import hashlib
import os
from pathlib import Path
from typing import Any

from gametree.displayable import Displayable
from gametree.errors import GameTreeError
from gametree.exercises.base import Exercise
from gametree.exercises.notebook import whereabouts
from gametree.exercises.questions.node_values import NodeValues
from gametree.exercises.work import Work, current_book
from gametree.files import write_whole
from gametree.homework.assignment_file import Assignment, Part, read_assignment, student_id
from gametree.homework.hand_in import file_stem, written
from gametree.wording import listed


def assignment(source: str | os.PathLike[str], student: str | int | None = None) -> "Homework":
    """One student's variant of an assignment file, or of its text.

    Last in a cell, it shows all its quizzes, and asks for the `student`'s id if none is given.
    `.exercises` lists them, and `.hand_in(path)` writes the file to hand in.

    >>> import gametree as gt
    >>> homework = gt.assignment('''
    ... title = "Homework 3"
    ... [[question]]
    ... ask = ["value", "pruned"]
    ... tree = "3-12-8"
    ... ''', student="Ada@example.edu")
    >>> homework.exercises[0].check(3).correct
    True
    >>> homework
    Homework 3, for ada@example.edu. Question 1b is not answered.
    """
    homework = Homework(read_assignment(source))
    if student is not None and str(student).strip():
        homework.start(student)
    return homework


class Homework(Displayable):
    """An assignment, and a student's work on it. Make one with `gt.assignment`."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment, self.student = assignment, ""
        self.parts: list[Part] = []

    def start(self, student: object) -> None:
        """Take up this student's questions, with the work that was saved on them."""
        assignment, self.student = self.assignment, student_id(student)
        self.parts = assignment.parts(self.student)
        for exercise in self.exercises:
            exercise.is_withheld = assignment.feedback == "after"
            exercise.work = Work(stops=exercise.stops)
            if whereabouts()[0]:
                # A tree that is the same for everyone must not share its answer between two ids.
                facts = (assignment.title, assignment.feedback, self.student, exercise.key)
                key = hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]
                title = f"{assignment.title}: {exercise.title}"
                exercise.work = current_book().open(key, title, has_variants=True)

    @property
    def exercises(self) -> list[Exercise[Any]]:
        """One for each thing asked, in order."""
        if not self.student:
            raise GameTreeError("Your questions depend on your id. Give it as student='…'.")
        return [part.exercise for part in self.parts]

    def hand_in(self, path: str | os.PathLike[str] | None = None) -> Path:
        """Write the latest answers to a file to hand in. Returns its path."""
        return write_whole(self.file_name if path is None else path, self.content())

    @property
    def file_name(self) -> str:
        return f"{file_stem(self.assignment.title[:25], self.student) or 'hand-in'}.json"

    def content(self) -> bytes:
        for exercise in self.exercises:
            exercise.work.refresh()
        answered = ((part, _answer(part.exercise)) for part in self.parts)
        return written(self.assignment, self.student, answered)

    @property
    def left(self) -> str:
        """Sentences on what is still to do. They say nothing of right and wrong."""
        labels: dict[str, list[str]] = {}
        for part in self.parts:
            if lack := _lack(part.exercise):
                labels.setdefault(lack, []).append(part.label)
        return " ".join(
            f"Questions {listed(some)} are {lack}."
            if some[1:]
            else f"Question {some[0]} is {lack}."
            for lack, some in labels.items()
        )

    def __repr__(self) -> str:
        if not self.student:
            return f"{self.assignment.title}. Give your id to get your questions."
        left = self.left or "Every question is answered."
        return f"{self.assignment.title}, for {self.student}. {left}"


def _answer(exercise: Exercise[Any]) -> Any:
    """No crosses, or no change of order, is an answer only once the student has said so."""
    entry = exercise.work.entry
    if entry is None or exercise.is_blank(entry) or not (entry or exercise.work.marked):
        return None
    return entry


def _lack(exercise: Exercise[Any]) -> str:
    if (answer := _answer(exercise)) is None:
        return "not answered"
    try:
        given = exercise.read(answer)
    except GameTreeError:
        return "answered in a way that cannot be read"
    fills_all = isinstance(exercise, NodeValues) and not exercise.settings.prunes
    return "only partly answered" if fills_all and len(given) < len(exercise.answer) else ""
