"""Finding the Board of a game's state."""

import re
from typing import Any

from gametree.extras.games.protocol import check_method
from gametree.tree.board import Board

_RULE = re.compile(r"\s*([-=_]{9,})?\s*")  # or a blank line


def board_from_text(text: str) -> Board | None:
    """A printed state as a picture, if it is a small grid or a short line.

    >>> str(board_from_text("x . .\\n. o .")), board_from_text("5 5 3").style
    ('X../.O.', 'text')
    """
    lines = [line.strip() for line in text.splitlines() if not _RULE.fullmatch(line)]
    if len(lines) < 2:
        return Board((tuple(lines),), "text") if lines and len(lines[0]) <= 32 else None
    is_spaced = all(" " in line for line in lines)
    rows = [line.split() if is_spaced else list(line) for line in lines]
    if len(rows) > 2 and len({*map(len, rows[1:])}) == 1 and len(rows[0]) == len(rows[1]) - 1:
        rows = [row[1:] for row in rows[1:]]  # the names of the columns, and of the rows
    elif len(rows) > 2 and len({*map(len, rows[:-1])}) == 1 and len(rows[-1]) == len(rows[0]) - 1:
        rows = [row[1:] for row in rows[:-1]]
    elif len(rows[0]) > 3 and "".join(rows[0]) in "0123456789":
        rows = rows[1:]
    is_grid = len({*map(len, rows)}) == 1 and max(len(rows), len(rows[0])) <= 12
    if not is_grid or any(len(cell) > 2 or cell == " " for row in rows for cell in row):
        return None
    marks = {".": "", "x": "X", "o": "O"}
    return Board(tuple(tuple(marks.get(cell, cell) for cell in row) for row in rows))


def board_of(game: object, state: Any) -> Board | None:
    """The game's own picture of a state; else the state itself, where its text is short."""
    check_method(game, "picture")
    if (picture := getattr(game, "picture", None)) and (board := picture(state)) is not None:
        return board if isinstance(board, Board) else Board(((str(board),),), "text")
    return Board(((str(state),),), "text") if len(str(state)) <= 16 else None
