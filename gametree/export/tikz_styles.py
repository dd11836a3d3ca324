"""The colours, styles and node shapes that stand at the top of a LaTeX file."""

import re
from collections.abc import Iterator

from gametree.draw.themes import DASHES, STYLES, AnyTheme, palette_of

UNIT = 1 / 3  # points to a unit of a picture, which makes names 10 pt and values 12 pt
TEXT_COLOURS = {"max": "on-max", "min": "on-min", "unread": "muted", "pruned": "muted"}
_RENAMED = {"name": "node name", "path": "search path"}  # TikZ has keys of these names


def style_name(role: str) -> str:
    return _RENAMED.get(role, role.replace("-", " "))


def points(length: float) -> str:
    return f"{round(length * UNIT, 1):g}pt"


# TikZ's own triangles grow to fit their text, and its libraries cannot be loaded inside a figure.
_SHAPES = r"""% Outlines in a node's box: x is left, centre or right; y is top, middle or bottom
\def\gtfrom#1#2{\pgfpathmoveto{\pgfpoint{#1}{#2}}}%
\def\gtto#1#2{\pgfpathlineto{\pgfpoint{#1}{#2}}}%
\def\gtshape#1#2{\pgfdeclareshape{gt #1}{%
  \inheritsavedanchors[from=rectangle]\inheritanchorborder[from=rectangle]%
  \inheritanchor[from=rectangle]{center}\inheritanchor[from=rectangle]{north west}%
  \inheritanchor[from=rectangle]{north}\inheritanchor[from=rectangle]{south}%
  \inheritanchor[from=rectangle]{west}\inheritanchor[from=rectangle]{east}%
  \backgroundpath{\southwest\pgfgetlastxy\xl\yb \northeast\pgfgetlastxy\xr\yt
    \def\xc{(\xl+\xr)/2}\def\ym{(\yb+\yt)/2}#2}}}"""
_PATHS = {
    "up": r"\gtfrom\xc\yt \gtto\xr\yb \gtto\xl\yb \pgfpathclose",
    "down": r"\gtfrom\xl\yt \gtto\xr\yt \gtto\xc\yb \pgfpathclose",
    "trapezoid-up": r"\gtfrom\xl\yb \gtto{\xl+8}\yt \gtto{\xr-8}\yt \gtto\xr\yb \pgfpathclose",
    "trapezoid-down": r"\gtfrom\xl\yt \gtto{\xl+8}\yb \gtto{\xr-8}\yb \gtto\xr\yt \pgfpathclose",
    "diamond": r"\gtfrom\xc\yt \gtto\xr\ym \gtto\xc\yb \gtto\xl\ym \pgfpathclose",
    # An ellipse closes itself. Closed again, it gets a dot at its centre, like a decimal point.
    "ellipse": r"\pgfpathellipse{\pgfpoint\xc\ym}{\pgfpoint{\xr-\xc}{0}}{\pgfpoint{0}{\yt-\ym}}",
}
_EXTRAS = {
    "move": "fill=gt-paper, rounded corners=2pt, inner sep=1.5pt",
    "path": f"preaction={{draw=gt-ink, solid, line width={points(STYLES['path-rim'].width)}}}",
}
_HELPERS = [
    r"on/.code 2 args={\only<#1>{\pgfkeysalso{#2}}}",
    "size/.style 2 args={minimum width=#1, minimum height=#2, align=none, text height=8.4pt,\n"
    r"    text depth=0pt, font=\fontsize{12}{12}\bfseries\boldmath}",
    "value lower/.style={text height=7pt+2*#1}",
    "value higher/.style={text depth=2*#1}",
    "current/.style={preaction={halo rim}, preaction={halo}}",
    r"cut/.pic={\path[cross] (-11,-11) -- (11,11) (-11,11) -- (11,-11);}",
]


def define_styles(body: str, theme: AnyTheme) -> Iterator[str]:
    """The definitions of the shapes, colours and styles that a body of TikZ uses."""
    words = _split_options(body)
    helpers = [line for line in _HELPERS if line.partition("/")[0] in words]
    words |= _split_options(" ".join(helpers))
    styles = [_style(role) for role in STYLES if style_name(role) in words] + helpers
    colours = set(re.findall(r"gt-([\w-]+)", body + " ".join(styles)))
    for name, colour in palette_of(theme).items():
        if name in colours:
            yield rf"\definecolor{{gt-{name}}}{{HTML}}{{{colour[1:]}}}"
    yield "\\tikzset{\n" + "".join(f"  {style},\n" for style in styles) + "}"
    yield _SHAPES
    for kind, path in _PATHS.items():
        if f"gt {kind}" in words:
            yield rf"\gtshape{{{kind}}}{{{path}}}"
    yield r"\pgfdeclarelayer{edges}\pgfsetlayers{edges,main}"
    if r"\gtmissing" in body:
        yield r"\def\gtmissing#1{?}% pdflatex has no such letter"


def _split_options(source: str) -> set[str]:
    """Every word that might be the name of a style or a shape."""
    return {word.strip() for word in re.split(r"[][{},=]", source)}


def _style(role: str) -> str:
    style, options = STYLES[role], []
    if style.fill:
        options.append(f"{'text' if role in ('name', 'move') else 'fill'}=gt-{style.fill}")
    if style.stroke:
        options.append(f"draw=gt-{style.stroke}, line width={points(style.width)}")
        if style.dashed:
            on, off = map(points, DASHES)
            options.append(f"dash pattern=on {on} off {off}, line cap=butt")
    if role in TEXT_COLOURS:
        options.append(f"text=gt-{TEXT_COLOURS[role]}")
    if role in _EXTRAS:
        options.append(_EXTRAS[role])
    return f"{style_name(role)}/.style={{{', '.join(options)}}}"
