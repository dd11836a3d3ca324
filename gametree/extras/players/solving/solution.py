"""Solving a game: a table with the value of every state."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeVar

from gametree.extras.games.as_game import is_tree
from gametree.extras.games.protocol import Game
from gametree.extras.games.rules import Rules
from gametree.extras.players.solving.retrograde import StateValues
from gametree.extras.players.solving.state_graph import StateGraph, check_turn
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.game_tree import GameTree
from gametree.tree.hooks import Displayable
from gametree.tree.limits import MAX_NODES
from gametree.tree.values import Number, simplify

T = TypeVar("T")


class Table(Mapping[Any, T]):
    """A mapping from states, which need not be hashable. Our games' states may be given as text."""

    def __init__(self, graph: StateGraph, entries: Mapping[int, T]) -> None:
        self._graph = graph
        self._entries = entries

    def __getitem__(self, state: Any) -> T:
        place = self._find(state)
        if place is None or place not in self._entries:
            raise KeyError(state)
        return self._entries[place]

    def __iter__(self) -> Iterator[Any]:
        return (self._graph.positions[place].state for place in self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __repr__(self) -> str:
        return f"<a table of {len(self):,} states>"

    def _find(self, state: Any) -> int | None:
        game, places = self._graph.game, self._graph.places
        place = places.get(game.key(state))
        if place is None:
            with suppress(GameTreeError):  # text that is no state is not in the table
                place = places.get(game.key(game.start(state)))
        return place


class Solution(Displayable, Table[Number]):
    """A mapping from each state to its value for the player to move.

    Without dice, `plies[state]` is how long a won or lost game lasts when the winner hurries and
    the loser holds out, and `rounds[n]` lists the states for which that is n. With dice and
    cycles, `sweeps` records the value iteration, and no value is off by more than `error`.
    """

    _shown_by = "gametree.extras.players.solving.solution_table:display_solution"

    def __init__(
        self,
        game: Rules,
        starts: Iterable[Any],
        limit: int = MAX_NODES,
        *,
        check_time: Callable[[], None] = lambda: None,
    ) -> None:
        graph = StateGraph(game, starts, limit=limit, check_time=check_time)
        self.found = StateValues(graph, lambda player: player == graph.players[0])
        self.plies = Table(graph, self.found.plies)
        self.sweeps = self.found.sweeps
        self.error = self.found.error
        movers = enumerate(game.mover(position.state) for position in graph.positions)
        super().__init__(graph, {place: self.value_at(place, mover) for place, mover in movers})

    @cached_property
    def rounds(self) -> list[list[Any]]:
        """For n = 0, 1, 2, …, the states that are won or lost in n plies."""
        plies = self.found.plies
        rounds: list[list[Any]] = [[] for _ in range(max(plies.values(), default=-1) + 1)]
        for place in sorted(plies):
            rounds[plies[place]].append(self._graph.positions[place].state)
        return rounds

    def policy(self, state: Any) -> Any:
        """The move of perfect play."""
        return self.best_moves(state)[0]

    def best_moves(self, state: Any) -> list[Any]:
        """Every move that keeps the value, the quickest win or the slowest loss first."""
        place = self._find_turn(state)
        best = self.found.best_choices(place, quickest=not is_tree(self._graph.game))
        return [self._graph.positions[place].moves[index] for index in best]

    def move_values(self, state: Any) -> list[tuple[Any, Number]]:
        """Each move, with what it is worth to the player who makes it."""
        position = self._graph.positions[self._find_turn(state)]
        values = [self.value_at(child, position.player) for child in position.children]
        return list(zip(position.moves, values, strict=True))

    def value_at(self, place: int, player: Any) -> Number:
        """What the state at a place in the graph is worth to a player."""
        value = self.found.values[place]
        return value if self.found.maximises(player) else simplify(2 * self.found.draw - value)

    def _find_turn(self, state: Any) -> int:
        place = self._find(state)
        if place is None:
            raise GameTreeError(
                f"{brief(state)} is not in this table. Solve from it: gt.solve(game, states=[…])."
            )
        check_turn(self._graph.game, self._graph.positions[place].state)
        return place

    def __repr__(self) -> str:
        if self.sweeps:
            return f"<{len(self):,} states, solved by value iteration in {len(self.sweeps)} sweeps>"
        how = f"in {len(self.rounds)} rounds" if self.rounds else "exactly"
        return f"<{len(self):,} states, solved backwards {how}>"


def describe_outcome(gain: Number, plies: int) -> str:
    """How a game ends, after so many plies, for a player who gets `gain` more than a draw."""
    if not gain:
        return "draw"
    if not plies:
        return "won" if gain > 0 else "lost"
    return f"win in {plies}" if gain > 0 else f"loss in {plies}"


def solve(game: Game, *, states: Iterable[Any] | None = None) -> Solution:
    """The value of every state that can be reached from the start, or from any of `states`.

    Without dice this is retrograde analysis, backwards from the ends of the game. With dice and
    cycles it is value iteration. A game that never ends is a draw.

    >>> import gametree as gt
    >>> table = gt.solve(gt.games.Halving(30))
    >>> table["11"], table["10"], table.plies["11"], table.policy("11")
    (1, -1, 6, '-1')
    """
    if isinstance(game, GameTree):
        raise GameTreeError(
            "gt.solve takes a game. For a tree, use gt.minimax or gt.expectiminimax."
        )
    rules = Rules(game)
    if states is None:
        return Solution(rules, [rules.initial])
    is_one_state = isinstance(states, str) or type(states) is type(rules.initial) is not list
    if is_one_state or not isinstance(states, Iterable) or not (starts := list(states)):
        raise GameTreeError(f"states={brief(states)} must be a list of one state or more.")
    return Solution(rules, map(rules.start, starts))
