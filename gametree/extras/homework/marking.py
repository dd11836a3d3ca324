"""Marking one hand-in. Its questions are made afresh from the instructor's files."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from gametree.exercises.base import Exercise
from gametree.exercises.feedback import Feedback
from gametree.extras.homework.assignment_file import Assignment, Part
from gametree.extras.homework.gradebook import Person
from gametree.extras.homework.hand_in import HandIn
from gametree.extras.homework.misconceptions import Evidence, find_misconceptions
from gametree.extras.homework.versions import align, read_versions, record_folder
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.wording import join_words

_LONGEST_ANSWER = 5000  # characters


class Problem(NamedTuple):
    """A file that the instructor should look at."""

    file: str
    cause: str


@dataclass(eq=False)
class Result:
    """One row of the marks. A mark that is None is not a zero: it could not be given."""

    file: str
    student: str = ""  # empty if the file was not marked
    saved: str = ""  # by the student's own clock
    person: Person | None = None  # in the gradebook
    page: str = ""  # the file of their feedback
    is_on_earlier_version: bool = False
    marks: dict[int, float | None] = field(default_factory=dict)  # by question
    scores: dict[tuple[int, str], float] = field(default_factory=dict)  # by question and ask
    counted: list[str] = field(default_factory=list)  # the misconceptions that they hold
    possible: list[str] = field(default_factory=list)  # those that might be slips
    notes: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    @property
    def total(self) -> float | None:
        """The sum of the marks, if every one was given."""
        given = [mark for mark in self.marks.values() if mark is not None]
        return round(sum(given), 2) if given and len(given) == len(self.marks) else None

    def warn(self, cause: str, file: str = "") -> None:
        """Add a note to this row, and list its file, or the one given, among those to look at."""
        self.notes.append(cause)
        self.problems.append(Problem(file or self.file, cause))


class Attempt(NamedTuple):
    """A hand-in, with the version of the assignment that it answers and its student's parts."""

    file: str
    hand_in: HandIn
    version: Assignment
    parts: list[Part]


class MarkedPart(NamedTuple):
    """A part, its answer as the file holds it, and the verdict."""

    part: Part
    answer: Any
    feedback: Feedback | None  # None if the student was asked something else


class Marker:
    """Marks each hand-in on the version of an assignment that it answers."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        folder = record_folder(assignment).name
        self._no_version = f"Its id was edited, or it answers a version that is not in {folder}."

    @cached_property
    def _earlier_versions(self) -> list[Assignment]:
        """The newest comes first. They are slow to read, and are seldom needed."""
        return [align(each, self._assignment) for each in reversed(read_versions(self._assignment))]

    def match(self, file: str, hand_in: HandIn) -> Attempt:
        """Find the version that is closest to a hand-in, or raise an error with the cause."""

        def mismatches(attempt: Attempt) -> int:
            return sum(not hand_in.has(part) for part in attempt.parts)

        attempts = []
        for version in self._versions():
            if version.title == hand_in.title:
                attempts.append(Attempt(file, hand_in, version, version.parts(hand_in.student)))
                if not mismatches(attempts[-1]):
                    return attempts[-1]
        if not attempts:
            raise GameTreeError(f"It is for another assignment, {brief(hand_in.title, 70)}.")
        closest = min(attempts, key=mismatches)
        if mismatches(closest) == len(closest.parts):
            student = brief(hand_in.student, 70)
            raise GameTreeError(f"Its questions are not those of {student}. {self._no_version}")
        return closest

    def _versions(self) -> Iterator[Assignment]:
        yield self._assignment
        yield from self._earlier_versions

    def mark(self, attempt: Attempt) -> tuple[Result, list[MarkedPart]]:
        """The student's row, and what their feedback page shows."""
        file, hand_in, version, parts = attempt
        result = Result(file, hand_in.student, hand_in.saved)
        if "_LATE_" in f"_{file}":
            result.warn("Late, says the file's name. Marked, with nothing taken off.")
        if self._assignment.is_withheld and hand_in.feedback == "instant":
            result.warn('Marked, but its copy had feedback = "instant", and showed answers.')
        if version is not self._assignment:
            result.is_on_earlier_version = True
            record = version.files[0]
            result.notes.append(f"Marked on the version {record.parent.name}/{record.name}.")
        marked = _mark_parts(result, hand_in, [part for part in parts if part.points])
        for question in self._assignment.questions:
            own = [each for each in marked if each.part.question == question.number]
            earned = [part.points * told.score for part, _, told in own if told is not None]
            result.marks[question.number] = None
            if len(earned) < len(own):
                label = own[0].part.label
                result.warn(f"No total: it has another question as {label}. {self._no_version}")
            elif question.points and not own:
                result.warn(f"No total: question {question.number} was added after it was made.")
            else:
                result.marks[question.number] = round(sum(earned), 2)
        return result, marked


def _mark_parts(result: Result, hand_in: HandIn, parts: list[Part]) -> list[MarkedPart]:
    """Mark each part, and put its score and the student's misconceptions in the result."""
    marked, evidence, blank = [], [], []
    for part in parts:
        if not hand_in.has(part):
            marked.append(MarkedPart(part, None, None))
            continue
        answer = hand_in.answers[part.label]
        given, feedback = _judge(part.exercise, answer)
        marked.append(MarkedPart(part, answer, feedback))
        evidence.append(Evidence(part.question, part.exercise, given, feedback))
        result.scores[part.question, part.exercise.ask] = feedback.score
        if not feedback.message:
            blank.append(part.label)
        elif not feedback.answered:
            result.warn(f"Question {part.label} gets 0. {feedback.message}")
    if blank:
        result.notes.append(f"Not answered: {join_words(blank)}.")
    result.counted, result.possible = find_misconceptions(evidence)
    return marked


def _judge(exercise: Exercise[Any], answer: Any) -> tuple[Any, Feedback]:
    """The answer as the exercise reads it, and its feedback. That on a blank has no message."""
    message = ""
    try:
        if answer is not None and not exercise.is_blank(answer):
            if len(json.dumps(answer)) > _LONGEST_ANSWER:
                raise GameTreeError("It is too long.")
            given = exercise.read(answer)
            return given, exercise.mark(given)
    except GameTreeError as error:
        message = f"The answer cannot be read: {error}"
    except Exception:  # an edited file can hold anything, and must not stop the others
        message = "The answer cannot be read."
    return None, Feedback(False, 0.0, message, answered=False)
