"""The versions of an assignment that students were given, so that it can be corrected.

`assign` records each one as an assignment file of its own, in a folder beside the instructor's.
A hand-in is never trusted to say what its questions were.
"""

from dataclasses import replace
from itertools import count
from operator import attrgetter
from pathlib import Path

from gametree.extras.homework.assignment_file import Assignment, read_assignment
from gametree.files import write_whole
from gametree.tree.errors import GameTreeError


def record_folder(assignment: Assignment) -> Path:
    source = assignment.files[0]
    return source.with_name(f"{source.stem}-published")


def published_versions(assignment: Assignment) -> list[Assignment]:
    """The oldest comes first. A file that was given a new seed has become another assignment."""
    records = sorted(record_folder(assignment).glob("[0-9]*.toml"))
    return [each for each in map(read_assignment, records) if each.seed == assignment.seed]


def publish(assignment: Assignment) -> Assignment:
    """Record this version, and return it as students get it."""
    versions = published_versions(assignment)
    if versions:
        assignment = replace(assignment, saved_as=versions[0].saved_as)
    if all(version.text != assignment.text for version in versions):
        folder = record_folder(assignment)
        try:
            folder.mkdir(exist_ok=True)
        except OSError as error:
            raise GameTreeError(
                f"Cannot make {folder}, which records what students are given: {error.strerror}. "
                "Move the assignment to a folder that you can write to."
            ) from None
        names = (folder / f"{number:03}.toml" for number in count(1))
        write_whole(next(name for name in names if not name.exists()), assignment.text.encode())
    return assignment


def aligned(earlier: Assignment, present: Assignment) -> Assignment:
    """An earlier version, whose questions have the numbers and the points of their successors.

    A question is followed to its new place if it has moved. One that was deleted is left out.
    """
    unpaired, paired = list(earlier.questions), {}
    for likeness in attrgetter("table", "number"), attrgetter("table"), attrgetter("number"):
        for question in present.questions:
            old = next((each for each in unpaired if likeness(each) == likeness(question)), None)
            if old and question.number not in paired:
                unpaired.remove(old)
                paired[question.number] = replace(
                    old, counts_as=question.number, points=question.points
                )
    return replace(earlier, questions=sorted(paired.values(), key=attrgetter("number")))
