"""What is done and what is left, in all the notebooks of a folder."""

from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from typing import Any, NamedTuple

from gametree.exercises.answer_file import Notebooks
from gametree.exercises.base import Exercise
from gametree.exercises.notebook import contents_of, heirs
from gametree.exercises.work import Book, Work, combined, current_book
from gametree.tree.wording import count_of


class Row(NamedTuple):
    notebook: str
    title: str
    done: bool
    status: str


@dataclass(frozen=True, repr=False)
class Progress:
    """A list of exercises. `done` and `left` hold their titles."""

    rows: list[Row]

    @property
    def done(self) -> list[str]:
        return [row.title for row in self.rows if row.done]

    @property
    def left(self) -> list[str]:
        return [row.title for row in self.rows if not row.done]

    @property
    def _summary(self) -> str:
        if not self.rows:
            return "No exercises yet. Run the cells that hold them first."
        total = count_of(len(self.rows), "exercise")
        return f"{len(self.done):,} of {total} done, {len(self.left):,} left."

    def __repr__(self) -> str:
        said, heading = [self._summary], ""
        for row in self.rows:
            said += [row.notebook or "Elsewhere"] * (row.notebook != heading)
            said.append(f"  {'✓' if row.done else '○'} {row.title}: {row.status}")
            heading = row.notebook
        return "\n".join(said)

    def _repr_html_(self) -> str:
        texts = (
            ("✓ done" if r.done else "○ left", r.notebook, r.title, r.status) for r in self.rows
        )
        cells = (
            "".join(f'<td style="text-align:left">{escape(t)}</td>' for t in ts) for ts in texts
        )
        table = "".join(f"<tr>{row}</tr>" for row in cells)
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{self._summary}</b></p>'
            f'<table style="font-size:1em">{table}</table></div>'
        )


def progress() -> Progress:
    """Which exercises are done and which are left, in this notebook and those beside it.

    >>> import gametree as gt
    >>> _ = gt.exercise(gt.build([[3, 5], [2, 9]]), "value", name="Warm-up").check(3)
    >>> "Warm-up" in gt.progress().done
    True
    """
    book = current_book()
    notebooks = _under_present_names(book, book.everything())
    rows = [_assigned_row(book, each) for some in book.assigned.values() for each in some]
    return Progress(rows + [row for name in notebooks for row in _rows(book, name, notebooks)])


def _assigned_row(book: Book, exercise: Exercise[Any]) -> Row:
    """Where marks are withheld, a question is done once it is answered."""
    work = exercise.work
    if exercise.is_withheld:
        return Row(book.notebook, work.title, not exercise.lack, exercise.lack or "answered")
    return Row(book.notebook, work.title, work.is_finished, work.summary)


def _under_present_names(book: Book, notebooks: Notebooks) -> Notebooks:
    """The work of each notebook that has gone joins that of the one that it was renamed to."""
    for old in [name for name in reversed(notebooks) if notebooks[name] and book.is_gone(name)]:
        for key, names in heirs(book.folder, old, notebooks).items():
            # With no file to go by, it is this notebook's if this one has the exercise.
            names = names or [book.notebook] * (key in notebooks[book.notebook])
            new = max(names, key=lambda name: key in notebooks.get(name, {}), default=old)
            if new != old:
                record, records = notebooks[old].pop(key), notebooks.setdefault(new, {})
                records[key] = combined(records[key], record) if key in records else record
    return notebooks


def _rows(book: Book, name: str, notebooks: Notebooks) -> Iterator[Row]:
    """A notebook's own text tells of the exercises whose cells have not been run, or are gone."""
    contents = contents_of(book.folder / name)
    works = [Work.of(record) for record in notebooks[name].values() if "owner" not in record]
    # A kernel that is not told its notebook's name knows that notebook by its exercises.
    is_ours = book.is_gone(book.notebook) and not book.works.keys().isdisjoint(notebooks[name])
    if name != book.notebook and not is_ours and not any(work.is_begun for work in works):
        return
    # A cell that this kernel has run may be newer than the saved notebook.
    running = {work.cell for work in book.works.values()}
    works = [w for w in works if w.is_begun or w.cell in running or not contents.lacks(w.cell)]
    known = {work.title for work in works}
    works += [Work(title) for title in contents.titles if title not in known]
    yield from (Row(name, work.title, work.is_finished, work.summary) for work in works)
