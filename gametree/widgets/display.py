"""How each kind of object shows itself in a notebook.

To give a class a view, make it `Displayable` and add a case here.
"""

from html import escape
from math import log10
from typing import Any

import ipywidgets

from gametree.draw.boards import board_alone
from gametree.draw.folding import usual_fold
from gametree.draw.options import Look
from gametree.draw.scene import Picture, Shape
from gametree.draw.stills import READABLE_COLUMNS, Bundle, png_bundle, still
from gametree.draw.text import TEXT_SIZE, text_at, width_of
from gametree.engine.compare import Comparison
from gametree.exercises.base import Exercise
from gametree.exercises.code.report import Replay
from gametree.exercises.feedback import Feedback, Note
from gametree.games.board import Board
from gametree.homework.student import Homework
from gametree.search.trace import Trace, traced
from gametree.solving.referee import GameRecord
from gametree.solving.solution import Solution
from gametree.solving.tournament import Tournament
from gametree.trees.tree import GameTree
from gametree.widgets.game_replay import game_scene
from gametree.widgets.homework import HomeworkView
from gametree.widgets.lazy import LazyBox
from gametree.widgets.quiz import Quiz, Review
from gametree.widgets.scene_stepper import SceneStepper
from gametree.widgets.show import show
from gametree.widgets.solution_table import TableStepper
from gametree.widgets.standings import standings_bundle
from gametree.wording import printable

_ROW, _GAP, _BARS = 54, 34, 520
_WIDEST_RATIO = 50  # past this, the shortest bar would be a hairline, so the scale is logarithmic


def bundle(thing: object) -> Any:
    """The MIME bundle for one of our objects."""
    match thing:
        case Replay():
            return replay_bundle(thing)
        case Trace():
            return show(thing)._repr_mimebundle_()
        case Comparison():
            return comparison_bundle(thing)
        case Solution():
            return TableStepper(thing)._repr_mimebundle_()
        case Tournament():
            return standings_bundle(thing)
        case GameRecord():
            return SceneStepper(game_scene(thing), thing, width=600)._repr_mimebundle_()
        case GameTree():
            return _tree(thing)
        case Board():
            return png_bundle(board_alone(thing), scale=1.4)
        case Homework():
            # The text is saved with the notebook, so it names no student.
            data, metadata = HomeworkView(thing)._repr_mimebundle_()
            text = f"{thing.assignment.title}. Run this cell in Jupyter to get your questions."
            return data | {"text/plain": text}, metadata
        case Exercise():
            return Quiz(thing)._repr_mimebundle_()
        case Feedback() | Note() if thing.trace is not None:
            return Review(thing)._repr_mimebundle_()
    return None


def _tree(tree: GameTree) -> Any:
    """A plain picture, unless it takes folding and zooming to see the tree."""
    trace, step = traced(tree)
    if usual_fold(trace, READABLE_COLUMNS) is not None:
        return show(tree)._repr_mimebundle_()
    return png_bundle(still(trace, Look(), step or 0))


def replay_bundle(replay: Replay) -> Any:
    """The message over the two searches. With no kernel, the message alone."""
    assert replay.attempt and replay.trace
    # Of a node that the student's code left early, all that we know is the number returned.
    skips = 0 < len(replay.attempt.evaluated) < len(replay.attempt.frontier)
    stepper = show(replay.attempt, replay.trace, labels="returned" if skips else "bounds")
    box = LazyBox([ipywidgets.HTML(replay._repr_html_()), stepper])
    data, metadata = box._repr_mimebundle_()
    return data | {"text/plain": repr(replay)}, metadata


def comparison_bundle(comparison: Comparison) -> Bundle:
    data, metadata = png_bundle(comparison_picture(comparison), scale=0.55)
    plot = data["text/html"]
    return data | {"text/html": _table(comparison) + plot, "text/plain": repr(comparison)}, metadata


def _table(comparison: Comparison) -> str:
    headings, *rows = comparison.rows
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "".join(
        f'<tr><th style="text-align:left">{escape(name)}</th>'
        + "".join(f"<td>{escape(cell)}</td>" for cell in cells)
        + "</tr>"
        for name, *cells in rows
    )
    return (
        '<table style="font-size:1.25em;margin-left:0">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    )


def comparison_picture(comparison: Comparison) -> Picture:
    """A bar for each setting, as long as the nodes that it visited."""
    counts = [(printable(name), found.nodes) for name, found in comparison.items()]
    most, least = (pick(max(1, nodes) for _, nodes in counts) for pick in (max, min))
    is_log = most > _WIDEST_RATIO * least
    left = _GAP + max(width_of(name) for name, _ in counts)
    title = "Nodes visited" + ", on a logarithmic scale" * is_log
    shapes = [text_at(left, _ROW / 2, title, "row", TEXT_SIZE, bold=True, anchor="start")]
    for row, (name, nodes) in enumerate(counts, 1):
        y = (row + 0.5) * _ROW
        end = left + _BARS * (log10(max(1, nodes)) / log10(most) if is_log else nodes / most)
        shapes += [
            text_at(left - _GAP / 2, y, name, "row", TEXT_SIZE, anchor="end"),
            Shape("box", "max", ((left, y - 0.33 * _ROW), (end, y + 0.33 * _ROW))),
            text_at(end + _GAP / 2, y, f"{nodes:,}", "row", TEXT_SIZE, anchor="start"),
        ]
    right = max(_BARS + width_of(f"{most:,}"), width_of(title, bold=True))
    said = "; ".join(f"{name}: {nodes:,}" for name, nodes in counts)
    return Picture(left + right + _GAP, (len(counts) + 1.2) * _ROW, shapes, f"{title}. {said}.")
