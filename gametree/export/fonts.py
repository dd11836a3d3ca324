"""The font inside a file, so that a browser needs none of its own; and what the font lacks."""

from base64 import b64encode
from collections.abc import Collection
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from unicodedata import category

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from gametree.export.font_files import font_path


@cache
def _font(path: Path) -> TTFont:
    return TTFont(BytesIO(path.read_bytes()), lazy=True)


def lacking(letters: Collection[str], bold: bool) -> set[str]:
    known = _font(font_path(bold)).getBestCmap()
    return {letter for letter in letters if ord(letter) not in known and category(letter) != "Cf"}


def code_points(letters: Collection[str]) -> str:
    """Characters for a message, with their code points in case the message lacks them too."""
    named = [f"{letter} (U+{ord(letter):04X})" for letter in sorted(letters)[:5]]
    return ", ".join(named) + (f" and {len(letters) - 5} more" if len(letters) > 5 else "")


class FontFace(NamedTuple):
    family: str
    weight: int
    letters: str  # as a CSS unicode-range
    woff: str  # in base 64

    @property
    def css(self) -> str:
        return (
            f"@font-face{{font-family:'{self.family}';font-weight:{self.weight};"
            f"unicode-range:{self.letters};src:url(data:font/woff;base64,{self.woff})}}"
        )


def face_of(letters: Collection[str], path: Path) -> FontFace:
    """These letters of one of matplotlib's fonts."""
    font = _font(path)
    known = font.getBestCmap()
    # Arabic and its like join their letters by tables that are left out, so they need a real font.
    wanted = sorted(code for code in map(ord, {" ", *letters}) if not 0x590 <= code < 0x1E00)
    codes = tuple(code for code in wanted if code in known)
    return FontFace(
        font["name"].getDebugName(1),
        font["OS/2"].usWeightClass,
        ",".join(f"U+{code:X}" for code in codes),
        b64encode(_subset(path, codes)).decode(),
    )


@lru_cache(maxsize=16)
def _subset(path: Path, codes: tuple[int, ...]) -> bytes:
    """A new font with a few of the glyphs. fontTools' subsetter would read all six thousand."""
    font = _font(path)
    known = font.getBestCmap()
    names = {code: known[code] for code in codes}
    outlines, glyphs = font.getGlyphSet(), {}
    for name in [".notdef", *names.values()]:
        recording, pen = DecomposingRecordingPen(outlines), TTGlyphPen(None)
        outlines[name].draw(recording)
        recording.replay(pen)
        glyphs[name] = pen.glyph()
    ascent, descent = font["hhea"].ascent, font["hhea"].descent
    new = FontBuilder(font["head"].unitsPerEm)
    new.updateHead(created=font["head"].created, modified=font["head"].modified)
    new.setupGlyphOrder(list(glyphs))
    new.setupCharacterMap(names)
    new.setupGlyf(glyphs)
    new.setupHorizontalMetrics({name: font["hmtx"][name] for name in glyphs})
    new.setupHorizontalHeader(ascent=ascent, descent=descent)
    new.setupNameTable({n: font["name"].getDebugName(n) for n in (0, 1, 2, 4, 6, 14)}, mac=False)
    new.setupOS2(usWinAscent=ascent, usWinDescent=-descent, fsType=0)
    new.setupPost(keepGlyphNames=False)
    new.font.flavor, file = "woff", BytesIO()
    new.save(file)
    return file.getvalue()
