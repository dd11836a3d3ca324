"""A LaTeX file that compiles as it is, and can also be `\\input`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from textwrap import indent

from gametree.draw.compose import compose
from gametree.draw.page import HEIGHT, POINTS, WIDESCREEN, WIDTH, Canvas
from gametree.draw.scene import Picture
from gametree.draw.themes import DASHES, STYLES, AnyTheme, palette_of
from gametree.export.painters import FileOptions, Painting
from gametree.export.storyboard import Storyboard
from gametree.export.tex_escape import to_tex
from gametree.export.tikz import INSIDE, UNIT, TikzPainter, points, style_name
from gametree.tree.errors import GameTreeError

_LONGEST = 16_000  # points; TeX has no greater length
_OVERLAYS = 12
_TITLE_HEIGHT = 36  # points that a Beamer theme takes for a frame's title
_UNDER_TITLE = Canvas(WIDTH, HEIGHT - 100, WIDESCREEN.area._replace(bottom=HEIGHT - 110))

_OPENING = r"""% Made by gametree. Run pdflatex on it, or \input it in a @host@ with tikz.
\expandafter\ifx\csname @nodocument\endcsname\relax % already inside a document
  \def\gtfinish{}%
\else
@preamble@
\fi
\begingroup % so that no style or colour leaks out
\IfFileExists{t1lmss.fd}{\def\gtfamily{lmss}}{\def\gtfamily{cmss}}% Latin Modern, if installed
"""
_FRAME_PREAMBLE = r"""  \documentclass[aspectratio=169]{beamer}
  \usepackage{tikz}
  \usefonttheme{professionalfonts}
  \setbeamersize{text margin left=3mm, text margin right=3mm}
  \setbeamercolor{frametitle}{fg=gt-ink}
  \setbeamerfont{frametitle}{series=\bfseries}
  \setbeamertemplate{frametitle}[default][center]
  \setbeamertemplate{navigation symbols}{}
  \def\gtfinish{\end{document}}
  \begin{document}%"""
_PICTURE_PREAMBLE = r"""  \documentclass{article}
  \usepackage{tikz}
  \newsavebox\gtpage % the picture is set in this box, and the page takes the box's size
  \def\gtfinish{\egroup
    \ifdefined\pagewidth \let\pdfpagewidth\pagewidth \let\pdfpageheight\pageheight \fi % LuaTeX
    \pdfpagewidth=\wd\gtpage \pdfpageheight=\dimexpr\ht\gtpage+\dp\gtpage\relax
    \hoffset=-1in \voffset=-1in \shipout\box\gtpage \end{document}}
  \begin{document}%
  \linewidth=16000pt \textheight=16000pt \setbox\gtpage=\hbox\bgroup"""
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
_FONT = r"\fontencoding{T1}\fontfamily{\gtfamily}"
_EXTRAS = {
    "tag": r"anchor=west, align=left, inner sep=2.3pt, font=\bfseries",
    "fold": "rounded corners=4pt, inner sep=3pt",
    "move": "fill=gt-paper, rounded corners=2pt, inner sep=1.5pt",
    "path": f"preaction={{draw=gt-ink, solid, line width={points(STYLES['path-rim'].width)}}}",
}
_TEXTS = ("name", "move")
_HELPERS = [
    r"on/.code 2 args={\only<#1>{\pgfkeysalso{#2}}}",
    "size/.style 2 args={minimum width=#1, minimum height=#2, align=none, text height=8.4pt,\n"
    r"    text depth=0pt, font=\fontsize{12}{12}\bfseries\boldmath}",
    "value lower/.style={text height=7pt+2*#1}",
    "value higher/.style={text depth=2*#1}",
    "current/.style={preaction={halo rim}, preaction={halo}}",
    r"cut/.pic={\path[cross] (-11,-11) -- (11,11) (-11,11) -- (11,-11);}",
    r"arrow/.pic={\path[pointer] (0,0) -- (-28,-20) |- (-58,-7) |- (-28,7) -- (-28,20) -- cycle;}",
]


def paint_tex(story: Storyboard, options: FileOptions) -> Painting:
    """A search is a Beamer frame with an overlay a step; a tree or one step is a picture."""
    is_frame = story.step_count > 1
    canvas = _UNDER_TITLE if story.look.page_title else WIDESCREEN
    untitled = replace(story.look, title=None)
    steps = compose(story.panes, untitled, canvas) if is_frame else compose(story.panes, story.look)
    pictures = list(options.with_progress(steps))
    if max(pictures[0].width, pictures[0].height) * UNIT > _LONGEST:
        raise GameTreeError("This tree is larger than TeX can measure. Fold it with fold=.")
    # TeX reads all of a frame for each overlay, and in the view of a line little of it shows.
    is_long = any(pane.scene.view == "line" for pane in story.panes)
    most, forms, lines = _OVERLAYS if is_long else len(pictures), dict[str, str](), list[str]()
    for start in range(0, len(pictures), most):
        part = pictures[start : start + most]
        drawing = list(TikzPainter(story.parents, part, forms).lines())
        lines += (
            _frame(story, part, drawing, options.transparent)
            if is_frame
            else _figure(story, part[0], drawing, options.transparent)
        )
    body = "\n".join(lines)
    opening = _OPENING.replace("@host@", "Beamer talk" if is_frame else "document")
    text = (
        opening.replace("@preamble@", _FRAME_PREAMBLE if is_frame else _PICTURE_PREAMBLE)
        + "".join(f"{line}%\n" for line in _definitions(story.theme, forms, body))
        + f"%\n{body}\n\\endgroup\n\\gtfinish\n"
    )
    return Painting([text.encode()], steps.page if is_frame else None)


def _definitions(theme: AnyTheme, forms: dict[str, str], body: str) -> Iterator[str]:
    """The shapes, colours and styles that the body uses."""
    used = _options(body + " ".join(forms))
    helpers = [line for line in _HELPERS if line.split("/")[0] in used]
    used |= _options(" ".join(helpers))
    styles = [_style(role) for role in STYLES if style_name(role) in used]
    styles += helpers + [f"{name}/.style={{{options}}}" for options, name in forms.items()]
    colours = set(re.findall(r"gt-([\w-]+)", body + " ".join(styles)))
    for name, colour in palette_of(theme).items():
        if name in colours:
            yield rf"\definecolor{{gt-{name}}}{{HTML}}{{{colour[1:]}}}"
    yield "\\tikzset{\n" + "".join(f"  {style},\n" for style in styles) + "}"
    yield _SHAPES
    for kind, path in _PATHS.items():
        if any(name.startswith(kind) for name in forms.values()):
            yield rf"\gtshape{{{kind}}}{{{path}}}"
    yield r"\pgfdeclarelayer{edges}\pgfsetlayers{edges,main}"
    if r"\gtmissing" in body:
        yield r"\def\gtmissing#1{?}% pdflatex has no such letter"


def _options(source: str) -> set[str]:
    """All that might be a style's name."""
    return {word.strip() for word in re.split(r"[][{},=]", source)}


def _style(role: str) -> str:
    style, options = STYLES[role], []
    if role in _TEXTS:
        options.append(f"text=gt-{style.fill}")
    elif style.fill:
        options.append(f"fill=gt-{style.fill}")
    if style.stroke:
        dashes = f"dash pattern=on {points(DASHES[0])} off {points(DASHES[1])}, line cap=butt"
        options += [f"draw=gt-{style.stroke}", f"line width={points(style.width)}"]
        options += [dashes] * style.dashed
    options += [f"text=gt-{INSIDE[role]}"] if role in INSIDE else []
    options += [_EXTRAS[role]] if role in _EXTRAS else []
    return f"{style_name(role)}/.style={{{', '.join(options)}}}"


def _picture(picture: Picture, drawing: list[str]) -> Iterator[str]:
    yield r"\resizebox{\gtwidth}{!}{" + _FONT + r"\fontsize{10}{12}\selectfont"
    yield r"\begin{tikzpicture}[x=1pt/3, y=-1pt/3, line join=round, line cap=round, text=gt-ink,"
    yield "    inner sep=0pt, outer sep=0pt, align=center]"
    yield rf"  \useasboundingbox {_outline(picture)}"
    yield from (indent(line, "  ") for line in drawing)
    yield r"\end{tikzpicture}}%"


def _width(story: Storyboard, usual: str, aspect: float, room: str) -> str:
    wish = f"{story.look.width * POINTS:g}bp" if story.look.width else usual
    # Dividing by the larger side keeps a flat tree's sums within TeX's range.
    fits = rf"{aspect:.3f}*min({room}, \linewidth/{aspect:.3f})"
    return rf"\pgfmathsetlengthmacro\gtwidth{{min({wish}, {fits})}}% the picture's width"


def _figure(
    story: Storyboard, still: Picture, drawing: list[str], transparent: bool
) -> Iterator[str]:
    yield _width(story, points(still.width), still.width / still.height, r"\textheight")
    ground = rf"\pgfonlayer{{edges}}\fill[gt-paper] {_outline(still)}\endpgfonlayer"
    yield from _picture(still, drawing if transparent else [ground, *drawing])


def _frame(
    story: Storyboard, slides: list[Picture], drawing: list[str], transparent: bool
) -> Iterator[str]:
    """The captions are part of the picture, so in any talk they shrink with the tree."""
    if not transparent:
        yield r"\setbeamercolor{background canvas}{bg=gt-paper}"
    yield rf"\begin{{frame}}<1-{len(slides)}>"
    if story.look.page_title:
        yield rf"\frametitle{{{_FONT}\selectfont {to_tex(story.look.page_title)}}}"
    yield r"\centering"
    slide = slides[0]
    room = rf"\textheight-{_TITLE_HEIGHT if story.look.page_title else 4}pt"
    yield _width(story, r"\linewidth", slide.width / slide.height, room)
    yield from _picture(slide, drawing)
    yield r"\end{frame}"


def _outline(picture: Picture) -> str:
    return f"(0,0) rectangle ({picture.width:.0f},{picture.height:.0f});"
