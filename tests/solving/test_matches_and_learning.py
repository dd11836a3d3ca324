import math

import pytest

import gametree as gt
from small_games import Explicit, Nim, Pig


def test_a_match_estimates_the_exact_value():
    game = gt.games.TicTacToe()
    result = gt.match(game, "random", "random", games=1000)
    assert abs(result.value - gt.policy_value(game, "random", "random")) < 3 * result.error
    assert result.error == pytest.approx(0.028, abs=0.002)
    assert result.wins + result.draws + result.losses == 1000


def test_the_seed_decides_a_match():
    one, again, other = (
        gt.match(gt.games.DiceRace(), "random", "random", seed=s) for s in (1, 1, 2)
    )
    assert one == again != other


def test_games_that_only_repeat_have_no_error_bars():
    game = gt.games.Halving(11)
    once, often = (gt.match(game, "minimax", "minimax", games=games) for games in (1, 100))
    assert (often.interval, often.error) == (once.interval, math.inf)
    swapped = gt.match(game, "minimax", "minimax", games=100, swap=True)
    assert "Won 50, drew 0, lost 50: a score of 50.0%." in repr(swapped)
    assert "±" not in repr(often) + repr(swapped)


def test_games_that_vary_all_count():
    result = gt.match(gt.build([[1, 2]]), "minimax", "random", games=10)
    assert result.interval == pytest.approx((0.7225, 1), 1e-3)


@pytest.mark.parametrize("leaves", [[math.inf, -math.inf], [math.inf, 0]])
def test_infinite_utilities_have_a_score_and_no_average(leaves):
    result = gt.match(gt.build(leaves), "random", "random")
    assert result.error == math.inf
    assert repr(result).endswith("%).\nSome utilities are infinite, so they have no average.")


def test_matches_on_a_tree_from_a_state_and_without_an_end():
    assert gt.match(gt.load("bins"), "minimax", "partner", games=3).value == 3
    assert (
        gt.match(gt.games.TicTacToe(), "minimax", "minimax", games=2, state="XO./.../...").wins == 2
    )
    endless = gt.match(Explicit({"a": ["B"], "B": ["a"]}, {}), "random", "random", games=2)
    assert (endless.draws, endless.unfinished, endless.value) == (2, 2, 0)


def test_features_as_an_evaluation():
    game = gt.games.TicTacToe(symmetry=True, win=100)
    found = gt.choose(game, game.initial, depth=2, evaluate=gt.Features(game, {"open lines": 1}))
    assert (found.move, found.value) == (4, 1)


def test_the_logistic_curve():
    squeezed = gt.Features([lambda state, player: state], [2], between=(0, 1))
    assert squeezed(0.5, "X") == pytest.approx(1 / (1 + math.exp(-1)))
    assert (squeezed(-1e6, "X"), squeezed(1e6, "X")) == (0, 1)


def test_the_features_of_the_race():
    game = gt.games.DiceRace()
    features, state = gt.Features(game), game.state("2 off / 4 5 / X")
    assert features.vector(state, "X") == [1, 4 / 7, 1, 0.75, 0.75]
    assert features(state, "O") == -features(state, "X")


def test_least_squares_finds_the_weights_behind_the_values():
    game = gt.games.TicTacToe()
    secret = gt.Features(game, [2, -1, 0.5, 0])
    values = {state: secret(state, game.to_move(state)) for state in list(gt.solve(game))[:300]}
    fitted = gt.fit(game, values=values)
    assert fitted.weights == pytest.approx(secret.weights)
    assert fitted.error < 1e-9


def test_the_history_measures_each_checkpoint():
    def is_winning(state, player):
        return 1 if (len(set(state["heaps"])) > 1) == (player == state["turn"]) else -1

    history = gt.self_play(Nim([2, 3]), [is_winning], games=100).history
    assert history["games"] == [0, 1, 2, 5, 10, 20, 30, 50, 75, 100]
    assert history["error"][0] == 0.5 > history["error"][-1]
    assert history["wins"][-1] == 0.5


def test_self_play_is_seeded_and_leaves_its_features_alone():
    start = gt.Features(gt.games.DiceRace(), {"lead": 1})
    one, again, other = (
        gt.self_play(gt.games.DiceRace(), start, games=5, seed=s) for s in (1, 1, 2)
    )
    assert one.weights == again.weights != other.weights
    assert (
        one.checkpoints[0] == start.weights == gt.Features(gt.games.DiceRace(), {"lead": 1}).weights
    )


def test_self_play_on_a_students_games():
    nim = Nim([2, 3])
    learned = gt.self_play(nim, [lambda s, p: 1 if len(set(s["heaps"])) == 1 else -1], games=50)
    assert gt.policy_value(nim, learned, "minimax") == 1
    pig = gt.self_play(Pig(8), {"points": lambda s, p: s[2] if p == s[1] else -s[2]}, games=50)
    assert pig.between == (0, 1)
    assert pig.weights["points"] > 0


def test_a_bar_is_silent_outside_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr("gametree.progress_bar._PATIENCE", 0)
    gt.match(gt.games.Halving(), "random", "random")
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: gt.match(gt.games.Halving(), "random", "random", games=0), "1 or more"),
        (lambda: gt.Features(gt.games.Halving()), "has no features"),
        (lambda: gt.Features({"f": lambda state: 1}), r"'f' must be a function of \(state, player"),
        (lambda: gt.Features(gt.games.TicTacToe(), {"center": 1}), "Did you mean 'centre'"),
        (lambda: gt.Features(gt.games.TicTacToe(), [1, 2]), "one number for each"),
        (lambda: gt.Features(gt.games.TicTacToe(), [1, 2, 3, math.nan]), "not finite"),
        (lambda: gt.Features(gt.games.TicTacToe(), between=(1, 0)), "low, high"),
        (lambda: gt.Features({"f": lambda s, p: None})(1, 2), "'f' gave None"),
        (lambda: gt.fit(gt.games.TicTacToe(), values={}), "no unfinished game"),
        (lambda: gt.self_play(gt.games.DiceRace(), step=0), "above 0"),
        (lambda: gt.self_play(gt.games.DiceRace(), explore=10), "not a chance"),
    ],
)
def test_bad_input(call, words):
    with pytest.raises(gt.GameTreeError, match=words):
        call()
