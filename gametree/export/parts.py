"""A step's shapes, node by node, for the formats in which a node is one thing that can be moved."""

from collections import defaultdict
from collections.abc import Iterable

from gametree.draw.scene import Box, Point, Shape
from gametree.draw.themes import BODIES, VALUES

EDGES = ("edge", "pruned-edge", "path-rim", "path", "best")
# The boxes that hold text, with the roles of that text.
HOLDERS = {"patch": ("move", "probability"), "tag": ("tag-text",), "fold": ("fold-text",)}
HELD = (*VALUES, *(role for roles in HOLDERS.values() for role in roles))
_NOT_BOARD = {*EDGES, *BODIES, *HOLDERS, *HELD, "name", "halo", "halo-rim", "pointer", "cross"}


class Parts(list[Shape]):
    """The shapes of one node and of the edge above it, from the back."""

    def of(self, *roles: str) -> list[Shape]:
        return [shape for shape in self if shape.role in roles]

    @property
    def body(self) -> Shape:
        return self.of(*BODIES)[-1]

    @property
    def edge(self) -> list[Shape]:
        """The lines of its edge that no other hides."""
        return self.of("best") or self.of("path-rim", "path") or self.of(*EDGES)

    @property
    def board(self) -> list[Shape]:
        return [shape for shape in self if shape.role not in _NOT_BOARD]


def by_node(shapes: Iterable[Shape]) -> dict[str | None, Parts]:
    parts: dict[str | None, Parts] = defaultdict(Parts)
    for shape in shapes:
        parts[shape.node].append(shape)
    return parts


def outline(shape: Shape) -> str:
    """ "up", "down", "trapezoid-up", "trapezoid-down", "diamond", "ellipse", "rounded" or "box"."""
    if shape.kind != "polygon":
        return "rounded" if shape.size else shape.kind
    is_flat = shape.points[0][1] == shape.points[1][1]
    if len(shape.points) == 3:
        return "down" if is_flat else "up"
    if not is_flat:
        return "diamond"
    return "trapezoid-up" if shape.points[0][0] > shape.points[3][0] else "trapezoid-down"


def bounds(*shapes: Shape) -> Box:
    xs, ys = zip(*(point for shape in shapes for point in shape.points), strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def middle(*shapes: Shape) -> Point:
    """The middle of some shapes; of lines of text, their anchor at half their height."""
    box = bounds(*shapes)
    rise = 0.365 * shapes[0].size if shapes[0].kind == "text" else 0
    return (box.left + box.right) / 2, (box.top + box.bottom) / 2 - rise
