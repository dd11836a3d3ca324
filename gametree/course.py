"""Copying the course to someone's folder, and opening it there."""

import hashlib
import json
import os
from importlib.metadata import version
from pathlib import Path

from gametree.files import expand_home, write_whole
from gametree.tree.errors import GameTreeError

_PACKAGE = Path(__file__).resolve().parent
# A wheel holds the course inside the package; a checkout, beside it.
COURSE = (_PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent) / "notebooks"
FIRST_PAGE = "00-start-here.ipynb"
# A fingerprint of each file as it was copied tells someone's work from an older release.
RECORD = ".gametree-course.json"


def copy_course(folder: Path, course: Path = COURSE) -> list[str]:
    """Bring a folder up to date with the course, and say what was done.

    A missing file is copied. A file is replaced only if it is, byte for byte, an earlier copy.
    """
    # In a checkout, people's own files and Jupyter's duplicates lie beside the course.
    originals = sorted(set(course.glob("[0-9][0-9]-*.ipynb")) - set(course.glob("*-Copy*")))
    if not originals:
        raise GameTreeError(f"The course is missing from {course}. Install gametree again.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if folder.samefile(course):
            return [f"The course is in {folder.resolve()}"]
        before = _read_record(folder)
        record = dict(before)
        notes = [_copy_file(original, folder / original.name, record) for original in originals]
    except OSError as error:
        reason = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise GameTreeError(
            f"Cannot copy the course to {error.filename or folder}: {reason}. "
            "Name a folder that you can write to, as in: gametree lab my-course"
        ) from None
    if record != before:
        stored = {"format": "gametree-course", "version": 1, "files": record}
        write_whole(folder / RECORD, json.dumps(stored, indent=1, sort_keys=True).encode())
    return [*filter(None, notes), f"The course is in {folder.resolve()}"]


def _copy_file(original: Path, copy: Path, record: dict[str, str]) -> str | None:
    """Copy one notebook unless that would lose work, update the record, and say what was done."""
    content = original.read_bytes()
    latest = _fingerprint(content)
    note = f"Copied {copy.name}"
    if os.path.lexists(copy):
        present = _fingerprint(copy.read_bytes()) if copy.is_file() else "not a file"
        if present == latest:
            record[copy.name] = latest
            return None
        if record.get(copy.name) == latest:
            return f"Kept your {copy.name}"
        if record.get(copy.name) != present:
            return (
                f"Kept your {copy.name}. This release has another version: "
                "to get it, rename yours and run this command again."
            )
        note = f"Updated {copy.name}, which you had not changed"
    write_whole(copy, content)
    record[copy.name] = latest
    return note


def _fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _read_record(folder: Path) -> dict[str, str]:
    try:
        stored = json.loads((folder / RECORD).read_bytes())
        return {**stored["files"]} if stored["version"] == 1 else {}
    except (OSError, ValueError, KeyError, TypeError):
        return {}  # with no record every file counts as someone's own, which loses nothing


def split_arguments(arguments: list[str]) -> tuple[Path, list[str]]:
    """Tell the folder from JupyterLab's options and their values, in any order."""
    from jupyterlab.labapp import LabApp

    folders: list[str] = []
    options: list[str] = []
    value_due = False
    for argument in arguments:
        is_option = argument.startswith("-")
        (options if is_option or value_due else folders).append(argument)
        value_due = is_option and "=" not in argument and argument.lstrip("-") not in LabApp.flags
    if len(folders) > 1:
        raise GameTreeError(
            f"Name one folder, not {len(folders)}: {', '.join(folders)}. "
            "Put quotes round a name with spaces."
        )
    return expand_home(folders[0] if folders else "gametree-course"), options


def open_course(folder: Path, options: list[str]) -> None:
    """Run JupyterLab on the folder until it is stopped, with its own security settings."""
    from jupyterlab.labapp import LabApp

    if int(version("ipywidgets").partition(".")[0]) < 8:
        raise GameTreeError("JupyterLab needs ipywidgets 8 or later. Run pip install -U ipywidgets")
    chose_page = any("default_url" in option for option in options)
    page = [] if chose_page else [f"--LabApp.default_url=/lab/tree/{FIRST_PAGE}"]
    LabApp.launch_instance([str(folder.resolve()), *page, *options])
