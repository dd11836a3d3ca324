"""Win as soon as possible and lose as late as possible, and prune by the distance to a win.

A score is (value, haste), and tuples compare by their first item first, so haste only ever
settles a tie. A win has a positive haste and a loss a negative one; each shrinks with distance.
"""

from typing import Any

from gametree.extras.players.engine.alphabeta import Answer, Engine, Score
from gametree.tree.values import INF

FAR = 1_000_000
_EVEN = (0, 0)


def haste_of(value: Any, even: Any, plies: int) -> int:
    """The haste of an end so many plies from the root. Its value is a win if it is above `even`."""
    if value == even:
        return 0
    return FAR - plies if value > even else plies - FAR


def delay(score: Score, plies: int) -> Score:
    """The same score for a state that lies so much further from the root."""
    value, haste = score
    if not haste:
        return score
    return value, haste - plies if haste > 0 else haste + plies


def prefer_quickest(engine: Engine) -> None:
    """Give each end of the game its haste."""
    rules, utility, player = engine.rules, engine.rules.utility, engine.player
    # Someone's game may pay 1 for a win and 0 for a loss, or 3 and 1, so we ask what the rival got.
    players = [] if rules.trusted or rules.ceiling else rules.players
    rivals = [other for other in players if other != player]

    def ending(state: Any, ply: int) -> Score:
        value = utility(state, player)
        return value, haste_of(value, utility(state, rivals[0]) if rivals else 0, ply)

    engine.ending = ending
    engine.window = (-INF, -FAR), (INF, FAR)


def prune_by_distance(engine: Engine) -> None:
    """Do not look for a win that cannot come soon enough to matter.

    With no evaluation, a game is won, lost or even. So the best that a player can hope for is a
    win at the soonest move at which one could be forced; or, past the horizon, an even game.
    """
    expand, to_move, win = engine.expand, engine.rules.chooser, engine.win
    is_our_game = engine.rules.trusted
    soonest_wins = getattr(engine.rules, "soonest_wins", lambda state: (1, 1))

    def limit_hopes(state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        if not (engine.has_seen_end or is_our_game):  # there is no win to beat yet
            return expand(state, depth, ply, alpha, beta)
        if is_max := to_move(state) == engine.player:
            to_win, to_lose = soonest_wins(state)
        else:
            to_lose, to_win = soonest_wins(state)
        best = (win, FAR - ply - to_win) if to_win <= depth and to_win < INF else _EVEN
        worst = (-win, ply + to_lose - FAR) if to_lose <= depth and to_lose < INF else _EVEN
        if is_guess := depth < to_win < INF or depth < to_lose < INF:
            engine.guesses += 1
        engine.note("reach", (worst, best, is_guess))
        if ply and (best <= alpha or best == worst):
            return best, None
        if ply and worst >= beta:
            return worst, None
        if is_max:
            score, line = expand(state, depth, ply, alpha, beta if beta < best else best)
        else:
            score, line = expand(state, depth, ply, alpha if alpha > worst else worst, beta)
        if line and score == _EVEN == (best if is_max else worst):
            # The replies were only shown not to win, so the one in this line may be a blunder.
            return score, (line[0], None)
        return score, line

    engine.expand = limit_hopes


def complete_line(engine: Engine, state: Any, line: list[Any], depth: float) -> None:
    """Add safe moves to a best line that stopped because nobody could force a win."""
    rules = engine.rules

    def is_safe(move: Any) -> bool:
        ply = len(line) + 1
        score, _ = engine.visit(rules.result(state, move), depth - ply, ply, (0, -0.5), (0, 0.5))
        return score == _EVEN

    for move in line:
        state = rules.result(state, move)
    while len(line) < depth and not rules.is_terminal(state):
        line.append(next(filter(is_safe, rules.actions(state))))
        state = rules.result(state, line[-1])
