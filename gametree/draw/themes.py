"""How each role is painted. Shape, line or text carries a meaning; colour only repeats it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

_LIGHT = {
    "paper": "#FFFFFF",
    "ink": "#1A1A1A",
    "edge": "#595959",
    "muted": "#6B6B6B",
    "max": "#0B4F8A",
    "on-max": "#FFFFFF",
    "min": "#F0A030",
    "on-min": "#1A1A1A",
    "chance": "#E8E8E8",
    "halo": "#FFE94D",
    "fresh": "#FFF6B0",
    "cut": "#A3200F",
    "highlight": "#B0177E",
    "frame": "#1F57C3",
    "felt": "#2E8B57",
    "red-disc": "#D3261B",
    "yellow-disc": "#FFD21F",
    "square": "#E9D7B9",
    "dark-square": "#BE9668",
    "white": "#FFFFFF",
    "black": "#1A1A1A",
}
PALETTES = {
    "light": _LIGHT,
    "dark": _LIGHT
    | {
        "paper": "#111111",
        "ink": "#F2F2F2",
        "edge": "#A6A6A6",
        "muted": "#9E9E9E",
        "max": "#1A5FA0",
        "chance": "#3D3D3D",
        "fresh": "#574D00",
        "cut": "#FF8573",
        "highlight": "#FF8AD8",
    },
    "print": _LIGHT
    | {
        "ink": "#000000",
        "edge": "#404040",
        "muted": "#595959",
        "max": "#333333",
        "min": "#D9D9D9",
        "on-min": "#000000",
        "chance": "#FFFFFF",
        "halo": "#D9D9D9",
        "fresh": "#E6E6E6",
        "cut": "#000000",
        "highlight": "#000000",
        "frame": "#A6A6A6",
        "felt": "#BFBFBF",
        "red-disc": "#000000",
        "yellow-disc": "#FFFFFF",
        "square": "#FFFFFF",
        "dark-square": "#BFBFBF",
    },
}
DASHES = (9, 7)
DARK_PAGE = ':is(body[data-jp-theme-light="false"], body.vscode-dark, html[theme="dark"])'  # CSS
THICKNESSES = (2, 4, 7, 11, 16, 22)  # of edges that say how often they were taken
_SERIES = ("ink", "cut", "highlight", "edge")  # the lines of a plot


@dataclass(frozen=True)
class Theme:
    """One of the palettes, with a user's changes."""

    base: str = "light"
    colours: tuple[tuple[str, str], ...] = ()  # those that differ from the base, as #RRGGBB
    font_size: float = 30  # of names, in pixels of a slide; values are a fifth larger
    names: bool = True
    rows: bool = True

    @property
    def scale(self) -> float:
        """A scene is laid out with the usual text, and then scaled by this."""
        return self.font_size / Theme.font_size

    @property
    def slack(self) -> float:
        """How much to enlarge nodes and gaps, so that the scaling changes only the text."""
        return 1 / self.scale

    @cached_property
    def palette(self) -> dict[str, str]:
        return PALETTES[self.base] | dict(self.colours)


AnyTheme: TypeAlias = str | Theme  # a palette's name will do


def theme_of(theme: AnyTheme | None) -> Theme:
    """A theme from a palette's name. None is the light one."""
    return theme if isinstance(theme, Theme) else _PLAIN[theme or "light"]


def palette_of(theme: AnyTheme | None) -> dict[str, str]:
    return theme_of(theme).palette


def css_variables(name: str) -> str:
    """A palette as CSS declarations, such as "--gt-ink:#1A1A1A;"."""
    return "".join(f"--gt-{key}:{colour};" for key, colour in PALETTES[name].items())


_PLAIN = {name: Theme(name) for name in PALETTES}


class Style(NamedTuple):
    """The colours and the line of a role. A text is painted with its fill.

    Joins are round, and so are the ends of solid lines.
    """

    fill: str | None = None
    stroke: str | None = None
    width: float = 3
    dashed: bool = False


STYLES = {
    # Nodes and the text in them
    "max": Style("max", "ink"),
    "min": Style("min", "ink"),
    "chance": Style("chance", "ink"),
    "leaf": Style("paper", "ink"),
    "unread": Style("paper", "muted", 2),
    "fresh": Style("fresh", "ink", 5),
    "pruned": Style("paper", "muted", 2.5, dashed=True),
    "max-value": Style("on-max"),
    "min-value": Style("on-min"),
    "value": Style("ink"),
    "muted-value": Style("muted"),
    # Beside them
    "name": Style("edge"),
    "row": Style("ink"),
    "tag": Style("paper", "ink", 2),
    "tag-text": Style("ink"),
    "halo-rim": Style("ink", "ink", 24),
    "halo": Style("halo", "halo", 19),
    "pointer": Style("cut"),
    "fold": Style("chance", "edge", 2),
    "fold-text": Style("ink"),
    "caption": Style("ink"),
    "highlight": Style(None, "highlight", 7),
    "note": Style("highlight"),
    "count": Style("ink"),
    # Around an exported tree
    "title": Style("ink"),
    "heading": Style("ink"),
    "footnote": Style("edge"),
    "code": Style("ink"),
    "code-line": Style("fresh"),
    "code-arrow": Style("ink"),
    "answer-box": Style("paper", "ink", 2),
    "answer": Style("ink"),
    # Edges and what lies on them
    "edge": Style(None, "edge"),
    "pruned-edge": Style(None, "muted", 2.5, dashed=True),
    "path-rim": Style(None, "ink", 11),
    "path": Style(None, "halo", 6),
    "best": Style(None, "ink", 10),
    "cross": Style(None, "cut", 6),
    "patch": Style("paper"),
    "move": Style("ink"),
    "probability": Style("ink"),
    **{f"visits-{width}": Style(None, "edge", width) for width in THICKNESSES},
    **{f"series-{n}": Style(None, colour, 7 - n) for n, colour in enumerate(_SERIES, 1)},
    **{f"series-{n}-name": Style(colour) for n, colour in enumerate(_SERIES, 1)},
    # The plot of x
    "grid": Style(None, "chance", 2),
    "first-curve": Style(None, "frame", 6),
    "second-curve": Style(None, "red-disc", 6, dashed=True),
    "third-curve": Style(None, "felt", 3.5),
    "fourth-curve": Style(None, "muted", 3.5, dashed=True),
    # Boards
    "board": Style("paper", "ink", 2),
    "rule": Style(None, "edge", 1.5),
    "marked": Style("fresh"),
    "marked-square": Style("halo"),
    "piece": Style("ink"),
    "x-disc": Style("max", "ink", 1),
    "o-disc": Style("min", "ink", 1),
    "x-letter": Style("on-max"),
    "o-letter": Style("on-min"),
    "frame": Style("frame"),
    "felt": Style("felt"),
    "felt-rule": Style(None, "black", 1),
    "black-disc": Style("black", "black", 1),
    "white-disc": Style("white", "black", 1),
    "hole": Style("paper"),
    "red-disc": Style("red-disc", "white", 1),
    "yellow-disc": Style("yellow-disc", "black", 1),
    "square": Style("square"),
    "dark-square": Style("dark-square"),
    "white-piece": Style("white"),
    "black-piece": Style("black"),
    "board-line": Style(None, "cut", 3),
    "disc-line": Style(None, "black", 5),
    "disc-line-core": Style(None, "white", 2),
    "marked-disc": Style(None, "white", 3),
    "board-rim": Style(None, "ink", 2),
}

# The roles of a node's own shape, from the back, and of the value written in it.
BODIES = ("max", "min", "chance", "leaf", "unread", "pruned", "fresh")
VALUES = ("max-value", "min-value", "value", "muted-value")


def style_of(role: str, theme: AnyTheme) -> Style:
    """A role's style with its colours as #RRGGBB."""
    style, colours = STYLES[role], palette_of(theme)
    return style._replace(
        fill=style.fill and colours[style.fill], stroke=style.stroke and colours[style.stroke]
    )
