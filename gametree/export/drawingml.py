"""The PowerPoint painter: a slide's shapes as DrawingML.

python-pptx has no calls for alt text, joins or glue by site, and takes minutes over a long deck.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import count, groupby
from xml.sax.saxutils import escape, quoteattr

from gametree.draw.page import CODE_LEADING
from gametree.draw.scene import Box, Picture, Shape
from gametree.draw.text import LEADING, split_at_breaks, width_of
from gametree.draw.themes import BODIES, STYLES, VALUES
from gametree.export.parts import EDGES, HELD, HOLDERS, Parts, bounds, by_node, middle, outline
from gametree.export.template import Design

EMU_PER_POINT = 12_700
# Each outline's preset; its connection site at the bottom (the top is 0); and how far down it the
# middle of its text lies. A rotated triangle would turn its text over, so MIN is a flowchart's.
_PRESETS = {
    "up": ("triangle", 3, 0.75),
    "down": ("flowChartMerge", 2, 0.25),
    "trapezoid-up": ("trapezoid", 2, 0.565),
    "trapezoid-down": ("flowChartManualOperation", 2, 0.5),
    "diamond": ("diamond", 2, 0.5),
    "ellipse": ("ellipse", 4, 0.5),
    "rounded": ("roundRect", 2, 0.5),
    "box": ("rect", 2, 0.5),
}
_quoted = lru_cache(maxsize=4096)(quoteattr)  # names recur on every slide
_ON_EDGES = (*EDGES, "patch", *HOLDERS["patch"], "cross")
_PARAGRAPHS = ("title", "heading", "caption", "footnote")
_NO_OUTLINE = '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom><a:noFill/>'
_ALIGN = {"start": "l", "middle": "ctr", "end": "r"}
_DECORATIVE = (
    '<a:extLst><a:ext uri="{C183D7F6-B498-43B3-948B-1728B52AA6E4}"><adec:decorative val="1" '
    'xmlns:adec="http://schemas.microsoft.com/office/drawing/2017/decorative"/></a:ext></a:extLst>'
)


class SlidePainter:
    """Paints one slide, `width` EMU across. `names` say what each node is: "MAX node A"."""

    def __init__(
        self,
        picture: Picture,
        parents: Mapping[str, str],
        names: Mapping[str, str],
        design: Design,
        width: int,
    ) -> None:
        self._picture, self._parents, self._names, self._design = picture, parents, names, design
        self._scale = width / picture.width
        self._parts = by_node(picture.shapes)
        self._ids = count(10)  # the slide's own come first
        self._node_ids = {node: next(self._ids) for node in self._parts if node is not None}
        self._paints: dict[str, str] = {}
        self._placed: list[Box] = []  # of each shape so far, so that a group can enclose its own

    def elements(self, title: str = "") -> Iterator[str]:
        """From the back. A `title` goes where the layout has it, in the layout's style."""
        if title:
            text = f"<p:txBody><a:bodyPr><a:normAutofit/></a:bodyPr><a:p><a:r><a:t>{escape(title)}"
            yield self._title("", f"{text}</a:t></a:r></a:p></p:txBody>")
        loose = [list(run) for _, run in groupby(self._picture.shapes, lambda s: (s.node, s.role))]
        loose = [run for run in loose if run[0].node is None]
        # With no title the caption is one, so that the outline view tells the search.
        heads = [run for role in ("title", "caption") for run in loose if run[0].role == role]
        head = heads[0] if heads and not title else None
        yield from [self._wrapping(head, is_title=True)] if head else []
        nodes = {node: own for node, own in self._parts.items() if node is not None}
        for node, own in nodes.items():
            yield from (self._connector(node, line) for line in own.edge)
        for node, own in nodes.items():
            yield from self._runs(node, own.of(*_ON_EDGES[len(EDGES) :]))
        # A halo reaches under the neighbours.
        for node in sorted(nodes, key=lambda node: not nodes[node].of("halo")):
            yield self._group(node, nodes[node])
        for run in loose:
            if run is not head:
                yield from self._plain(run)

    def _group(self, node: str, own: Parts) -> str:
        """A node with its name, tags and board, which move as one."""
        first = len(self._placed)
        members = list(self._runs(node, [shape for shape in own if shape.role not in _ON_EDGES]))
        if len(members) < 2:
            return "".join(members)
        lefts, tops, rights, bottoms = zip(*self._placed[first:], strict=True)
        place = self._place(Box(min(lefts), min(tops), max(rights), max(bottoms)))
        inner = place.replace("a:off", "a:chOff").replace("a:ext", "a:chExt")
        label = self._label(f"{self._names[node]} and its labels", self._said(node))
        return (
            f"<p:grpSp><p:nvGrpSpPr>{label}<p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr>"
            f"<p:grpSpPr><a:xfrm>{place}{inner}</a:xfrm></p:grpSpPr>{''.join(members)}</p:grpSp>"
        )

    def _runs(self, node: str, shapes: list[Shape]) -> Iterator[str]:
        own = self._parts[node]
        for role, group in groupby(shapes, lambda shape: shape.role):
            run = list(group)
            if role in BODIES:
                if run[-1] is own.body:
                    label = self._label(self._names[node], self._said(node), self._node_ids[node])
                    yield self._preset(own.body, label, own.of(*VALUES))
            elif role in HOLDERS and (texts := own.of(*HOLDERS[role])):
                said = ", ".join(text.text for text in texts)
                yield self._preset(
                    run[0], self._label(f"{role} of {self._names[node]}", said), texts
                )
            elif role in ("name", "note"):
                yield self._text(run)
            elif role in ("halo-rim", "halo"):
                yield self._preset(run[0], self._label(role))
            elif not _is_held(role, own):
                yield from self._plain(run)

    def _said(self, node: str) -> str:
        own = self._parts[node]
        said = self._names[node] + "".join(f": {value.text}" for value in own.of(*VALUES))
        said += ", pruned" if own.of("pruned") else ""
        return said if node in self._parents else f"{self._picture.description} {said}"

    def _connector(self, node: str, line: Shape) -> str:
        parent = self._parents[node]
        site = _PRESETS[outline(self._parts[parent].body)][1]
        name = f"Edge from {self._names[parent]} to {self._names[node]}"
        said = name + {"pruned-edge": ", pruned", "best": ", on the best line"}.get(line.role, "")
        flip = ' flipH="1"' if line.points[1][0] < line.points[0][0] else ""
        return (
            f"<p:cxnSp><p:nvCxnSpPr>{self._label(name, said)}<p:cNvCxnSpPr>"
            f'<a:stCxn id="{self._node_ids[parent]}" idx="{site}"/>'
            f'<a:endCxn id="{self._node_ids[node]}" idx="0"/></p:cNvCxnSpPr><p:nvPr/></p:nvCxnSpPr>'
            f"<p:spPr><a:xfrm{flip}>{self._place(bounds(line))}</a:xfrm>"
            f'<a:prstGeom prst="line"><a:avLst/></a:prstGeom>{self._line(line)}</p:spPr></p:cxnSp>'
        )

    def _plain(self, shapes: list[Shape]) -> Iterator[str]:
        """Shapes of one role that hold no text."""
        first = shapes[0]
        if first.role in _PARAGRAPHS:
            yield self._wrapping(shapes)
        elif first.role == "code":
            yield self._code(shapes)
        elif all(shape.kind in ("line", "polygon") for shape in shapes):
            yield self._freeform(shapes)
        else:
            for shape in shapes:
                is_text = shape.kind == "text"
                yield (
                    self._text([shape]) if is_text else self._preset(shape, self._label(shape.role))
                )

    def _preset(self, shape: Shape, label: str, texts: Sequence[Shape] = ()) -> str:
        box, (preset, _, text_at) = bounds(shape), _PRESETS[outline(shape)]
        width, height = box.right - box.left, box.bottom - box.top
        radius = min(50_000, round(100_000 * shape.size / min(width, height)))
        if preset == "trapezoid":
            radius = round(100_000 * (shape.points[0][0] - box.left) / min(width, height))
        corner = f'<a:gd name="adj" fmla="val {radius}"/>' if radius else ""
        geometry = f'<a:prstGeom prst="{preset}"><a:avLst>{corner}</a:avLst></a:prstGeom>'
        drop = middle(*texts)[1] - box.top - text_at * height if texts else 0
        aside = middle(*texts)[0] - middle(shape)[0] if texts and texts[0].role in VALUES else 0
        body = self._body(texts, drop, aside)
        if texts and texts[0].text.endswith("="):  # an empty tag keeps its right side to write in
            lines = "".join(self._paragraph(text, align="l") for text in texts)
            body = _text_body(lines, 'wrap="square" anchor="ctr"', left=self._emu(8))
        return self._shape(label, box, geometry + self._paint(shape), body)

    def _freeform(self, shapes: list[Shape]) -> str:
        box, path = bounds(*shapes), ""
        for shape in shapes:
            for index, (x, y) in enumerate(shape.points):
                verb = "lnTo" if index else "moveTo"
                point = f'<a:pt x="{self._emu(x - box.left)}" y="{self._emu(y - box.top)}"/>'
                path += f"<a:{verb}>{point}</a:{verb}>"
            path += "<a:close/>" if shape.kind == "polygon" else ""
        size = f'w="{self._emu(box.right - box.left)}" h="{self._emu(box.bottom - box.top)}"'
        geometry = f"<a:custGeom><a:pathLst><a:path {size}>{path}</a:path></a:pathLst></a:custGeom>"
        return self._shape(self._label(shapes[0].role), box, geometry + self._paint(shapes[0]))

    def _text(self, lines: list[Shape]) -> str:
        first, (x, y) = lines[0], middle(*lines)
        width = max(width_of(line.text, line.size, line.bold) for line in lines)
        left = x - width * {"start": 0, "middle": 0.5, "end": 1}[first.anchor]
        half = len(lines) * first.size * LEADING / 2
        said = " ".join(line.text for line in lines)
        box = Box(left, y - half, left + width, y + half)
        label = self._label(said, said)
        return self._shape(label, box, _NO_OUTLINE, self._body(lines), ' txBox="1"')

    def _wrapping(self, lines: list[Shape], is_title: bool = False) -> str:
        """One paragraph, which wraps afresh when it is edited, but never inside a formula."""
        first, (x, y) = lines[0], middle(*lines)
        area = self._design.canvas.area
        most = (area.right - area.left) * self._picture.width / self._design.canvas.width
        width = min(most, 1.03 * max(width_of(line.text, line.size, line.bold) for line in lines))
        pieces = (
            p for line in lines for p in split_at_breaks(line.text, width, line.size, line.bold)
        )
        text = " ".join(piece.replace(" ", "\N{NO-BREAK SPACE}") for piece in pieces)
        half = len(lines) * first.size * LEADING / 2
        box = Box(x - width / 2, y - half, x + width / 2, y + half)
        body = _text_body(self._paragraph(replace(first, text=text)), 'wrap="square" anchor="t"')
        if is_title:
            return self._title(f"<a:xfrm>{self._place(box)}</a:xfrm>", body)
        label = self._label(first.role.capitalize(), text)
        return self._shape(label, box, _NO_OUTLINE, body, ' txBox="1"')

    def _title(self, place: str, text: str) -> str:
        return (
            f'<p:sp><p:nvSpPr><p:cNvPr id="{next(self._ids)}" name="Title"/><p:cNvSpPr/><p:nvPr>'
            f'<p:ph type="title"/></p:nvPr></p:nvSpPr><p:spPr>{place}</p:spPr>{text}</p:sp>'
        )

    def _code(self, lines: list[Shape]) -> str:
        """Its lines are spaced exactly, so that the bar lies on the current one in any font."""
        size, left = lines[0].size, bounds(*lines).left
        row = size * CODE_LEADING
        right = max(line.points[0][0] + width_of(line.text, size) for line in lines) + size / 3
        top = lines[0].points[0][1] - 0.8 * row
        spacing = f'<a:lnSpc><a:spcPts val="{self._hundredths(row)}"/></a:lnSpc>'
        text = "".join(
            self._paragraph(line, f' marL="{self._emu(line.points[0][0] - left)}"', spacing)
            for line in lines
        )
        box = Box(left, top, right, top + row * len(lines))
        body = _text_body(text, 'wrap="square" anchor="t"')
        return self._shape(self._label("Code", "Pseudocode"), box, _NO_OUTLINE, body, ' txBox="1"')

    def _shape(self, label: str, box: Box, look: str, text: str = "", kind: str = "") -> str:
        self._placed.append(box)
        return (
            f"<p:sp><p:nvSpPr>{label}<p:cNvSpPr{kind}/><p:nvPr/></p:nvSpPr>"
            f"<p:spPr><a:xfrm>{self._place(box)}</a:xfrm>{look}</p:spPr>{text}</p:sp>"
        )

    def _label(self, name: str, alt: str = "", number: int | None = None) -> str:
        """A shape with no alt text is marked as decoration, which a screen reader passes over."""
        start = f'<p:cNvPr id="{number or next(self._ids)}" name={_quoted(name)}'
        return f"{start} descr={_quoted(alt)}/>" if alt else f"{start}>{_DECORATIVE}</p:cNvPr>"

    def _body(self, lines: Sequence[Shape], drop: float = 0, aside: float = 0) -> str:
        """Text that never wraps, or 12 would break in two, `drop` below its usual place."""
        above, below = self._emu(max(0, 2 * drop)), self._emu(max(0, -2 * drop))
        text = "".join(map(self._paragraph, lines)) or '<a:p><a:pPr algn="ctr"/></a:p>'
        return _text_body(text, 'wrap="none" anchor="ctr"', above, below, self._emu(2 * aside))

    def _paragraph(self, line: Shape, indent: str = "", spacing: str = "", align: str = "") -> str:
        font = f"<a:latin typeface={_quoted(self._design.font)}/>"
        align = align or ("ctr" if line.role in HELD else _ALIGN[line.anchor])
        return (
            f'<a:p><a:pPr algn="{align}"{indent}>{spacing}</a:pPr><a:r>'
            f'<a:rPr sz="{max(100, self._hundredths(line.size))}" b="{line.bold:d}" noProof="1">'
            f"{self._fill(STYLES[line.role].fill)}{font}"
            f"</a:rPr><a:t>{escape(line.text)}</a:t></a:r></a:p>"
        )

    def _paint(self, shape: Shape) -> str:
        if shape.role not in self._paints:
            self._paints[shape.role] = self._fill(STYLES[shape.role].fill) + self._line(shape)
        return self._paints[shape.role]

    def _line(self, shape: Shape) -> str:
        style = STYLES[shape.role]
        cap, dash = ("flat", "dash") if style.dashed else ("rnd", "solid")
        return (
            f'<a:ln w="{self._emu(style.width)}" cap="{cap}">{self._fill(style.stroke)}'
            f'<a:prstDash val="{dash}"/><a:round/></a:ln>'
        )

    def _fill(self, colour: str | None) -> str:
        if not colour:
            return "<a:noFill/>"
        return f"<a:solidFill>{self._design.colours[colour]}</a:solidFill>"

    def _place(self, box: Box) -> str:
        left, top, right, bottom = map(self._emu, box)
        return f'<a:off x="{left}" y="{top}"/><a:ext cx="{right - left}" cy="{bottom - top}"/>'

    def _emu(self, length: float) -> int:
        return round(length * self._scale)

    def _hundredths(self, length: float) -> int:
        """Of a point."""
        return round(100 * length * self._scale / EMU_PER_POINT)


def _is_held(role: str, own: Parts) -> bool:
    """Whether text of this role is written in a shape of the node's, and so needs no text box."""
    holders = BODIES if role in VALUES else [box for box, held in HOLDERS.items() if role in held]
    return bool(holders and own.of(*holders))


def _text_body(paragraphs: str, layout: str, above: int = 0, below: int = 0, left: int = 0) -> str:
    return (
        f'<p:txBody><a:bodyPr {layout} lIns="{left}" rIns="0" tIns="{above}" bIns="{below}">'
        f"<a:noAutofit/></a:bodyPr>{paragraphs}</p:txBody>"
    )
