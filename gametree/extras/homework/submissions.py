"""The files in a folder, or in the zip that Canvas or Moodle gives."""

import os
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipFile

from gametree.extras.homework.hand_in import MOST_BYTES
from gametree.tree.errors import GameTreeError
from gametree.tree.wording import printable

_MOST_FILES = 20_000
_MOST_IN_ALL = 500_000_000  # bytes, packed or unpacked
_CLUTTER = re.compile(
    r"(?:^|/)(?:(?:__MACOSX|\.git|\.venv|\.ipynb_checkpoints)/"
    r"|(?:\._[^/]*|\.~lock\.[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini)$)"
)


class Submission(NamedTuple):
    file: str
    content: bytes
    fault: str  # why it was not read


def submissions_in(path: Path, ignored: Sequence[Path]) -> Iterator[Submission]:
    """`ignored` are the instructor's own files and folders, which may lie among the hand-ins.

    Nothing is unpacked to disk, and no file is read past the limit of a hand-in.
    """
    try:
        if path.is_dir():
            yield from _in_folder(path, ignored)
        elif path.suffix.lower() == ".json" and path.is_file():
            yield _submission(path.name, partial(_opened, path))
        else:
            yield from _in_zip(path)
    except (BadZipFile, NotImplementedError, UnicodeError):
        raise GameTreeError(
            f"{path} is not a folder or a whole zip. If it is the platform's, download it again."
        ) from None
    except OSError as error:
        raise GameTreeError(f"Cannot read {path}: {error.strerror}.") from None


def _in_folder(folder: Path, ignored: Sequence[Path]) -> Iterator[Submission]:
    files: dict[str, Path] = {}
    ours = set(map(os.path.realpath, ignored))
    for inside, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if os.path.realpath(Path(inside, name)) not in ours]
        for file in (Path(inside, name) for name in names):
            if os.path.realpath(file) not in ours:
                files[file.relative_to(folder).as_posix()] = file
        _check_size(folder, len(files), 0)
    for name, file in sorted(files.items()):
        if not _CLUTTER.search(name):
            yield _submission(name, partial(_opened, file) if file.is_file() else None)


def _opened(file: Path) -> IO[bytes]:
    return file.open("rb")


def _in_zip(path: Path) -> Iterator[Submission]:
    _check_size(path, 0, path.stat().st_size)
    with ZipFile(path) as archive:
        entries = sorted(archive.infolist(), key=lambda entry: entry.filename)
        _check_size(path, len(entries), sum(min(e.file_size, MOST_BYTES) for e in entries))
        for entry in entries:
            name = entry.filename.replace("\\", "/")
            if not name.endswith("/") and not _CLUTTER.search(name):
                # Only stored and deflated entries can be unpacked a little at a time.
                is_usual = entry.compress_type in (0, 8)
                yield _submission(name, partial(archive.open, entry) if is_usual else None)


def _check_size(path: Path, files: int, size: int) -> None:
    if files > _MOST_FILES or size > _MOST_IN_ALL:
        raise GameTreeError(
            f"{path} is past the limit of {_MOST_FILES:,} files and {_MOST_IN_ALL // 10**6} MB. "
            "Put the hand-ins alone in a folder, and mark that."
        )


def _submission(name: str, opened: Callable[[], IO[bytes]] | None) -> Submission:
    content, fault = b"", ""
    if opened is None:
        fault = "The file is a broken link, or is packed in an unusual way. Put a plain copy here."
    else:
        try:
            with opened() as file:
                content = file.read(MOST_BYTES + 1)
        except (OSError, BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
            fault = "The file cannot be read: it is damaged, locked or has a password."
    if len(content) > MOST_BYTES:
        fault = f"The file is too large for a hand-in: the limit is {MOST_BYTES // 1000} kB."
    elif content.startswith(b"PK\3\4"):
        fault = "The file is a zip or an office document. If it holds a hand-in, unpack it."
    return Submission(printable(name[:1000]), b"" if fault else content, fault)
