"""The quiz. The browser collects an answer on the picture, and the kernel marks it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from gametree.draw.options import Look
from gametree.exercises.base import Exercise
from gametree.exercises.diagnosis import small_search
from gametree.exercises.feedback import Feedback, Note
from gametree.exercises.mistakes import MISTAKES
from gametree.exercises.questions.construct import Construct
from gametree.exercises.questions.next_step import NextStep
from gametree.exercises.questions.reorder import Reorder
from gametree.exercises.quiz.scene import board_data, question_still, review_data
from gametree.exercises.sentences import formula
from gametree.stepper.channel import Request, listen
from gametree.stepper.display import add_still
from gametree.stepper.front_end import front_end
from gametree.stepper.lazy import LazyWidget
from gametree.tree.errors import GameTreeError
from gametree.tree.game_tree import GameTree


class _Telling(LazyWidget, anywidget.AnyWidget):
    """A message, with a stepper under it."""

    _esm, _css = front_end(
        "renderQuiz",
        *(Path(__file__).with_name(name) for name in ("quiz_forms.js", "quiz.js", "quiz.css")),
    )

    _said = traitlets.Dict().tag(sync=True)
    _review = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self._told: Feedback | Note | None = None
        listen(self, self._answer)

    def _answer(self, request: Request) -> None:
        with self.hold_sync():
            self._act(request.action, request.given["entry"])

    def _act(self, action: str, entry: Any) -> None:
        told = self._told
        if action in ("step", "spoiler") and told is not None:
            self._open(told)
        elif action == "small" and isinstance(told, Feedback) and told.mistakes:
            trace = small_search(MISTAKES[told.mistakes[0]])
            self._review = review_data(trace, 0, Look.of(**told.look), whole=True)

    def _tell(self, told: Feedback | Note | None, *, opens: bool = True) -> None:
        self._told, self._review = told, {}
        if isinstance(told, Feedback):
            tone = "right" if told.correct else "wrong" if told.answered else "plain"
            offers = ["spoiler" if told.spoils else "step"] * (told.step is not None)
            offers += ["small"] * any(name in MISTAKES for name in told.mistakes[:1])
            verdict = told.verdict if told.answered else ""
            self._said = {"tone": tone, "verdict": verdict, "text": told.message, "offers": offers}
            opens = opens and not told.spoils
        else:
            self._said = {"tone": "plain", "text": told.text, "offers": []} if told else {}
        if told is not None and opens:
            self._open(told)

    def _open(self, told: Feedback | Note) -> None:
        if told.trace is not None and told.step is not None:
            look, whole = Look.of(**told.look), isinstance(told, Note)
            self._review = review_data(told.trace, told.step, look, whole=whole)


class Review(_Telling):
    """Feedback, or a worked answer, that was asked for from Python."""

    def __init__(self, told: Feedback | Note) -> None:
        super().__init__()
        self._tell(told)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        assert self._told is not None
        widget, metadata = super()._repr_mimebundle_(**options)
        words = {"text/plain": repr(self._told), "text/html": self._told._repr_html_()}
        return widget | words, metadata


class Quiz(_Telling):
    _board = traitlets.Dict().tag(sync=True)
    _entry = traitlets.Any().tag(sync=True)
    _standing = traitlets.Dict().tag(sync=True)

    def __init__(
        self, exercise: Exercise[Any], on_change: Callable[[], None] | None = None
    ) -> None:
        super().__init__()
        self._on_change = on_change
        self._is_acting, self._posings = False, 0
        exercise.work.watcher = partial(self._follow, exercise)
        is_whole = isinstance(exercise, NextStep) and not exercise.stop
        self._pose(exercise.resumed() if isinstance(exercise, NextStep) and is_whole else exercise)

    def _answer(self, request: Request) -> None:
        # On a slow connection, a click may be meant for a question that has since been replaced.
        if request.given.get("posing", self._posings) == self._posings:
            super()._answer(request)

    def _pose(self, exercise: Exercise[Any]) -> None:
        """Show a question with the work that has been done on it."""
        self._exercise, self._drawn, work = exercise, exercise.tree, exercise.work
        self._entry, work.watcher = work.entry, partial(self._follow, exercise)
        self._posings += 1
        self._draw()
        self._tell(None)
        if work.marked and work.entry is not None and not exercise.is_withheld:
            with suppress(GameTreeError):  # somebody has edited the file
                self._tell(exercise.mark(exercise.read(work.entry)), opens=False)
        self._take_stock()

    def _follow(self, exercise: Exercise[Any]) -> None:
        """Show what has been done from Python."""
        if not self._is_acting:
            with self.hold_sync():
                self._pose(exercise)

    def _draw(self) -> None:
        exercise = self._exercise
        with suppress(GameTreeError):  # while a tree is half typed, the last whole one stays
            self._drawn = self._tree_so_far()
        self._board = board_data(exercise, self._drawn) | {
            "posing": self._posings,  # while it stays, the browser's own entry is the newest
            "question": exercise.question,
            "rule": exercise.rule,
            "name": exercise.setup.name,
            "isWithheld": exercise.is_withheld,
            "form": exercise.form,
            "example": exercise.example,
            "focus": exercise.focus,
            "choices": exercise.choices,
            "fields": exercise.fields,
            "prunes": exercise.settings.prunes,
            "start": formula(exercise.tree) if isinstance(exercise, Construct) else None,
        }

    def _tree_so_far(self) -> GameTree:
        exercise = self._exercise
        if isinstance(exercise, Reorder) and self._entry:
            return exercise.arranged(exercise.read(self._entry))
        is_typed = isinstance(exercise, Construct) and self._entry
        tree: GameTree = exercise.read(self._entry) if is_typed else exercise.tree
        return tree

    def _act(self, action: str, entry: Any) -> None:
        exercise, self._is_acting = self._exercise, True
        try:
            match action:
                case "draft":
                    self._enter(entry)
                case "check":
                    self._enter(entry)
                    self._tell(exercise.check(entry))
                case "hint":
                    exercise.hint()
                case "reveal":
                    self._tell(exercise.solution())
                case "next" if isinstance(exercise, NextStep) and self._way_on():
                    back = exercise.first if exercise.first.work.is_finished else None
                    self._pose(exercise.following or back or exercise.resumed())
                case _:
                    if action == "spoiler":
                        exercise.work.reveal()
                    super()._act(action, entry)
        except GameTreeError as error:  # an entry that cannot be read gets feedback too
            self._tell(Feedback(False, 0.0, str(error), answered=False))
        finally:
            self._is_acting = False
            self._take_stock()

    def _enter(self, entry: Any) -> None:
        if entry == self._entry:
            return
        self._entry = entry
        is_kept = self._said and not self._exercise.is_withheld
        self._said = self._said | {"isStale": True} if is_kept else {}
        self._exercise.work.update(entry=entry, marked=False)
        if isinstance(self._exercise, Reorder | Construct):
            self._draw()

    def _take_stock(self) -> None:
        exercise, work = self._exercise, self._exercise.work
        whole = work.first or work
        status = ("Done: " if whole.is_finished else "") + whole.summary
        self._standing = {
            "hints": exercise.hints[: work.hints] if work.hints else [],
            "status": status if whole.tries or work.tries or work.first else "",
            "trouble": work.book.trouble if work.book else "",
            "goesOn": self._way_on(),
        }
        if self._on_change:
            self._on_change()

    def _way_on(self) -> str:
        """The words on the button that leads to another stop, if there is to be one."""
        exercise, work = self._exercise, self._exercise.work
        if not isinstance(exercise, NextStep) or not (work.done or work.revealed):
            return ""
        if exercise.following:
            return "Go on to the next step"
        if exercise.first.work.is_finished:
            return "Go back to the first step" if exercise.stop else ""
        return "Go back to a step that is left" if work.done else ""

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return add_still(super()._repr_mimebundle_(**options), question_still(self._exercise))

    def __repr__(self) -> str:
        return repr(self._exercise)
