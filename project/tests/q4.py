"""Question 4: an evaluation that beats a rung of the ladder.

Both players search to a fixed depth, the openings are seeded, and the evaluation is limited in
lines of code. So the mark is the same on a slow computer as on a fast one.
"""

from functools import cache

from otter.test_files import test_case

import gametree as gt
from gametree.guard import run_guarded

OK_FORMAT = False
name = "q4"

RUNG = "depth 1"
DEPTH = 2
GAMES = 40
SEED = 0
MOST_LINES = 5000  # for one call of the evaluation
MOST_SECONDS = 10  # for one call too; this stops only code that sleeps or waits


@cache
def score_of(evaluate):
    """The share of the points that a search with this evaluation takes from the rung."""
    assert evaluate, "evaluate is not defined. Check that its cell runs."
    faults = []

    def guarded(state, player):
        ending = run_guarded(lambda: evaluate(state, player), MOST_SECONDS, most_lines=MOST_LINES)
        if ending.limit:
            faults.append(
                f"evaluate was stopped. One call may run {MOST_LINES:,} lines, and not wait."
            )
        elif ending.error is not None:
            faults.append(f"evaluate raised {ending.error!r}.")
        assert not faults  # this forfeits the game
        return ending.result

    def mine(game, state):
        assert not faults  # after one fault, the other games are forfeited at once
        return gt.choose(game, state, depth=DEPTH, evaluate=guarded)

    game = gt.games.Othello()
    players = {"mine": mine, RUNG: gt.ladder(game)[RUNG]}
    result = gt.tournament(game, players, games=GAMES, seconds=None, seed=SEED, progress=False)
    faults += [lost.outcome for lost in result.forfeits]
    assert not faults, faults[0]
    return result.scores["mine"]


@test_case(name="evaluate: a score of 30% against the rung", points=2)
def test_some_wins(evaluate):
    score = score_of(evaluate)
    assert score >= 0.3, f"Your score against {RUNG!r} is {score:.1%}."


@test_case(name="evaluate: a score above 50% against the rung", points=4)
def test_beats_the_rung(evaluate):
    score = score_of(evaluate)
    assert score > 0.5, f"Your score against {RUNG!r} is {score:.1%}."
