"""The table that a teacher downloads from Canvas or Moodle: who is in it, and filling it in.

Moodle translates all its headings, so columns are recognised by what they hold.
"""

import codecs
import csv
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from gametree.extras.homework.assignment_file import fold_id
from gametree.extras.homework.marks_text import format_mark
from gametree.formats.detect import text_from_bytes
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.limits import MAX_BYTES
from gametree.tree.wording import join_words, printable

_NUMBER = re.compile(r"-?\d+([.,]\d+)?")
_PARTICIPANT = re.compile(r"\D+(\d+)")  # Moodle's first cell, such as "Participant 7"
_ASSIGNMENT = re.compile(r"(.*) \(\d+\)", re.DOTALL)  # Canvas's heading, with the assignment's id


class Person(NamedTuple):
    row: int
    name: str
    id: str  # the platform's own


class Gradebook:
    """`title` is the assignment's. `column` is the heading to fill, if the teacher named one."""

    def __init__(self, path: Path, title: str, column: str | None) -> None:
        self.path = path
        self._read()
        head = self._rows[0]
        # Canvas starts with Student, or with LastName and FirstName, in every language.
        self._id_column = head.index("ID") if "ID" in head[1:3] else None
        self.people = list(self._people())
        if not self.people:
            raise GameTreeError(f"{path} lists no students. Download the gradebook again.")
        self._column = self._find_column(title, column)
        self.heading = printable(head[self._column])
        self._by_id = defaultdict[str, set[Person]](set)
        self._by_file = defaultdict[str, set[Person]](set)
        # From the first column of marks on, a cell could equal a student's number by chance.
        last = min([self._column, *self._assignments()])
        for person in self.people:
            cells = self._rows[person.row]
            for cell in cells[:last]:
                self._by_id[fold_id(cell)].add(person)
            if person.id:
                self._by_file[_letters(person.name + person.id)].add(person)
                self._by_file[_letters(cells[0])].add(person)  # when Moodle hides the names

    def with_id(self, student: str) -> set[Person]:
        """Everyone who has this id as their email address, login, number or name."""
        return self._by_id.get(student, set())

    def sender(self, file: str) -> Person | None:
        """The person whose name and number both stand at the start of a file's or folder's name."""
        for name in file.replace("_LATE_", "_").split("/"):
            for number in re.finditer(r"\d+", name):
                people = self._by_file.get(_letters(name[: number.end()]), set())
                if len(people) == 1:
                    return next(iter(people))
        return None

    def fill(self, totals: Mapping[Person, float], points: float) -> tuple[bytes, list[str]]:
        """The same table with these totals in it, and what the teacher should know of it."""
        rows, remarks = [list(row) for row in self._rows], []
        maximum = self._maximum()
        for person, total in sorted(totals.items()):
            old, new = rows[person.row][self._column].strip(), format_mark(total)
            if old and _number(old) is None:
                remarks.append(f"{person.name} keeps {brief(old)}, and is not given {new}.")
                continue
            if old and _number(old) != total:
                remarks.append(f"The mark of {person.name} changes from {old} to {new}.")
            rows[person.row][self._column] = new.replace(".", ",") if "," in maximum else new
        if missing := [person.name for person in self.people if person not in totals]:
            remarks.append(f"No mark is entered for {'; '.join(missing)}.")
        if maximum and _number(maximum) != round(points, 2):
            remarks.append(
                f"The marks are out of {format_mark(points)}, but the platform's maximum is "
                f"{maximum}. Change it there before you upload them."
            )
        table = StringIO()
        csv.writer(table, delimiter=self._delimiter).writerows(rows)
        return table.getvalue().encode(self._encoding), remarks

    def _read(self) -> None:
        try:
            with self.path.open("rb") as file:
                content = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise GameTreeError(f"Cannot read {self.path}: {error.strerror}.") from None
        text = text_from_bytes(content).lstrip("\ufeff\r\n")
        self._encoding = "utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8"
        self._delimiter = max(",;\t", key=text.partition("\n")[0].count)
        csv.field_size_limit(MAX_BYTES)  # Moodle's cells can hold a student's whole essay
        self._rows = list(csv.reader(StringIO(text, newline=""), delimiter=self._delimiter))
        if len(content) > MAX_BYTES or "\0" in text or not text:
            raise GameTreeError(
                f"{self.path} is not a CSV file of up to {MAX_BYTES // 10**6} MB. Give the "
                "gradebook as Canvas exports it, or the grading worksheet of Moodle."
            )

    def _people(self) -> Iterator[Person]:
        width = len(self._rows[0])
        for row, cells in enumerate(self._rows[1:], 1):
            if not any(cells):
                continue
            cells += [""] * (width - len(cells))
            if self._id_column is not None:
                if cells[self._id_column]:  # the row of Points Possible has no id
                    name = printable(" ".join(cells[: self._id_column]))
                    yield Person(row, name, cells[self._id_column])
            elif participant := _PARTICIPANT.fullmatch(cells[0]):
                yield Person(row, printable(cells[min(1, width - 1)]), participant[1])
            else:
                yield Person(row, printable(cells[0]), "")

    def _assignments(self) -> dict[int, str]:
        """The titles of Canvas's columns of marks."""
        headings = enumerate(map(_ASSIGNMENT.fullmatch, self._rows[0]))
        return {column: heading[1] for column, heading in headings if heading}

    def _find_column(self, title: str, heading: str | None) -> int:
        head, assignments = self._rows[0], self._assignments()
        wanted = fold_id(title if heading is None else heading)
        found = [column for column, name in assignments.items() if fold_id(name) == wanted]
        if heading is not None:
            found = found or [column for column, name in enumerate(head) if fold_id(name) == wanted]
        elif self._id_column is not None:
            found = found or list(assignments)
        else:
            found = [column for column in range(len(head)) if self._is_moodle_grade(column)]
        if len(found) != 1:
            choices = [brief(head[column], 60) for column in assignments or range(len(head))]
            raise GameTreeError(
                f"It is not plain which column of {self.path} is for {brief(heading or title, 70)}"
                f". Give its heading with --column: {join_words(choices, 'or', 30)}."
            )
        return found[0]

    def _is_moodle_grade(self, column: int) -> bool:
        """The grade is followed by the maximum, which is one number for all, and then by words."""
        rows = [self._rows[person.row][column : column + 3] for person in self.people]
        if not all(person.id for person in self.people) or any(len(row) < 3 for row in rows):
            return False
        return all(
            (not grade or _number(grade) is not None)
            and _number(maximum) is not None
            and maximum == rows[0][1]
            and _number(words) is None
            for grade, maximum, words in rows
        )

    def _maximum(self) -> str:
        """What the platform takes the column to be out of. It is empty if the file does not say."""
        first = self.people[0].row
        if self._id_column is not None:
            cells = self._rows[first - 1][self._column : self._column + 1]
        elif self._is_moodle_grade(self._column):
            cells = [self._rows[first][self._column + 1]]
        else:
            cells = []
        return "".join(cell for cell in cells if _number(cell) is not None)


def _number(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None


def _letters(text: str) -> str:
    """Platforms drop a name's spaces, punctuation and sometimes accents when they name a file."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))
