"""The pictures in the marking reports, as SVG."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from gametree.draw.options import Look
from gametree.draw.scene import Scene
from gametree.draw.svg import to_svg
from gametree.exercises.base import Exercise
from gametree.exercises.figures import CUES, Moment, picture_of, scene_at
from gametree.exercises.mistakes.searches import Outcome
from gametree.search.events import Event
from gametree.search.history import History
from gametree.search.rerun import NO_SEARCH
from gametree.search.trace import Narrator, Trace
from gametree.tree.game_tree import walk
from gametree.tree.wording import printable

_MOST_DRAWN = 40  # leaves
_SCALE = 0.6  # pixels on the page to a unit of a picture


def worked_svg(exercise: Exercise[Any]) -> str:
    """An exercise's worked figure, or nothing if it has none or its tree is too big to read."""
    if not exercise.has_figure or len(exercise.trace.frontier) > _MOST_DRAWN:
        return ""
    look = exercise.point_out(Look.of(**exercise.look, view="whole", theme="light"))
    return _to_svg(exercise.worked_figure(look), f"The search: {exercise.answer_text}")


def search_svg(trace: Trace, about: str) -> str:
    """The end of a search. `about` describes it to those who cannot see it."""
    return _to_svg(scene_at(Moment(trace, len(trace) - 1), Look(theme="light"), CUES), about)


def faulty_trace(right: Trace, run: Outcome, *, has_values: bool) -> Trace:
    """A faulty search of the same tree as `right`, in as much detail as its last picture needs."""
    tree = right.tree
    values = run.returned if has_values else {}

    def visit(node: str) -> Iterator[Event]:
        yield Event("enter" if tree[node] else "read", node)
        for child in tree[node]:
            below = {each for each, _ in walk(tree, child)}
            if run.pruned >= below.intersection(right.frontier):
                yield Event("cut", node, skipped=(child,))
            else:
                yield from visit(child)
        if has_values and run.best_child in tree[node]:
            yield Event("update", node, run.value, child=run.best_child)
        yield Event("return", node, values.get(node))

    events = [Event("start", tree.root), *visit(tree.root), Event("end", tree.root)]
    # This history claims no bounds, which would be false of a faulty search.
    algorithm = replace(NO_SEARCH, history=History, narrator=_Silence)
    return Trace(tree, right.settings, events, algorithm)


class _Silence(Narrator):
    def sentence(self, step: int) -> str:
        return ""


def _to_svg(scene: Scene, about: str) -> str:
    picture = picture_of(replace(scene, description=printable(about)), Look(theme="light"))
    return to_svg(picture, "light", _SCALE * picture.width)
