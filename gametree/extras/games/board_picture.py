"""A Board as shapes.

The style "discs" is drawn in two ways: as a "rack" if it holds plain discs alone, as in Connect
Four, and as a "track" if counters share it with labels, dice or each other.
"""

from collections.abc import Iterator
from itertools import chain, pairwise
from string import ascii_lowercase

from gametree.draw.scene import Box, Picture, Point, Shape
from gametree.draw.text import text_at, width_of
from gametree.extras.games.pieces import centre_of, disc, font_size, piece_shapes
from gametree.tree.board import Board
from gametree.tree.wording import printable

_CELL_SIZE = {"grid": 34, "rack": 24, "track": 48, "felt": 26, "chess": 30, "text": 50}
_BACKGROUND = {"rack": "frame", "felt": "felt", "chess": "square"}
_NUMBERS_HEIGHT = 30
_LABEL_ROOM = 20


def board_picture(board: Board, least_width: float = 0) -> Picture:
    """The board at the size of a node, with its top left corner at the origin."""
    style = _style_of(board)
    cells = cell_boxes(board, least_width)
    last = cells[-1] if cells else Box(0, 0, _CELL_SIZE["text"], _CELL_SIZE["text"])
    whole = Box(0, 0, last.right, last.bottom)
    shapes = [Shape("box", "board", whole.corners)]
    if style in _BACKGROUND:
        shapes.append(Shape("box", _BACKGROUND[style], whole.corners))
    pieces: list[Shape] = []
    for text, cell in zip(chain(*board.rows), cells, strict=True):
        pieces += piece_shapes(printable(text), cell, style)
    if style == "rack":
        shapes += [*pieces, *_over_discs(board, cells)]
    else:
        shapes += [*_under_pieces(board, cells, whole), *pieces]
    shapes.append(Shape("box", "board-rim", whole.corners))
    return Picture(whole.right, whole.bottom, shapes, f"The position {board}")


def board_in_node(board: Board, least_width: float, is_root: bool) -> Picture:
    """The board as a tree's node shows it. The root also numbers its columns, if they are moves."""
    picture = board_picture(board, least_width)
    if not is_root or not has_columns(board):
        return picture
    names = _column_names(board)
    pitch = picture.width / len(names)
    size = min(font_size("grid"), 0.8 * pitch / width_of(names[-1], 1))
    shapes = [Shape("box", "board", ((0, 0), (picture.width, _NUMBERS_HEIGHT)))]
    for column, name in enumerate(names):
        shapes.append(text_at((column + 0.5) * pitch, _NUMBERS_HEIGHT / 2, name, "piece", size))
    shapes += [shape.transform(0, _NUMBERS_HEIGHT) for shape in picture.shapes]
    return Picture(picture.width, picture.height + _NUMBERS_HEIGHT, shapes, picture.description)


def board_alone(board: Board) -> Picture:
    """The board with a margin. It names the rows and the columns, so that moves can be read."""
    picture = board_picture(board)
    rows, columns = _row_names(board), _column_names(board)
    cell = _CELL_SIZE[_style_of(board)]
    shapes = picture.shapes + _disc_letters(board)
    for row, name in enumerate(rows):
        shapes.append(text_at(-11, (row + 0.5) * cell, name, "row", 13))
    for column, name in enumerate(columns):
        shapes.append(text_at((column + 0.5) * cell, picture.height + 10, name, "row", 13))
    left = _LABEL_ROOM if rows else 2
    below = _LABEL_ROOM if columns else 2
    shapes = [shape.transform(left, 2) for shape in shapes]
    width, height = left + picture.width + 2, 2 + picture.height + below
    return Picture(width, height, shapes, picture.description)


def square_names(board: Board, is_turned: bool) -> list[Shape]:
    """For a big board with no margin: ranks and files in corners, or names in empty cells."""
    way = -1 if is_turned else 1
    rows, columns = _row_names(board)[::way], _column_names(board)[::way]
    shapes = _disc_letters(board)
    for index, (text, cell) in enumerate(zip(chain(*board.rows), cell_boxes(board), strict=True)):
        row, column = divmod(index, len(columns) or 1)
        if board.style == "chess":
            if column == 0:
                shapes.append(_corner_name(cell.left + 4, cell.top + 5.5, rows[row]))
            if row == len(rows) - 1:
                shapes.append(_corner_name(cell.right - 3.5, cell.bottom - 5.5, columns[column]))
        elif board.style == "felt" and not text and 0 in (row, column):
            shapes.append(text_at(*centre_of(cell), columns[column] + rows[row], "white-piece", 8))
        elif columns and not text and row == 0:
            shapes.append(text_at(*centre_of(cell), columns[column], "name", 12, bold=True))
    return shapes


def cell_boxes(board: Board, least_width: float = 0) -> list[Box]:
    """Where each cell lies in `board_picture`, row by row."""
    height = width = float(_CELL_SIZE[_style_of(board)])
    if board.style in ("grid", "text"):
        texts = map(printable, chain(*board.rows))
        widest = max((width_of(text, font_size(board.style), True) for text in texts), default=0)
        width = max(width, widest + (20 if board.style == "text" else 8))
    width = max(width, least_width / max([1, *map(len, board.rows)]))
    return [
        Box(column * width, row * height, (column + 1) * width, (row + 1) * height)
        for row, cells in enumerate(board.rows)
        for column in range(len(cells))
    ]


def has_columns(board: Board) -> bool:
    """Whether it is a rack in which no disc hangs over a hole, so that a column names a move."""
    pairs = chain.from_iterable(zip(*rows, strict=False) for rows in pairwise(board.rows))
    return _style_of(board) == "rack" and not any(upper and not lower for upper, lower in pairs)


def _style_of(board: Board) -> str:
    if board.style != "discs":
        return board.style
    is_rack = any(board.rows) and set(chain(*board.rows)) <= {"", "X", "O"}
    return "rack" if is_rack else "track"


def _row_names(board: Board) -> list[str]:
    """Chess counts its rows from the bottom, and Othello from the top. Others name none."""
    numbers = [str(row + 1) for row in range(len(board.rows))]
    return {"chess": numbers[::-1], "felt": numbers}.get(board.style, [])


def _column_names(board: Board) -> list[str]:
    """Letters where squares have names, and numbers where a column is a move."""
    count = max(map(len, board.rows), default=0)
    if board.style in ("chess", "felt"):
        return [ascii_lowercase[column % 26] for column in range(count)]
    return [str(column) for column in range(count)] if has_columns(board) else []


def _corner_name(x: float, y: float, name: str) -> Shape:
    return text_at(x, y, name, "black-piece", 7, bold=True)


def _disc_letters(board: Board) -> list[Shape]:
    """Whose each disc of a rack is, where there is room to say it by more than colour."""
    if _style_of(board) != "rack":
        return []
    inks = {"X": "white-piece", "O": "black-piece"}
    cells = zip(chain(*board.rows), cell_boxes(board), strict=True)
    return [text_at(*centre_of(at), text, inks[text], 11, bold=True) for text, at in cells if text]


def _under_pieces(board: Board, cells: list[Box], whole: Box) -> Iterator[Shape]:
    """The dark squares, the marked cells, the rules between cells, and the lines across them."""
    if board.style == "chess":
        for index, cell in enumerate(cells):
            if sum(divmod(index, len(board.rows[0]))) % 2:
                yield Shape("box", "dark-square", cell.corners)
    mark = "marked-square" if board.style in ("chess", "felt") else "marked"
    yield from (Shape("box", mark, cells[index].corners) for index in board.marked)
    if rule := {"grid": "rule", "felt": "felt-rule"}.get(board.style):
        for x in sorted({cell.left for cell in cells})[1:]:
            yield Shape("line", rule, ((x, 0), (x, whole.bottom)))
        for y in sorted({cell.top for cell in cells})[1:]:
            yield Shape("line", rule, ((0, y), (whole.right, y)))
    yield from (Shape("line", "board-line", _through(cells[a], cells[b])) for a, b in board.lines)


def _over_discs(board: Board, cells: list[Box]) -> Iterator[Shape]:
    """A rack's marks and lines, which its discs would hide."""
    yield from (disc("marked-disc", *centre_of(cells[index]), 11) for index in board.marked)
    for role in ("disc-line", "disc-line-core"):
        yield from (Shape("line", role, _through(cells[a], cells[b])) for a, b in board.lines)


def _through(first: Box, last: Box) -> tuple[Point, Point]:
    """A line that runs on past both centres, so that two from one cell cross and can be counted."""
    (x1, y1), (x2, y2) = centre_of(first), centre_of(last)
    share = 0.35 * (first.bottom - first.top) / (max(abs(x2 - x1), abs(y2 - y1)) or 1)
    dx, dy = share * (x2 - x1), share * (y2 - y1)
    return (x1 - dx, y1 - dy), (x2 + dx, y2 + dy)
