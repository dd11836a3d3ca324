"""Othello, against published counts and a plain version of its rules."""

import random

import pytest

import gametree as gt

DIRECTIONS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


def plain_moves(rows, player):
    """Each legal move, with the board after it."""
    cells = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
    other, moves = "XO".replace(player, ""), {}
    for r, c in (cell for cell, mark in cells.items() if not mark):
        turned = []
        for down, right in DIRECTIONS:
            n = 1
            while cells.get((r + n * down, c + n * right)) == other:
                n += 1
            if cells.get((r + n * down, c + n * right)) == player:
                turned += [(r + k * down, c + k * right) for k in range(1, n)]
        if turned:
            after = cells | dict.fromkeys([*turned, (r, c)], player)
            moves[f"{'abcdefgh'[c]}{r + 1}"] = list(after.values())
    return moves


def test_the_lines_of_play_on_the_full_board_are_as_many_as_is_known():
    game, counts = gt.games.Othello(8), []
    states = [game.initial]
    for _ in range(6):
        states = [game.result(state, move) for state in states for move in game.actions(state)]
        counts.append(len(states))
    assert counts == [4, 12, 56, 244, 1396, 8200]


@pytest.mark.parametrize("size", [4, 6, 8])
def test_random_games_follow_the_plain_rules(size):
    game, dice, passes = gt.games.Othello(size), random.Random(0), 0
    for _ in range(80 // size):
        state, played = game.initial, []
        while True:
            rows, player = game.picture(state).rows, game.to_move(state)
            mine, theirs = plain_moves(rows, player), plain_moves(rows, "XO".replace(player, ""))
            assert game.actions(state) == (list(mine) or ["pass"] * bool(theirs))
            assert game.is_terminal(state) == (not mine and not theirs)
            assert game.features["mobility"](state, player) == len(mine) - len(theirs)
            assert -1 < game.evaluate(state, "X") == -game.evaluate(state, "O") < 1
            if game.is_terminal(state):
                break
            played.append(move := dice.choice(game.actions(state)))
            state, passes = game.result(state, move), passes + (move == "pass")
            assert move == "pass" or [*sum(game.picture(state).rows, ())] == mine[move]
        lead = sum(row.count("X") - row.count("O") for row in rows)
        assert game.utility(state, "X") == -game.utility(state, "O") == (lead > 0) - (lead < 0)
        assert len(game.squares(state, "X")) - len(game.squares(state, "O")) == lead
        assert game.state(" ".join(played)) == state
        assert game.state("".join(played).replace("pass", "").upper()) == state
    assert passes


def test_a_square_beside_a_corner_counts_until_the_corner_is_taken():
    game = gt.games.Othello(4)
    risky, corners = game.features["beside corners"], game.features["corners"]
    assert [risky(game.state(moves), "X") for moves in ("b1", "b1 a1")] == [3, 1]
    assert corners(game.state("b1 a1"), "O") == 1


def test_a_player_may_reorder_its_moves():
    game = gt.games.Othello()
    game.actions(game.initial).reverse()
    assert game.actions(game.initial)[0] == "c2"


@pytest.mark.parametrize(
    ("act", "words"),
    [
        (lambda: gt.games.Othello(5), "4, 6 or 8"),
        (lambda: gt.games.Othello().state("a1"), "Choose from"),
        (lambda: gt.games.Othello().state("pass"), "Choose from"),
        (lambda: gt.games.Othello().state(3), "Write the moves"),
        (lambda: gt.games.Othello().result(gt.games.Othello().initial, [2, 1]), "not a move"),
        (lambda: gt.solve(gt.games.Othello()), "far past"),
    ],
)
def test_bad_input_is_named(act, words):
    with pytest.raises(gt.GameTreeError, match=words):
        act()
