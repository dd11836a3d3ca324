"""The geometry of one node: how big it must be, and where its parts go."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from gametree.draw.scene import Box, Picture, Point, Shape
from gametree.draw.spans import Spans
from gametree.draw.text import VALUE_SIZE, Size, block_size, width_of
from gametree.draw.timeline import NodeTimeline
from gametree.tree.hooks import hook

Outline = Literal[
    "up", "down", "trapezoid-up", "trapezoid-down", "circle", "diamond", "box", "rounded"
]

_OUTLINES: dict[str, dict[str, Outline]] = {
    "triangles": {"max": "up", "min": "down", "chance": "circle"},
    "boxes": {"max": "box", "min": "circle", "chance": "diamond"},
    "trapezoids": {"max": "trapezoid-up", "min": "trapezoid-down", "chance": "circle"},
}
_TEXT_INSET = 25  # from a triangle's flat side to the middle of its label
_PLATE = 50  # the height of the strip under a board, which holds its value
_SLANT = 24  # how much shorter a trapezoid's short side is, at each end
_HALO = 14
_TAG_APART = 30
POINTER_LENGTH = 62
FOLD_HEIGHT = 56


class Reach(NamedTuple):
    """How much room a node needs on each side of its centre."""

    left: float
    right: float

    @property
    def width(self) -> float:
        return self.left + self.right


def outline_of(timeline: NodeTimeline, shapes: str) -> Outline:
    """A node's outline, under one of the conventions for `shapes`."""
    if timeline.form == "estimate" or (timeline.form == "player" and not timeline.board):
        return "rounded"
    return "box" if timeline.board or timeline.is_leaf else _OUTLINES[shapes][timeline.form]


def size_for(
    timeline: NodeTimeline, outline: Outline, is_crowded: bool, slack: float = 1
) -> tuple[float, float]:
    """The width and height that hold the longest label that this node will ever carry.

    `slack` multiplies the size of a node whose labels are short.
    """
    text = max((width_of(label, VALUE_SIZE, True) for label in timeline.label), default=0)
    if timeline.board:
        has_value = set(timeline.label) - {"?"}
        empty_plate = 0 if timeline.is_leaf else 14  # it still shows who moves
        return text + 14, _PLATE if has_value else empty_plate
    if timeline.is_leaf:
        return max((60 if is_crowded else 80) * slack, text + 16), max(60 * slack, 46)
    if outline in ("up", "down"):
        height = max(104 * slack, 96, min(150, 0.9 * text + 30))
        # At the label's inner edge a triangle is narrower than at its flat side.
        return max(120 * slack, (text + 8) * height / (height - _TEXT_INSET - 14)), height
    least = 78 if timeline.tag_room else 50  # no edge may pass behind the box of α and β
    if outline in ("trapezoid-up", "trapezoid-down"):
        return max(124 * slack, text + _SLANT + 28), max(68 * slack, least)
    if outline == "circle":
        width = max(92 * slack, math.hypot(text, 28) + 14)
        return width, min(width, 124 * max(1, slack))
    if outline == "diamond":
        height = max(116 * slack, 80)
        return max(height, (text + 8) * height / (height - 28)), height
    return max(88 * slack, text + 20), max((88 if outline == "box" else 68) * slack, least)


@dataclass
class Body:
    """A node's shape, with any board above it. x and top are set once the layout is known."""

    timeline: NodeTimeline
    outline: Outline
    width: float
    height: float
    is_pointed_at: bool = False
    hides: int = 0
    x: float = 0
    top: float = 0

    def __post_init__(self) -> None:
        if self.board:
            self.width = max(self.width, self.board.width)
            self.height += self.board.height

    @cached_property
    def board(self) -> Picture | None:
        return self._board(self.width)

    def _board(self, least_width: float) -> Picture | None:
        board = self.timeline.board
        return hook("draw_board")(board, least_width, self.timeline.is_root) if board else None

    @property
    def box(self) -> Box:
        half = self.width / 2
        return Box(self.x - half, self.top, self.x + half, self.top + self.height)

    @property
    def name_is_below(self) -> bool:
        return self.timeline.is_leaf

    @property
    def name_size(self) -> Size:
        return block_size(self.timeline.name)

    @property
    def margin(self) -> float:
        """The room that is kept clear around it, for a halo or a highlight."""
        return _HALO + 6 if self.timeline.is_highlighted else _HALO

    @property
    def name_top(self) -> float:
        """The top of a name that is below the node, and below any count of folded nodes."""
        return self.box.bottom + self.margin - 5 + (FOLD_HEIGHT - 4 if self.hides else 0)

    @property
    def name_end(self) -> Point:
        """Where an inner node's name ends: beside the point of a triangle, where there is room."""
        if self.outline in ("up", "down"):
            depth = self.name_size.height / 2
            half = self.width / 2 * min(1, (2 * depth + 2) / self.height)
            y = self.top + (depth if self.outline == "up" else self.height - depth)
            return self.x - half - self.margin - 2, y
        return self.box.left - self.margin - 2, self.top + self.height / 2

    @property
    def pointer_tip(self) -> Point:
        """Where the arrow ends that blames this node for a cut."""
        name_start = self.name_end[0] - self.name_size.width
        return min(name_start - 10, self.box.left - 2), self.top + self.height / 2

    @property
    def label_middle(self) -> Point:
        box = self.box
        if self.board:
            return self.x, box.bottom - _PLATE / 2
        inset = {"up": box.bottom - _TEXT_INSET, "down": box.top + _TEXT_INSET}
        return self.x, inset.get(self.outline, (box.top + box.bottom) / 2)

    @property
    def _tags(self) -> tuple[tuple[str, ...], ...]:
        """Every tag that the node must have room for."""
        timeline = self.timeline
        return tuple(filter(None, (*timeline.tag, *timeline.tag_room, timeline.blank_tag)))

    @property
    def note_box(self) -> Box:
        """A note goes under the name of a leaf, and otherwise on the right, beyond any tag."""
        width, height = block_size(self.timeline.note, bold=True)
        if self.name_is_below:
            left, top = self.x - width / 2, self.name_top + self.name_size.height
        else:
            left = self.box.right + self.margin
            if self._tags:
                left = max(left, self.tag_box.right + 10)
            top = self.top + max(0, (self.height - height) / 2)
        return Box(left, top, left + width, top + height)

    @property
    def tag_box(self) -> Box:
        sizes = [block_size(lines, bold=True) for lines in self._tags]
        width = max(size.width for size in sizes) + 16
        height = max(size.height for size in sizes) + 6
        left = self.box.right + self.margin
        top = self.top + max(0, (self.height - height) / 2)
        if self.board:  # joined to its own board, since the next one looks just the same
            left = self.box.right
        elif self.outline in ("up", "down"):  # tuck it in beside the point
            top = self.top if self.outline == "up" else self.box.bottom - height
            left = self.x + self.width / 2 * min(1, height / self.height) + self.margin + 8
        return Box(left, top, left + width, top + height)

    @property
    def fold_box(self) -> Box:
        half = width_of(f"+{self.hides:,}") / 2 + 12
        top = self.box.bottom + _HALO
        return Box(self.x - half, top, self.x + half, top + FOLD_HEIGHT - _HALO)

    @property
    def reach(self) -> Reach:
        """The room that the node needs at its sides, with its name, tag, note and pointer."""
        left = right = self.width / 2  # leaves stand close, since only one has a halo at a time
        if self.timeline.is_highlighted:
            left = right = left + self.margin - 4
        elif self.board or not self.timeline.is_leaf:
            left = right = left + _HALO / 2
        name = self.name_size.width
        if self.name_is_below:
            left = right = max(left, name / 2 + 2)
        elif name:  # a name must be nearer its own node than the next one
            apart = 4 if self.outline in ("up", "down") else 18
            left = max(left, self.x - self.name_end[0] + name + apart)
        if self.is_pointed_at:
            left = self.x - self.pointer_tip[0] + POINTER_LENGTH
        if self.timeline.note:
            note = self.note_box
            left = max(left, self.x - note.left + 6)
            right = max(right, note.right - self.x + (6 if self.name_is_below else _TAG_APART))
        if self._tags:
            right = max(right, self.tag_box.right - self.x + (_TAG_APART if self.board else 4))
        if self.hides:
            half = self.fold_box.right - self.x
            left, right = max(left, half), max(right, half)
        return Reach(left, right)

    @property
    def depth(self) -> float:
        """How far down from the node's top its lowest part goes."""
        name = self.name_size.height
        lowest = self.name_top - self.top + name - 2 if self.name_is_below else name
        tag = self.tag_box.bottom - self.top if self._tags else 0
        note = self.note_box.bottom - self.top if self.timeline.note else 0
        body = self.height + FOLD_HEIGHT if self.hides else self.height
        return max(lowest, tag, note, body)

    def shape(self, role: str, spans: Spans | None = None) -> Shape:
        """The node's outline, painted in a role."""
        left, top, right, bottom = box = self.box
        x, y = self.x, (top + bottom) / 2
        inner_left, inner_right = left + _SLANT, right - _SLANT
        corners: tuple[Point, ...]
        match self.outline:
            case "up":
                corners = (x, top), (right, bottom), (left, bottom)
            case "down":
                corners = (left, top), (right, top), (x, bottom)
            case "trapezoid-up":
                corners = (inner_left, top), (inner_right, top), (right, bottom), (left, bottom)
            case "trapezoid-down":
                corners = (left, top), (right, top), (inner_right, bottom), (inner_left, bottom)
            case "diamond":
                corners = (x, top), (right, y), (x, bottom), (left, y)
            case "circle":
                return Shape("ellipse", role, box.corners, spans=spans)
            case _:
                radius = 20 if self.outline == "rounded" and not self.board else 0
                return Shape("box", role, box.corners, size=radius, spans=spans)
        return Shape("polygon", role, corners, spans=spans)


class Chip(Body):
    """A closed node of the line view: its value, with the name of its move below."""

    @property
    def name_is_below(self) -> bool:
        return True


class WideBoard(Body):
    """An open node of the line view. Height is short there, so its value is beside its board."""

    def __post_init__(self) -> None:
        assert self.board
        self.width += self.board.width
        self.height = max(self.height, self.board.height)

    @cached_property
    def board(self) -> Picture | None:
        return self._board(0)

    @property
    def name_is_below(self) -> bool:
        return False

    @property
    def label_middle(self) -> Point:
        assert self.board
        return self.x + self.board.width / 2, self.top + self.height / 2

    @property
    def reach(self) -> Reach:
        return Reach(*(max(side, self.width / 2 + self.margin) for side in super().reach))
