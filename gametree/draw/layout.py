"""What the two views share: sizing a row of nodes, naming the rows, and the result."""

from collections import defaultdict
from typing import NamedTuple

from gametree.draw.geometry import Body, outline_of, size_for
from gametree.draw.scene import Box, Shape
from gametree.draw.text import width_of
from gametree.draw.themes import Theme
from gametree.draw.timeline import NodeTimeline


class Drawing(NamedTuple):
    """A view's shapes, and the place of each node."""

    width: float
    height: float
    shapes: list[Shape]
    boxes: dict[str, Box]


def name_rows(rows: list[list[str]], timelines: dict[str, NodeTimeline], theme: Theme) -> list[str]:
    """Who moves in each row, or "" where that differs along the row.

    In such a row, a node whose shape does not say who moves gets that added to its name.
    """
    names = []
    for row in rows:
        inner = [timelines[node] for node in row if timelines[node].mover]
        movers = {timeline.mover for timeline in inner}
        for timeline in inner:
            if len(movers) > 1 and (timeline.board or timeline.form == "player"):
                timeline.name = [*timeline.name, timeline.mover]
        names.append(movers.pop() if len(movers) == 1 and theme.rows else "")
    return names


def row_name_width(name: str) -> float:
    """The room that a row's name takes at the left."""
    return width_of(name, bold=True) + 24 if name else 0


def size_row(
    timelines: dict[str, NodeTimeline], shapes: str, is_crowded: bool, slack: float
) -> dict[str, Body]:
    """Give like nodes in a row one size. It is tidy, and no hidden leaf betrays its length."""
    outlines = {node: outline_of(timeline, shapes) for node, timeline in timelines.items()}
    groups = defaultdict(list)
    for node, timeline in timelines.items():
        groups[outlines[node], timeline.is_leaf, timeline.board is None].append(node)
    bodies: dict[str, Body] = {}
    for group in groups.values():
        sizes = [size_for(timelines[node], outlines[node], is_crowded, slack) for node in group]
        width, height = map(max, zip(*sizes, strict=True))
        bodies |= {node: Body(timelines[node], outlines[node], width, height) for node in group}
    return bodies
