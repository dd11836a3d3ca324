"""Each opponent of the ladder against the one before, and what the clock costs a player.

Run it with `python benchmarks/ladder.py`, or give another number of games than 100.
"""

import sys
import time
from functools import partial
from itertools import pairwise

import gametree as gt
from gametree.guard import run_guarded


def leaves(game, state, depth):
    """A plain recursion outside the package, as a student's would be."""
    moves = game.actions(state) if depth else []
    return sum(leaves(game, game.result(state, move), depth - 1) for move in moves) or 1


def cpu_seconds(call):
    began = time.process_time()
    call()
    return time.process_time() - began


def main():
    game, games = gt.games.Othello(), int(sys.argv[1]) if sys.argv[1:] else 100
    for pair in pairwise(gt.ladder(game).items()):
        (weaker, _), (stronger, _) = pair
        began = time.process_time()
        match = gt.tournament(game, dict(pair), games=games, seconds=None).match(stronger)
        low, high = match.interval
        print(
            f"{stronger} against {weaker}: {match.score:.0%} ({low:.0%} to {high:.0%}), "
            f"{(time.process_time() - began) / games:.3f} CPU seconds a game",
            flush=True,
        )
    search = partial(leaves, game, game.initial, 6)
    times = [(cpu_seconds(search), cpu_seconds(lambda: run_guarded(search, 60))) for _ in range(15)]
    bare, timed = map(min, zip(*times, strict=True))
    print(f"On the clock, a search takes {timed / bare:.2f} times as long.")


if __name__ == "__main__":
    main()
