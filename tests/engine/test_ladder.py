"""The ladder of opponents. `benchmarks/ladder.py` measures how strong they are."""

import pytest

import gametree as gt


def test_each_opponent_searches_to_its_depth_with_the_games_evaluation():
    game = gt.games.Othello()
    ladder = gt.ladder(game)
    assert ladder.pop("random") == "random"
    for depth, opponent in zip((1, 2, 4, 6), ladder.values(), strict=True):
        found, same = (
            opponent(game, game.initial),
            gt.choose(game, depth=depth, evaluate=game.evaluate),
        )
        assert (found.depth, found.value) == (depth, same.value)


def test_the_first_search_beats_random_play():
    game = gt.games.Othello()
    pair = {name: gt.ladder(game)[name] for name in ("random", "depth 1")}
    result = gt.tournament(game, pair, games=20, seconds=None)
    assert result.match("depth 1").interval[0] > 0.5


def test_another_game_needs_an_evaluation():
    game = gt.games.TicTacToe(win=100)
    with pytest.raises(gt.GameTreeError, match="evaluate="):
        gt.ladder(game)
    assert gt.ladder(game, evaluate=game.open_lines)["depth 2"](game, game.initial).move == 4
