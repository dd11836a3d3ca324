"""The table of formats. Each has a painter, which is imported only when it is first needed.

A painter is a function from a Storyboard and FileOptions to a Painting. It changes neither.
A deck's painter takes a Lecture in place of the Storyboard, and gives a Deck.
"""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

from gametree.draw.page import Page
from gametree.export.storyboard import Storyboard
from gametree.tree.errors import brief


class FileOptions(NamedTuple):
    """The options that concern a file, and not the pictures in it."""

    with_progress: Callable[[Any], Iterable[Any]]  # passes the steps on, and counts them off
    transparent: bool = False
    template: str | os.PathLike[str] | None = None


class Painting(NamedTuple):
    files: list[bytes]
    slide: Page | None = None  # the sizes on a slide, if that has less room than the usual one


class Lecture(NamedTuple):
    """Storyboards that follow each other in one deck. They have one theme and one width."""

    title: str  # for the file's properties
    stories: Sequence[Storyboard]


class Deck(NamedTuple):
    file: bytes
    slides: list[Page]  # the sizes on the slides of each storyboard


class Format(NamedTuple):
    name: str
    painter: str  # as "module:function", in this package
    zooms: bool = False
    deck_painter: str | None = None  # only a format with slides has one


FORMATS = {
    ".pptx": Format("PowerPoint", "powerpoint:paint_pptx", deck_painter="powerpoint:paint_deck"),
    ".pdf": Format("PDF", "images:paint_pdf", deck_painter="images:paint_deck"),
    ".tex": Format("LaTeX", "latex:paint_tex", deck_painter="latex:paint_deck"),
    ".html": Format("Web page", "html:paint_html", zooms=True),
    ".svg": Format("SVG", "svg:paint_svg"),
    ".png": Format("PNG", "images:paint_png"),
    ".gif": Format("Animation", "images:paint_gif"),
    ".dot": Format("Graphviz", "dot:paint_dot"),
}


def paint(
    story: Storyboard, path: Path, options: FileOptions
) -> tuple[dict[Path, bytes], list[str]]:
    """The files of an export in the format of the path's suffix, and its warnings."""
    from gametree.export.advice import find_warnings  # a site fetches fonts only when needed

    suffix = path.suffix.lower()
    painting = resolve_name(f"gametree.export.{FORMATS[suffix].painter}")(story, options)
    return _number_files(path, painting.files), find_warnings(story, suffix, painting.slide)


def paint_lecture(
    lecture: Lecture, path: Path, options: FileOptions
) -> tuple[dict[Path, bytes], list[str]]:
    """The one file of a lecture, and its warnings, each of which names its part."""
    from gametree.export.advice import find_warnings

    suffix = path.suffix.lower()
    deck = resolve_name(f"gametree.export.{FORMATS[suffix].deck_painter}")(lecture, options)
    warnings = [
        f"In the part {brief(story.title)}: {warning}"
        for story, slide in zip(lecture.stories, deck.slides, strict=True)
        for warning in find_warnings(story, suffix, slide)
    ]
    return {path: deck.file}, list(dict.fromkeys(warnings))


def _number_files(path: Path, files: Sequence[bytes]) -> dict[Path, bytes]:
    """One file keeps its name. More are numbered from 0, as the stepper counts its steps."""
    if len(files) == 1:
        return {path: files[0]}
    digits = max(2, len(str(len(files) - 1)))
    return {path.with_stem(f"{path.stem}-{n:0{digits}}"): file for n, file in enumerate(files)}
