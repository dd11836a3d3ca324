"""What a student has practised, as their browser stores it."""

from contextlib import suppress
from typing import Any

from gametree.exercises.answer_file import is_sound
from gametree.exercises.base import Exercise
from gametree.exercises.mistakes import MISTAKES
from gametree.tree.errors import GameTreeError

FORMAT, VERSION = "gametree-practice", 1
STREAK = 3  # right in a row, at the first try and with no help, is mastery
_MOST_RESULTS, _MOST_WORKS = 200, 50  # of each kind; and of questions whose answers are kept


class Mastery:
    """Results by kind of question. A course's exercise is a kind by itself, named by its key."""

    def __init__(self, stored: Any) -> None:
        """What is damaged is passed over."""
        self.results: dict[str, dict[str, bool]] = {}  # kind → a question's key → was it right?
        self.mistakes: dict[str, list[str]] = {}  # kind → those that are still to be tested again
        self.works: dict[str, Any] = {}
        if not isinstance(stored, dict) or stored.get("format") != FORMAT:
            return
        if type(stored.get("version")) is int and stored["version"] > VERSION:
            raise GameTreeError("Your progress was saved by a newer page. Reload this one.")
        with suppress(AttributeError, KeyError, TypeError, ValueError):
            for kind, results in stored["results"].items():
                for key, is_right in results:
                    # Older progress names a course's exercise by its place, as "own-2".
                    marks = self.results.setdefault(key if kind.startswith("own-") else kind, {})
                    marks[str(key)] = marks.get(str(key)) or bool(is_right)
            for kind, names in stored["mistakes"].items():
                self.mistakes[kind] = [name for name in names if name in MISTAKES]
            self.works = {key: work for key, work in stored["works"] if is_sound({"": {"": work}})}

    def stored(self) -> dict[str, Any]:
        """With pairs where order matters, since a browser sorts keys that look like numbers."""
        results = {kind: [*own.items()][-_MOST_RESULTS:] for kind, own in self.results.items()}
        works = [*self.works.items()][-_MOST_WORKS:]
        fields = {"results": results, "mistakes": self.mistakes, "works": works}
        return {"format": FORMAT, "version": VERSION, **fields}

    def resume(self, question: Exercise[Any]) -> None:
        if question.key in self.works:
            question.work.take(self.works[question.key])

    def queue(self, kind: str, made: list[str]) -> None:
        """Have the next questions of a kind test these mistakes."""
        waiting = self.mistakes.setdefault(kind, [])
        waiting[:0] = [name for name in made if name in MISTAKES and name not in waiting]

    def note(self, kind: str, question: Exercise[Any], tests: str | None) -> None:
        """Keep the work on a question. It counts once, as soon as it is right or has gone wrong.

        A question that went wrong becomes right if a new attempt at it has no slip.
        """
        work, key = question.work, question.key
        self.works.pop(key, None)  # it becomes the latest
        self.works[key] = work.record()
        stops = [work, *work.later.values()]
        has_slipped = any(s.hints or s.revealed or s.tries > s.done for s in stops)
        if not self.results.get(kind, {}).get(key) and (has_slipped or work.is_finished):
            self.results.setdefault(kind, {})[key] = not has_slipped
            if not has_slipped and tests and tests in self.mistakes.get(kind, ()):
                self.mistakes[kind].remove(tests)

    def standing(self) -> dict[str, dict[str, int]]:
        """For each kind that has been tried: how many, how many were right, and the latest run."""
        standing = {}
        for kind, results in self.results.items():
            marks = [*results.values()]
            run = [*reversed(marks), False].index(False)
            standing[kind] = {"tried": len(marks), "right": sum(marks), "run": run}
        return standing
