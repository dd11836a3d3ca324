from .board import Board as Board
from .chess_game import Chess as Chess
from .connect_four import ConnectFour as ConnectFour
from .dice_race import DiceRace as DiceRace
from .halving import Halving as Halving
from .othello import Othello as Othello
from .rook_ending import RookEnding as RookEnding
from .tic_tac_toe import TicTacToe as TicTacToe
