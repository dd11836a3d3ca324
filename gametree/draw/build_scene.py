"""From a trace to its Scene."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from gametree.draw.annotations import annotate, blanked
from gametree.draw.folding import unfolded, usual_fold
from gametree.draw.frames import KnownFrames, frames_of, steps_for, title_of
from gametree.draw.layout import Arrangement, arrange, edge_lines
from gametree.draw.line_view import LineView
from gametree.draw.mcts_steps import count_nodes, grown, iteration_cues
from gametree.draw.mcts_summary import summary_scene
from gametree.draw.options import Look
from gametree.draw.scene import Box, Frame, Scene, Shape
from gametree.draw.shapes import edge_shapes, node_shapes, row_label
from gametree.draw.themes import theme_of
from gametree.draw.timeline import Cue, NodeTimeline, Timeline, cues_of, timelines_of
from gametree.errors import GameTreeError
from gametree.search.mcts_trace import MonteCarloTrace
from gametree.search.trace import Trace
from gametree.trees.tree import walk
from gametree.wording import printable

# The largest scene whose values are 14 pixels high in a notebook on a 1280 × 720 screen. On a
# slide, its names are then 12 points or more.
READABLE = 2300, 960
_MOST_COLUMNS = 40  # a tree with more is too wide, without laying it out
_FEW_COLUMNS, _LEAST_FIT = 12, 0.7  # so small a tree may shrink this far to stay whole
_EXAM_DEPTH = 6  # a typed tree stays whole if it is no deeper than this, and not too wide
_BESIDE_CODE = 0.65  # the share of the width that pseudocode leaves
_BESIDE_PANEL = 0.85  # of a line's width, beside the sums of a Monte Carlo search

# Roles that must lie under every node, from the back. All else keeps the order it was made in.
_UNDER = ("edge", "pruned-edge", "path-rim", "path", "best", "patch", "move", "probability")
_LAYER = {role: layer for layer, role in enumerate((*_UNDER, "cross", "halo-rim", "halo"))}


class _Layout(NamedTuple):
    children: dict[str, list[str]]
    hidden: dict[str, int]
    placed: Arrangement
    shapes: Iterable[Shape]  # made only if this view is taken
    steps: Sequence[int] = ()  # that it is limited to


def scene_of(
    trace: Trace,
    look: Look,
    toggled: Collection[str] = (),
    share: float = 1,
    only: Sequence[int] = (),
) -> Scene:
    """Every shape of every step, for a picture that has this `share` of the screen's width.

    `toggled` nodes have been folded or unfolded by hand. Unless the look names a view, a search
    is drawn whole if it is of exam size or can be read so, and otherwise a line at a time. If
    `only` some fine steps will be shown, it may leave the others out.
    """
    return SceneBuilder(trace, look, toggled, share, only).scene(look.view)


class SceneBuilder:
    """One search in either view. What the two have in common is worked out once."""

    def __init__(
        self,
        trace: Trace,
        look: Look,
        toggled: Collection[str],
        share: float,
        only: Sequence[int] = (),
    ) -> None:
        self._trace, self._look, self._toggled = trace, look, toggled
        self._only = () if isinstance(trace, MonteCarloTrace) else only
        # Two searches have their code under them.
        self._share = _BESIDE_CODE if look.code and share == 1 else share
        self._timelines: dict[str, NodeTimeline] = {}
        self._frames: KnownFrames = {}
        self._layouts: dict[str, _Layout] = {}

    def scene(self, view: str | None) -> Scene:
        """With no view named, in the one that can be read."""
        if isinstance(self._trace, MonteCarloTrace):
            scene = self._monte_carlo(self._trace, view)
        else:
            scene = self._scene("whole" if self._look.blank else view or self._best_view())
        scale = theme_of(self._look.theme).scale
        return scene if scale == 1 else _scaled(scene, scale)

    def _best_view(self) -> str:
        if not self._trace.is_searched or _is_like_an_exams(self._trace):
            return "whole"
        if (columns := self._columns()) > _MOST_COLUMNS:
            return "line"
        fit = _fit(self._layout("whole").placed, self._share)
        if fit >= (_LEAST_FIT if columns <= _FEW_COLUMNS else 1):
            return "whole"
        return "line" if _fit(self._layout("line").placed, self._share) > 1.05 * fit else "whole"

    def _monte_carlo(self, trace: MonteCarloTrace, view: str | None) -> Scene:
        if self._look.blank:
            raise GameTreeError("This search has no blank form. Save gt.exercise(found, 'counts').")
        if not trace.is_stepped:
            return summary_scene(trace, self._look)
        fit = partial(_fit, share=self._share)
        if view or self._columns() > _MOST_COLUMNS:
            return grown(self._scene(view or "line"), trace, fit)
        if fit(whole := grown(self._scene("whole"), trace, fit)) >= 1:
            return whole
        line = grown(self._scene("line"), trace, fit)
        return line if fit(line) > 1.05 * fit(whole) else whole

    def _columns(self) -> int:
        if self._look.fold is None and not self._toggled:
            return len(self._trace.frontier)
        children, _ = unfolded(self._trace, self._look.fold, self._toggled)
        return sum(not below for below in children.values())

    def _layout(self, view: str) -> _Layout:
        if view not in self._layouts:
            self._layouts[view] = self._laid_out(view)
        return self._layouts[view]

    def _laid_out(self, view: str) -> _Layout:
        trace, look, share = self._trace, self._look, self._share
        fold = usual_fold(trace, view=view) if look.fold is None else look.fold
        children, hidden = unfolded(trace, fold, self._toggled, view)
        theme = theme_of(look.theme)
        timelines = timelines_of(trace, children, look.labels, self._timelines)
        cues = cues_of(trace, children, is_coarse=look.steps == "coarse" and view == "whole")
        if isinstance(trace, MonteCarloTrace):
            count_nodes(trace, timelines)
            cues, share = iteration_cues(trace), share * _BESIDE_PANEL
        annotate(timelines, trace.tree, look)
        if view == "line":
            lines = LineView(trace, children, timelines, cues, hidden, look.shapes, theme, share)
            steps = steps_for(trace, children, self._only)
            return _Layout(children, hidden, *lines.drawn(steps), steps)
        placed = arrange(children, timelines, cues, hidden, look.shapes, theme)
        if look.blank:
            for node, body in placed.bodies.items():
                body.timeline = blanked(body.timeline, len(trace))
                cues[node] = Timeline()
        is_worked = trace.is_searched and not look.blank
        shapes = _whole(placed, _parents(children), cues, len(trace), is_worked)
        return _Layout(children, hidden, placed, shapes)

    def _scene(self, view: str) -> Scene:
        trace, look = self._trace, self._look
        children, hidden, placed, shapes, steps = self._layout(view)
        del self._layouts[view]  # its shapes can be taken only once
        if look.blank:
            fine = coarse = [Frame(len(trace) - 1, "", trace.tree.root, None, None, 0, False)]
        else:
            greek = look.labels == "window"
            fine, coarse = frames_of(trace, children, greek, view, self._frames, steps)
        return Scene(
            placed.width,
            placed.height,
            sorted(shapes, key=lambda shape: _LAYER.get(shape.role, len(_LAYER))),
            {node: body.box for node, body in placed.bodies.items()},
            {node: above for node, above in _parents(children).items() if node in placed.bodies},
            hidden,
            fine,
            coarse,
            title=title_of(trace),
            description=_description(trace, hidden, view),
            view=view,
        )


def _is_like_an_exams(trace: Trace) -> bool:
    """Whether the tree is small enough for an exam, and was not grown from a game."""
    tree = trace.tree
    if len(trace.frontier) > _MOST_COLUMNS or tree.nodes[tree.root].keys() & {"state", "board"}:
        return False
    return all(level <= _EXAM_DEPTH for _, level in walk(tree, depth=trace.settings.depth))


def _fit(picture: Arrangement | Scene, share: float) -> float:
    return min(share * READABLE[0] / picture.width, READABLE[1] / picture.height)


def fold_note(scene: Scene) -> str:
    """What a picture says of its folded nodes, if it has any."""
    count = sum(scene.folded.values())
    return f"{count:,} deeper node{'s are' if count > 1 else ' is'} folded away." if count else ""


def _parents(children: dict[str, list[str]]) -> dict[str, str]:
    return {child: node for node, below in children.items() for child in below}


def _whole(
    placed: Arrangement,
    parents: dict[str, str],
    cues: dict[str, Timeline[Cue]],
    steps: int,
    is_searched: bool,
) -> Iterator[Shape]:
    yield from (row_label(name, y) for name, y in placed.rows)
    always = ((0, steps),)
    has_labels = any(edge_lines(body.timeline) for body in placed.bodies.values())
    for node, body in placed.bodies.items():
        own = list(node_shapes(body, cues[node], is_searched))
        if node in parents:
            own += edge_shapes(placed.bodies[parents[node]], body, cues[node], has_labels)
        yield from [s.owned(node, None if s.spans == always else s.spans) for s in own]


def _scaled(scene: Scene, scale: float) -> Scene:
    return replace(
        scene,
        width=scene.width * scale,
        height=scene.height * scale,
        shapes=[shape.moved(0, 0, scale) for shape in scene.shapes],
        boxes={node: Box(*(side * scale for side in box)) for node, box in scene.boxes.items()},
    )


def _description(trace: Trace, hidden: dict[str, int], view: str) -> str:
    tree = trace.tree
    title = f", {tree.graph['title']}," if tree.graph.get("title") else ""
    top = tree.nodes[tree.root]["kind"]
    folded = " Its deeper levels are folded." if hidden else ""
    folded += " One line of it is open at a time." if view == "line" else ""
    size = f"{len(tree):,} nodes" if len(tree) > 1 else "1 node"
    return printable(f"A game tree{title} of {size}, with a {top} node at the root.{folded}")
