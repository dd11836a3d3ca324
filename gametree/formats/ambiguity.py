"""Refusing input that has two readings: a comma between digits, or a probability as a leaf."""

import math
import re
import warnings
from collections.abc import Sequence
from typing import Any

from gametree.formats.place import Place, fault
from gametree.formats.tokens import DASHES, QUOTED, Word, as_number
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.sketch import Sketch

_ASIDE = rf"(?<!\\)(?:{QUOTED})|#.*|//.*"
_TIGHT_COMMA = re.compile(r",(?<=\d,)\d")
_SIGNS = re.compile(
    rf"{_ASIDE}|(?P<three>,(?<=\d,)\d+,\d)|(?P<tight>,(?<=\d,)(?=\d))"
    rf"|(?P<between>;(?=[ ]*+[+{DASHES}]?\d)|\t(?<=\d\t)(?=[+{DASHES}]?\d)|;(?<=\d;)(?=\s*+[^\s;]))"
    r"|(?P<semicolon>;(?=\s*+[^\s;]))"
)
# A comma that parts numbers, or may well: "2,4,6", "2, 4,6", or "[2,4]" alone in its brackets.
_PARTING = re.compile(
    rf"{_ASIDE}|(?P<row>,(?<=\d,)(?:\d++, *+[+{DASHES}]?| ++[+{DASHES}]?\d++,)\d)"
    rf"|(?P<alone>[(\[{{] *+[+{DASHES}]?\d++,\d++ *+[)\]}}])"
)
_BESIDE_A_NUMBER = re.compile(rf"\d,\d++ *+[;\t] *+[+{DASHES}]?\d|\d *+[;\t] *+[+{DASHES}]?\d++,\d")
_MATRIX = re.compile(rf"\[[{DASHES}]?\d++,\d++(?:;[{DASHES}]?\d++,\d++)++;?\]")
_ROUNDING = 0.021  # six times 0.17 is 1.02


def has_decimal_commas(text: str, start: int, end: int) -> bool:
    """Commas are decimal where semicolons or a spreadsheet's tabs part the numbers."""
    if text.find(";", start, end) < 0 and text.find("\t", start, end) < 0:
        return False
    if not _TIGHT_COMMA.search(text, start, end):
        return False
    first: dict[str | None, int] = {}
    # The first signs decide; a later comma that disagrees with them is an error in its place.
    for _, sign in zip(range(50_000), _SIGNS.finditer(text, start, end), strict=False):
        first.setdefault(sign.lastgroup, sign.start())
    if "between" in first and ("tight" in first or "three" in first):
        doubts = ("row",) if _BESIDE_A_NUMBER.search(text, start, end) else ("row", "alone")
        for sign in _PARTING.finditer(text, start, end):
            if sign.lastgroup in doubts:
                raise _decimal_or_parting(Place(text, text.index(",", sign.start())))
        if matrix := _MATRIX.fullmatch(text[start:end].strip()):
            warnings.warn(
                f"{brief(matrix[0])} is read as one row of numbers with decimal commas. For a "
                "matrix, put brackets round each row; for decimals, write points.",
                stacklevel=2,
            )
        return True
    if "semicolon" in first and "tight" in first and "three" not in first:
        raise _decimal_or_parting(Place(text, first["tight"]))
    return False


def _decimal_or_parting(place: Place) -> GameTreeError:
    return fault(
        "Among semicolons or tabs, this could be a decimal comma or could part two numbers. "
        "Write a decimal point, or put a space after each comma.",
        place,
    )


def check_gaps(items: Sequence[Any], gaps: Sequence[str]) -> None:
    """Refuse a row of numbers that could be split in two ways."""
    styles = {gap: _style(gap) for gap in gaps[1:]}
    marks = set(styles.values()) - {"line"}
    numbers = [at for at in range(1, len(items)) if _is_bare(items[at - 1]) and _is_bare(items[at])]
    for at, gap in enumerate(gaps):
        if "\n" not in gap and len(gap.strip()) > (1 if at else 0):
            place = items[at].place
            raise fault("An item is missing before this one. Write ? if it is unknown.", place)
    if len(marks) > 1:
        _check_one_mark(items, [(at, styles[gaps[at]]) for at in numbers])
    tight = [at for at in numbers if gaps[at] == "," and items[at][0].isdigit()]
    for at in numbers:
        before, item = items[at - 1], items[at]
        grouped = gaps[at] == "," and len(tight) < len(numbers) and ", " in styles
        if len(item) > 2 and _could_be_thousands(before, gaps[at], item, grouped):
            raise fault(
                f"{before}{gaps[at]}{item} could be one number or two. For one, write "
                f"{before}{item}; for two, put a comma and a space between them.",
                before.place,
            )
        if gaps[at].isspace() and "\n" not in gaps[at] and item[1:2].isspace():
            raise fault(
                f"{brief(item)} could be a signed number or a sum. Close up the sign.", item.place
            )
    if len(items) > 2 and tight == list(range(1, len(items), 2)) and len(items) % 2 == 0:
        _check_not_pairs(items)


def _is_bare(item: object) -> bool:
    return isinstance(item, Word) and not item.quoted


def _style(gap: str) -> str:
    if "\n" in gap:
        return "line"
    return "space" if not gap.strip() else "semicolon" if gap.strip() in ";；" else "comma"


def _check_one_mark(items: Sequence[Word], styles: list[tuple[int, str]]) -> None:
    marked = [(at, style) for at, style in styles if style != "line"]
    for at, style in marked:
        if style != marked[0][1]:
            raise fault(
                f"Both {marked[0][1]}s and {style}s part these numbers, so they could be one row, "
                "several rows, or decimals. Use one mark between numbers, a point for decimals "
                "and brackets for rows.",
                items[at].place,
            )


def _could_be_thousands(before: str, gap: str, item: str, grouped: bool) -> bool:
    if not re.fullmatch(r"\d{3}(\.\d+)?", item) or not re.fullmatch(r"\D?\d{1,3}", before):
        return False
    return grouped or gap in ("\u202f", "\u2009") or (item[0] == "0" and gap in ", \xa0")


def _check_not_pairs(items: Sequence[Word]) -> None:
    if not any("." in item or "/" in item for item in items):
        raise decimal_or_two(f"{items[0]},{items[1]}", items[0].place)


def decimal_or_two(typed: str, place: Place) -> GameTreeError:
    return fault(
        f"{typed} could be one number with a decimal comma, or two numbers. "
        "For decimals write a point; for two numbers put a space after each comma.",
        place,
    )


def hidden_chances(node: Sketch, *, is_chance: bool, rounds: set[Sketch]) -> Sketch | None:
    """The first of some leaves that look like this node's probabilities, if there are any.

    They are one half of each pair, as in [(0.25, 8), (0.75, 2)] or chance(0.25, 8, 0.75, 2).
    `rounds` holds the nodes that were written in round brackets.
    """
    items = node.children
    if items[0].probability is not None:
        return None
    if not is_chance and (node in rounds or not rounds.issuperset(items)):
        return None
    if all(len(pair.children) == 2 and not pair.kind for pair in items):
        items = [half for pair in items for half in pair.children]
    elif not is_chance or len(items) % 2:
        return None
    for column in (items[::2], items[1::2]):
        numbers = [as_number(_inside(item).value) or 0 for item in column]
        if all(0 < number < 1 for number in numbers) and abs(math.fsum(numbers) - 1) < _ROUNDING:
            return _inside(column[0])
    return None


def _inside(item: Sketch) -> Sketch:
    """The 25% of "8 (25%)"."""
    return item.children[0] if len(item.children) == 1 and not item.kind else item
