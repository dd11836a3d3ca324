"""A board to click on. Which cells a move touches is read off the pictures before and after it."""

import textwrap
from dataclasses import replace
from typing import Any, NamedTuple

from gametree.draw.scene import Picture
from gametree.extras.games.board import board_of
from gametree.extras.games.board_picture import board_picture, cell_boxes, square_names
from gametree.extras.players.play.session import GameSession
from gametree.tree.board import Board

_ROOM = 480, 400  # the most that a board takes, in pixels
_MOST_SCALE = 3.2
_RIM = 2


class Touched(NamedTuple):
    """The cells that a move takes something from, and those that it puts something in."""

    sources: list[int]
    targets: list[int]


def seen(session: GameSession, state: Any) -> Board:
    """The picture of a state, from your side of the board."""
    board = board_of(session.game.game, state) or _in_words(state)
    if not _is_turned(session, board):
        return board
    last = len(texts(board)) - 1
    rows = tuple(row[::-1] for row in board.rows[::-1])
    return replace(board, rows=rows, marked=tuple(last - cell for cell in board.marked))


def _is_turned(session: GameSession, board: Board) -> bool:
    return board.style == "chess" and session.you == "Black" and not board.lines


def _in_words(state: Any) -> Board:
    """For a game that has no picture, its state as it prints."""
    text = str(state)
    if text == object.__repr__(state):  # an address would tell the player nothing
        text = "\n".join(
            f"{name}: {value}" for name, value in getattr(state, "__dict__", {}).items()
        )
    lines = [part for line in text.splitlines() for part in textwrap.wrap(line, 32)]
    return Board(tuple((line,) for line in lines[:12] or [type(state).__name__]), "text")


def texts(board: Board) -> list[str]:
    return [cell for row in board.rows for cell in row]


def touched(before: Board, after: Board) -> Touched:
    if before.style == "text" or [*map(len, before.rows)] != [*map(len, after.rows)]:
        return Touched([], [])
    pairs = enumerate(zip(texts(before), texts(after), strict=True))
    changed = {cell: len(new) < len(old) for cell, (old, new) in pairs if old != new}
    sources = [cell for cell, is_emptied in changed.items() if is_emptied]
    # A marked cell that only changes its text is a sign of whose turn it is.
    targets = [c for c in changed if c not in sources and c not in before.marked]
    # A piece that is placed stands for the move, and not those that it turns over.
    placed = [] if sources else [c for c in targets if not texts(before)[c]]
    return Touched(sources, placed or targets)


def current(session: GameSession) -> Board:
    """The board as it stands, with the cells of the last move marked."""
    board = seen(session, session.state)
    last = next((turn for turn in reversed(session.turns) if turn.by != "dice"), None)
    if last is None:
        return board
    after = session.game.result(last.state, last.move)
    sources, targets = touched(seen(session, last.state), seen(session, after))
    return replace(board, marked=(*board.marked, *sources, *targets))


def enlarged(session: GameSession) -> Picture:
    small = board_picture(board := current(session))
    scale = min(_ROOM[0] / small.width, _ROOM[1] / small.height, _MOST_SCALE)
    scale = max(scale, 0.6)  # text must stay readable
    parts = small.shapes + square_names(board, _is_turned(session, board))
    shapes = [shape.transform(_RIM, _RIM, scale) for shape in parts]
    size = small.width * scale + 2 * _RIM, small.height * scale + 2 * _RIM
    return Picture(*size, shapes, small.description)


def cells_of(board: Board) -> list[dict[str, Any]]:
    """Each cell's text, row, column and box, the box in shares of the whole board."""
    boxes = cell_boxes(board) if board.style != "text" else []
    width, height = (max((box[side] for box in boxes), default=1) for side in (2, 3))
    places = [(r, c, text) for r, row in enumerate(board.rows) for c, text in enumerate(row)]
    return [
        {
            "row": row,
            "column": column,
            "text": str(text),
            "box": [left / width, top / height, (right - left) / width, (bottom - top) / height],
        }
        for (row, column, text), (left, top, right, bottom) in zip(places, boxes, strict=False)
    ]


def moves_of(session: GameSession) -> list[dict[str, Any]]:
    """Your moves, each with its name and the cells that stand for it."""
    state, moves = session.state, []
    board = seen(session, state)
    for move in session.moves:
        sources, targets = touched(board, seen(session, session.game.result(state, move)))
        if board.style == "discs" and len(targets) == 1:
            width = len(board.rows[0])
            if move == targets[0] % width:  # a disc is dropped, so its whole column will do
                targets += [c for c in range(move, len(texts(board)), width) if c != targets[0]]
        moves.append({"name": session.name(state, move), "sources": sources, "targets": targets})
    return moves
