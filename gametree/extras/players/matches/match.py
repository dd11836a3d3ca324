"""Two policies play each other many times."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from random import Random
from statistics import NormalDist, fmean
from typing import Any

from gametree.extras.games.as_game import Odds, players_of, rules_of
from gametree.extras.games.limits import MAX_PLIES
from gametree.extras.games.protocol import Game
from gametree.extras.games.rules import Rules, half_sum
from gametree.extras.players.matches.limits import check_games
from gametree.extras.players.policies.policy import Policy, follower, sample
from gametree.progress_bar import with_bar
from gametree.tree.errors import check_count
from gametree.tree.game_tree import GameTree

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Match:
    """How the first policy did. `unfinished` counts the draws that were stopped for length."""

    wins: int
    draws: int
    losses: int
    unfinished: int
    utilities: tuple[float, ...] = field(repr=False)
    _trials: int = field(repr=False)  # the games that are evidence: see `count_trials`

    @property
    def games(self) -> int:
        return len(self.utilities)

    @property
    def score(self) -> float:
        """The share of the games won, counting a draw as half."""
        return (self.wins + self.draws / 2) / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the score, which stays honest near 0 and 1."""
        n, p = self._trials, self.score
        reach = _Z * math.sqrt(n * p * (1 - p) + _Z**2 / 4)
        low, high = ((n * p + _Z**2 / 2 + side * reach) / (n + _Z**2) for side in (-1, 1))
        return max(0, min(low, p)), min(1, max(high, p))

    @property
    def value(self) -> float:
        """The average utility, which estimates `gt.policy_value`."""
        return sum(self.utilities) / self.games

    @property
    def error(self) -> float:
        """The standard error of the value. It is infinite where the games cannot tell it."""
        mean = self.value
        if self._trials == 1 or not math.isfinite(mean):
            return math.inf
        return math.sqrt(fmean((u - mean) ** 2 for u in self.utilities) / (self._trials - 1))

    def __repr__(self) -> str:
        stopped = f" ({self.unfinished:,} unfinished)" if self.unfinished else ""
        interval = " (95% interval {:.1%} to {:.1%})".format(*self.interval)
        error = f" ± {self.error:.3f} (standard error)" if self.error < math.inf else ""
        if self._trials < self.games and self._trials <= 2:  # one game, or one from each side
            interval, error = "", ". The games only repeated each other, so there are no error bars"
        average = f"Average utility {self.value:.3f}{error}"
        if not math.isfinite(self.value):
            average = "Some utilities are infinite, so they have no average"
        return (
            f"Won {self.wins:,}, drew {self.draws:,}{stopped}, lost {self.losses:,}: "
            f"a score of {self.score:.1%}{interval}.\n{average}."
        )


def count_trials(games: Iterable[tuple[Hashable, Hashable]]) -> int:
    """How many games are separate evidence, given how each was set up and how it went.

    If all the games with one set-up went the same way, nothing shows that chance had a part in
    them, so they count as one.
    """
    courses = defaultdict(list)
    for setup, course in games:
        courses[setup].append(course)
    return sum(len(group) if len(set(group)) > 1 else 1 for group in courses.values())


def match(
    source: Game | GameTree,
    first: Policy,
    second: Policy,
    *,
    games: int = 100,
    swap: bool = False,
    state: Any = None,
    seed: int = 0,
    progress: bool = True,
) -> Match:
    """Play one policy against another, and say how the first did, with error bars.

    `first` takes the side that opens the game (on a tree, MAX); with `swap` they change sides
    after each game. The same `seed` gives the same rolls and the same random moves.

    >>> import gametree as gt
    >>> gt.match(gt.games.TicTacToe(), "minimax", "random", games=50, swap=True).losses
    0
    """
    check_games(games)
    check_count("seed", seed)
    game, random = rules_of(source), Random(seed)
    start, players = game.start(state), players_of(game)
    one, two = follower(game, first, seed=2 * seed), follower(game, second, seed=2 * seed + 1)
    ends: list[tuple[float, float]] = []
    courses = []
    for number in with_bar(range(games), "Playing", "games", progress):
        sides = players[::-1] if swap and number % 2 else players

        def both(state: Any, ours: Any = sides[0]) -> Odds:
            return (one if game.to_move(state) == ours else two)(state)

        *earlier, last = play_out(game, start, both, random)
        courses.append((sides == players, hash(tuple(map(game.key, [*earlier, last])))))
        if game.is_terminal(last):
            ours, theirs = (float(game.utility(last, side)) for side in (sides[0], sides[-1]))
            ends.append((ours, theirs if len(sides) > 1 else 0))
    wins, losses = sum(a > b for a, b in ends), sum(a < b for a, b in ends)
    draw = float(half_sum(ends[0]) if ends else game.draw)
    utilities = [ours for ours, _ in ends] + [draw] * (games - len(ends))
    counts = wins, games - wins - losses, losses, games - len(ends)
    return Match(*counts, tuple(utilities), count_trials(courses))


def play_out(
    game: Rules, state: Any, follow: Callable[[Any], Odds], random: Random
) -> Iterator[Any]:
    """The states of one game, from `state` to the last."""
    yield state
    for _ in range(MAX_PLIES):
        if game.is_terminal(state):
            return
        state = game.result(state, sample(game.chances(state) or follow(state), random))
        yield state
