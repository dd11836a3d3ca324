"""The stepper with no browser: its stills, and folding."""

import pytest

import gametree as gt
from views import request


def test_every_view_has_a_still():
    tree = gt.load("3-12-8")
    trace = gt.alphabeta(tree)
    for thing in (tree, trace, trace[4], gt.show(trace, trace), gt.games.Board((("X", ""),))):
        data, _ = thing._repr_mimebundle_()
        assert data["image/png"].startswith("iVBOR")
    assert "application/vnd.jupyter.widget-view+json" in trace._repr_mimebundle_()[0]


def test_a_still_shows_the_step_and_the_titles_that_were_asked_for():
    def said(*traces, **options):
        return gt.show(*traces, **options)._repr_mimebundle_()[1]["image/png"]["alt"]

    trace = gt.alphabeta(gt.load("3-12-8"))
    assert "worth 3" in said(trace)
    assert "no leaf has been read" in said(trace, step=0)
    assert "Other. A is worth 3" in said(trace, trace, title=["One", "Other"])


def test_the_root_never_folds():
    stepper = gt.show(gt.alphabeta(gt.load("3-12-8")), step=3)
    request(stepper, "fold", node="A")
    assert (stepper.step, stepper._scenes[0].folded) == (3, {})
    for _ in range(3):
        request(stepper, "fold", deeper=-1)
    assert list(stepper._scenes[0].folded) == ["B", "C", "D"]


@pytest.mark.parametrize("steps", ["coarse", "fine"])
@pytest.mark.parametrize("fold", [{"node": "B"}, {"node": "D"}, {"deeper": -1}])
def test_folding_shows_no_later_step_and_unfolding_comes_back(steps, fold):
    stepper = gt.show(gt.alphabeta(gt.load("3-12-8")), steps=steps)
    for stop, frame in enumerate(stepper._frames()):
        stepper.step = stop
        request(stepper, "fold", **fold)
        assert stepper._frames()[stepper.step].step <= frame.step
        request(stepper, "fold", **fold if "node" in fold else {"deeper": 1})
        assert stepper.step == stop


def test_one_step_opens_there():
    assert gt.show(gt.alphabeta(gt.load("3-12-8"))[14]).step == 14
