"""One picture as a PowerPoint slide: each node a group, and each edge glued to its two nodes."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from gametree.draw.scene import Picture, Shape
from gametree.draw.themes import BODIES, VALUES
from gametree.export.design import Design
from gametree.export.drawingml import PRESETS, Element, Pen
from gametree.export.parts import EDGES, LABELS, PARAGRAPHS, Parts, by_node, outline

_ON_EDGES = ("patch", *LABELS["patch"], "cross")
_EDGE_STATES = {"pruned-edge": ", pruned", "best": ", on the best line"}


def paint_slide(
    picture: Picture,
    parents: Mapping[str, str],
    names: Mapping[str, str],
    design: Design,
    title: str,
) -> Iterator[str]:
    """A slide's elements, from the back. `names` say what each node is, as in "MAX node A".

    A `title` goes where the layout has its title.
    """
    pen = Pen(design, design.canvas.width * design.emu_per_pixel / picture.width)
    nodes = {node: parts for node, parts in by_node(picture.shapes).items() if node is not None}
    ids = {node: next(pen.ids) for node in nodes}
    loose = [run for run in _runs(picture.shapes) if run[0].node is None]
    # With no title the caption is one, so that the outline view tells the search.
    headings = [run for role in ("title", "caption") for run in loose if run[0].role == role]
    if title:
        yield pen.layout_title(title)
    elif headings:
        loose.remove(headings[0])
        yield pen.paragraph(headings[0], is_title=True).xml
    for node, parts in nodes.items():
        for line in parts.edge:
            parent = parents[node]
            name = f"Edge from {names[parent]} to {names[node]}"
            label = pen.label(name, name + _EDGE_STATES.get(line.role, ""))
            site = PRESETS[outline(nodes[parent].body)].bottom_site
            yield pen.connector(label, line, ids[parent], site, ids[node])
    for node, parts in nodes.items():
        yield from (
            each.xml for each in _paint_parts(pen, Parts(parts.of(*_ON_EDGES)), names[node])
        )
    # A halo reaches under the neighbours, so its node comes first.
    for node in sorted(nodes, key=lambda node: not nodes[node].of("halo")):
        introduction = "" if node in parents else f"{picture.description} "
        yield _paint_node(pen, nodes[node], names[node], ids[node], introduction)
    for run in loose:
        yield from (element.xml for element in _paint_run(pen, run))


def _paint_node(pen: Pen, parts: Parts, name: str, number: int, introduction: str) -> str:
    """A node with its name, tags and board, which move as one."""
    alt = introduction + name + "".join(f": {value.text}" for value in parts.of(*VALUES))
    if parts.of("pruned"):
        alt += ", pruned"
    own = Parts(shape for shape in parts if shape.role not in EDGES + _ON_EDGES)
    members = list(_paint_parts(pen, own, name, pen.label(name, alt, number)))
    if len(members) < 2:
        return "".join(member.xml for member in members)
    return pen.group(pen.label(f"{name} and its labels", alt), members)


def _paint_parts(pen: Pen, parts: Parts, name: str, body_label: str = "") -> Iterator[Element]:
    """Some of a node's shapes. A text that lies in a shape is written inside that shape."""
    inside = {*VALUES} if parts.of(*BODIES) else set()
    inside.update(role for box, roles in LABELS.items() if parts.of(box) for role in roles)
    for run in _runs(parts):
        role = run[0].role
        if role in BODIES:
            if run[-1] is parts.body:
                yield pen.preset(body_label, parts.body, parts.of(*VALUES))
        elif role in LABELS and (texts := parts.of(*LABELS[role])):
            alt = ", ".join(text.text for text in texts)
            yield pen.preset(pen.label(f"{role} of {name}", alt), run[0], texts)
        elif role in ("halo-rim", "halo"):
            yield pen.preset(pen.label(role), run[0])
        elif role not in inside:
            yield from _paint_run(pen, run)


def _paint_run(pen: Pen, run: list[Shape]) -> list[Element]:
    """Shapes of one role that hold no text, or lines of text that lie in no shape."""
    role = run[0].role
    if role in PARAGRAPHS:
        return [pen.paragraph(run)]
    if role == "code":
        return [pen.code(run)]
    if role in ("name", "note"):
        return [pen.text(run)]
    if all(shape.kind in ("line", "polygon") for shape in run):
        return [pen.freeform(run)]
    return [pen.text([s]) if s.kind == "text" else pen.preset(pen.label(role), s) for s in run]


def _runs(shapes: Sequence[Shape]) -> list[list[Shape]]:
    """The shapes in groups of neighbours that have one owner and one role."""
    return [list(run) for _, run in groupby(shapes, lambda shape: (shape.node, shape.role))]
