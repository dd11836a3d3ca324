"""Games written for aima-python, easyAI and OpenSpiel, recognised by their members.

None of those libraries is imported. States and moves stay the library's own, so that an
evaluation or a policy written for it reads them as it always has.
"""

from collections.abc import Callable, Hashable, Sequence
from contextlib import redirect_stdout
from copy import deepcopy
from functools import partial
from io import StringIO
from typing import Any, NamedTuple

from gametree.extras.games.board import board_from_text
from gametree.extras.games.keys import frozen
from gametree.tree.board import Board
from gametree.tree.errors import GameTreeError, brief

_OURS: tuple[str, ...] = ("initial", "to_move", "actions", "result", "is_terminal", "utility")
_EASY_AI: tuple[str, ...] = ("possible_moves", "make_move", "is_over", "current_player", "scoring")
_OPEN_SPIEL = ("new_initial_state", "get_type", "num_players")
_OPEN_SPIEL_STATE = ("get_game", "legal_actions", "apply_action")

# In these, the printed board, the player and the number of moves made say all that matters. In
# other OpenSpiel games a rule may depend on how the position arose, as repetition does in chess.
_PRINTED_IN_FULL = frozenset(
    {
        "breakthrough", "clobber", "connect_four", "dots_and_boxes", "hex", "mancala", "mnk",
        "nim", "othello", "pentago", "python_tic_tac_toe", "tic_tac_toe", "y",
    }
)  # fmt: skip


def is_game(source: object) -> bool:
    """Whether this is meant as a game, though it may lack a member."""
    return any(hasattr(source, name) for name in _OURS + _EASY_AI + _OPEN_SPIEL + _OPEN_SPIEL_STATE)


def as_game(source: Any, state: Any = None) -> Any:
    """The game itself, or an adapter with the members of `Game`. Else say what it lacks.

    A game that has no initial state starts from `state`.
    """
    if isinstance(source, type):
        raise GameTreeError(
            f"{source.__name__} is a class. Make a game of it: {source.__name__}()."
        )
    if not is_game(source):
        raise GameTreeError(f"{brief(source)} is not a game. Try gt.games.TicTacToe().")
    name = type(source).__name__
    if getattr(getattr(source, "initial", None), "__self__", None) is source:
        raise GameTreeError(f"{name}.initial is a method. Make it the first state itself.")
    if not _lacking(source, _OURS) and not _rolls_as_in_aima(source):
        return source
    if not _lacking(source, _OPEN_SPIEL):
        return OpenSpielGame(source, source.new_initial_state())
    if not _lacking(source, _OPEN_SPIEL_STATE):
        return OpenSpielGame(source.get_game(), source.clone())
    first = getattr(source, "initial", state)
    has_textbook = {
        "initial": first is not None,
        "to_move": hasattr(first, "to_move"),
        "is_terminal": hasattr(source, "terminal_test"),
    }
    has_easy_ai = {
        "current_player": hasattr(source, "nplayer"),
        "scoring": hasattr(source, "win") or hasattr(source, "lose"),
    }
    textbook = [each for each in _lacking(source, _OURS) if not has_textbook.get(each)]
    easy_ai = [each for each in _lacking(source, _EASY_AI) if not has_easy_ai.get(each)]
    if not textbook:
        return (AimaDiceGame if _rolls_as_in_aima(source) else AimaGame)(source, first)
    if not easy_ai:
        return EasyAIGame(source)
    if len(_EASY_AI) - len(easy_ai) > len(_OURS) - len(textbook):
        kind, lacking, members = "An easyAI game", easy_ai, _EASY_AI
    else:
        kind, lacking, members = "A game", textbook, _OURS
    raise GameTreeError(f"{name} has no {', '.join(lacking)}. {kind} has {', '.join(members)}.")


def key_function(state: Any) -> Callable[[Any], Hashable]:
    """How to tell apart states like this one, where their game is not at hand."""
    is_own_game = not _lacking(state, _OPEN_SPIEL_STATE) or not _lacking(state, _EASY_AI[:3])
    return getattr(as_game(state), "key", frozen) if is_own_game else frozen


def _lacking(source: object, members: Sequence[str]) -> list[str]:
    return [name for name in members if not hasattr(source, name)]


def _rolls_as_in_aima(source: object) -> bool:
    is_adapted = isinstance(source, Adapter)
    return not is_adapted and not _lacking(source, ("chances", "outcome", "probability"))


def _printed(show: Callable[[], object]) -> Board | None:
    with redirect_stdout(StringIO()) as text:
        show()
    return board_from_text(text.getvalue())


class Adapter:
    """Another library's game. Members that an adapter does not have are the game's own."""

    def __init__(self, source: Any) -> None:
        self.source, self.name = source, type(source).__name__

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "source"), name)

    def __repr__(self) -> str:
        return f"<{self.name}>"

    def key(self, state: Any) -> Hashable:
        return frozen(state)  # type: ignore[no-any-return]

    def start(self, state: Any) -> Any:
        """The state to keep, given one that its owner may go on to change."""
        return state

    def evaluation(self, evaluate: Any) -> Any:
        """The function that guesses at the horizon, given the user's or None."""
        return evaluate


class AimaGame(Adapter):
    """The third edition says `terminal_test`, and in the fourth a state knows who is to move."""

    def __init__(self, source: Any, initial: Any) -> None:
        super().__init__(source)
        self.initial = initial
        self.is_terminal = getattr(source, "is_terminal", None) or source.terminal_test
        self.to_move = getattr(source, "to_move", lambda state: state.to_move)

    def picture(self, state: Any) -> Any:
        if hasattr(self.source, "picture"):
            return self.source.picture(state)
        if hasattr(self.source, "display"):
            return _printed(lambda: self.source.display(state))
        return board_from_text(str(state))


class BeforeRoll(NamedTuple):
    """Marks a state that cannot itself say that a roll is due."""

    state: Any


class AimaDiceGame(Adapter):
    """A `StochasticGame`: a roll comes before every move, and until then `chance` is None."""

    def __init__(self, source: Any, initial: Any) -> None:
        super().__init__(source)
        self._game, self.initial = AimaGame(source, initial), _before_roll(initial)

    def to_move(self, state: Any) -> Any:
        return self._game.to_move(_bare(state))

    def chances(self, state: Any) -> list[tuple[Any, Any]]:
        rolls = self.source.chances(_bare(state)) if _is_due(state) else ()
        return [(roll, self.source.probability(roll)) for roll in rolls]

    def result(self, state: Any, action: Any) -> Any:
        if _is_due(state):
            return self.source.outcome(_bare(state), action)
        return _before_roll(self.source.result(state, action))

    def is_terminal(self, state: Any) -> Any:
        return self._game.is_terminal(_bare(state))

    def utility(self, state: Any, player: Any) -> Any:
        return self.source.utility(_bare(state), player)

    def picture(self, state: Any) -> Any:
        return self._game.picture(_bare(state))

    def start(self, state: Any) -> Any:
        return self.initial if state is _bare(self.initial) else state

    def evaluation(self, evaluate: Any) -> Any:
        return evaluate and (lambda state, player: evaluate(_bare(state), player))


def _is_due(state: Any) -> bool:
    return isinstance(state, BeforeRoll) or getattr(state, "chance", "rolled") is None


def _before_roll(state: Any) -> Any:
    return state if _is_due(state) else BeforeRoll(state)


def _bare(state: Any) -> Any:
    return state.state if isinstance(state, BeforeRoll) else state


class EasyAIGame(Adapter):
    """A `TwoPlayerGame` is its own state, and its moves change it: each is made on a copy."""

    def __init__(self, source: Any) -> None:
        super().__init__(source)
        self._turn = "current_player" if hasattr(source, "current_player") else "nplayer"
        self.initial = self.start(source)

    def to_move(self, state: Any) -> Any:
        return getattr(state, self._turn)

    def actions(self, state: Any) -> Any:
        return state.possible_moves()

    def result(self, state: Any, action: Any) -> Any:
        after = self.start(state)
        after.make_move(action)
        setattr(after, self._turn, 2 if self.to_move(after) == 1 else 1)
        return after

    def is_terminal(self, state: Any) -> Any:
        return state.is_over()

    def utility(self, state: Any, player: Any) -> Any:
        if hasattr(state, "scoring"):
            score = state.scoring()
        else:
            won, lost = (hasattr(state, end) and getattr(state, end)() for end in ("win", "lose"))
            score = 1 if won else -1 if lost else 0
        return score if player == self.to_move(state) or score is None else -score

    def picture(self, state: Any) -> Board | None:
        return _printed(state.show) if hasattr(state, "show") else None

    def key(self, state: Any) -> Hashable:
        # `ttentry` often leaves out who is to move. A player may hold a piece, and a search.
        parts = [state, *(getattr(state, "players", None) or ())]
        idle = ("players", "AI_algo", "ai_move", "nmove")
        held = (getattr(part, "__dict__", {}).items() for part in parts)
        return frozen([{k: v for k, v in items if k not in idle} for items in held])  # type: ignore[no-any-return]

    def start(self, state: Any) -> Any:
        players = getattr(state, "players", None) or ()
        searches = [player.AI_algo for player in players if hasattr(player, "AI_algo")]
        return deepcopy(state, {id(search): search for search in searches})

    def evaluation(self, evaluate: Any) -> Any:
        return evaluate or (self.utility if hasattr(self.source, "scoring") else None)


class OpenSpielGame(Adapter):
    """The players are 0 and 1, and a move is an action's number."""

    def __init__(self, source: Any, initial: Any) -> None:
        super().__init__(source)
        about = source.get_type()
        self.name, self.initial = about.short_name, initial
        faults = {
            "has moves made at the same time": about.dynamics.name != "SEQUENTIAL",
            "has hidden information": about.information.name != "PERFECT_INFORMATION",
            "does not list its chances": about.chance_mode.name == "SAMPLED_STOCHASTIC",
        }
        if fault := next((fault for fault, is_so in faults.items() if is_so), None):
            raise GameTreeError(
                f"OpenSpiel's {self.name} {fault}. Choose a sequential game of perfect "
                "information, such as 'tic_tac_toe' or 'pig'."
            )
        self._is_printed_in_full = self.name in _PRINTED_IN_FULL
        if about.utility.name == "ZERO_SUM" and source.num_players() == 2:
            self.win = source.max_utility()
        # The state's own methods, with no call of ours between: a search spends its time here.
        own = partial(_unbound, type(initial))
        self.actions, self.result = own("legal_actions"), own("child")
        self.is_terminal, self.utility = own("is_terminal"), own("player_return")
        self.chooser = own("current_player")
        self.chances = _outcomes if about.chance_mode.name != "DETERMINISTIC" else None

    def to_move(self, state: Any) -> Any:
        if (player := state.current_player()) >= 0:
            return player
        if state.is_chance_node():
            return "chance"
        movers = [step.player for step in state.full_history() if step.player >= 0]
        return (movers[-1] + 1) % self.source.num_players() if movers else 0

    def picture(self, state: Any) -> Board | None:
        return board_from_text(str(state))

    def key(self, state: Any) -> Hashable:
        if self._is_printed_in_full:
            return str(state), self.chooser(state), state.move_number()
        return tuple(state.history())

    def start(self, state: Any) -> Any:
        if not hasattr(state, "clone"):
            raise GameTreeError(
                f"{brief(state)} is no state of {self.name}. Begin with game.new_initial_state()."
            )
        return state.clone()


def _unbound(kind: type, name: str) -> Any:
    method = getattr(kind, name)
    return getattr(method, "__func__", method)


def _outcomes(state: Any) -> Any:
    return state.chance_outcomes() if state.is_chance_node() else ()
