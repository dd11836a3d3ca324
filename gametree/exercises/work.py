"""A student's work on each exercise, kept as they go."""

import os
import warnings
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gametree.exercises.answer_file import FIELDS, NAME, OPTIONAL, AnswerFile, Notebooks, Record
from gametree.exercises.feedback import Feedback, percent
from gametree.exercises.notebook import heirs, running_cell, whereabouts
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.wording import count_of

if TYPE_CHECKING:
    from gametree.exercises.base import Exercise

_ONLY_GROW = ("tries", "best", "done", "hints", "revealed")
PROGRESS = (*_ONLY_GROW, "entry", "marked")  # the fields that a student changes


@dataclass(eq=False)
class Work:
    """What has been done on one exercise. `entry` is the latest answer, `marked` or not yet.

    In an exercise with several `stops` this is the first one's work, and it holds the `later`.
    """

    title: str = ""
    entry: Any = None
    marked: bool = False
    tries: int = 0
    best: float = 0.0
    done: bool = False
    hints: int = 0
    revealed: bool = False  # the worked answer was opened before the exercise was done
    cell: str = ""  # "id/n" for the nth exercise of a notebook's cell
    stops: int = 0
    owner: str = ""  # in an assignment, a digest of the assignment and the student's id
    later: "dict[str, Work]" = field(default_factory=dict)
    first: "Work | None" = field(default=None, repr=False)
    book: "Book | None" = field(default=None, repr=False)
    watcher: Callable[[], None] | None = field(default=None, repr=False)  # the latest quiz shown

    @classmethod
    def of(cls, record: Record) -> "Work":
        work = cls(**{name: record[name] for name in ("title", *OPTIONAL) if name in record})
        work.take(record)
        return work

    def at_stop(self, number: int | str) -> "Work":
        """The work on a stop. This one's number is 0."""
        if not number:
            return self
        return self.later.setdefault(str(number), Work(first=self, book=self.book))

    def refresh(self) -> None:
        """Take in what another window has done."""
        if self.book:
            self.book.load(self.first or self)

    def tried(self, entry: Any, feedback: Feedback) -> None:
        self.refresh()
        is_new = not (self.marked and entry == self.entry)  # running a cell again is no new try
        self.update(
            entry=entry,
            marked=True,
            tries=self.tries + is_new,
            best=max(self.best, feedback.score),
            done=self.done or feedback.correct,
        )

    def reveal(self) -> None:
        self.refresh()
        self.update(revealed=self.revealed or not self.done)

    def update(self, **changes: Any) -> None:
        self.refresh()
        before = self.record()
        vars(self).update(changes)
        if self.record() == before:
            return
        if self.book:
            self.book.save(self.first or self)
        if self.watcher:
            self.watcher()

    def record(self) -> Record:
        later = {stop: work.record() for stop, work in self.later.items() if work.is_begun}
        optional = {name: getattr(self, name) for name in OPTIONAL} | {"later": later}
        always = {name: getattr(self, name) for name in (*FIELDS, "entry")}
        return always | {name: value for name, value in optional.items() if value}

    def take(self, record: Record) -> None:
        vars(self).update({name: record[name] for name in (*_ONLY_GROW, "marked")})
        self.entry = record.get("entry")
        for stop, its in record.get("later", {}).items():
            self.at_stop(stop).take(its)

    @property
    def is_begun(self) -> bool:
        is_own = self.entry or self.marked or self.tries or self.hints or self.revealed
        return bool(is_own) or any(work.is_begun for work in self.later.values())

    @property
    def is_finished(self) -> bool:
        """Done, at every stop."""
        return self.done and 1 + sum(work.done for work in self.later.values()) >= self.stops

    @property
    def summary(self) -> str:
        """A few words on all the stops together."""
        works = [self, *self.later.values()]
        tries, hints = sum(work.tries for work in works), sum(work.hints for work in works)
        notes = [count_of(tries, "try", "tries")] * bool(tries)
        if self.stops > 1 and tries:
            notes.insert(0, f"{sum(work.done for work in works):,} of {self.stops:,} stops")
        elif tries and not self.done:
            notes.append(f"best {percent(self.best)}")
        notes += [count_of(hints, "hint")] * bool(hints)
        notes += ["answer shown"] * any(work.revealed for work in works)
        return ", ".join(notes) or ("begun" if self.is_begun else "not begun")


def check_name(name: object) -> None:
    if not isinstance(name, str | None):
        raise GameTreeError(f"name={brief(name)} must be text, such as 'Question 1'.")


def combined(newer: Record, older: Record | None) -> Record:
    """Two records of one exercise: the newer one's entry, and all that either has achieved."""
    if older is None:
        return newer
    later = dict(older.get("later", {}))
    later |= {stop: combined(its, later.get(stop)) for stop, its in newer.get("later", {}).items()}
    grown = {name: max(newer[name], older[name]) for name in _ONLY_GROW}
    return newer | grown | ({"later": later} if later else {})


class Book:
    """One notebook's work. Outside a notebook it has no `path`, and is kept in memory."""

    def __init__(self, path: Path | None, folder: Path, notebook: str) -> None:
        self.folder, self.notebook = folder, notebook
        self.trouble = ""  # the latest warning, for a quiz to show
        self.works: dict[str, Work] = {}
        self.assigned: dict[str, list[Exercise[Any]]] = {}  # by title, for the ids now in use
        self._file = AnswerFile(path, self._warn) if path else None
        self._warned: set[str] = set()
        self._unsaved: set[str] = set()
        self._unlisted: set[str] = set()  # these do not count until they are begun
        self._run, self._opened = "", list[str]()  # a run of a cell, and the keys that it opened

    def open(self, key: str, title: str, *, has_variants: bool, stops: int = 0) -> Work:
        """The work on an exercise, as it was left. Nothing is written before the first answer.

        If it `has_variants`, others with its title are the same exercise on another tree.
        """
        work = self.works.setdefault(key, Work(title, stops=stops, book=self))
        notebooks = self._file.read() if self._file else {}
        self._take_in(key, notebooks)
        saved = notebooks.get(self.notebook, {})
        self._place(key, {k: Work.of(record) for k, record in saved.items()}, has_variants)
        if self._file and (before := dict(saved)) and not self.trouble:
            self._merge(notebooks)
            if saved != before:
                self._file.change(self._merge)
        return work

    def open_owned(self, key: str, title: str, owner: str) -> Work:
        """The work on a question of an assignment. It follows its student to any notebook."""
        work = self.works.setdefault(key, Work(title, owner=owner, book=self))
        work.title = title
        self.load(work)
        return work

    def owned_by(self, owner: str) -> list[Record]:
        notebooks = self._file.read() if self._file else {}
        records = (record for each in notebooks.values() for record in each.values())
        return [record for record in records if record.get("owner") == owner]

    def erase(self, owner: str, only: Collection[Work] | None = None) -> None:
        """Delete all of one student's work on an assignment, or `only` some of it."""

        def remove(notebooks: Notebooks) -> None:
            for records in notebooks.values():
                for key, record in list(records.items()):
                    if key in keys or (only is None and record.get("owner") == owner):
                        del records[key]

        owned = (key for key, work in self.works.items() if work.owner == owner)
        keys = [key for key in owned if only is None or self.works[key] in only]
        for key in keys:
            self.works.pop(key).book = None
        if self._file:
            self._file.change(remove)

    def _place(self, key: str, saved: dict[str, Work], has_variants: bool) -> None:
        """An exercise takes the place of those that its cell showed before, if none was begun."""
        work, (cell, run) = self.works[key], running_cell()
        if run != self._run or not cell:
            self._run, self._opened = run, []
        if key not in self._opened:
            work.cell = f"{cell}/{len(self._opened)}" if cell else work.cell
            self._opened.append(key)
        self._unlisted.discard(key)
        if not cell and not has_variants:
            return
        for its_key, other in (saved | self.works).items():
            is_twin = other.title == work.title
            is_here = is_twin and has_variants
            if cell and other.cell:
                is_here = other.cell.startswith(f"{cell}/")
                is_twin = is_twin and other.cell == work.cell
            if not is_here or its_key in self._opened:
                continue
            if not other.is_begun:
                self._unlisted.add(its_key)
            elif is_twin:
                self._unlisted.add(key)

    def load(self, work: Work) -> None:
        if self._file:
            self._take_in(self._key_of(work), self._file.read())

    def save(self, work: Work) -> None:
        if not self._file:
            return
        self._unsaved.add(self._key_of(work))
        if self._file.change(self._merge):
            self._unsaved.clear()
            self.trouble = self.trouble if "damaged" in self.trouble else ""

    def is_gone(self, notebook: str) -> bool:
        """If so it may be another, under its old name. So may one whose name was never known."""
        return not (notebook and os.path.exists(self.folder / notebook))  # noqa: PTH110 (never raises)

    def everything(self) -> Notebooks:
        """The records of every notebook in the folder, this one first."""
        file = self._file or AnswerFile(Path(NAME).absolute(), self._warn)
        notebooks: Notebooks = {self.notebook: {}} | dict(sorted(file.read().items()))
        self._merge(notebooks)
        return notebooks

    def _key_of(self, work: Work) -> str:
        return next(key for key, other in self.works.items() if other is work)

    def _take_in(self, key: str, notebooks: Notebooks) -> None:
        others = [name for name in reversed(notebooks) if key in notebooks[name]]
        names = [name for name in others if self._owns(name, key, notebooks)]
        names.sort(key=lambda name: (-notebooks[name][key]["tries"], name != self.notebook))
        saved, mine = [notebooks[name][key] for name in names], self.works[key].record()
        is_newest = key in self._unsaved or not self._file
        self.works[key].take(reduce(combined, [mine, *saved] if is_newest else [*saved, mine]))

    def _owns(self, name: str, key: str, notebooks: Notebooks) -> bool:
        """Whether the work saved under this name is ours, perhaps from before a rename."""
        if name == self.notebook or self.works[key].owner:
            return True
        if not self.is_gone(name):
            return False
        if not name or self.is_gone(self.notebook):  # there is nothing to compare
            return True
        ours = notebooks.get(self.notebook, {}) | {k: w.record() for k, w in self.works.items()}
        found = heirs(self.folder, name, notebooks | {self.notebook: ours})[key]
        return self.notebook in found or not found

    def _merge(self, notebooks: Notebooks) -> None:
        # The exercises not yet begun go in too, so that the file knows what is left.
        records = notebooks.setdefault(self.notebook, {})
        for key, work in self.works.items():
            self._take_in(key, notebooks)
            for others in notebooks.values() if work.owner else ():
                others.pop(key, None)
            records[key] = work.record()
        for key in self._unlisted & records.keys():
            if not Work.of(records[key]).is_begun:
                del records[key]

    def _warn(self, message: str) -> None:
        self.trouble = message
        if message not in self._warned:
            self._warned.add(message)
            warnings.warn_explicit(message, UserWarning, "gametree", 0)


_books: dict[tuple[Path | None, Path, str], Book] = {}


def current_book() -> Book:
    place = whereabouts()
    if place not in _books:
        _books[place] = Book(*place)
    return _books[place]
