"""Expectiminimax: where a roll is due, the value is the average of its outcomes."""

from typing import Any

from gametree.extras.players.engine.alphabeta import Answer, Engine, Score
from gametree.tree.errors import GameTreeError, brief


def average_chance(engine: Engine) -> None:
    """An average needs exact values, so each outcome is searched with an open window."""
    expand, chances = engine.expand, engine.rules.chances

    def average(state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        if not (rolls := chances(state)):
            return expand(state, depth, ply, alpha, beta)
        terms, hastes = [], []
        for roll, chance in rolls:
            if chance:
                after = engine.result(state, roll)
                (value, haste), _ = engine.visit(after, depth - 1, ply + 1, *engine.window)
                terms.append((chance, value))
                hastes.append(haste)
        if len({value for _, value in terms}) == 1:  # the slowest roll says when the end comes
            return (value, min(hastes, key=abs)), None
        total = sum(chance * value for chance, value in terms)
        if total != total:  # only nan differs from itself
            raise GameTreeError(
                f"The roll in {brief(state)} may give +∞ or −∞, which have no average. "
                "Use finite numbers for a win and a loss."
            )
        return (total, 0), None

    engine.expand = average
