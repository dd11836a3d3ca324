"""Text is measured from a table, which has to agree with the font."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import ImageFont

from gametree.draw.text import EM, width_of
from gametree.export.font_files import font_path

FONTS = [
    ImageFont.truetype(font_path(bold), EM, layout_engine=ImageFont.Layout.BASIC)
    for bold in (False, True)
]


@given(st.text(st.characters(min_codepoint=32, max_codepoint=0x377)), st.booleans())
@example("AVATAR To, α ≥ β − ∞", False)
@example("AVATAR To, α ≥ β − ∞", True)
def test_the_table_gives_the_widths_of_the_font(text, bold):
    assert width_of(text, EM, bold) == pytest.approx(FONTS[bold].getlength(text), abs=1e-6)
