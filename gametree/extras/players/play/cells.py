"""The cells of a board. Those that a move touches are read off the pictures before and after it."""

import textwrap
from dataclasses import replace
from typing import Any, NamedTuple

from gametree.extras.games.board import board_of
from gametree.extras.games.board_picture import cell_boxes
from gametree.extras.games.rules import Rules
from gametree.tree.board import Board


class MoveCells(NamedTuple):
    """The cells that a move takes something from, and those that it puts something in."""

    sources: list[int]
    targets: list[int]


def picture_of(game: Rules, state: Any) -> Board:
    """The game's picture of a state, or else the state as it prints."""
    if board := board_of(game.game, state):
        return board
    text = str(state)
    if text == object.__repr__(state):  # an address would tell the player nothing
        fields = getattr(state, "__dict__", {})
        text = "\n".join(f"{name}: {value}" for name, value in fields.items())
    lines = [part for line in text.splitlines() for part in textwrap.wrap(line, 32)]
    return Board(tuple((line,) for line in lines[:12] or [type(state).__name__]), "text")


def turn_round(board: Board) -> Board:
    """The board as it looks from the other side."""
    last = len(_texts(board)) - 1
    rows = tuple(row[::-1] for row in board.rows[::-1])
    return replace(board, rows=rows, marked=tuple(last - cell for cell in board.marked))


def cells_of_move(before: Board, after: Board) -> MoveCells:
    """The cells that stand for the move from one picture to the next."""
    if before.style == "text" or [*map(len, before.rows)] != [*map(len, after.rows)]:
        return MoveCells([], [])
    old, new = _texts(before), _texts(after)
    changes = [cell for cell in range(len(old)) if old[cell] != new[cell]]
    sources = [cell for cell in changes if len(new[cell]) < len(old[cell])]
    # A marked cell that only changes its text is a sign of whose turn it is.
    targets = [cell for cell in changes if cell not in sources and cell not in before.marked]
    # A piece that is placed stands for the move, and those that it turns over do not.
    placements = [] if sources else [cell for cell in targets if not old[cell]]
    return MoveCells(sources, placements or targets)


def cells_to_click(before: Board, move: Any, after: Board) -> MoveCells:
    """The cells of a move. Where a disc is dropped, any other cell of its column will do too."""
    sources, targets = cells_of_move(before, after)
    if before.style == "discs" and len(targets) == 1:
        width = len(before.rows[0])
        if move == targets[0] % width:
            targets += [c for c in range(move, len(_texts(before)), width) if c != targets[0]]
    return MoveCells(sources, targets)


def mark_move(board: Board, before: Board, after: Board) -> Board:
    """A board with marks on the cells of the move from `before` to `after`."""
    sources, targets = cells_of_move(before, after)
    return replace(board, marked=(*board.marked, *sources, *targets))


def describe_cells(board: Board) -> list[dict[str, Any]]:
    """Each cell's row, column, text and box for the browser. A box is in shares of the board."""
    boxes = [] if board.style == "text" else cell_boxes(board)
    width = max((box.right for box in boxes), default=1)
    height = max((box.bottom for box in boxes), default=1)
    places = [(r, c, text) for r, row in enumerate(board.rows) for c, text in enumerate(row)]
    cells = []
    for (row, column, text), (left, top, right, bottom) in zip(places, boxes, strict=False):
        box = [left / width, top / height, (right - left) / width, (bottom - top) / height]
        cells.append({"row": row, "column": column, "text": str(text), "box": box})
    return cells


def _texts(board: Board) -> list[str]:
    return [text for row in board.rows for text in row]
