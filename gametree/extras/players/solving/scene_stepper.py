"""The stepper's player, for pictures that show no search: a solved table, or a game's replay."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gametree.draw.compose import compose
from gametree.draw.options import Look
from gametree.draw.page import Pane
from gametree.draw.scene import Box, Frame, Picture, Scene
from gametree.search.rerun import as_trace
from gametree.stepper.display import add_still
from gametree.stepper.front_end import STEPPER_SCRIPT, front_end
from gametree.stepper.player import player_data
from gametree.stepper.widget import PlayerWidget
from gametree.tree.build import build


class SceneStepper(PlayerWidget):
    """Steps through a picture whose shapes have spans, with one caption for each step.

    It prints as `subject` does. Its still is the last step, and is `width` pixels wide.
    """

    _esm, _css = front_end("renderTable", STEPPER_SCRIPT, Path(__file__).with_name("table.js"))

    def __init__(
        self,
        subject: object,
        title: str,
        picture: Picture,
        captions: Sequence[str],
        width: int | None = None,
    ) -> None:
        self._subject = subject
        self._width = width
        frames = [Frame(step, caption, "all") for step, caption in enumerate(captions)]
        size, about = (picture.width, picture.height), picture.description
        boxes = {"all": Box(0, 0, *size)}
        self._scene = Scene(*size, picture.shapes, boxes, {}, {}, frames, frames, title, about)
        no_search, _ = as_trace(build([0]))
        data = player_data([no_search], [self._scene], Look())
        data["panes"][0]["leaves"] = 0  # with None, the player would offer no steps
        super().__init__(_data=data)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        end = compose([Pane(self._scene, self._scene.fine[-1:])], Look())[0]
        return add_still(super()._repr_mimebundle_(**options), end, Look(width=self._width))

    def __repr__(self) -> str:
        return repr(self._subject)
