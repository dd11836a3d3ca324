"""Iterative deepening: search one move deep, then two, and so on while there is time."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from time import perf_counter
from typing import Any

from gametree.extras.games.adapters import AimaDiceGame
from gametree.extras.players.engine.alphabeta import Answer, Engine, Score
from gametree.tree.values import INF

# Enough for about a thousand moves, with every technique on. In a browser, so deep a stack would
# kill the interpreter, so its own limit stands.
_CALLS = 0 if sys.platform == "emscripten" else 10_000
_LONG = 50  # moves; in our own games, passes up to this depth are known to repay
_GROWTH = 3  # a pass so many times the size of all before it shows that they were cheap


class OutOfTime(Exception):
    """Unwinds the pass that is under way."""


def watch_clock(engine: Engine, deadline: float) -> None:
    visit = engine.visit

    # At every node, since someone's evaluation may be slow.
    def timed(state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        if perf_counter() > deadline:
            raise OutOfTime
        return visit(state, depth, ply, alpha, beta)

    engine.visit = timed


def depths(engine: Engine, limit: int | None, is_timed: bool) -> Iterator[float]:
    """The depth of each pass.

    Deepening is cheap only while each pass dwarfs those before it. Where few positions are met
    again and again, as in Nim, or the end is in sight, it does not: then go straight to the
    limit, or against a clock, to twice the depth.
    """
    last, is_slow = limit or INF, False
    depth: float = 0
    for planned in _planned(engine, limit, is_timed):
        before, depth = engine.nodes, min(2 * depth, last) if is_slow else planned
        yield depth
        if before and (depth > _LONG or not engine.rules.trusted):
            is_slow |= engine.nodes - before < before * (1 / 4 if is_timed else _GROWTH)
        is_end_near = engine.endings and not engine.rules.is_sound
        if depth == last or ((is_slow or is_end_near) and not is_timed):
            break
    if depth < last:
        yield last


def may_jump(engine: Engine, before: int, limit: int | None) -> bool:
    """Whether, against a clock, the passes grow so slowly that one to the limit may be cheaper.

    `before` counts the nodes of all but the last. With an evaluation each pass improves the move,
    so it takes more evidence.
    """
    rules = engine.rules
    if isinstance(rules.game, AimaDiceGame):  # playing its backgammon out changes the rules
        return False
    is_known_to_repay = rules.trusted and not rules.has_chance and engine.depth <= _LONG
    if is_known_to_repay or 2 * engine.depth >= (limit or INF):
        return False
    return engine.nodes - before < before * (1 / 3 if engine.evaluate else 1)


def _planned(engine: Engine, limit: int | None, is_timed: bool) -> Iterable[int]:
    """Against a clock it is every depth, so that an answer is in hand.

    Otherwise an early pass is only there to order the moves for the next.
    """
    if not (is_timed or engine.evaluate or engine.win or engine.rules.trusted):
        return [1]  # it learns nothing, nor can it stop at a win, since there may be a bigger one
    if limit is None and not is_timed and engine.rules.has_chance:
        return [1]  # nothing is cut across a roll, so no order of moves would help
    if is_timed or (engine.evaluate and limit is None):
        return count(1) if limit is None else range(1, limit + 1)
    if limit is not None and engine.rules.is_compiled:
        return range(2 - limit % 2, limit - 2, 2)  # its nodes are too cheap for dearer passes
    if limit is None or not engine.evaluate:
        # With no evaluation a pass teaches the next one little, so every other is left out.
        return count(1, 2) if limit is None else range(2 - limit % 2, limit + 1, 2)
    # Where the game ranks its own moves well, the dear passes near the limit do not repay.
    return range(1, limit // 2 + 1 if hasattr(engine.rules, "likely_moves") else limit)


def one_pass(engine: Engine, state: Any, depth: float) -> Answer:
    engine.depth = depth
    with room_to_recurse():
        return engine.visit(state, depth, 0, *engine.window)


@contextmanager
def room_to_recurse() -> Iterator[None]:
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(max(usual, _CALLS))
    try:
        yield
    finally:
        sys.setrecursionlimit(usual)
