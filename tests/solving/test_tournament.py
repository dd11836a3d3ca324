"""Tournaments: the schedule, the scores and the forfeits."""

import random
import signal
import sys
from collections import Counter
from contextlib import suppress

import pytest

import gametree as gt


def first(game, state):
    return game.actions(state)[0]


def anyhow(game, state):
    return random.choice(game.actions(state))


class Heap:
    """Take one or two. The state is a list, which a player could change."""

    def __init__(self):
        self.initial = [12, "A"]

    def to_move(self, state):
        return state[1]

    def actions(self, state):
        return [1, 2][: state[0]]

    def result(self, state, take):
        return [state[0] - take, "AB".replace(state[1], "")]

    def is_terminal(self, state):
        return not state[0]

    def utility(self, state, player):
        return int(player != state[1])


def test_every_pair_plays_the_same_openings_from_both_sides():
    game = gt.games.Othello()
    result = gt.tournament(game, {"a": first, "b": anyhow, "c": "random"}, games=6, seconds=None)
    seats = Counter((*r.players.values(), *r.moves[: r.opening]) for r in result.games)
    assert (len(result.games), len(seats), len({seat[2:] for seat in seats})) == (18, 18, 3)
    points = Counter()
    for record in result.games:
        assert record.states[-1] == game.state(" ".join(record.moves))
        for side, name in record.players.items():
            points[name] += (game.utility(record.states[-1], side) + 1) / 2
    assert result.scores == {name: total / 12 for name, total in points.items()}
    assert list(result.scores.values()) == sorted(result.scores.values(), reverse=True)
    assert result.match("a", "b").wins == result.match("b", "a").losses
    assert (result.match("a", "b").games, len(repr(result).splitlines())) == (6, 4)


@pytest.mark.parametrize("game", [gt.games.Othello(4), gt.games.DiceRace()])
def test_a_seed_repeats_even_players_that_draw_at_random(game):
    def moves(seed):
        result = gt.tournament(game, {"a": anyhow, "b": "random"}, games=4, seconds=60, seed=seed)
        return [record.moves for record in result.games]

    before = random.getstate()
    assert moves(1) == moves(1) != moves(2)
    assert random.getstate() == before


def test_no_usual_opening_loses_tic_tac_toe_for_perfect_play():
    result = gt.tournament(gt.games.TicTacToe(), {"best": "minimax", "any": "random"}, seconds=1e-6)
    assert result.match("best").losses == 0
    assert result.scores["best"] > 0.75


def test_only_one_player_s_games_and_a_tree():
    players = {"a": "minimax", "b": "random", "c": "partner"}
    result = gt.tournament(gt.build([[3, 5], [-2, 9]]), players, games=2, only="a")
    assert [result.match(name).games for name in "abc"] == [4, 2, 2]
    assert {record.opening for record in result.games} == {0}


def test_repeated_games_are_pointed_out():
    result = gt.tournament(
        gt.games.Othello(4), {"a": first, "b": first}, games=8, opening=0, seconds=None
    )
    assert "6 repeated another" in repr(result)
    twice = gt.tournament(
        gt.games.Othello(4), {"a": first, "b": first}, games=2, opening=0, seconds=None
    )
    assert result.match("a").interval == twice.match("a").interval


@pytest.mark.parametrize("seconds", [None, 60])
@pytest.mark.parametrize("swallowed", [(), (KeyboardInterrupt,)])
def test_ctrl_c_keeps_the_games_that_were_finished(seconds, swallowed):
    calls = []

    def interrupted(game, state):
        calls.append(state)
        if len(calls) == 4:
            with suppress(*swallowed):
                signal.raise_signal(signal.SIGINT)
        return first(game, state)

    players = {"a": interrupted, "b": first, "c": first}
    result = gt.tournament(gt.games.Halving(2), players, games=4, seconds=seconds)
    assert (len(result.games), result.forfeits, set(result.scores)) == (3, [], {"a", "b"})
    assert "interrupted, with 9 games still to play" in repr(result)
    assert "still to play" in result._repr_mimebundle_()[0]["text/html"]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "game", [gt.games.TicTacToe(), gt.games.ConnectFour(4, 4), Heap(), gt.games.Halving(9)]
)
def test_a_player_may_do_what_check_code_allows(game, order):
    def search(game, state, depth=2):
        if game.terminal_test(state) or not depth:
            is_over = game.terminal_test(state)
            return game.utility(state, game.to_move(state)) if is_over else 0, None
        moves = game.actions(state)
        moves.reverse()
        scored = [(-search(game, game.result(state, m), depth - 1)[0], m) for m in moves]
        return max(scored, key=lambda pair: pair[0])

    def moves(player):
        result = gt.tournament(game, {"a": player, "b": "random"}, games=4, seconds=None)
        assert not result.forfeits
        return [record.moves for record in result.games], gt.match(game, player, "random", games=4)

    with_value = moves(lambda game, state: search(game, state)[::order])
    assert with_value == moves(lambda game, state: search(game, state)[1])


def test_a_player_s_game_is_still_the_game():
    def player(game, state):
        assert isinstance(game, gt.games.Othello)
        assert not game.chances(state)
        return gt.choose(game, state, depth=1, evaluate=game.evaluate)

    assert not gt.tournament(
        gt.games.Othello(4), {"a": player, "b": first}, games=1, seconds=None
    ).forfeits


def endless(game, state):
    while True:
        state = list(state)


def spoil(game, state):
    state[0] = 1
    return 1


def give_up(game, state):
    raise KeyboardInterrupt


def recur(game, state):
    return recur(game, state)


@pytest.mark.parametrize(
    ("player", "reason"),
    [
        (lambda state: 1 / 0, "raised ZeroDivisionError: division by zero, in <lambda>, at `"),
        (lambda state: sys.exit(), "raised SystemExit"),
        (recur, "raised RecursionError"),
        (lambda state: None, "played None, where the moves are [1, 2]"),
        (lambda state: (0.5, 3), "played (0.5, 3)"),
        (lambda state: (1, 2) if state[0] > 1 else (1, 1), "gave two things"),
        (give_up, "raised KeyboardInterrupt, in give_up"),
        (lambda state: {1: 0.3}, "played {1: 0.3}"),
        (spoil, "changed the state"),
        (endless, "took more than 0.05 s, and was stopped in endless"),
    ],
)
def test_a_fault_forfeits_the_game_and_the_tournament_goes_on(player, reason):
    game, players = Heap(), {"bad": player, "b": "random", "c": "random"}
    result = gt.tournament(game, players, games=2, seconds=0.05 if player is endless else 60)
    assert (result.scores["bad"], len(result.forfeits), len(result.games)) == (0, 4, 6)
    assert all(record.forfeit.startswith(reason) for record in result.forfeits)
    assert f"bad forfeited 4 games. In .games[0] it {reason}" in repr(result)
    assert game.initial == result.games[0].states[0] == [12, "A"]


def test_a_move_left_on_a_chess_board_is_a_change():
    pytest.importorskip("chess")

    def untidy(game, state):
        move = first(game, state)
        state.board.push(move.move)
        return move

    result = gt.tournament(
        gt.games.Chess(), {"a": untidy, "b": first}, games=1, opening=0, seconds=None
    )
    assert result.games[0].forfeit == "changed the state that it was given"


def test_a_dict_with_a_gap_forfeits():
    result = gt.tournament(gt.games.Halving(9), {"a": {}, "b": "random"}, games=2, opening=0)
    assert all("has no move for" in record.forfeit for record in result.games)


def test_a_game_that_never_ends_is_a_draw():
    game = Heap()
    game.result = lambda state, take: [12, "AB".replace(state[1], "")]
    result = gt.tournament(game, {"a": "random", "b": "random"}, games=1)
    assert (result.scores, result.match("a").unfinished) == ({"a": 0.5, "b": 0.5}, 1)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"players": [first, first]}, "must name two or more"),
        ({"players": {"a": first}}, "must name two or more"),
        ({"players": {"a": first, "b": "randm"}}, "The player 'b'.*Did you mean 'random'"),
        ({"players": {"a": first, "b": 3}}, "The player 'b'.*not a policy"),
        ({"games": 0}, "games=0"),
        ({"games": 10**9}, "past the limit of 1,000,000 games"),
        ({"seconds": 0}, "seconds=0 must be a number above 0"),
        ({"opening": 10}, "smaller opening="),
        ({"only": "c"}, "only='c'"),
        ({"state": "XXX/OO./..."}, "is over"),
    ],
)
def test_bad_input_is_named(options, words):
    with pytest.raises(gt.GameTreeError, match=words):
        gt.tournament(gt.games.TicTacToe(), **{"players": {"a": first, "b": first}} | options)


def test_a_policy_that_is_named_is_not_on_the_clock():
    result = gt.tournament(
        gt.games.TicTacToe(), {"uct": "mcts", "any": "random"}, games=1, seconds=1e-6
    )
    assert (len(result.games), result.forfeits) == (1, [])


def test_names_and_errors_stay_text():
    def loud(state):
        raise ValueError("<script>")

    result = gt.tournament(
        gt.games.TicTacToe(), {"a": first, "b": "random", '"<b>': loud}, games=2, seconds=None
    )
    data, _ = result._repr_mimebundle_()
    assert "image/png" in data
    assert "ValueError: &lt;script&gt;" in data["text/html"]
    assert "<b>" not in data["text/html"]
