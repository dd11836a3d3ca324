"""Shapes and text as DrawingML, the XML of a PowerPoint slide.

python-pptx has no calls for alt text, joins or glue by site, and takes minutes over a long deck.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

from gametree.draw.page import CODE_LEADING
from gametree.draw.scene import Box, Shape
from gametree.draw.text import LEADING, split_at_breaks, width_of
from gametree.draw.themes import STYLES, VALUES
from gametree.export.design import Design
from gametree.export.parts import INNER_TEXTS, bounds, middle, offset, outline


class Preset(NamedTuple):
    """One of PowerPoint's own shapes."""

    name: str
    bottom_site: int = 2  # where a connector is glued at the bottom; at the top it is 0
    text_height: float = 0.5  # how far down the shape the middle of its text lies


PRESETS = {
    "up": Preset("triangle", 3, 0.75),
    "down": Preset("flowChartMerge", 2, 0.25),  # a rotated triangle would turn its text over
    "trapezoid-up": Preset("trapezoid", 2, 0.565),
    "trapezoid-down": Preset("flowChartManualOperation"),
    "diamond": Preset("diamond"),
    "ellipse": Preset("ellipse", 4),
    "rounded": Preset("roundRect"),
    "box": Preset("rect"),
}
_EMU_PER_POINT = 12_700
_ALIGN = {"start": "l", "middle": "ctr", "end": "r"}
_FROM_TOP = 'wrap="square" anchor="t"'
_DECORATIVE = (
    '<a:extLst><a:ext uri="{C183D7F6-B498-43B3-948B-1728B52AA6E4}"><adec:decorative val="1" '
    'xmlns:adec="http://schemas.microsoft.com/office/drawing/2017/decorative"/></a:ext></a:extLst>'
)


class Element(NamedTuple):
    """Something on a slide, and where it lies in the picture."""

    xml: str
    box: Box


class Pen:
    """Writes the elements of one slide, at `scale` EMU to a unit of the picture."""

    def __init__(self, design: Design, scale: float) -> None:
        self.design, self.scale = design, scale
        self.ids = count(10)  # the slide's own come first

    def label(self, name: str, alt: str = "", number: int | None = None) -> str:
        """An element's id, name and alt text. With no alt text, a screen reader passes over it."""
        start = f'<p:cNvPr id="{number or next(self.ids)}" name={quoteattr(name)}'
        return f"{start} descr={quoteattr(alt)}/>" if alt else f"{start}>{_DECORATIVE}</p:cNvPr>"

    def group(self, label: str, members: Sequence[Element]) -> str:
        lefts, tops, rights, bottoms = zip(*(member.box for member in members), strict=True)
        place = self._place(Box(min(lefts), min(tops), max(rights), max(bottoms)))
        inner = place.replace("a:off", "a:chOff").replace("a:ext", "a:chExt")
        return (
            f"<p:grpSp><p:nvGrpSpPr>{label}<p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr>"
            f"<p:grpSpPr><a:xfrm>{place}{inner}</a:xfrm></p:grpSpPr>"
            f"{''.join(member.xml for member in members)}</p:grpSp>"
        )

    def connector(self, label: str, line: Shape, start: int, site: int, end: int) -> str:
        """A line that is glued to a `site` of the element `start`, and to the top of `end`."""
        (start_x, _), (end_x, _) = line.points
        flip = ' flipH="1"' if end_x < start_x else ""
        return (
            f'<p:cxnSp><p:nvCxnSpPr>{label}<p:cNvCxnSpPr><a:stCxn id="{start}" idx="{site}"/>'
            f'<a:endCxn id="{end}" idx="0"/></p:cNvCxnSpPr><p:nvPr/></p:nvCxnSpPr>'
            f"<p:spPr><a:xfrm{flip}>{self._place(bounds(line))}</a:xfrm>"
            f'<a:prstGeom prst="line"><a:avLst/></a:prstGeom>{self._line(line)}</p:spPr></p:cxnSp>'
        )

    def preset(self, label: str, shape: Shape, texts: Sequence[Shape] = ()) -> Element:
        """One of PowerPoint's own shapes, with lines of text inside it."""
        box, preset = bounds(shape), PRESETS[outline(shape)]
        height = box.bottom - box.top
        side = min(box.right - box.left, height)
        corner = min(50_000, round(100_000 * shape.size / side))
        if preset.name == "trapezoid":
            top_left, _ = shape.points[0]
            corner = round(100_000 * (top_left - box.left) / side)
        guide = f'<a:gd name="adj" fmla="val {corner}"/>' if corner else ""
        geometry = f'<a:prstGeom prst="{preset.name}"><a:avLst>{guide}</a:avLst></a:prstGeom>'
        if not texts:
            body = self._lines([])
        elif texts[0].text.endswith("="):  # an empty tag keeps its right side to write in
            lines = "".join(self._paragraph(text, align="l") for text in texts)
            body = self._text_body(lines, 'wrap="square" anchor="ctr"', left=8)
        else:
            aside, _ = offset(texts[0], shape) if texts[0].role in VALUES else (0, 0)
            _, y = middle(*texts)
            body = self._lines(texts, y - box.top - preset.text_height * height, aside)
        return self._shape(label, box, geometry + self._paint(shape), body)

    def freeform(self, shapes: Sequence[Shape]) -> Element:
        """Lines and polygons of one role, as one element."""
        box, path = bounds(*shapes), ""
        for shape in shapes:
            for index, (x, y) in enumerate(shape.points):
                verb = "lnTo" if index else "moveTo"
                point = f'<a:pt x="{self._emu(x - box.left)}" y="{self._emu(y - box.top)}"/>'
                path += f"<a:{verb}>{point}</a:{verb}>"
            if shape.kind == "polygon":
                path += "<a:close/>"
        size = f'w="{self._emu(box.right - box.left)}" h="{self._emu(box.bottom - box.top)}"'
        geometry = f"<a:custGeom><a:pathLst><a:path {size}>{path}</a:path></a:pathLst></a:custGeom>"
        return self._shape(self.label(shapes[0].role), box, geometry + self._paint(shapes[0]))

    def text(self, lines: Sequence[Shape]) -> Element:
        words = " ".join(line.text for line in lines)
        box = _box_around(lines, _width_of(lines))
        return self._text_box(self.label(words, words), box, self._lines(lines))

    def paragraph(self, lines: Sequence[Shape], is_title: bool = False) -> Element:
        """Text that wraps afresh when it is edited, but never inside a formula."""
        first, area = lines[0], self.design.canvas.area
        most = (area.right - area.left) * self.design.emu_per_pixel / self.scale
        width = min(most, 1.03 * _width_of(lines))
        pieces: list[str] = []
        for line in lines:
            pieces += split_at_breaks(line.text, width, line.size, line.bold)
        text = " ".join(piece.replace(" ", "\N{NO-BREAK SPACE}") for piece in pieces)
        box = _box_around(lines, width)
        body = self._text_body(self._paragraph(replace(first, text=text)), _FROM_TOP)
        if is_title:
            return Element(self._title(f"<a:xfrm>{self._place(box)}</a:xfrm>", body), box)
        return self._text_box(self.label(first.role.capitalize(), text), box, body)

    def code(self, lines: Sequence[Shape]) -> Element:
        """Pseudocode with exact spacing, so that the bar lies on the current line in any font."""
        size, starts = lines[0].size, bounds(*lines)
        row = size * CODE_LEADING
        spacing = f'<a:lnSpc><a:spcPts val="{self._hundredths(row)}"/></a:lnSpc>'
        text, right = "", 0.0
        for line in lines:
            x, _ = line.points[0]
            text += self._paragraph(line, f' marL="{self._emu(x - starts.left)}"', spacing)
            right = max(right, x + width_of(line.text, size))
        top = starts.top - 0.8 * row
        box = Box(starts.left, top, right + size / 3, top + row * len(lines))
        body = self._text_body(text, _FROM_TOP)
        return self._text_box(self.label("Code", "Pseudocode"), box, body)

    def layout_title(self, title: str) -> str:
        """A title in the place and the style that the layout gives it."""
        text = f"<a:p><a:r><a:t>{escape(title)}</a:t></a:r></a:p>"
        return self._title("", f"<p:txBody><a:bodyPr><a:normAutofit/></a:bodyPr>{text}</p:txBody>")

    def _title(self, place: str, body: str) -> str:
        return (
            f'<p:sp><p:nvSpPr><p:cNvPr id="{next(self.ids)}" name="Title"/><p:cNvSpPr/><p:nvPr>'
            f'<p:ph type="title"/></p:nvPr></p:nvSpPr><p:spPr>{place}</p:spPr>{body}</p:sp>'
        )

    def _text_box(self, label: str, box: Box, body: str) -> Element:
        invisible = '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom><a:noFill/>'
        return self._shape(label, box, invisible, body, ' txBox="1"')

    def _shape(self, label: str, box: Box, look: str, body: str = "", kind: str = "") -> Element:
        names = f"<p:nvSpPr>{label}<p:cNvSpPr{kind}/><p:nvPr/></p:nvSpPr>"
        place = f"<a:xfrm>{self._place(box)}</a:xfrm>"
        return Element(f"<p:sp>{names}<p:spPr>{place}{look}</p:spPr>{body}</p:sp>", box)

    def _lines(self, lines: Sequence[Shape], drop: float = 0, aside: float = 0) -> str:
        """Centred text, moved down and to the right. It never wraps, or 12 would break in two."""
        text = "".join(map(self._paragraph, lines)) or '<a:p><a:pPr algn="ctr"/></a:p>'
        return self._text_body(text, 'wrap="none" anchor="ctr"', 2 * aside, 2 * drop)

    def _text_body(self, paragraphs: str, layout: str, left: float = 0, top: float = 0) -> str:
        """Paragraphs inside margins. A negative `top` is a margin at the bottom."""
        above, below = self._emu(max(0, top)), self._emu(max(0, -top))
        margins = f'lIns="{self._emu(left)}" rIns="0" tIns="{above}" bIns="{below}"'
        properties = f"<a:bodyPr {layout} {margins}><a:noAutofit/></a:bodyPr>"
        return f"<p:txBody>{properties}{paragraphs}</p:txBody>"

    def _paragraph(self, line: Shape, indent: str = "", spacing: str = "", align: str = "") -> str:
        if not align:
            align = "ctr" if line.role in INNER_TEXTS else _ALIGN[line.anchor]
        return (
            f'<a:p><a:pPr algn="{align}"{indent}>{spacing}</a:pPr><a:r>'
            f'<a:rPr sz="{max(100, self._hundredths(line.size))}" b="{line.bold:d}" noProof="1">'
            f"{self._fill(STYLES[line.role].fill)}<a:latin typeface={quoteattr(self.design.font)}/>"
            f"</a:rPr><a:t>{escape(line.text)}</a:t></a:r></a:p>"
        )

    def _paint(self, shape: Shape) -> str:
        return self._fill(STYLES[shape.role].fill) + self._line(shape)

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
        return f"<a:solidFill>{self.design.colours[colour]}</a:solidFill>"

    def _place(self, box: Box) -> str:
        left, top, right, bottom = map(self._emu, box)
        return f'<a:off x="{left}" y="{top}"/><a:ext cx="{right - left}" cy="{bottom - top}"/>'

    def _emu(self, length: float) -> int:
        return round(length * self.scale)

    def _hundredths(self, length: float) -> int:
        """A length in hundredths of a point."""
        return round(100 * length * self.scale / _EMU_PER_POINT)


def _width_of(lines: Sequence[Shape]) -> float:
    return max(width_of(line.text, line.size, line.bold) for line in lines)


def _box_around(lines: Sequence[Shape], width: float) -> Box:
    x, y = middle(*lines)
    left = x - width * {"start": 0, "middle": 0.5, "end": 1}[lines[0].anchor]
    half = len(lines) * lines[0].size * LEADING / 2
    return Box(left, y - half, left + width, y + half)
