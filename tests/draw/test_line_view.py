"""One line of a big tree at a time."""

import random
from collections import Counter
from functools import cache
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gametree as gt
from gametree.draw.build_scene import READABLE, scene_of
from gametree.draw.options import Look
from gametree.draw.themes import VALUES
from gametree.export.parts import by_node
from gametree.search.rerun import as_trace
from gametree.tree.game_tree import path_to
from measuring import extent, overlap
from strategies import trees

LINE = Look(view="line")
ORDERS = st.sampled_from(["left", "right", "best"])


def shuffled(leaves, branching):
    return gt.build(random.Random(1).sample(range(leaves), leaves), branching=branching)


@cache
def search(name):
    games = gt.games
    return {
        "tic-tac-toe": lambda: gt.alphabeta(gt.build(games.TicTacToe(), state="XO./.X./..O")),
        "connect four": lambda: gt.alphabeta(
            gt.build(games.ConnectFour(), depth=3, evaluate=lambda state, _: state[0] % 11 - 5)
        ),
        "chess": lambda: gt.choose(games.Chess(), depth=2).inside(2),
        "depth 6": lambda: gt.alphabeta(shuffled(64, 2)),
        "wide": lambda: gt.minimax(shuffled(60, 60), order="right"),
        "by level": lambda: gt.minimax(shuffled(81, 3), by_level=True),
    }[name]()


def at(scene, step):
    return by_node(shape for shape in scene.shapes if shape.shows(step, False))


def check_nothing_overlaps(scene, parts):
    solid = [(node, extent(own.body)) for node, own in parts.items() if node]
    for node, own in parts.items():
        solid += [(node or s, extent(s)) for s in own.of("name", "tag", "row", "count", "pointer")]
    for (one, a), (other, b) in combinations(solid, 2):
        assert one == other or not overlap(a, b)
    for _, box in solid:
        assert 0 <= box.left < box.right <= scene.width
        assert 0 <= box.top < box.bottom <= scene.height


@pytest.mark.parametrize(
    "name", ["tic-tac-toe", "connect four", "chess", "depth 6", "wide", "by level"]
)
def test_a_big_search_can_be_read_at_every_stop(name):
    trace = search(name)
    scene = scene_of(trace, Look())
    assert (scene.view, scene.folded) == ("line", {})
    assert scene.width <= READABLE.width
    assert scene.height <= READABLE.height
    for frame in scene.coarse:
        parts = at(scene, frame.step)
        assert set(path_to(trace.tree, frame.focus)) <= parts.keys()
        check_nothing_overlaps(scene, parts)
    assert [node for node, own in parts.items() if own.of("best")] == trace.best_line[1:]


@settings(max_examples=30)
@given(trees(), ORDERS, st.sampled_from(["bounds", "window"]))
def test_it_shows_one_line_and_says_what_the_whole_view_says(tree, order, labels):
    trace = gt.alphabeta(tree, order=order)
    line, whole = (scene_of(trace, Look("fine", labels, view=v)) for v in ("line", "whole"))
    assert line.fine == whole.fine
    for frame in line.fine:
        parts, all_parts = at(line, frame.step), at(whole, frame.step)
        check_nothing_overlaps(line, parts)
        nodes = parts.keys() - {None}
        assert frame.focus in nodes
        opened = {line.parents[node] for node in nodes - {tree.root}}
        assert max(Counter(len(path_to(tree, node)) for node in opened).values(), default=1) == 1
        for node in nodes:
            assert [(s.role, s.text) for s in parts[node]] == [
                (s.role, s.text) for s in all_parts[node]
            ]


def test_only_the_line_has_boards():
    trace = search("tic-tac-toe")
    parts = at(scene_of(trace, LINE), len(trace) - 1)
    assert {node for node, own in parts.items() if own.of("board")} == set(trace.best_line)
    assert set(trace.tree.children(trace.tree.root)) <= parts.keys()


def test_a_long_row_keeps_the_best_so_far_and_counts_the_rest():
    trace = gt.minimax(shuffled(60, 60))
    scene, values = scene_of(trace, LINE), list(trace.returned.values())
    for frame in scene.coarse:
        parts = at(scene, frame.step)
        shown = [
            int(own.of(*VALUES)[0].text) for node, own in parts.items() if node not in ("A", None)
        ]
        counted = sum(int(count.text.split()[0]) for count in parts[None].of("count"))
        assert len(shown) + counted == 60
        assert max(values[: max(1, frame.reads)]) in shown
    assert sorted(shown) == list(range(60 - len(shown), 60))


def test_a_tree_that_can_be_read_stays_whole():
    for name in ("3-12-8", "16-of-27"):
        assert scene_of(gt.alphabeta(gt.load(name)), Look()).view == "whole"


def test_a_bare_tree_opens_at_what_is_highlighted():
    scene = scene_of(as_trace(shuffled(81, 3))[0], Look(view="line", highlight="L50"))
    assert at(scene, 0)["L50"].of("highlight")
    assert len(scene.boxes) == 1 + 4 * 3


def test_a_search_with_too_many_steps_for_slides_is_folded(tmp_path):
    paths = gt.save(gt.minimax(shuffled(625, [5, 5, 25])), tmp_path / "a.svg")
    assert len(paths) < 625 / 10
    assert "folded away" in paths[-1].read_text("utf-8")


@pytest.mark.parametrize("share", [1, 0.5])
@pytest.mark.parametrize("labels", ["bounds", "window"])
def test_a_small_tree_stays_whole_beside_its_code(share, labels):
    trace = gt.alphabeta(gt.load("3-12-8"))
    assert scene_of(trace, Look(code=True, labels=labels), share=share).view == "whole"
