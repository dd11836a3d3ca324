"""`gt.save`: from a search, a tree or an exercise to files."""

import glob
import os
import re
import warnings
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gametree.draw.options import Look
from gametree.export.painters import FORMATS, FileOptions, paint
from gametree.export.storyboard import Search, Storyboard, search_storyboard
from gametree.files import expand_home, write_whole
from gametree.formats.write import to_json, to_outline
from gametree.progress_bar import with_bar
from gametree.search.rerun import as_trace, rerun_with, take_conventions
from gametree.search.trace import Trace
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.game_tree import GameTree

if TYPE_CHECKING:
    from gametree.exercises.base import Exercise

TREE_FILES = {".txt": to_outline, ".json": to_json}


def save(
    thing: "Trace | GameTree | Exercise[Any] | Sequence[Trace | GameTree]",
    path: str | os.PathLike[str],
    *,
    transparent: bool = False,
    template: str | os.PathLike[str] | None = None,
    solution: bool = False,
    **options: Any,
) -> Path | list[Path]:
    """Write a tree, a step or a whole search to a file. The suffix picks the format.

    - `.pptx`, `.pdf`, `.tex`: a slide a step
    - `.html`: the stepper, as one page that works offline
    - `.gif`: an animation
    - `.svg`, `.png`: an image a step, numbered from `name-00` if there are several
    - `.dot`: Graphviz source for the end of the search, or for each of the `steps` if given
    - `.txt`, `.json`: the tree alone, for `gt.load`

    A list of two stands side by side, and `title` may then be a list too. An exercise is saved
    blank, as for an exam, and with `solution=True` worked, at the same size.

    The options are those of `gt.show`; `transparent`, which leaves out the background; and
    `template`, a .pptx or .potx whose size, title, fonts and colours a deck takes.
    It returns the path, or a list of the numbered ones.

    >>> import gametree as gt, pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     trace = gt.alphabeta(gt.load("3-12-8"))
    ...     paths = gt.save(trace, pathlib.Path(folder, "cut.svg"), steps=[0, -1], theme="print")
    >>> [path.name for path in paths]
    ['cut-00.svg', 'cut-01.svg']
    """
    path = _read_path(path)
    suffix = path.suffix.lower()
    if isinstance(template, str | os.PathLike) and _is_same_file(template, path):
        raise GameTreeError(f"Saving as {path} would write over the template. Choose another name.")
    # Nothing is written until all is drawn, so a failure or Ctrl-C leaves the old set as it was.
    story = _storyboard(thing, suffix, bool(solution), options)
    if suffix in TREE_FILES:
        return write_whole(path, TREE_FILES[suffix](story.traces[0].tree).encode())
    with_progress = partial(with_bar, label="Exporting", unit="steps")
    files, advice = paint(story, path, FileOptions(with_progress, bool(transparent), template))
    for name in filter(os.path.isdir, files):
        raise GameTreeError(f"Cannot write {name}: a folder has that name. Choose another.")
    paths = [write_whole(name, content) for name, content in files.items()]
    if template is not None and suffix != ".pptx":
        advice.append(f"template= is for .pptx, and {path.name} is made without it.")
    for warning in advice + _left_over(path, paths):
        warnings.warn(warning, stacklevel=2)
    return paths if len(paths) > 1 else paths[0]


def _storyboard(thing: Any, suffix: str, solution: bool, options: dict[str, Any]) -> Storyboard:
    """Draw whatever `save` takes. For a file that holds only the tree, no search is drawn."""
    # These are imported late, since the editor's Save button needs no exercise.
    from gametree.exercises.base import Exercise
    from gametree.export.exam import exam_storyboard

    if isinstance(thing, Exercise):
        if not thing.has_figure and suffix in (".dot", *TREE_FILES):
            raise GameTreeError(f"A {suffix} file holds a tree, and this question has none.")
        return exam_storyboard(thing, solution, options)
    if solution:
        raise GameTreeError("solution=True is for an exercise, made with gt.exercise. Drop it.")
    if suffix == ".dot":
        options = {"steps": [-1], "view": "whole"} | options
    conventions = take_conventions(options)
    look = Look.of(**options)
    is_list = isinstance(thing, list | tuple) and thing and not isinstance(thing[0], list | tuple)
    things = thing if is_list else [thing]
    searches = [Search(*as_trace(rerun_with(each, conventions))) for each in things]
    if len(searches) > 2:
        raise GameTreeError(f"Two searches fit side by side, and not {len(searches)}. Give two.")
    if suffix in TREE_FILES:
        if len(searches) > 1:
            raise GameTreeError(f"A {suffix} file holds one tree. Save each of the two by itself.")
        return Storyboard([searches[0].trace], [], look)
    if len(searches) == 1 and searches[0].step is not None:
        look = replace(look, steps=[searches[0].step])
    return search_storyboard(searches, look, zooms=FORMATS[suffix].zooms)


def _read_path(given: object) -> Path:
    """The path to write. It is refused now if the work would be for nothing."""
    if not isinstance(given, str | os.PathLike) or "\0" in str(given):
        raise GameTreeError(
            f'{brief(given)} is not a file\'s name. Write gt.save(trace, "lecture.pptx").'
        )
    path = expand_home(given)
    known = [*FORMATS, *TREE_FILES]
    if path.suffix.lower() not in known:
        raise GameTreeError(
            f"The suffix picks the format, and {brief(path.name)} has none that is known. "
            f"End it with one of {', '.join(known)}."
        )
    if not os.path.isdir(path.parent):  # noqa: PTH112 (pathlib raises for a name that is too long)
        raise GameTreeError(
            f"Cannot write {path}: there is no folder {path.parent}. Make it first."
        )
    return path


def _is_same_file(template: str | os.PathLike[str], path: Path) -> bool:
    try:
        return path.samefile(expand_home(template))
    except (OSError, ValueError):
        return False


def _left_over(path: Path, written: list[Path]) -> list[str]:
    """Steps of a longer export would pass for part of this one, but are not ours to delete."""
    stale = [file.name for file in find_numbered(path) if file not in written]
    if len(written) == 1 or not stale:
        return []
    which = f"{stale[0]} is" if len(stale) == 1 else f"{stale[0]} to {stale[-1]} are"
    return [f"{which} left from an earlier export, and no part of this one."]


def find_numbered(path: Path) -> list[Path]:
    """The files that exist under the names of an export of several steps to this path."""
    start = str(path.parent / path.stem)
    names = glob.glob(f"{glob.escape(start)}-*{glob.escape(path.suffix)}")  # noqa: PTH207 (never raises)
    step = re.compile(rf"{re.escape(path.stem)}-\d{{2,3}}")
    return [file for file in map(Path, sorted(names)) if step.fullmatch(file.stem)]
