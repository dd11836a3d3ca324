"""From submissions to marks. The questions are made afresh from the instructor's files."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from gametree.exercises.feedback import Feedback
from gametree.extras.homework.assignment_file import Assignment, Part
from gametree.extras.homework.gradebook import Gradebook, Person
from gametree.extras.homework.hand_in import HandIn, read_hand_in
from gametree.extras.homework.misconceptions import Evidence, misconceptions
from gametree.extras.homework.submissions import Submission
from gametree.extras.homework.versions import aligned, published_versions, record_folder
from gametree.progress_bar import with_bar
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.wording import count_of, join_words

_LONGEST_ANSWER = 5000  # characters


class Marked(NamedTuple):
    part: Part
    answer: Any
    feedback: Feedback | None  # None if the student was asked something else


@dataclass
class Result:
    """One student's row. A mark that is None is not a zero: it could not be given."""

    student: str
    file: str
    person: Person | None = None  # in the gradebook
    saved: str = ""  # by the student's own clock
    page: str = ""  # the file of their feedback
    is_on_earlier_version: bool = False
    marks: dict[int, float | None] = field(default_factory=dict)  # by question
    scores: dict[tuple[int, str], float] = field(default_factory=dict)  # by question and ask
    counted: list[str] = field(default_factory=list)
    possible: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def total(self) -> float | None:
        given = [mark for mark in self.marks.values() if mark is not None]
        return round(sum(given), 2) if given and len(given) == len(self.marks) else None


class Problem(NamedTuple):
    file: str
    cause: str


class _Attempt(NamedTuple):
    """A hand-in, with the version of the assignment that it answers."""

    file: str
    hand_in: HandIn
    version: Assignment
    parts: list[Part]

    @property
    def mismatches(self) -> int:
        return sum(not _answers(self.hand_in, part) for part in self.parts)


class ClassMarks:
    """`tell` is given each student's marked answers, which are too many to keep."""

    def __init__(
        self,
        assignment: Assignment,
        submissions: Iterable[Submission],
        gradebook: Gradebook | None,
        tell: Callable[[Result, list[Marked]], None],
    ) -> None:
        self.assignment, self._gradebook, self._tell = assignment, gradebook, tell
        self.results: list[Result] = []
        self.problems: list[Problem] = []
        self.remarks: list[str] = []  # on the gradebook
        self.totals: dict[Person, float] = {}  # what goes into the gradebook
        self._unmarked: list[Result] = []
        self._known: dict[tuple[str, str], tuple[Any, Feedback]] = {}
        handed = defaultdict[tuple[str, Person | None], dict[str, HandIn]](dict)
        for file, content, fault in submissions:
            try:
                if fault:
                    raise GameTreeError(fault)
                hand_in = read_hand_in(content)
            except GameTreeError as error:
                self._refuse(file, str(error))
            else:
                handed[hand_in.student, self._sender(file)][file] = hand_in
        for key in with_bar(sorted(handed, key=lambda key: key[0]), "Marking", "students"):
            self._mark_latest(handed[key])
        self._note_shared_ids()
        self._choose_totals()
        self._add_unmarked()
        self.problems.sort()

    def summary(self) -> list[str]:
        marked = count_of(sum(result.total is not None for result in self.results), "student")
        lines = [f"{file}: {cause}" for file, cause in self.problems]
        lines += [*self.remarks, f"Marked {marked}."]
        if earlier := sum(result.is_on_earlier_version for result in self.results):
            lines.append(f"{count_of(earlier, 'student')} answered an earlier version.")
        if self._gradebook:
            entered = count_of(len(self.totals), "total")
            lines.append(f"Matched {entered} to the column {self._gradebook.heading!r}.")
        return lines

    @cached_property
    def _earlier_versions(self) -> list[Assignment]:
        versions = reversed(published_versions(self.assignment))
        return [aligned(version, self.assignment) for version in versions]

    def _versions(self) -> Iterator[Assignment]:
        """The newest comes first. The others are slow to read, and are seldom needed."""
        yield self.assignment
        yield from self._earlier_versions

    def _sender(self, file: str) -> Person | None:
        return self._gradebook.sender(file) if self._gradebook else None

    def _refuse(self, file: str, cause: str) -> None:
        self._unmarked.append(Result("", file, self._sender(file)))
        self._note(self._unmarked[-1], f"Not marked. {cause}")

    def _note(self, result: Result, cause: str) -> None:
        result.notes.append(cause)
        self.problems.append(Problem(result.file, cause))

    def _attempt(self, file: str, hand_in: HandIn) -> _Attempt:
        """Find the version that was answered, or raise a GameTreeError with the cause."""
        attempts = []
        for version in self._versions():
            if version.title != hand_in.title:
                continue
            attempt = _Attempt(file, hand_in, version, version.parts(hand_in.student))
            if not attempt.mismatches:
                return attempt
            attempts.append(attempt)
        if not attempts:
            raise GameTreeError(f"It is for another assignment, {brief(hand_in.title, 70)}.")
        closest = min(attempts, key=lambda attempt: attempt.mismatches)
        if closest.mismatches == len(closest.parts):
            raise GameTreeError(
                f"Its questions are not those of {brief(hand_in.student, 70)}. {self._no_version}"
            )
        return closest

    @property
    def _no_version(self) -> str:
        folder = record_folder(self.assignment).name
        return f"Its id was edited, or it answers a version that is not in {folder}."

    def _mark_latest(self, files: dict[str, HandIn]) -> None:
        attempts = []
        for file, hand_in in sorted(files.items(), key=lambda item: (item[1].saved, item[0])):
            try:
                attempts.append(self._attempt(file, hand_in))
            except GameTreeError as error:
                self._refuse(file, str(error))
        if not attempts:
            return
        *earlier, latest = attempts
        hand_in = latest.hand_in
        result = Result(hand_in.student, latest.file, saved=hand_in.saved)
        if "_LATE_" in f"_{latest.file}":
            self._note(result, "Late, says the file's name. Marked, with nothing taken off.")
        if self.assignment.is_withheld and hand_in.feedback == "instant":
            self._note(result, 'Marked, but its copy had feedback = "instant", and showed answers.')
        if latest.version is not self.assignment:
            result.is_on_earlier_version = True
            record = latest.version.files[0]
            result.notes.append(f"Marked on the version {record.parent.name}/{record.name}.")
        for other in earlier:
            how = "the same" if other.hand_in.answers == hand_in.answers else "other"
            cause = (
                f"Handed in twice, with {how} answers. The later file, {result.file}, is marked."
            )
            self.problems.append(Problem(other.file, cause))
            result.notes.append(cause)
        self._mark(result, hand_in, latest.parts)
        if self._gradebook:
            self._identify(result, self._gradebook)

    def _mark(self, result: Result, hand_in: HandIn, parts: list[Part]) -> None:
        marked, evidence = [], []
        for part in parts:
            if not part.points:
                continue
            if not _answers(hand_in, part):
                marked.append(Marked(part, None, None))
                continue
            answer = hand_in.answers[part.label][1]
            given, feedback = self._judged(part, answer)
            marked.append(Marked(part, answer, feedback))
            evidence.append(Evidence(part.question, part.exercise, given, feedback))
            result.scores[part.question, part.exercise.ask] = feedback.score
            if not feedback.answered and feedback.message:
                self._note(result, f"Question {part.label} gets 0. {feedback.message}")
        for question in self.assignment.questions:
            own = [each for each in marked if each.part.question == question.number]
            earned = [part.points * told.score for part, _, told in own if told is not None]
            result.marks[question.number] = round(sum(earned), 2)
            if len(earned) < len(own):
                cause = f"it has another question as {own[0].part.label}. {self._no_version}"
            elif question.points and not own:
                cause = f"question {question.number} was added after it was made."
            else:
                continue
            result.marks[question.number] = None
            self._note(result, f"No total: {cause}")
        blank = [p.label for p, _, told in marked if told is not None and not told.message]
        if blank:
            result.notes.append(f"Not answered: {join_words(blank)}.")
        result.counted, result.possible = misconceptions(evidence)
        self.results.append(result)
        self._tell(result, marked)

    def _judged(self, part: Part, answer: Any) -> tuple[Any, Feedback]:
        """The answer as read, and its feedback. That on a blank has no message."""
        exercise = part.exercise
        try:
            if answer is None or exercise.is_blank(answer):
                return None, Feedback(False, 0.0, "", answered=False)
            if len(text := json.dumps(answer)) > _LONGEST_ANSWER:
                raise GameTreeError("It is too long.")
            if (known := self._known.get((exercise.key, text))) is None:
                given = exercise.read(answer)
                known = given, exercise.mark(given)
            if self.assignment.questions[part.question - 1].is_shared:
                self._known[exercise.key, text] = known
        except GameTreeError as error:
            return None, Feedback(False, 0.0, f"The answer cannot be read: {error}", answered=False)
        except Exception:  # an edited file can hold anything, and must not stop the others
            return None, Feedback(False, 0.0, "The answer cannot be read.", answered=False)
        return known

    def _identify(self, result: Result, gradebook: Gradebook) -> None:
        """Find the student's row, by their id or by the file's name. The two must not disagree."""
        sender, holders = gradebook.sender(result.file), gradebook.with_id(result.student)
        student, names = brief(result.student, 70), [person.name for person in sorted(holders)]
        if sender and (sender in holders or not holders):
            result.person = sender
        elif sender:
            cause = f"{sender.name} handed it in, but {student} is the id of {names[0]}"
        elif len(holders) == 1:
            (result.person,) = holders
        elif holders:
            cause = f"{student} could be {join_words(names, 'or', 4)}"
        else:
            cause = f"nobody there has the id {student}"
        if not result.person:
            self._note(result, f"Not in the gradebook: {cause}.")

    def _note_shared_ids(self) -> None:
        by_student = defaultdict(list)
        for result in self.results:
            by_student[result.student].append(result)
        for result in self.results:
            if others := [r.file for r in by_student[result.student][:4] if r is not result]:
                self._note(result, f"Marked, but the same id is in {join_words(others)}.")

    def _choose_totals(self) -> None:
        """The gradebook takes one total for each person, from their latest file."""
        latest: dict[Person, Result] = {}
        for result in sorted(self.results, key=lambda result: result.saved, reverse=True):
            if result.person in latest:
                later = latest[result.person].file
                self._note(result, f"Not in the gradebook: its student handed in {later} later.")
            elif result.person:
                latest[result.person] = result
                if result.total is not None:
                    self.totals[result.person] = result.total

    def _add_unmarked(self) -> None:
        """Someone in the gradebook whose file could not be marked gets a row, or a note."""
        rows = {result.person: result for result in self.results}
        for unmarked in self._unmarked:
            if not unmarked.person:
                continue
            row = rows.setdefault(unmarked.person, unmarked)
            if row is unmarked:
                self.results.append(row)
            else:
                self._note(row, f"Its student also sent {unmarked.file}, which is not marked.")


def _answers(hand_in: HandIn, part: Part) -> bool:
    """Was the student asked this very question?"""
    return hand_in.answers.get(part.label, ("",))[0] == part.exercise.key
