"""The files of a small class: an assignment, its hand-ins, and their marks."""

import json
from pathlib import Path
from zipfile import ZipFile

import gametree as gt
from command import gametree, read_table

QUIZ = """title = "Quiz"
seed = 0
[[question]]
ask = ["value", "pruned"]
points = 4
tree = "3-12-8"
[[question]]
ask = "best_move"
like = "max(chance(2, 30), chance(4, 8))"
"""


def hand_in(student, value=None, text=QUIZ, **changes):
    """A hand-in whose answers are right, unless the root's `value` is given."""
    homework = gt.assignment(text, student)
    for exercise in homework.exercises:
        exercise.check(value if value and exercise.ask == "value" else exercise.answer)
    path = homework.hand_in()
    content = json.loads(path.read_bytes())
    path.unlink()
    return json.dumps(content | changes).encode()


def write_zip(path, files):
    with ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return Path(path)


def mark(files, *options, text=QUIZ):
    """Mark these files in a zip. Returns the rows of marks.csv, and what was printed."""
    Path("hw.toml").write_text(text, "utf-8")
    printed = gametree("mark", "hw.toml", write_zip("in.zip", files), *options)
    return read_table("marks.csv"), printed


def assign(text, output, *options):
    Path("hw.toml").write_text(text, "utf-8")
    return gametree("assign", "hw.toml", "-o", output, *options)


def text_in(notebook):
    """The assignment that a notebook holds, as a student's kernel gets it."""
    cells = json.loads(Path(notebook).read_bytes())["cells"]
    return "".join(cells[1]["source"]).split("'''")[1]
