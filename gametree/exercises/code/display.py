"""How the feedback on a student's code shows itself in a notebook."""

from typing import Any

import ipywidgets

from gametree.exercises.code.replay import Replay
from gametree.stepper.lazy import LazyBox
from gametree.stepper.show import show


def display_replay(replay: Replay) -> Any:
    """The message over the two searches. With no kernel, the message alone."""
    assert replay.attempt and replay.trace
    # Of a node that the student's code left early, all that we know is the number returned.
    skips = 0 < len(replay.attempt.evaluated) < len(replay.attempt.frontier)
    stepper = show(replay.attempt, replay.trace, labels="returned" if skips else "bounds")
    box = LazyBox([ipywidgets.HTML(replay._repr_html_()), stepper])
    data, metadata = box._repr_mimebundle_()
    return data | {"text/plain": repr(replay)}, metadata
