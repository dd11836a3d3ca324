"""The scenes that a question's figures are made of. None holds anything from a later step."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

from gametree.draw.build_scene import scene_of
from gametree.draw.compose import compose
from gametree.draw.options import Look
from gametree.draw.page import Pane
from gametree.draw.scene import MARGIN, Frame, Picture, Scene
from gametree.search.history import Claim, History, NodeState
from gametree.search.rerun import NO_SEARCH, bare_trace
from gametree.search.trace import Trace
from gametree.tree.game_tree import GameTree

# The roles that mark where a search is just now, and what makes a node white.
CUES = ("halo", "halo-rim", "path", "path-rim", "fresh", "pointer")
_WHITE = dict.fromkeys(("max", "min", "chance"), "leaf")
_WHITE |= dict.fromkeys(("max-value", "min-value"), "value")
_ONE_FRAME = [Frame(0, "", "")]
NO_FIGURE = Scene(MARGIN, MARGIN, [], {}, {}, {}, _ONE_FRAME, _ONE_FRAME, title="", description="")


class Moment(NamedTuple):
    """A search, as far as one fine step."""

    trace: Trace
    step: int


def before_search(tree: GameTree, depth: int | None) -> Moment:
    """The tree alone, down to a depth limit."""
    trace = bare_trace(tree, depth)
    for node, data in trace.tree.nodes(data=True):
        data.setdefault("label", node)  # questions use names, so a node with a board shows its own
    return Moment(trace, 0)


def scene_until(moment: Moment, look: Look) -> Scene:
    """The steps of a search up to a moment."""
    scene, last = scene_of(moment.trace, look), moment.step
    shapes = []
    for shape in scene.shapes:
        if shape.spans is None:
            shapes.append(shape)
        elif spans := [
            (start, min(stop, last + 1)) for start, stop in shape.spans if start <= last
        ]:
            shapes.append(replace(shape, spans=tuple(spans)))
    fine = [frame for frame in scene.fine if frame.step <= last]
    coarse = [frame for frame in scene.coarse if frame.step <= last]
    if coarse[-1].step < fine[-1].step:
        coarse.append(fine[-1])
    return replace(scene, shapes=shapes, fine=fine, coarse=coarse)


def scene_at(moment: Moment, look: Look, without: Collection[str] = ()) -> Scene:
    """A scene of one step and no caption, `without` the shapes of some roles."""
    scene = scene_of(moment.trace, replace(look, steps="fine"))
    shapes = [
        replace(shape, spans=None, if_hidden=None)
        for shape in scene.shapes
        if shape.shows(moment.step, look.hide_unread) and shape.role not in without
    ]
    frames = [Frame(0, "", moment.trace.tree.root)]
    return replace(scene, shapes=shapes, fine=frames, coarse=frames, title="", panel=None)


def scene_with_values(tree: GameTree, values: Mapping[str, Claim], look: Look) -> Scene:
    """A tree with these values in its nodes, whatever a search would give."""

    class GivenValues(History):
        def claim(self, node: str, state: NodeState) -> Claim | None:
            return values.get(node)

    bare = before_search(tree, None).trace
    trace = Trace(bare.tree, bare.settings, bare.events, replace(NO_SEARCH, history=GivenValues))
    # A note on a leaf stands inside it, if its own value is unknown.
    notes = {leaf: str(values[leaf]) for leaf in tree.leaves if leaf in values}
    return scene_at(Moment(trace, 0), replace(look, notes=dict(look.notes) | notes))


def whiten(scene: Scene) -> Scene:
    """The scene with white nodes, to write in."""
    shapes = [replace(shape, role=_WHITE.get(shape.role, shape.role)) for shape in scene.shapes]
    return replace(scene, shapes=shapes)


def picture_of(scene: Scene, look: Look) -> Picture:
    """The last step of a scene, with the look's title and caption."""
    return compose([Pane(scene, scene.coarse[-1:])], look)[0]
