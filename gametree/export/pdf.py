"""A PDF of many pages of black-and-white pictures.

matplotlib takes a third of a second over a sheet and its key, and a class has hundreds. Here a
shape is a line of text, and the font is stored once.
"""

import re
import zlib
from base64 import b64decode
from collections.abc import Iterable, Sequence
from functools import cache
from io import BytesIO
from typing import Any, NamedTuple

from fontTools.ttLib import TTFont

from gametree.draw.scene import Picture, Shape
from gametree.draw.text import width_of
from gametree.draw.themes import DASHES, style_of
from gametree.export.font_files import font_path
from gametree.export.fonts import face_of

_ARC = 0.4477  # how far from a corner, in radii, the handles of a quarter circle lie
_SHIFT = {"start": 0, "middle": 0.5, "end": 1}
_JOINED = re.compile("[\u0590-\u1dff\U00010000-\U0010ffff]")  # scripts that need a text shaper


class Pasted(NamedTuple):
    """A picture on a page, at `scale` points to a unit."""

    picture: Picture
    left: float
    top: float
    scale: float


class PrintedPage(NamedTuple):
    width: float
    height: float
    pictures: Sequence[Pasted]


class Pdf:
    """Pages are added one at a time, and only their compressed text is kept."""

    def __init__(self) -> None:
        self._objects = [b"<</Type/Catalog/Pages 2 0 R>>", b"", b""]  # then pages, and resources
        self._pages: list[int] = []
        self._letters: dict[bool, set[str]] = {False: set(), True: set()}

    def add(self, pages: Iterable[PrintedPage]) -> None:
        for width, height, pictures in pages:
            lines = ["1 j"]
            for picture, left, top, scale in pictures:
                lines.append(f"q {scale:.5f} 0 0 {-scale:.5f} {left:.2f} {height - top:.2f} cm")
                lines += [*map(self._painted, picture.shapes), "Q"]
            contents = self._stream("\n".join(lines).encode())
            about = f"/MediaBox[0 0 {width} {height}]/Resources 3 0 R/Contents {contents} 0 R"
            self._pages.append(self._object(f"<</Type/Page/Parent 2 0 R{about}>>".encode()))

    def finished(self) -> bytes:
        kids = " ".join(f"{page} 0 R" for page in self._pages)
        fonts = "".join(f"/F{bold:d} {self._font(bold)} 0 R" for bold in self._letters)
        self._objects[1] = f"<</Type/Pages/Count {len(self._pages)}/Kids[{kids}]>>".encode()
        self._objects[2] = f"<</Font<<{fonts}>>>>".encode()
        file, table = bytearray(b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n"), ["0000000000 65535 f \n"]
        for number, body in enumerate(self._objects, 1):
            table.append(f"{len(file):010} 00000 n \n")
            file += b"%d 0 obj\n%b\nendobj\n" % (number, body)
        trailer = f"trailer\n<</Size {len(table)}/Root 1 0 R>>\nstartxref\n{len(file)}\n%%EOF\n"
        return bytes(file) + f"xref\n0 {len(table)}\n{''.join(table)}{trailer}".encode()

    def _object(self, body: bytes) -> int:
        self._objects.append(body)
        return len(self._objects)

    def _stream(self, data: bytes, more: str = "") -> int:
        packed = zlib.compress(data)
        head = f"<</Filter/FlateDecode/Length {len(packed)}{more}>>".encode()
        return self._object(b"%b\nstream\n%b\nendstream" % (head, packed))

    def _painted(self, shape: Shape) -> str:
        before, after = _paint(shape.role)
        if shape.kind != "text":
            return f"{before} {_path(shape)} {after}"
        (x, y), text, size = shape.points[0], shape.text, shape.size
        x -= _SHIFT[shape.anchor] and _SHIFT[shape.anchor] * width_of(text, size, shape.bold)
        if _JOINED.search(text):
            return f"{before} q 1 0 0 -1 {x:.1f} {y:.1f} cm {_outlines(shape)} f Q"
        self._letters[shape.bold].update(text)
        place = f"/F{shape.bold:d} {size:.2f} Tf 1 0 0 -1 {x:.1f} {y:.1f} Tm"
        return f"{before} BT {place} <{text.encode('utf-16-be').hex()}> Tj ET"

    def _font(self, bold: bool) -> int:
        """A font whose codes are Unicode's, with just the letters that were used."""
        woff = face_of(self._letters[bold], font_path(bold)).woff
        font, file = TTFont(BytesIO(b64decode(woff)), recalcTimestamp=False), BytesIO()
        font.flavor = None
        font.save(file)
        names, em = font.getBestCmap(), font["head"].unitsPerEm / 1000
        glyphs = (font.getGlyphID(names.get(code, ".notdef")) for code in range(max(names) + 1))
        widths = " ".join(f"{c}[{font['hmtx'][name][0] / em:.0f}]" for c, name in names.items())
        same = "".join(f"1 beginbfchar <{code:04x}> <{code:04x}> endbfchar\n" for code in names)
        to_unicode = (
            "/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapName /Same def "
            f"/CMapType 2 def 1 begincodespacerange <0000> <ffff> endcodespacerange\n{same}"
            "endcmap CMapName currentdict /CMap defineresource pop end end"
        )
        name = f"/GAMETR+{font_path(bold).stem}"
        program = self._stream(file.getvalue(), f"/Length1 {len(file.getvalue())}")
        descriptor = self._object(
            f"<</Type/FontDescriptor/FontName{name}/Flags 32/FontBBox[-1100 -500 2000 1300]"
            "/ItalicAngle 0/Ascent 929/Descent -236/CapHeight 729/StemV 80"
            f"/FontFile2 {program} 0 R>>".encode()
        )
        inner = self._object(
            f"<</Type/Font/Subtype/CIDFontType2/BaseFont{name}/FontDescriptor {descriptor} 0 R"
            f"/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>/W[{widths}]"
            f"/CIDToGIDMap {self._stream(b''.join(g.to_bytes(2) for g in glyphs))} 0 R>>".encode()
        )
        return self._object(
            f"<</Type/Font/Subtype/Type0/BaseFont{name}/Encoding/Identity-H/DescendantFonts"
            f"[{inner} 0 R]/ToUnicode {self._stream(to_unicode.encode())} 0 R>>".encode()
        )


@cache
def _paint(role: str) -> tuple[str, str]:
    """The operators before a path, and the one that paints it."""
    style = style_of(role, "print")

    def rgb(colour: str | None) -> str:
        return " ".join(f"{part / 255:.3f}" for part in bytes.fromhex((colour or "#000000")[1:]))

    dashes = f"[{DASHES[0]} {DASHES[1]}] 0 d 0 J" if style.dashed else "[] 0 d 1 J"
    line = f" {rgb(style.stroke)} RG {style.width} w {dashes}" if style.stroke else ""
    return f"{rgb(style.fill)} rg{line}", "nSfB"[2 * bool(style.fill) + bool(style.stroke)]


def _path(shape: Shape) -> str:
    if shape.kind in ("line", "polygon"):
        first, *others = (f"{x:.1f} {y:.1f}" for x, y in shape.points)
        return f"{first} m {' l '.join(others)} l{' h' * (shape.kind == 'polygon')}"
    (left, top), (right, bottom) = shape.points[0], shape.points[-1]
    if shape.kind == "box" and not shape.size:
        return f"{left:.1f} {top:.1f} {right - left:.1f} {bottom - top:.1f} re"
    rx, ry = (right - left) / 2, (bottom - top) / 2
    if shape.kind == "box":
        rx = ry = min(shape.size, rx, ry)
    steps: list[str] = []
    # Each corner, with the ways from it back along the side before and on along the side after.
    for x, y, back, on in (
        (right, top, (-rx, 0), (0, ry)),
        (right, bottom, (0, -ry), (-rx, 0)),
        (left, bottom, (rx, 0), (0, -ry)),
        (left, top, (0, ry), (rx, 0)),
    ):
        ways = (back, 1), (back, _ARC), (on, _ARC), (on, 1)
        start, *curve = (f"{x + dx * far:.1f} {y + dy * far:.1f}" for (dx, dy), far in ways)
        steps.append(f"{start} {'l' if steps else 'm'} {' '.join(curve)} c")
    return f"{' '.join(steps)} h"


def _outlines(shape: Shape) -> str:
    """Text as a path, which matplotlib has put in order and joined."""
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import TextPath

    font = FontProperties(fname=font_path(shape.bold))
    path = TextPath((0, 0), shape.text.replace("$", r"\$"), shape.size, font)
    polygons: Any = path.to_polygons()
    rings = ([f"{x:.2f} {y:.2f}" for x, y in ring] for ring in polygons)
    return " ".join(f"{first} m {' l '.join(others)} l h" for first, *others in rings)
