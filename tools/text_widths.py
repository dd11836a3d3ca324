"""Write gametree/draw/text_widths.json: the widths of DejaVu Sans, as Pillow measures them."""

import json
from collections import defaultdict
from pathlib import Path

from fontTools.ttLib import TTFont
from PIL import ImageFont

from gametree.draw import text
from gametree.export.font_files import font_path


def table(bold: bool) -> dict[str, object]:
    """Letters by their advance, and pairs of letters by their kerning."""
    path = font_path(bold)
    # The basic layout engine is the same on every machine.
    length = ImageFont.truetype(path, text.EM, layout_engine=ImageFont.Layout.BASIC).getlength
    font, missing = TTFont(path), length("\U0010ffff")
    advances: dict[float, str] = defaultdict(str)
    kerning: dict[float, str] = defaultdict(str)
    letters = defaultdict(list)
    for code, glyph in sorted(font.getBestCmap().items()):
        letters[glyph].append(chr(code))
        if length(chr(code)) != missing:
            advances[length(chr(code))] += chr(code)
    for left, right in font["kern"].kernTables[0].kernTable:
        for a, b in ((a, b) for a in letters[left] for b in letters[right]):
            if kern := length(a + b) - length(a) - length(b):
                kerning[kern] += a + b
    return {"missing": missing, "advances": advances, "kerning": kerning}


if __name__ == "__main__":
    tables = {"regular": table(False), "bold": table(True)}
    file = Path(text.__file__).with_name("text_widths.json")
    file.write_text(json.dumps(tables, indent=0) + "\n", encoding="ascii")
