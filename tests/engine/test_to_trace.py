"""The pictures of the engine: its traces, its comparisons, and transpositions as a graph."""

import re

import pytest

import gametree as gt


def captions(trace):
    return [step.graph["narration"] for step in trace]


def searches():
    chess = gt.games.Chess("4k3/8/4p3/3p4/8/8/8/3QK3 w")
    sharp = {"evaluate": chess.material, "quiescence": True, "extensions": True, "null_move": True}
    yield gt.choose(chess, "7k/8/5K2/6P1/8/8/8/R7 w", depth=3, **sharp).inside(2)
    yield gt.choose(chess, depth=1, **sharp).trace
    yield gt.choose(gt.games.Halving(9), endgames=gt.solve(gt.games.Halving(9))).trace
    yield gt.choose(gt.games.Halving(6), quickest=False).trace
    yield gt.choose(gt.games.TicTacToe()).inside(1)
    yield gt.choose(gt.games.TicTacToe(), "XO./.../...", ordering=False).inside(4)
    yield gt.choose(gt.games.TicTacToe(), "XO./.X./...").trace
    yield gt.choose(gt.games.TicTacToe(), "XXO/OX./O..", ordering=False, deepening=False).trace
    yield gt.choose(gt.games.DiceRace(), depth=4).inside(2)


def test_every_fine_caption_is_about_its_own_step():
    tags = set()
    for trace in searches():
        said = captions(trace)
        for step, (event, caption) in enumerate(zip(trace.events, said, strict=True)):
            assert caption.endswith(".") and "None" not in caption
            assert ("plays" in caption) == (event.kind == "end" and trace.best_move is not None)
            if event.kind == "remark" and not event.text:
                assert caption == f"Go to {event.node}."
                assert trace.events[step + 1].kind == "read"
            if not caption.startswith("α = β"):
                assert event.node in caption or event.child in caption
            tags |= set(re.findall("[a-z]+", event.tag or ""))
    assert tags >= {"table", "endgame", "check", "singular", "quiescence", "nodes", "slow", "win"}


def test_a_table_hit_is_one_narrated_step():
    trace = gt.choose(gt.games.Halving(6), quickest=False).trace
    tagged = {step for step, event in enumerate(trace.events) if event.tag == "table"}
    assert [captions(trace)[step + 1][:18] for step in tagged] == ["The table has seen"] * 2
    assert tagged.isdisjoint(trace.coarse)


def test_the_trace_prefers_the_quicker_win_as_the_engine_does():
    found = gt.choose(gt.games.TicTacToe(), "XXO/OX./O..", ordering=False, deepening=False)
    assert found.trace.best_move == 7
    assert any("the end comes sooner" in caption for caption in captions(found.trace))


def test_a_big_search_keeps_only_its_top_levels():
    game = gt.games.ConnectFour()
    found = gt.choose(game, depth=8, evaluate=game.evaluate)
    assert 50 < len(found.trace.tree) <= 120
    assert any("nodes below" in event.text for event in found.trace.events)


def test_a_bound_is_never_written_in_a_leaf():
    trace = gt.choose(gt.games.TicTacToe()).inside(levels=1)
    bounded = [e.node for e in trace.events if e.kind == "read" and not e.known.is_exact]
    assert {trace.tree.nodes[node]["value"] for node in bounded} == {"?"}


def test_the_code_beside_a_dice_game_does_not_prune_under_chance():
    trace = gt.choose(gt.games.DiceRace(), depth=3).trace
    assert "value(child, −∞, +∞)" in "\n".join(trace.pseudocode.lines)


@pytest.mark.parametrize(
    "game", [gt.games.Halving(0), gt.games.Halving(5), gt.games.DiceRace(), gt.games.Chess()]
)
def test_any_search_can_be_saved(game, tmp_path):
    gt.save(gt.choose(game, depth=2).trace, tmp_path / "search.html")
    assert "Alpha-beta" in (tmp_path / "search.html").read_text(encoding="utf-8")


def test_a_comparison_shows_a_table_and_a_plot():
    result = gt.compare(gt.games.Halving(12), settings={"<b>off": {"table": False}, "on": {}})
    data, _ = result._repr_mimebundle_()
    assert "&lt;b&gt;off" in data["text/html"]
    assert f"<td>{result['on'].nodes}</td>" in data["text/html"]
    assert data["image/png"] and "<img" in data["text/html"]


def test_the_halving_tree_folds_into_its_graph():
    graph = gt.to_graphviz(gt.minimax(gt.build(gt.games.Halving(11))), merge=True)
    assert graph.source.count("<TABLE") == 18
    assert "147 nodes, but only 18 positions" in graph.pipe("svg", encoding="utf-8")


def test_text_stays_text_in_the_graph():
    class Marked(gt.games.Halving):
        def picture(self, state):
            return gt.games.Board((("<b>&\\N",),), "text")

    drawn = gt.to_graphviz(gt.build(Marked(2)), merge=True).pipe("svg", encoding="utf-8")
    assert "&lt;b&gt;&amp;\\N" in drawn


def test_only_a_game_has_transpositions():
    with pytest.raises(gt.GameTreeError, match="Grow the tree from a game"):
        gt.to_graphviz(gt.build([[1, 2], [3, 4]]), merge=True)


@pytest.mark.parametrize(("state", "depth"), [(None, 3), ("3 3 4 4", 2)])
def test_no_win_within_a_depth_limit_is_an_estimate(state, depth, tmp_path):
    trace = gt.choose(gt.games.ConnectFour(), state, depth=depth).trace
    said = " ".join(captions(trace))
    assert "from L1 within the moves searched, so it is estimated at 0" in said
    assert "moves left" not in said and "exact" not in said
    assert ">≈0<" in gt.save(trace[-1], tmp_path / "end.svg").read_text(encoding="utf-8")
