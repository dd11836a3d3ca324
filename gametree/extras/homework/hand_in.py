"""The file that a student hands in. It is data: nothing in it is run, and no score is trusted."""

import json
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any, NamedTuple

from gametree.exercises import answer_file
from gametree.extras.homework.assignment_file import Assignment, Part, student_id
from gametree.formats.detect import decoded
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.wording import printable

FORMAT, VERSION = "gametree-hand-in", 1
MOST_BYTES = 500_000
_CURE = "Ask for the file that the button Download my answers gives."


class HandIn(NamedTuple):
    title: str
    student: str
    saved: str  # by the student's own clock
    feedback: object  # as the student's copy of the assignment had it; older files do not say
    answers: dict[str, tuple[str, Any]]  # a part's label → its exercise's key, and the answer


def written(assignment: Assignment, student: str, parts: Iterable[Part]) -> bytes:
    content = {
        "format": FORMAT,
        "version": VERSION,
        "assignment": assignment.title,
        "feedback": assignment.feedback,
        "student": student,
        "saved": datetime.now(UTC).isoformat(timespec="seconds"),
        "questions": [
            {
                "label": part.label,
                "question": part.exercise.question,
                "key": part.exercise.key,
                "answer": part.exercise.saved_answer,
            }
            for part in parts
        ],
    }
    return json.dumps(content, indent=1).encode() + b"\n"


def file_stem(*words: str) -> str:
    """A name that is safe on every system.

    >>> file_stem("Homework 3", "../ada@example.edu")
    'homework-3-ada-example-edu'
    """
    return "-".join(re.findall(r"[^\W_]+", " ".join(words).lower()))[:60]


def read_hand_in(content: bytes) -> HandIn:
    """Or else a GameTreeError with the cause."""
    if not content.strip():
        raise GameTreeError(f"The file is empty. {_CURE}")
    try:
        data = json.loads(decoded(content))
    except (ValueError, RecursionError):
        is_ours = FORMAT.encode() in content.replace(b"\0", b"")
        what = "is damaged: it was cut short or edited" if is_ours else "is not a hand-in"
        raise GameTreeError(f"The file {what}. {_CURE}") from None
    data = data if isinstance(data, dict) else {}
    if data.get("format") != FORMAT:
        what = "a notebook, and " if "cells" in data else ""
        if data.get("format") == answer_file.FORMAT:
            what = "the answers file in which notebooks keep their work, and "
        raise GameTreeError(f"The file is {what}not a hand-in. {_CURE}")
    if (version := data.get("version")) != VERSION:
        raise GameTreeError(
            f"The hand-in has version {brief(version)}: it is damaged, or from a newer gametree. "
            "Upgrade, and mark again."
        )
    try:
        answers = {str(q["label"]): (str(q["key"]), q["answer"]) for q in data["questions"]}
        title, student = printable(data["assignment"])[:100], student_id(data["student"])
    except (GameTreeError, KeyError, TypeError, RecursionError):
        raise GameTreeError(f"The file is damaged: it lacks its id or answers. {_CURE}") from None
    saved = data.get("saved")
    saved = saved if isinstance(saved, str) else ""
    return HandIn(title, student, saved, data.get("feedback"), answers)
