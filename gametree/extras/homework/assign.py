"""`gametree assign`: an assignment as a notebook, on paper, or for a course platform."""

import json
import os
import warnings
from collections.abc import Iterator
from pathlib import Path

from gametree.extras.homework.assignment_file import Assignment, Part, read_assignment
from gametree.extras.homework.sheets import (
    Item,
    Sheet,
    check_variants,
    checked_title,
    page_for,
    paths_of,
    sheet_files,
)
from gametree.extras.homework.versions import publish
from gametree.outputs import Written, replace_outputs
from gametree.progress_bar import with_bar
from gametree.tree.errors import GameTreeError, brief

_USUAL_VARIANTS, _LARGEST_POOL = 20, 500
_MOST_SAMPLED = 40  # leaves
_Pool = list[list[Part]]  # the variants of one question


def assign(source: Path, output: Path, variants: int | None, paper: str) -> Written:
    """The suffix of `output` picks the form."""
    count, suffix = _USUAL_VARIANTS if variants is None else variants, output.suffix.lower()
    if suffix not in (".ipynb", ".pdf", ".xml", ".zip"):
        raise GameTreeError(
            f"{brief(str(output))} must end in .ipynb, .pdf, .xml (Moodle) or .zip (Canvas), "
            "or be a folder for a web site, such as hw3/."
        )
    if not output.parent.is_dir():
        raise GameTreeError(f"Cannot write in {output.parent}. Make it, or choose another folder.")
    assignment = read_seeded(source)
    if suffix == ".pdf":
        files = _on_paper(assignment, output, count, paper)
    elif suffix == ".ipynb":
        files = {output: _notebook(for_students(assignment, variants))}
    else:
        files = {output: _for_platform(assignment, suffix, count)}
    return replace_outputs(files, list(files), output, assignment.files)


def is_folder(output: str) -> bool:
    return output.endswith(("/", os.sep)) or Path(output).is_dir() or not Path(output).suffix


def read_seeded(source: Path) -> Assignment:
    """Read an assignment that is to be given out. With no seed, it would repeat the last one."""
    assignment = read_assignment(source)
    if not assignment.has_seed and not all(each.is_shared for each in assignment.questions):
        raise GameTreeError(
            f"{source} has no seed, so each student would get the same trees in every assignment. "
            'Add a line such as seed = "week 3" at the top. If it is already out, add seed = 0.'
        )
    return assignment


def for_students(assignment: Assignment, variants: int | None) -> Assignment:
    """The assignment for a notebook or a site, where each id has its own variant."""
    if variants is not None:
        raise GameTreeError("Here each student's id gives a variant. Drop variants=.")
    for question in assignment.questions:
        # A sample shows whether the variants of a small tree are too much alike.
        if len(question.of("")[0].exercise.tree.leaves) <= _MOST_SAMPLED:
            _warn(question.shortfalls([question.of(str(n)) for n in range(60)], is_sample=True))
    return publish(assignment)


def _for_platform(assignment: Assignment, suffix: str, count: int) -> bytes:
    from gametree.extras.homework.canvas import to_canvas
    from gametree.extras.homework.moodle import to_moodle

    check_variants(count, _LARGEST_POOL)
    pools = with_bar(list(_carried(assignment, count)), "Drawing", "questions")
    return (to_moodle if suffix == ".xml" else to_canvas)(assignment, pools)


def _pools(assignment: Assignment, count: int) -> list[_Pool]:
    pools = [question.variants(count) for question in assignment.questions]
    for question, pool in zip(assignment.questions, pools, strict=True):
        _warn(question.shortfalls(pool))
    return pools


def _carried(assignment: Assignment, count: int) -> Iterator[_Pool]:
    from gametree.extras.homework.gaps import why_not_carried

    reasons = {part.label: (part, why_not_carried(part.exercise)) for part in assignment.parts("")}
    left_out = [
        f"Question {label} ({part.exercise.ask}) is left out: a platform cannot mark it, as {why}."
        for label, (part, why) in reasons.items()
        if why
    ]
    cure = "Set it on paper, in a notebook or on the web site."
    if len(left_out) == len(reasons):
        raise GameTreeError(" ".join([*left_out, "Nothing remains.", cure]))
    for said in left_out:
        _warn(f"{said} {cure}")
    for pool in _pools(assignment, count):
        kept = [[part for part in parts if not reasons[part.label][1]] for parts in pool]
        yield from [kept] * bool(kept[0])


def _on_paper(assignment: Assignment, output: Path, count: int, paper: str) -> dict[Path, bytes]:
    paths, title = paths_of(output), checked_title(assignment.title)
    check_variants(count)
    page = page_for([part.exercise for part in assignment.parts("")], paper)
    pools = _pools(assignment, count)

    def item(part: Part) -> Item:
        points = f"{round(part.points, 2):g} point{'s' * (part.points != 1)}"
        return Item(part.label, part.exercise, f"({points})")

    def sheet(number: int) -> Sheet:
        groups = [[*map(item, pool[number % len(pool)])] for pool in pools]
        return Sheet(title, number + 1, groups, page)

    numbers = range(max(map(len, pools)))
    return sheet_files(paths, map(sheet, with_bar(numbers, "Drawing", "variants")))


def _notebook(assignment: Assignment) -> bytes:
    """The assignment is inside it, so that it is the one file to give out."""
    intro = (
        "Choose **Run ▸ Run All Cells**, and give your id. Answer on the pictures. Then choose "
        "**Download my answers** at the end, and hand in that file, not this notebook."
    )
    setting = f"# Leave this cell as it is.\nASSIGNMENT = r'''\n{assignment.text}'''"
    start = "import gametree as gt\n\nhomework = gt.assignment(ASSIGNMENT)\nhomework"
    code: dict[str, object] = {"cell_type": "code", "execution_count": None, "outputs": []}
    cells = [
        {"cell_type": "markdown", "id": "intro", "metadata": {}, "source": intro},
        code
        | {"id": "setting", "metadata": {"jupyter": {"source_hidden": True}}, "source": setting},
        code | {"id": "questions", "metadata": {}, "source": start},
    ]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    content = {
        "cells": cells,
        "metadata": {"kernelspec": kernel},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(content, indent=1).encode() + b"\n"


def _warn(message: str) -> None:
    if message:
        warnings.warn(message, stacklevel=2)
