"""Sheets to write on, and their keys: two PDFs and a CSV."""

import os
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from gametree.export.typeset import join_pdfs, typeset
from gametree.extras.homework.paper import Paper, Sheet, paper_data
from gametree.files import to_csv
from gametree.tree.errors import GameTreeError, brief, check_count
from gametree.tree.game_tree import GameTree
from gametree.tree.wording import printable

_TEMPLATE = Path(__file__).with_name("paper.typ")
_MOST_VARIANTS = 5000
_LONGEST_TITLE = 60
_PARTS_IN_BATCH = 12  # Typst takes megabytes for each page, so it is given a few at a time


def sheet_files(
    sheets: Iterator[Sheet], blank: Paper, key: Paper, has_codes: bool
) -> tuple[bytes, bytes, bytes]:
    """The content for each of the `paths_of` a name. Without `has_codes`, only keys have a code."""
    blanks, keys = [], []
    rows: list[dict[str, object]] = []
    for first in sheets:
        batch = [first, *islice(sheets, _PARTS_IN_BATCH // sum(map(len, first.questions)))]
        keys.append(typeset(_TEMPLATE, paper_data(key, batch)))
        rows += map(_row_of_answers, batch)
        if not has_codes:
            batch = [sheet._replace(code="") for sheet in batch]
        blanks.append(typeset(_TEMPLATE, paper_data(blank, batch)))
    table = to_csv([list(rows[0]), *(list(row.values()) for row in rows)])
    return join_pdfs(blanks, blank.title), join_pdfs(keys, key.title), table


def _row_of_answers(sheet: Sheet) -> dict[str, object]:
    row: dict[str, object] = {"variant": sheet.variant}
    if sheet.code:
        row["code"] = sheet.code
    for part in chain(*sheet.questions):
        answer = part.exercise.answer_text.replace("−", "-")
        # Excel would take a bare 7/2 for a date.
        row[f"{part.label}. {part.exercise.ask}"] = re.sub(r"^(?=-?\d+/)", "exactly ", answer)
    return row


def paths_of(path: object) -> tuple[Path, Path, Path]:
    """The sheets, the keys and the keys' CSV. Checked first, since a large class takes a while."""
    if not isinstance(path, str | os.PathLike) or Path(path).suffix.lower() != ".pdf":
        raise GameTreeError(
            f"{brief(path)} is not the name of a PDF. Write gt.worksheet('homework.pdf', tree)."
            if isinstance(path, GameTree)
            else f"{brief(path)} is not the name of a PDF. Give one like 'homework.pdf'."
        )
    sheets = Path(path)
    folder = sheets.expanduser().parent
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise GameTreeError(f"Cannot write in {folder}. Check that it exists, or choose another.")
    key = sheets.with_stem(f"{sheets.stem}-key")
    return sheets, key, key.with_suffix(".csv")


def check_variants(variants: int, most: int = _MOST_VARIANTS) -> None:
    check_count("variants", variants, 1)
    if variants > most:
        raise GameTreeError(
            f"variants={brief(variants)} is past the limit of {most:,} in one file. "
            "Make several files, each with its own seed."
        )


def checked_title(title: object) -> str:
    if not isinstance(title, str) or len(title) > _LONGEST_TITLE:
        raise GameTreeError(f"title={brief(title)} must be text of up to {_LONGEST_TITLE} letters.")
    return printable(title)
