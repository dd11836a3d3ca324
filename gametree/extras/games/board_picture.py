"""A Board as shapes."""

from collections.abc import Iterator
from itertools import chain, pairwise
from string import ascii_lowercase

from gametree.draw.scene import Box, Picture, Point, Shape
from gametree.draw.text import TEXT_SIZE, text_at, width_of
from gametree.tree.board import Board
from gametree.tree.wording import printable

_CELL = {"grid": 34, "discs": 24, "felt": 26, "chess": 30, "text": 50}
_TRACK_CELL = 48
_NUMBERS = 30  # the height of a row of column numbers
_COUNTERS = ("", "X", "O", "XX", "OO")
# Where a die's pips lie on a grid of three by three, row by row.
_PIPS = {"⚀": "4", "⚁": "26", "⚂": "246", "⚃": "0268", "⚄": "02468", "⚅": "023568"}
_WHITE, _BLACK = "♔♕♖♗♘♙", "♚♛♜♝♞♟"


def board_picture(board: Board, least_width: float = 0) -> Picture:
    """The board at the size of a node, with its top left corner at the origin."""
    cells = cell_boxes(board, least_width)
    whole = Box(0, 0, *(cells[-1].corners[1] if cells else (_CELL["text"], _CELL["text"])))
    shapes = [Shape("box", "board", whole.corners)]
    texts = [printable(cell) for row in board.rows for cell in row]
    if board.style == "chess":
        shapes += _squares(board, cells)
    if _is_rack(board):
        shapes += [*_rack(board, texts, cells), Shape("box", "board-rim", whole.corners)]
        return Picture(whole.right, whole.bottom, shapes, f"The position {board}")
    if board.style == "felt":
        shapes.append(Shape("box", "felt", whole.corners))
    marked = "marked-square" if board.style in ("chess", "felt") else "marked"
    shapes += [Shape("box", marked, cells[cell].corners) for cell in board.marked]
    if board.style in ("grid", "felt"):
        shapes += _rules(cells, whole, "rule" if board.style == "grid" else "felt-rule")
    for start, end in board.lines:
        shapes.append(Shape("line", "board-line", _through(cells[start], cells[end])))
    is_track = board.style == "discs"
    for text, cell in zip(texts, cells, strict=True):
        shapes += _on_track(text, cell) if is_track else _piece(text, cell, board.style)
    shapes.append(Shape("box", "board-rim", whole.corners))
    return Picture(whole.right, whole.bottom, shapes, f"The position {board}")


def board_in_node(board: Board, least_width: float, is_root: bool) -> Picture:
    """The board as a tree's node shows it. The root also numbers its columns, if they are moves."""
    picture = board_picture(board, least_width)
    return numbered(picture, board) if is_root else picture


def has_columns(board: Board) -> bool:
    """Whether the numbers of its columns name its moves."""
    return _is_rack(board) and _are_dropped(board)


def numbered(picture: Picture, board: Board) -> Picture:
    """The picture of a board under the numbers of its columns, if those name its moves."""
    if not has_columns(board):
        return picture
    count = len(board.rows[0])
    pitch = picture.width / count
    size = min(_font("grid"), 0.8 * pitch / width_of(str(count - 1), 1))
    shapes = [Shape("box", "board", ((0, 0), (picture.width, _NUMBERS)))]
    shapes += [
        text_at((n + 0.5) * pitch, _NUMBERS / 2, str(n), "piece", size) for n in range(count)
    ]
    shapes += [shape.transform(0, _NUMBERS) for shape in picture.shapes]
    return Picture(picture.width, picture.height + _NUMBERS, shapes, picture.description)


def board_alone(board: Board) -> Picture:
    """The board with a margin. It names the squares or the columns, so that moves can be read."""
    picture, has_squares = board_picture(board), board.style in ("chess", "felt")
    if _is_rack(board):
        shapes = [shape.transform(2, 2) for shape in picture.shapes + _letters(board)]
        for column in range(len(board.rows[0]) * _are_dropped(board)):
            x = 2 + (column + 0.5) * _CELL["discs"]
            shapes.append(text_at(x, picture.height + 13, str(column), "row", 14, bold=True))
        return Picture(picture.width + 4, picture.height + 24, shapes, picture.description)
    side = 20 if has_squares else 2
    shapes = [shape.transform(side, 2) for shape in picture.shapes]
    if has_squares:
        cell = _CELL[board.style]
        ranks = range(1, len(board.rows) + 1)  # Othello counts its rows from the top
        for row, rank in enumerate(ranks[:: -1 if board.style == "chess" else 1]):
            shapes.append(text_at(9, 2 + (row + 0.5) * cell, str(rank), "row", 13))
        for column, file in enumerate(ascii_lowercase[: len(board.rows[0])]):
            shapes.append(
                text_at(side + (column + 0.5) * cell, picture.height + 12, file, "row", 13)
            )
    return Picture(picture.width + side + 2, picture.height + side + 2, shapes, picture.description)


def square_names(board: Board, is_turned: bool) -> list[Shape]:
    """For a big board with no margin: ranks and files in corners, or columns in the top holes."""
    if _is_rack(board):
        tops = enumerate(zip(board.rows[0], cell_boxes(board), strict=False))
        empty = [
            (column, cell) for column, (text, cell) in tops if not text and _are_dropped(board)
        ]
        return _letters(board) + [
            text_at(*_centre(cell), str(column), "name", 12, bold=True) for column, cell in empty
        ]
    if board.style == "felt":  # discs fill their squares, so the empty ones on two sides are named
        texts, cells = [text for row in board.rows for text in row], cell_boxes(board)
        places = (divmod(cell, len(board.rows[0])) for cell in range(len(texts)))
        return [
            text_at(*_centre(cell), f"{ascii_lowercase[column]}{row + 1}", "white-piece", 8)
            for text, cell, (row, column) in zip(texts, cells, places, strict=True)
            if not text and not (row and column)
        ]
    if board.style != "chess":
        return []
    cell, rows, way = _CELL["chess"], len(board.rows), -1 if is_turned else 1
    ranks, files = range(rows, 0, -1)[::way], ascii_lowercase[: len(board.rows[0])][::way]
    names = [(4.0, row * cell + 5.5, str(rank)) for row, rank in enumerate(ranks)]
    names += [(end * cell - 3.5, rows * cell - 5.5, file) for end, file in enumerate(files, 1)]
    return [text_at(x, y, name, "black-piece", 7, bold=True) for x, y, name in names]


def cell_boxes(board: Board, least_width: float = 0) -> list[Box]:
    """Where each cell lies in `board_picture`, row by row."""
    height = width = float(_TRACK_CELL if _is_track(board) else _CELL[board.style])
    if board.style in ("grid", "text"):
        texts = (printable(cell) for row in board.rows for cell in row)
        widest = max((width_of(text, _font(board.style), True) for text in texts), default=0)
        width = max(width, widest + (20 if board.style == "text" else 8))
    width = max(width, least_width / max([1, *map(len, board.rows)]))
    return [
        Box(column * width, row * height, (column + 1) * width, (row + 1) * height)
        for row, cells in enumerate(board.rows)
        for column in range(len(cells))
    ]


def _is_track(board: Board) -> bool:
    """Whether counters share the board with labels, dice or each other, and so need more room."""
    return board.style == "discs" and not {*chain(*board.rows)} <= {"", "X", "O"}


def _is_rack(board: Board) -> bool:
    """Whether it holds plain discs alone, as Connect Four's does."""
    return board.style == "discs" and any(board.rows) and not _is_track(board)


def _are_dropped(board: Board) -> bool:
    """Whether no disc hangs over a hole, so that a column names a move."""
    return not any(
        a and not b for rows in pairwise(board.rows) for a, b in zip(*rows, strict=False)
    )


def _rack(board: Board, texts: list[str], cells: list[Box]) -> Iterator[Shape]:
    yield Shape("box", "frame", ((0, 0), cells[-1].corners[1]))
    radius = _CELL["discs"] / 2 - 2
    for text, cell in zip(texts, cells, strict=True):
        yield _disc({"X": "red-disc", "O": "yellow-disc", "": "hole"}[text], *_centre(cell), radius)
    yield from (_disc("marked-disc", *_centre(cells[cell]), radius + 1) for cell in board.marked)
    for role in ("disc-line", "disc-line-core"):
        yield from (Shape("line", role, _through(cells[a], cells[b])) for a, b in board.lines)


def _letters(board: Board) -> list[Shape]:
    """Whose each disc is, where there is room to say it by more than colour."""
    discs = zip(chain(*board.rows), cell_boxes(board), strict=True)
    inks = {"X": "white-piece", "O": "black-piece"}
    return [
        text_at(*_centre(cell), text, inks[text], 11, bold=True) for text, cell in discs if text
    ]


def _font(style: str) -> float:
    return 28 if style == "grid" else TEXT_SIZE


def _centre(cell: Box) -> Point:
    return (cell.left + cell.right) / 2, (cell.top + cell.bottom) / 2


def _through(first: Box, last: Box) -> tuple[Point, Point]:
    """A line that runs on past both centres, so that two from one cell cross and can be counted."""
    (x1, y1), (x2, y2) = _centre(first), _centre(last)
    share = 0.35 * (first.bottom - first.top) / (max(abs(x2 - x1), abs(y2 - y1)) or 1)
    dx, dy = share * (x2 - x1), share * (y2 - y1)
    return (x1 - dx, y1 - dy), (x2 + dx, y2 + dy)


def _squares(board: Board, cells: list[Box]) -> Iterator[Shape]:
    yield Shape("box", "square", ((0, 0), cells[-1].corners[1]))
    for index, cell in enumerate(cells):
        if sum(divmod(index, len(board.rows[0]))) % 2:
            yield Shape("box", "dark-square", cell.corners)


def _rules(cells: list[Box], whole: Box, role: str) -> Iterator[Shape]:
    for x in sorted({cell.left for cell in cells})[1:]:
        yield Shape("line", role, ((x, 0), (x, whole.bottom)))
    for y in sorted({cell.top for cell in cells})[1:]:
        yield Shape("line", role, ((0, y), (whole.right, y)))


def _disc(role: str, x: float, y: float, radius: float) -> Shape:
    return Shape("ellipse", role, ((x - radius, y - radius), (x + radius, y + radius)))


def _on_track(text: str, cell: Box) -> Iterator[Shape]:
    x, y = _centre(cell)
    if text in _COUNTERS:
        yield Shape("box", "rule", cell.corners)
        disc, letter = ("x-disc", "x-letter") if "X" in text else ("o-disc", "o-letter")
        shifts = [0] if len(text) == 1 else [-7, 6][: len(text)]
        for shift in shifts:
            if shift > 0:  # a gap, or two dark discs would run into one
                yield _disc("patch", x + shift, y + shift, 18)
            yield _disc(disc, x + shift, y + shift, 15 if shift else 19)
        if text:
            yield text_at(x + shifts[-1], y + shifts[-1], text[0], letter, 24, bold=True)
    elif text in _PIPS:
        yield Shape("box", "board", ((x - 20, y - 20), (x + 20, y + 20)), size=7)
        for row, column in (divmod(int(pip), 3) for pip in _PIPS[text]):
            yield _disc("piece", x + 11 * (column - 1), y + 11 * (row - 1), 5)
    elif text.strip():
        yield text_at(x, y, text, "piece", 28)


def _piece(text: str, cell: Box, style: str) -> Iterator[Shape]:
    x, y = _centre(cell)
    if style == "felt" and text in ("X", "O"):
        yield _disc("black-disc" if text == "X" else "white-disc", x, y, _CELL["felt"] / 2 - 3)
    elif style == "chess" and text:
        # A white piece is only an outline in the font, so its black twin gives it a body.
        if len(text) == 1 and text in _WHITE:
            yield text_at(x, y, _BLACK[_WHITE.index(text)], "white-piece", 32)
        yield text_at(x, y, text, "black-piece", 32)
    elif text:
        yield text_at(x, y, text, "piece", _font(style), bold=style == "grid")
