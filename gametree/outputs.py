"""How a command writes its files without losing anything that a person made."""

import os
import shutil
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from itertools import count, product
from pathlib import Path
from typing import NamedTuple

from gametree.files import write_whole
from gametree.tree.errors import GameTreeError

REPLACED = "gametree-replaced"


class Written(NamedTuple):
    paths: list[Path]
    kept: Path | None  # the folder that holds what was there before
    changed: list[Path]  # the outputs that held something else


def protect_inputs(inputs: Iterable[str | Path], outputs: Iterable[str | Path]) -> None:
    """Refuse an output that is one of the inputs, or is a folder that holds one."""
    for source, output in product(filter(os.path.exists, inputs), filter(os.path.exists, outputs)):
        source = Path(source)
        if any(place.samefile(output) for place in (source, *source.resolve().parents)):
            raise GameTreeError(
                f"Writing {output} would replace the input {source}. Give the output another name."
            )


def replace_outputs(
    files: Mapping[Path, bytes], places: Sequence[Path], beside: Path, inputs: Iterable[Path]
) -> Written:
    """Write one run's files in place of the last run's, which are kept in a dated folder.

    `places` are all the files and folders that a run can write. Afterwards they hold `files` and
    nothing else. The dated folder goes beside `beside`, the output that the user named.
    """
    protect_inputs(inputs, places)
    kept = None
    try:
        earlier = [file for place in places for file in _files_at(place)]
        differing = {file for file in earlier if file.read_bytes() != files.get(file)}
        changed = [place for place in places if differing.intersection(_files_at(place))]
        if changed:
            kept = _keep(earlier, beside.parent)
        for path, content in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, content)
        for file in set(earlier) - set(files):
            file.unlink()
    except OSError as error:
        raise GameTreeError(
            f"Cannot replace {error.filename}: {error.strerror}. Close any program that has it "
            "open, or give the output another name."
        ) from None
    return Written([place for place in places if _files_at(place)], kept, changed)


def _files_at(place: Path) -> list[Path]:
    return [path for path in (place, *place.rglob("*")) if path.is_file()]


def _keep(files: Iterable[Path], folder: Path) -> Path:
    stamp = datetime.now().strftime("%Y-%m-%d-%H%M")
    names = (folder / REPLACED / f"{stamp}-{number}" for number in count(1))
    kept = next(name for name in names if not name.exists())
    for file in files:
        copy = kept / file.relative_to(folder)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(file, copy)
    return kept
