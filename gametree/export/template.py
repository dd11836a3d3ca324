"""The empty deck that slides go into: ours or the user's, with its layout, margins and colours."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile
from zlib import error as ZlibError

from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.exc import PythonPptxError
from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from pptx.opc.oxml import serialize_part_xml
from pptx.opc.package import XmlPart
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn

from gametree.draw.page import HEIGHT, WIDESCREEN, WIDTH, Canvas
from gametree.draw.scene import Box
from gametree.draw.themes import AnyTheme, palette_of, theme_of
from gametree.export.deck_colours import colours_of, write_colours
from gametree.files import to_zip
from gametree.tree.errors import GameTreeError, brief

# It is on every Windows and Mac machine, has α β ≤ ≥ ∞ −, and is narrower than the layout's font.
FONT = "Arial"
_EMU_PER_PIXEL = 9525
_WIDTHS = range(171, 5377)  # PowerPoint opens slides from 1 to 56 inches a side
_TITLE_ONLY = 5  # a layout of python-pptx's template
_MOST_BYTES = 300_000_000  # unpacked
_TITLES = (PP_PLACEHOLDER.TITLE, PP_PLACEHOLDER.CENTER_TITLE)
_BODIES = (PP_PLACEHOLDER.BODY, PP_PLACEHOLDER.OBJECT)
_FOOTERS = (PP_PLACEHOLDER.DATE, PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.SLIDE_NUMBER)


@dataclass(frozen=True)
class Design:
    """What a deck gives to each new slide."""

    layout: Any
    canvas: Canvas
    colours: dict[str, str]  # each of the palette's, as DrawingML
    font: str = "+mn-lt"  # the theme's own for body text
    has_title: bool = False  # whether the layout places the title, above the canvas's area


def blank_deck(
    title: str, pixels: int = WIDTH, theme: AnyTheme = "light", transparent: bool = False
) -> Any:
    """python-pptx's template, made 16:9, in our colours, and rid of its own author."""
    if pixels not in _WIDTHS:
        raise GameTreeError(
            f"width={pixels} is no size for a slide. Give {_WIDTHS[0]} to {_WIDTHS[-1]} pixels; "
            f"the usual 13⅓ inches are {WIDTH}."
        )
    deck: Any = Presentation()
    width, height = pixels * _EMU_PER_PIXEL, pixels * _EMU_PER_PIXEL * HEIGHT // WIDTH
    across, down = width / deck.slide_width, height / deck.slide_height
    for layout in (deck.slide_master, *deck.slide_layouts):
        for place in layout.element.xpath(".//p:spPr/a:xfrm"):
            place.x, place.cx = round(place.x * across), round(place.cx * across)
            place.y, place.cy = round(place.y * down), round(place.cy * down)
    deck.slide_width, deck.slide_height = width, height
    del deck.element.sldSz.attrib["type"]
    part = deck.slide_master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    xml = write_colours(part.blob.decode(), palette_of(theme))
    part._blob = re.sub('<a:latin typeface="Calibri"', f'<a:latin typeface="{FONT}"', xml).encode()
    if transparent:
        clear_background(deck)
    deck.core_properties.last_modified_by = deck.core_properties.comments = ""
    return _emptied(deck, title)


def blank_design(deck: Any, theme: AnyTheme) -> Design:
    layout = deck.slide_layouts[_TITLE_ONLY]
    return Design(layout, WIDESCREEN, colours_of(layout, theme_of(theme), is_ours=True))


def own_deck(template: object, title: str) -> Any:
    """The user's .pptx or .potx, without its slides."""
    if not isinstance(template, str | os.PathLike) or "\0" in str(template):
        raise GameTreeError(f"template={brief(template)} must name a .pptx or .potx file.")
    try:
        with ZipFile(Path(os.path.expanduser(template))) as archive:  # noqa: PTH111
            if sum(entry.file_size for entry in archive.infolist()) > _MOST_BYTES:
                raise GameTreeError(
                    f"The template {template} is past the limit of {_MOST_BYTES // 10**6} MB. "
                    "Save a copy without its slides, and give that."
                )
            parts = {name: archive.read(name) for name in archive.namelist()}
        if re.search(rb"macroEnabled\.main|vbaProject", parts["[Content_Types].xml"]):
            raise GameTreeError(
                f"The template {template} is a deck with macros, which a .pptx cannot hold. "
                "Open it in PowerPoint, and save it as .pptx or .potx."
            )
        # A .potx differs from a deck in this one word, and python-pptx refuses it for that.
        parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(
            CONTENT_TYPE.PML_TEMPLATE_MAIN.encode(), CONTENT_TYPE.PML_PRESENTATION_MAIN.encode()
        )
        deck: Any = Presentation(BytesIO(to_zip(parts)))
        _ = deck.slide_layouts[0], 1 / deck.slide_width, 1 / deck.slide_height
        _ensure_notes_box(deck)
        return _emptied(deck, title)
    except GameTreeError:
        raise
    except OSError as error:
        raise GameTreeError(
            f"Cannot read the template {template}: {error.strerror}. Check its name and folder."
        ) from None
    except _UNREADABLE:
        raise GameTreeError(
            f"The template {template} is not a PowerPoint deck that can be read. Open it in "
            "PowerPoint, and save it as .pptx or .potx with no password."
        ) from None


# SyntaxError is lxml's; RuntimeError is for a password.
_UNREADABLE = (
    *(BadZipFile, ZlibError, PythonPptxError, SyntaxError, RuntimeError),
    *(LookupError, ValueError, TypeError, AttributeError, ZeroDivisionError),
)


def _emptied(deck: Any, title: str) -> Any:
    """Remove the slides and every link to one, since any part that is linked to is saved."""
    lists = ("p:sldIdLst/*", "p:custShowLst", "p:extLst/p:ext[*[local-name()='sectionLst']]")
    for element in deck.element.xpath(" | ".join(lists)):
        element.getparent().remove(element)
    unwanted = (
        *(RELATIONSHIP_TYPE.THUMBNAIL, RELATIONSHIP_TYPE.PRINTER_SETTINGS),
        RELATIONSHIP_TYPE.EXTENDED_PROPERTIES,  # they list the slides' titles
    )
    for owner in (deck.part.package, *deck.part.package.iter_parts()):
        for key, link in list(owner._rels.items()):
            if link.reltype == RELATIONSHIP_TYPE.SLIDE:
                _remove_link(owner, key)
            elif link.reltype in unwanted:
                owner._rels.pop(key)
    deck.core_properties.title = title[:255]
    return deck


def _remove_link(part: Any, key: str) -> None:
    """Remove a relationship and the elements that use it. A button stays, and leads nowhere."""
    root = part._element if isinstance(part, XmlPart) else parse_xml(part.blob)
    for element in root.findall(f".//*[@{qn('r:id')}='{key}']"):
        element.getparent().remove(element)
    if not isinstance(part, XmlPart):
        part.blob = serialize_part_xml(root)
    part.rels.pop(key)


def _ensure_notes_box(deck: Any) -> None:
    """Give the notes master a text box if it has none. Each slide's notes go in a copy of it."""
    master = deck.notes_master
    if _placeholders(master, (PP_PLACEHOLDER.BODY,)):
        return
    shapes = master.shapes.element
    number = shapes.max_shape_id + 1
    box = shapes.add_placeholder(number, "Notes", PP_PLACEHOLDER.BODY, "horz", "full", number)
    (page,) = deck.element.xpath("p:notesSz")
    width, height = int(page.get("cx")), int(page.get("cy"))
    box.x, box.y, box.cx, box.cy = width // 10, height // 2, width * 8 // 10, height * 4 // 10


def own_design(deck: Any, theme: AnyTheme) -> Design:
    """The layout with a title alone, and the place that the deck's text would take on it."""
    layouts = [layout for master in deck.slide_masters for layout in master.slide_layouts]
    layout = min(layouts, key=_unsuited)
    scale = HEIGHT / deck.slide_height
    area = _free_area(layout, Box(0, 0, deck.slide_width, deck.slide_height))
    fonts = layout.slide_master.element.xpath(".//p:bodyStyle/a:lvl1pPr/a:defRPr/a:latin/@typeface")
    return Design(
        layout,
        Canvas(deck.slide_width * scale, HEIGHT, Box(*(side * scale for side in area))),
        colours_of(layout, theme_of(theme), is_ours=False),
        next(iter(fonts), "+mn-lt"),
        bool(_placeholders(layout, _TITLES)),
    )


def clear_background(deck: Any) -> None:
    (background,) = deck.slide_master.element.xpath("p:cSld/p:bg")
    background[:] = [parse_xml(f"<p:bgPr {nsdecls('a', 'p')}><a:noFill/><a:effectLst/></p:bgPr>")]


def _placeholders(layout: Any, kinds: tuple[Any, ...]) -> list[Any]:
    return [shape for shape in layout.placeholders if shape.placeholder_format.type in kinds]


def _unsuited(layout: Any) -> tuple[bool, bool, bool, int]:
    """Least for Title Only. Section headings have a title alone too, but in the middle."""
    titles = _placeholders(layout, (PP_PLACEHOLDER.TITLE,))
    deck = layout.part.package.presentation_part.presentation
    is_low = any(box.bottom > 0.4 * deck.slide_height for box in _boxes(titles))
    others = len(layout.placeholders) - len(_placeholders(layout, _FOOTERS))
    return not titles, is_low, layout.element.get("type") != "titleOnly", others


def _boxes(shapes: Any) -> Iterator[Box]:
    for shape in shapes:
        if None not in (shape.left, shape.top, shape.width, shape.height):
            yield Box(shape.left, shape.top, shape.left + shape.width, shape.top + shape.height)


def _size(box: Box) -> float:
    return max(0, box.right - box.left) * max(0, box.bottom - box.top)


def _free_area(layout: Any, slide: Box) -> Box:
    """Inside the body's margins, and off the title, the footers, and any logo or band."""
    master = layout.slide_master
    usual = [each for each in master.slide_layouts if each.element.get("type") == "obj"]
    bodies = [
        body for each in (layout, *usual[:1], master) for body in _placeholders(each, _BODIES)
    ]
    inset = Box(0.05 * slide.right, 0.05 * slide.bottom, 0.95 * slide.right, 0.95 * slide.bottom)
    area = next((box for box in _boxes(bodies) if _size(box) > _size(slide) / 4), inset)
    area = Box(*map(max, area[:2], slide[:2]), *map(min, area[2:], slide[2:]))
    owners = [layout] if layout.element.get("showMasterSp") in ("0", "false") else [layout, master]
    art = [shape for owner in owners for shape in owner.shapes if not shape.is_placeholder]
    gap = slide.bottom / 60
    for box in _boxes([*_placeholders(layout, _TITLES + _FOOTERS), *art]):
        beside = [
            area._replace(top=max(area.top, box.bottom + gap)),
            area._replace(bottom=min(area.bottom, box.top - gap)),
            area._replace(left=max(area.left, box.right + gap)),
            area._replace(right=min(area.right, box.left - gap)),
        ]
        if _size(best := max(beside, key=_size)) > _size(area) / 2:  # or else it is a backdrop
            area = best
    return area
