"""A board as a notebook shows it."""

import re
from base64 import b64decode
from xml.etree import ElementTree

import pytest

import gametree as gt


def elements(board, tag):
    data, _ = board._repr_mimebundle_()
    svg = b64decode(re.search(r'base64,([^"]+)', data["text/html"])[1])
    return ElementTree.fromstring(svg).findall(f"{{*}}{tag}")


def places(board):
    texts = elements(board, "text")
    return {text.text: (float(text.get("x")), float(text.get("y"))) for text in texts}


def test_a_chess_board_names_its_squares():
    game = gt.games.RookEnding()
    at = places(game.picture(game.state("b2 d1 b4")))
    assert {text for text in at if text.isalnum()} == set("abcd1234")
    x, y = at["♖"]
    assert min("abcd", key=lambda file: abs(at[file][0] - x)) == "d"
    assert min("1234", key=lambda rank: abs(at[rank][1] - y)) == "1"


@pytest.mark.parametrize(
    ("game", "state", "texts"),
    [
        (gt.games.TicTacToe(), "XO./.../...", "XO"),
        (gt.games.ConnectFour(4, 4), "1 1", "XO0123"),
        (gt.games.Othello(4), "", "abcd1234"),
    ],
)
def test_a_board_shows_its_pieces_and_what_names_a_move(game, state, texts):
    assert set(places(game.picture(game.state(state)))) == set(texts)


def test_lines_share_no_end_and_stay_on_the_board():
    board = gt.games.TicTacToe().picture(".../.../...", open_for="X")
    width = float(elements(board, "rect")[0].get("width"))
    _, _, _, _, *lines = elements(board, "line")  # the first four are the grid
    ends = {(line.get(f"x{end}"), line.get(f"y{end}")) for line in lines for end in (1, 2)}
    assert len(ends) == 16
    assert all(0 < float(x) < width and 0 < float(y) < width for x, y in ends)
