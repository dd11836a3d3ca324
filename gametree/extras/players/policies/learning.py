"""Learning the weights of features: from examples, and from playing against oneself."""

import math
from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise
from random import Random
from statistics import fmean
from typing import Any

from gametree.extras.games.as_game import Odds, players_of
from gametree.extras.games.protocol import Game
from gametree.extras.games.rules import Rules, as_number
from gametree.extras.players.matches.limits import check_games
from gametree.extras.players.matches.match import play_out
from gametree.extras.players.policies.features import Features
from gametree.extras.players.policies.policy import check_turn, follower, policy_value
from gametree.extras.players.solving.solution import solve
from gametree.progress_bar import with_bar
from gametree.tree.errors import GameTreeError, brief, check_count
from gametree.tree.values import Number, exact

CHECKPOINTS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1)  # as shares of all the games


class Fitted(Features):
    """Features with the weights that fit best. `error` is the root mean square of the misses."""

    error: float


def fit(game: Game, features: Any = None, values: Mapping[Any, Any] | None = None) -> Fitted:
    """The weights whose plain sum comes closest to known values, by least squares.

    `features` are the game's own unless given. `values` maps states to their value for the player
    to move, and is `gt.solve(game)` unless given. Finished games are left out.

    >>> import gametree as gt
    >>> game = gt.games.Halving(30)
    >>> gt.fit(game, {"bias": lambda s, p: 1, "odd": lambda s, p: s.number % 2})
    −0.273 × bias + 1.091 × odd
    """
    rules = Rules(game)
    given = Features(game if features is None else features)
    values = solve(game) if values is None else values
    if not isinstance(values, Mapping):
        raise GameTreeError(f"values={brief(values)} must map states to values, as gt.solve does.")
    examples = [(rules.start(state), value) for state, value in values.items()]
    examples = [(state, value) for state, value in examples if not rules.is_terminal(state)]
    if not examples:
        raise GameTreeError("values holds no unfinished game to learn from. Add some states.")
    import numpy as np

    rows = np.array([given.vector(state, rules.mover(state)) for state, _ in examples], float)
    wanted = np.array([as_number(value, "values", state) for state, value in examples], float)
    if not (np.isfinite(rows).all() and np.isfinite(wanted).all()):
        raise GameTreeError("No sum of weights fits ±∞. Use finite features and values.")
    weights = np.linalg.lstsq(rows, wanted, rcond=None)[0]
    fitted = Fitted(given, weights.tolist())
    fitted.error = math.sqrt(np.mean((rows @ weights - wanted) ** 2))
    return fitted


class Learner(Features):
    """Features that learn by playing. `checkpoints[n]` holds the weights after n games."""

    def __init__(self, game: Rules, start: Features, between: tuple[float, float]) -> None:
        super().__init__(start, start.weights, between=between)
        self._game, (self._low, self._high) = game, between
        self._progress = True
        self.checkpoints: dict[int, dict[str, Number]] = {}

    def policy(self, state: Any) -> Any:
        """The first of the moves that look best, one move ahead."""
        game = self._game
        player = game.to_move(state := game.start(state))
        check_turn(game, state)
        return max(game.actions(state), key=lambda a: self._worth(game.result(state, a), player))

    @cached_property
    def history(self) -> dict[str, list[float]]:
        """Columns to plot, with a row for each checkpoint. The game must be small enough to solve.

        "games" is the number played. "error" is the root mean square distance from the exact
        values, on a scale where a loss is 0 and a win is 1. "wins" is the exact score against
        perfect play, on that scale, with each side opening half of the games.
        """
        table, span = solve(self._game), self._high - self._low
        positions = table.found.graph.positions
        moved_to = {child for p in positions if not p.chances for child in p.children}
        judged = [positions[i].state for i in sorted(moved_to) if positions[i].children]
        history: dict[str, list[float]] = {"games": [], "error": [], "wins": []}
        for games in with_bar(self.checkpoints, "Measuring", "checkpoints", self._progress):
            weighed = Features(self, self.checkpoints[games])
            then = Learner(self._game, weighed, (self._low, self._high))
            misses = [then(state, self._game.mover(state)) - table[state] for state in judged]
            opening = policy_value(self._game, then.policy, table) - self._low
            replying = self._high - policy_value(self._game, table, then.policy)
            history["games"].append(games)
            history["error"].append(math.sqrt(fmean(m * m for m in misses or [0])) / span)
            history["wins"].append((opening + replying) / 2 / span)
        return history

    def _worth(self, state: Any, player: Any) -> float:
        game = self._game
        if game.is_terminal(state):
            return float(game.utility(state, player))
        value = float(game.stakes.squeeze(self(state, mover := game.mover(state))))
        return value if mover == player else self._low + self._high - value

    def _learn(self, state: Any, later: Any, step: float) -> None:
        """TD(0): move the estimate of a state a little towards that of the state after it."""
        player, span = self._game.mover(state), self._high - self._low
        vector = self.vector(state, player)
        guess = (float(self.squeeze(self.weigh(vector))) - self._low) / span
        target = (self._worth(later, player) - self._low) / span
        change = step * (target - guess) * guess * (1 - guess)  # the last two are the curve's slope
        for name, feature in zip(self.weights, vector, strict=True):
            self.weights[name] += change * feature


def self_play(
    game: Game,
    features: Any = None,
    *,
    games: int = 1_000,
    step: float = 0.1,
    explore: float = 0.1,
    seed: int = 0,
    progress: bool = True,
) -> Learner:
    """Learn weights from games against oneself, by TD(0) with a logistic output.

    `features` are the game's own unless given; their weights start at 0, or as they are in a
    `gt.Features`. With the chance `explore`, a move is random. The result is an evaluation, with
    `weights`, a `policy` and a `history` to plot.

    >>> import gametree as gt
    >>> gt.self_play(gt.games.DiceRace(), games=50).weights["lead"] > 0
    True
    """
    check_games(games)
    check_count("seed", seed)
    if not 0 < exact(step) < math.inf:
        raise GameTreeError(f"step={brief(step)} must be a number above 0, such as 0.1.")
    if not 0 <= exact(explore) <= 1:
        raise GameTreeError(f"explore={brief(explore)} is not a chance. Give a number from 0 to 1.")
    rules, random = Rules(game), Random(seed)
    given = game if features is None else features
    start = given if isinstance(given, Features) else Features(given, {})
    learner = Learner(rules, start, start.between or _outcomes(rules))
    learner._progress, learner.checkpoints[0] = progress, dict(learner.weights)
    rate, slip = float(exact(step)), float(exact(explore))
    marks = {round(share * games) for share in CHECKPOINTS}

    def behave(state: Any) -> Odds:
        curious = random.random() < slip
        return [(random.choice(rules.actions(state)) if curious else learner.policy(state), 1)]

    for number in with_bar(range(1, games + 1), "Learning", "games", progress):
        # Moves are chosen by the states that they lead to, so those are the ones to learn.
        last = rules.initial
        for before, after in pairwise(play_out(rules, last, behave, random)):
            if rules.is_terminal(after) or not rules.chances(before):
                learner._learn(last, after, rate)
                last = after
        if number in marks:
            learner.checkpoints[number] = dict(learner.weights)
    return learner


def _outcomes(game: Rules) -> tuple[float, float]:
    """The worst and the best that a game can end in, as far as random games show."""
    if win := getattr(game, "win", None) if game.trusted else None:
        return -float(win), float(win)
    anyhow, random, players = follower(game, "random"), Random(0), players_of(game)
    lasts = [list(play_out(game, game.initial, anyhow, random))[-1] for _ in range(100)]
    seen = [float(game.utility(s, p)) for s in lasts if game.is_terminal(s) for p in players]
    if not seen or not 0 < max(seen) - min(seen) < math.inf:
        raise GameTreeError(
            "Random games did not show a finite range of utilities. "
            "State it: gt.Features(features, {}, between=(-1, 1))."
        )
    return min(seen), max(seen)
