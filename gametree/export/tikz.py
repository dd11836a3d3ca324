"""Pictures as TikZ: named nodes, and all else placed from them, so that a person can move one."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from gametree.draw.scene import Picture, Point, Shape
from gametree.draw.text import TEXT_SIZE, VALUE_SIZE
from gametree.draw.themes import BODIES, STYLES, VALUES
from gametree.export.overlays import group_overlays, write_only
from gametree.export.parts import PARAGRAPHS, Parts, bounds, by_node, middle, offset, outline
from gametree.export.tex_escape import to_tex
from gametree.export.tikz_styles import TEXT_COLOURS, points, style_name

_OUTLINES = {"box": "rectangle", "rounded": "rounded corners=6.7pt"}
_TAGS = ("pointer", "tag", "tag-text", "fold", "fold-text")
_ANCHORS = {"start": ", anchor=west", "middle": "", "end": ", anchor=east"}


class Node(NamedTuple):
    """A node as it is in one step, with the names that TikZ has for it and its parent."""

    parts: Parts
    name: str
    parent: str | None


Steps = dict[int, Node]  # a node on each overlay that shows it


def draw_tikz(pictures: Sequence[Picture], parents: Mapping[str, str]) -> Iterator[str]:
    """The lines of one TikZ picture, in which each of these pictures is an overlay."""
    last = len(pictures)
    overlays = dict(enumerate((by_node(picture.shapes) for picture in pictures), 1))
    nodes = _nodes(overlays, parents)

    def write_each(write: Callable[[Node], str]) -> list[str]:
        lines = []
        for steps in nodes:
            lines += write_only(((number, write(node)) for number, node in steps.items()), last)
        return lines

    def write_loose(are_texts: bool) -> list[str]:
        lines = []
        for number, overlay in overlays.items():
            shapes = [shape for shape in overlay[None] if (shape.kind == "text") == are_texts]
            lines += [(number, line) for line in _paths(shapes)]
        return write_only(lines, last)

    yield "% Nodes. Move one, and its edges and labels follow."
    yield from _write_by_place(nodes, lambda parts: parts.of(*BODIES)[-1:], _node, last)
    yield "% Edges"
    yield r"\begin{pgfonlayer}{edges}"
    edges = _write_by_place(nodes, lambda parts: parts.edge, _edge, last)
    under = write_each(partial(_board, is_under=True)) + write_loose(are_texts=False)
    yield from (f"  {line}" for line in [*edges, *under])
    yield r"\end{pgfonlayer}"
    sections = {
        "Moves and chances": write_each(_move),
        "Boards and notes": write_each(partial(_board, is_under=False)),
        "Names": write_each(_name),
        "Cuts": write_each(_cross),
        "Arrows and tags": write_each(lambda node: _attach(node, node.parts.of(*_TAGS))),
        "Rows, titles, code and captions": write_loose(are_texts=True),
    }
    for heading, lines in sections.items():
        if lines:
            yield from (f"% {heading}", *lines)


def _nodes(
    overlays: Mapping[int, Mapping[str | None, Parts]], parents: Mapping[str, str]
) -> list[Steps]:
    ids = dict.fromkeys(node for each in overlays.values() for node in each if node is not None)
    names = {
        node: node if re.fullmatch("[A-Za-z][A-Za-z0-9]*", node) else f"node {index}"
        for index, node in enumerate(ids)
    }
    nodes = []
    for node, name in names.items():
        parent = names.get(parents[node]) if node in parents else None
        shown = {number: each[node] for number, each in overlays.items() if node in each}
        nodes.append({number: Node(parts, name, parent) for number, parts in shown.items()})
    return nodes


def _write_by_place(
    nodes: list[Steps],
    shapes_of: Callable[[Parts], list[Shape]],
    write: Callable[[Steps, int], str],
    last: int,
) -> Iterator[str]:
    """One line for each place that a node or its edge takes. In the line view they move."""
    for steps in nodes:
        places: dict[tuple[Point, ...], Steps] = defaultdict(dict)
        for number, node in steps.items():
            if shapes := shapes_of(node.parts):
                places[shapes[0].points][number] = node
        lines = []
        for there in places.values():
            line = write(there, last)
            lines += [(number, line) for number in there]
        yield from write_only(lines, last)


def _styles(steps: Steps, last: int, style_of: Callable[[Parts], str]) -> list[str]:
    """A node's styles, each with the overlays on which it applies."""
    styles = ((number, style_of(node.parts)) for number, node in steps.items())
    groups = group_overlays(styles, last, always=len(steps))
    return [f"on={{{on}}}{{{style}}}" if on else style for style, on in groups.items()]


def _node(steps: Steps, last: int) -> str:
    first = next(iter(steps.values()))
    body = first.parts.body
    box, kind = bounds(body), outline(body)
    options = [_OUTLINES.get(kind, f"shape=gt {kind}")]
    options.append(f"size={{{points(box.right - box.left)}}}{{{points(box.bottom - box.top)}}}")
    values = [value for node in steps.values() for value in node.parts.of(*VALUES)]
    _, drop = offset(values[0], body) if values else (0, 0)
    if abs(drop) > 1:
        options.append(f"value {'lower' if drop > 0 else 'higher'}={points(abs(drop))}")
    options += _styles(steps, last, lambda parts: style_name(parts.body.role))
    options += _styles(steps, last, lambda parts: "current" if parts.of("halo") else "")
    texts = ((number, _value(node.parts)) for number, node in steps.items())
    value = "".join(write_only(texts, last, always=len(steps)))
    return rf"\node[{', '.join(options)}] ({first.name}) at {_point(middle(body))} {{{value}}};"


def _value(parts: Parts) -> str:
    if not (lines := parts.of(*VALUES)):
        return ""
    text, colour = _text(lines), STYLES[lines[0].role].fill
    if colour != TEXT_COLOURS.get(parts.body.role, "ink"):
        text = rf"\textcolor{{gt-{colour}}}{{{text}}}"
    scale = lines[0].size / VALUE_SIZE
    if abs(scale - 1) > 0.01:
        text = rf"\raisebox{{{4.2 * (1 - scale):.1f}pt}}{{\scalebox{{{scale:.2f}}}{{{text}}}}}"
    aside, _ = offset(lines[0], parts.body)  # a value may stand beside a board
    return rf"\hspace*{{{points(2 * aside)}}}{text}" if aside > 1 else text


def _edge(steps: Steps, last: int) -> str:
    def state(parts: Parts) -> str:
        role = parts.edge[-1].role
        return "" if role == "edge" else style_name(role)

    first = next(iter(steps.values()))
    styles = ", ".join(["edge", *_styles(steps, last, state)])
    return rf"\path[{styles}] ({first.parent}.south) -- ({first.name}.north);"


def _on_edge(node: Node, shapes: list[Shape], start: str, end: str) -> str:
    """Something that lies on a node's edge, where these shapes do. Its place goes in the middle."""
    edge = bounds(*node.parts.edge)
    _, y = middle(*shapes)
    place = f"pos={(y - edge.top) / (edge.bottom - edge.top):.2f}"
    return rf"\path ({node.parent}.south) -- {start}{place}{end} ({node.name}.north);"


def _move(node: Node) -> str:
    if not (texts := node.parts.of("move", "probability")):
        return ""
    lines = [rf"\textbf{{{to_tex(t.text)}}}" if t.bold else to_tex(t.text) for t in texts]
    label = r"\\".join(lines)
    return _on_edge(node, node.parts.of("patch"), "node[move, ", f"{_scale(texts)}] {{{label}}}")


def _cross(node: Node) -> str:
    strokes = node.parts.of("cross")
    return _on_edge(node, strokes, "pic[", "] {cut}") if strokes else ""


def _name(node: Node) -> str:
    if not (lines := node.parts.of("name")):
        return ""
    align = ", align=right" if lines[0].anchor == "end" else ""
    options = f"node name{_ANCHORS[lines[0].anchor]}{align}{_scale(lines)}"
    place = _point(middle(*lines), middle(node.parts.body))
    return rf"\path ({node.name}) +{place} node[{options}] {{{_text(lines)}}};"


def _board(node: Node, is_under: bool) -> str:
    """The shapes of a node's board, ring and note that lie under its body, or those over it."""
    parts = node.parts
    # A white piece's backing is for the chess font, and here pieces are letters.
    shapes = [shape for shape in parts.board if shape.role != "white-piece"]
    body = parts.index(parts.body)
    return _attach(node, [shape for shape in shapes if (parts.index(shape) < body) == is_under])


def _attach(node: Node, shapes: list[Shape]) -> str:
    """Any shapes, placed from a node."""
    if not shapes:
        return ""
    lines = [f"  {line}" for line in _paths(shapes, middle(node.parts.body))]
    return "\n".join([rf"\begin{{scope}}[shift={{({node.name})}}]", *lines, r"\end{scope}"])


def _paths(shapes: Iterable[Shape], origin: Point = (0, 0)) -> Iterator[str]:
    """Any shapes at fixed places. Neighbours of one role share a path, or a paragraph."""
    for (role, is_text), run in groupby(shapes, lambda shape: (shape.role, shape.kind == "text")):
        if not is_text:
            yield rf"\path[{style_name(role)}] {' '.join(_path(shape, origin) for shape in run)};"
        elif role in PARAGRAPHS:
            for _, lines in groupby(run, lambda line: bounds(line).left):
                yield _text_node(list(lines), origin)
        else:
            yield from (_text_node([line], origin) for line in run)


def _text_node(lines: list[Shape], origin: Point) -> str:
    first = lines[0]
    options = f"text=gt-{STYLES[first.role].fill}{_ANCHORS[first.anchor]}{_scale(lines)}"
    if first.bold:
        # TeX's bold signs are wide, and would not fit in a tag.
        options += r", font=\bfseries" if first.role == "tag-text" else r", font=\bfseries\boldmath"
    if len(lines) == 1:  # with its depth fixed, a line stands where it does whatever its letters
        options += ", text height=7pt, text depth=0pt"
    return rf"\node[{options}] at {_point(middle(*lines), origin)} {{{_text(lines)}}};"


def _path(shape: Shape, origin: Point) -> str:
    if shape.kind == "ellipse":
        box = bounds(shape)
        radii = f"{(box.right - box.left) / 2:.0f} and {(box.bottom - box.top) / 2:.0f}"
        return f"{_point(middle(shape), origin)} ellipse ({radii})"
    corners = [_point(point, origin) for point in shape.points]
    if shape.kind == "box":
        path = " rectangle ".join(corners)
        return f"{{[rounded corners={points(shape.size)}] {path}}}" if shape.size else path
    return " -- ".join([*corners, "cycle"] if shape.kind == "polygon" else corners)


def _scale(lines: list[Shape]) -> str:
    """The option for a text's size. TeX's maths fonts come in a few sizes, so others are scaled."""
    scale = round(lines[0].size / TEXT_SIZE, 2) if lines else 1
    return "" if scale == 1 else f", scale={scale:g}"


def _text(lines: list[Shape]) -> str:
    return r"\\".join(to_tex(line.text) for line in lines)


def _point(point: Point, origin: Point = (0, 0)) -> str:
    (x, y), (origin_x, origin_y) = point, origin
    return f"({round(x - origin_x)},{round(y - origin_y)})"
