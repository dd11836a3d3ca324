"""The versions of an assignment that students were given, so that it can be corrected.

`assign` records each one as an assignment file of its own, in a folder beside the instructor's.
A hand-in is never trusted to say what its questions were.
"""

from contextlib import suppress
from dataclasses import replace
from itertools import count, product
from operator import attrgetter
from pathlib import Path

from gametree.extras.homework.assignment_file import (
    AssignedQuestion,
    Assignment,
    OwnAssignedQuestion,
    read_assignment,
)
from gametree.files import write_whole


def record_folder(assignment: Assignment) -> Path:
    """The folder that holds the published versions."""
    source = assignment.files[0]
    return source.with_name(f"{source.stem}-published")


def _read_records(assignment: Assignment) -> list[Assignment]:
    """The published versions, the oldest first. One with another seed is another assignment."""
    records = sorted(record_folder(assignment).glob("[0-9]*.toml"))
    return [each for each in map(read_assignment, records) if each.seed == assignment.seed]


def publish(assignment: Assignment) -> Assignment:
    """Record this version, and return it as students get it."""
    versions = _read_records(assignment)
    if versions:
        assignment = replace(assignment, saved_as=versions[0].saved_as)
    if all(version.record != assignment.record for version in versions):
        folder = record_folder(assignment)
        with suppress(OSError):  # writing the file then fails, and says why
            folder.mkdir(exist_ok=True)
        names = (folder / f"{number:03}.toml" for number in count(1))
        write_whole(next(name for name in names if not name.exists()), assignment.record.encode())
    return assignment


def all_versions(assignment: Assignment) -> list[Assignment]:
    """The versions that a hand-in may answer: this one, and then the published, newest first."""
    versions = [assignment, *(_align(each, assignment) for each in _read_records(assignment)[::-1])]
    _carry_back_answers(versions)
    return versions


def _carry_back_answers(versions: list[Assignment]) -> None:
    """Give each of an instructor's own questions the answer of the newest version that asks it."""
    newest: dict[tuple[int, str], OwnAssignedQuestion] = {}
    for question in (question for version in versions for question in version.questions):
        if isinstance(question, OwnAssignedQuestion):
            identity = question.number, question.make().content
            question.table = newest.setdefault(identity, question).table


def _align(earlier: Assignment, present: Assignment) -> Assignment:
    """An earlier version, whose questions have the numbers and the points of their successors.

    A question is followed to its new place if it has moved. One that was deleted is left out.
    """
    successors: dict[AssignedQuestion, AssignedQuestion] = {}
    # The public table leaves out the answer, which may have been corrected in the meantime.
    for traits in ("public_table", "number"), ("public_table",), ("number",):
        likeness = {
            each: attrgetter(*traits)(each) for each in earlier.questions + present.questions
        }
        for new, old in product(present.questions, earlier.questions):
            is_free = old not in successors and new not in successors.values()
            if is_free and likeness[old] == likeness[new]:
                successors[old] = new
    questions = [
        replace(old, number=successors[old].number, points=successors[old].points)
        for old in earlier.questions
        if old in successors
    ]
    return replace(earlier, questions=questions)
