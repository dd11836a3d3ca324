"""The stepper that can be edited: it carries requests to an Editor, and shows the result."""

import os
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import traitlets

from gametree.draw.options import Look
from gametree.draw.scene import Picture
from gametree.draw.text import TEXT_SIZE, text_at
from gametree.export.button import EXPORT_FILES, ExportingStepper
from gametree.export.save import save
from gametree.extras.editor.forms import pane_form, slider_form
from gametree.extras.editor.leaf_x import variable_leaves
from gametree.extras.editor.model import Editor, Version, cause_of, matching_step
from gametree.formats.write import to_outline
from gametree.rewording import reword
from gametree.search.rerun import as_trace
from gametree.search.trace import Trace
from gametree.stepper.channel import Reply, Request
from gametree.stepper.front_end import STEPPER_SCRIPT, front_end
from gametree.tree.build import build, load
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.game_tree import GameTree
from gametree.tree.values import Number, pretty

_EDITS = (
    *("set_value", "set_probability", "move", "swap_players", "set_text"),
    *("search", "choose", "set_x", "undo", "redo", "reset"),
)
# What the panel calls the keywords that errors name.
_FIELDS = {
    **{"root": "turns", "levels": "turns", "branching": "branching", "players": "players"},
    **{"algorithm": "Search", "ties": "Cut when", "order": "Order", "bounds": "Leaves within"},
}
_FILES = [
    Path(__file__).with_name(name)
    for name in ("edit_field.js", "edit_panel.js", "edit_slider.js", "editing.js", "editing.css")
]
_INVITATION = "A box to type or paste a tree in. Run this cell to use it."


class VersionStep(NamedTuple):
    """A version, and the fine step that each of its panes shows."""

    version: Version
    steps: list[int]


class EditableStepper(ExportingStepper):
    """A stepper whose `tree` and `trace` follow the edits made in it. With no trace, it asks."""

    _esm, _css = front_end("renderStepper", STEPPER_SCRIPT, *_FILES, *EXPORT_FILES)
    _form = traitlets.Dict().tag(sync=True)
    _slider = traitlets.Dict().tag(sync=True)

    def __init__(
        self, source: Sequence[Trace] | Editor, look: Look, step: int | None = None
    ) -> None:
        """The source is one search or two, or an Editor that is shown just as it stands."""
        self._is_empty = not source
        if isinstance(source, Editor):
            self._editor, traces = source, list[Trace]()
        else:
            self._editor, traces = Editor(source or [as_trace(build(0))[0]], look), list(source)
        self._first_steps = look.steps
        self._crossings: deque[tuple[VersionStep, VersionStep]] = deque(maxlen=200)
        self._plotted: object = None
        for index, trace in enumerate(traces):
            if not trace.is_searched and variable_leaves(trace.tree):
                self._search_if_possible(index)
        self._editor.start_here()
        if step is None and self._editor.now.x is not None:
            step = -1  # it is the end of the search that changes as x slides
        super().__init__([pane.trace for pane in self._editor.now.panes], look, step)
        self._fill_forms()
        self.observe(self._fill_forms, "_data")

    @property
    def tree(self) -> GameTree:
        """The tree as it has been edited; of two, the left one."""
        self._check_has_tree()
        return self._editor.now.panes[0].tree.copy()

    @property
    def trace(self) -> Trace:
        """The search of the edited tree; of two, the left one."""
        self._check_has_tree()
        return super().trace

    @property
    def x(self) -> Number | None:
        """Where the slider stands, if a leaf holds x. It can be set."""
        return self._editor.now.x

    @x.setter
    def x(self, x: Number) -> None:
        self._edit(lambda: self._editor.set_x(x))

    def _check_has_tree(self) -> None:
        if self._is_empty:
            raise GameTreeError("There is no tree yet. Type one in the box, and press Draw.")

    def _search_if_possible(self, pane: int) -> None:
        with suppress(GameTreeError):  # a tree with unknown leaves is still worth seeing
            self._editor.search(pane)

    def _answer(self, request: Request) -> Reply:
        action, given, _ = request
        if action not in (*_EDITS, "save_tree"):
            return super()._answer(request)
        try:
            if action == "save_tree":
                return self._save_tree(**given)
            if action == "set_text" and self._is_empty:
                self._edit(lambda: self._take_first_tree(given["typed"]))
            else:
                self._edit(lambda: getattr(self._editor, action)(**given))
        except GameTreeError as error:
            raise GameTreeError(reword(error, _FIELDS)) from None
        return None

    def _take_first_tree(self, typed: dict[str, str]) -> None:
        self._editor.set_text(typed)
        self._search_if_possible(0)
        self._editor.start_here()
        self._is_empty = False

    def _edit(self, change: Callable[[], None]) -> None:
        """Make a change, and show the new searches at the moment that the old ones were at."""
        old, moments, left = self._traces, self._moments(), self._place()
        change()
        now = self._editor.now
        self._traces = [pane.trace for pane in now.panes]
        self._look = replace(self._look, labels=now.labels, shapes=now.shapes, steps=self._steps())
        targets = self._steps_before(left) or list(map(matching_step, old, moments, self._traces))
        with self.hold_sync():
            self._data = self._draw()
            self._fill_forms()
            stops = zip(*(self._frames(pane) for pane in range(len(old))), strict=True)
            reached = (
                stop
                for stop, frames in enumerate(stops)
                if all(frame.step >= step for frame, step in zip(frames, targets, strict=True))
            )
            self.step = next(reached, -1)
        if any(version is left.version for version in (*self._editor.past, *self._editor.future)):
            self._crossings.append((left, self._place()))

    def _place(self) -> VersionStep:
        steps = [self._frames(pane)[self.step].step for pane in range(len(self._traces))]
        return VersionStep(self._editor.now, steps)

    def _steps_before(self, left: VersionStep) -> list[int] | None:
        """Where undo or redo goes back to, if the view is still where that change put it."""
        for start, end in reversed(self._crossings):
            if start.version is self._editor.now and end.version is left.version:
                return start.steps if end.steps == left.steps else None
        return None

    def _moments(self) -> list[int]:
        steps = self._place().steps
        if self._grain != "coarse" or self.step == len(self._stops) - 1:
            return steps
        return list(map(cause_of, self._traces, steps))

    def _steps(self) -> str | Sequence[int]:
        """Chosen steps were counted in the first search, so they are found again in this one."""
        if isinstance(self._first_steps, str):
            return self._first_steps
        first, last = self._editor.first.panes[0].trace, min(map(len, self._traces)) - 1
        steps = (matching_step(first, s % len(first), self._traces[0]) for s in self._first_steps)
        return [min(step, last) for step in steps]

    def _fill_forms(self, _: object = None) -> None:
        editor, now = self._editor, self._editor.now
        self._form = {
            "panes": list(map(pane_form, now.panes, self._scenes)),
            "labels": now.labels,
            "shapes": now.shapes,
            "x": None if now.x is None else (float(now.x), pretty(now.x)),
            "undo": bool(editor.past),
            "redo": bool(editor.future),
            "reset": now is not editor.first,
            "isEmpty": self._is_empty,
        }
        if now.x is None:
            self._plotted, self._slider = None, {}
            return
        pane = next(p for p in now.panes if p.settings.algorithm and variable_leaves(p.tree))
        plotted, stops = (pane.tree, pane.trace.settings), self._slider.get("stops")
        if plotted != self._plotted or not (stops and stops[0][0] <= float(now.x) <= stops[-1][0]):
            self._plotted, self._slider = plotted, slider_form(pane, now.x)

    def _save_tree(self, name: str, pane: int = 0, replaces: bool = False) -> Reply:
        name = name.strip()
        name += "" if Path(name).suffix else ".txt"
        path = Path(name)
        if path.suffix.lower() not in (".txt", ".json"):
            raise GameTreeError(f"{brief(name)} will not do. End the name with .txt or .json.")
        tree = self._editor.now.panes[pane].tree
        saved = {"note": f"Saved. gt.load({name!r}) opens it."}
        if not replaces and os.path.lexists(path):
            with suppress(GameTreeError):
                if to_outline(load(path)) == to_outline(tree):
                    return saved
            return {"note": f"Not saved: {name} exists.", "exists": True}
        save(tree, path)
        return saved

    def _still(self) -> Picture:
        if not self._is_empty:
            return super()._still()
        return Picture(1000, 80, [text_at(500, 40, _INVITATION, "caption", TEXT_SIZE)], _INVITATION)

    def __repr__(self) -> str:
        return "<A box to type a tree in>" if self._is_empty else super().__repr__()
