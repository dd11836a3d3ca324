"""Stopping a search when its time is up."""

import time
from typing import Any

from gametree.extras.players.engine.alphabeta import Answer, Engine, Score


class OutOfTime(Exception):
    """Unwinds the pass that is under way."""


def check_clock(deadline: float) -> None:
    if time.perf_counter() > deadline:
        raise OutOfTime


def watch_clock(engine: Engine, deadline: float) -> None:
    """Look at the clock at every node, since someone's evaluation may be slow."""
    visit = engine.visit

    def visit_in_time(state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        if time.perf_counter() > deadline:
            raise OutOfTime
        return visit(state, depth, ply, alpha, beta)

    engine.visit = visit_in_time
