"""The notebook that is running, and the exercises that a saved one holds."""

import ast
import json
import os
import re
import sys
import warnings
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from gametree.exercises.answer_file import NAME, Notebooks, Record


def _shell() -> Any:
    """IPython's shell if this is a notebook's kernel, and otherwise None."""
    shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
    return shell if hasattr(shell, "kernel") else None


def whereabouts() -> tuple[Path | None, Path, str]:
    """The answer file, if there is to be one, and the running notebook's folder and name."""
    shell = _shell()
    in_vs_code = shell.user_ns.get("__vsc_ipynb_file__") if shell else None
    notebook = Path(in_vs_code or os.environ.get("JPY_SESSION_NAME", ""))
    name = notebook.name if notebook.suffix == ".ipynb" else ""
    # A cell may have changed the working folder since the kernel started beside its notebook.
    starting_folder = Path(shell.starting_dir if shell else "")
    is_known = name and notebook.is_absolute() and notebook.parent.is_dir()
    folder = notebook.parent if is_known else starting_folder
    chosen = os.environ.get("GAMETREE_ANSWERS")
    if chosen is None:
        return (folder / NAME, folder, name) if shell else (None, Path(), "")
    if chosen.strip().lower() in ("", "off"):
        return None, folder, name
    file = Path(chosen).expanduser().absolute()
    return file, folder if is_known else file.parent, name


def running_cell() -> tuple[str, str]:
    """The id of the running cell, where the front end tells it, and the id of this run of it."""
    request = getattr(_shell(), "parent_header", None) or {}
    cell = request.get("metadata", {}).get("cellId")
    return cell if isinstance(cell, str) else "", request.get("header", {}).get("msg_id", "")


def code_title(function: str) -> str:
    """The title under which a checked function is listed."""
    return f"The function {function}"


class Contents(NamedTuple):
    """What a saved notebook holds."""

    titles: list[str]  # of the exercises whose names are written out
    cells: set[str]  # their ids

    def lacks(self, cell: str) -> bool:
        """Whether a cell has been deleted. VS Code's ids are addresses, which no file holds."""
        cell = cell.rpartition("/")[0]
        return bool(self.cells and re.fullmatch(r"[\w-]+", cell)) and cell not in self.cells


def contents_of(path: Path) -> Contents:
    """Read a notebook without running it. One that cannot be read holds nothing."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return Contents([], set())
    return _contents(path, (status.st_mtime_ns, status.st_size))


def heirs(folder: Path, old: str, notebooks: Notebooks) -> dict[str, list[str]]:
    """For each exercise of a notebook that has gone, the notebooks that it may have become.

    Of those that hold the exercise, they are the ones that hold most of the old notebook.
    """
    likeness = {}
    holders: dict[str, list[str]] = {key: [] for key in notebooks[old]}
    for path in sorted(folder.glob("*.ipynb")):
        contents = contents_of(path)
        likeness[path.name] = 0
        for key, record in notebooks[old].items():
            if signs := _signs(key, record, contents, notebooks.get(path.name, {})):
                holders[key].append(path.name)
                likeness[path.name] += signs
    for key, names in holders.items():
        most = max((likeness[name] for name in names), default=0)
        holders[key] = [name for name in names if likeness[name] == most]
    return holders


def _signs(key: str, record: Record, contents: Contents, own: dict[str, Record]) -> int:
    """How many signs of an old exercise there are in a notebook, which has its `own` records.

    One sign is the exercise itself. The other is its cell, whose id outlasts a rename.
    """
    cell, title = record.get("cell", ""), record["title"]
    is_named = title in contents.titles and all(other["title"] != title for other in own.values())
    is_held = key in own or (is_named and not contents.lacks(cell))
    return is_held + (cell.rpartition("/")[0] in contents.cells)


@lru_cache(maxsize=256)
def _contents(path: Path, version: tuple[int, int]) -> Contents:
    """Parse a notebook, once for each `version` of its file."""
    try:
        cells = json.loads(path.read_bytes())["cells"]
        sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
        titles = [title for source in sources for title in _titles(source)]
        return Contents([*dict.fromkeys(titles)], {cell["id"] for cell in cells if "id" in cell})
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return Contents([], set())


def _titles(source: str) -> Iterator[str]:
    """The titles of the exercises that a cell is sure to save, where it spells them out."""
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse(re.sub(r"(?m)^[%!].*", "", source)).body
    except (SyntaxError, ValueError):
        return
    # A call inside a function, a loop or an `if` may never be made.
    plain = (each for each in statements if isinstance(each, ast.Expr | ast.Assign))
    for call in (node for each in plain for node in ast.walk(each) if isinstance(node, ast.Call)):
        called = ast.unparse(call.func).removeprefix("gt.").removeprefix("gametree.")
        options = {each.arg: each.value for each in call.keywords}
        name, save = options.get("name"), options.get("save", ast.Constant(True))
        is_saved = getattr(save, "value", None) is True
        if called not in ("exercise", "question", "check_code") or not is_saved:
            continue
        if isinstance(name, ast.Constant) and isinstance(name.value, str) and name.value:
            yield name.value
        elif called == "check_code" and not name and call.args and type(call.args[0]) is ast.Name:
            yield code_title(call.args[0].id)
