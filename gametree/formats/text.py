"""The text of a user's file, and places in it."""

import math
import re
from typing import NamedTuple
from unicodedata import east_asian_width

from gametree.tree.errors import GameTreeError
from gametree.tree.limits import MAX_BYTES

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # the likeliest first
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202c\u2060\xad\x1a]")


def text_from_bytes(data: bytes) -> str:
    """The text in a file's bytes.

    >>> text_from_bytes("½ – ¾".encode("cp1252"))
    '½ – ¾'
    """
    from charset_normalizer import from_bytes

    # A tree looks nothing like prose, so no encoding is ruled out for the look of its text.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default="\0")
    if "\0" in str(match):
        raise GameTreeError("This is not a text file. Save it as plain text or CSV, in UTF-8.")
    return str(match)


def clean_text(source: str | bytes) -> str:
    """Text with one kind of line end, and without the characters that no editor shows."""
    size = len(source.encode(errors="replace") if isinstance(source, str) else source)
    if size > MAX_BYTES:
        raise GameTreeError(f"This is past the limit of {MAX_BYTES // 10**6} MB. Make it smaller.")
    text = source if isinstance(source, str) else text_from_bytes(source)
    return _INVISIBLE.sub("", re.sub(r"\r\r?\n|[\r\v\f]", "\n", text))


def blank_out(text: str) -> str:
    """Spaces in place of some text, so that what follows it keeps its line and column."""
    return "\n".join(" " * len(line) for line in text.split("\n"))


class Place(NamedTuple):
    """A position in some text. It prints as its line and column, and the line with a caret."""

    text: str
    at: int

    def __str__(self) -> str:
        lines = self.text[: self.at].split("\n")
        before = lines[-1][-36:]
        after = self.text[self.at : self.at + 40].partition("\n")[0]
        shown = "".join(c if c.isprintable() else " " for c in before + after)
        width = sum(2 if east_asian_width(c) in "WF" else 1 for c in before)
        return f"Line {len(lines)}, column {len(lines[-1]) + 1}:\n  {shown}\n  {' ' * width}^"


class Misplaced(Exception):
    """A fault in a tree, which `read.py` turns into a GameTreeError with a line and a column.

    Its arguments are the problem, and the token, group, Place or position that has it.
    """
