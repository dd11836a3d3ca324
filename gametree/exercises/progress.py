"""What is done and what is left, in all the notebooks of a folder."""

from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from itertools import groupby
from typing import NamedTuple

from gametree.exercises.answer_file import Notebooks
from gametree.exercises.notebook import contents_of, heirs
from gametree.exercises.work import Assigned, Book, Work, current_book, merge_records
from gametree.tree.wording import count_of


class Row(NamedTuple):
    """One exercise in a list of progress."""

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
        said = [self._summary]
        for notebook, rows in groupby(self.rows, key=lambda row: row.notebook):
            if notebook or len(said) > 1:
                said.append(notebook or "Elsewhere")
            said += [f"  {'✓' if row.done else '○'} {row.title}: {row.status}" for row in rows]
        return "\n".join(said)

    def _repr_html_(self) -> str:
        table = ""
        for row in self.rows:
            texts = ["✓ done" if row.done else "○ left", row.notebook, row.title, row.status]
            cells = "".join(f'<td style="text-align:left">{escape(text)}</td>' for text in texts)
            table += f"<tr>{cells}</tr>"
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
    notebooks = book.everything()
    _follow_renames(book, notebooks)
    rows = [_assigned_row(book, each) for some in book.assigned.values() for each in some]
    for name in notebooks:
        rows += _rows(book, name, notebooks)
    return Progress(rows)


def _assigned_row(book: Book, question: Assigned) -> Row:
    """The row of an assignment's question. If its mark is withheld, any full answer is "done"."""
    work = question.work
    if question.is_withheld:
        return Row(book.notebook, work.title, not question.lack, question.lack or "answered")
    return Row(book.notebook, work.title, work.is_finished, work.summary)


def _follow_renames(book: Book, notebooks: Notebooks) -> None:
    """Move the records of each notebook that has gone to the one that it was renamed to."""
    for old in [name for name in reversed(notebooks) if notebooks[name] and book.is_gone(name)]:
        for key, names in heirs(book.folder, old, notebooks).items():
            # With no file to go by, an exercise is this notebook's if this notebook has it.
            fallback = book.notebook if key in notebooks[book.notebook] else old
            new = max(names, key=lambda name: key in notebooks.get(name, {}), default=fallback)
            if new != old:
                record = notebooks[old].pop(key)
                records = notebooks.setdefault(new, {})
                records[key] = merge_records(records.get(key, record), record)


def _rows(book: Book, name: str, notebooks: Notebooks) -> Iterator[Row]:
    """One notebook's rows. Its file shows which cells have not been run, and which are gone."""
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
