"""What a student has practised, as their browser stores it."""

from contextlib import suppress
from typing import Any

from gametree.exercises.answer_file import is_sound
from gametree.exercises.base import Exercise
from gametree.exercises.mistakes import MISTAKES
from gametree.tree.errors import GameTreeError

FORMAT, VERSION = "gametree-practice", 1
STREAK = 3  # this many right in a row, at the first try and with no help, are mastery
_MOST_RESULTS = 200  # of each kind
_MOST_WORKS = 50  # questions whose answers are kept


class Mastery:
    """Results by kind of question. A course's exercise is a kind by itself, named by its key."""

    def __init__(self, stored: Any) -> None:
        """Read what a browser has stored, and skip whatever is damaged."""
        self.results: dict[str, dict[str, bool]] = {}  # kind → a question's key → was it right?
        self.mistakes: dict[str, list[str]] = {}  # kind → those that are still to be tested again
        self.works: dict[str, Any] = {}  # a question's key → the record of the work on it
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

    def to_json(self) -> dict[str, Any]:
        """What is to be stored. It has lists of pairs, since a browser sorts numeric keys."""
        results = {kind: [*marks.items()][-_MOST_RESULTS:] for kind, marks in self.results.items()}
        works = [*self.works.items()][-_MOST_WORKS:]
        fields = {"results": results, "mistakes": self.mistakes, "works": works}
        return {"format": FORMAT, "version": VERSION, **fields}

    def queue(self, kind: str, mistake: str) -> None:
        """Have the next question of a kind test this mistake."""
        waiting = self.mistakes.setdefault(kind, [])
        if mistake in MISTAKES and mistake not in waiting:
            waiting.insert(0, mistake)

    def record(self, kind: str, question: Exercise[Any], mistake: str) -> None:
        """Keep the work on a question. `mistake` is the one that it tests, or else "".

        A question counts once, as soon as it is right or has gone wrong. One that went wrong
        becomes right if a new attempt at it has no slip.
        """
        work, key = question.work, question.key
        self.works.pop(key, None)  # so that it becomes the latest
        self.works[key] = work.record()
        stops = [work, *work.later.values()]
        has_slipped = any(stop.hints or stop.revealed or stop.tries > stop.done for stop in stops)
        if not self.results.get(kind, {}).get(key) and (has_slipped or work.is_finished):
            self.results.setdefault(kind, {})[key] = not has_slipped
            if not has_slipped and mistake in self.mistakes.get(kind, ()):
                self.mistakes[kind].remove(mistake)

    def standing(self) -> dict[str, dict[str, int]]:
        """For each kind that has been tried: how many, how many were right, and the latest run."""
        standing = {}
        for kind, results in self.results.items():
            marks = [*results.values()]
            run = [*reversed(marks), False].index(False)
            standing[kind] = {"tried": len(marks), "right": sum(marks), "run": run}
        return standing
