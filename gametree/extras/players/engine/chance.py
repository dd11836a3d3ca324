"""Expectiminimax: where a roll is due, the value is the average of its outcomes."""

from typing import Any

from gametree.extras.players.engine.alphabeta import Answer, Engine, Score
from gametree.tree.errors import GameTreeError, brief


def average_chance(engine: Engine) -> None:
    """An average needs exact values, so each outcome is searched with an open window."""
    expand = engine.expand

    def average(state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        rolls = [(roll, chance) for roll, chance in engine.rules.chances(state) if chance]
        if not rolls:
            return expand(state, depth, ply, alpha, beta)
        total, values, hastes = 0, [], []
        for roll, chance in rolls:
            after = engine.result(state, roll)
            (value, haste), _ = engine.visit(after, depth - 1, ply + 1, *engine.window)
            total += chance * value
            values.append(value)
            hastes.append(haste)
        if len(set(values)) == 1:  # the end is sure, and comes as late as the slowest roll says
            return (values[0], min(hastes, key=abs)), None
        if total != total:  # only nan differs from itself
            raise GameTreeError(
                f"The roll in {brief(state)} may give +∞ or −∞, which have no average. "
                "Use finite numbers for a win and a loss."
            )
        return (total, 0), None

    engine.expand = average
