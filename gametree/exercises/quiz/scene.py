"""What a quiz draws. Nothing that a student has not yet asked for leaves the kernel."""

from dataclasses import replace
from typing import Any

from gametree.draw.build_scene import scene_of
from gametree.draw.compose import compose
from gametree.draw.folding import READABLE_COLUMNS, usual_fold
from gametree.draw.options import Look
from gametree.draw.page import Pane
from gametree.draw.scene import Box, Frame, Picture, Scene, Shape
from gametree.draw.themes import BODIES
from gametree.exercises.base import Exercise
from gametree.extras.mcts.trace import MonteCarloTrace
from gametree.search.rerun import as_trace, bare_trace
from gametree.search.trace import Trace
from gametree.stepper.player import player_data
from gametree.tree.game_tree import GameTree, name_of, value_or_estimate
from gametree.tree.values import pretty
from gametree.tree.wording import printable


def review_data(trace: Trace, step: int, look: Look, *, whole: bool = False) -> dict[str, Any]:
    """The player's data and state for a search at a fine step. It ends there, unless `whole`."""
    scene = scene_of(trace, look)
    scene = scene if whole else _until(scene, step)
    grain = "coarse" if any(frame.step == step for frame in scene.coarse) and whole else "fine"
    stop = sum(frame.step <= step for frame in getattr(scene, grain)) - 1
    return {"data": _played(trace, scene, look), "state": {"grain": grain, "step": stop}}


def board_data(exercise: Exercise[Any], tree: GameTree) -> dict[str, Any]:
    """The question's picture, and what the browser needs to put controls on it."""
    look = Look.of(**exercise.look)
    trace, scene = _posed(exercise, tree, look)
    frontier = set(trace.frontier)
    bodies = {shape.node: shape for shape in scene.shapes if shape.role in BODIES}
    nodes = []
    for node, box in scene.boxes.items():
        data, edges = tree.nodes[node], tree.pred[node].values()
        value = value_or_estimate(tree, node) if node in frontier else None
        if isinstance(trace, MonteCarloTrace):
            value = str(trace.count(node, scene.fine[-1].step))
        moves = [f"move {edge['move']}" for edge in edges if "move" in edge]
        what = data["kind"].upper() if value is None else f"value {pretty(value)}"
        about = printable(", ".join([name_of(tree, node), what, *moves]))
        line = box.bottom + 8 if "board" in data else _writing_line(bodies[node], box)
        nodes.append([node, about, round(line)])
    return {
        "data": _played(trace, scene, look),
        "state": {"step": len(scene.coarse) - 1},
        "nodes": nodes,
        "isFolded": bool(scene.folded),
    }


def question_still(exercise: Exercise[Any]) -> Picture:
    """The picture, with the question and its rule as the caption."""
    look = Look.of(**exercise.look)
    fold = usual_fold(as_trace(exercise.tree)[0], READABLE_COLUMNS)
    scene = _posed(exercise, exercise.tree, replace(look, fold=fold))[1]
    return compose([Pane(scene, [scene.coarse[-1]._replace(caption=exercise.prompt)])], look)[0]


def _posed(exercise: Exercise[Any], tree: GameTree, look: Look) -> tuple[Trace, Scene]:
    if exercise.so_far:
        trace, step = exercise.so_far
        return trace, _until(scene_of(trace, replace(look, view="whole")), step)
    trace = bare = bare_trace(tree, exercise.settings.depth)
    if exercise.setup.name:
        bare.tree.graph.pop("title", None)  # one heading is enough
    for node, data in bare.tree.nodes(data=True):
        data.setdefault("label", node)  # feedback uses names, so a node with a board shows its own
    scene = scene_of(trace, replace(look, labels="bounds"))
    marked = [s for s in scene.shapes if s.node == exercise.focus and s.role in BODIES]
    halos = [replace(shape, role=role) for role in ("halo-rim", "halo") for shape in marked]
    first = next(place for place, shape in enumerate(scene.shapes) if shape.role in BODIES)
    return trace, replace(scene, shapes=[*scene.shapes[:first], *halos, *scene.shapes[first:]])


def _until(scene: Scene, last: int) -> Scene:
    """The scene with no shape, span or caption from after a step."""
    shapes = []
    for shape in scene.shapes:
        if shape.spans is None:
            shapes.append(shape)
        elif spans := tuple((a, min(b, last + 1)) for a, b in shape.spans if a <= last):
            shapes.append(replace(shape, spans=spans))

    def frames(all_of_them: list[Frame]) -> list[Frame]:
        return [frame for frame in all_of_them if frame.step <= last]

    fine, coarse = frames(scene.fine), frames(scene.coarse)
    ending = fine[-1:] if coarse[-1].step < fine[-1].step else []
    return replace(scene, shapes=shapes, fine=fine, coarse=coarse + ending)


def _played(trace: Trace, scene: Scene, look: Look) -> dict[str, Any]:
    data = player_data([trace], [scene], look)
    reached = {event.node for event in trace.events[: scene.fine[-1].step + 1]}
    pane = data["panes"][0]
    pane["calls"] = [call for call in pane["calls"] if call[0] in reached]
    return data


def _writing_line(body: Shape, box: Box) -> float:
    """Where a box to type in goes: by a triangle's flat side, or else in the middle."""
    if len(body.points) != 3:
        return (box.top + box.bottom) / 2
    is_down = sum(y == box.top for _, y in body.points) == 2
    return box.top + 26 if is_down else box.bottom - 26
