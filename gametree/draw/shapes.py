"""The shapes of one placed node, and of the edge above it."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from gametree.draw.geometry import POINTER_LENGTH, Body
from gametree.draw.layout import CROSS_ROOM, LABEL_AT, MARGIN, edge_lines
from gametree.draw.scene import Point, Shape, Spans
from gametree.draw.text import TEXT_SIZE, VALUE_SIZE, block_size, lines_at, text_at
from gametree.draw.timeline import Cue, Timeline, joined

_RING = 11  # from a highlighted node to its ring


def row_label(name: str, y: float) -> Shape:
    return text_at(MARGIN, y, name, "row", TEXT_SIZE, bold=True, anchor="start")


def edge_shapes(
    parent: Body, child: Body, cues: Timeline[Cue], is_cross_low: bool = False
) -> Iterator[Shape]:
    """A low cross stands just above the child, in a band of its own under the edges' labels."""
    start, end = (parent.x, parent.box.bottom), (child.x, child.top)
    status = child.timeline.status
    timed = {
        "edge": _during(status, "waiting", "open", "done"),
        "pruned-edge": status.get("pruned"),
        "path-rim": cues.get("path"),
        "path": cues.get("path"),
        "best": cues.get("best"),
    }
    for role, spans in timed.items():
        if spans:
            yield Shape("line", role, (start, end), spans=spans)
    if lines := edge_lines(child.timeline):
        x, y = _along(start, end, LABEL_AT)
        width, height = block_size(lines, bold=bool(child.timeline.probability))
        corners = (x - width / 2 - 3, y - height / 2), (x + width / 2 + 3, y + height / 2)
        yield Shape("box", "patch", corners, size=8)
        texts = lines_at(x, y, lines, "move")
        if child.timeline.probability:
            texts[-1] = replace(texts[-1], role="probability", bold=True)
        yield from texts
    if "cross" in cues:
        x, y = _along(start, end, LABEL_AT)
        if is_cross_low:  # a flat edge comes to that height far from its child, so stay near
            x, y = _along(start, end, 1 - CROSS_ROOM / 2 / (end[1] - start[1]))
            near = _along(start, end, 1 - 24 / math.dist(start, end))
            x, y = (near[0], min(near[1], end[1] - 15)) if near[1] > y else (x, y)
        for dy in (11, -11):  # two strokes, not a letter, so that no font can change it
            yield Shape("line", "cross", ((x - 11, y - dy), (x + 11, y + dy)), spans=cues["cross"])


def node_shapes(body: Body, cues: Timeline[Cue], is_searched: bool) -> Iterator[Shape]:
    timeline = body.timeline
    if "halo" in cues:
        yield from (body.shape(role, cues["halo"]) for role in ("halo-rim", "halo"))
    if timeline.is_leaf and is_searched:
        roles = {"unread": timeline.status.get("waiting"), "leaf": timeline.status.get("done")}
    else:
        roles = {timeline.colour: _during(timeline.status, "waiting", "open", "done")}
    for role, spans in (roles | {"pruned": timeline.status.get("pruned")}).items():
        if spans:
            yield body.shape(role, spans)
    if "fresh" in cues:
        yield body.shape("fresh", cues["fresh"])
    if body.board:
        left = body.box.left
        yield from (shape.moved(left, body.top) for shape in body.board.shapes)
    if timeline.is_highlighted:
        yield _ring(body.shape("highlight"))
    yield from _labels(body, is_searched)
    yield from _surroundings(body, cues)


def _labels(body: Body, is_searched: bool) -> Iterator[Shape]:
    timeline = body.timeline
    if body.board and (body.width, body.height) == (body.board.width, body.board.height):
        return

    x, y = body.label_middle

    def label(text: str, role: str, spans: Spans, if_hidden: bool | None = None) -> Shape:
        return text_at(x, y, text, role, VALUE_SIZE, bold=True, spans=spans, if_hidden=if_hidden)

    if not timeline.is_leaf:
        role = {"max": "max-value", "min": "min-value"}.get(timeline.colour, "value")
        yield from (label(text, role, spans) for text, spans in timeline.label.items())
        return
    texts = list(timeline.label)
    if unread := _during(timeline.status, "waiting", "pruned"):
        yield label(texts[0], "muted-value" if is_searched else "value", unread, if_hidden=False)
        yield label("?", "muted-value", unread, if_hidden=True)
    if "done" in timeline.status:
        yield label(texts[-1], "value", timeline.status["done"])


def _surroundings(body: Body, cues: Timeline[Cue]) -> Iterator[Shape]:
    timeline = body.timeline
    if body.name_is_below:
        middle = body.name_top + block_size(timeline.name)[1] / 2
        yield from lines_at(body.x, middle, timeline.name, "name")
    else:
        yield from lines_at(*body.name_end, timeline.name, "name", anchor="end")
    for lines, spans in timeline.tag.items():
        left, top, right, _ = body.tag_box  # its room may hold a blank figure's taller tag
        bottom = top + max(block_size(list(tag), bold=True)[1] for tag in timeline.tag) + 6
        if not lines[0].endswith("="):  # an empty one keeps its room, to write in
            right = left + block_size(list(lines), bold=True)[0] + 16
        yield Shape("box", "tag", ((left, top), (right, bottom)), spans=spans)
        yield from lines_at(
            left + 8,
            (top + bottom) / 2,
            [*lines],
            "tag-text",
            anchor="start",
            bold=True,
            spans=spans,
        )
    if timeline.note:
        left, top, right, bottom = body.note_box
        yield from lines_at(
            (left + right) / 2, (top + bottom) / 2, timeline.note, "note", bold=True
        )
    if "pointer" in cues:
        x, y = body.pointer_tip
        tail = POINTER_LENGTH - 4
        arrow = [(0, 0), (28, -20), (28, -7), (tail, -7), (tail, 7), (28, 7), (28, 20)]
        points = tuple((x - back, y + down) for back, down in arrow)
        yield Shape("polygon", "pointer", points, spans=cues["pointer"])
    if body.hides:
        box = body.fold_box
        yield Shape("box", "fold", box.corners, size=12)
        yield text_at(
            body.x, (box.top + box.bottom) / 2, f"+{body.hides:,}", "fold-text", TEXT_SIZE
        )


def _during(status: Timeline[str], *states: str) -> Spans:
    return joined([span for state in states if state in status for span in status[state]])


def _ring(shape: Shape) -> Shape:
    """A node's outline, a little way out from it. A polygon's corners are cut off."""
    if shape.kind != "polygon":
        (left, top), (right, bottom) = shape.points
        corners = (left - _RING, top - _RING), (right + _RING, bottom + _RING)
        return replace(shape, points=corners, size=shape.size + _RING * (shape.kind == "box"))
    points = []
    for (x1, y1), (x2, y2) in pairwise([*shape.points, shape.points[0]]):  # clockwise
        length = math.hypot(x2 - x1, y2 - y1)
        dx, dy = _RING * (y2 - y1) / length, _RING * (x1 - x2) / length
        points += [(x1 + dx, y1 + dy), (x2 + dx, y2 + dy)]
    return replace(shape, points=tuple(points))


def _along(start: Point, end: Point, part: float) -> Point:
    return start[0] + part * (end[0] - start[0]), start[1] + part * (end[1] - start[1])
