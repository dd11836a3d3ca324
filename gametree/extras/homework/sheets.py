"""Sheets to write on, and their keys: two PDFs and a CSV."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from string import ascii_lowercase
from typing import Any, NamedTuple

from gametree.draw.options import Look
from gametree.draw.scene import Picture
from gametree.exercises.base import Exercise
from gametree.exercises.fields import TreeText
from gametree.exercises.figures import CUES, Moment, picture_of, scene_at
from gametree.export.fonts import code_points, lacking
from gametree.export.pdf import Pdf, PrintedPage
from gametree.extras.homework.paper import PAPERS, SMALL, Block, Page, height_of
from gametree.files import to_csv
from gametree.tree.errors import GameTreeError, brief, check_choice, check_count
from gametree.tree.game_tree import GameTree
from gametree.tree.limits import MAX_LEVELS
from gametree.tree.wording import printable

_MOST_VARIANTS = 5000
_LONGEST_TITLE = 60
# Points to a unit of a tree. Its smallest letters are 30 units, and a triangle is 120 wide.
_LARGEST, _PAGED, _ROOMY, _SMALLEST = 0.55, 0.36, 0.3, 0.22
_Part = tuple[list[Block], Picture | None, list[Block]]  # a picture, and what is above and below


class Item(NamedTuple):
    """A numbered question on a sheet."""

    label: str
    exercise: Exercise[Any]
    remark: str = ""


@dataclass(frozen=True)
class Sheet:
    """One variant. The items of a group are on one tree."""

    title: str
    number: int
    groups: Sequence[Sequence[Item]]
    page: Page
    code: str = ""
    shows_code: bool = True

    def blank(self) -> Iterator[PrintedPage]:
        page = self.page
        code = self.code if self.shows_code else ""
        heading = page.heading(self.title, f"Variant {self.number}", code, name_line=True)
        parts = []
        for items in self.groups:
            said: set[str] = set()  # of the rules, since the latest picture of the bare tree
            for label, question, remark in items:
                sentences = [f"{part.rstrip('.')}." for part in question.rule.split(". ")]
                rule = " ".join(sentence for sentence in sentences if sentence not in said)
                asked = page.text(f"{question.question} {remark}", number=f"{label}.")
                picture = blank_picture(question) if question.has_own_figure or not said else None
                room = page.lines(question.field.lines)
                if picture and isinstance(question.field, TreeText):  # the student draws in it
                    room = Block(picture)
                    picture = None
                parts.append((picture, [asked, page.text(rule, size=SMALL), room]))
                said = set() if question.has_own_figure else said | set(sentences)
        return _set(page, heading, self._headed(page, parts), _ROOMY)

    def key(self) -> Iterator[PrintedPage]:
        """Each search is drawn once, before the first answer that rests on it."""
        pictures: list[Picture | None] = []
        answers = []
        for items in self.groups:
            drawn = set()
            for _, question, _ in items:
                search = question.topic if question.has_own_search else question.settings
                pictures.append(None if search in drawn else _worked_picture(question))
                drawn.add(search)
        page = self.page
        if max(picture.width for picture in pictures if picture) * _SMALLEST > page.room[0]:
            page = Page(max(page.width, page.height), min(page.width, page.height))  # for α and β
        for items in self.groups:
            worked = set[str]()
            for label, question, _ in items:
                working = [line for line in question.explanation.splitlines() if line not in worked]
                worked.update(working)
                parts = re.split(r"(?<=,) ", f"{question.topic}: {question.answer_text}")
                answer = page.text(*parts, number=f"{label}.", size=28, bold=True)
                answers.append([answer, page.text(*working, size=SMALL)])
        heading = page.heading(
            f"Key: {self.title}", f"Variant {self.number}", self.code, name_line=False
        )
        headed = self._headed(page, zip(pictures, answers, strict=True))
        return _set(page, heading, headed, _SMALLEST)

    def _headed(
        self, page: Page, parts: Iterable[tuple[Picture | None, list[Block]]]
    ) -> list[_Part]:
        """Each question and picture gets a heading, unless all the questions share one tree."""
        headed = []
        places = (place for items in self.groups for place in enumerate(items))
        for (index, item), (picture, texts) in zip(places, parts, strict=True):
            words = f"Question {item.label.rstrip(ascii_lowercase)}"
            if index:
                words += ", continued"
            has_parts = len(self.groups) > 1 or not item.label.isdigit()
            is_headed = has_parts and (picture or not index)
            headed.append(([page.subheading(words)] if is_headed else [], picture, texts))
        return headed


def sheet_files(paths: Sequence[Path], sheets: Iterable[Sheet]) -> dict[Path, bytes]:
    """The content for each of the `paths_of` a name. The CSV has a row for each variant."""
    blanks, keys = Pdf(), Pdf()
    rows = []
    for sheet in sheets:
        blanks.add(sheet.blank())
        keys.add(sheet.key())
        row: dict[str, object] = {"variant": sheet.number}
        if sheet.code:
            row["code"] = sheet.code
        for label, question, _ in chain(*sheet.groups):
            answer = question.answer_text.replace("−", "-")
            # Excel would take a bare 7/2 for a date.
            row[f"{label}. {question.ask}"] = re.sub(r"^(?=-?\d+/)", "exactly ", answer)
        rows.append(row)
    table = to_csv([list(rows[0]), *(list(row.values()) for row in rows)])
    contents = blanks.finished(), keys.finished(), table
    return dict(zip(paths, contents, strict=True))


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
    if missing := lacking(printable(title), bold=True):
        raise GameTreeError(
            f"The sheets' font, DejaVu Sans, has no {code_points(missing)}. "
            "Write the title without."
        )
    return printable(title)


def page_for(questions: Sequence[Exercise[Any]], paper: str) -> Page:
    """Upright, unless a tree needs the width of a page on its side."""
    check_choice("paper", paper := paper.lower() if isinstance(paper, str) else paper, PAPERS)
    leaves = max(len(question.trace.frontier) for question in questions)
    too_big = GameTreeError(
        f"This tree, of {leaves:,} leaves, is too big to write on when it is printed. "
        "A page holds about 40 leaves and 8 levels. Use a smaller tree."
    )
    if leaves > 60:
        raise too_big
    pictures = [blank_picture(question) for question in questions]

    def scale(page: Page) -> float:
        return min(min(page.room[0] / p.width, 0.8 * page.room[1] / p.height) for p in pictures)

    upright, sideways = Page(*PAPERS[paper]), Page(*PAPERS[paper][::-1])
    page = upright if scale(upright) >= min(_ROOMY, scale(sideways)) else sideways
    if scale(page) < _SMALLEST:
        raise too_big
    return page


def blank_picture(question: Exercise[Any]) -> Picture:
    """The question's figure, with white nodes to write in."""
    look = _print_look(question, question.setup.labels if question.so_far else "bounds")
    return picture_of(question.blank_figure(look), look)


def _worked_picture(question: Exercise[Any]) -> Picture:
    """The question's own worked figure, or else the end of a search that several may share."""
    look = _print_look(question, question.setup.labels)
    if question.has_own_search:
        return picture_of(question.worked_figure(question.point_out(look)), look)
    end = Moment(question.trace, len(question.trace) - 1)
    return picture_of(scene_at(end, look, without=CUES), look)


def _print_look(question: Exercise[Any], labels: str) -> Look:
    shapes = question.setup.shapes
    return Look(labels=labels, shapes=shapes, theme="print", fold=MAX_LEVELS, view="whole")


def _set(page: Page, heading: Block, parts: Sequence[_Part], least: float) -> Iterator[PrintedPage]:
    """Pictures are as large as keeps all on one page, unless that is under `least`.

    A picture stays with the text under it, where a page has room for both.
    """
    width, height = page.room[0], page.room[1] - heading.height
    pictures = [picture for _, picture, _ in parts if picture]
    spare = height - sum(height_of(above + texts) for above, _, texts in parts)
    one_page = spare / max(1, sum(picture.height for picture in pictures))
    most = min(_LARGEST, one_page) if one_page >= least else _PAGED
    groups = []
    for above, picture, texts in parts:
        if picture is None:
            groups.append(above + texts)
            continue
        scale = min(most, width / picture.width, (height - height_of(above)) / picture.height)
        together = (height - height_of(above + texts)) / picture.height
        if together >= min(scale, least):
            groups.append([*above, Block(picture, min(scale, together)), *texts])
        else:
            groups += [[*above, Block(picture, scale)], texts]
    return page.pages(heading, groups)
