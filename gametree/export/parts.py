"""A step's shapes, node by node, for the formats in which a node is one thing that can be moved."""

from collections import defaultdict
from collections.abc import Iterable

from gametree.draw.scene import Box, Point, Shape
from gametree.draw.themes import BODIES, VALUES

EDGES = ("edge", "pruned-edge", "path-rim", "path", "best")
PARAGRAPHS = ("title", "heading", "caption", "footnote")
# The roles of boxes that hold text, each with the roles of that text.
LABELS = {"patch": ("move", "probability"), "tag": ("tag-text",), "fold": ("fold-text",)}
INNER_TEXTS = (*VALUES, *(role for roles in LABELS.values() for role in roles))
_USUAL = {*EDGES, *BODIES, *LABELS, *INNER_TEXTS, "name", "halo", "halo-rim", "pointer", "cross"}
_BASELINE = 0.365  # how far a text's middle is above its baseline, at a font size of 1


class Parts(list[Shape]):
    """The shapes of one node and of the edge above it, from the back to the front."""

    def of(self, *roles: str) -> list[Shape]:
        return [shape for shape in self if shape.role in roles]

    @property
    def body(self) -> Shape:
        return self.of(*BODIES)[-1]

    @property
    def edge(self) -> list[Shape]:
        """The lines of its edge that no other line hides."""
        return self.of("best") or self.of("path-rim", "path") or self.of(*EDGES)

    @property
    def board(self) -> list[Shape]:
        """Its board, and whatever else most nodes lack, such as a ring or a note."""
        return [shape for shape in self if shape.role not in _USUAL]


def by_node(shapes: Iterable[Shape]) -> dict[str | None, Parts]:
    """The parts of each node. Shapes that belong to no node are under None."""
    parts: dict[str | None, Parts] = defaultdict(Parts)
    for shape in shapes:
        parts[shape.node].append(shape)
    return parts


def outline(shape: Shape) -> str:
    """One of up, down, trapezoid-up, trapezoid-down, diamond, ellipse, rounded and box."""
    if shape.kind != "polygon":
        return "rounded" if shape.size else shape.kind
    xs, ys = zip(*shape.points, strict=True)
    has_flat_top = ys[0] == ys[1]
    if len(xs) == 3:
        return "down" if has_flat_top else "up"
    if not has_flat_top:
        return "diamond"
    return "trapezoid-up" if xs[0] > xs[-1] else "trapezoid-down"


def bounds(*shapes: Shape) -> Box:
    xs, ys = zip(*(point for shape in shapes for point in shape.points), strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def middle(*shapes: Shape) -> Point:
    """The middle of some shapes. For lines of text, it is their anchor at half their height."""
    box = bounds(*shapes)
    rise = _BASELINE * shapes[0].size if shapes[0].kind == "text" else 0
    return (box.left + box.right) / 2, (box.top + box.bottom) / 2 - rise


def offset(shape: Shape, origin: Shape) -> Point:
    """How far the middle of a shape is to the right of another's, and how far below it."""
    (x, y), (origin_x, origin_y) = middle(shape), middle(origin)
    return x - origin_x, y - origin_y
