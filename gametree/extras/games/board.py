"""Finding the Board of a game's state."""

import re
from typing import Any

from gametree.extras.games.protocol import check_method
from gametree.tree.board import Board as Board  # gt.games offers it from here

_RULE_OR_BLANK = re.compile(r"\s*([-=_]{9,})?\s*")
_MARKS = {".": "", "x": "X", "o": "O"}


def board_of(game: object, state: Any) -> Board | None:
    """The game's own picture of a state; else the state itself, where its text is short."""
    picture = getattr(game, "picture", None)
    try:
        board = picture(state) if picture else None
    except TypeError:
        check_method(game, "picture")
        raise
    if board is not None:
        return board if isinstance(board, Board) else Board(((str(board),),), "text")
    return Board(((str(state),),), "text") if len(str(state)) <= 16 else None


def board_from_text(text: str) -> Board | None:
    """A printed state as a picture, if it is a small grid or a short line.

    >>> str(board_from_text("x . .\\n. o .")), board_from_text("5 5 3").style
    ('X../.O.', 'text')
    """
    lines = [line.strip() for line in text.splitlines() if not _RULE_OR_BLANK.fullmatch(line)]
    if len(lines) < 2:
        return Board((tuple(lines),), "text") if lines and len(lines[0]) <= 32 else None
    is_spaced = all(" " in line for line in lines)
    rows = _drop_headings([line.split() if is_spaced else list(line) for line in lines])
    is_grid = len({len(row) for row in rows}) == 1 and max(len(rows), len(rows[0])) <= 12
    if not is_grid or any(len(cell) > 2 or cell == " " for row in rows for cell in row):
        return None
    return Board(tuple(tuple(_MARKS.get(cell, cell) for cell in row) for row in rows))


def _drop_headings(rows: list[list[str]]) -> list[list[str]]:
    """A printed grid without the names of its columns, above or below it, and of its rows."""
    for heading, body in ((rows[0], rows[1:]), (rows[-1], rows[:-1])):
        if len(body) > 1 and all(len(row) == len(heading) + 1 for row in body):
            return [row[1:] for row in body]
    is_numbered = len(rows[0]) > 3 and "".join(rows[0]) in "0123456789"
    return rows[1:] if is_numbered else rows
