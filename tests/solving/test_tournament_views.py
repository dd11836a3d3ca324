"""A tournament's table and plot, the replay of a game, and Othello's board."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

import gametree as gt
from gametree.extras.games.board_picture import board_picture
from gametree.extras.players.matches.game_replay import _joined, game_scene

RANDOM = {"a": "random", "b": "random"}


@pytest.mark.parametrize("game", [gt.games.Othello(), gt.games.DiceRace(), gt.games.Halving(40)])
def test_a_replay_paints_each_state_as_it_would_be_painted_alone(game):
    (record,) = gt.tournament(game, RANDOM, games=1).games
    steps = [board_picture(game.picture(state)).shapes for state in record.states]
    shapes = _joined(steps)
    for step, alone in enumerate(steps):
        assert [replace(s, spans=None) for s in shapes if s.shows(step, False)] == alone
    frames = game_scene(record).fine
    assert len(frames) == len(record.states)
    assert frames[-1].caption.endswith(record.outcome)


def test_names_and_errors_stay_text():
    def loud(state):
        raise ValueError("<script>")

    result = gt.tournament(gt.games.TicTacToe(), RANDOM | {'"<b>': loud}, games=2, seconds=None)
    data, _ = result._repr_mimebundle_()
    assert "image/png" in data
    assert "ValueError: &lt;script&gt;" in data["text/html"]
    assert "<b>" not in data["text/html"]


def test_in_jupyterlab(lab):
    notebook = lab.open(
        [
            "import gametree as gt\ngame = gt.games.Othello()\ndef stuck(state):\n  while 1: pass",
            "result = gt.tournament(game, {'a': 'random', 'b': stuck}, games=2, seconds=0.1)\n"
            "result",
            "result.games[0]",
            "gt.play(game, gt.ladder(game)['depth 1'])",
        ]
    )
    expect(notebook.output(1)).to_contain_text("b forfeited 2 games")
    notebook.output(2).locator(".gt-player").focus()
    notebook.page.keyboard.press("End")
    expect(notebook.output(2).locator(".gt-narration")).to_contain_text("a wins by forfeit")
    notebook.output(3).locator(".gt-cells > button").nth(8).click()
    expect(notebook.output(3).locator(".gt-news")).to_contain_text("You played c2. The computer")
