"""An assignment's page. The browser keeps each id's work, as a notebook's answers file would."""

from collections import defaultdict
from contextlib import suppress
from typing import Any

from gametree.exercises.answer_file import Record, is_sound
from gametree.exercises.base import Exercise
from gametree.exercises.work import Work
from gametree.extras.homework.assignment_file import read_assignment
from gametree.extras.homework.student import Homework
from gametree.extras.homework.widget import HomeworkView
from gametree.tree.errors import GameTreeError


class _BrowserHomework(Homework):
    """An assignment whose work is in `works`, by id and by exercise's key, and not in a file."""

    works: defaultdict[str, dict[str, Work]]

    def _open(self, exercise: Exercise[Any], title: str) -> Work:
        work = self.works[self.student].setdefault(exercise.key, Work())
        work.title = title
        return work

    def _saved_work(self) -> list[Work]:
        return list(self.works[self.student].values())

    def _erase(self, student: str, only: list[Work] | None = None) -> None:
        works = self.works.pop(student)
        if only is not None:
            self.works[student] = {key: work for key, work in works.items() if work not in only}


class HomeworkPage:
    """The controller of web/homework.js."""

    def __init__(self, data: dict[str, Any]) -> None:
        self._homework = _BrowserHomework(read_assignment(data["text"]))
        self._view: HomeworkView | None = None
        self._stored: dict[tuple[str, str], Record] = {}

    def on_open(self, student: object, stored: Any) -> None:
        """Show a student's questions, or ask for an id. Damaged work in `stored` is skipped."""
        homework = self._homework
        homework.works = defaultdict(dict)
        for owner, records in stored.items() if isinstance(stored, dict) else ():
            if is_sound({owner: records}):
                homework.works[owner] = {key: Work.of(record) for key, record in records.items()}
        homework.leave()
        if student:
            with suppress(GameTreeError):
                homework.start(student)
        self._stored = self._records()
        if self._view:
            self._view.release()
        self._view = HomeworkView(homework)

    def state(self) -> dict[str, Any]:
        """Only the latest changes are sent, so that two tabs never undo each other's work."""
        if not self._view:
            return {}
        before, now = self._stored, self._records()
        self._stored = now
        changes = [[*key, now.get(key)] for key in before | now if before.get(key) != now.get(key)]
        return {
            "widget": self._view.model_id,
            "student": self._homework.student,
            "changes": changes,
        }

    def _records(self) -> dict[tuple[str, str], Record]:
        return {
            (student, key): work.record()
            for student, works in self._homework.works.items()
            for key, work in works.items()
            if work.is_begun
        }
