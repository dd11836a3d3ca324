"""`gt.choose` and its traces, against a minimax written out here."""

import random
from fractions import Fraction
from functools import cache
from itertools import product

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gametree as gt

SWITCHES = ("pruning", "ordering", "deepening", "table", "quickest")
COMBINATIONS = [dict(zip(SWITCHES, on, strict=True)) for on in product((False, True), repeat=5)]
ONLY_PRUNING = dict.fromkeys(SWITCHES[1:], False)
FOREVER = 99


class RandomGame:
    """A state is met at many depths, a player may move twice, and some states are rolls."""

    initial = 0

    def __init__(self, seed, dice=False, loops=False):
        rng, size = random.Random(seed), 16
        self.mover = [rng.choice("ab") for _ in range(size)]
        self.worth = [rng.randint(-2, 2) for _ in range(size)]
        self.rolls = [dice and rng.random() < 0.3 for _ in range(size)]
        self.next = [
            []
            if state >= size - 3 or (state and rng.random() < 0.15)
            else [
                rng.randrange(0 if loops else state + 1, min(state + 6, size))
                for _ in range(rng.randint(1, 3))
            ]
            for state in range(size)
        ]

    def to_move(self, state):
        return self.mover[state]

    def actions(self, state):
        return range(len(self.next[state]))

    def chances(self, state):
        total = sum(move + 1 for move in self.actions(state))
        rolls = self.actions(state) if self.rolls[state] else ()
        return [(move, Fraction(move + 1, total)) for move in rolls]

    def result(self, state, action):
        return self.next[state][action]

    def is_terminal(self, state):
        return not self.next[state]

    def utility(self, state, player):
        return self.worth[state] if player == "a" else -self.worth[state]


def oracle(game, player, evaluate=None):
    @cache
    def value(state, depth):
        if game.is_terminal(state):
            return game.utility(state, player)
        if depth == 0:
            return evaluate(state, player) if evaluate else 0
        if rolls := getattr(game, "chances", lambda state: ())(state):
            return sum(p * value(game.result(state, roll), depth - 1) for roll, p in rolls)
        pick = max if game.to_move(state) == player else min
        return pick(value(game.result(state, move), depth - 1) for move in game.actions(state))

    return value


def positions(game):
    seen, waiting = {}, [game.initial]
    while waiting:
        if (state := waiting.pop()) not in seen:
            seen[state] = None
            waiting += [game.result(state, move) for move in game.actions(state)]
    return list(seen)


def check(game, state, found, value, depth):
    """The value is minimax's, and every move of the line keeps it."""
    assert found.value == value(state, depth)
    for move in found.line:
        state, depth = game.result(state, move), depth - 1
        assert value(state, depth) == found.value
    assert depth == 0 or game.is_terminal(state) or game.chances(state)


def check_trace(game, found, value, depth, levels=None):
    """At every step, whatever a node says of its value is true."""
    trace = found.inside(levels)
    assert trace.value == trace[-1].nodes[trace.tree.root]["value"] == found.value
    assert trace.best_move == found.move
    for node, level in nx.shortest_path_length(trace.tree, trace.tree.root).items():
        data = trace.tree.nodes[node]
        truth = value(data["state"], depth - level)
        assert data.get("value", "?") in ("?", truth)
        for _, marks in trace.history.changes(node):
            assert marks.known.low <= truth <= marks.known.high
            if claim := trace.history.claim(node, marks):
                holds = {"": truth == claim.value, "≤": truth <= claim.value}
                assert holds.get(claim.sign, truth >= claim.value)
    return trace


def test_every_tic_tac_toe_position():
    game = gt.games.TicTacToe()
    values = {player: oracle(game, player) for player in "XO"}
    for index, state in enumerate(positions(game)):
        value, empty = values[game.to_move(state)], state.count(".")
        # The positions share out the combinations of switches, to save time.
        for switches in COMBINATIONS[index % 16 :: 16]:
            # Plain minimax from the first two moves takes seconds, and is counted below.
            if empty < 8 or switches["pruning"] or switches["table"]:
                found = gt.choose(game, state, **switches)
                check(game, state, found, value, FOREVER)


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.booleans(), st.booleans(), st.integers(1, 7), st.booleans())
def test_random_games_under_every_combination(seed, dice, loops, depth, tiny):
    game = RandomGame(seed, dice, loops)
    evaluate = game.utility if seed % 3 else None
    value = oracle(game, game.to_move(0), evaluate)
    for switches in COMBINATIONS:
        table = {"table": 2} if tiny and switches["table"] else {}
        found = gt.choose(game, 0, depth=depth, evaluate=evaluate, **switches | table)
        check(game, 0, found, value, depth)
        if found.line and not switches["quickest"]:
            worth = [value(game.result(0, move), depth - 1) for move in game.actions(0)]
            assert found.best_moves == [m for m, v in enumerate(worth) if v == found.value]


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.booleans(), st.integers(1, 6), st.sampled_from(COMBINATIONS))
def test_no_label_is_false_in_a_random_game(seed, dice, depth, switches):
    game = RandomGame(seed, dice, loops=seed % 2)
    found = gt.choose(game, 0, depth=depth, evaluate=game.utility, **switches)
    value = oracle(game, game.to_move(0), game.utility)
    trace = check_trace(game, found, value, found.depth, levels=1 + seed % 6)
    assert all(step.graph["narration"] for step in trace)


@settings(max_examples=40)
@given(st.randoms(use_true_random=False), st.integers(0, 14), st.integers(1, 6), st.booleans())
def test_wins_and_losses_in_a_small_connect_four(rng, moves, depth, ordering):
    game = gt.games.ConnectFour(5, 4)
    state = game.initial
    for _ in range(moves):
        after = game.result(state, rng.choice(game.actions(state)))
        state = state if game.is_terminal(after) else after
    found = gt.choose(game, state, depth=depth, ordering=ordering)
    value = oracle(game, game.to_move(state))
    check(game, state, found, value, depth)
    check_trace(game, found, value, found.depth, levels=3)
    plain = gt.choose(game, state, depth=depth, pruning=False, deepening=False)
    assert found.best_moves == plain.best_moves


@pytest.mark.parametrize("state", [".../.../...", "XO./.X./...", ".X./.O./OXX", "XO./.../..."])
@pytest.mark.parametrize("switches", [{}, {"ordering": False}, {"quickest": False}])
def test_no_label_is_false_in_tic_tac_toe(state, switches):
    game = gt.games.TicTacToe()
    found = gt.choose(game, state, **switches)
    value = oracle(game, game.to_move(state))
    check(game, state, found, value, FOREVER)
    check_trace(game, found, value, found.depth)


def test_no_label_is_false_where_a_win_is_possible_but_cannot_be_forced():
    game = gt.games.TicTacToe()
    for state in sorted({*map(game.canonical, positions(game))})[::4]:
        found, value = gt.choose(game, state), oracle(game, game.to_move(state))
        trace = check_trace(game, found, value, found.depth)
        for level, node in enumerate(trace.best_line):
            assert value(trace.tree.nodes[node]["state"], found.depth - level) == found.value


def assert_no_win_is_sooner(game, state, depths):
    mine, theirs = game.soonest_wins(state)
    value = oracle(game, game.to_move(state))
    for depth in depths:
        assert depth >= {1: mine, 0: 0, -1: theirs}[value(state, depth)], (state, depth)


def test_no_tic_tac_toe_win_is_sooner_than_the_game_says():
    game = gt.games.TicTacToe()
    for state in {*map(game.canonical, positions(game))}:
        if not game.is_terminal(state):
            assert_no_win_is_sooner(game, state, range(1, state.count(".") + 1))


@settings(max_examples=40)
@given(st.randoms(use_true_random=True), st.sampled_from([(4, 4), (5, 4), (7, 2), (2, 6)]))
def test_no_connect_four_win_is_sooner_than_the_game_says(rng, size):
    game = gt.games.ConnectFour(*size)
    state = game.initial
    while not game.is_terminal(state):
        assert_no_win_is_sooner(game, state, range(1, 5))
        state = game.result(state, rng.choice(game.actions(state)))


def visited(game, depth=None, evaluate=None):
    trace = gt.alphabeta(gt.build(game, depth=depth, evaluate=evaluate))
    found = gt.choose(game, depth=depth, evaluate=evaluate, **ONLY_PRUNING)
    inside = found.inside(levels=FOREVER)
    states = [[t.tree.nodes[node]["state"] for node in t.returned] for t in (trace, inside)]
    assert states[0] == states[1]
    assert (found.nodes, found.value) == (len(trace.returned), trace.value)
    assert found.move == trace.best_move
    assert found.cuts == sum(event.kind == "cut" for event in trace.events)


@given(st.integers(0, 10**6), st.integers(1, 8))
def test_pruning_alone_visits_what_alphabeta_visits(seed, depth):
    game = RandomGame(seed)
    visited(game, depth, game.utility)


def test_pruning_alone_visits_what_alphabeta_visits_in_our_games():
    visited(gt.games.Halving(20))
    visited(gt.games.TicTacToe(), 3, gt.games.TicTacToe().open_lines)
    visited(gt.games.ConnectFour(), 3, gt.games.ConnectFour().open_lines)


def test_the_node_counts_of_tic_tac_toe():
    assert gt.choose(gt.games.TicTacToe(), **ONLY_PRUNING).nodes == 18_297
    plain = gt.choose(gt.games.TicTacToe(), pruning=False, **ONLY_PRUNING)
    assert (plain.nodes, plain.value, plain.cuts) == (549_946, 0, 0)


@pytest.mark.parametrize(
    ("state", "value", "best"),
    [(".X./.O./OXX", 1, [2]), ("XXO/OX./O..", 1, [7, 8]), ("XO./.X./...", -1, [8])],
)
def test_it_wins_soonest_and_loses_latest(state, value, best):
    for switches in COMBINATIONS:
        found = gt.choose(gt.games.TicTacToe(), state, **switches)
        assert found.value == value
        if switches["quickest"]:
            assert found.move in best
            assert found.best_moves == best
        else:
            assert found.best_moves == list(gt.games.TicTacToe().actions(state))


def test_it_holds_out_where_a_loss_is_worth_0():
    class Points(gt.games.TicTacToe):
        def utility(self, state, player):
            return int(super().utility(state, player) > 0)

    assert gt.choose(Points(), "XO./.X./...").best_moves == [8]


def test_the_halving_game_is_lost_where_the_course_says():
    lost = [n for n in range(1, 31) if gt.choose(gt.games.Halving(n)).value < 0]
    assert lost == [1, 4, 6, 10, 14, 16, 18, 22, 24, 26, 30]


def test_a_long_game_is_followed_to_its_end():
    assert (
        gt.choose(gt.games.Halving(900), **ONLY_PRUNING | {"table": True}).value
        == gt.choose(gt.games.Halving(900)).value
    )


def test_the_dice_race_is_averaged_exactly():
    game = gt.games.DiceRace()
    state = game.result(game.initial, 2)

    def lead(state, player):
        ahead = Fraction(sum(state.mine) - sum(state.theirs), 16)
        return ahead if player == state.player else -ahead

    found, value = gt.choose(game, state, depth=7, evaluate=lead), oracle(game, "X", lead)
    check(game, state, found, value, 7)
    check_trace(game, found, value, 7)
    assert gt.choose(game, depth=2).move is None
