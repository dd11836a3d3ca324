"""The rules of a game, and the games that come with the course."""

from gametree.extras.games.chess_game import Chess
from gametree.extras.games.connect_four import ConnectFour
from gametree.extras.games.dice_race import DiceRace
from gametree.extras.games.halving import Halving
from gametree.extras.games.othello import Othello
from gametree.extras.games.protocol import Game
from gametree.extras.games.rook_ending import RookEnding
from gametree.extras.games.tic_tac_toe import TicTacToe
from gametree.tree.board import Board

__all__ = [
    "Board",
    "Chess",
    "ConnectFour",
    "DiceRace",
    "Game",
    "Halving",
    "Othello",
    "RookEnding",
    "TicTacToe",
]
