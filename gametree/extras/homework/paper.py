"""Text and pictures set down a printed page, and carried on to the next when it is full."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gametree.draw.scene import Picture, Shape
from gametree.draw.text import TEXT_SIZE, text_at, width_of, wrap
from gametree.export.pdf import Pasted, PrintedPage

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}  # in points
MARGIN = 40  # points; no office printer reaches the last 18
SCALE = 0.35  # points to a unit of text and rules, so that plain text is 10.5 points
SMALL = 25  # units, for rules and working
_INDENT = 84
_LINE_SPACE = 72  # 9 mm, for handwriting


class Block(NamedTuple):
    """Something that stays in one piece."""

    picture: Picture
    scale: float = SCALE

    @property
    def height(self) -> float:
        return self.picture.height * self.scale


@dataclass(frozen=True)
class Page:
    """A size of paper, in points, and the makers of blocks that fit its width."""

    width: float
    height: float

    @property
    def room(self) -> tuple[float, float]:
        return self.width - 2 * MARGIN, self.height - 2 * MARGIN

    @property
    def _right(self) -> float:
        return self.room[0] / SCALE

    def heading(self, title: str, right: str, code: str, *, name_line: bool) -> Block:
        size = min(
            42, 42 * (self._right - width_of(right, 42) - 60) / width_of(f"{title} ", 42, True)
        )
        shapes = [
            text_at(0, 24, title, "caption", size, bold=True, anchor="start"),
            text_at(self._right, 24, right, "caption", 42, anchor="end"),
        ]
        y = 60.0
        if name_line:
            y += _LINE_SPACE
            for word, left, end in ("Name", 0.0, 0.6), ("ID", 0.63 * self._right, 1):
                shapes.append(text_at(left, y - 16, word, "caption", TEXT_SIZE, anchor="start"))
                shapes.append(_rule(left + width_of(word) + 12, y, end * self._right))
            y += 14
        # Breaking at its dashes keeps the longest code on the page.
        for line in wrap(code and f"Tree code: {code}".replace("-", "- "), self._right, 28):
            text = line.replace("- ", "-")
            shapes.append(text_at(0, y + 22, text, "caption", 28, anchor="start"))
            y += 40
        return Block(Picture(self._right, y + 14, shapes))

    def subheading(self, words: str) -> Block:
        """Space and a rule set it off from what is above."""
        text = text_at(0, 72, words, "caption", 34, bold=True, anchor="start")
        return Block(Picture(self._right, 100, [_rule(0, 36, self._right), text]))

    def text(
        self, *parts: str, number: str = "", size: float = TEXT_SIZE, bold: bool = False
    ) -> Block:
        """Indented text, in which a short part is never broken. A number hangs in the indent."""
        width, leading, top = self._right - _INDENT, 1.35 * size, 18 if number else 0
        gap = " " if bold else "    "
        lines: list[str] = []
        for part in filter(None, parts):
            if lines and width_of(joined := f"{lines[-1]}{gap}{part}", size, bold) <= width:
                lines[-1] = joined
            else:
                lines += wrap(part, width, size, bold)
        shapes = [
            text_at(
                _INDENT,
                top + (row + 0.5) * leading,
                line,
                "caption",
                size,
                anchor="start",
                bold=bold,
            )
            for row, line in enumerate(lines)
        ]
        if number:
            middle = top + leading / 2
            shapes.append(text_at(0, middle, number, "caption", size, bold=True, anchor="start"))
        return Block(Picture(self._right, top + len(lines) * leading, shapes))

    def lines(self, count: int) -> Block:
        rules = [_rule(_INDENT, (row + 1) * _LINE_SPACE - 8, self._right) for row in range(count)]
        return Block(Picture(self._right, count * _LINE_SPACE, rules))

    def pages(self, heading: Block, groups: Sequence[Sequence[Block]]) -> Iterator[PrintedPage]:
        """Each page has the heading. A group of blocks is never split."""
        blocks = [heading]
        for group in groups:
            if len(blocks) > 1 and height_of([*blocks, *group]) > self.room[1] + 0.01:
                yield self._filled(blocks)
                blocks = [heading]
            blocks += group
        yield self._filled(blocks)

    def _filled(self, blocks: Sequence[Block]) -> PrintedPage:
        top, pasted = float(MARGIN), []
        for picture, scale in blocks:
            pasted.append(Pasted(picture, (self.width - picture.width * scale) / 2, top, scale))
            top += picture.height * scale
        return PrintedPage(self.width, self.height, pasted)


def height_of(blocks: Sequence[Block]) -> float:
    return sum(block.height for block in blocks)


def _rule(left: float, y: float, right: float) -> Shape:
    return Shape("line", "rule", ((left, y), (right, y)))
