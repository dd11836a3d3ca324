"""The null move: if passing is already too good for the opponent to allow, skip the moves.

It assumes that some move is at least as good as passing, which is false in zugzwang.
"""

from typing import Any

from gametree.extras.players.engine.alphabeta import Answer, Engine, Score
from gametree.tree.values import INF

_REDUCTION = 2  # the search after a pass is this much shallower: that is where the saving is


def try_passing(engine: Engine) -> None:
    """Before the moves of a state, try a pass. Nobody passes in check, or just after a pass."""
    expand, rules = engine.expand, engine.rules
    in_check = getattr(rules, "in_check", lambda state: False)
    after_pass: set[int] = set()  # the levels that a pass has led to

    def pass_first(state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        is_max = rules.to_move(state) == engine.player
        value, haste = limit = beta if is_max else alpha
        if depth < 2 or abs(value) == INF or ply in after_pass or not ply or in_check(state):
            return expand(state, depth, ply, alpha, beta)
        # The only question is which side of the limit it falls, so the window is the narrowest.
        window = ((value, haste - 0.5), limit) if is_max else (limit, (value, haste + 0.5))
        after_pass.add(ply + 1)
        shallower = max(0, depth - 1 - _REDUCTION)
        score, _ = engine.aside(rules.pass_turn(state), shallower, ply + 1, *window)
        after_pass.remove(ply + 1)
        if score >= limit if is_max else score <= limit:
            engine.cuts += 1
            engine.guesses += 1
            engine.note("null move")
            return limit, None
        return expand(state, depth, ply, alpha, beta)

    engine.expand = pass_first
