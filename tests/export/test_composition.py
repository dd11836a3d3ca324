"""Titles, captions, code and two searches: each in its place, in every format."""

import html
import json
import re
from itertools import combinations
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gametree as gt
from export_cases import CASES, case, svg_texts
from gametree.draw.compose import compose
from gametree.draw.options import Look
from gametree.draw.page import WIDESCREEN
from gametree.draw.scene import Box
from gametree.draw.text import VALUE_SIZE, width_of, wrap
from gametree.export.parts import bounds
from gametree.export.storyboard import Search, search_storyboard

TREE = gt.build([3, [2, 9]])
FULL, CUT = gt.minimax(TREE), gt.alphabeta(TREE)
TEXTUAL = [".pptx", ".tex", ".svg", ".html", ".dot"]


def lay_out(*traces, canvas=WIDESCREEN, **options):
    """The pictures that every painter is given. They are slides, unless `canvas` is None."""
    story = search_storyboard([Search(trace) for trace in traces], Look(**options), zooms=False)
    return compose(story.panes, story.look, canvas)


def source(path):
    if path.suffix != ".pptx":
        return path.read_text("utf-8")
    with ZipFile(path) as deck:
        return deck.read("ppt/slides/slide1.xml").decode()


@pytest.mark.parametrize("suffix", TEXTUAL)
def test_titles_captions_and_code_reach_the_file(tmp_path, suffix):
    path = tmp_path / f"a{suffix}"
    text = source(gt.save(CUT[4], path, title="Week 3", caption="My own words", code=True))
    assert all(words in text for words in ("Week 3", "My own words", "if leaf: return its value"))
    text = source(gt.save([FULL[-1], CUT[-1]], path, title=["Slow", "Quick"]))
    assert all(words in text for words in ("Slow", "Quick", "after reading 2"))


def test_the_bar_is_on_the_line_that_runs():
    for step, slide in enumerate(lay_out(CUT, code=True, steps="fine")):
        bars = [bounds(shape) for shape in slide.shapes if shape.role == "code-line"]
        lines = [shape for shape in slide.shapes if shape.role == "code"]
        barred = [n for n, s in enumerate(lines) for b in bars if b.top < s.points[0][1] < b.bottom]
        assert barred == [line for line in [CUT.line(step)] if line is not None]


def test_two_searches_keep_to_the_same_leaf(tmp_path):
    pair = [gt.minimax(case("3-12-8").tree), case("3-12-8")]
    left, right = lay_out(*pair).panes
    reads = {one.focus: other.reads for one, other in zip(left.frames, right.frames, strict=True)}
    assert [reads[leaf] for leaf in ("L4", "L6", "L7", "L8")] == [4, 4, 5, 6]
    texts = svg_texts(gt.save(pair, tmp_path / "a.svg", steps=[0]))
    assert {"Minimax", "Alpha-beta, cutting when α ≥ β"} <= set(texts)


def check_slides(slides):
    places = set()
    for slide in slides:
        assert slide.width / slide.height == pytest.approx(16 / 9)
        corners = [point for shape in slide.shapes for point in shape.points]
        assert all(0 <= x <= slide.width and 0 <= y <= slide.height for x, y in corners)
        tree = bounds(*(shape for shape in slide.shapes if shape.node))
        for line in (shape for shape in slide.shapes if shape.role == "caption"):
            assert bounds(line).top - 0.8 * line.size > tree.bottom
            assert width_of(line.text, line.size) < slide.width
        places.add(frozenset((s.node, s.points) for s in slide.shapes if s.role == "name"))
    assert len(places) == 1


@pytest.mark.parametrize("name", CASES)
def test_the_tree_fills_the_slide_and_stays_in_place(name):
    slides = lay_out(case(name), view="whole")
    check_slides(slides)
    page, scene = slides.page, slides.panes[0].scene
    assert scene.width * page.scale > 1200 or scene.height * page.scale > 530
    assert 19 <= page.font_size <= VALUE_SIZE * page.scale  # the tree is the bigger


@settings(max_examples=15)
@given(
    st.recursive(st.integers(-99, 99), lambda t: st.lists(t, min_size=1, max_size=4), max_leaves=20)
)
def test_any_tree_stays_on_the_slide(nested):
    trace = gt.alphabeta(gt.build([nested, 0]))
    check_slides(lay_out(trace, labels="window", steps="fine", view="whole"))


def test_each_of_two_stands_at_its_own_step_in_a_page(tmp_path):
    page = source(gt.save([FULL[2], CUT[5]], tmp_path / "a.html"))
    search = json.loads(re.search('id="search">(.*?)</script>', page)[1])
    for view in search["views"]:
        assert [pane["frames"]["coarse"][0][0] for pane in view["panes"]] == [2, 5]
        assert view["stops"]["coarse"] == [[0, 0]]


def extent(shape):
    if shape.kind != "text":
        return bounds(shape)
    (x, y), width = shape.points[0], width_of(shape.text, shape.size, shape.bold)
    left = x - width * {"start": 0, "middle": 0.5, "end": 1}[shape.anchor]
    return Box(left, y - 0.75 * shape.size, left + width, y + 0.2 * shape.size)


words = st.lists(st.sampled_from(["a", "pruning", "α ≥ β", "WWWWWW"]), max_size=30).map(" ".join)


@settings(max_examples=12)
@given(
    st.recursive(st.integers(-9, 9), lambda t: st.lists(t, min_size=1, max_size=3), max_leaves=9),
    *(words, words, st.booleans(), st.booleans()),
)
def test_nothing_overlaps_or_leaves_the_picture(nested, title, caption, code, is_pair):
    trace = gt.alphabeta(gt.build([nested, 0]))
    traces = [trace, gt.minimax(trace.tree)] if is_pair else [trace]
    options = {"title": title, "caption": caption or True, "code": code, "steps": [1, -1]}
    for picture in (*lay_out(*traces, **options), *lay_out(*traces, canvas=None, **options)):
        around = ("title", "heading", "caption", "code")
        boxes = [extent(shape) for shape in picture.shapes if shape.role in around]
        for is_right in {"\n" in shape.node for shape in picture.shapes if shape.node}:
            own = [s for s in picture.shapes if s.node and ("\n" in s.node) == is_right]
            boxes.append(bounds(*own))
        for box in boxes:
            assert 0 <= box.left < box.right <= picture.width
            assert 0 <= box.top < box.bottom <= picture.height
        for a, b in combinations(boxes, 2):
            assert a.right <= b.left or b.right <= a.left or a.bottom <= b.top or b.bottom <= a.top


@pytest.mark.parametrize("formula", ["1/2 × 1 + 1/2 × (−5) = −2", "max(−7, 4, 2) = 4", "[2, 5]"])
def test_a_caption_never_breaks_inside_a_formula(formula):
    caption = f"C is worth 3, so the node above is worth {formula}, and the search goes on."
    for width in range(500, 1300, 37):
        assert any(formula in line for line in wrap(caption, width))
    assert all(width_of(line) <= 200 for line in wrap(caption, 200))


@pytest.mark.parametrize("suffix", [*TEXTUAL, ".pdf"])
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_control_characters_spoil_no_format(tmp_path, suffix):
    odd = "a\x00\x07\x0b\x1b\x7f\x85\ufffe\ud800z"
    tree = gt.build({odd: {f"b{odd}": {"c": 1, f"d{odd}": 0}, "e": 2}})
    tree.graph["title"] = odd
    options = {"title": odd, "caption": odd, "notes": {"e": odd}, "labels": "window"}
    for more in ({}, options):
        path = gt.save(gt.alphabeta(tree)[-1], tmp_path / f"a{suffix}", **more)
        if suffix in (".svg", ".pptx"):
            ElementTree.fromstring(source(path).encode())
        if suffix == ".html":  # its data keeps the ids, which are never shown
            assert json.loads(re.search('id="search">(.*?)</script>', source(path))[1])["views"]
        elif suffix != ".pdf":
            assert not set(html.unescape(source(path))) & set(odd[1:-1])


@pytest.mark.parametrize(
    ("thing", "name", "options", "words"),
    [
        ([CUT] * 3, "a.pdf", {}, "not 3"),
        ([CUT, CUT], "a.json", {}, "holds one tree"),
        (CUT, "a.pdf", {"title": ["a", "b"]}, "Two titles"),
        (CUT, "a.pdf", {"solution": True}, "is for an exercise"),
    ],
)
def test_bad_input(tmp_path, thing, name, options, words):
    with pytest.raises(gt.GameTreeError, match=words):
        gt.save(thing, tmp_path / name, **options)


def test_a_tree_has_no_code(tmp_path):
    with pytest.warns(UserWarning, match="has not been searched"):
        gt.save(TREE, tmp_path / "a.svg", code=True)


def mid_game():
    game = gt.games.TicTacToe()
    return gt.alphabeta(gt.build(game, state="XO./.O./..X"))


@pytest.mark.parametrize(
    "search", [lambda: gt.alphabeta(gt.random_tree(branching=3, depth=5, seed=1)), mid_game]
)
def test_a_big_search_is_legible_a_line_at_a_time(search):
    slides = lay_out(search(), title="A title", code=True)
    (pane,) = slides.panes
    assert pane.scene.view == "line"
    for frame, slide in zip(pane.frames, slides, strict=True):
        pixels = 1280 / slide.width
        assert min(shape.size for shape in slide.shapes if shape.text) * pixels >= 16
        assert frame.focus in {shape.node for shape in slide.shapes}
        caption = next(shape.size for shape in slide.shapes if shape.role == "caption")
        assert caption <= VALUE_SIZE
