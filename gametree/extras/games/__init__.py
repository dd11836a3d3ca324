"""The rules of a game, and the games that come with the course."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from gametree.tree.board import Board

if TYPE_CHECKING:  # for editors and type checkers, which cannot follow _LAZY
    from gametree.extras.games.chess_game import Chess
    from gametree.extras.games.connect_four import ConnectFour
    from gametree.extras.games.dice_race import DiceRace
    from gametree.extras.games.halving import Halving
    from gametree.extras.games.othello import Othello
    from gametree.extras.games.rook_ending import RookEnding
    from gametree.extras.games.tic_tac_toe import TicTacToe

# The module of each game, which is loaded only when that game is first used.
_LAZY = {
    "Chess": "chess_game",
    "ConnectFour": "connect_four",
    "DiceRace": "dice_race",
    "Halving": "halving",
    "Othello": "othello",
    "RookEnding": "rook_ending",
    "TicTacToe": "tic_tac_toe",
}

__all__ = [
    "Board",
    "Chess",
    "ConnectFour",
    "DiceRace",
    "Halving",
    "Othello",
    "RookEnding",
    "TicTacToe",
]


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'gametree.games' has no attribute {name!r}")
    return resolve_name(f"{__name__}.{_LAZY[name]}:{name}")


def __dir__() -> list[str]:
    return __all__
