"""A solved table and a game's replay, as the browser's player is given them."""

import pytest

import gametree as gt
from small_games import Explicit, Nim, Pig
from views import widget_of

RANDOM = {"a": "random", "b": "random"}


class Steps:
    """The captions and the shapes of the player that an object shows in a notebook."""

    def __init__(self, subject):
        (self.pane,) = widget_of(subject)._data["panes"]
        self.captions = [caption for _, caption, *_ in self.pane["frames"]["fine"]]

    def shapes(self, step):
        for kind, role, points, _, spans, _, _, *text in self.pane["shapes"]:
            if not spans or step in (
                n for ends in zip(spans[::2], spans[1::2], strict=True) for n in range(*ends)
            ):
                yield kind, role, points, text[:1]

    def values(self, step):
        return [text[0] for _, role, _, text in self.shapes(step) if role.endswith("value")]


def test_the_table_fills_backwards():
    steps = Steps(gt.solve(gt.games.Halving(4)))
    assert steps.values(0) == ["?"] * 5
    assert steps.values(2) == ["won", "loss in 1", "?", "?", "?"]
    assert steps.values(5) == ["won", "loss in 1", "win in 2", "win in 2", "loss in 3"]
    assert steps.captions[3].startswith("Round 2: 2 positions won")


@pytest.mark.parametrize(
    "game",
    [
        gt.games.Halving(0),
        Nim([2, 3, 4]),
        Pig(4),
        Explicit({"a": ["B"], "B": ["a"]}, {}),
        Explicit({"a": ["B", "x"], "B": ["y", "z"]}, {"x": 2, "y": 7, "z": -1}),
        Explicit({"r": [("x", 0.5), ("y", 0.5)]}, {"x": 0, "y": 1}, rolls={"r"}),
    ],
)
def test_every_table_ends_up_full(game):
    steps = Steps(gt.solve(game))
    last = steps.values(len(steps.captions) - 1)
    assert last
    assert not any(word == "?" or " to " in word for word in last)


@pytest.mark.parametrize("game", [gt.games.Othello(4), gt.games.DiceRace(), gt.games.Halving(40)])
def test_a_replay_paints_a_step_as_it_would_be_painted_with_no_others_before_it(game):
    (record,) = gt.tournament(game, RANDOM, games=1).games
    whole, last = Steps(record), len(record.moves)
    assert len(whole.captions) == len(record.states)
    assert whole.captions[-1].endswith(record.outcome)
    record.states, record.moves = record.states[-2:], record.moves[-1:]
    painted = [(kind, role, text) for kind, role, _, text in whole.shapes(last)]
    assert painted == [(kind, role, text) for kind, role, _, text in Steps(record).shapes(1)]
