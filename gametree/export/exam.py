"""An exercise as a figure: blank to write on, or worked, and of one size either way."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gametree.draw.options import Look
from gametree.draw.scene import MARGIN, Box, Frame, Scene, Shape
from gametree.draw.still import readable_scene
from gametree.draw.text import LEADING, lines_at, text_at, width_of, wrap
from gametree.draw.themes import theme_of
from gametree.exercises.base import Exercise
from gametree.export.storyboard import Storyboard, scene_storyboard
from gametree.search.rerun import bare_trace
from gametree.search.trace import Trace
from gametree.tree.errors import GameTreeError
from gametree.tree.game_tree import GameTree, name_of, value_or_estimate
from gametree.tree.limits import MAX_LEVELS
from gametree.tree.values import pretty
from gametree.tree.wording import printable

# What stands before the box for the answer. The other kinds are answered on the tree.
_BOXES = {
    "value": "Value of {node}",
    "bound": "Value of {node}",
    "best_move": "Best move",
    "order": "Leaves read",
    "reorder": "New order",
    "x_pruned": "Values of x",
    "x_best": "Values of x",
    "next_step": "Next",
    "selected": "Node",
    "counts": "Wins/visits",
    "move_played": "Move",
}
_SHORT = ("value", "bound")
_LEAST_WIDTH = 960
_ROOM_TO_DRAW = 520  # high, for a tree that the student makes up
_WHITE = {
    "max": "leaf",
    "min": "leaf",
    "chance": "leaf",
    "max-value": "value",
    "min-value": "value",
}
_OF_THE_MOMENT = ("halo", "halo-rim", "path", "path-rim", "fresh", "pointer")


def exam_storyboard(exercise: Exercise[Any], solution: bool, options: dict[str, Any]) -> Storyboard:
    """An exercise's figure for `gt.save`: blank, or worked if `solution`."""
    if solution and exercise.is_withheld:
        raise GameTreeError("The worked answer comes with your marks. Drop solution=True.")
    figure = ExamFigure(exercise, solution, options)
    return scene_storyboard(figure.trace, figure.scenes()[0], figure.look)


class ExamFigure:
    """One step, whose scene holds nothing but what shows, so that a blank file has no answer."""

    def __init__(self, exercise: Exercise[Any], solution: bool, options: dict[str, Any]) -> None:
        for key in ("steps", "code", "ties", "order", *["blank"] * solution):
            if options.get(key):
                raise GameTreeError(
                    f"{key}= does not go with an exercise, which is saved blank, or worked with "
                    "solution=True. Drop it; the search itself is the exercise's .trace."
                )
        if options.get("view") == "line":
            raise GameTreeError("An exercise is asked of its whole tree. Drop view='line'.")
        look = Look.of(**exercise.look | options)
        focus = exercise.focus if exercise.options else None
        look = replace(
            look,
            steps="fine",
            is_caption_above=True,
            view="whole",
            fold=MAX_LEVELS if look.fold is None else look.fold,  # the answer needs every leaf
            caption=exercise.prompt if look.caption is True else look.caption,
            highlight=(*look.highlight, *filter(None, [focus])),
            windows=[focus] if focus and exercise.ask == "window" else None,
        )
        self._exercise, self._is_worked = exercise, solution
        tree = (
            exercise.trace.tree
            if solution and exercise.form in ("tree", "reorder")
            else exercise.tree
        )
        self.trace = unsearched(tree, exercise)
        self.look = replace(look, blank=not solution)

    def scenes(self) -> list[Scene]:
        blank, worked = self.blank_scene(), self.worked_scene()
        scene = worked if self._is_worked else blank
        width = max(blank.width, worked.width, _LEAST_WIDTH)
        height = max(blank.height, worked.height)
        if self._exercise.form == "tree":
            height = max(height, _ROOM_TO_DRAW)
        dx = (width - scene.width) / 2
        shapes = [shape.transform(dx, 0) for shape in scene.shapes]
        boxes = {n: Box(b.left + dx, b.top, b.right + dx, b.bottom) for n, b in scene.boxes.items()}
        if self._exercise.form == "tree" and not self._is_worked:
            shapes = [
                Shape("box", "answer-box", ((MARGIN, MARGIN), (width - MARGIN, height - MARGIN)))
            ]
        below, height = self._answer_box(width, height)
        said = printable(f"Answer: {self._exercise.answer_text}") if self._is_worked else ""
        frames = [Frame(0, said, self.trace.tree.root, None, None, 0, False)]
        return [
            replace(
                scene,
                width=width,
                height=height,
                shapes=shapes + below,
                boxes=boxes,
                fine=frames,
                coarse=frames,
                title="",
                # Both leave room for the note on folded nodes, or neither does.
                folded=scene.folded or blank.folded or worked.folded,
            )
        ]

    def blank_scene(self) -> Scene:
        exercise, look = self._exercise, replace(self.look, blank=True)
        if exercise.form == "tree":
            return Scene(0, 0, [], {}, {}, {}, [], [], "", "Room to draw a tree.")
        if exercise.so_far:
            so_far = _at(exercise.so_far[0], replace(look, blank=False), exercise.so_far[1])
            shapes = [replace(s, role=_WHITE.get(s.role, s.role)) for s in so_far.shapes]
            return replace(so_far, shapes=shapes)
        is_own_tree = exercise.ask not in ("reorder", "x_pruned", "x_best")
        return _at(exercise.trace if is_own_tree else unsearched(exercise.tree, exercise), look, 0)

    def worked_scene(self) -> Scene:
        exercise, look = self._exercise, replace(self.look, blank=False)
        trace = exercise.trace
        if exercise.ask in ("x_pruned", "x_best"):  # worked for one x, so say which
            tried = {
                leaf: f"{pretty(value_or_estimate(exercise.tree, leaf))} = "
                + pretty(value_or_estimate(trace.tree, leaf))
                for leaf in trace.frontier
                if value_or_estimate(exercise.tree, leaf) != value_or_estimate(trace.tree, leaf)
            }
            look = replace(look, notes=tried | dict(look.notes))
        without = () if exercise.so_far else _OF_THE_MOMENT
        return _at(trace, look, exercise._answer_step, without)

    def _answer_box(self, width: float, top: float) -> tuple[list[Shape], float]:
        """Its shapes and its bottom. It has room for more than the answer, so as not to hint."""
        exercise, size = self._exercise, theme_of(self.look.theme).font_size
        if exercise.ask not in _BOXES:
            return [], top
        tree = exercise.tree
        label = _BOXES[exercise.ask].format(
            node=printable(name_of(tree, exercise.focus or tree.root))
        )
        label_width = width_of(label, size, True) + size / 2
        most = width - 2 * MARGIN - label_width
        answer = printable(exercise.answer_text)
        room = (
            min(most, max(10 * size, width_of(answer, size) + size))
            if exercise.ask in _SHORT
            else most
        )
        longest = ", ".join(name_of(tree, leaf) for leaf in tree.leaves) * (exercise.ask == "order")
        lines = wrap(answer, room - size / 2, size)
        rows = max(len(lines), len(wrap(longest, room / 1.3, size)))  # handwriting is wider
        left, bottom = (width - room + label_width) / 2, top + (rows + 1) * size * LEADING
        middle = (top + bottom) / 2
        shapes = [
            text_at(left - size / 2, middle, label, "answer", size, bold=True, anchor="end"),
            Shape("box", "answer-box", ((left, top), (left + room, bottom))),
        ]
        if self._is_worked:
            shapes += lines_at(left + room / 2, middle, lines, "answer", size)
        return shapes, bottom + MARGIN


def unsearched(tree: GameTree, exercise: Exercise[Any]) -> Trace:
    """The tree alone, down to the exercise's depth limit."""
    bare = bare_trace(tree, exercise.settings.depth)
    for node, data in bare.tree.nodes(data=True):
        data.setdefault("label", node)  # the question uses names, so a board shows its own
    return bare


def _at(trace: Trace, look: Look, step: int, without: Sequence[str] = ()) -> Scene:
    scene = readable_scene(trace, look)
    shapes = [
        replace(shape, spans=None, if_hidden=None)
        for shape in scene.shapes
        if shape.shows(step, look.hide_unread) and shape.role not in without
    ]
    return replace(scene, shapes=shapes)
