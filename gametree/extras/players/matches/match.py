"""Two policies play each other many times."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from random import Random
from statistics import NormalDist, fmean
from typing import Any

from gametree.extras.games.as_game import players_of, rules_of
from gametree.extras.games.protocol import Game
from gametree.extras.games.rules import half_sum
from gametree.extras.players.policies.forms import Policy, follower
from gametree.extras.players.policies.playout import check_games, play_out, states_of
from gametree.extras.players.policies.policy import by_side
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
    utilities: tuple[float, ...]
    _trials: int  # the games that are separate evidence: see `count_trials`

    @property
    def games(self) -> int:
        """How many games were played."""
        return len(self.utilities)

    @property
    def score(self) -> float:
        """The share of the games that were won, counting a draw as half."""
        return (self.wins + self.draws / 2) / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the score, which stays valid near 0 and 1."""
        n, p = self._trials, self.score
        centre = n * p + _Z**2 / 2
        reach = _Z * math.sqrt(n * p * (1 - p) + _Z**2 / 4)
        low, high = (centre - reach) / (n + _Z**2), (centre + reach) / (n + _Z**2)
        return max(0, min(low, p)), min(1, max(high, p))  # rounding must not leave p outside

    @property
    def value(self) -> float:
        """The average utility, which estimates `gt.policy_value`."""
        return sum(self.utilities) / self.games

    @property
    def error(self) -> float:
        """The standard error of the value. It is infinite if the games cannot tell it."""
        mean = self.value
        if self._trials == 1 or not math.isfinite(mean):
            return math.inf
        return math.sqrt(fmean((u - mean) ** 2 for u in self.utilities) / (self._trials - 1))

    def __repr__(self) -> str:
        stopped = f" ({self.unfinished:,} unfinished)" if self.unfinished else ""
        interval = " (95% interval {:.1%} to {:.1%})".format(*self.interval)
        error = f" ± {self.error:.3f} (standard error)" if self.error < math.inf else ""
        if self._trials < self.games and self._trials <= 2:  # one game, or one from each side
            interval = ""
            error = ". The games only repeated each other, so there are no error bars"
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
    followers = follower(game, first, 2 * seed), follower(game, second, 2 * seed + 1)
    payoffs: list[tuple[float, float]] = []  # ours and theirs, in each game that ended
    courses = []
    for number in with_bar(range(games), "Playing", "games", progress):
        us, *rivals = players[::-1] if swap and number % 2 else players
        states = states_of(start, play_out(game, start, random, by_side(game, us, *followers)))
        courses.append((players.index(us), hash(tuple(map(game.key, states)))))
        if game.is_terminal(end := states[-1]):
            theirs = game.utility(end, rivals[0]) if rivals else 0
            payoffs.append((float(game.utility(end, us)), float(theirs)))
    wins = sum(ours > theirs for ours, theirs in payoffs)
    losses = sum(ours < theirs for ours, theirs in payoffs)
    unfinished = games - len(payoffs)
    draw = float(half_sum(payoffs[0]) if payoffs else game.draw)
    utilities = tuple(ours for ours, _ in payoffs) + (draw,) * unfinished
    return Match(wins, games - wins - losses, losses, unfinished, utilities, count_trials(courses))
