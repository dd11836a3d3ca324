"""The SVG painter. Styles are plain attributes, which every program that reads SVG honours."""

import re
from base64 import b64encode
from functools import cache, lru_cache
from xml.sax.saxutils import escape, quoteattr

from gametree.draw.scene import Picture, Shape
from gametree.draw.text import FONT_STACK
from gametree.draw.themes import (
    DARK_PAGE,
    DASHES,
    PALETTES,
    AnyTheme,
    Theme,
    css_variables,
    style_of,
)

# Its colours are variables, which `image_tag` sets for a light page and for a dark one.
FOLLOWING = Theme(colours=tuple((name, f"var(--gt-{name})") for name in PALETTES["light"]))
# Words in Hebrew, Arabic and their like, with any numbers among them.
_RIGHT_TO_LEFT = re.compile(r"[\u0590-\u08ff]( *[\u0590-\u08ff\u200c\d])*")


def to_svg(
    picture: Picture,
    theme: AnyTheme = "light",
    width: float | None = None,
    transparent: bool = False,
    css: str = "",
) -> str:
    """A picture as an SVG document, at its own size or at this `width`."""
    scale = (width or picture.width) / picture.width
    box = f"{_number(picture.width)} {_number(picture.height)}"
    size = f'width="{_number(picture.width * scale)}" height="{_number(picture.height * scale)}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {box}" role="img" '
        f'font-family="{FONT_STACK}" stroke-linejoin="round">',
        f"<title>{escape(picture.description)}</title>",
    ]
    if css:
        lines.append(f"<style>{css}</style>")
    paper = Shape("box", "patch", ((0, 0), (picture.width, picture.height)))
    shapes = picture.shapes if transparent else [paper, *picture.shapes]
    lines += [_element(shape, theme) for shape in shapes]
    return "\n".join([*lines, "</svg>\n"])


def image_tag(svg: str, width: float, alt: str) -> str:
    """An SVG as an <img>, which even an untrusted notebook shows, in the page's colour scheme."""
    light, dark = css_variables("light"), css_variables("dark")
    css = f"<style>svg{{{light}}}@media (prefers-color-scheme:dark){{svg{{{dark}}}}}</style>"
    source = b64encode(f"{svg.rpartition('</svg>')[0]}{css}</svg>".encode()).decode()
    return (
        f'<img class="gt-still" src="data:image/svg+xml;base64,{source}" width="{width}" '
        f"alt={quoteattr(alt)}><style>.gt-still{{color-scheme:only light}}"
        f"{DARK_PAGE} .gt-still{{color-scheme:only dark}}</style>"
    )


def left_to_right(text: str) -> str:
    """Mark the end of each Arabic name in an English line, so that what follows stays after it."""
    if text.isascii() or not re.search("[A-Za-z]", text):
        return text
    return _RIGHT_TO_LEFT.sub("\\g<0>\N{LEFT-TO-RIGHT MARK}", text)


def _geometry(shape: Shape) -> tuple[str, str]:
    """The name of a shape's SVG element, and the attributes that place it."""
    (x, y), (x2, y2) = shape.points[0], shape.points[-1]
    match shape.kind:
        case "polygon":
            points = " ".join(f"{_number(x)},{_number(y)}" for x, y in shape.points)
            return "polygon", f'points="{points}"'
        case "text":
            font = f'font-size="{_number(shape.size)}" text-anchor="{shape.anchor}"'
            weight = ' font-weight="bold"' if shape.bold else ""
            return "text", f"{_attributes(x=x, y=y)} {font}{weight}"
        case "line":
            return "line", _attributes(x1=x, y1=y, x2=x2, y2=y2)
        case "box":
            return "rect", _attributes(x=x, y=y, width=x2 - x, height=y2 - y, rx=shape.size)
    middle = _attributes(cx=(x + x2) / 2, cy=(y + y2) / 2)
    return "ellipse", f"{middle} {_attributes(rx=(x2 - x) / 2, ry=(y2 - y) / 2)}"


def _attributes(**numbers: float) -> str:
    return " ".join(f'{name}="{_number(number)}"' for name, number in numbers.items())


def _number(number: float) -> str:
    return f"{number:.1f}".removesuffix(".0")


@cache
def _paint(role: str, theme: AnyTheme) -> str:
    style = style_of(role, theme)
    paint = f'fill="{style.fill or "none"}"'
    if style.stroke:
        paint += f' stroke="{style.stroke}" stroke-width="{_number(style.width)}"'
        dashes = f' stroke-dasharray="{DASHES[0]} {DASHES[1]}"'
        paint += dashes if style.dashed else ' stroke-linecap="round"'
    return paint


@lru_cache(maxsize=4096)  # most shapes are the same from step to step
def _element(shape: Shape, theme: AnyTheme) -> str:
    name, place = _geometry(shape)
    return (
        f"<{name} {place} {_paint(shape.role, theme)}>{escape(left_to_right(shape.text))}</{name}>"
    )
