"""The one loop that plays a game, and the limit on how many are played."""

from collections.abc import Iterable, Iterator
from functools import partial
from random import Random
from typing import Any, NamedTuple

from gametree.extras.games.limits import MAX_PLIES
from gametree.extras.games.rules import Rules
from gametree.extras.players.policies.forms import Follower, even_odds
from gametree.tree.errors import GameTreeError, brief, check_count

MAX_GAMES = 1_000_000


class Ply(NamedTuple):
    """A move or a roll, with the states before and after it."""

    before: Any
    move: Any
    after: Any


def play_out(
    game: Rules, state: Any, random: Random, follow: Follower | None = None
) -> Iterator[Ply]:
    """The plies of one game, to its end or to the limit. With no policy, the moves are random."""
    follow = follow or partial(even_odds, game)
    for _ in range(MAX_PLIES):
        if game.is_terminal(state):
            return
        moves, chances = zip(*game.chances(state) or follow(state), strict=True)
        (move,) = random.choices(moves, [float(chance) for chance in chances])
        ply = Ply(state, move, game.result(state, move))
        yield ply
        state = ply.after


def states_of(start: Any, plies: Iterable[Ply]) -> list[Any]:
    """Every state of a game, from its start to where it stopped."""
    return [start, *(ply.after for ply in plies)]


def check_games(games: int, pairs: int = 1) -> None:
    """Refuse a number of games for each of so many pairs, if it is none or too many."""
    check_count("games", games, 1)
    if games * pairs > MAX_GAMES:
        raise GameTreeError(
            f"games={brief(games)} is past the limit of {MAX_GAMES:,} games in all. Ask for fewer."
        )
