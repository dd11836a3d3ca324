"""How a board shows itself in a notebook."""

from gametree.extras.games.board_picture import board_alone
from gametree.stepper.display import Bundle, picture_bundle
from gametree.tree.board import Board


def display_board(board: Board) -> Bundle:
    return picture_bundle(board_alone(board), scale=1.4)
