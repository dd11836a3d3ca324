"""The value of every state of a graph, worked out backwards from the ends of the game."""

from collections.abc import Callable
from typing import Any, NamedTuple

import networkx as nx

from gametree.extras.players.solving.state_graph import StateGraph
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.values import Number, weighted_sum


class Sweep(NamedTuple):
    """The first state's value after a sweep, and how far any value may still be off."""

    value: float
    error: float


class StateValues:
    """Each state's value for the first player, by its place in the graph. Endless play is a draw.

    `maximises(player)` says whether a player wants that value to be high. Without dice, `plies`
    holds the length of each won or lost game. `waits` holds how soon the end can come, where play
    could otherwise go round in a circle.
    """

    def __init__(self, graph: StateGraph, maximises: Callable[[Any], bool]) -> None:
        self.graph = graph
        self.maximises = maximises
        self.draw = graph.draw()
        self.values = [self.draw if p.utility is None else p.utility for p in graph.positions]
        self.plies: dict[int, int] = {}
        self.waits = self.plies
        self.sweeps: list[Sweep] = []
        self.error: float = 0
        if all(len(position.chances or ()) <= 1 for position in graph.positions):
            self._analyse_backwards()
        elif nx.is_directed_acyclic_graph(moves := graph.to_networkx()):
            for place in reversed(list(nx.topological_sort(moves))):
                self.values[place] = self._back_up(place)
        else:
            self._iterate()

    def best_choices(self, place: int, quickest: bool = True) -> list[int]:
        """The indexes of the moves that keep the value, the quickest win or slowest loss first."""
        position = self.graph.positions[place]
        sign = 1 if self.maximises(position.player) else -1
        worth = [sign * self.values[child] for child in position.children]
        enough = max(worth) - 2 * self.error
        best = [index for index, value in enumerate(worth) if value >= enough]
        if quickest:
            hurry = 1 if sign * self.lead(place) > 0 else -1
            best.sort(key=lambda index: hurry * self.waits.get(position.children[index], 0))
        return best

    def lead(self, place: int) -> int:
        """1 if a state is worth more than a draw, −1 if it is worth less, and otherwise 0."""
        gap = self.values[place] - self.draw
        if -2 * self.error <= gap <= 2 * self.error:
            return 0
        return 1 if gap > 0 else -1

    def _back_up(self, place: int) -> Number:
        """A state's value, from the present values of its children."""
        position = self.graph.positions[place]
        below = [self.values[child] for child in position.children]
        if not position.chances:
            best = max if self.maximises(position.player) else min
            return best(below, default=self.values[place])
        average = weighted_sum(zip(position.chances, below, strict=True))
        if average != average:  # only nan differs from itself
            raise GameTreeError(
                f"{brief(position.state)} can lead to +∞ and to −∞, which have no average. "
                "Use finite values."
            )
        return average

    def _analyse_backwards(self) -> None:
        """Retrograde analysis: round n finds the states that are won or lost in n plies."""
        values = self.values
        changes = {end: values[end] for end in self.graph.ends if values[end] != self.draw}
        plies = 0
        while changes:
            parents = set()
            for place, value in changes.items():
                values[place] = value
                self.plies[place] = plies
                parents.update(self.graph.positions[place].parents)
            changes = {p: new for p in parents if (new := self._back_up(p)) != values[p]}
            plies += 1

    def _iterate(self) -> None:
        # This loads numpy, which the site must do without.
        from gametree.extras.players.solving.value_iteration import narrow_bounds

        for low, high in narrow_bounds(self.graph, self.maximises, float(self.draw)):
            self.error = float((high - low).max()) / 2
            self.sweeps.append(Sweep(float(low[0] + high[0]) / 2, self.error))
        self.values = ((low + high) / 2).tolist()
        self.waits = self._count_waits()

    def _count_waits(self) -> dict[int, int]:
        """The plies to an end, with best play and the quickest rolls.

        A move that keeps a good value may lead in a circle. One that also comes nearer cannot.
        """
        positions = self.graph.positions
        queue = [i for i, each in enumerate(positions) if not each.children or not self.lead(i)]
        waits = dict.fromkeys(queue, 0)
        done = set()

        def is_settled(parent: int) -> bool:
            position = positions[parent]
            if position.chances:
                return True
            best = [position.children[i] in done for i in self.best_choices(parent, False)]
            is_ahead = self.maximises(position.player) == (self.lead(parent) > 0)
            return any(best) if is_ahead else all(best)  # a player who is behind holds out

        for place in queue:  # the list grows during the loop
            done.add(place)
            for parent in positions[place].parents:
                if parent not in waits and is_settled(parent):
                    waits[parent] = waits[place] + 1
                    queue.append(parent)
        return waits
