"""In a game that has `win`, no estimate outranks a win."""

import math
from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

import gametree as gt

STATES = [
    state for state in gt.solve(gt.games.TicTacToe()) if not gt.games.TicTacToe().is_terminal(state)
]


class Subclass(gt.games.TicTacToe):
    pass


class Points(gt.games.TicTacToe):
    """A win is 1, a draw is a half and a loss is 0."""

    def utility(self, state, player):
        return (super().utility(state, player) + 1) / 2


def test_no_win_is_passed_up():
    game = gt.games.TicTacToe()
    for state in STATES:
        player = game.to_move(state)
        wins = [m for m in game.actions(state) if game.utility(game.result(state, m), player) == 1]
        if wins:
            found = gt.choose(game, state, depth=1, evaluate=game.open_lines)
            assert (found.move in wins, found.value) == (True, 1)


@settings(max_examples=40)
@given(
    st.sampled_from([gt.games.TicTacToe(), Subclass(), Points()]),
    st.sampled_from(STATES),
    st.integers(1, 3),
    st.sampled_from([1, 0.37, 10**6]),
    st.booleans(),
)
def test_every_search_plays_as_if_a_win_were_worth_far_more(game, state, depth, scale, quickest):
    draw = game.utility("XOX/XOO/OXX", "X")

    def evaluate(state, player):
        return draw + scale * game.open_lines(state, player)

    options = {"depth": depth, "quickest": quickest}
    right = gt.choose(
        gt.games.TicTacToe(win=100), state, evaluate=game.open_lines, **options
    ).best_moves
    found = gt.choose(game, state, evaluate=evaluate, **options)
    assert found.best_moves == right
    assert found.trace.best_move == found.move
    if not quickest:
        tree = gt.build(game, state=state, depth=depth, evaluate=evaluate)
        assert gt.minimax(tree).best_move == right[0]


def test_an_infinite_estimate_is_short_of_a_win():
    options = {"depth": 1, "evaluate": lambda state, player: math.inf}
    assert gt.choose(gt.games.TicTacToe(), "OO./XX./...", quickest=False, **options).best_moves == [
        5
    ]
    assert gt.minimax(gt.build(gt.games.TicTacToe(), state="OO./XX./...", **options)).best_move == 5


def test_an_estimate_is_shown_as_given_or_in_tenths_beside_a_win():
    game = gt.games.TicTacToe()
    found = gt.choose(game, depth=1, evaluate=game.open_lines)
    assert found.value == found.trace.value == 4
    tree = gt.build(game, state="OO./XX./...", depth=1, evaluate=lambda state, player: 3)
    assert {estimate for _, estimate in tree.nodes(data="estimate")} == {Fraction(3, 10), None}


def test_with_dice_an_estimate_counts_as_just_under_a_win():
    game = gt.games.DiceRace()
    assert 0.99 < gt.choose(game, depth=3, evaluate=lambda state, player: 5).value < 1


def test_the_last_caption_tells_the_whole_work():
    game = gt.games.ConnectFour()
    found = gt.choose(game, "3", depth=4, evaluate=game.evaluate)
    assert f"after visiting {found.nodes:,} nodes in all" in found.trace[-1].graph["narration"]
