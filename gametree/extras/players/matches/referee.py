"""One game between two players who may break the rules, and its record."""

import linecache
import math
import random
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from typing import Any

from gametree.extras.games.as_game import Odds
from gametree.extras.games.limits import MAX_PLIES
from gametree.extras.games.rules import Rules
from gametree.extras.players.matches.clock import TimedGuard
from gametree.extras.players.policies.policy import (
    Policy,
    drop_values,
    follower,
    odds_of,
    plain_policy,
    sample,
)
from gametree.guard import Stopped
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.hooks import Displayable
from gametree.tree.wording import count_of, printable

# A player that stops at its deadline still needs a moment to return: a share, and some seconds.
_GRACE = 0.1, 0.02
_LONGEST_ERROR = 120


class _Forfeit(Exception):
    """What a player did to lose the game, in words that follow its name."""


@dataclass(frozen=True, eq=False)
class GameRecord(Displayable):
    """A game that was played. In a notebook it shows as a board to step through.

    `players` maps each side to who played it. `moves` lead from each of `states` to the next; the
    first `opening` of them were drawn at random. `forfeit` is the loser's fault, if there was one.
    """

    _shown_by = "gametree.extras.players.solving.display:display_game"

    game: Rules
    players: dict[Any, str]
    states: list[Any]
    moves: list[Any]
    opening: int
    winner: str | None
    forfeit: str | None = None

    @property
    def outcome(self) -> str:
        if self.forfeit:
            (loser,) = (name for name in self.players.values() if name != self.winner)
            return f"{self.winner} wins by forfeit: {loser} {self.forfeit}."
        if self.winner is not None:
            return f"{self.winner} wins."
        is_over = self.game.is_terminal(self.states[-1])
        return "A draw." if is_over else f"A draw, since the game passed {MAX_PLIES:,} moves."

    @property
    def title(self) -> str:
        return " against ".join(f"{name} ({side})" for side, name in self.players.items())

    def __repr__(self) -> str:
        return f"<{self.title}, {count_of(len(self.moves), 'move')}. {self.outcome}>"


def refereed(
    game: Rules, policy: Policy, seconds: float | None, seed: int = 0
) -> Callable[[Any], Odds]:
    """A policy that raises `_Forfeit` where it breaks a rule."""
    if isinstance(policy, str):  # ours, and "minimax" spends all its time on its first move
        return follower(game, policy, seed=seed)
    given = plain_policy(game, policy)
    if not callable(given):
        return partial(_looked_up, follower(game, given))

    def watch(state: Any) -> Any:
        own = _copy(game, state)
        before = _contents(game, own)
        answer = _answer(partial(given, own), seconds)
        if _contents(game, own) != before:
            raise _Forfeit("changed the state that it was given")
        return answer

    ask = drop_values(game, watch)

    def follow(state: Any) -> Odds:
        try:
            answer = ask(state)
        except (GameTreeError, ValueError):  # the second is from comparing an array with a move
            raise _Forfeit("gave two things, and it is not clear which is the move") from None
        try:
            return odds_of(game, state, answer)
        except Exception:  # comparing someone's answer with a move can raise anything
            moves = brief(game.actions(state), 60)
            raise _Forfeit(f"played {brief(answer)}, where the moves are {moves}") from None

    return follow


def play_game(
    game: Rules,
    players: dict[Any, str],
    policies: dict[str, Callable[[Any], Odds]],
    start: Any,
    opening: Sequence[Any],
    seed: int,
) -> GameRecord:
    states, moves, dice = [start], list(opening), random.Random(seed)
    for move in opening:
        states.append(game.result(states[-1], move))
    record = partial(GameRecord, game, players, states, moves, len(opening))
    with _seeded(dice.getrandbits(64)):
        while not game.is_terminal(state := states[-1]):
            if len(moves) >= MAX_PLIES:
                return record(None)
            try:
                odds = game.chances(state) or policies[_mover(game, players, state)](state)
            except _Forfeit as fault:
                (other,) = set(players.values()) - {_mover(game, players, state)}
                return record(other, str(fault))
            moves.append(sample(odds, dice))
            states.append(game.result(state, moves[-1]))
    gets = {name: game.utility(state, side) for side, name in players.items()}
    return record(max(gets, key=gets.__getitem__) if len(set(gets.values())) > 1 else None)


def _mover(game: Rules, players: dict[Any, str], state: Any) -> str:
    if (side := game.to_move(state)) not in players:
        raise GameTreeError(
            f"{game.name} has a third player, {brief(side)}. A tournament needs a game for two."
        )
    return players[side]


@contextmanager
def _seeded(seed: int) -> Iterator[None]:
    """Players draw from the `random` module, and their games should repeat too."""
    before = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(before)


def _looked_up(follow: Callable[[Any], Odds], state: Any) -> Odds:
    try:
        return follow(state)
    except GameTreeError:
        raise _Forfeit(f"has no legal move listed for {brief(state)}") from None


def _copy(game: Rules, state: Any) -> Any:
    """A state that a player can spoil without spoiling the game."""
    with suppress(TypeError):
        if game.key(copy := deepcopy(state, {id(game.game): game.game})) == game.key(state):
            return copy
    return state  # it holds something that cannot be copied, or that only equals itself


def _contents(game: Rules, state: Any) -> Any:
    # A chess position works out its key once, so only its text follows its board.
    return repr(state) if game.trusted else game.key(state)


def _answer(call: Callable[[], Any], seconds: float | None) -> Any:
    guard = TimedGuard((seconds or math.inf) * (1 + _GRACE[0]) + _GRACE[1])
    try:
        answer = guard.run(call)
    except BaseException as error:  # sys.exit() must not end the tournament either
        if isinstance(error, KeyboardInterrupt) and error is not guard.raised:  # a person's Ctrl-C
            raise
        place = _place(error, guard)
        if guard.tripped or isinstance(error, Stopped):
            raise _Forfeit(f"took more than {seconds:g} s, and was stopped{place}") from None
        said = printable(traceback.format_exception_only(error)[-1]).rstrip(".")
        said = said if len(said) <= _LONGEST_ERROR else said[: _LONGEST_ERROR - 1] + "…"
        raise _Forfeit(f"raised {said}{place and ',' + place}") from None
    if guard.tripped:
        raise _Forfeit(f"took more than {seconds:g} s")
    return answer


def _place(error: BaseException, guard: TimedGuard) -> str:
    """The last line of the player's own code that the error passed through."""
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        if guard.is_students(file := frame.f_code.co_filename):
            line = printable(linecache.getline(file, number or 0))[:_LONGEST_ERROR]
            return f" in {frame.f_code.co_name}" + f", at `{line}`" * bool(line)
    return ""
