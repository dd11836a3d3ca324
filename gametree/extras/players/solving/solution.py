"""Solving a game: a table with the value of every state."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeVar

from gametree.extras.games.as_game import is_tree
from gametree.extras.games.protocol import Game
from gametree.extras.games.rules import Rules
from gametree.extras.players.policies.policy import check_turn
from gametree.extras.players.solving.retrograde import Sweep, back_up
from gametree.extras.players.solving.state_graph import StateGraph
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.game_tree import GameTree
from gametree.tree.hooks import Displayable
from gametree.tree.limits import MAX_NODES
from gametree.tree.values import Number, simplify

T = TypeVar("T")


class Table(Mapping[Any, T]):
    """A mapping from states, which need not be hashable. Our games' states may be text too."""

    def __init__(self, graph: StateGraph, entries: Mapping[int, T]) -> None:
        self._graph, self._entries = graph, entries

    def __getitem__(self, state: Any) -> T:
        if (place := self._place(state)) not in self._entries:
            raise KeyError(state)
        return self._entries[place]

    def __iter__(self) -> Iterator[Any]:
        return (self._graph.positions[place].state for place in self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __repr__(self) -> str:
        return f"<a table of {len(self):,} states>"

    def _place(self, state: Any) -> int:
        game, places = self._graph.game, self._graph.places
        if (place := places.get(game.key(state))) is not None:
            return place
        with suppress(GameTreeError):
            state = game.start(state)
        return places.get(game.key(state), -1)


class Solution(Displayable, Table[Number]):
    """A mapping from each state to its value for the player to move.

    Without dice, `plies[state]` is how long a won or lost game lasts when the winner hurries and
    the loser holds out, and `rounds[n]` lists the states for which that is n. With dice and
    cycles, `sweeps` records the value iteration, and no value is off by more than `error`.
    """

    _shown_by = "gametree.extras.players.solving.display:display_solution"

    def __init__(
        self,
        game: Rules,
        starts: Iterable[Any],
        limit: int = MAX_NODES,
        *,
        check_time: Callable[[], None] = lambda: None,
    ) -> None:
        graph = StateGraph(game, starts, limit=limit, check_time=check_time)
        self.game: Any = game.game
        self.found = back_up(graph, lambda player: player == graph.players[0], graph.draw())
        self.plies = Table(graph, self.found.plies)
        self.sweeps: list[Sweep] = self.found.sweeps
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

    def best_moves(self, state: Any) -> list[Any]:
        """Every move that keeps the value, the quickest win or the slowest loss first."""
        return self.found.best_moves(self._turn(state), quickest=not is_tree(self._graph.game))

    def move_values(self, state: Any) -> list[tuple[Any, Number]]:
        """Each move, with what it is worth to the player who makes it."""
        position = self._graph.positions[self._turn(state)]
        values = [self.value_at(child, position.player) for child in position.children]
        return list(zip(position.moves, values, strict=True))

    @property
    def policy(self) -> Callable[[Any], Any]:
        """Perfect play, as a function from a state to a move."""
        return lambda state: self.best_moves(state)[0]

    def _turn(self, state: Any) -> int:
        if (place := self._place(state)) < 0:
            raise GameTreeError(
                f"{brief(state)} is not in this table. Solve from it: gt.solve(game, states=[…])."
            )
        check_turn(self._graph.game, self._graph.positions[place].state)
        return place

    def value_at(self, place: int, player: Any) -> Number:
        """What the state at a place in the graph is worth to a player."""
        value = self.found.values[place]
        return (
            value
            if player == self.found.graph.players[0]
            else simplify(2 * self.found.draw - value)
        )

    def __repr__(self) -> str:
        if self.sweeps:
            return f"<{len(self):,} states, solved by value iteration in {len(self.sweeps)} sweeps>"
        how = f"in {len(self.rounds)} rounds" if self.rounds else "exactly"
        return f"<{len(self):,} states, solved backwards {how}>"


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
    one_state = isinstance(states, str) or type(states) is type(rules.initial) is not list
    if one_state or not isinstance(states, Iterable) or not (starts := list(states)):
        raise GameTreeError(f"states={brief(states)} must be a list of one state or more.")
    return Solution(rules, map(rules.start, starts))
