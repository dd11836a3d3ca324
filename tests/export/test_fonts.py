"""Names in other scripts. These tests need fonts-wqy-microhei and fonts-lohit-deva."""

import re
from xml.etree import ElementTree

import pytest
from PIL import Image

import gametree as gt
from export_cases import run

UNKNOWN = "\U00011ac0"  # a letter of Pau Cin Hau, which few computers have a font for


@pytest.mark.parametrize("name", ["围棋", "किताब", "سلام"])
def test_a_name_is_drawn_with_a_font_that_has_it(tmp_path, program, name):
    tree = gt.build({name: 1, "b": 2})
    pdf = gt.save(tree, tmp_path / "a.pdf")
    assert set(name) <= set(run(program("pdftotext"), "-enc", "UTF-8", pdf, "-"))
    assert "LastResort" not in run(program("pdffonts"), pdf)
    # Boxes would look the same in any order.
    backwards = gt.save(gt.build({name[::-1]: 1, "b": 2}), tmp_path / "b.png")
    assert gt.save(tree, tmp_path / "a.png").read_bytes() != backwards.read_bytes()


@pytest.mark.parametrize("suffix", [".png", ".pdf", ".gif"])
def test_a_character_that_no_font_has_is_refused_by_name(tmp_path, suffix):
    with pytest.raises(gt.GameTreeError, match=rf"has {UNKNOWN} \(U\+11AC0\)\. Install"):
        gt.save(gt.build({f"围{UNKNOWN}": 1, "b": 2}), tmp_path / f"a{suffix}")
    assert not list(tmp_path.iterdir())


def test_a_widget_shows_a_character_that_no_font_has():
    data, _ = gt.show(gt.alphabeta(gt.build({UNKNOWN: 1, "b": 2})))._repr_mimebundle_()
    assert data["image/png"]


@pytest.mark.parametrize("last", ["wins", "围棋"])
def test_a_caption_that_begins_in_arabic_runs_from_left_to_right(tmp_path, program, last):
    pdf = gt.save(gt.build([1, 2]), tmp_path / "a.pdf", caption=f"سلام ≤ 77 so {last}")
    page = ElementTree.fromstring(run(program("pdftotext"), "-bbox", pdf, "-"))
    words = sorted(page.iterfind(".//{*}word"), key=lambda word: float(word.get("xMin")))
    assert re.search(f"س.*≤.*77.*so.*{last}", " ".join(word.text for word in words))


@pytest.mark.parametrize("start", ["a", "围"])
def test_text_never_becomes_typst(tmp_path, program, start):
    title = start + ' #panic("x") $y$ *b* \\ ] // <c> @d'
    pdf = gt.save(gt.build([1, 2]), tmp_path / "a.pdf", title=title)
    text = run(program("pdftotext"), "-raw", "-enc", "UTF-8", pdf, "-")
    assert title.replace(" ", "") in "".join(text.split())
    assert title in run(program("pdfinfo"), "-enc", "UTF-8", pdf)


def test_a_png_has_the_width_that_was_asked_for_and_paper_to_its_edges(tmp_path):
    path = gt.save(gt.load("3-12-8"), tmp_path / "a.png", width=333, theme="dark")
    with Image.open(path) as image:
        assert image.width == 333
        assert image.getpixel((0, 0)) == image.getpixel((332, image.height - 1))
