"""What a deck gives to each new slide: its layout, its free area, its colours and its font."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from pptx.enum.shapes import PP_PLACEHOLDER

from gametree.draw.page import HEIGHT, WIDESCREEN, WIDTH, Canvas
from gametree.draw.scene import Box
from gametree.draw.themes import AnyTheme, theme_of
from gametree.export.deck_colours import blank_colours, template_colours

_TITLE_ONLY = 5  # a layout of python-pptx's template
_BODY_FONT = "+mn-lt"  # stands for whichever font the deck's theme has
_TITLES = (PP_PLACEHOLDER.TITLE, PP_PLACEHOLDER.CENTER_TITLE)
_BODIES = (PP_PLACEHOLDER.BODY, PP_PLACEHOLDER.OBJECT)
_FOOTERS = (PP_PLACEHOLDER.DATE, PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.SLIDE_NUMBER)


class Design(NamedTuple):
    layout: Any
    canvas: Canvas
    emu_per_pixel: float  # PowerPoint's units to a pixel of the canvas
    colours: dict[str, str]  # each of the palette's, as DrawingML
    font: str = _BODY_FONT
    has_title: bool = False  # whether the layout places the title, above the canvas's area


def blank_design(deck: Any, theme: AnyTheme) -> Design:
    layout = deck.slide_layouts[_TITLE_ONLY]
    return Design(layout, WIDESCREEN, deck.slide_width / WIDTH, blank_colours(theme_of(theme)))


def template_design(deck: Any, theme: AnyTheme) -> Design:
    """The layout with a title alone, and the place that the deck's text would take on it."""
    layouts = [layout for master in deck.slide_masters for layout in master.slide_layouts]
    layout = min(layouts, key=lambda layout: _faults(layout, deck.slide_height))
    scale = HEIGHT / deck.slide_height
    area = _free_area(layout, deck.slide_width, deck.slide_height)
    fonts = layout.slide_master.element.xpath(".//p:bodyStyle/a:lvl1pPr/a:defRPr/a:latin/@typeface")
    return Design(
        layout,
        Canvas(deck.slide_width * scale, HEIGHT, Box(*(side * scale for side in area))),
        deck.slide_height / HEIGHT,
        template_colours(layout, theme_of(theme)),
        font=fonts[0] if fonts else _BODY_FONT,
        has_title=bool(_placeholders(layout, *_TITLES)),
    )


def _faults(layout: Any, height: int) -> tuple[bool, bool, bool, int]:
    """How a layout differs from Title Only, the worst first. A section heading's title is low."""
    titles = _placeholders(layout, PP_PLACEHOLDER.TITLE)
    is_low = any(box.bottom > 0.4 * height for box in _boxes(titles))
    others = len(layout.placeholders) - len(_placeholders(layout, *_FOOTERS))
    return not titles, is_low, layout.element.get("type") != "titleOnly", others


def _free_area(layout: Any, width: int, height: int) -> Box:
    """Inside the body's margins, and off the title, the footers, and any logo or band."""
    area = _body_area(layout, width, height)
    shapes = list(layout.shapes)
    if layout.element.get("showMasterSp") not in ("0", "false"):
        shapes += layout.slide_master.shapes
    art = [shape for shape in shapes if not shape.is_placeholder]
    gap = height / 60
    for box in _boxes(_placeholders(layout, *_TITLES, *_FOOTERS) + art):
        beside = [
            area._replace(top=max(area.top, box.bottom + gap)),
            area._replace(bottom=min(area.bottom, box.top - gap)),
            area._replace(left=max(area.left, box.right + gap)),
            area._replace(right=min(area.right, box.left - gap)),
        ]
        largest = max(beside, key=_size)
        if _size(largest) > _size(area) / 2:  # or else the shape is a backdrop
            area = largest
    return area


def _body_area(layout: Any, width: int, height: int) -> Box:
    """Where the deck puts a slide's text."""
    master = layout.slide_master
    with_content = [each for each in master.slide_layouts if each.element.get("type") == "obj"]
    for owner in (layout, *with_content[:1], master):
        for box in _boxes(_placeholders(owner, *_BODIES)):
            if _size(box) > width * height / 4:
                right, bottom = min(box.right, width), min(box.bottom, height)
                return Box(max(box.left, 0), max(box.top, 0), right, bottom)
    return Box(0.05 * width, 0.05 * height, 0.95 * width, 0.95 * height)


def _placeholders(layout: Any, *kinds: PP_PLACEHOLDER) -> list[Any]:
    return [shape for shape in layout.placeholders if shape.placeholder_format.type in kinds]


def _boxes(shapes: Iterable[Any]) -> Iterator[Box]:
    for shape in shapes:
        if None not in (shape.left, shape.top, shape.width, shape.height):
            yield Box(shape.left, shape.top, shape.left + shape.width, shape.top + shape.height)


def _size(box: Box) -> float:
    return max(0, box.right - box.left) * max(0, box.bottom - box.top)
