"""Writing a file whole or not at all, and making CSV and zip files."""

import csv
import os
import re
import shutil
import time
import uuid
from collections.abc import Callable, Iterable, Mapping
from io import BytesIO, StringIO
from pathlib import Path
from typing import TypeVar
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from gametree.tree.errors import GameTreeError

T = TypeVar("T")
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5)  # seconds
_FORMULA = re.compile(r"\s*(?:[=+@＝＋＠－]|-(?![\d.]*$))")


def retry(operation: Callable[[], T]) -> T:
    """Try for a while, since Windows refuses a file that a virus scanner or OneDrive has open."""
    for pause in _PAUSES:
        try:
            return operation()
        except PermissionError:
            time.sleep(pause)
    return operation()


def expand_home(path: str | os.PathLike[str]) -> Path:
    """The path with ~ as the home folder. Unlike pathlib, it lets a name merely start with ~."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def write_whole(path: str | os.PathLike[str], content: bytes) -> Path:
    """Write under a temporary name and then rename, so that a failure spoils no earlier file."""
    target = Path(os.path.realpath(expand_home(path)))
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        try:
            draft.write_bytes(content)
            if target.is_file():
                shutil.copymode(target, draft)
            retry(lambda: draft.replace(target))
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise GameTreeError(
            f"Cannot write {path}: {error.strerror}. Check that the folder exists and can be "
            "written to, and that no other program has the file open."
        ) from None
    return Path(path)


def to_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """A table for Excel: marked as UTF-8, and with a quote before what it would run as a formula.

    >>> to_csv([["=1+1", "-3", "≤2"]]).decode("utf-8-sig")
    "'=1+1,-3,≤2\\r\\n"
    """
    file = StringIO()
    writer = csv.writer(file)
    for row in rows:
        writer.writerow(f"'{cell}" if _FORMULA.match(cell) else cell for cell in map(str, row))
    return file.getvalue().encode("utf-8-sig", "replace")


def to_zip(files: Mapping[str, bytes]) -> bytes:
    """A zip file with no dates, so that the same files give the same bytes on every system."""
    archive = BytesIO()
    with ZipFile(archive, "w") as writer:
        for name, content in files.items():
            entry = ZipInfo(name)
            entry.create_system = 3  # Unix, so that the next line is a file's permissions
            entry.external_attr = 0o644 << 16
            writer.writestr(entry, content, ZIP_DEFLATED)
    return archive.getvalue()
