"""What the built-in games share: reading a typed board, a cache, and ordering moves."""

import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from gametree.tree.errors import GameTreeError, brief

_MARKS = str.maketrans("xo×0_-·", "XOXO...")
K = TypeVar("K")
V = TypeVar("V")

_MOST = 10_000


def read_grid(text: object, rows: int, columns: int) -> list[str]:
    """The rows of a board, top first, in X, O and dots. X has moved first."""
    example = "/".join(["." * columns] * (rows - 1) + ["X".center(columns, ".")])
    cure = f"Write {rows} rows of {columns} cells, top row first, like {example!r}."
    if not isinstance(text, str):
        raise GameTreeError(f"{brief(text)} is no board. {cure}")
    lines = [re.sub(r"[\s|,]", "", line) for line in re.split(r"[/\n]", text.translate(_MARKS))]
    lines = [line for line in lines if line]
    cells = "".join(lines)
    if stray := re.search(r"[^XO.]", cells):
        raise GameTreeError(
            f"The board {brief(text)} holds {stray[0]!r}: not X, O or a dot. {cure}"
        )
    if len(cells) != rows * columns or (len(lines) > 1 and {*map(len, lines)} != {columns}):
        raise GameTreeError(f"The board {brief(text)} has the wrong shape. {cure}")
    if cells.count("X") - cells.count("O") not in (0, 1):
        raise GameTreeError(
            f"The board {brief(text)} has {cells.count('X')} X and {cells.count('O')} O. "
            "X moves first, so give X as many as O, or one more."
        )
    return [cells[start : start + columns] for start in range(0, len(cells), columns)]


def played_on(text: object) -> GameTreeError:
    return GameTreeError(
        f"On the board {brief(text)}, play went on after a win. Take back the moves after it."
    )


class Memo(dict[K, V]):
    """Works out each entry when it is first asked for, and starts afresh when it is full."""

    def __init__(self, function: Callable[[K], V]) -> None:
        self._function = function

    def __missing__(self, key: K) -> V:
        if len(self) >= _MOST:
            self.clear()
        value = self[key] = self._function(key)
        return value


def led_by(move: Any, moves: Sequence[Any]) -> Sequence[Any]:
    """The moves, with this one first if it is among them."""
    if move not in moves or not (at := moves.index(move)):
        return moves
    # This position's own copy, since an equal move may print differently in another.
    return [moves[at], *moves[:at], *moves[at + 1 :]]
