"""`gt.choose` beside OpenSpiel's alpha_beta_search and easyAI's Negamax, in one run.

    pip install ".[benchmark]"
    python benchmarks/engine.py

Each peer plays its own implementation of the game: OpenSpiel's is C++, and easyAI's is Python.
easyAI has its transposition table on. Its Connect Four is slow, so it sits out the deep rows,
and it also runs on our rules, which sets its search apart from its games.
Times are CPU time, the best of several turns taken in rotation. All must agree on the value.
Our games' caches are emptied before each turn, except in the row of later calls.
The second table is in spiel_games.py, and the third in own_games.py.
"""

import gc
import sys
import time
from functools import partial

import easyAI
import easyAI.games
import own_games
import pyspiel
import spiel_games
from open_spiel.python.algorithms import minimax as spiel

import gametree as gt
from gametree.extras.games.helpers import Memo

ONLY_PRUNING = {"ordering": False, "deepening": False, "table": False, "quickest": False}
MIDDLE_GAME = (3, 3, 2, 4, 4, 2, 3, 3)
SECONDS_A_ROW = 3

# The one evaluation: each disc counts the lines of four through its cell. WEIGHTS[column][row]
EDGE, NEXT, INNER = (3, 4, 5, 5, 4, 3), (4, 6, 8, 8, 6, 4), (5, 8, 11, 11, 8, 5)
WEIGHTS = (EDGE, NEXT, INNER, (7, 10, 13, 13, 10, 7), INNER, NEXT, EDGE)
CELLS = [(column, row) for column in range(7) for row in range(6)]
PLANES = [
    (bit, sum(1 << 7 * column + row for column, row in CELLS if WEIGHTS[column][row] & bit))
    for bit in (1, 2, 4, 8)
]


def weigh_ours(state, player):
    mine, theirs, total = state[0], state[0] ^ state[1], 0
    for bit, plane in PLANES:
        total += bit * ((mine & plane).bit_count() - (theirs & plane).bit_count())
    return (total if player == state[2] else -total) / 1000


def weigh_spiel(state):
    heights, total, sign = [0] * 7, 0, 1
    for column in state.history():
        total += sign * WEIGHTS[column][heights[column]]
        heights[column] += 1
        sign = -sign
    return total / 1000


def weigh_easy(game):
    board, signs = game.board.T.tolist(), {0: 0, game.current_player: 1, game.opponent_index: -1}
    return sum(signs[board[column][row]] * WEIGHTS[column][row] for column, row in CELLS) / 1000


class OurRules(easyAI.TwoPlayerGame):
    """One of our games in easyAI's terms."""

    def __init__(self, game, state):
        self.game, self.states, self.current_player = game, [state], 1

    def possible_moves(self):
        return list(self.game.actions(self.states[-1]))

    def make_move(self, move):
        self.states.append(self.game.result(self.states[-1], move))

    def unmake_move(self, move):
        self.states.pop()

    def is_over(self):
        return self.game.is_terminal(self.states[-1])

    def ttentry(self):
        return self.states[-1]


class EasyTicTacToe(easyAI.games.TicTacToe):
    def ttentry(self):
        return tuple(self.board)


class EasyConnectFour(easyAI.games.ConnectFour):
    def ttentry(self):
        return self.board.tobytes()


def negamax(position, depth, scoring):
    search = easyAI.Negamax(depth, scoring, tt=easyAI.TranspositionTable())
    search(position)
    return max(-1, min(1, search.alpha))  # it adds a little to a win that comes soon


def easy_on_its_own(name, moves, depth, weighed):
    position = (EasyTicTacToe if name == "tic_tac_toe" else EasyConnectFour)([None, None])
    for move in moves:
        position.play_move(move)
    return negamax(
        position, depth, lambda at: -1 if at.lose() else weigh_easy(at) if weighed else 0
    )


def easy_on_ours(game, state, depth, weighed):
    def scoring(at):
        now = at.states[-1]
        if game.is_terminal(now):
            return game.utility(now, game.to_move(now))
        return weigh_ours(now, game.to_move(now)) if weighed else 0

    return negamax(OurRules(game, state), depth, scoring)


def open_spiel(name, moves, depth, weighed):
    game = pyspiel.load_game(name)
    state = game.new_initial_state()
    for move in moves:
        state.apply_action(move)
    evaluate = weigh_spiel if weighed else lambda state: 0
    return lambda: spiel.alpha_beta_search(game, state, evaluate, depth)[0]


def spiel_nodes(search):
    calls, plain = 0, spiel._alpha_beta

    def counted(*args, **keywords):
        nonlocal calls
        calls += 1
        return plain(*args, **keywords)

    spiel._alpha_beta = counted
    try:
        search()
    finally:
        spiel._alpha_beta = plain
    return calls


def forget(game):
    """Empty a game's caches, so that an earlier turn is no help."""
    for memo in vars(game).values():
        if isinstance(memo, Memo):
            memo.clear()
    for function in (game.soonest_wins, *vars(sys.modules[game.__module__]).values()):
        if hasattr(function, "cache_clear"):
            function.cache_clear()


def race(contenders, cold):
    """The best time of each, in milliseconds."""
    best, values, began = dict.fromkeys(contenders, float("inf")), set(), time.process_time()
    for turn in range(15):
        if turn >= 2 and time.process_time() - began > SECONDS_A_ROW:
            break
        for name, run in contenders.items():
            if cold:
                forget(cold)
            gc.collect()
            start = time.process_time()
            value = run()
            best[name] = min(best[name], 1000 * (time.process_time() - start))
            values.add(round(value, 6))
    assert len(values) == 1, f"The values differ: {values}"
    return best


def row(title, name, depth, *, moves=(), weighed=False, cold=True):
    game = gt.games.TicTacToe() if name == "tic_tac_toe" else gt.games.ConnectFour()
    state = game.initial
    for move in moves:
        state = game.result(state, move)
    ours = partial(gt.choose, game, state, depth=depth, evaluate=weigh_ours if weighed else None)
    contenders = {
        "spiel": open_spiel(name, moves, depth, weighed),
        "plain": lambda: ours(**ONLY_PRUNING).value,
        "full": lambda: ours().value,
        "once": lambda: ours(deepening=False).value,
        "borrowed": partial(easy_on_ours, game, state, depth, weighed),
    }
    nodes = ours(**ONLY_PRUNING).nodes
    assert nodes == spiel_nodes(contenders["spiel"]), "The nodes differ."
    if name == "tic_tac_toe" or nodes < 5000:
        contenders["easy"] = partial(easy_on_its_own, name, moves, depth, weighed)
    ms = race(contenders, game if cold else None)
    peer = min(ms["spiel"], ms.get("easy", ms["spiel"]))
    times = (f"{ms[key]:.1f}" if key in ms else "–" for key in ("spiel", "easy", "plain", "full"))
    ratios = [ms["spiel"] / ms["plain"], peer / ms["full"], peer / ms["once"]]
    ratios.append(ms["borrowed"] / ms["full"])
    cells = [
        title,
        depth,
        f"{nodes:,}",
        f"{ours().nodes:,}",
        *times,
        *(f"{ratio:.1f}×" for ratio in ratios),
    ]
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def speed():
    print(
        "| Search | Depth | Nodes | Nodes, all on | OpenSpiel, ms | easyAI, ms | Pruning only, ms "
        "| All on, ms | Same nodes, against OpenSpiel | All on, against the faster peer "
        "| The same without deepening | All on, against easyAI on our rules |\n" + "|---" * 12 + "|"
    )
    row("Tic-tac-toe, later calls", "tic_tac_toe", 9, cold=False)
    row("Tic-tac-toe, first call", "tic_tac_toe", 9)
    for depth in (6, 8, 10):
        row("Connect Four, wins and losses", "connect_four", depth)
    row("The same, 8 moves in", "connect_four", 8, moves=MIDDLE_GAME)
    for depth in (4, 6, 8):
        row("Connect Four, evaluated", "connect_four", depth, weighed=True)
    row("The same, 8 moves in", "connect_four", 6, moves=MIDDLE_GAME, weighed=True)


def punctuality():
    four, chess, dice = gt.games.ConnectFour(), gt.games.Chess(), gt.games.DiceRace()
    for game, evaluate in ((four, four.evaluate), (chess, chess.material), (dice, None)):
        start = time.perf_counter()
        found = gt.choose(game, seconds=1, evaluate=evaluate)
        took = time.perf_counter() - start
        print(f"{type(game).__name__}, given 1 s: {took:.3f} s, to depth {found.depth}")


def memory(seconds=20):
    game, blocks = gt.games.ConnectFour(), []
    start, before = time.perf_counter(), sys.getallocatedblocks()

    def evaluate(state, player):
        if time.perf_counter() - start > 2 * (len(blocks) + 1):
            blocks.append(f"{(sys.getallocatedblocks() - before) / 1000:.0f}")
        return weigh_ours(state, player)

    found = gt.choose(game, seconds=seconds, evaluate=evaluate)
    print(f"Thousands of objects held, every 2 s over {found.nodes:,} nodes: {', '.join(blocks)}")


if __name__ == "__main__":
    for table in (speed, spiel_games.table, own_games.table):
        table()
        print()
    punctuality()
    memory()
