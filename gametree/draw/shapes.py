"""The shapes of one placed node, and of the edge above it."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from gametree.draw.cues import Cue
from gametree.draw.geometry import POINTER_LENGTH, Body
from gametree.draw.scene import MARGIN, Point, Shape
from gametree.draw.spans import Spans, Timeline, merge_spans
from gametree.draw.text import TEXT_SIZE, VALUE_SIZE, block_size, lines_at, text_at

LABEL_AT = 0.58  # how far down an edge its label sits
CROSS_ROOM = 38  # under an edge's label
_RING = 11  # from a highlighted node to its ring


def row_label(name: str, y: float) -> Shape:
    return text_at(MARGIN, y, name, "row", TEXT_SIZE, bold=True, anchor="start")


def edge_shapes(
    parent: Body, child: Body, cues: Timeline[Cue], is_cross_low: bool = False
) -> Iterator[Shape]:
    """The edge above a node, with its label and its cross.

    A low cross stands just above the child, in a band of its own under the edges' labels.
    """
    start, end = (parent.x, parent.box.bottom), (child.x, child.top)
    status = child.timeline.status
    timed = {
        "edge": _spans_in(status, "waiting", "open", "done"),
        "pruned-edge": status.get("pruned"),
        "path-rim": cues.get("path"),
        "path": cues.get("path"),
        "best": cues.get("best"),
    }
    for role, spans in timed.items():
        if spans:
            yield Shape("line", role, (start, end), spans=spans)
    if lines := child.timeline.edge_label:
        x, y = _along(start, end, LABEL_AT)
        width, height = block_size(lines, bold=bool(child.timeline.probability))
        corners = (x - width / 2 - 3, y - height / 2), (x + width / 2 + 3, y + height / 2)
        yield Shape("box", "patch", corners, size=8)
        texts = lines_at(x, y, lines, "move")
        if child.timeline.probability:
            texts[-1] = replace(texts[-1], role="probability", bold=True)
        yield from texts
    if "cross" in cues:
        x, y = _low_on_edge(start, end) if is_cross_low else _along(start, end, LABEL_AT)
        for dy in (11, -11):  # two strokes, not a letter, so that no font can change it
            yield Shape("line", "cross", ((x - 11, y - dy), (x + 11, y + dy)), spans=cues["cross"])


def node_shapes(body: Body, cues: Timeline[Cue], is_searched: bool) -> Iterator[Shape]:
    """All the shapes of a node, from the back."""
    timeline = body.timeline
    if "halo" in cues:
        yield from (body.shape(role, cues["halo"]) for role in ("halo-rim", "halo"))
    if timeline.is_leaf and is_searched:
        roles = {"unread": timeline.status.get("waiting"), "leaf": timeline.status.get("done")}
    else:
        roles = {timeline.colour: _spans_in(timeline.status, "waiting", "open", "done")}
    for role, spans in (roles | {"pruned": timeline.status.get("pruned")}).items():
        if spans:
            yield body.shape(role, spans)
    if "fresh" in cues:
        yield body.shape("fresh", cues["fresh"])
    if body.board:
        left = body.box.left
        yield from (shape.transform(left, body.top) for shape in body.board.shapes)
    if timeline.is_highlighted:
        yield _ring(body.shape("highlight"))
    yield from _labels(body, is_searched)
    yield from _surroundings(body, cues)


def _labels(body: Body, is_searched: bool) -> Iterator[Shape]:
    """The values that are written inside a node."""
    timeline = body.timeline
    if body.board and (body.width, body.height) == (body.board.width, body.board.height):
        return  # it is all board, with no plate to write on
    x, y = body.label_middle

    def label(text: str, role: str, spans: Spans, if_hidden: bool | None = None) -> Shape:
        return text_at(x, y, text, role, VALUE_SIZE, bold=True, spans=spans, if_hidden=if_hidden)

    if not timeline.is_leaf:
        role = {"max": "max-value", "min": "min-value"}.get(timeline.colour, "value")
        yield from (label(text, role, spans) for text, spans in timeline.label.items())
        return
    texts = list(timeline.label)
    if unread := _spans_in(timeline.status, "waiting", "pruned"):
        yield label(texts[0], "muted-value" if is_searched else "value", unread, if_hidden=False)
        yield label("?", "muted-value", unread, if_hidden=True)
    if "done" in timeline.status:
        yield label(texts[-1], "value", timeline.status["done"])


def _surroundings(body: Body, cues: Timeline[Cue]) -> Iterator[Shape]:
    """What stands beside a node: its name, tags, note, pointer and count of folded nodes."""
    timeline = body.timeline
    if body.name_is_below:
        middle = body.name_top + body.name_size.height / 2
        yield from lines_at(body.x, middle, timeline.name, "name")
    else:
        yield from lines_at(*body.name_end, timeline.name, "name", anchor="end")
    for lines, spans in timeline.tag.items():
        left, top, right, _ = body.tag_box  # its room may hold a blank figure's taller tag
        bottom = top + max(block_size(tag, bold=True).height for tag in timeline.tag) + 6
        if not lines[0].endswith("="):  # an empty one keeps its room, to write in
            right = left + block_size(lines, bold=True).width + 16
        yield Shape("box", "tag", ((left, top), (right, bottom)), spans=spans)
        x, y = left + 8, (top + bottom) / 2
        yield from lines_at(x, y, lines, "tag-text", anchor="start", bold=True, spans=spans)
    if timeline.note:
        left, top, right, bottom = body.note_box
        x, y = (left + right) / 2, (top + bottom) / 2
        yield from lines_at(x, y, timeline.note, "note", bold=True)
    if "pointer" in cues:
        x, y = body.pointer_tip
        tail = POINTER_LENGTH - 4
        arrow = [(0, 0), (28, -20), (28, -7), (tail, -7), (tail, 7), (28, 7), (28, 20)]
        points = tuple((x - back, y + down) for back, down in arrow)
        yield Shape("polygon", "pointer", points, spans=cues["pointer"])
    if body.hides:
        box = body.fold_box
        yield Shape("box", "fold", box.corners, size=12)
        y = (box.top + box.bottom) / 2
        yield text_at(body.x, y, f"+{body.hides:,}", "fold-text", TEXT_SIZE)


def _spans_in(status: Timeline[str], *states: str) -> Spans:
    """The steps in which a node is in any of these states."""
    return merge_spans([span for state in states if state in status for span in status[state]])


def _ring(shape: Shape) -> Shape:
    """A node's outline, a little way out from it. A polygon's corners are cut off."""
    if shape.kind != "polygon":
        (left, top), (right, bottom) = shape.points
        corners = (left - _RING, top - _RING), (right + _RING, bottom + _RING)
        radius = shape.size + _RING if shape.kind == "box" else 0
        return replace(shape, points=corners, size=radius)
    points = []
    for (x1, y1), (x2, y2) in pairwise([*shape.points, shape.points[0]]):  # clockwise
        length = math.hypot(x2 - x1, y2 - y1)
        dx, dy = _RING * (y2 - y1) / length, _RING * (x1 - x2) / length
        points += [(x1 + dx, y1 + dy), (x2 + dx, y2 + dy)]
    return replace(shape, points=tuple(points))


def _low_on_edge(start: Point, end: Point) -> Point:
    """A point a little above the child. On a flat edge it stays near the child all the same."""
    (_, top), (_, bottom) = start, end
    x, y = _along(start, end, 1 - CROSS_ROOM / 2 / (bottom - top))
    near_x, near_y = _along(start, end, 1 - 24 / math.dist(start, end))
    return (near_x, min(near_y, bottom - 15)) if near_y > y else (x, y)


def _along(start: Point, end: Point, part: float) -> Point:
    return start[0] + part * (end[0] - start[0]), start[1] + part * (end[1] - start[1])
