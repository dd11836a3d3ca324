"""What stands in one cell of a board, as shapes."""

from collections.abc import Iterator

from gametree.draw.scene import Box, Point, Shape
from gametree.draw.text import TEXT_SIZE, text_at

_DISCS = {
    "rack": {"X": "red-disc", "O": "yellow-disc", "": "hole"},
    "felt": {"X": "black-disc", "O": "white-disc"},
}
_DISC_RADIUS = 10
_COUNTERS = ("", "X", "O", "XX", "OO")
# Where a die's pips lie on a grid of three by three, row by row.
_PIPS = {"⚀": "4", "⚁": "26", "⚂": "246", "⚃": "0268", "⚄": "02468", "⚅": "023568"}
_BLACK_TWINS = dict(zip("♔♕♖♗♘♙", "♚♛♜♝♞♟", strict=True))


def piece_shapes(text: str, cell: Box, style: str) -> Iterator[Shape]:
    """The piece that a cell's text stands for, in one of the styles of board_picture.py."""
    x, y = centre_of(cell)
    if text in _DISCS.get(style, ()):
        yield disc(_DISCS[style][text], x, y, _DISC_RADIUS)
    elif style == "track" and text in _COUNTERS:
        yield Shape("box", "rule", cell.corners)
        yield from _counters(text, x, y)
    elif style == "track" and text in _PIPS:
        yield Shape("box", "board", ((x - 20, y - 20), (x + 20, y + 20)), size=7)
        for row, column in (divmod(int(pip), 3) for pip in _PIPS[text]):
            yield disc("piece", x + 11 * (column - 1), y + 11 * (row - 1), 5)
    elif style == "chess" and text:
        if text in _BLACK_TWINS:  # a white piece is only an outline in the font, so it needs a body
            yield text_at(x, y, _BLACK_TWINS[text], "white-piece", 32)
        yield text_at(x, y, text, "black-piece", 32)
    elif text:
        yield text_at(x, y, text, "piece", font_size(style), bold=style == "grid")


def font_size(style: str) -> float:
    return 28 if style in ("grid", "track") else TEXT_SIZE


def centre_of(cell: Box) -> Point:
    return (cell.left + cell.right) / 2, (cell.top + cell.bottom) / 2


def disc(role: str, x: float, y: float, radius: float) -> Shape:
    return Shape("ellipse", role, ((x - radius, y - radius), (x + radius, y + radius)))


def _counters(text: str, x: float, y: float) -> Iterator[Shape]:
    """One player's counters on a point: none, one, or two that overlap."""
    if not text:
        return
    player = text[0].lower()
    if len(text) == 2:
        yield disc(f"{player}-disc", x - 7, y - 7, 15)
        x, y = x + 6, y + 6
        yield disc("patch", x, y, 18)  # a gap, or two dark discs would run into one
    yield disc(f"{player}-disc", x, y, 19 if len(text) == 1 else 15)
    yield text_at(x, y, text[0], f"{player}-letter", 24, bold=True)
