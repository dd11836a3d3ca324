"""The scene of a Monte Carlo search."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from gametree.draw.build_scene import draw_most_readable, draw_nodes, draw_trace, fit_of
from gametree.draw.folding import count_columns
from gametree.draw.nodes import nodes_in_view
from gametree.draw.options import Look
from gametree.draw.scene import Scene
from gametree.extras.mcts.steps import count_nodes, grown, iteration_cues
from gametree.extras.mcts.summary import summary_scene
from gametree.extras.mcts.trace import MonteCarloTrace
from gametree.tree.errors import GameTreeError

_BESIDE_PANEL = 0.85  # the share of a line's width that the panel of sums leaves


@draw_trace.register
def draw_iterations(
    trace: MonteCarloTrace, look: Look, toggled: Collection[str], share: float
) -> Scene:
    """A tree that grows step by step, or a summary if the search was long."""

    def draw(view: str) -> Scene:
        nodes = replace(nodes_in_view(trace, look, toggled, view), cues=iteration_cues(trace))
        count_nodes(trace, nodes.timelines)
        scene = draw_nodes(trace, nodes, look, share * _BESIDE_PANEL)
        return grown(scene, trace, partial(fit_of, share=share))

    if look.blank:
        raise GameTreeError("This search has no blank form. Save gt.exercise(found, 'counts').")
    if not trace.is_stepped:
        scene = summary_scene(trace, look)
    elif look.view:
        scene = draw(look.view)
    else:
        scene = draw_most_readable(draw, count_columns(trace, look.fold, toggled), share)
    return replace(scene, iterations=trace.events[-1].iteration)
