"""The stepper. It sends the whole scene once, and the browser steps with no round trip."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import anywidget
import traitlets

from gametree.draw.build_scene import scene_of
from gametree.draw.compose import compose
from gametree.draw.folding import MOST_NODES, unfold, usual_fold
from gametree.draw.frames import choose_frames
from gametree.draw.options import Look
from gametree.draw.page import Pane
from gametree.draw.scene import Frame, Picture
from gametree.draw.still import readable_fold, readable_scene
from gametree.search.trace import Trace
from gametree.stepper.channel import Reply, Request, listen
from gametree.stepper.display import add_still
from gametree.stepper.front_end import STEPPER_SCRIPT, front_end
from gametree.stepper.lazy import LazyWidget
from gametree.stepper.player import player_data

_MOST_UNFOLDED = 10 * MOST_NODES  # a browser would hang on more


class PlayerWidget(LazyWidget, anywidget.AnyWidget):
    """The traits that stepper.js ties to the player."""

    step = traitlets.Int(0).tag(sync=True)
    hide_unread = traitlets.Bool(False).tag(sync=True)
    code = traitlets.Bool(False).tag(sync=True)
    _grain = traitlets.Unicode("coarse").tag(sync=True)
    _data = traitlets.Dict().tag(sync=True)


class Stepper(PlayerWidget):
    """One search, or two side by side.

    `step` counts the stops shown, from 0; it, `hide_unread` and `code` can be set or linked.
    """

    # A feature adds a button by a subclass, whose script adds to STEPPER_TOOLS.
    _esm, _css = front_end("renderStepper", STEPPER_SCRIPT)

    def __init__(self, traces: Sequence[Trace], look: Look, step: int | None = None) -> None:
        self._is_step_given = step is not None
        self._traces, self._look = list(traces), look
        self._toggled: set[str] = set()
        # When folding hides a step, an earlier frame stands in for it. Unfolding goes back.
        self._stand_in: Frame | None = None
        self._hidden_step = 0
        grain = look.steps if isinstance(look.steps, str) else "chosen"
        super().__init__(
            _data=self._draw(), _grain=grain, hide_unread=bool(look.hide_unread), code=look.code
        )
        self.step = step or 0
        listen(self, self._answer)

    @property
    def trace(self) -> Trace:
        """The search that is shown; of two, the left one."""
        return self._traces[0]

    @property
    def look(self) -> Look:
        """The options that the searches are now drawn with."""
        return self._look

    def _go_to(self, fine_step: int) -> None:
        """Show this fine step, or the last stop before it."""
        self.step = bisect_right([frame.step for frame in self._frames()], fine_step) - 1

    @traitlets.validate("step")
    def _keep_within_stops(self, proposal: dict[str, Any]) -> int:
        count, step = len(self._stops), int(proposal["value"])
        return max(0, min(count - 1, step + count if step < 0 else step))

    @traitlets.observe("code")
    def _make_room_for_code(self, _: object) -> None:
        """Draw the line view again, since its rows are as long as the room that is left."""
        if self._data.get("view") == "line" and self.code != self._look.code:
            self._redraw(replace(self._look, code=self.code), self._toggled)

    @property
    def _stops(self) -> list[list[int]]:
        stops: list[list[int]] = self._data["stops"][self._grain]
        return stops

    def _frames(self, pane: int = 0, grain: str | None = None) -> list[Frame]:
        """A pane's frame at each stop."""
        grain = grain or self._grain
        frames = choose_frames(self._scenes[pane], self._look.steps if grain == "chosen" else grain)
        return [frames[stop[pane]] for stop in self._data["stops"][grain]]

    def _draw(self) -> dict[str, Any]:
        """Make the scenes again, and return them as the player takes them."""
        share = 1 / len(self._traces)
        self._scenes = [scene_of(t, self._look, self._toggled, share) for t in self._traces]
        return player_data(self._traces, self._scenes, self._look)

    def _answer(self, request: Request) -> Reply:
        if request.action == "fold":
            self._fold(**request.given)
        elif request.action == "view":
            self._redraw(replace(self._look, view=request.given["view"]), self._toggled)
        return None

    def _fold(self, node: str | None = None, deeper: int = 0) -> None:
        """Fold or unfold one node or a whole level. A folded root would leave only the answer."""
        scene = self._scenes[0]
        if node == self._traces[0].tree.root and node not in scene.folded:
            return
        look, toggled = self._look, self._toggled ^ {node} if node else set()
        if not node:
            look = replace(look, fold=max(1, scene.depth + deeper))
        look = replace(look, view=scene.view)  # or unfolding could change the view
        fold = usual_fold(self.trace, view=scene.view) if look.fold is None else look.fold
        if len(unfold(self.trace, fold, toggled, scene.view)[0]) <= _MOST_UNFOLDED:
            self._redraw(look, toggled)

    def _redraw(self, look: Look, toggled: set[str]) -> None:
        """Draw the search another way, at the same step or the last before it that is drawn."""
        shown = self._frames()[self.step]
        reached = self._hidden_step if shown is self._stand_in else shown.step
        self._look, self._toggled = look, toggled
        with self.hold_sync():
            self._data = self._draw()
            steps = [frame.step for frame in self._frames()]
            if self._grain != "chosen" and steps[self.step : self.step + 1] != [reached]:
                self._go_to(reached)
        self._stand_in, self._hidden_step = self._frames()[self.step], reached

    def _still(self) -> Picture:
        """The picture for static viewers. It shows the end, unless another step was asked for."""
        look = replace(self._look, hide_unread=self.hide_unread)
        is_chosen = self.step or self._grain == "chosen" or self._is_step_given
        stop = self.step if is_chosen else -1
        headings = look.title if isinstance(look.title, tuple) else ("", "")
        panes = []
        for number, trace in enumerate(self._traces):
            scene = self._scenes[number]
            if readable_fold(trace, look) != look.fold:
                scene = readable_scene(trace, look)
            frames = choose_frames(scene, [self._frames(number)[stop].step])
            panes.append(Pane(scene, frames, headings[number]))
        return compose(panes, look)[0]

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return add_still(super()._repr_mimebundle_(**options), self._still(), self._look)

    def __repr__(self) -> str:
        shown = (trace if trace.is_searched else trace.tree for trace in self._traces)
        return " beside ".join(map(repr, shown))
