"""Iterative deepening: search one move deep, then two, and so on while there is time."""

from collections.abc import Iterable, Iterator
from itertools import count

from gametree.extras.games.adapters import AimaDiceGame
from gametree.extras.players.engine.alphabeta import Engine
from gametree.tree.values import INF

_LONG = 50  # moves; in our own games, passes up to this depth are known to save time
_GROWTH = 3  # a pass so many times the size of all before it shows that they were cheap


def plan_depths(engine: Engine, limit: int | None, is_timed: bool) -> Iterator[float]:
    """The depth of each pass.

    Deepening is cheap only while each pass is far bigger than those before it. That is not so
    where few positions are met again and again, as in Nim, or where the end is near. Then go
    straight to the limit, or against a clock, to twice the depth.
    """
    last = limit or INF
    is_slow = False
    depth: float = 0
    for usual in _usual_depths(engine, limit, is_timed):
        before = engine.nodes
        depth = min(2 * depth, last) if is_slow else usual
        yield depth
        if before and (depth > _LONG or not engine.rules.trusted):
            is_slow |= engine.nodes - before < before * (1 / 4 if is_timed else _GROWTH)
        is_end_near = engine.has_seen_end and not engine.rules.is_sound
        if depth == last or ((is_slow or is_end_near) and not is_timed):
            break
    if depth < last:
        yield last


def may_jump(engine: Engine, last_nodes: int, limit: int | None) -> bool:
    """Whether, against a clock, the passes grow so slowly that one to the limit may be cheaper.

    With an evaluation each pass improves the move, so it takes more evidence.
    """
    rules = engine.rules
    if isinstance(rules.game, AimaDiceGame):  # playing its backgammon out changes the rules
        return False
    is_known_to_help = rules.trusted and not rules.has_chance and engine.depth <= _LONG
    if is_known_to_help or 2 * engine.depth >= (limit or INF):
        return False
    return last_nodes < (engine.nodes - last_nodes) * (1 / 3 if engine.evaluate else 1)


def _usual_depths(engine: Engine, limit: int | None, is_timed: bool) -> Iterable[int]:
    """Against a clock these are all the depths, so that there is always an answer.

    Otherwise an early pass is only there to order the moves for the next. With no evaluation it
    teaches little, so every other depth is left out.
    """
    rules = engine.rules
    if is_timed:
        return count(1) if limit is None else range(1, limit + 1)
    if not (engine.evaluate or rules.ceiling or rules.trusted):
        return [1]  # it learns nothing, nor can it stop at a win, since there may be a bigger one
    if limit is None:  # nothing is cut across a roll, so with dice no order of moves would help
        return [1] if rules.has_chance else count(1, 1 if engine.evaluate else 2)
    if rules.is_compiled:  # its nodes are too cheap for the passes near the limit to save time
        return range(2 - limit % 2, limit - 2, 2)
    if not engine.evaluate:
        return range(2 - limit % 2, limit + 1, 2)
    # Nor do those passes save time where the game ranks its own moves well.
    return range(1, limit // 2 + 1 if hasattr(rules, "likely_moves") else limit)
