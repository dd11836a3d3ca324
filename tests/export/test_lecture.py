"""A dict of titles to parts, saved as one deck."""

import subprocess

import pytest
from pptx import Presentation

import gametree as gt

TREE = gt.build("[[3, 5], [2, 9]]")
TRACE = gt.alphabeta(TREE)
QUESTION = gt.exercise(gt.build("max(chance(20, 54), 1)"), "value", save=False)  # it is 37
LECTURE = {
    "The tree": TREE,
    "A search": TRACE,
    "One step": TRACE[3],
    "Both & 100%": [gt.minimax(TREE), TRACE],
    "Your turn": QUESTION,
}
OPTIONS = {"steps": [1, -1], "solution": True}
SLIDES = dict(zip(LECTURE, (1, 2, 1, 2, 2), strict=True))
TITLES = [title for title, count in SLIDES.items() for _ in range(count)]

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def words_of(slide):
    return " ".join(slide.element.xpath(".//a:t/text()"))


@pytest.mark.parametrize("has_template", [False, True])
def test_powerpoint_has_each_part_under_its_title(tmp_path, has_template):
    template = tmp_path / "ours.pptx" if has_template else None
    if template:
        Presentation().save(template)
    path = gt.save(LECTURE, tmp_path / "a.pptx", template=template, title="Week 3", **OPTIONS)
    deck = Presentation(path)
    assert [" ".join(slide.shapes.title.text.split()) for slide in deck.slides] == TITLES
    assert deck.core_properties.title == "Week 3"
    assert (deck.slide_width == Presentation().slide_width) == has_template
    *_, blank, worked = deck.slides
    assert "37" not in words_of(blank) + blank.notes_slide.notes_text_frame.text
    assert "37" in words_of(worked)


@pytest.mark.parametrize("suffix", [".pdf", ".tex"])
def test_pdf_and_beamer_have_a_page_for_each_slide(tmp_path, program, suffix):
    path = gt.save(LECTURE, tmp_path / f"a{suffix}", **OPTIONS)
    if suffix == ".tex":
        command = [program("pdflatex"), "-halt-on-error", "-interaction=batchmode", path.name]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    text = subprocess.check_output([program("pdftotext"), tmp_path / "a.pdf", "-"], text=True)
    pages = text.split("\f")[:-1]
    assert all(title in page for title, page in zip(TITLES, pages, strict=True))
    assert "37" not in pages[-2] and "37" in pages[-1]


def test_options_reach_every_search_and_leave_a_question_whole(tmp_path):
    parts = {"First": TRACE[3], "Question": QUESTION, "Tree": TREE, "Last": TRACE[-1]}
    path = gt.save(parts, tmp_path / "a.pptx", code=True, hide_unread=True, caption="Mine")
    first, question, tree, last = map(words_of, Presentation(path).slides)
    assert all("Mine" in words for words in (first, tree, last))
    assert all("return" in words and "?" in words for words in (first, last))
    assert "54" in question and "What" in question and "37" not in question


def test_a_warning_names_its_part(tmp_path):
    with pytest.warns(UserWarning, match="In the part 'Wide': .* back row"):
        gt.save({"Small": TREE, "Wide": gt.build([list(range(18))] * 2)}, tmp_path / "a.tex")


@pytest.mark.parametrize(
    ("parts", "name", "options", "words"),
    [
        (LECTURE, "a.html", {}, r"a \.html file cannot hold.*\.pptx, \.pdf, \.tex"),
        (LECTURE, "a.json", {}, r"a \.json file cannot hold"),
        ({}, "a.pdf", {}, "no parts"),
        ({1: TREE}, "a.pdf", {}, "key 1 .* as text"),
        ({"A": TREE, "B": "words"}, "a.pdf", {}, "In the part 'B': 'words' is not a tree"),
        (LECTURE, "a.pdf", {"lables": "window"}, "^(?!In the part).*labels"),
        (LECTURE, "a.pdf", {"title": ["A", "B"]}, "one title="),
        (dict.fromkeys("AB", TRACE), "a.pdf", {"steps": [1] * 251}, "'B'.*limit of 500"),
    ],
)
def test_a_bad_lecture_is_refused_and_writes_nothing(tmp_path, parts, name, options, words):
    with pytest.raises(gt.GameTreeError, match=words):
        gt.save(parts, tmp_path / name, **options)
    assert not list(tmp_path.iterdir())
