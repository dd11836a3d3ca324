"""`gt.save`, and the formats that it writes."""

import glob
import os
import re
import warnings
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

from gametree.draw.options import Look
from gametree.exercises.base import Exercise
from gametree.export.exam import ExamFigure
from gametree.export.storyboard import Storyboard
from gametree.files import write_whole
from gametree.formats.write import to_json, to_outline
from gametree.search.rerun import as_trace, rerun_with, take_conventions
from gametree.search.trace import Trace
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.game_tree import GameTree


def save(
    thing: Trace | GameTree | Exercise[Any] | Sequence[Trace | GameTree],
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
    path = _checked(path)
    suffix = path.suffix.lower()
    if solution and not isinstance(thing, Exercise):
        raise GameTreeError("solution=True is for an exercise, made with gt.exercise. Drop it.")
    if isinstance(thing, Exercise):
        if solution and thing.is_withheld:
            raise GameTreeError("The worked answer comes with your marks. Drop solution=True.")
        story: Storyboard = ExamFigure(thing, bool(solution), options)
    else:
        usual = {"steps": [-1], "view": "whole"} if suffix == ".dot" else {}
        story = _storyboard(thing, usual | options)
    story.transparent, story.template = bool(transparent), template
    if story.beside is not None and suffix in TREE_FILES:
        raise GameTreeError(f"A {suffix} file holds one tree. Save each of the two by itself.")
    if isinstance(template, str | os.PathLike) and _place_of(template) == _place_of(path):
        raise GameTreeError(f"Saving as {path} would write over the template. Choose another name.")
    if template is not None and suffix != ".pptx":
        story.warnings.append(f"template= is for .pptx, and {path.name} is made without it.")
    # Nothing is written until all is drawn, so a failure or Ctrl-C leaves the old set as it was.
    files = numbered(path, files_of(story, suffix))
    for name in filter(os.path.isdir, files):
        raise GameTreeError(f"Cannot write {name}: a folder has that name. Choose another.")
    paths = [write_whole(name, content) for name, content in files.items()]
    for warning in story.warnings + _left_over(path, paths):
        warnings.warn(warning, stacklevel=2)
    return paths if len(paths) > 1 else paths[0]


def _storyboard(thing: Any, options: dict[str, Any]) -> Storyboard:
    is_list = isinstance(thing, list | tuple) and len(thing) > 0
    things = thing if is_list and not isinstance(thing[0], list | tuple) else [thing]
    conventions = take_conventions(options)
    look = Look.of(**options)
    shown = [as_trace(rerun_with(each, conventions)) for each in things[:2]]
    if len(things) > 2:
        raise GameTreeError(f"Two searches fit side by side, and not {len(things)}. Give two.")
    traces, only = zip(*shown, strict=True)
    if len(traces) == 1 and only[0] is not None:
        look = replace(look, steps=only)
    return Storyboard(traces[0], look, beside=traces[1] if traces[1:] else None, only=only)


def _checked(given: object) -> Path:
    """The path, refused now if the work would be for nothing."""
    if not isinstance(given, str | os.PathLike) or "\0" in str(given):
        raise GameTreeError(
            f'{brief(given)} is not a file\'s name. Write gt.save(trace, "lecture.pptx").'
        )
    # Unlike pathlib, os.path raises nothing for a name that is too long or only starts with ~.
    path, known = Path(os.path.expanduser(given)), [*FORMATS, *TREE_FILES]  # noqa: PTH111
    if path.suffix.lower() not in known:
        raise GameTreeError(
            f"The suffix picks the format, and {brief(path.name)} has none that is known. "
            f"End it with one of {', '.join(known)}."
        )
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise GameTreeError(
            f"Cannot write {path}: there is no folder {path.parent}. Make it first."
        )
    return path.absolute() if str(path).startswith("~") else path


def _place_of(path: str | os.PathLike[str]) -> str:
    return os.path.realpath(os.path.expanduser(str(path).replace("\0", "")))  # noqa: PTH111


def _left_over(path: Path, written: list[Path]) -> list[str]:
    """Steps of a longer export would pass for part of this one, but are not ours to delete."""
    if len(written) == 1:
        return []
    near = path.parent.glob(f"{glob.escape(path.stem)}-*{path.suffix}")
    names = {file.name for file in near if re.search(r"^-\d{2,3}$", file.stem[len(path.stem) :])}
    if not (stale := sorted(names - {file.name for file in written})):
        return []
    which = f"{stale[0]} is" if len(stale) == 1 else f"{stale[0]} to {stale[-1]} are"
    return [f"{which} left from an earlier export, and no part of this one."]


def numbered(path: Path, files: Sequence[bytes]) -> dict[Path, bytes]:
    """One file keeps its name. More are numbered from 0, as the stepper counts its steps."""
    if len(files) == 1:
        return {path: files[0]}
    digits = max(2, len(str(len(files) - 1)))
    return {path.with_stem(f"{path.stem}-{n:0{digits}}"): file for n, file in enumerate(files)}


class Format(NamedTuple):
    name: str
    painter: str  # in this package, from a Storyboard to files; imported only when it is needed


FORMATS = {
    ".pptx": Format("PowerPoint", "powerpoint:pptx_files"),
    ".pdf": Format("PDF", "images:pdf_files"),
    ".tex": Format("LaTeX", "latex:tex_files"),
    ".html": Format("Web page", "html:html_files"),
    ".svg": Format("SVG", "svg:svg_files"),
    ".png": Format("PNG", "images:png_files"),
    ".gif": Format("Animation", "images:gif_files"),
    ".dot": Format("Graphviz", "dot:dot_files"),
}
TREE_FILES = {".txt": to_outline, ".json": to_json}


def files_of(story: Storyboard, suffix: str) -> list[bytes]:
    """The content of each file of an export. What the user should know goes in `story.warnings`."""
    if suffix in TREE_FILES:
        return [TREE_FILES[suffix](story.trace.tree).encode()]
    from gametree.export.fonts import code_points, lacking  # a site fetches fonts only when needed

    files: list[bytes] = resolve_name(f"gametree.export.{FORMATS[suffix].painter}")(story)
    if suffix != ".html":
        story.check_size()
    missing = {letter for bold in (False, True) for letter in lacking(story.letters(bold), bold)}
    if missing and suffix != ".tex":  # which has fonts, and a warning, of its own
        result = (
            "Boxes stand in their place. Rename them, or use .svg, .pptx or .html."
            if suffix in (".png", ".pdf", ".gif")
            else "They will show only on a machine that has a font for them."
        )
        story.warnings.append(f"The font lacks these characters: {code_points(missing)}. {result}")
    return files
