"""Policies on trees and games. The bins game is from Stanford's CS221."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gametree as gt
from small_games import Explicit, Nim

leaves = st.integers(-3, 3)
ragged = st.lists(
    st.recursive(leaves, lambda below: st.lists(below, min_size=1, max_size=3), max_leaves=8),
    min_size=1,
    max_size=3,
)


@pytest.fixture
def bins():
    return gt.load("bins")


@pytest.mark.parametrize(
    ("opponent", "best", "value"), [("partner", "A", 50), ("minimax", "B", 1), ("random", "C", 5)]
)
def test_the_best_bin_depends_on_the_opponent(bins, opponent, best, value):
    reply = gt.policy(bins, "expectimax", against=opponent)
    assert reply["Start"] == reply("Start") == best
    assert gt.policy_value(bins, reply, opponent) == value


@pytest.mark.parametrize(
    ("p", "best"), [("0.33", "B"), ("0.34", "C"), ("0.56", "C"), ("0.57", "A")]
)
def test_the_best_bin_as_the_chance_of_the_larger_number_grows(bins, p, best):
    def opponent(node):
        return dict(zip(bins.children(node), (1 - Fraction(p), Fraction(p)), strict=True))

    assert gt.policy(bins, "expectimax", against=opponent)["Start"] == best


def test_policy_against_policy_on_the_bins(bins):
    pairs = product(["minimax", "expectimax"], ["minimax", "random"])
    assert [gt.policy_value(bins, *pair) for pair in pairs] == [1, 2, -5, 5]


@pytest.mark.parametrize(("noise", "value"), [(0, 1), (0.4, Fraction(13, 5)), (0.5, 3), (1, 5)])
def test_the_gamble_pays_above_half_noise(noise, value):
    tree = gt.load("safe-or-gamble")
    assert gt.policy_value(tree, {tree.root: "gamble"}, gt.policy(tree, noise=noise)) == value


@settings(max_examples=60)
@given(ragged, st.sampled_from([["max", "min"], ["min", "max"], ["max", "chance", "min"]]))
def test_minimax_is_safe_and_expectimax_is_best(data, levels):
    tree = gt.build(data, levels=levels)
    trace = gt.expectiminimax(tree)
    assert gt.policy(tree)[tree.root] == trace.best_child
    assert gt.policy_value(tree, "minimax", "minimax") == trace.value
    assert gt.policy_value(tree, "random", "minimax") <= trace.value
    safe = gt.policy_value(tree, "minimax", "random")
    assert trace.value <= safe <= gt.policy_value(tree, "expectimax", "random")
    for player in ("max", "min"):
        assert gt.expectiminimax(gt.strategy(tree, player=player)).value == trace.value


def test_a_strategy_keeps_ids_and_every_reply():
    tree = gt.build([[[4, 6], [7, 2]], [[3, 1], [9, 5]]])
    assert set(gt.strategy(tree)) == {"A", "B", "D", "E", "L2", "L3"}
    assert gt.strategy(tree, player="min").leaves == ["L1", "L2", "L5", "L6"]
    assert len(tree) == 15


def test_a_mixed_strategy_is_a_chance_node(bins):
    mixed = gt.strategy(bins, {"Start": {"A": 0, "B": 0.25, "C": 0.75}})
    assert mixed.children("Start") == ["B", "C"]
    assert gt.expectiminimax(mixed).value == Fraction(-7, 2)


def test_infinite_leaves():
    assert gt.policy_value(gt.build([["inf", 2], ["-inf", 5]]), "minimax", "random") == float("inf")
    with pytest.raises(gt.GameTreeError, match="no average"):
        gt.policy_value(gt.build(["inf", "-inf"]), "random", "random")


def test_random_tic_tac_toe_exactly():
    # X wins 737/1260 of random games and O wins 121/420.
    value = gt.policy_value(gt.games.TicTacToe(), "random", "random")
    assert value == Fraction(737, 1260) - Fraction(121, 420)


def test_the_quickest_win_and_the_slowest_loss():
    perfect = gt.policy(gt.games.TicTacToe())
    assert perfect(".X./.O./OXX") == 2
    assert perfect("XXO/OX./O..") in (7, 8)
    assert perfect("XO./.X./...") == 8


def test_a_game_and_its_tree_agree():
    game = gt.games.Halving(9)
    tree = gt.build(game)
    for pair in [("minimax", "minimax"), ("random", "random"), ("expectimax", "random")]:
        assert gt.policy_value(game, *pair) == gt.policy_value(tree, *pair)


def test_a_solution_or_a_search_serves_as_a_policy():
    game = gt.games.Halving(11)
    assert gt.policy_value(game, gt.solve(game), "random") == 1
    assert gt.policy_value(game, lambda state: gt.choose(game, state, depth=12), "minimax") == 1


def test_states_and_moves_that_are_lists():
    game = Nim([1, 2])
    assert gt.policy(game)(game.initial) == [1, 1]
    assert gt.policy_value(game, gt.policy(game, noise=0.3), "minimax") == Fraction(3, 5)


def test_a_chance_cycle_is_within_the_tolerance_even_when_it_is_slow():
    moves = {"a": [("a", 0.99), ("won", 0.0075), ("lost", 0.0025)]}
    game = Explicit(moves, {"won": 1, "lost": -1}, rolls={"a"})
    assert gt.policy_value(game, "random", "random") == pytest.approx(0.5, abs=2e-9)


def test_endless_play_is_a_draw():
    game = Explicit({"a": ["B", "won"], "B": ["a"]}, {"won": 1})
    assert gt.policy_value(game, {"a": "B"}, {}) == 0


def test_the_dice_race_between_perfect_players():
    perfect = gt.policy(gt.games.DiceRace())
    value = gt.policy_value(gt.games.DiceRace(), perfect, perfect)
    assert round((1 + value) / 2, 5) == 0.54487


@pytest.mark.parametrize(
    ("first", "words"),
    [
        ("minmax", "Did you mean 'minimax'"),
        ({}, "no move for 'Start'"),
        ({"Start": "D"}, "plays 'D' in 'Start'"),
        (lambda node: None, "plays None"),
        ({"Start": {"A": 0.5, "B": 0.4}}, "sum to 0.9"),
        ({"Start": {"A": 1.5, "B": -0.5}}, "from 0 to 1"),
        ({"Start": {}}, "sum to 0"),
        (7, "not a policy"),
        (lambda state, player: 0, "not a policy"),
    ],
)
def test_a_bad_policy_is_named(bins, first, words):
    with pytest.raises(gt.GameTreeError, match=words):
        gt.policy_value(bins, first, "random")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: gt.policy(gt.build([1, 2]), noise=2), "not a chance"),
        (lambda: gt.policy(gt.build([1, 2]), against="random"), "Only 'expectimax'"),
        (lambda: gt.policy(gt.build([1, "?"])), "L2 holds"),
        (lambda: gt.policy(gt.build([(1, 2), (3, 4)], players=2)), "gt.maxn"),
        (lambda: gt.policy([[1, 2], [3, 4]]), "gt.build"),
        (lambda: gt.policy(gt.games.DiceRace())(gt.games.DiceRace().initial), "a roll is due"),
        (lambda: gt.strategy(gt.games.TicTacToe()), "gt.build"),
    ],
)
def test_bad_input(call, words):
    with pytest.raises(gt.GameTreeError, match=words):
        call()


def test_perfect_play_in_a_vast_game_is_refused_before_any_state_is_listed():
    four = gt.games.ConnectFour()
    with pytest.raises(gt.GameTreeError, match="far past the limit"):
        gt.policy(four)(four.initial)


def last_move(game, state, depth=2):
    return game.actions(state)[-1]


@pytest.mark.parametrize(
    "player",
    [
        last_move,
        lambda g, s: last_move(g, s),
        lambda state, game: last_move(game, state),
        lambda game, state=None: last_move(game, state),
        lambda state, game=gt.games.TicTacToe(): last_move(game, state),  # noqa: B008
    ],
)
def test_a_function_of_game_and_state_is_a_policy(player):
    game = gt.games.TicTacToe()
    assert gt.policy(game, player)(game.initial) == 8
    assert gt.match(game, player, player, games=2).wins == 2
    board = gt.play(game, player, first="computer")
    assert board.state == ".../.../..X"


def test_choose_itself_is_a_policy():
    assert gt.match(gt.games.TicTacToe(), gt.choose, "random", games=4, swap=True).losses == 0


def test_a_parameter_too_many_is_named():
    with pytest.raises(gt.GameTreeError, match="needs a default value"):
        gt.match(gt.games.TicTacToe(), lambda game, state, depth: 0, "random")
