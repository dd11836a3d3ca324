"""Where something was typed, so that an error can point at it."""

import unicodedata
from typing import NamedTuple

from gametree.tree.errors import GameTreeError

_REACH = 38  # characters shown either side of the caret, since one line may hold a whole tree


class Place(NamedTuple):
    """A position in a text. It prints as its line, with a caret."""

    text: str
    at: int

    def __str__(self) -> str:
        start = self.text.rfind("\n", 0, self.at) + 1
        before = self.text[max(start, self.at - _REACH) : self.at]
        if self.at - start > _REACH:
            before = "…" + before
        after = self.text[self.at : self.at + _REACH + 1].partition("\n")[0]
        if len(after) > _REACH:
            after = after[:_REACH] + "…"
        shown = "".join(c if c.isprintable() else " " for c in before + after)
        line = self.text.count("\n", 0, self.at) + 1
        indent = " " * sum(map(_width, shown[: len(before)]))
        return f"Line {line}, column {self.at - start + 1}:\n  {shown.rstrip()}\n  {indent}^"


def fault(problem: str, place: object = None) -> GameTreeError:
    return GameTreeError(f"{problem}\n{place}" if place else problem)


def _width(character: str) -> int:
    if unicodedata.combining(character):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
