"""The ready project, marked by real otter and real nbgrader."""

import ast
import json
import re
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import nbformat
import pytest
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


def run(folder, *arguments):
    environment = private_environment(folder / "home") | {"PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-m", *arguments]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, timeout=600)
    assert done.returncode == 0, done.stderr.decode()


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A copy of the project, with the zip that the guide's command makes."""
    folder = shutil.copytree(ROOT / "project", tmp_path_factory.mktemp("otter") / "project")
    list(WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"]))
    run(folder, *re.search(r"(?m)^otter generate .*", GUIDE)[0].split())
    return folder


def mark_with_otter(project, functions):
    """Fill in the starter. Returns the points of each question, and what the student is told."""
    notebook = nbformat.read(project / "search.ipynb", 4)
    for name, source in functions.items():
        [cell] = [cell for cell in notebook.cells if cell.source.startswith(f"def {name}(")]
        cell.source = source
    nbformat.write(notebook, project / "handed-in.ipynb")
    run(project, "otter", "run", "handed-in.ipynb")
    tests = json.loads((project / "results.json").read_bytes())["tests"]
    return [test["score"] for test in tests if "score" in test], str(tests)


def test_the_zip_installs_its_own_wheel_and_holds_no_solution(project):
    with zipfile.ZipFile(project / "autograder.zip") as archive:
        [wheel] = re.findall(r"/autograder/source/(\S+)", archive.read("environment.yml").decode())
        names = archive.namelist() + zipfile.ZipFile(archive.open(wheel)).namelist()
    assert "gametree/guard.py" in names
    assert not [name for name in names if name == "solution.py" or "project" in name]


def test_otter_gives_right_code_every_point(project):
    assert mark_with_otter(project, RIGHT)[0] == [4, 6, 4, 6]


def test_otter_gives_wrong_code_a_part_of_the_points(project):
    wrong = {
        "minimax": SWAPPING,
        "alphabeta": RIGHT["alphabeta"].replace("beta = min(beta, best)", "pass"),
        "evaluate": "evaluate = lambda state, player: game.features['corners'](state, player) / 9",
    }
    points, told = mark_with_otter(project, wrong)
    assert points == [3, 2, 0, 2]
    for words in ("moves twice", "which alpha-beta skips", "not written yet", "is 45.0%"):
        assert words in told


def test_otter_marks_the_rest_when_code_loops_or_is_broken(project):
    faulty = {
        "alphabeta": "def alphabeta(node):\n    while True: pass",
        "expectiminimax": "def expectiminimax(node) return",
        "evaluate": "def evaluate(state, player):\n    while True: pass",
    }
    points, told = mark_with_otter(project, RIGHT | faulty)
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
    (tmp_path / "nbgrader_config.py").write_text("c.CourseDirectory.course_id = 'ai'")
    nbformat.write(notebook, tmp_path / "source/search/search.ipynb")
    run(tmp_path, "nbgrader", "generate_assignment", "search")

    notebook = nbformat.read(tmp_path / "release/search/search.ipynb", 4)
    assert "node.value" not in str(notebook)
    for cell, source in zip(notebook.cells[::2], answers.values(), strict=True):
        cell.source = source
    nbformat.write(notebook, tmp_path / "submitted/ada/search/search.ipynb")
    run(tmp_path, "nbgrader", "autograde", "search")
    with closing(sqlite3.connect(tmp_path / "gradebook.db")) as book:
        query = "select name, auto_score from grade join base_cell on cell_id = base_cell.id"
        marks = dict(book.execute(query))
    assert marks == {"right-test": 4, "wrong-test": 0, "looping-test": 0, "broken-test": 0}
