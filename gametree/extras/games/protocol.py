"""What a game is, in the words of Russell and Norvig's fourth edition."""

from collections.abc import Iterable
from inspect import ismethod, signature
from typing import Any, Protocol, runtime_checkable

from gametree.tree.errors import GameTreeError
from gametree.tree.values import Number

# Every search calls these, if a game has them. Any other method that we call takes just a state.
METHODS = ("to_move", "actions", "result", "is_terminal", "terminal_test", "utility", "chances")
_PARAMETERS = {"result": ("state", "action"), "utility": ("state", "player")}


@runtime_checkable
class Game(Protocol):
    """The rules of a game. Any class with these six members is one; it need not inherit.

    Optional: `chances(state)`, (action, probability) pairs where a roll is due; `picture(state)`,
    a `Board`; `win`, the utility of a win; and for the engine's techniques `noisy_moves`,
    `in_check` and `pass_turn`.
    """

    @property
    def initial(self) -> Any: ...

    def to_move(self, state: Any) -> Any: ...

    def actions(self, state: Any) -> Iterable[Any]: ...

    def result(self, state: Any, action: Any) -> Any: ...

    def is_terminal(self, state: Any) -> bool: ...

    def utility(self, state: Any, player: Any) -> Number: ...


def takes(function: Any, count: int) -> bool:
    """Whether this can be called with so many arguments."""
    code, arguments = getattr(function, "__code__", None), count + ismethod(function)
    if code and code.co_argcount == arguments and not code.co_kwonlyargcount:
        return True  # the usual case, for which `signature` would take as long as a small search
    try:
        signature(function).bind(*[None] * count)
    except ValueError:  # some built-in functions keep their signature to themselves
        return True
    except TypeError:
        return False
    return True


def check_method(game: object, name: str) -> None:
    """Refuse a game that has this member, if we cannot call it as the manual says."""
    method, parameters = getattr(game, name, None), _PARAMETERS.get(name, ("state",))
    if method is not None and not takes(method, len(parameters)):
        listed = ", ".join(parameters)
        raise GameTreeError(
            f"{type(game).__name__}.{name} cannot be called with ({listed}). "
            f"Define it as `def {name}(self, {listed}):`."
        )
