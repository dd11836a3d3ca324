"""The file that holds the answers of all the notebooks in a folder.

Nothing here raises: a student who cannot save must still be able to work.
"""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from gametree.files import retry, write_whole
from gametree.tree.errors import GameTreeError
from gametree.tree.limits import MAX_BYTES

NAME = "gametree-answers.json"
FORMAT, VERSION = "gametree-answers", 1
FIELDS = {
    "title": (str,),
    "marked": (bool,),
    "tries": (int,),
    "best": (int, float),
    "done": (bool,),
    "hints": (int,),
    "revealed": (bool,),
}
# A record has these only where they say something.
OPTIONAL = {"cell": (str,), "stops": (int,), "owner": (str,)}
_STALE = 5.0  # seconds; a write takes milliseconds, so a lock this old belongs to a dead kernel

Record = dict[str, Any]  # the fields, `entry`, and perhaps the records of `later` stops
Notebooks = dict[str, dict[str, Record]]  # notebook → exercise's key → its record


class _Damaged(Exception):
    pass


class AnswerFile:
    """`warn` is given a sentence whenever something goes wrong."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self.path, self._warn = path, warn

    def read(self) -> Notebooks:
        try:
            try:
                return self._parse()
            except _Damaged:
                with self._lock():
                    return self._parse_or_set_aside()
        except (OSError, GameTreeError) as error:
            self._warn(f"Your saved answers in {self.path} cannot be read: {_why(error)}")
            return {}

    def change(self, edit: Callable[[Notebooks], None]) -> bool:
        """Edit what the file holds now, so that another notebook's answers are kept."""
        try:
            with self._lock():
                notebooks = self._parse_or_set_aside()
                edit(notebooks)
                content = {"format": FORMAT, "version": VERSION, "notebooks": notebooks}
                write_whole(self.path, json.dumps(content, indent=1).encode() + b"\n")
        except (OSError, GameTreeError) as error:
            self._warn(
                f"Your answers are not being saved in {self.path}: {_why(error)} "
                "They last only until the kernel stops."
            )
            return False
        return True

    def _parse(self) -> Notebooks:
        try:
            with retry(lambda: self.path.open("rb")) as file:
                content = json.loads(file.read(MAX_BYTES))
        except FileNotFoundError:
            return {}
        except (ValueError, RecursionError):
            raise _Damaged from None
        if not isinstance(content, dict) or content.get("format") != FORMAT:
            raise _Damaged
        version = content.get("version")
        if type(version) is int and version > VERSION:
            raise GameTreeError("it comes from a newer gametree. Upgrade to use it.")
        if version != VERSION or not is_sound(content.get("notebooks")):
            raise _Damaged
        notebooks: Notebooks = content["notebooks"]
        return notebooks

    def _parse_or_set_aside(self) -> Notebooks:
        try:
            return self._parse()
        except _Damaged:
            names = (self.path.with_suffix(f".damaged-{number}.json") for number in count(1))
            aside = self.path.rename(next(name for name in names if not name.exists()))
            self._warn(f"{self.path} is damaged. It is kept as {aside.name}, and a new one begins.")
            return {}

    @contextmanager
    def _lock(self) -> Iterator[None]:
        # Making a folder either succeeds or fails, on every system and on network drives.
        lock = self.path.with_name(f".{self.path.name}.lock")
        holder, since = None, time.monotonic()
        while True:
            try:
                lock.mkdir()
                break
            except FileExistsError:
                # Its age is timed here, since a file server's clock may differ from ours.
                with suppress(FileNotFoundError):
                    if holder != (holder := lock.stat().st_mtime_ns):
                        since = time.monotonic()
                    elif time.monotonic() - since > _STALE:
                        lock.rmdir()
                time.sleep(0.005)
            except PermissionError:  # Windows says this while a lock is being removed
                if time.monotonic() - since > 0.05:
                    raise
                time.sleep(0.005)
        try:
            yield
        finally:
            with suppress(OSError):
                lock.rmdir()


def is_sound(notebooks: Any) -> bool:
    try:
        records = [record for notebook in notebooks.values() for record in notebook.values()]
        for record in records:  # the list grows as we go
            records += record.get("later", {}).values()
        return all(
            type(record[field]) in kinds and (kinds == (str,) or 0 <= record[field] < 10**9)
            for record in records
            for field, kinds in (FIELDS | OPTIONAL).items()
            if field in FIELDS or field in record
        )
    except (AttributeError, KeyError, TypeError):
        return False


def _why(error: Exception) -> str:
    if isinstance(error, OSError):
        return f"{error.strerror}. Copy the notebook to a folder that you can write to."
    return str(error)
