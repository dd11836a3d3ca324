from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.colors import to_rgb
from matplotlib.path import Path

import gametree as gt
from gametree.draw.build_scene import scene_of
from gametree.draw.compose import compose
from gametree.draw.options import LABELS, SHAPES, Look
from gametree.draw.page import Pane
from gametree.draw.svg import to_svg
from gametree.draw.themes import BODIES, PALETTES, VALUES
from gametree.search.rerun import as_trace
from measuring import extent, overlap
from pictures import picture_of
from strategies import trees

ODD = '<b>&"{%}\\N$_'
WIDE = st.sampled_from([0, 7, -12, 4000, "21/40", "-27.5"])
LOOKS = st.builds(
    Look, view=st.just("whole"), labels=st.sampled_from(LABELS), shapes=st.sampled_from(SHAPES)
)
TRACES = trees(WIDE, ("max", "min", "chance")).map(lambda t: gt.alphabeta(t, bounds=(-99, 4000)))


def texts(picture, *roles):
    return {s.node: s.text for s in picture.shapes if s.kind == "text" and s.role in roles}


@settings(max_examples=60)
@given(TRACES, LOOKS)
def test_nothing_overlaps_or_is_clipped_and_parents_are_centred(trace, look):
    scene = scene_of(trace, look)
    for node, box in scene.boxes.items():
        if children := [scene.boxes[child] for child in trace.tree.children(node)]:
            middles = [child.left + child.right for child in children]
            assert middles == sorted(middles)
            off = (box.left + box.right - (middles[0] + middles[-1]) / 2) / 2
            assert abs(off) <= (box.right - box.left) / 2
    solid = {*BODIES, "name", "tag", "row", "pointer", "patch"}
    parts = {(s.node or s.points, extent(s)) for s in scene.shapes if s.role in solid}
    for (one, a), (other, b) in combinations(parts, 2):
        assert one == other or not overlap(a, b)
    for _, box in parts:
        assert 0 <= box.left < box.right <= scene.width
        assert 0 <= box.top < box.bottom <= scene.height


@settings(max_examples=40)
@given(TRACES, LOOKS)
def test_a_label_never_spills_out_of_its_node(trace, look):
    scene = scene_of(trace, look)
    bodies = {shape.node: shape for shape in scene.shapes if shape.role in BODIES}
    for label in (shape for shape in scene.shapes if shape.role in VALUES):
        body, text = bodies[label.node], extent(label)
        box = scene.boxes[label.node]
        for x, y in [(x, y) for x in (text.left, text.right) for y in (text.top, text.bottom)]:
            assert box.left < x < box.right
            if body.kind == "polygon":
                assert Path(body.points).contains_point((x, y))
            if body.kind == "ellipse":
                across = (2 * x - box.left - box.right) / (box.right - box.left)
                down = (2 * y - box.top - box.bottom) / (box.bottom - box.top)
                assert across**2 + down**2 < 1


@settings(max_examples=30)
@given(trees().map(gt.alphabeta))
def test_the_picture_says_what_the_trace_knows(trace):
    scene = scene_of(trace, look := Look(hide_unread=True, view="whole"))
    for frame, picture in zip(scene.fine, compose([Pane(scene, scene.fine)], look), strict=True):
        shown = texts(picture, *VALUES)
        assert len(shown) == sum(shape.role in VALUES for shape in picture.shapes)
        for node in trace.tree:
            claim = trace.history.claim(node, trace.history.at(node, frame.step))
            assert shown.get(node, "?") == str(claim or "?")


@pytest.mark.parametrize(
    ("labels", "label", "tag"),
    [
        ("bounds", "≤4", []),
        ("window", "≤4", ["α=5", "β=4"]),
        ("interval", "≤4", ["[−∞, 4]"]),
        ("returned", "v=4", []),
    ],
)
def test_a_bound_is_never_shown_as_a_value(labels, label, tag):
    picture = picture_of(gt.alphabeta(gt.build([[5, 7], [4, 0]])), labels=labels)
    assert texts(picture, *VALUES)["C"] == label
    assert [s.text for s in picture.shapes if (s.node, s.role) == ("C", "tag-text")] == tag


def test_a_cut_points_at_the_ancestor_that_caused_it():
    scene = scene_of(gt.alphabeta(gt.load("deep-cut")), Look())
    for frames in (scene.fine, scene.coarse):
        (cut,) = [frame for frame in frames if frame.is_cut]
        showing = {(s.role, s.node) for s in scene.shapes if s.shows(cut.step, False)}
        assert {("pointer", "A"), ("cross", "L5"), ("pruned", "L5")} <= showing
        assert "6 at A" in cut.caption


def test_a_depth_limit_draws_estimates_and_nothing_below():
    tree = gt.build([[1, 2], [3, 4]]).edit("B", estimate=4).edit("C", estimate=-6)
    picture = picture_of(gt.minimax(tree, depth=1))
    assert texts(picture, *VALUES) == {"A": "4", "B": "≈4", "C": "≈−6"}


def test_a_big_tree_starts_folded_and_says_so():
    trace = gt.alphabeta(gt.build([n * 7919 % 101 for n in range(3**7)], branching=3))
    scene = scene_of(trace, Look(view="whole"))
    assert len(scene.boxes) == 1093
    assert sum(scene.folded.values()) == 3**7
    assert scene.coarse[-1].reads == len(trace.evaluated)
    assert any("folded away" in shape.text for shape in picture_of(trace, view="whole").shapes)
    opened = scene_of(trace, Look(fold=1), toggled={"B"})
    assert list(opened.boxes) == list("ABEFGCD")


def test_boards_are_drawn_as_nodes():
    picture = picture_of(gt.build(gt.games.TicTacToe(), depth=1))
    assert sum(shape.role == "board" for shape in picture.shapes) == 10
    assert [shape.text for shape in picture.shapes if shape.role == "piece"] == ["X"] * 9


def test_names_stay_text():
    node = {"name": ODD, "children": [{"name": f"{ODD}:1", "move": f"{ODD}\0", "value": 1}]}
    trace = gt.minimax(gt.build(node))
    for svg in (to_svg(picture_of(trace)), gt.to_graphviz(trace).pipe("svg", encoding="utf-8")):
        drawn = [element.text for element in ElementTree.fromstring(svg).findall(".//{*}text")]
        assert {ODD, f"{ODD}:1", f"{ODD}\ufffd"} <= set(drawn)
        assert any(text.startswith(f"{ODD} is worth 1") for text in drawn)


def test_a_digraph_displays_quietly_with_no_dot_program(monkeypatch, capfd):
    monkeypatch.setenv("PATH", "")
    graph = gt.to_graphviz(gt.alphabeta(gt.load("3-12-8"))[14], labels="window")
    bundle = graph._repr_mimebundle_()
    assert all(text in bundle["image/svg+xml"] for text in ("≥3", "≤2", "β=2", "✖"))
    assert bundle["image/png"].startswith(b"\x89PNG")
    assert capfd.readouterr().err == ""


def test_the_same_tree_gives_the_same_picture_and_an_unsearched_one_no_marks():
    tree = gt.load("bins-coin")
    assert to_svg(picture_of(tree)) == to_svg(picture_of(tree.copy(), caption=False))
    assert all(shape.spans is None for shape in scene_of(as_trace(tree)[0], Look()).shapes)


def luminance(colour):
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in to_rgb(colour)]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("colours", PALETTES.values(), ids=PALETTES)
def test_contrast(colours):
    def contrast(a, b):
        dark, light = sorted([luminance(colours[a]), luminance(colours[b])])
        return (light + 0.05) / (dark + 0.05)

    text = [("on-max", "max"), ("on-min", "min"), ("ink", "chance"), ("ink", "fresh")]
    text += [(ink, "paper") for ink in ("ink", "edge", "muted", "cut")]
    assert min(contrast(*pair) for pair in text) >= 4.5
    assert contrast("max", "min") >= 3


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"lables": "window"}, "Did you mean 'labels'"),
        ({"depth": 1}, r"gt.alphabeta\(tree, depth="),
        ({"steps": [99]}, "fine steps 0 to 27"),
        ({"steps": 3}, "a list of fine steps"),
        ({"theme": "blue"}, "'light', 'dark', 'print'"),
    ],
)
def test_bad_options(options, words):
    with pytest.raises(gt.GameTreeError, match=words):
        gt.show(gt.alphabeta(gt.load("3-12-8")), **options)


def test_the_conventions_are_the_same_keywords_everywhere(tmp_path):
    tree, rules = gt.build([[5, 7], [5, 1]]), {"ties": "keep", "order": "right"}
    wanted = gt.alphabeta(tree, **rules)
    assert gt.minimax(tree, **rules).evaluated == wanted.evaluated
    page = gt.save(wanted, tmp_path / "wanted.html").read_bytes()
    for thing in (tree, gt.alphabeta(tree)):
        assert gt.show(thing, **rules).trace.events == wanted.events
        assert gt.to_graphviz(thing, **rules).source == gt.to_graphviz(wanted).source
        assert gt.save(thing, tmp_path / "given.html", **rules).read_bytes() == page
    with pytest.raises(gt.GameTreeError, match="a whole search"):
        gt.show(wanted[3], ties="prune")


def test_a_copy_of_a_step_keeps_its_marks_until_it_is_changed():
    step = gt.alphabeta(gt.load("3-12-8"))[-1].copy()
    assert texts(picture_of(step), *VALUES)["C"] == "≤2"
    step.nodes["L4"]["value"] = 7
    shown = texts(picture_of(step), *VALUES)
    assert (shown["L4"], "C" in shown) == ("7", False)
