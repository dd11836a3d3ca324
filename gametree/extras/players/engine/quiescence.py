"""Quiescence: at the horizon, play out the captures before trusting the evaluation."""

from typing import Any

from gametree.extras.players.engine.alphabeta import ABOVE_ALL, BELOW_ALL, Answer, Engine, Score

_FURTHEST = 32  # moves past the horizon, in case someone's game is never quiet
_FURTHEST_CHECK = 4  # every move may answer a check, so a run of checks grows much faster


def settle_captures(engine: Engine) -> None:
    """Replace the estimate at the horizon by a search of the noisy moves alone."""
    rules = engine.rules
    in_check = getattr(rules, "in_check", lambda state: False)

    def horizon(state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        best, _ = engine.estimate(state, depth, ply, alpha, beta)
        if depth <= -_FURTHEST or rules.chances(state):
            return best, None
        is_max = rules.to_move(state) == engine.player
        if depth > -_FURTHEST_CHECK and in_check(state):
            # Nobody has to capture, so the estimate is a floor; but a check must be answered.
            best = BELOW_ALL if is_max else ABOVE_ALL
            moves = rules.actions(state)
        elif best >= beta if is_max else best <= alpha:
            engine.note("stand pat")
            return best, None
        else:
            moves = rules.noisy_moves(state)
        line = None
        for move in moves:
            alpha, beta = (max(alpha, best), beta) if is_max else (alpha, min(beta, best))
            if alpha >= beta:
                engine.cuts += 1
                break
            score, rest = engine.aside(rules.result(state, move), depth - 1, ply + 1, alpha, beta)
            if score > best if is_max else score < best:
                best, line = score, (move, rest)
        if moves:
            engine.note("quiescence")
        return best, line

    engine.horizon = horizon
