"""The TikZ painter: named nodes, and all else placed from them, so that a person can move one."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import TypeVar

from gametree.draw.scene import Picture, Point, Shape
from gametree.draw.text import TEXT_SIZE, VALUE_SIZE
from gametree.draw.themes import BODIES, STYLES, VALUES
from gametree.export.parts import Parts, bounds, by_node, middle, outline
from gametree.export.tex_escape import to_tex

T = TypeVar("T")
UNIT = 1 / 3  # points, which makes names 10 pt and values 12 pt
INSIDE = {"max": "on-max", "min": "on-min", "unread": "muted", "pruned": "muted"}  # text colours
_PARAGRAPHS = ("title", "heading", "caption", "footnote")
_OUTLINES = {"box": "rectangle", "rounded": "rounded corners=6.7pt"}
_SIDES = {"start": ", anchor=west", "middle": "", "end": ", anchor=east, align=right"}
_RENAMED = {"name": "node name", "path": "search path"}  # TikZ has keys of these names


def style_name(role: str) -> str:
    return _RENAMED.get(role, role.replace("-", " "))


def points(length: float) -> str:
    return f"{round(length * UNIT, 1):g}pt"


class TikzPainter:
    """Paints the steps as one picture. What changes is on Beamer's overlays, counted from 1."""

    def __init__(
        self, parents: Mapping[str, str], steps: Sequence[Picture], forms: dict[str, str]
    ) -> None:
        self._parents, self._steps = parents, [by_node(step.shapes) for step in steps]
        # Each node's parts on the overlays where it shows.
        self._shown: dict[str, dict[int, Parts]] = defaultdict(dict)
        alike: dict[tuple[int, ...], Parts] = {}  # most nodes stay the same from step to step
        for number, step in enumerate(self._steps, 1):
            for node, own in step.items():
                if node is not None:
                    self._shown[node][number] = alike.setdefault(tuple(map(id, own)), own)
        self._ids = {
            node: node if re.fullmatch("[A-Za-z][A-Za-z0-9]*", node) else f"node {index}"
            for index, node in enumerate(self._shown)
        }
        self._forms = forms  # the options of each size of node, and its style's name

    def lines(self) -> Iterator[str]:
        yield "% Nodes. Move one, and its edges and labels follow."
        yield from (line for node in self._shown for line in self._node(node))
        yield "% Edges"
        yield r"\begin{pgfonlayer}{edges}"
        edges = [line for node in self._shown for line in self._edge(node)]
        under = self._each(lambda own: self._others(own, is_under=True))
        yield from (f"  {line}" for line in edges + under + self._loose(are_texts=False))
        yield r"\end{pgfonlayer}"
        sections = {
            "Moves and chances": self._each(self._move),
            "Boards and notes": self._each(lambda own: self._others(own, is_under=False)),
            "Names": self._each(self._name),
            "Cuts": self._each(self._cross) + self._each(self._pointer),
            "Tags": self._each(self._tag) + self._each(self._fold),
            "Rows, titles, code and captions": self._loose(are_texts=True),
        }
        for heading, lines in sections.items():
            yield from [f"% {heading}", *lines] if lines else []

    def _only(self, texts: Iterable[tuple[int, str]], everywhere: int = 0) -> list[str]:
        timed = self._timed(texts, everywhere).items()
        return [rf"\only<{on}>{{{text}}}" if on else text for text, on in timed]

    def _timed(self, texts: Iterable[tuple[int, str]], everywhere: int = 0) -> dict[str, str]:
        """Each thing that is written, with its overlays; "" if there are `everywhere` of them."""
        overlays: dict[str, list[int]] = defaultdict(list)
        for number, text in texts:
            overlays[text].append(number)
        last = len(self._steps)
        return {
            text: "" if len(on) == (everywhere or last) else _ranges(on, last)
            for text, on in overlays.items()
            if text
        }

    def _each(self, write: Callable[[Parts], str]) -> list[str]:
        shown = self._shown.values()
        return [line for own in shown for line in self._only(_written(own, write))]

    def _styles(self, shown: Mapping[int, Parts], write: Callable[[Parts], str]) -> list[str]:
        timed = self._timed(_written(shown, write), len(shown)).items()
        return [f"on={{{on}}}{{{style}}}" if on else style for style, on in timed]

    def _by_place(
        self,
        node: str,
        place: Callable[[Parts], tuple[Point, ...] | None],
        write: Callable[[Mapping[int, Parts]], str],
    ) -> list[str]:
        """One line for each place that a thing takes. In the view of a line, nodes come and go."""
        places: dict[tuple[Point, ...], dict[int, Parts]] = defaultdict(dict)
        for number, key in _written(self._shown[node], place):
            if key:
                places[key][number] = self._shown[node][number]
        lines = [(write(shown), shown) for shown in places.values()]
        return self._only((number, line) for line, shown in lines for number in shown)

    def _node(self, node: str) -> list[str]:
        def write(shown: Mapping[int, Parts]) -> str:
            styles = [
                self._form(list(shown.values())),
                *self._styles(shown, lambda own: style_name(own.body.role)),
                *self._styles(shown, lambda own: "current" if own.of("halo") else ""),
            ]
            value = "".join(self._only(_written(shown, _value), len(shown)))
            place = _point(middle(next(iter(shown.values())).body))
            return rf"\node[{', '.join(styles)}] ({self._ids[node]}) at {place} {{{value}}};"

        return self._by_place(node, lambda own: own.body.points if own.of(*BODIES) else None, write)

    def _form(self, shown: list[Parts]) -> str:
        body = shown[0].body
        box, kind = bounds(body), outline(body)
        options = [_OUTLINES.get(kind, f"shape=gt {kind}")]
        options.append(f"size={{{points(box.right - box.left)}}}{{{points(box.bottom - box.top)}}}")
        values = [value for own in shown for value in own.of(*VALUES)]
        alike = [name for made, name in self._forms.items() if made.startswith(", ".join(options))]
        if alike and not values:
            return alike[0]
        if values and abs(drop := middle(values[0])[1] - middle(body)[1]) > 1:
            options.append(f"value {'lower' if drop > 0 else 'higher'}={points(abs(drop))}")
        count = sum(name.startswith(kind) for name in self._forms.values())
        return self._forms.setdefault(", ".join(options), f"{kind} {count + 1}")

    def _ends(self, own: Parts, between: str = "") -> str:
        node = own[0].node
        assert node is not None
        parent = self._ids[self._parents[node]]
        return f"({parent}.south) -- {between}({self._ids[node]}.north);"

    def _edge(self, node: str) -> list[str]:
        def special(own: Parts) -> str:
            return style_name(own.edge[-1].role) if own.edge[-1].role != "edge" else ""

        def write(shown: Mapping[int, Parts]) -> str:
            styles = ", ".join(["edge", *self._styles(shown, special)])
            return rf"\path[{styles}] {self._ends(next(iter(shown.values())))}"

        return self._by_place(node, lambda own: own.edge[0].points if own.edge else None, write)

    def _move(self, own: Parts) -> str:
        if not (texts := own.of("move", "probability")):
            return ""
        place = _along(own, own.of("patch"))
        lines = [rf"\textbf{{{to_tex(t.text)}}}" if t.bold else to_tex(t.text) for t in texts]
        label = f"node[move, {place}{_scaled(texts[0])}] {{" + r"\\".join(lines) + "} "
        return rf"\path {self._ends(own, label)}"

    def _cross(self, own: Parts) -> str:
        if not (strokes := own.of("cross")):
            return ""
        return rf"\path {self._ends(own, f'pic[{_along(own, strokes)}] {{cut}} ')}"

    def _beside(self, own: Parts, place: Point, what: str) -> str:
        assert own.body.node is not None
        return rf"\path ({self._ids[own.body.node]}) +{_point(place, middle(own.body))} {what};"

    def _name(self, own: Parts) -> str:
        if not (lines := own.of("name")):
            return ""
        name = f"node[node name{_SIDES[lines[0].anchor]}{_scaled(lines[0])}] {{{_text(lines)}}}"
        return self._beside(own, middle(*lines), name)

    def _tag(self, own: Parts) -> str:
        if not (box := own.of("tag")):
            return ""
        place = bounds(*box).left, middle(*box)[1]
        size, lines = bounds(*box), own.of("tag-text")
        scale = lines[0].size / TEXT_SIZE if lines else 1
        # Room to write in stays, where the box holds no number.
        is_open = not lines or lines[0].text.rstrip().endswith("=")
        room = f", text width={points((size.right - size.left) / scale - 14)}" * is_open
        options = f"tag{_scaled(lines[0]) if lines else ''}{room}"
        return self._beside(own, place, f"node[{options}] {{{_text(lines)}}}")

    def _fold(self, own: Parts) -> str:
        if not (box := own.of("fold")):
            return ""
        lines = own.of("fold-text")
        return self._beside(own, middle(*box), f"node[fold{_scaled(lines[0])}] {{{_text(lines)}}}")

    def _pointer(self, own: Parts) -> str:
        arrows = own.of("pointer")
        return self._beside(own, arrows[0].points[0], "pic {arrow}") if arrows else ""

    def _others(self, own: Parts, is_under: bool) -> str:
        """A board, and whatever else a node has, under its own shape or over it."""
        # A white piece's backing is for the chess font, and here pieces are letters.
        if not (shapes := [shape for shape in own.board if shape.role != "white-piece"]):
            return ""
        under = own[: own.index(own.body)]
        if not (shapes := [shape for shape in shapes if (shape in under) == is_under]):
            return ""
        assert own.body.node is not None
        corner = bounds(own.body).corners[0]
        start = rf"\begin{{scope}}[shift={{({self._ids[own.body.node]}.north west)}}]"
        return "\n".join([start, *(f"  {line}" for line in _paths(shapes, corner)), r"\end{scope}"])

    def _loose(self, are_texts: bool) -> list[str]:
        """What belongs to no node."""
        return self._only(
            (number, line)
            for number, step in enumerate(self._steps, 1)
            for line in _paths(s for s in step[None] if (s.kind == "text") == are_texts)
        )


def _written(shown: Mapping[int, Parts], write: Callable[[Parts], T]) -> list[tuple[int, T]]:
    """What is written on each overlay. Parts that several share are written once."""
    written = {key: write(own) for key, own in {id(own): own for own in shown.values()}.items()}
    return [(number, written[id(own)]) for number, own in shown.items()]


def _paths(shapes: Iterable[Shape], origin: Point = (0, 0)) -> Iterator[str]:
    def likeness(shape: Shape) -> tuple[str, bool, float]:
        return shape.role, shape.kind == "text", shape.points[0][0] * (shape.role in _PARAGRAPHS)

    for (role, is_text, _), group in groupby(shapes, likeness):
        run = list(group)
        if not is_text:
            yield rf"\path[{style_name(role)}] {' '.join(_path(shape, origin) for shape in run)};"
            continue
        for lines in [run] if role in _PARAGRAPHS else ([shape] for shape in run):
            first, place = lines[0], _point(middle(*lines), origin)
            options = f"text=gt-{STYLES[role].fill}{_SIDES[first.anchor]}{_scaled(first)}"
            options += r", font=\bfseries\boldmath" * first.bold
            # With its depth fixed, a line stands where it does whatever its letters.
            options += ", text height=7pt, text depth=0pt" * (len(lines) == 1)
            yield rf"\node[{options.replace(', align=right', '')}] at {place} {{{_text(lines)}}};"


def _path(shape: Shape, origin: Point) -> str:
    if shape.kind == "ellipse":
        box = bounds(shape)
        radii = f"{(box.right - box.left) / 2:.0f} and {(box.bottom - box.top) / 2:.0f}"
        return f"{_point(middle(shape), origin)} ellipse ({radii})"
    corners = [_point(point, origin) for point in shape.points]
    if shape.kind == "box":
        path = " rectangle ".join(corners)
        return f"{{[rounded corners={points(shape.size)}] {path}}}" if shape.size else path
    return " -- ".join(corners + ["cycle"] * (shape.kind == "polygon"))


def _value(own: Parts) -> str:
    if not (lines := own.of(*VALUES)):
        return ""
    text, colour = _text(lines), STYLES[lines[0].role].fill
    if colour != INSIDE.get(own.body.role, "ink"):
        text = rf"\textcolor{{gt-{colour}}}{{{text}}}"
    if abs((scale := lines[0].size / VALUE_SIZE) - 1) > 0.01:
        text = rf"\raisebox{{{4.2 * (1 - scale):.1f}pt}}{{\scalebox{{{scale:.2f}}}{{{text}}}}}"
    if (aside := middle(lines[0])[0] - middle(own.body)[0]) > 1:  # beside a board
        text = rf"\hspace*{{{points(2 * aside)}}}{text}"
    return text


def _scaled(text: Shape) -> str:
    """TeX's maths fonts come in a few sizes only, so others are scaled."""
    scale = round(text.size / TEXT_SIZE, 2)
    return "" if scale == 1 else f", scale={scale:g}"


def _text(lines: list[Shape]) -> str:
    return r"\\".join(to_tex(line.text) for line in lines)


def _point(point: Point, origin: Point = (0, 0)) -> str:
    return f"({round(point[0] - origin[0])},{round(point[1] - origin[1])})"


def _along(own: Parts, shapes: list[Shape]) -> str:
    edge = bounds(*own.edge)
    return f"pos={(middle(*shapes)[1] - edge.top) / (edge.bottom - edge.top):.2f}"


def _ranges(numbers: list[int], last: int) -> str:
    """As Beamer writes them: "2,4-6,9-"."""
    spans = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in pairs)
        spans.append(f"{first}-{'' if rest[-1] == last else rest[-1]}" if rest else str(first))
    return ",".join(spans)
