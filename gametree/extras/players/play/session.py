"""A person's game against the computer: whose turn it is, what was played, and taking it back."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from random import Random
from typing import Any, Literal, NamedTuple

from gametree.extras.games.as_game import is_tree, players_of
from gametree.extras.games.chess_game import FIFTY_MOVES, Chess, with_history
from gametree.extras.games.limits import MAX_PLIES
from gametree.extras.games.rook_ending import RookEnding
from gametree.extras.games.rules import Rules
from gametree.extras.players.engine.choose import choose
from gametree.extras.players.engine.found import Found, values_of_moves
from gametree.extras.players.policies.features import Features
from gametree.extras.players.policies.policy import (
    Policy,
    follower,
    has_choice,
    plain_policy,
    sample,
)
from gametree.extras.players.solving.solution import Solution
from gametree.search.trace import SearchResult
from gametree.tree.errors import GameTreeError
from gametree.tree.values import INF, Number, exact, pretty, short

SMALL = 10_000  # states; a game this small is solved in about a second
SHORT = 40  # plies; a game this short is searched to its end, which makes the better lesson
SECONDS = 1
_CHESS = {"material": 1, "mobility": 0.05, "centre": 0.1}  # on material alone, it opens with Nh3


class Adviser:
    """Plays a small game perfectly, and any other by `gt.choose`. Given options, it searches."""

    def __init__(self, game: Rules, start: Any, options: dict[str, Any]) -> None:
        self.game, self.start, self.options = game, start, options

    @cached_property
    def table(self) -> Solution | None:
        if self.options:
            return None
        try:
            return Solution(self.game, [self.start], SMALL)
        except GameTreeError:  # too big, or not a game that solving suits; a search names any fault
            return None

    @cached_property
    def settings(self) -> dict[str, Any]:
        """The options for `gt.choose`."""
        if self.table is not None:
            return {} if _is_short(self.table) else {"depth": 1, "endgames": self.table}
        usual: dict[str, Any] = {}
        if not self.options.keys() & {"depth", "seconds"}:
            usual["seconds"] = SECONDS
        if self.game.trusted:
            usual["evaluate"] = getattr(self.game, "evaluate", None)
        if isinstance(self.game.game, Chess):
            usual |= {"evaluate": Features(self.game, _CHESS), "quiescence": not self.options}
        return usual | self.options

    def search(self, state: Any, drawn: Iterable[Any] = ()) -> Found:
        """In chess, a line that reaches one of the `drawn` states is a draw."""
        return choose(self._game_with(drawn, state), state, **self.settings)

    def _game_with(self, drawn: Iterable[Any], state: Any) -> Any:
        game = self.game.game
        if not isinstance(game, Chess) or self.table is not None:  # perfect play makes progress
            return self.game
        return with_history(game, set(drawn) - {state})

    def values(self, state: Any, drawn: Iterable[Any] = ()) -> tuple[list[tuple[str, bool]], str]:
        """Each move's worth in words, with whether it is a best one; and what the words mean."""
        if self.table is None:
            return self._estimates(state, drawn)
        table, best = self.table, self.table.best_moves(state)
        moves = table.move_values(state)
        ends = {table.found.graph.positions[end].utility for end in table.found.graph.ends}
        draw = table.found.draw
        stake = max((max(end - draw, draw - end) for end in ends if end is not None), default=0)
        if not 0 < stake < INF or not ends <= {draw - stake, draw, draw + stake}:
            words, meaning = [short(value) for _, value in moves], "What you get"
        elif self.game.has_chance and any(p.chances for p in table.found.graph.positions):
            words = [f"{float((value - draw + stake) / stake / 2):.1%}" for _, value in moves]
            meaning = "Your chance to win" + " (a draw counts half)" * (draw in ends)
        else:
            plies = (table.plies.get(self.game.result(state, move), 0) + 1 for move, _ in moves)
            words = [outcome(value - draw, n) for (_, value), n in zip(moves, plies, strict=True)]
            meaning = "How the game ends, and after how many moves of either side,"
        told = [(move, text) for (move, _), text in zip(moves, words, strict=True)]
        finest = next(text for move, text in told if move == best[0])  # a slower win gets no mark
        marked = [(text, move in best and text == finest) for move, text in told]
        return marked, f"{meaning} if both play perfectly."

    def _estimates(self, state: Any, drawn: Iterable[Any]) -> tuple[list[tuple[str, bool]], str]:
        settings = {name: value for name, value in self.settings.items() if name != "book"}
        if settings.get("seconds"):  # valuing every move takes several times the work
            settings["seconds"] /= 4
        found = choose(self._game_with(drawn, state), state, **settings)
        depth = INF if found.depth is None else max(found.depth, 1)
        values = values_of_moves(found, depth)
        words = [(short(value), value == max(values)) for value in values]
        reach = "the end" if depth == INF else f"depth {depth}"
        return words, f"What each move is worth to you, by a search to {reach}."


def outcome(gain: Number, plies: int) -> str:
    """How a game ends for a player who gets `gain` more than a draw."""
    if not gain:
        return "draw"
    if not plies:
        return "won" if gain > 0 else "lost"
    return f"{'win' if gain > 0 else 'loss'} in {plies}"


def _is_short(table: Solution) -> bool:
    positions, layer = table.found.graph.positions, {0}
    for _ in range(SHORT):
        layer = {child for place in layer for child in positions[place].children}
    return not layer


class Turn(NamedTuple):
    state: Any  # before the move
    move: Any
    by: Literal["you", "computer", "dice"]
    found: SearchResult | None = None  # the search behind the move, if there was one


class GameSession:
    def __init__(self, game: Rules, opponent: Policy, adviser: Adviser, seed: int) -> None:
        self.game, self.adviser, self._random = game, adviser, Random(seed)
        given = self._search if opponent == "minimax" else plain_policy(game, opponent)
        self._follow = follower(game, given)  # it refuses what is no policy
        if callable(given) and not isinstance(given, Mapping):
            self._follow = follower(game, lambda state: self._noted(given(state)))
        self._players = players_of(game)
        self._found: SearchResult | None = None
        self.restart(you_start=True)

    def restart(self, you_start: bool) -> None:
        self.state = self.adviser.start
        self.turns: list[Turn] = []
        self.has_resigned = False
        self._starter, self._you_start = self.game.mover(self.state), you_start

    def is_yours(self, player: Any) -> bool:
        return bool(player == self._starter) == self._you_start

    @property
    def you(self) -> Any:
        """The name of your side."""
        return next(filter(self.is_yours, [self._starter, *self._players]), None)

    @property
    def moves(self) -> list[Any]:
        """What you can play now."""
        game, state = self.game, self.state
        is_open = has_choice(game, state) and self.is_yours(game.to_move(state))
        return list(game.actions(state)) if is_open and not self.is_over else []

    @property
    def is_over(self) -> bool:
        return self.has_resigned or self.game.is_terminal(self.state) or bool(self._chess_draw())

    def resign(self) -> None:
        self.has_resigned = self.has_resigned or not self.is_over

    def values(self) -> tuple[list[tuple[str, bool]], str]:
        """What the adviser says of your moves."""
        earlier = [turn.state for turn in self.turns] if self._is_chess else []
        return self.adviser.values(self.state, [s for s in earlier if earlier.count(s) > 1])

    def _search(self, state: Any) -> Found:
        """Any repeat counts as a draw, so that the computer makes progress when it is ahead."""
        return self.adviser.search(state, (turn.state for turn in self.turns))

    @property
    def _is_chess(self) -> bool:
        return isinstance(self.game.game, Chess | RookEnding)

    def _chess_draw(self) -> str:
        """The draws that depend on the moves so far, of which a state knows nothing."""
        if not self._is_chess:
            return ""
        if sum(turn.state == self.state for turn in self.turns) >= 2:
            return "A draw: the same position has come up three times."
        # In the rook ending there are no pawns, and a capture ends the game.
        is_full = isinstance(self.game.game, Chess)
        if (self.state.board.halfmove_clock if is_full else len(self.turns)) >= FIFTY_MOVES:
            return "A draw: fifty moves have passed with no capture and no pawn move."
        return ""

    def play(self, move: Any) -> None:
        self._make(Turn(self.state, move, "you"))

    def go_on(self) -> None:
        """Roll the dice and make the computer's moves, until it is your turn or the end."""
        for _ in range(MAX_PLIES):
            if self.moves or self.is_over:
                return
            self._found, rolls = None, self.game.chances(self.state)
            move = sample(rolls or self._follow(self.state), self._random)
            self._make(Turn(self.state, move, "dice" if rolls else "computer", self._found))
        raise GameTreeError(f"After {MAX_PLIES:,} moves it is still not your turn. Check to_move.")

    def take_back(self) -> None:
        """Undo your last move and all that followed it; or your resigning."""
        if self.has_resigned:
            self.has_resigned = False
        elif (last := self.last("you")) is not None:
            self.state, self.turns = self.turns[last].state, self.turns[:last]

    def last(self, by: str) -> int | None:
        return max((i for i, turn in enumerate(self.turns) if turn.by == by), default=None)

    def name(self, state: Any, move: Any) -> str:
        """What a move is called. On a tree it is a child's id, which may have a label."""
        return str(self.game.tree[state][move].get("move", move) if is_tree(self.game) else move)

    def news(self) -> str:
        """What has happened since your last move, and what is next."""
        told = groupby(map(self._tell, self.turns[self.last("you") or 0 :][-8:]), itemgetter(0))
        lines = [f"{who} {' and '.join(what for _, what in deeds)}." for who, deeds in told]
        if self.has_resigned:
            return "You resigned. The computer wins."
        if self.game.is_terminal(self.state):
            return " ".join([*lines, self._result()])
        if draw := self._chess_draw():
            return " ".join([*lines, draw])
        return " ".join([*lines, "Your move." if self.moves else "The computer's move…"])

    def _make(self, turn: Turn) -> None:
        self.state = self.game.result(turn.state, turn.move)
        self.turns.append(turn)

    def _noted(self, answer: Any) -> Any:
        self._found = answer if isinstance(answer, SearchResult) else None
        return answer

    def _tell(self, turn: Turn) -> tuple[str, str]:
        """Who did what."""
        player, move = self.game.to_move(turn.state), self.name(turn.state, turn.move)
        if turn.by == "dice" and (is_tree(self.game) or player not in self._players):
            return "Chance", f"gave {move}"
        who = "You" if self.is_yours(player) else "The computer"
        if move == "pass":
            return who, "passed"
        return who, f"{'rolled' if turn.by == 'dice' else 'played'} {move}"

    def _result(self) -> str:
        gets = {self.is_yours(p): exact(self.game.utility(self.state, p)) for p in self._players}
        yours, theirs = gets.get(True, 0), gets.get(False, 0)
        is_plain = max(yours, theirs) in (0, 1, getattr(self.game, "win", 1))
        if is_tree(self.game) or len(gets) < 2 or not is_plain:
            return f"The game is over, and you get {pretty(yours)}."
        return (
            "A draw." if yours == theirs else "You win!" if yours > theirs else "The computer wins."
        )
