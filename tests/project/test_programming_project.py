"""The ready project, marked by real otter and real nbgrader."""

import ast
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import nbformat
from hatchling.builders.wheel import WheelBuilder

from lab import private_environment

ROOT = Path(__file__).resolve().parents[2]
GUIDE = (ROOT / "docs" / "project.md").read_text(encoding="utf-8")
SOLUTION = ast.parse((ROOT / "project" / "solution.py").read_bytes())
RIGHT = {each.name: ast.unparse(each) for each in SOLUTION.body if hasattr(each, "name")}
SWAPPING = """def minimax(node, is_max=True):
    if node.kind == "leaf":
        return node.value
    return (max if is_max else min)(minimax(child, not is_max) for child in node.children)
"""
SUBMISSIONS = {
    "right": RIGHT,
    "wrong": {
        "minimax": SWAPPING,
        "alphabeta": RIGHT["alphabeta"].replace("alpha >= beta", "alpha >= beta + 1"),
        "evaluate": "evaluate = lambda state, player: game.features['corners'](state, player) / 9",
    },
    "faulty": {
        "minimax": RIGHT["minimax"],
        "alphabeta": "def alphabeta(node):\n    while True: pass",
        "expectiminimax": "def expectiminimax(node) return",
        "evaluate": "def evaluate(state, player):\n    while True: pass",
    },
}
# Each tool takes seconds to import, so one process runs all of its commands.
OTTER = """
import os, sys, otter.cli
for command in sys.argv[1:]:
    otter.cli.cli(command.split()[1:], standalone_mode=False)
os._exit(0)  # a thread of otter's that receives logs sometimes never ends
"""
NBGRADER = """
from nbgrader.apps import NbGraderAPI
from nbgrader.coursedir import CourseDirectory
course = NbGraderAPI(CourseDirectory(course_id="ai"))
assert (done := course.generate_assignment("search"))["success"], done
assert (done := course.autograde("search", "ada"))["success"], done
"""


def run_python(folder, *arguments):
    # jsonschema works without this module, which takes each process three seconds to import.
    (folder / "rfc3987_syntax.py").write_text("raise ImportError")
    paths = os.pathsep.join([str(ROOT), str(folder)])
    variables = {"PYTHONPATH": paths, "OPENBLAS_NUM_THREADS": "1"}
    environment = private_environment(folder / "home") | variables
    command = [sys.executable, "-c", *arguments]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, timeout=240)
    assert done.returncode == 0, done.stderr.decode()


def fill_starter(functions):
    notebook = nbformat.read(ROOT / "project" / "search.ipynb", 4)
    for name, source in functions.items():
        [cell] = [cell for cell in notebook.cells if cell.source.startswith(f"def {name}(")]
        cell.source = source
    return notebook


def read_results(folder):
    """The points for each question, and all that the student is told."""
    tests = json.loads((folder / "results.json").read_bytes())["tests"]
    return [test["score"] for test in tests if "score" in test], str(tests)


def test_otter_makes_the_zip_and_marks_notebooks_with_it(tmp_path):
    shutil.copytree(ROOT / "project", tmp_path, dirs_exist_ok=True)
    list(WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"]))
    commands = re.findall(r"(?m)^otter generate .*", GUIDE)
    for name, functions in SUBMISSIONS.items():
        (tmp_path / name).mkdir()
        nbformat.write(fill_starter(functions), tmp_path / f"{name}.ipynb")
        commands.append(f"otter run {name}.ipynb --output-dir {name}")
    run_python(tmp_path, OTTER, *commands)

    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        [wheel] = re.findall(r"/autograder/source/(\S+)", archive.read("environment.yml").decode())
        names = archive.namelist() + zipfile.ZipFile(archive.open(wheel)).namelist()
    assert "gametree/guard.py" in names
    assert not [name for name in names if name == "solution.py" or "project" in name]

    assert read_results(tmp_path / "right")[0] == [4, 6, 4, 6]
    points, told = read_results(tmp_path / "wrong")
    assert points == [3, 2, 0, 2]
    for words in ("moves twice", "which alpha-beta skips", "not written yet", "is 45.0%"):
        assert words in told
    points, told = read_results(tmp_path / "faulty")
    assert points == [4, 0, 0, 0]
    for words in ("never finished", "expectiminimax is not defined", "evaluate was stopped"):
        assert words in told


def nbgrader_cell(source, name, **role):
    marks = {"grade": False, "solution": False, "locked": False, "schema_version": 3} | role
    return nbformat.v4.new_code_cell(source, metadata={"nbgrader": marks | {"grade_id": name}})


def test_nbgrader_marks_the_cell_that_the_guide_shows(tmp_path):
    """One notebook holds four answers, each with the guide's cell after it."""
    right, check = re.findall(r"(?s)```python\n(.*?)```", GUIDE)
    looping, broken = "def minimax(node):\n    while True: pass", "del minimax"
    answers = {"right": right, "wrong": SWAPPING, "looping": looping, "broken": broken}
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = nbformat.v4.new_notebook(metadata={"kernelspec": kernel})
    for name in answers:
        notebook.cells.append(nbgrader_cell(right, name, solution=True))
        notebook.cells.append(nbgrader_cell(check, f"{name}-test", grade=True, points=4))
    for folder in ("source/search", "submitted/ada/search"):
        (tmp_path / folder).mkdir(parents=True)
    nbformat.write(notebook, tmp_path / "source/search/search.ipynb")
    for cell, source in zip(notebook.cells[::2], answers.values(), strict=True):
        cell.source = source
    nbformat.write(notebook, tmp_path / "submitted/ada/search/search.ipynb")
    run_python(tmp_path, NBGRADER)

    assert "node.value" not in (tmp_path / "release/search/search.ipynb").read_text("utf-8")
    with closing(sqlite3.connect(tmp_path / "gradebook.db")) as book:
        query = "select name, auto_score from grade join base_cell on cell_id = base_cell.id"
        marks = dict(book.execute(query))
    assert marks == {"right-test": 4, "wrong-test": 0, "looping-test": 0, "broken-test": 0}
