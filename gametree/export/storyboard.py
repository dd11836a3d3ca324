"""What an export shows, in no format yet."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from gametree.draw.build_scene import scene_of
from gametree.draw.compose import compose, key_of
from gametree.draw.folding import MOST_NODES, unfold
from gametree.draw.frames import choose_frames, stops_of
from gametree.draw.options import Look
from gametree.draw.page import HEIGHT, POINTS, WIDESCREEN, WIDTH, Canvas, Page, Pane, fit_slide
from gametree.draw.scene import Frame, Picture, Scene
from gametree.draw.still import readable_scene
from gametree.draw.themes import AnyTheme
from gametree.progress_bar import with_bar
from gametree.search.trace import Trace
from gametree.tree.errors import GameTreeError
from gametree.tree.wording import printable

MAX_SLIDES = 500
_LEAST_POINTS = 12
_MOST_LEVELS = 12  # more are never legible on a slide
_MOST_NODES = 10 * MOST_NODES


@dataclass
class Storyboard:
    """A search, or two, and how to show it. Whatever paints it adds to `warnings`."""

    trace: Trace
    look: Look
    transparent: bool = False
    toggled: Collection[str] = ()  # nodes that were folded or unfolded by hand
    counted: Callable[[Sequence[Any]], Iterable[Any]] = lambda steps: with_bar(
        steps, "Exporting", "steps"
    )
    warnings: list[str] = field(default_factory=list)
    beside: Trace | None = None  # the search on the right
    only: Sequence[int | None] = (None, None)  # of each search, the one step that is meant
    slide: Page | None = None  # once slides have been made, their sizes
    template: str | os.PathLike[str] | None = None
    shown: Sequence[Frame] = ()  # if given, the one step: each search's frame on a stepper's screen

    def __post_init__(self) -> None:
        if isinstance(self.look.title, tuple) and self.beside is None:
            raise GameTreeError(
                "Two titles are for two searches side by side, and there is one. Give one title."
            )
        if (most := max(map(len, self._unfolded))) > _MOST_NODES:
            raise GameTreeError(
                f"fold={self.look.fold} leaves {most:,} nodes to draw, and the "
                f"limit is {_MOST_NODES:,}. Give a smaller fold, or none."
            )

    @property
    def traces(self) -> list[Trace]:
        return [self.trace] if self.beside is None else [self.trace, self.beside]

    @cached_property
    def _unfolded(self) -> list[Collection[str]]:
        """The nodes that the user's own fold leaves. Ours never leaves too many."""
        fold = self.look.fold
        return [() if fold is None else unfold(t, fold, self.toggled)[0] for t in self.traces]

    @property
    def theme(self) -> AnyTheme:
        return self.look.theme or "light"

    @property
    def own_title(self) -> str:
        """What the user wants over the whole figure."""
        return self.look.title if isinstance(self.look.title, str) else ""

    @property
    def title(self) -> str:
        """For the file's properties."""
        return self.own_title or printable(self.trace.tree.graph.get("title") or "A game tree")

    @cached_property
    def scenes(self) -> list[Scene]:
        return list(map(self._readable, self.traces))

    @property
    def _steps(self) -> list[str | Sequence[int]]:
        return [self.look.steps if only is None else [only] for only in self.only]

    @property
    def scene(self) -> Scene:
        return self.scenes[0]

    def zoomable_scenes(self, view: str | None) -> list[Scene]:
        """For a page, which needs less folding."""
        look, share = replace(self.look, view=view), 1 / len(self.traces)
        return [scene_of(trace, look, self.toggled, share) for trace in self.traces]

    def _readable(self, trace: Trace) -> Scene:
        share = 1 / len(self.traces)
        if self.toggled:
            return scene_of(trace, self.look, self.toggled, share)
        scene = readable_scene(trace, self.look, share)
        while self.look.fold is None and scene.depth > 1 and self._needs_folding(scene):
            fold = min(scene.depth - 1, _MOST_LEVELS)
            scene = scene_of(trace, replace(self.look, fold=fold), share=share)
        return scene

    def _needs_folding(self, scene: Scene) -> bool:
        panes = [Pane(scene, [Frame(0, "A caption", "")])] * len(self.traces)
        is_small = fit_slide(panes, Look()).text_size * POINTS < _LEAST_POINTS
        if scene.view == "whole":
            # A tree that cannot be shown whole may as well be folded until it can be read.
            return is_small and bool(scene.folded)
        if is_small and scene.height > scene.width * HEIGHT / WIDTH * len(self.traces):
            return True  # it is the number of rows that makes it small
        is_chosen = self.shown or not isinstance(self.look.steps, str) or set(self.only) - {None}
        return not is_chosen and len(choose_frames(scene, self.look.steps)) > MAX_SLIDES

    @cached_property
    def pane_frames(self) -> list[list[Frame]]:
        """Each search's frame at each step of the export."""
        if self.shown:
            return [[frame] for frame in self.shown]
        steps = self._steps
        for trace, nodes, wanted in zip(self.traces, self._unfolded, steps, strict=False):
            if isinstance(wanted, str):
                # Each leaf read is a step, which shows there are too many before the slow layout.
                _check_length(sum(node in nodes for node in trace.evaluated))
        frames = list(map(choose_frames, self.scenes, steps))
        count = max(map(len, frames))
        _check_length(count)
        if all(isinstance(wanted, str) for wanted in steps):
            stops = stops_of(self.traces, frames)
        else:
            stops = [[min(stop, len(own) - 1) for own in frames] for stop in range(count)]
        _check_length(len(stops))
        return [[own[stop[pane]] for stop in stops] for pane, own in enumerate(frames)]

    @property
    def frames(self) -> list[Frame]:
        return self.pane_frames[0]

    @cached_property
    def headings(self) -> Sequence[str]:
        """What stands over each of two searches: whatever tells them apart."""
        if self.beside is None:
            return [""]
        if isinstance(self.look.title, tuple):
            return self.look.title
        searches = [scene.title for scene in self.scenes]
        trees = [printable(trace.tree.graph.get("title") or "") for trace in self.traces]
        if searches[0] == searches[1] and trees[0] != trees[1] and all(trees):
            return trees
        return [search or tree or "The tree" for search, tree in zip(searches, trees, strict=True)]

    @cached_property
    def panes(self) -> list[Pane]:
        panes = []
        frames = self.pane_frames  # first, since it refuses an export that is too long
        for trace, scene, steps, heading in zip(
            self.traces, self.scenes, frames, self.headings, strict=True
        ):
            code = trace.pseudocode.lines if self.look.code and trace.is_searched else ()
            panes.append(Pane(scene, steps, heading, code))
        if self.look.code and not any(pane.code for pane in panes):
            self.warnings.append(
                "code=True shows the code of a search, and this tree has not been searched. "
                "Save gt.alphabeta(tree), or drop code=True."
            )
        return panes

    @cached_property
    def stills(self) -> list[Picture]:
        """A picture a step, cropped to the tree and its captions."""
        return list(compose(self.panes, self.look))

    def slides(self, canvas: Canvas = WIDESCREEN, has_title: bool = False) -> Iterator[Picture]:
        look = replace(self.look, title=None) if has_title else self.look
        pictures = compose(self.panes, look, canvas)
        self.slide = pictures.page
        return (pictures[step] for step in self.counted(range(len(pictures))))

    def narration(self, step: int) -> list[str]:
        """Of each search. A blank figure gives nothing away."""
        return [] if self.look.blank else [own[step].caption for own in self.pane_frames]

    @cached_property
    def parents(self) -> dict[str, str]:
        """Of the nodes in a picture."""
        return {
            key_of(node, pane): key_of(parent, pane)
            for pane, scene in enumerate(self.scenes)
            for node, parent in scene.parents.items()
        }

    def letters(self, bold: bool) -> set[str]:
        """Every character that is set in this weight."""
        look = self.look
        texts = [shape.text for s in self.scenes for shape in s.shapes if shape.bold == bold]
        if bold:
            texts += [self.own_title, *self.headings]
        else:
            for trace, scene in zip(self.traces, self.scenes, strict=True):
                frames = scene.fine if look.steps == "fine" else scene.coarse
                texts += [look.caption_for(frame.caption) for frame in self.shown or frames]
                texts += trace.pseudocode.lines if look.code else []
        return set("".join(texts))

    def check_size(self) -> None:
        """Warn if the back row could not read it."""
        slide = self.slide or fit_slide(self.panes, self.look)
        points = slide.text_size * POINTS
        if points < _LEAST_POINTS:
            has_tags = self.look.labels in ("window", "interval")
            cures = [
                'labels="bounds" takes less room.' * has_tags,
                "Without code=True it has more room." * bool(slide.code_size),
                "One search alone has more room." * (self.beside is not None),
                _cure(max(scene.depth for scene in self.scenes)),
            ]
            self.warnings.append(
                f"On a slide this tree's text is only {int(points * 10) / 10:g} pt; the back "
                f"row needs {_LEAST_POINTS} or more. {' '.join(filter(None, cures))}"
            )
        elif 0 < (points := slide.code_size * POINTS) < _LEAST_POINTS:
            self.warnings.append(
                f"On a slide the code is only {int(points * 10) / 10:g} pt; the back row needs "
                f"{_LEAST_POINTS} or more. It has more room beside one search, with no caption."
            )


def _cure(depth: int) -> str:
    fold = f"Fold its deeper levels (fold={depth - 1} or less), or use" if depth > 1 else "Use"
    return f"{fold} .html, which zooms."


def _check_length(steps: int) -> None:
    if steps > MAX_SLIDES:
        raise GameTreeError(
            f"This search has more than {MAX_SLIDES} steps, the limit for one export. Choose some "
            "with steps=[…], fold the tree with fold=, or use .html, which holds any number."
        )
