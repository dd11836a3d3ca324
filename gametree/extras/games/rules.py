"""The rules of anyone's game, with checks that name its faults. Every search reads these."""

import math
import numbers
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import chain, islice
from random import Random
from typing import Any, TypeAlias

from gametree.extras.games.adapters import Adapter, AimaDiceGame, EasyAIGame, OpenSpielGame, as_game
from gametree.extras.games.estimates import Stakes
from gametree.extras.games.keys import frozen
from gametree.extras.games.protocol import METHODS, check_method, takes
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.values import Number, exact, exact_probabilities, simplify

Evaluation: TypeAlias = Callable[[Any, Any], Any]

_NEARBY = 1_000  # states in which to look for a second player, or for an end
_PLAIN = frozenset({float, int})


class Rules:
    """Whatever someone gives as a game, as a Game that raises GameTreeError where it is broken.

    `actions` gives a sequence, `chances` is always there and is exact, and `key(state)` is
    hashable. Anything else is the inner game's. `state` stands in for a missing initial state.
    """

    def __init__(self, game: Any, state: Any = None) -> None:
        game = game._rules if isinstance(game, PlayersGame) else game
        self.game: Any = game.game if isinstance(game, Rules) else as_game(game, state)
        self._adapter = self.game if isinstance(self.game, Adapter) else None
        self.name: str = self._adapter.name if self._adapter else type(self.game).__name__
        self.initial = self.game.initial
        self.to_move: Callable[[Any], Any] = self.game.to_move
        self.has_chance = callable(getattr(self.game, "chances", None))
        # Our own games are tested, and checking each move would halve the speed of a search.
        self.trusted = type(self.game).__module__.startswith("gametree.") and not self._adapter
        self.is_compiled = isinstance(self.game, OpenSpielGame)
        self.is_sound = self.trusted or self.is_compiled
        for name in () if self.is_sound or isinstance(self.game, EasyAIGame) else METHODS:
            check_method(self._adapter.source if self._adapter else self.game, name)
        # `to_move` for a state in which someone has a choice, by the shortest way.
        self.chooser = self.game.chooser if self.is_compiled else self.to_move
        # Only of those games do we know that nothing is worth more than `win`.
        self.ceiling: Any = getattr(self.game, "win", None) if self.is_sound else None
        source = self.game if self.is_sound else _Checked(self.game, self.name)
        self.actions: Callable[[Any], Sequence[Any]] = source.actions
        self.result: Callable[[Any, Any], Any] = source.result
        self.is_terminal: Callable[[Any], bool] = source.is_terminal
        self._bare_utility: Callable[[Any, Any], Number] = source.utility
        self.utility = source.utility if self.is_sound else self._checked_utility
        self._heeds_player = self.is_sound or isinstance(self.game, EasyAIGame)
        self._ties: set[Number] = set()  # what both players got at the ends that were checked
        self.key: Callable[[Any], Any] = self._adapter.key if self._adapter else self._key

    def __getattr__(self, name: str) -> Any:
        game = object.__getattribute__(self, "game")
        if name in ("noisy_moves", "in_check", "pass_turn") and not self.is_sound:
            check_method(game, name)
        return getattr(game, name)

    def _checked_utility(self, state: Any, player: Any) -> Number:
        if not self._heeds_player:
            self.check_utility(state)
        return self._bare_utility(state, player)

    def check_utility(self, *ends: Any) -> None:
        """Refuse a utility that varies from end to end, yet is the same for both players.

        One end at which the players get different amounts settles it. It is looked for among
        `ends`, and on the first call in random games too.
        """
        if self._heeds_player or len(self.players) < 2:
            return
        may_play = not self._ties and not isinstance(self.game, AimaDiceGame)
        with suppress(GameTreeError):  # a fault far off is for the search that gets there
            for end in chain(ends, self.some_ends() if may_play else ()):
                ours, theirs = (self._bare_utility(end, player) for player in self.players)
                if ours != theirs:
                    self._heeds_player = True
                    return
                self._ties.add(ours)
        if len(self._ties) > 1:
            raise GameTreeError(
                f"{self.name}.utility gives both players {min(self._ties)} at one end, and both "
                f"{max(self._ties)} at another. The two must have a constant sum: "
                "make utility(state, player) score for the player who is named."
            )

    def _key(self, state: Any) -> Any:
        if self.trusted:
            return state
        if type(state) is type(self.initial):
            if isinstance(state, tuple) and not hasattr(state, "__dict__"):
                return frozen(tuple(state))  # so that a plain tuple finds a named one
            if type(key := frozen(state)) is tuple and key and key[0] is state:
                # Its own __eq__ is in use, which may compare the boards alone.
                return key, frozen(self.to_move(state))
            return key
        return frozen(state)

    def evaluation(self, evaluate: Evaluation | None) -> Evaluation | None:
        """What guesses at the horizon: `evaluate`, or else an easyAI game's own scoring.

        It gives plain numbers, and in a game that has `win` they lie between a loss and a win.
        """
        check_evaluation(evaluate)
        guess = self._adapter.evaluation(evaluate) if self._adapter else evaluate
        if guess is None:
            return None
        low, high = self.stakes.safe_range

        def estimate(state: Any, player: Any) -> Any:
            value = guess(state, player)
            if type(value) in _PLAIN and low <= value <= high:
                return value
            return self.stakes.squeeze(as_number(value, "evaluate", state))

        return estimate

    @cached_property
    def stakes(self) -> Stakes:
        """With no number as its `win`, a game's stakes are unknown, and taken to be infinite."""
        win: Any = getattr(self.game, "win", None)
        if isinstance(win, bool) or not isinstance(win, numbers.Real) or not self.draw < exact(win):
            return Stakes()
        return Stakes(self.draw, exact(win) - self.draw)

    def to_show(self, values: Sequence[Number]) -> Sequence[Number]:
        """A search's values for a person to read. With dice, they must still give the averages."""
        return values if self.has_chance else self.stakes.to_show(values)

    def chances(self, state: Any) -> list[tuple[Any, Number]]:
        """The rolls that are due, with exact probabilities that sum to 1."""
        given = self.game.chances(state) if self.has_chance else None
        if not given:
            return []
        try:
            pairs = given.items() if isinstance(given, Mapping) else given
            rolls = [(roll, chance) for roll, chance in pairs]
            odds = exact_probabilities(*(chance for _, chance in rolls)) if rolls else ()
        except GameTreeError as error:
            raise GameTreeError(f"{self.name}.chances({brief(state)}) has {error}") from None
        except (TypeError, ValueError) as error:
            raise GameTreeError(
                f"{self.name}.chances({brief(state)}) gave {brief(given)}. "
                "Give (action, probability) pairs, or nothing where no roll is due."
            ) from error
        return [(roll, share) for (roll, _), share in zip(rolls, odds, strict=True)]

    def start(self, state: Any = None) -> Any:
        """Where a search starts: by default the initial state. Our games take text too."""
        if state is None:
            return self.initial
        if self._adapter:
            return self._adapter.start(state)
        foreign = isinstance(state, str) or type(state) is not type(self.initial)
        reader: Any = getattr(self.game, "state", None)
        # A subclass of one of our games inherits its reader, but may have states of its own.
        is_text = isinstance(state, str) and not isinstance(self.initial, str)
        is_read = _is_ours(reader) and (foreign if self.trusted else is_text)
        return reader(state) if is_read else state

    def mover(self, state: Any) -> Any:
        """The player whose values count in a search from here."""
        named = self.to_move(state)
        if self.trusted or self.is_terminal(state) or not self.chances(state):
            return named
        # Where a roll is due, some games name chance itself as the one to move.
        players, _ = self.look_ahead(state)
        is_chance = _is_nobody(named)
        is_third = len(players) == 2 and named not in players
        if is_chance and not players:  # only rolls are left
            return self.players[0]
        return players[0] if is_chance or is_third else named

    @cached_property
    def players(self) -> list[Any]:
        """Who moves first, and who moves next if anybody does."""
        players, ends = self.look_ahead(self.initial, _NEARBY)
        # In a very short game, the second player's turn comes only when it is over.
        late = [p for p in map(self.to_move, ends) if p not in players and not _is_nobody(p)]
        return (players + late[:1])[:2] or [self.to_move(self.initial)]

    def rival(self, player: Any) -> Any:
        """The other player, or None if nobody else ever moves."""
        return next((other for other in self.players if other != player), None)

    @cached_property
    def draw(self) -> Number:
        """Half of what the two players share at an end; 0 if no such constant is to be seen."""
        # Playing aima-python's backgammon to its end is slow, and changes the game's rules.
        # Like easyAI's games and subclasses of ours, it has a `utility` that we wrote.
        if self.ceiling or _is_ours(self.game.utility):
            return 0
        halves = []
        with suppress(GameTreeError):  # a fault far off is for the search that gets there
            for end in islice(self.some_ends(), 8):
                halves.append(half_sum([self.utility(end, player) for player in self.players]))
                if not halves[-1] or not math.isclose(halves[0], halves[-1]):
                    return 0
        return halves[0] if halves else 0

    def some_ends(self) -> Iterator[Any]:
        """Those of random games, which go far; then, if one lasts too long, those nearby."""
        nearby = islice(self._nearest(self.initial), _NEARBY)
        return filter(self.is_terminal, chain(self.wander(self.initial, _NEARBY), nearby))

    def wander(self, start: Any, count: int) -> Iterator[Any]:
        """So many states of random games from `start`, the same ones each time."""
        random, state = Random(0), start
        for _ in range(count):
            yield state
            is_over = self.is_terminal(state)
            state = start if is_over else self.result(state, random.choice(self.branches(state)))

    def branches(self, state: Any) -> Sequence[Any]:
        """The rolls that may come, or else the moves."""
        return [roll for roll, chance in self.chances(state) if chance] or self.actions(state)

    def _nearest(self, state: Any) -> Iterator[Any]:
        """Every state that can be reached, once, the nearest first."""
        yield state
        states, seen = [state], {self.key(state)}
        for each in states:  # the list grows as we go
            for move in () if self.is_terminal(each) else self.branches(each):
                if (key := self.key(after := self.result(each, move))) not in seen:
                    seen.add(key)
                    states.append(after)
                    yield after

    def look_ahead(self, state: Any, most: int = 100) -> tuple[list[Any], list[Any]]:
        """Within `most` states: the first two who have a choice, and the ends on the way."""
        players: list[Any] = []
        ends = []
        for each in islice(self._nearest(state), most):
            if self.is_terminal(each):
                ends.append(each)
            elif not self.chances(each) and self.to_move(each) not in players:
                players.append(self.to_move(each))
                if len(players) == 2:
                    break
        return players, ends


class PlayersGame:
    """The game as a player is given it: with the same methods as the game of `gt.check_code`.

    `actions` gives a new list each time, which the player may shuffle. `terminal_test` and
    `chances` are always there. Anything else is the inner game's.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules, game = rules, rules.game
        self.actions = lambda state: list(rules.actions(state))
        self.is_terminal = self.terminal_test = game.is_terminal
        self.chances = game.chances if rules.has_chance else rules.chances
        self.to_move, self.result, self.utility = game.to_move, game.result, game.utility

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_rules").game, name)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """Lets a player ask `isinstance(game, Othello)`."""
        return type(self._rules.game)


def _is_ours(function: object) -> bool:
    return str(getattr(function, "__module__", "")).startswith("gametree.")


def _is_nobody(player: Any) -> bool:
    return str(player).lower() in ("none", "chance", "nature")


def half_sum(utilities: Sequence[Number]) -> Number:
    """What a draw is worth, judging by what each player gets at one end."""
    if len(utilities) != 2 or not all(map(math.isfinite, utilities)):
        return 0
    return simplify(Fraction(exact(utilities[0]) + exact(utilities[1])) / 2)


class _Checked:
    def __init__(self, game: Any, name: str) -> None:
        self.game, self.name = game, name
        if isinstance(game, EasyAIGame):  # it moves on a copy
            self.result = game.result  # type: ignore[method-assign]

    def actions(self, state: Any) -> Sequence[Any]:
        given = self.game.actions(state)
        if not isinstance(given, Iterable):
            raise GameTreeError(
                f"{self.name}.actions({brief(state)}) gave {brief(given)}. Return a list of moves."
            )
        moves = list(given)
        if isinstance(given, set | frozenset):
            moves.sort(key=repr)  # a set's order changes from run to run
        if not moves and not self.game.is_terminal(state):
            raise GameTreeError(
                f"{self.name} has no moves in {brief(state)}, yet is_terminal says that it is not "
                "over. End the game there, or let actions offer a pass."
            )
        return moves

    def result(self, state: Any, action: Any) -> Any:
        before = frozen(state)
        after = self.game.result(state, action)
        if before is not state and frozen(state) != before:
            raise GameTreeError(
                f"{self.name}.result changed its state in place, on the move {brief(action)}. "
                "Copy the state (copy.deepcopy), change the copy, and return that."
            )
        if after is None:
            raise GameTreeError(
                f"{self.name}.result({brief(state)}, {brief(action)}) gave None. "
                "Return the new state."
            )
        return after

    def is_terminal(self, state: Any) -> bool:
        return bool(self.game.is_terminal(state))

    def utility(self, state: Any, player: Any) -> Number:
        return as_number(self.game.utility(state, player), f"{self.name}.utility", state)


def as_number(value: Any, source: str, state: Any) -> Number:
    """What a utility or an evaluation gave, as a plain number."""
    if type(value) in (int, float) and value == value:
        return value  # type: ignore[no-any-return]
    if isinstance(value, bool | numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real | Decimal) and value == value:
        return exact(value) if isinstance(value, numbers.Rational | Decimal) else float(value)
    raise GameTreeError(
        f"{source} gave {brief(value)} for {brief(state)}. Return one number: "
        "what the state is worth to the player who is named."
    )


def check_evaluation(evaluate: object) -> None:
    """Refuse what cannot be called as evaluate(state, player)."""
    if evaluate is not None and not takes(evaluate, 2):
        raise GameTreeError(
            f"evaluate={brief(evaluate)} must be a function of (state, player) that gives a number."
        )


def check_win(win: object) -> None:
    if isinstance(win, bool) or not isinstance(win, numbers.Real) or not float(win) > 0:
        raise GameTreeError(f"win={brief(win)} must be a number above 0.")
