"""The words that all the text forms share: quoted names, kinds, numbers and comments."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any
from urllib.parse import unquote

from gametree.formats.decimals import normalize_decimal_comma
from gametree.formats.place import Place, fault
from gametree.tree.board import Board
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.limits import MAX_NODES, too_many
from gametree.tree.sketch import INNER_KINDS
from gametree.tree.values import Number, Value, exact, leaf_value

VERSION = 1
KINDS = {"max": "max", "min": "min"} | dict.fromkeys(
    ("chance", "exp", "expect", "avg", "average"), "chance"
)
KIND = f"(?i:{'|'.join(KINDS)})"
QUOTES = "\"'“”„‘’‚«"
QUOTED = (
    r'"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"'
    r"|'[^'\\\n]*+(?:\\.[^'\\\n]*+)*+'"
    r'|[“”„][^“”„"\n]*+[“”"]|[‘’‚][^‘’‚\n]*+[‘’]|«[^«»\n]*+»'
)
DASHES = r"\-−–—‐‑‒﹣"
SPACE = r"[^\S\n]"
# A minus sign, a slash or a percent sign may stand a space away from its number.
LOOSE_ENDS = rf"(?:{SPACE}/{SPACE}?\d+|(?<=/){SPACE}\d+)?(?:(?<=\d){SPACE}%)?"
# A spreadsheet's #DIV/0! or #N/A is a bad leaf, and must not hide the rest of its row.
COMMENT = r"(?:#(?![A-Z/0]{3,6}[!?]|N/A)|//|```)[^\n]*+"
# The "2." or "b)" of a numbered list, but not the start of "3. 12. 8."
NUMBERING = re.compile(rf"(?:\d{{1,2}}|[a-z]|[ivx]{{2,4}})[.)]{SPACE}++(?!\S*\.(?:\s|$))(?=\S)")

_LINE = re.compile(rf"^{SPACE}*+(?!{COMMENT}|%|sep=.$|[,; \t]*+$)[^\n]+", re.MULTILINE)
_NUMBER_LIKE = re.compile(rf"[+{DASHES}]?\s?(?:[\d.¼-¾⅐-⅞∞?]|(?i:inf|x))")
_MISSING = ("none", "null", "nan", "na", "n/a")
_BOARD = re.compile(
    r"(grid|discs|felt|chess|text) (\S+)"
    r"(?: marked((?: \d{1,6})+))?(?: lines((?: \d{1,6}-\d{1,6})+))?"
)


class Word(str):
    """A name or a number as it was typed."""

    __slots__ = ("place", "quoted")
    place: Place
    quoted: bool


def word(typed: str, place: Place) -> Word:
    quoted = len(typed) > 1 and typed[0] in QUOTES
    made = Word(_unquoted(typed) if quoted else typed)
    made.place, made.quoted = place, quoted
    return made


def _unquoted(typed: str) -> str:
    inside = typed[1:-1]
    if "\\" not in inside or typed[0] not in "\"'":
        return inside

    def unescape(escape: re.Match[str]) -> str:
        return "'" if escape[0] == "\\'" else str(json.loads(f'"{escape[0]}"'))

    # Any other backslash stands for itself, as it does in Python.
    return re.sub(r"""(?:\\u[0-9a-fA-F]{4})+|\\["'\\/bfnrt]""", unescape, inside)


def quote(text: str) -> str:
    """In JSON's quotes, with an escape for whatever an editor might hide or change."""
    quoted = json.dumps(text, ensure_ascii=False)
    if quoted.isprintable():
        return quoted
    return "".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in quoted)


def untyped(data: object) -> object:
    """What a word would be in Python: None, a whole number or a string."""
    if not isinstance(data, Word):
        return data
    if not data.quoted and data in ("None", "null"):
        return None
    return int(data) if not data.quoted and re.fullmatch(r"0|-?[1-9]\d{0,99}", data) else str(data)


def is_value(text: str) -> bool:
    if not _NUMBER_LIKE.match(text):
        return False
    try:
        leaf_value(text)
    except GameTreeError:
        return False
    return True


def is_node_name(text: str) -> bool:
    """Whether a word can only be a name: it is no value, and no mark for a missing one."""
    return text[:1].isalpha() and not is_value(text) and text.lower() not in _MISSING


def one_value(text: str, *, payoffs: bool) -> Value:
    """What a cell or a label holds, where nothing else stands beside it."""
    if payoffs:
        return tuple(map(exact, re.findall(r"[^\s,;()\[\]]+", text)))
    return leaf_value(normalize_decimal_comma(text))


def as_number(data: object) -> Number | None:
    if isinstance(data, str) and not _NUMBER_LIKE.match(data):
        return None
    try:
        return exact(data)
    except GameTreeError:
        return None


def kind_of(typed: object) -> str:
    """A kind in any letter case and under any of its names. `complete` refuses an unknown one."""
    kind = typed.strip().lower() if isinstance(typed, str) else brief(typed)
    return "leaf" if kind == "terminal" else KINDS.get(kind, kind)


def kind_named(key: object) -> str | None:
    """The kind that a key or a name spells. "average" is too likely to be a name."""
    kind = key.lower() if isinstance(key, str) else None
    return kind if kind in INNER_KINDS else None


def check_version(typed: object, place: object = None) -> None:
    version = as_number(typed)
    if not isinstance(version, int) or version < 1:
        raise fault(f"{brief(typed)} is not a version of the tree file. Write {VERSION}.", place)
    if version > VERSION:
        raise fault(
            f"This tree is stored in version {brief(version)} of its format, and this gametree "
            f"reads version {VERSION}. Upgrade gametree to open it."
        )


def lines(text: str, start: int = 0) -> Iterator[re.Match[str]]:
    """The lines that hold more than a comment or a spreadsheet's empty cells."""
    return _LINE.finditer(text, start)


def check_how_many(nodes: Iterator[object]) -> None:
    """Refuse too many nodes from a quick count, before any time goes into reading them."""
    if next(islice(nodes, MAX_NODES, None), None) is not None:
        raise too_many()


def read_board(text: object, place: object) -> Board:
    if isinstance(text, str) and (found := _BOARD.fullmatch(text)):
        style: Any = found[1]
        cells = (re.findall(r"\{[^{}]*\}|.", row) for row in found[2].split("/"))
        rows = tuple(tuple(map(_read_cell, row)) for row in cells)
        marked = tuple(map(int, (found[3] or "").split()))
        ends = tuple(map(int, re.findall(r"\d+", found[4] or "")))
        if all(rows) and max(marked + ends, default=0) < sum(map(len, rows)):
            return Board(rows, style, marked, tuple(zip(ends[::2], ends[1::2], strict=True)))
    raise fault(f'{brief(text)} is not a board. Write one like "grid X../.O./...".', place)


def _read_cell(cell: str) -> str:
    return unquote(cell[1:-1]) if len(cell) > 1 else cell.replace(".", "")
