"""A board that is shown by itself."""

import gametree as gt
from gametree.extras.games.board_picture import board_alone


def places(board):
    return {shape.text: shape.points[0] for shape in board_alone(board).shapes if shape.text}


def test_a_chess_board_names_its_squares():
    game = gt.games.RookEnding()
    at = places(game.picture(game.state("b2 d1 b4")))
    assert {text for text in at if text.isalnum()} == set("abcd1234")
    x, y = at["♖"]
    assert min("abcd", key=lambda file: abs(at[file][0] - x)) == "d"
    assert min("1234", key=lambda rank: abs(at[rank][1] - y)) == "1"


def test_other_boards_show_only_their_pieces():
    game = gt.games.TicTacToe()
    assert set(places(game.picture(game.state("XO./.../...")))) == {"X", "O"}
