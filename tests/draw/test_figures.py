"""Highlights, notes, themes, blank trees, and the marks of a cut."""

import base64
import re
from itertools import combinations, product
from xml.etree import ElementTree

import pygraphviz
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gametree as gt
from gametree.draw import graphviz_layout
from gametree.draw.build_scene import scene_of
from gametree.draw.options import LABELS, Look
from gametree.draw.themes import BODIES, PALETTES, VALUES, palette_of
from gametree.export.parts import by_node, outline
from gametree.extras.games.board_picture import board_alone, board_picture
from gametree.formats.theme import contrast
from measuring import extent, overlap
from pictures import picture_of
from strategies import trees

TRACE = gt.alphabeta(gt.load("3-12-8"))


def parts(thing, **options):
    return by_node(picture_of(thing, **options).shapes)


def words(own, *roles):
    return [shape.text for shape in own.of(*roles)]


@settings(max_examples=25)
@given(trees(), st.sampled_from(["whole", "line"]), st.sampled_from(LABELS), st.data())
def test_notes_and_highlights_have_room(tree, view, labels, data):
    nodes = data.draw(st.lists(st.sampled_from(list(tree)), max_size=4))
    notes = dict.fromkeys(nodes[::2], "this is the one that matters")
    look = {"view": view, "labels": labels, "highlight": nodes[1:], "notes": notes}
    picture = picture_of(gt.alphabeta(tree), **look)
    roles = (*BODIES, "name", "tag", "note", "row", "highlight")
    solid = [(s, extent(s)) for s in picture.shapes if s.role in roles]
    for (one, a), (other, b) in combinations(solid, 2):
        if one.node != other.node or {one.role, other.role} in ({"note", "tag"}, {"note", "name"}):
            assert not overlap(a, b)
    for _, box in solid:
        assert 0 <= box.left < box.right <= picture.width
        assert 0 <= box.top < box.bottom <= picture.height


def test_a_note_stands_beside_its_node_or_in_an_unknown_leaf():
    own = parts(gt.build("[[?, 4], [?, 7]]"), notes={"L1": "x + 1", "L2": "easy"}, highlight="C")
    assert (words(own["L1"], *VALUES), words(own["L1"], "note")) == (["x + 1"], [])
    assert (words(own["L2"], *VALUES), words(own["L2"], "note")) == (["4"], ["easy"])
    assert [node for node in own if own[node].of("highlight")] == ["C"]


@settings(max_examples=20)
@given(trees(), st.sampled_from(LABELS))
def test_a_blank_tree_is_the_worked_one_with_nothing_written_in(tree, labels):
    trace = gt.alphabeta(tree)
    worked = scene_of(trace, Look(labels=labels, view="whole"))
    blank = scene_of(trace, Look(labels=labels, blank=True))
    assert (blank.width, blank.height, blank.boxes) == (worked.width, worked.height, worked.boxes)
    assert {s.role for s in blank.shapes if s.shows(0, False)} <= {
        "leaf",
        "value",
        "name",
        "row",
        "edge",
        "tag",
        "tag-text",
    }
    assert {s.node for s in blank.shapes if s.role == "value"} == set(tree.leaves)
    boxed = {s.node for s in blank.shapes if s.text == "α="}
    assert boxed == (set(tree) - set(tree.leaves) if labels == "window" else set())


def test_trapezoids_are_narrow_at_the_top_for_max():
    own = parts(TRACE, shapes="trapezoids")
    assert [outline(own[node].body) for node in "AB"] == ["trapezoid-up", "trapezoid-down"]


def test_a_theme_hides_names_and_enlarges_text_more_than_nodes():
    usual, own = parts(TRACE), parts(TRACE, theme={"names": False, "rows": False, "font_size": 40})
    assert not any(each.of("name", "row") for each in own.values())
    assert own["L1"].of(*VALUES)[0].size == pytest.approx(48)
    widths = [extent(each["A"].body).right - extent(each["A"].body).left for each in (usual, own)]
    assert widths[1] < 1.3 * widths[0]


@pytest.mark.parametrize("colour", ["#8C1515", "#FFFFFF", "#777777", "#0F0"])
def test_values_stay_legible_on_any_colour(colour):
    colours = palette_of(Look(theme={"max": colour, "min": colour}).theme)
    assert min(contrast(colours[side], colours[f"on-{side}"]) for side in ("max", "min")) >= 4.5


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_theme_file_as_it_is_typed_and_set_once(tmp_path, monkeypatch, encoding):
    path = tmp_path / "ours.toml"
    path.write_bytes("[theme]\r\nMax = “#8c1515”\r\nfont-size = 36\r\n".encode(encoding))
    wanted = Look(theme={"max": "#8C1515", "font_size": 36})
    assert Look(theme=path) == Look(theme=str(path)) == wanted
    monkeypatch.setenv("GAMETREE_THEME", str(path))
    assert (Look(), Look(theme="dark").theme) == (wanted, "dark")


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"highlight": ["l4"]}, "no such node. Did you mean 'L4'"),
        ({"highlight": 4}, "must list nodes"),
        ({"notes": {"Z": "a"}}, "notes= names 'Z'"),
        ({"notes": ["B"]}, "give each node its text"),
        ({"notes": {"B": "a" * 2000}}, "past the limit"),
        ({"view": "lines"}, "Did you mean 'line'"),
        ({"blank": "no"}, "True or False"),
        ({"theme": {"max": 'red"/><x'}}, "is not a colour"),
        ({"theme": {"nmaes": False}}, "Did you mean 'names'"),
        ({"theme": {"font_size": 0}}, "from 12 to 72"),
        ({"theme": "missing.toml"}, "Cannot read the theme missing.toml"),
    ],
)
def test_bad_options(options, said):
    with pytest.raises(gt.GameTreeError, match=said):
        picture_of(TRACE, **options)


@pytest.mark.parametrize("tree", [gt.build([[5, 7], [4, 0]]), gt.load("deep-cut")])
def test_the_arrow_is_gone_from_the_end(tree):
    assert not any(own.of("pointer") for own in parts(gt.alphabeta(tree)).values())


def test_a_coarse_step_at_a_cut_runs_the_break():
    (cut,) = (frame for frame in scene_of(TRACE, Look()).coarse if frame.is_cut)
    assert (cut.current, TRACE.pseudocode.lines[cut.line].strip()) == ("C", "if α ≥ β: break")


@pytest.mark.parametrize("state", ["XO./.X./..O", "XOX/.O./.X."])
def test_crosses_keep_off_move_labels(state):
    trace = gt.alphabeta(gt.build(gt.games.TicTacToe(), state=state))
    shapes = scene_of(trace, Look(view="whole")).shapes
    crosses, labels = ([extent(s) for s in shapes if s.role == r] for r in ("cross", "patch"))
    assert crosses
    assert not any(overlap(a, b) for a, b in product(crosses, labels))


def test_the_layout_is_the_one_that_graphviz_gives(monkeypatch):
    usual, ask = scene_of(TRACE, Look()), graphviz_layout.coordinates
    monkeypatch.setattr(
        graphviz_layout, "coordinates", lambda dot: {n: 2 * x for n, x in ask(dot).items()}
    )
    assert scene_of(TRACE, Look()).width > 1.7 * usual.width


def test_a_node_can_be_added_to_the_dot_source(tmp_path):
    source = gt.save(TRACE, tmp_path / "a.dot").read_text("utf-8")
    assert not re.search(r"\b(pos|lp|xlp|layout)=", source + gt.to_graphviz(TRACE).source)
    graph = pygraphviz.AGraph(string=source.rstrip().removesuffix("}") + "D -> extra }")
    graph.layout("dot")
    last, extra = ([*map(float, graph.get_node(n).attr["pos"].split(","))] for n in ("L9", "extra"))
    assert extra[0] > last[0]
    assert extra[1] == last[1]


def test_connect_four_has_coloured_discs_and_numbered_columns():
    board = gt.games.Board((("", "", ""), ("X", "O", "")), "discs")
    discs = [shape.role for shape in board_picture(board).shapes if shape.kind == "ellipse"]
    assert discs == ["hole"] * 3 + ["red-disc", "yellow-disc", "hole"]
    assert [s.text for s in board_alone(board).shapes if s.role == "row"] == ["0", "1", "2"]


def test_stills_and_plots_have_colours_for_a_dark_page():
    tags = (
        gt.load("3-12-8")._repr_mimebundle_()[0]["text/html"],
        gt.plot(gt.build("[[4, 6], [x, 7]]"))._repr_html_(),
    )
    for tag in tags:
        svg = base64.b64decode(re.search(r"base64,([^\"]*)", tag)[1]).decode()
        assert "var(--gt-ink)" in svg
        assert f"dark){{svg{{--gt-paper:{PALETTES['dark']['paper']}" in svg


@pytest.mark.parametrize("view", ["whole", "line"])
def test_the_root_of_connect_four_has_a_number_over_each_column(view):
    tree = gt.build(gt.games.ConnectFour(), state="3 3 4", depth=1)
    root = parts(tree, view=view)[tree.root]
    numbers, holes = root.of("piece"), root.of("hole")[:7]
    assert [number.text for number in numbers] == list("0123456")
    for number, hole in zip(numbers, holes, strict=True):
        (x, y), ((left, top), (right, _)) = number.points[0], hole.points
        assert left < x < right and y < top and number.size >= 28


def saved_texts(thing, folder, **options):
    """Each text of the saved picture, with its place."""
    svg = ElementTree.parse(gt.save(thing, folder / "a.svg", caption=False, **options))
    return {text.text: (text.get("x"), text.get("y")) for text in svg.iterfind(".//{*}text")}


@pytest.mark.filterwarnings("ignore:On a slide")
@pytest.mark.parametrize(("branching", "depth"), [(3, 3), (2, 5), (6, 2)])
@pytest.mark.parametrize(
    "options", [{"labels": "window"}, {"labels": "interval"}, {"code": True}], ids=str
)
def test_a_typed_tree_of_exam_size_is_drawn_whole(tmp_path, branching, depth, options):
    tree = gt.random_tree(branching=branching, depth=depth, seed=1)
    assert saved_texts(gt.alphabeta(tree)[-1], tmp_path, **options).keys() >= set(tree)


@pytest.mark.parametrize("labels", ["bounds", "window", "interval"])
def test_a_blank_tree_shows_its_estimates(tmp_path, labels):
    tree = gt.build([[[3, 5], [6, 9]], [[1, 2], [0, -1]]])
    for estimate, node in enumerate("BCDEFG", 21):
        tree = tree.edit(node, estimate=estimate)
    estimates = {f"≈{estimate}" for estimate in range(21, 27)}
    for thing in (tree, gt.alphabeta(tree, depth=2), gt.alphabeta(tree)):
        blank = saved_texts(thing, tmp_path, blank=True, labels=labels)
        assert blank.keys() >= estimates
    worked = saved_texts(thing[-1], tmp_path, labels=labels)
    assert [blank[node] for node in tree] == [worked[node] for node in tree]
    question = gt.exercise(tree, "pruned", labels=labels, save=False)
    assert saved_texts(question, tmp_path).keys() >= estimates
