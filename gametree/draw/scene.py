"""A Scene is a flat list of shapes, each with the steps in which it shows.

Every output is a short painter of these shapes, so a slide looks like the notebook.
Units are pixels of a 1280 × 720 slide, and y runs down.
"""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

from gametree.draw.spans import Spans

Point: TypeAlias = tuple[float, float]
MARGIN = 20  # around a picture


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def corners(self) -> tuple[Point, Point]:
        return (self.left, self.top), (self.right, self.bottom)


@dataclass(slots=True, unsafe_hash=True)  # it is never changed, but a frozen one is slow to make
class Shape:
    """One primitive. Its `role` picks its colours and its line from the theme.

    `points` are a polygon's corners, a line's two ends, the top left and bottom right of a box
    or an ellipse, or the one point at which a text's baseline is anchored.
    """

    kind: Literal["polygon", "box", "ellipse", "line", "text"]
    role: str
    points: tuple[Point, ...]
    text: str = ""
    size: float = 0  # a text's font size, or the radius of a box's corners
    bold: bool = False
    anchor: Literal["start", "middle", "end"] = "middle"
    node: str | None = None  # its owner; an edge, and what lies on it, belongs to the child
    spans: Spans | None = None  # the steps in which it shows; None means all of them
    if_hidden: bool | None = None  # shows only if unread leaves are hidden, or only if they are not

    def shows(self, step: int, hide_unread: bool) -> bool:
        """Whether the shape is in the picture of this fine step."""
        if self.if_hidden not in (None, hide_unread):
            return False
        return self.spans is None or any(start <= step < stop for start, stop in self.spans)

    def transform(self, dx: float, dy: float, scale: float = 1) -> "Shape":
        """A copy that is scaled about the origin and then shifted."""
        points = tuple([(x * scale + dx, y * scale + dy) for x, y in self.points])
        return self._copy(points, self.size * scale, self.node, self.spans)

    def with_owner(self, node: str | None, spans: Spans | None) -> "Shape":
        """A copy that belongs to this node, and shows in these steps."""
        return self._copy(self.points, self.size, node, spans)

    def _copy(
        self, points: tuple[Point, ...], size: float, node: str | None, spans: Spans | None
    ) -> "Shape":
        # A big scene copies tens of thousands, and dataclasses.replace takes twice as long.
        kind, role, text, bold = self.kind, self.role, self.text, self.bold
        return Shape(kind, role, points, text, size, bold, self.anchor, node, spans, self.if_hidden)


class Frame(NamedTuple):
    """What goes with the picture at one stop of the stepper."""

    step: int  # the fine step whose picture it shows
    caption: str
    focus: str  # the node that the view should follow
    current: str | None = None  # the innermost call on the stack
    line: int | None = None  # of the pseudocode
    reads: int = 0  # leaves read so far
    is_cut: bool = False


class Panel(NamedTuple):
    """Shapes beside the tree, which a small screen shows apart from it."""

    tree_size: Point  # the scene's shapes beyond this are the panel's
    box: Box  # of one column
    shapes: list[Shape]  # in one column, if the scene's own stand in several


@dataclass(frozen=True)
class Scene:
    """All the steps of a search, laid out once.

    In the "whole" view nothing moves between steps. In the "line" view nodes come and go, and one
    may stand in several places: its box is where it stands when it is open.
    """

    width: float
    height: float
    shapes: list[Shape]  # from the back to the front
    boxes: dict[str, Box]  # each node that is drawn, parents first
    parents: dict[str, str]
    folded: dict[str, int]  # how many nodes each folded one hides
    fine: list[Frame]
    coarse: list[Frame]
    title: str  # the search and its conventions; "" for a tree that has not been searched
    description: str  # for those who cannot see it
    view: str = "whole"
    panel: Panel | None = None
    iterations: int | None = None  # for a search that counts these, and not leaves

    @property
    def depth(self) -> int:
        """The number of levels that are drawn below the root."""
        levels: dict[str | None, int] = {None: -1}
        for node in self.boxes:
            levels[node] = levels[self.parents.get(node)] + 1
        return max(levels.values())

    def scale_by(self, factor: float) -> "Scene":
        """A copy that is larger by this factor."""
        return replace(
            self,
            width=self.width * factor,
            height=self.height * factor,
            shapes=[shape.transform(0, 0, factor) for shape in self.shapes],
            boxes={node: Box(*(side * factor for side in box)) for node, box in self.boxes.items()},
        )


@dataclass(frozen=True)
class Picture:
    """One still picture. All of its shapes show."""

    width: float
    height: float
    shapes: list[Shape]
    description: str = ""
