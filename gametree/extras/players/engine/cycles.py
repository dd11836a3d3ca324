"""Games that need not end: a search to the end would go round for ever, so they are solved."""

from collections.abc import Hashable
from time import perf_counter
from typing import Any

from gametree.extras.games.rules import Rules
from gametree.extras.players.engine.alphabeta import Answer, Engine, Line, Score
from gametree.extras.players.engine.deepening import OutOfTime
from gametree.extras.players.engine.mate_distance import FAR
from gametree.extras.players.solving.solution import Solution
from gametree.extras.players.solving.state_graph import Position, TooManyStates
from gametree.tree.errors import GameTreeError


class Endless(Exception):
    """Unwinds a search to the end of the game that has come back to a position."""


def notice_cycles(engine: Engine) -> None:
    expand, key_of = engine.expand, engine.key
    path: set[Hashable] = set()

    def noticing(state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        if (key := key_of(state)) in path:
            raise Endless
        path.add(key)
        answer = expand(state, depth, ply, alpha, beta)
        path.remove(key)
        return answer

    engine.expand = noticing


def solved(rules: Rules, state: Any, deadline: float | None = None) -> Solution:
    def check_time() -> None:
        if deadline is not None and perf_counter() > deadline:
            raise OutOfTime

    try:
        return Solution(rules, [state], check_time=check_time)
    except TooManyStates:
        raise GameTreeError(
            f"{rules.name} has lines of play that never end, or are too long to follow, and too "
            "many states to solve. Give depth=, or seconds=."
        ) from None
    finally:
        deadline = None  # the solution may go through its sweeps again


def use_solution(engine: Engine, solution: Solution, state: Any, quickest: bool) -> None:
    """Look up every state below the root, which is this one."""
    visit, found, graph = engine.visit, solution.found, solution.found.graph
    top = graph.places[graph.game.key(state)]
    root = graph.positions[top]
    best = [root.children[i] for i in found.best_choices(top)] if _has_choice(root) else []

    def looking_up(state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        if not ply:
            return visit(state, depth, ply, alpha, beta)
        engine.nodes += 1
        place = graph.places[graph.game.key(state)]
        if graph.positions[place].children:
            engine.note("endgame")
        # Value iteration leaves equal values a little apart.
        value = solution.value_at(top if place in best else place, engine.player)
        # A win needs haste whatever the switch says, or it may be put off for ever.
        lead = found.lead(place) * (1 if found.maximises(engine.player) else -1)
        haste = lead * (FAR - 1 - found.waits.get(place, 0)) if quickest or lead > 0 else 0
        return (value, haste), _line(solution, top, place)

    engine.visit = looking_up


def _has_choice(position: Position) -> bool:
    return bool(position.children and not position.chances)


def _line(solution: Solution, top: int, place: int) -> Line:
    """Best play as far as an end, a roll, or a position that has come before."""
    found, moves, seen = solution.found, [], {top}
    while place not in seen and _has_choice(at := found.graph.positions[place]):
        seen.add(place)
        choice = found.best_choices(place)[0]
        moves.append(at.moves[choice])
        place = at.children[choice]
    line: Line = None
    for move in reversed(moves):
        line = move, line
    return line
