"""The one way from scenes to pictures, which every file and every still in a notebook takes."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property

from gametree.draw.folding import fold_note
from gametree.draw.options import Look
from gametree.draw.page import (
    CODE_LEADING,
    GAP,
    SMALL_PRINT,
    Canvas,
    Pane,
    crop,
    fit_slide,
    indent_of,
)
from gametree.draw.scene import Box, Picture, Shape
from gametree.draw.text import paragraph, text_at


def compose(panes: Sequence[Pane], look: Look, canvas: Canvas | None = None) -> "Pictures":
    """A picture for each frame of one or two panes: fitted to a slide's canvas, or else cropped."""
    return Pictures(panes, look, canvas)


def key_of(node: str, pane: int) -> str:
    """A node's id in a picture. Two searches of one tree must not share their ids."""
    return f"{node}\n{pane}" if pane else node


class Pictures:
    """The pictures of the steps, each made when it is asked for. `page` has their sizes.

    They keep the scenes' units, in which the theme gives the widths of lines.
    """

    def __init__(self, panes: Sequence[Pane], look: Look, canvas: Canvas | None) -> None:
        self.panes, self._look = panes, look
        self.page = page = fit_slide(panes, look, canvas) if canvas else crop(panes, look)
        spare = page.room - page.body_height
        self._body_top = page.canvas.area.top + page.title_height + page.heading_height
        if look.is_caption_above:
            self._body_top += page.caption_height + 0.45 * spare
            self._caption_top = self._body_top - page.heading_height - page.caption_height
        else:
            self._body_top += 0.45 * spare
            gap = min(page.font_size, 0.25 * spare)
            self._caption_top = self._body_top + page.body_height + page.note_height + gap

    def __len__(self) -> int:
        return len(self.panes[0].frames)

    def __iter__(self) -> Iterator[Picture]:
        return (self[step] for step in range(len(self)))

    def __getitem__(self, step: int) -> Picture:
        page, look = self.page, self._look
        shrink = 1 / page.scale
        area = page.canvas.area
        middle = (area.left + area.right) / 2
        title = paragraph(look.page_title, "title", middle, area.top, page.across, page.title_size)
        shapes = [shape.transform(0, 0, shrink) for shape in title]
        for number, pane in enumerate(self.panes):
            fine = pane.frames[step].step
            shapes += [s for s in self._trees[number][fine] if s.shows(fine, look.hide_unread)]
            shapes += [shape.transform(0, 0, shrink) for shape in self._around(number, step)]
        if isinstance(look.caption, str):  # one caption for all the panes
            shapes += [s.transform(0, 0, shrink) for s in self._caption(look.caption, middle)]
        width, height = page.canvas.width * shrink, page.canvas.height * shrink
        return Picture(width, height, shapes, self._describe(step))

    def _describe(self, step: int) -> str:
        """The picture in words, for those who cannot see it."""
        said = list(dict.fromkeys(pane.scene.description for pane in self.panes))
        for pane in self.panes:
            if pane.heading:
                said.append(f"{pane.heading}.")
            if not self._look.blank:
                said.append(pane.frames[step].caption)
        return " ".join(filter(None, said))

    def _middle_of(self, number: int) -> float:
        page = self.page
        return page.canvas.area.left + number * (page.column + GAP) + page.column / 2

    def _tree_box(self, number: int) -> Box:
        page, scene = self.page, self.panes[number].scene
        width, height = scene.width * page.scale, scene.height * page.scale
        left = self._middle_of(number) - (width + page.code_width) / 2
        top = self._body_top
        if not page.is_code_below:
            top += (page.body_height - page.tree_height) / 2
        return Box(left, top, left + width, top + height)

    @cached_property
    def _trees(self) -> list[dict[int, list[Shape]]]:
        """Each pane's shapes, in place, by fine step. A big search shows few of them at once."""
        trees = []
        for number, pane in enumerate(self.panes):
            box, scale = self._tree_box(number), self.page.scale
            steps = sorted({frame.step for frame in pane.frames})
            shapes: dict[int, list[Shape]] = {step: [] for step in steps}
            for shape in pane.scene.shapes:
                if shown := _steps_of(shape, steps):
                    owner = shape.node and key_of(shape.node, number)
                    moved = shape.transform(box.left / scale, box.top / scale)
                    moved = moved.with_owner(owner, None)
                    for step in shown:
                        shapes[step].append(moved)
            trees.append(shapes)
        return trees

    def _around(self, number: int, step: int) -> Iterator[Shape]:
        """A tree's heading, its code, its note on folding and its own caption."""
        page, pane = self.page, self.panes[number]
        middle, tree = self._middle_of(number), self._tree_box(number)
        top = self._body_top - page.heading_height
        yield from paragraph(pane.heading, "heading", middle, top, page.column, page.font_size)
        if pane.code:
            yield from self._code(number, pane.frames[step].line)
        x, top = (tree.left + tree.right) / 2, self._body_top + page.body_height
        size = SMALL_PRINT * page.font_size
        yield from paragraph(fold_note(pane.scene), "footnote", x, top, page.column, size)
        if not isinstance(self._look.caption, str):
            yield from self._caption(self._look.caption_for(pane.frames[step].caption), middle)

    def _caption(self, text: str, middle: float) -> list[Shape]:
        width, size = self.page.caption_width, self.page.font_size
        return paragraph(text, "caption", middle, self._caption_top, width, size)

    def _code(self, number: int, current: int | None) -> Iterator[Shape]:
        """A pane's pseudocode, with a bar and an arrow at the current line."""
        page, pane, size = self.page, self.panes[number], self.page.code_size
        width, row = pane.code_width * size, size * CODE_LEADING
        if page.is_code_below:
            left = self._middle_of(number) - width / 2
            top = self._body_top + page.tree_height
        else:
            left = self._tree_box(number).right + GAP / 2
            top = self._body_top + (page.body_height - row * len(pane.code)) / 2
        if current is not None:
            x, y = left + 0.3 * size, top + (current + 0.5) * row
            yield Shape("box", "code-line", ((left, y - row / 2), (left + width, y + row / 2)))
            arrow = (x, y - size / 3), (x + 0.6 * size, y), (x, y + size / 3)
            yield Shape("polygon", "code-arrow", arrow)
        for place, line in enumerate(pane.code):
            x, y = left + (1.2 + indent_of(line)) * size, top + (place + 0.5) * row
            yield text_at(x, y, line.strip(), "code", size, anchor="start")


def _steps_of(shape: Shape, steps: list[int]) -> list[int]:
    """Those of some sorted steps in which a shape shows."""
    if shape.spans is None:
        return steps
    shown = []
    for start, stop in shape.spans:
        shown += steps[bisect_left(steps, start) : bisect_left(steps, stop)]
    return shown
