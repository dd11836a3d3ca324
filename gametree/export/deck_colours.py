"""Our palette in terms of a deck's theme, so that the tree changes colour with the deck."""

import re
from typing import Any

from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml

from gametree.draw.themes import PALETTES, Theme
from gametree.formats.theme import contrast

_SLOTS = {"ink": "tx1", "paper": "bg1", "max": "accent1", "min": "accent2"}
_GREYS = {"edge": 72, "muted": 65}  # per cent of the ink
_WRITTEN = {"dk1": "ink", "lt1": "paper", "dk2": "edge", "lt2": "chance"} | {
    f"accent{number}": name
    for number, name in enumerate(("max", "min", "halo", "cut", "muted", "fresh"), 1)
}


def write_colours(theme_xml: str, palette: dict[str, str]) -> str:
    for slot, name in _WRITTEN.items():
        theme_xml = re.sub(
            f"(?<=<a:{slot}>).*?(?=</a:{slot}>)", _fixed(palette[name]), theme_xml, flags=re.S
        )
    return theme_xml


def colours_of(layout: Any, theme: Theme, *, is_ours: bool) -> dict[str, str]:
    """Each colour of the palette as DrawingML. Those that mark a cut or the current node are fixed.

    In a template, whatever the user's theme sets beats the deck's own.
    """
    if is_ours:
        chosen = {name for name, _ in theme.colours if name not in _SLOTS}
        palette, slots = theme.palette, dict(_SLOTS)
    else:
        chosen = {name for name, _ in theme.colours} - {"paper"}
        palette, slots = _from_template(layout, theme)
    colours = {name: _fixed(rgb) for name, rgb in palette.items()}
    linked = {name: f'<a:schemeClr val="{slot}"/>' for name, slot in slots.items()}
    for name, share in _GREYS.items():
        alpha = f'<a:alpha val="{share}000"/>'
        linked[name] = f'<a:schemeClr val="{slots["ink"]}">{alpha}</a:schemeClr>'
    return colours | {name: xml for name, xml in linked.items() if name not in chosen}


def _from_template(layout: Any, theme: Theme) -> tuple[dict[str, str], dict[str, str]]:
    """The palette that suits the slide's background, and the slots that the deck has for it."""
    scheme = _scheme(layout)
    paper, slots = scheme["bg1"], dict(_SLOTS)
    fills = "p:cSld/p:bg/p:bgRef/* | p:cSld/p:bg/p:bgPr/a:solidFill/*"
    for fill in [*layout.element.xpath(fills), *layout.slide_master.element.xpath(fills)][:1]:
        if fill.get("val") in scheme:
            paper, slots["paper"] = scheme[fill.get("val")], fill.get("val")
        elif rgb := _rgb(fill):
            paper = rgb
            del slots["paper"]

    def legible_on(ground: str) -> str:
        return max(("tx1", "bg1"), key=lambda slot: contrast(scheme[slot], ground))

    own = {name: rgb for name, rgb in theme.colours if name != "paper"}
    slots["ink"] = legible_on(paper)
    for name in ("max", "min"):
        slots[f"on-{name}"] = legible_on(own.get(name) or scheme[slots[name]])
    is_dark = contrast(paper, "#FFFFFF") > contrast(paper, "#000000")
    return PALETTES["dark" if is_dark else "light"] | {"paper": paper} | own, slots


def _scheme(layout: Any) -> dict[str, str]:
    """The deck's colours as #RRGGBB, by the names that a slide uses."""
    master, light = layout.slide_master, PALETTES["light"]
    theme = parse_xml(master.part.part_related_by(RELATIONSHIP_TYPE.THEME).blob)
    slots = {slot.tag.rpartition("}")[2]: slot for slot in theme.iterfind(".//{*}clrScheme/*")}
    found = {name: rgb for name, slot in slots.items() if len(slot) and (rgb := _rgb(slot[0]))}
    maps = layout.element.xpath(".//a:overrideClrMapping") + master.element.xpath("p:clrMap")
    names = dict(maps[0].attrib) if maps else {}
    mapped = {name: found[slot] for name, slot in names.items() if slot in found}
    return {slot: light[name] for name, slot in _SLOTS.items()} | found | mapped


def _rgb(colour: Any) -> str | None:
    digits = colour.get("lastClr") or colour.get("val") or ""
    return f"#{digits}" if re.fullmatch("[0-9A-Fa-f]{6}", digits) else None


def _fixed(rgb: str) -> str:
    return f'<a:srgbClr val="{rgb[1:]}"/>'
