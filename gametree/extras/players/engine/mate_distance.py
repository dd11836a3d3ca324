"""Win as soon as possible and lose as late as possible, and prune by the distance to a win.

A score is (value, haste), and tuples compare by their first item first, so haste only ever
settles a tie. A win has a positive haste and a loss a negative one; each shrinks with distance.
"""

from typing import Any

from gametree.extras.players.engine.alphabeta import Answer, Engine, Score
from gametree.tree.values import INF

FAR = 1_000_000
_EVEN = (0, 0)


def prefer_quickest(engine: Engine, rival: Any) -> None:
    utility, player = engine.rules.utility, engine.player

    def ending(state: Any, ply: int) -> Score:
        value = utility(state, player)
        # Some games pay 1 for a win and 0 for a loss, or 3 and 1.
        theirs = 0 if rival is None else utility(state, rival)
        return value, (FAR - ply if value > theirs else ply - FAR if value < theirs else 0)

    engine.ending = ending
    engine.window = (-INF, -FAR), (INF, FAR)


def moved(score: Score, plies: int) -> Score:
    """The same score for a state that lies so much further from the root."""
    value, haste = score
    return value, (haste - plies if haste > 0 else haste + plies if haste < 0 else 0)


def prune_by_distance(engine: Engine) -> None:
    """Do not look for a win that cannot come soon enough to matter.

    With no evaluation, a game is won, lost or even. So the best that a player can hope for is a
    win at the soonest move at which one could be forced; or, past the horizon, an even game.
    """
    expand, to_move, win = engine.expand, engine.rules.chooser, engine.win
    soonest_wins = getattr(engine.rules, "soonest_wins", lambda state: (1, 1))

    def limited(state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        if not (engine.endings or engine.rules.trusted):  # there is no win to beat yet
            return expand(state, depth, ply, alpha, beta)
        if maximising := to_move(state) == engine.player:
            to_win, to_lose = soonest_wins(state)
        else:
            to_lose, to_win = soonest_wins(state)
        best = (win, FAR - ply - to_win) if to_win <= depth and to_win < INF else _EVEN
        worst = (-win, ply + to_lose - FAR) if to_lose <= depth and to_lose < INF else _EVEN
        if is_guess := depth < to_win < INF or depth < to_lose < INF:
            engine.guesses += 1
        engine.note("reach", worst[0], best[0], is_guess)
        if ply and (best <= alpha or best == worst):
            return best, None
        if ply and worst >= beta:
            return worst, None
        if maximising:
            score, line = expand(state, depth, ply, alpha, beta if beta < best else best)
        else:
            score, line = expand(state, depth, ply, alpha if alpha > worst else worst, beta)
        if line and score == _EVEN == (best if maximising else worst):
            # The replies were only shown not to win, so the one in this line may be a blunder.
            return score, (line[0], None)
        return score, line

    engine.expand = limited


def played_out(engine: Engine, state: Any, line: list[Any], depth: float) -> list[Any]:
    """A best line that stopped because nobody could force a win goes on with safe moves."""
    rules, line = engine.rules, list(line)
    for move in line:
        state = rules.result(state, move)
    while len(line) < depth and not rules.is_terminal(state):
        question = depth - len(line) - 1, len(line) + 1, (0, -0.5), (0, 0.5)
        afters = ((move, rules.result(state, move)) for move in rules.actions(state))
        move, state = next(pair for pair in afters if engine.visit(pair[1], *question)[0] == _EVEN)
        line.append(move)
    return line
