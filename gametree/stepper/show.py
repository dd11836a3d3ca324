"""`gt.show`, and how a tree or a search shows itself at the end of a cell."""

import os
from dataclasses import replace
from typing import Any

from gametree.draw.folding import READABLE_COLUMNS, usual_fold
from gametree.draw.options import Look
from gametree.draw.still import still
from gametree.search.rerun import as_trace, can_rerun, rerun_with, take_conventions, unwrap_result
from gametree.search.trace import Trace
from gametree.stepper.display import picture_bundle
from gametree.stepper.widget import Stepper
from gametree.tree.build import build, load
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.game_tree import GameTree
from gametree.tree.hooks import hook, optional_hook

_FOR_READING = ("root", "levels", "branching", "players")
_FOR_GROWING = ("depth", "state", "evaluate")


def show(
    first: Any = None,
    second: Any = None,
    /,
    *,
    step: int | None = None,
    code: bool = False,
    **options: Any,
) -> Stepper:
    """The stepper, for a search or a tree, or for two side by side; with none, a box to type one.

    It also takes what `gt.choose` found, and whatever `gt.build` or `gt.load` does, with their
    options. Click a leaf to change it: the stepper's `tree` and `trace` follow. A leaf x brings
    a slider and a plot.

    It opens at `step` (-1 is the last), with the pseudocode and the call stack if `code`.
    The other options are shared with `gt.save`:

    - `steps`: "coarse", "fine", or a list of fine steps
    - `ties`, `order`: search a tree, or search again, under these conventions
    - `labels`: "bounds", "window", "interval" or "returned"
    - `shapes`: "triangles", "trapezoids" or "boxes"
    - `view`: "whole", or "line" for one line at a time; by default, whichever can be read
    - `title`: a heading, or a list of one for each of two searches
    - `caption`: True for the narration, False for none, or your own text
    - `highlight`, `notes`: a list of nodes to mark, and a dict of texts to put beside nodes
    - `hide_unread`, `blank`: True or False
    - `theme`: "light", "dark", "print", or your own as a dict or a .toml file; by default, the
      notebook's
    - `width`: in pixels
    - `fold`: the depth below which the tree starts folded

    >>> import gametree as gt
    >>> gt.show(gt.alphabeta(gt.load("3-12-8")), labels="window", step=-1).step
    8
    """
    if step is not None and type(step) is not int:
        raise GameTreeError(f"step={brief(step)} must be a whole number; -1 is the last step.")
    things = [unwrap_result(thing) for thing in (first, second) if thing is not None]
    reading = {}
    if not all(isinstance(thing, Trace | GameTree) for thing in things):
        reading = {key: options.pop(key) for key in _FOR_READING + _FOR_GROWING if key in options}
    conventions = take_conventions(options)
    look = Look.of(code=code, **options)
    shown = [as_trace(rerun_with(_read(thing, reading), conventions)) for thing in things]
    traces = [trace for trace, _ in shown]
    only = shown[0][1] if len(shown) == 1 and traces[0].is_searched else None
    if only is None or "steps" in options:
        return _make_stepper(traces, look, step)
    stepper = _make_stepper(traces, replace(look, steps="fine"), only)
    stepper._go_to(only)  # one step of a search was given, so the search opens there
    return stepper


def display_trace(trace: Trace) -> Any:
    return show(trace)._repr_mimebundle_()


def display_tree(tree: GameTree) -> Any:
    """A plain picture, unless it takes folding and zooming to see the tree."""
    trace, step = as_trace(tree)
    if usual_fold(trace, READABLE_COLUMNS) is not None:
        return show(tree)._repr_mimebundle_()
    return picture_bundle(still(trace, Look(), step or 0))


def _read(thing: Any, reading: dict[str, Any]) -> Trace | GameTree:
    """Load or build a tree from whatever is not yet a tree or a search."""
    if isinstance(thing, Trace | GameTree):
        return thing
    is_file = isinstance(thing, os.PathLike) or (isinstance(thing, str) and hook("is_name")(thing))
    if is_file and reading.keys().isdisjoint(_FOR_GROWING):
        return load(thing, **reading)
    return build(thing, **reading)


def _make_stepper(traces: list[Trace], look: Look, step: int | None) -> Stepper:
    """A stepper with the buttons of the features that are installed, and that suit the search."""
    editing = optional_hook("editing_stepper") if all(map(can_rerun, traces)) else None
    kind: type[Stepper] = editing or optional_hook("exporting_stepper") or Stepper
    return kind(traces, look, step)
