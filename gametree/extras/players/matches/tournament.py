"""Everyone plays everyone, from both sides and from varied openings."""

import math
import numbers
from collections.abc import Mapping
from itertools import combinations, islice, product
from random import Random
from statistics import fmean
from typing import Any

from gametree.extras.games.as_game import players_of, rules_of
from gametree.extras.games.keys import frozen
from gametree.extras.games.limits import MAX_PLIES
from gametree.extras.games.protocol import Game
from gametree.extras.games.rules import Rules
from gametree.extras.players.matches.limits import check_games
from gametree.extras.players.matches.match import Match, count_trials, play_out
from gametree.extras.players.matches.referee import GameRecord, play_game, refereed
from gametree.extras.players.policies.policy import Policy, follower, sample
from gametree.progress_bar import with_bar
from gametree.tree.errors import GameTreeError, brief, check_choice, check_count
from gametree.tree.game_tree import GameTree
from gametree.tree.hooks import Displayable
from gametree.tree.wording import count_of, printable

_LONGEST_OPENING = 8  # plies, unless the caller asks for more
_TRIES = 10  # random lines drawn for each opening that is wanted


class Tournament(Displayable):
    """All the `games`, each of which can be replayed. In a notebook, a table and a plot."""

    _shown_by = "gametree.extras.players.matches.standings:standings_bundle"

    def __init__(
        self, names: list[str], games: list[GameRecord], only: str | None, unplayed: int
    ) -> None:
        self.games, self.only, self._unplayed = games, only, unplayed
        self._names = [name for name in names if any(name in r.players.values() for r in games)]

    @property
    def scores(self) -> dict[str, float]:
        """Each player's share of its points, the best first. A draw counts half."""
        scores = {name: self.match(name).score for name in self._names}
        return dict(sorted(scores.items(), key=lambda item: -item[1]))

    @property
    def forfeits(self) -> list[GameRecord]:
        return [record for record in self.games if record.forfeit]

    def match(self, name: str, against: str | None = None) -> Match:
        """How a player did, against one other or against all. A win's utility is 1 here."""
        check_choice("name", name, self._names)
        if against is not None:
            check_choice("against", against, [other for other in self._names if other != name])
        wanted = {name, name if against is None else against}
        own = [record for record in self.games if wanted.issubset(record.players.values())]
        if not own:
            raise GameTreeError(f"{brief(name)} and {brief(against)} did not play each other.")
        ends = tuple(0 if r.winner is None else 1 if r.winner == name else -1 for r in own)
        unfinished = sum(r.winner is None and not r.game.is_terminal(r.states[-1]) for r in own)
        return Match(ends.count(1), ends.count(0), ends.count(-1), unfinished, ends, _trials(own))

    @property
    def rows(self) -> list[tuple[str, ...]]:
        """The table as text, its headings first."""
        rows: list[tuple[str, ...]] = [("", "score", "95% interval", "won", "drew", "lost")]
        for name in self.scores:
            match = self.match(name)
            interval = "{:.0%} to {:.0%}".format(*match.interval)
            counts = (f"{count:,}" for count in (match.wins, match.draws, match.losses))
            rows.append((printable(name), f"{match.score:.0%}", interval, *counts))
        return rows

    @property
    def notes(self) -> list[str]:
        """Who forfeited and why, and what else the table alone would hide."""
        notes = []
        if self._unplayed:
            left = count_of(self._unplayed, "game")
            notes.append(f"The tournament was interrupted, with {left} still to play.")
        if self.only is not None and len(self._names) > 2:
            notes.append(f"The others' scores are against {printable(self.only)} alone.")
        for name in self.scores:
            lost = [
                number
                for number, record in enumerate(self.games)
                if record.forfeit and record.winner != name and name in record.players.values()
            ]
            if lost:
                notes.append(
                    f"{printable(name)} forfeited {count_of(len(lost), 'game')}. "
                    f"In .games[{lost[0]}] it {self.games[lost[0]].forfeit}."
                )
        if repeats := len(self.games) - _trials(self.games):
            notes.append(
                f"Of the {len(self.games):,} games, {repeats:,} repeated another move for move. "
                "The intervals do not count those."
            )
        return notes

    def __repr__(self) -> str:
        rows = self.rows
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        lines = [
            "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows
        ]
        return "\n".join(lines + self.notes)


def tournament(
    game: Game | GameTree,
    players: Mapping[str, Policy],
    *,
    games: int = 20,
    seconds: float | None = 1,
    opening: int | None = None,
    only: str | None = None,
    state: Any = None,
    seed: int = 0,
    progress: bool = True,
) -> Tournament:
    """Each pair of `players`, {name: policy}, plays `games` games; or just the pairs with `only`.

    Each random opening is played from both sides. It is `opening` moves long, by default a fifth
    of a game and at most 8. A function that raises, moves illegally, changes its state or
    takes more than `seconds` over a move forfeits that game. This is no sandbox. If you interrupt
    the tournament, the result holds the games that were finished.

    >>> import gametree as gt
    >>> def broken(game, state):
    ...     return 9
    >>> result = gt.tournament(gt.games.TicTacToe(), {"mine": broken, "other": "random"}, games=2)
    >>> result.scores
    {'other': 1.0, 'mine': 0.0}
    >>> result.games[0].forfeit
    'played 9, where the moves are (0, 1, 2, 3, 4, 5, 8)'
    """
    check_count("seed", seed)
    if opening is not None:
        check_count("opening", opening)
    _check_seconds(seconds)
    rules, random = rules_of(game), Random(seed)
    start, sides = rules.start(state), players_of(rules)
    if len(sides) < 2:
        raise GameTreeError(f"{rules.name} has one player. A tournament needs a game for two.")
    if rules.is_terminal(start):
        raise GameTreeError(f"The game is over in {brief(start)}. Start from an earlier state.")
    rules.check_utility()  # or a player that searches would be blamed for the game's fault
    policies = _policies(rules, players, None if seconds is None else float(seconds), seed)
    if only is not None:
        check_choice("only", only, policies)
    pairs = [pair for pair in combinations(policies, 2) if only is None or only in pair]
    check_games(games, len(pairs))

    plies = _usual_opening(rules, start) if opening is None else min(opening, MAX_PLIES)
    lines = _openings(rules, start, (games + 1) // 2, plies, random)
    seeds = [random.getrandbits(64) for _ in range(games)]
    records: list[GameRecord] = []
    schedule = list(product(pairs, range(games)))
    try:
        for pair, number in with_bar(schedule, "Playing", "games", progress):
            seated = dict(zip(sides, pair[::-1] if number % 2 else pair, strict=True))
            line = lines[number // 2 % len(lines)]
            records.append(play_game(rules, seated, policies, start, line, seeds[number]))
    except KeyboardInterrupt:
        if not records:
            raise
    return Tournament(list(policies), records, only, len(schedule) - len(records))


def _trials(records: list[GameRecord]) -> int:
    return count_trials(
        (frozen([r.players, r.moves[: r.opening]]), frozen(r.moves)) for r in records
    )


def _policies(
    game: Rules, players: Mapping[str, Policy], seconds: float | None, seed: int
) -> dict[str, Any]:
    is_named = isinstance(players, Mapping) and all(isinstance(name, str) for name in players)
    if not is_named or len(players) < 2:
        raise GameTreeError(
            f"players={brief(players)} must name two or more, like "
            "{'mine': my_player, 'random': 'random'}."
        )
    policies: dict[str, Any] = {}
    for name, policy in players.items():
        try:
            policies[name] = refereed(game, policy, seconds, seed + len(policies))
        except GameTreeError as error:
            raise GameTreeError(f"The player {brief(name)} cannot play: {error}") from None
    return policies


def _check_seconds(seconds: object) -> None:
    is_number = isinstance(seconds, numbers.Real) and not isinstance(seconds, bool)
    if seconds is not None and not (is_number and 0 < seconds < math.inf):  # type: ignore[operator]
        raise GameTreeError(f"seconds={brief(seconds)} must be above 0, or None for no clock.")


def _usual_opening(game: Rules, start: Any) -> int:
    """Long enough that few openings are mirror images, and short enough to leave a contest."""
    anyhow, random = follower(game, "random"), Random(0)
    games = (play_out(game, start, anyhow, random) for _ in range(20))
    lengths = [len(list(islice(states, 1, 1 + 5 * _LONGEST_OPENING))) for states in games]
    return int(fmean(lengths) / 5)


def _openings(game: Rules, start: Any, count: int, plies: int, random: Random) -> list[list[Any]]:
    """Up to `count` random lines, each to a different state in which the game goes on."""
    anyhow, lines = follower(game, "random"), dict[Any, list[Any]]()
    for _ in range(_TRIES * (count + 10)):
        state, line = start, list[Any]()
        while len(line) < plies and not game.is_terminal(state):
            line.append(sample(game.chances(state) or anyhow(state), random))
            state = game.result(state, line[-1])
        if not game.is_terminal(state):
            lines.setdefault(game.key(state), line)
        if len(lines) == count:
            break
    if not lines:
        raise GameTreeError(f"Random games are over within {plies} moves. Give a smaller opening=.")
    return list(lines.values())
