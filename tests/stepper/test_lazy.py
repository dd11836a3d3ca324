"""Widgets are sent whole, and do not pile up."""

from functools import cache
from unittest.mock import patch

import ipywidgets
import pytest
from ipywidgets.widgets.widget import _instances

import gametree as gt
from gametree.exercises.quiz.widget import Quiz

TRACE = gt.alphabeta(gt.build([[5, 7], [4, 9]]))
MAKERS = {
    "stepper": lambda: gt.show(TRACE, step=-1),
    "paste box": gt.show,
    "quiz": lambda: Quiz(gt.exercise(TRACE.tree, "value", save=False)),
    "board": lambda: gt.play(gt.games.Halving(3)),
}


@pytest.fixture(autouse=True)
def _no_stills():
    with patch("gametree.export.typeset.preview_png", return_value=b""):
        yield


@pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)
def test_the_first_message_holds_the_whole_state(make):
    with patch("comm.DummyComm.publish_msg") as publish:
        widget = make()
        assert not publish.called
        widget._repr_mimebundle_()
    assert {call.args[0] for call in publish.call_args_list} == {"comm_open"}


@pytest.mark.parametrize("make", [lambda: TRACE, *MAKERS.values()], ids=["trace", *MAKERS])
@pytest.mark.parametrize("is_interact", [True, False])
def test_a_slider_leaves_no_widgets_behind(make, is_interact):
    slider, counts = ipywidgets.IntSlider(), []

    def show(n):
        make()._repr_mimebundle_()

    if is_interact:
        ipywidgets.interactive(show, n=slider)
    else:
        ipywidgets.interactive_output(show, {"n": slider})
    for slider.value in range(1, 6):
        counts.append(len(_instances))
    assert counts[1] == counts[-1]


def test_a_widget_that_someone_keeps_can_still_be_shown():
    outside, kept = gt.show(TRACE), cache(lambda n: gt.play(gt.games.Halving(n)))
    slider = ipywidgets.IntSlider()
    ipywidgets.interactive(lambda n: [w._repr_mimebundle_() for w in (outside, kept(n))], n=slider)
    for value in (1, 2, 3, 4):
        slider.value = value
    assert outside.comm and not kept(1).comm
    slider.value = 1
    assert all(part.comm for part in (kept(1), kept(1).layout, *kept(1).children))
