"""Measuring and placing text. All of it is DejaVu Sans, which comes with matplotlib."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import east_asian_width

from gametree.draw.scene import MARGIN, Shape
from gametree.tree.wording import printable

VALUE_SIZE = 36
TEXT_SIZE = 30
LEADING = 1.2
EM = 200  # the size at which text_widths.json was measured
# For viewers without DejaVu Sans: faces no wider than it, so that what fits here fits there.
FONT_STACK = "'DejaVu Sans', 'Segoe UI', 'Helvetica Neue', Arial, sans-serif"
_OPERATORS = frozenset("=≠≈<>≤≥+−×÷/·←")
# After an operator, or after a comma inside the brackets of max(3, 2) or of [2, 5].
_UNFINISHED = re.compile(
    rf"(^| )[{''.join(sorted(_OPERATORS))}]$|[(\[][^ ()\[\]]+,( [^ ()\[\]]+,)*$"
)


class Size(NamedTuple):
    width: float
    height: float


@cache
def _widths(bold: bool) -> tuple[dict[str, float], dict[tuple[str, str], float], float]:
    """Each letter's advance, each pair's kerning, and the advance of any other letter.

    They come from a table (see tools/text_widths.py), so that a browser measures as we do.
    """
    tables = json.loads(Path(__file__).with_name("text_widths.json").read_bytes())
    table = tables["bold" if bold else "regular"]
    advances = {letter: float(n) for n, letters in table["advances"].items() for letter in letters}
    kerning = {
        pair: float(n)
        for n, pairs in table["kerning"].items()
        for pair in zip(pairs[::2], pairs[1::2], strict=True)
    }
    return advances, kerning, table["missing"]


@lru_cache(maxsize=8192)
def width_of(text: str, size: float = TEXT_SIZE, bold: bool = False) -> float:
    """How wide a line of text is. East Asian letters come from another font, and are square."""
    narrow = "".join(letter for letter in text if east_asian_width(letter) not in "WF")
    advances, kerning, missing = _widths(bold)
    length = sum(advances.get(letter, missing) for letter in narrow)
    length += sum(kerning.get(pair, 0) for pair in pairwise(narrow))
    return size * (length / EM + len(text) - len(narrow))


@lru_cache(maxsize=1024)
def split_phrases(text: str) -> tuple[str, ...]:
    """The words of a text, with each formula as one.

    >>> split_phrases("so v is max(3, 2) = 3, and α ≥ β.")
    ('so', 'v', 'is', 'max(3, 2) = 3,', 'and', 'α ≥ β.')
    """
    found: list[str] = []
    for word in printable(text).split():
        if found and (word in _OPERATORS or _UNFINISHED.search(found[-1])):
            found[-1] += f" {word}"
        else:
            found.append(word)
    return tuple(found)


def split_at_breaks(text: str, width: float, size: float, bold: bool = False) -> Iterator[str]:
    """The pieces that stay on one line. A formula too wide for any is parted after its terms."""
    for phrase in split_phrases(text):
        if " " not in phrase or size * width_of(phrase, 1, bold) <= width:
            yield phrase
            continue
        for term in re.split("(?<=[+=,]) ", phrase):
            yield from [term] if size * width_of(term, 1, bold) <= width else term.split()


def wrap(text: str, width: float, size: float = TEXT_SIZE, bold: bool = False) -> list[str]:
    """Lines broken between words and formulas. A word that is wider than `width` stays whole."""
    lines: list[str] = []
    space, used = size * width_of(" ", 1, bold), 0.0
    for word in split_at_breaks(text, width, size, bold):
        length = size * width_of(word, 1, bold)  # words recur, so few need measuring
        if lines and used + space + length <= width:
            lines[-1] += f" {word}"
            used += space + length
        else:
            lines.append(word)
            used = length
    return lines


def balanced_width(text: str, width: float, size: float, bold: bool = False) -> float:
    """The least width that takes no more lines, so that no word is left alone on the last."""
    fewest = len(wrap(text, width, size, bold))
    if fewest <= 1:
        return width
    widest = max(
        size * width_of(piece, 1, bold) for piece in split_at_breaks(text, width, size, bold)
    )
    widths = range(int(widest) + 1, int(width))
    least = bisect_left(widths, True, key=lambda w: len(wrap(text, w, size, bold)) <= fewest)
    return widths[least] if least < len(widths) else width


def text_at(x: float, y: float, text: str, role: str, size: float, **more: Any) -> Shape:
    """A line of text whose digits and capitals are centred on the height `y`."""
    return Shape("text", role, ((x, y + 0.365 * size),), text, size, **more)


def lines_at(
    x: float, y: float, lines: Sequence[str], role: str, size: float = TEXT_SIZE, **more: Any
) -> list[Shape]:
    """Several lines, centred together on the height `y`."""
    top = y - (len(lines) - 1) * size * LEADING / 2
    return [
        text_at(x, top + row * size * LEADING, line, role, size, **more)
        for row, line in enumerate(lines)
    ]


def paragraph(text: str, role: str, x: float, top: float, width: float, size: float) -> list[Shape]:
    """A text as centred lines of about one length."""
    bold = role in ("title", "heading")
    lines = wrap(text, balanced_width(text, width - 2 * MARGIN, size, bold), size, bold)
    return lines_at(x, top + len(lines) * size * LEADING / 2, lines, role, size, bold=bold)


def block_size(lines: Sequence[str], size: float = TEXT_SIZE, bold: bool = False) -> Size:
    """The room that some lines take."""
    widest = max([width_of(line, size, bold) for line in lines], default=0)
    return Size(widest, len(lines) * size * LEADING)
