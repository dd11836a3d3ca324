"""The lines that are drawn on a board."""

import gametree as gt
from gametree.extras.games.board_picture import board_picture


def test_lines_share_no_end_and_stay_on_the_board():
    picture = board_picture(gt.games.TicTacToe().picture(".../.../...", open_for="X"))
    ends = [end for shape in picture.shapes if shape.role == "board-line" for end in shape.points]
    assert len(set(ends)) == 16
    assert all(0 < x < picture.width and 0 < y < picture.height for x, y in ends)
