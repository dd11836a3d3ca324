"""The value of every state of a graph, worked out backwards from the ends of the game."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from gametree.extras.players.solving.stalling import Loop, loops
from gametree.extras.players.solving.state_graph import Position, StateGraph
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.values import Number, weighted_sum

TOLERANCE = 1e-9
MAX_SWEEPS = 10_000
_PATIENCE = 32  # sweeps


@dataclass(frozen=True)
class Sweep:
    """What one sweep leaves: the first state's value, and how far any value may still be off."""

    value: float
    error: float


@dataclass
class StateValues:
    """Each state's value for the first player, by its place in the graph."""

    graph: StateGraph
    maximises: Callable[[Any], bool]  # whether this player wants that value high
    draw: Number
    values: list[Number]
    plies: dict[int, int] = field(default_factory=dict)  # to the end of a won or lost game
    waits: dict[int, int] = field(default_factory=dict)  # how far off the end is, at best
    sweeps: list[Sweep] = field(default_factory=list)
    error: float = 0

    def best_moves(self, place: int, quickest: bool = True) -> list[Any]:
        """The moves that keep a state's value, the quickest win or the slowest loss first."""
        moves = self.graph.positions[place].moves
        return [moves[i] for i in self.best_choices(place, quickest)]

    def best_choices(self, place: int, quickest: bool = True) -> list[int]:
        """The same, as places among the state's moves."""
        position = self.graph.positions[place]
        sign = 1 if self.maximises(position.player) else -1
        worth = [sign * self.values[child] for child in position.children]
        enough = max(worth) - 2 * self.error if self.error else max(worth)
        best = [i for i, value in enumerate(worth) if value >= enough]
        if quickest:
            hurry = 1 if sign * self.lead(place) > 0 else -1
            best.sort(key=lambda i: hurry * self.waits.get(position.children[i], 0))
        return best

    def lead(self, place: int) -> int:
        """1 where a state is worth more than a draw, −1 where less, and otherwise 0."""
        gap = self.values[place] - self.draw
        return 1 if gap > 2 * self.error else -1 if gap < -2 * self.error else 0


def back_up(graph: StateGraph, maximises: Callable[[Any], bool], draw: Number) -> StateValues:
    """Value every state. A game that never ends is a draw."""
    start = [draw if p.utility is None else p.utility for p in graph.positions]
    found = StateValues(graph, maximises, draw, start)
    if not any(len(position.chances or ()) > 1 for position in graph.positions):
        _retrograde(found)
        found.waits = found.plies
    elif len(order := _children_first(graph)) == len(start):
        for place in order:
            found.values[place] = _backed_up(found, place)
    else:
        _iterate(found)
    return found


def _backed_up(found: StateValues, place: int) -> Number:
    position = found.graph.positions[place]
    below = [found.values[child] for child in position.children]
    if not below:
        return found.values[place]
    if not position.chances:
        return max(below) if found.maximises(position.player) else min(below)
    average = weighted_sum(zip(position.chances, below, strict=True))
    if average != average:
        raise GameTreeError(
            f"{brief(position.state)} can lead to +∞ and to −∞, which have no average. "
            "Use finite values."
        )
    return average


def _retrograde(found: StateValues) -> None:
    """Retrograde analysis: round n finds the states that are won or lost in n plies."""
    positions, values = found.graph.positions, found.values
    changed = {end: values[end] for end in found.graph.ends if values[end] != found.draw}
    plies = 0
    while changed:
        for place, value in changed.items():
            values[place], found.plies[place] = value, plies
        parents = {parent for place in changed for parent in positions[place].parents}
        changed = {p: new for p in parents if (new := _backed_up(found, p)) != values[p]}
        plies += 1


def _children_first(graph: StateGraph) -> list[int]:
    """Each state after all its children. What lies on or above a cycle is left out."""
    order, done = list(graph.ends), Counter[int]()
    for place in order:
        for parent in graph.positions[place].parents:
            done[parent] += 1
            if done[parent] == len(graph.positions[parent].children):
                order.append(parent)
    return order


def _iterate(found: StateValues) -> None:
    for low, high in narrowing(found):
        found.error = float((high - low).max()) / 2
        found.sweeps.append(Sweep(float(low[0] + high[0]) / 2, found.error))
    found.values = ((low + high) / 2).tolist()
    found.waits = _distances(found)


def _distances(found: StateValues) -> dict[int, int]:
    """Plies to an end with best play and the quickest rolls. Whoever is behind holds out.

    A move that keeps a good value may lead in a circle; one that also comes nearer cannot.
    """
    positions = found.graph.positions
    order = [i for i, at in enumerate(positions) if not at.children or not found.lead(i)]
    plies, held = dict.fromkeys(order, 0), dict[int, set[int]]()
    for place in order:  # the list grows as we go
        for parent in positions[place].parents:
            if parent in plies:
                continue
            if not (at := positions[parent]).chances:
                if parent not in held:
                    held[parent] = {at.children[i] for i in found.best_choices(parent, False)}
                if place not in held[parent]:
                    continue
                held[parent].remove(place)
                if held[parent] and found.maximises(at.player) != (found.lead(parent) > 0):
                    continue
            plies[parent] = plies[place] + 1
            order.append(parent)
    return plies


def narrowing(found: StateValues) -> Iterator[Any]:
    """Value iteration from the worst outcome up and from the best down: (low, high) for each sweep.

    The true values lie between the two, so the gap bounds the error. A small change from one
    sweep to the next would not.
    """
    import numpy as np

    positions = found.graph.positions
    ends = [float(found.draw if p.utility is None else p.utility) for p in positions]
    worst, best = min(ends), max(ends)
    if not math.isfinite(best - worst):
        raise GameTreeError("This game has chance, cycles and ±∞. Use finite utilities.")
    bounds, open_places = np.array([ends, ends]), np.array(_can_end(found.graph), np.intp)
    bounds[:, open_places] = [[worst], [best]]
    sweep = _sweeper(found, [positions[place] for place in open_places])
    stalls: list[tuple[int, Loop]] = []
    was = best - worst
    for number in range(1, MAX_SWEEPS + 1):
        found.graph.check_time()
        before, bounds = bounds, bounds.copy()
        for side in (0, 1):
            bounds[side, open_places] = sweep(before[side])
        _deflate(bounds, stalls, float(found.draw))
        gaps = bounds[1] - bounds[0]
        # Looking for loops is dear, so it waits until the bounds stop or all but stop closing.
        is_due = number >= _PATIENCE and number.bit_count() == 1
        if (is_stuck := (bounds == before).all()) or (is_due and gaps.max() > was / 2):
            stalls = _stalls(found, bounds)
            _deflate(bounds, stalls, float(found.draw))
            gaps = bounds[1] - bounds[0]
        was = gaps.max() if is_due else was
        yield bounds
        if gaps.max() <= TOLERANCE * (best - worst):
            return
        if is_stuck and (bounds == before).all():
            break
    raise GameTreeError(
        f"The value of {brief(positions[gaps.argmax()].state)} does not settle: from there play "
        "goes on almost for ever. Add a rule that ends it, such as a limit on moves."
    )


def _stalls(found: StateValues, bounds: Any) -> list[tuple[int, Loop]]:
    """The loops that may hold the lower bound (0) down, and the upper (1) up."""
    lows = loops(found.graph, lambda player: not found.maximises(player), (-bounds[1]).tolist())
    highs = loops(found.graph, found.maximises, bounds[0].tolist())
    return [(0, loop) for loop in lows] + [(1, loop) for loop in highs]


def _deflate(bounds: Any, stalls: list[tuple[int, Loop]], draw: float) -> None:
    for side, (places, exits) in stalls:
        row = bounds[side]
        if side:
            row[places] = row[places].clip(max=row[exits].max(initial=draw))
        else:
            row[places] = row[places].clip(min=row[exits].min(initial=draw))


def _can_end(graph: StateGraph) -> list[int]:
    """The unfinished states from which some way leads to an end."""
    order, seen = list(graph.ends), set(graph.ends)
    for place in order:
        order.extend(new := set(graph.positions[place].parents) - seen)
        seen |= new
    return order[len(graph.ends) :]


def _sweeper(found: StateValues, positions: list[Position]) -> Callable[[Any], Any]:
    """`_backed_up` for all these positions at once, in floats."""
    import numpy as np

    children = np.array([child for p in positions for child in p.children], np.intp)
    firsts = np.cumsum([0, *(len(p.children) for p in positions)])[:-1]
    weights = np.array([float(w) for p in positions for w in p.chances or [0] * len(p.children)])
    rolls = np.array([bool(p.chances) for p in positions])
    high = np.array([found.maximises(p.player) for p in positions])

    def sweep(values: Any) -> Any:
        below = values[children]
        most, least = np.maximum.reduceat(below, firsts), np.minimum.reduceat(below, firsts)
        return np.where(
            rolls, np.add.reduceat(weights * below, firsts), np.where(high, most, least)
        )

    return sweep
