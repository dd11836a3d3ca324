"""A game or a tree as a graph with one node for each state, however many ways lead to it."""

import math
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from gametree.extras.games.as_game import Odds, players_of
from gametree.extras.games.rules import Rules, half_sum
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.limits import MAX_NODES
from gametree.tree.values import Number, exact, plain


class TooManyStates(GameTreeError):
    """The graph is past its limit."""


@dataclass(slots=True)
class Position:
    """A state, and where its moves lead, as places in `StateGraph.positions`."""

    state: Any
    player: Any
    moves: list[Any] = field(default_factory=list)
    children: list[int] = field(default_factory=list)
    parents: list[int] = field(default_factory=list)
    chances: list[Number] | None = None  # given where dice or a policy decide, and not a choice
    utility: Number | None = None  # the first player's, at an end


class StateGraph:
    """Every state that can be reached from `starts`, which come first in `positions`.

    Where `fixed(state)` gives (move, chance) pairs, only those moves are followed. `check_time`
    is called for each state and each sweep, and may raise.
    """

    def __init__(
        self,
        game: Rules,
        starts: Iterable[Any],
        fixed: Callable[[Any], Odds | None] = lambda state: None,
        limit: int = MAX_NODES,
        check_time: Callable[[], None] = lambda: None,
    ) -> None:
        self.check_time = check_time
        self.game, self._fixed, self._limit = game, fixed, limit
        self.players = players_of(game)
        self.positions: list[Position] = []
        self.places: dict[Hashable, int] = {}
        is_vast = getattr(game, "is_vast", None) if game.trusted else None
        for state in starts:
            if is_vast and is_vast(state) and fixed(state) is None:
                raise self._too_many("far past")
            self._place(state)
        for place, position in enumerate(self.positions):  # the list grows as we go
            check_time()
            self._expand(place, position)
        self.ends = [i for i, position in enumerate(self.positions) if not position.children]

    def _place(self, state: Any) -> int:
        place = self.places.setdefault(self.game.key(state), len(self.positions))
        if place == len(self.positions):
            if place == self._limit:
                raise self._too_many("past")
            self.positions.append(Position(state, self.game.to_move(state)))
        return place

    def _too_many(self, how_far: str) -> GameTreeError:
        return TooManyStates(
            f"This game is {how_far} the limit of {self._limit:,} states. Use a smaller one; "
            "gt.choose searches a big game, and gt.match measures how a policy does in it."
        )

    def _expand(self, place: int, position: Position) -> None:
        game, state = self.game, position.state
        if game.is_terminal(state):
            position.utility = exact(game.utility(state, self.players[0]))
            return
        odds = game.chances(state)
        if not odds and position.player not in self.players:
            self.players.append(position.player)
        if odds := odds or self._fixed(state) or []:
            position.moves = [move for move, chance in odds if chance]
            position.chances = [chance for _, chance in odds if chance]
        else:
            position.moves = list(game.actions(state))
        position.children = [self._place(game.result(state, move)) for move in position.moves]
        for child in position.children:
            self.positions[child].parents.append(place)

    def draw(self) -> Number:
        """What a draw is worth: half of what the two players share at every end."""
        if len(self.players) > 2:
            raise _not_opponents(f"has the players {brief(self.players)}")
        ends = (self.positions[end].state for end in self.ends)
        pairs = {tuple(exact(self.game.utility(s, p)) for p in self.players) for s in ends}
        if not pairs:  # the ends lie off the paths that are followed
            return self.game.draw
        halves = {half_sum(pair): pair for pair in sorted(pairs)}
        low, high = min(halves), max(halves)
        # A float and 1 minus that float need not sum to 1 exactly.
        if not math.isclose(low, high, rel_tol=1e-12):
            one, two = map(plain, sorted([halves[low], halves[high]]))
            raise _not_opponents(f"can end in {one} or in {two}, which have different sums")
        return min(halves, key=lambda half: Fraction(half).denominator)


def _not_opponents(fault: str) -> GameTreeError:
    return GameTreeError(
        f"This game {fault}. Here one player's gain must be the other's loss; "
        "gt.maxn searches a tree of payoffs."
    )
