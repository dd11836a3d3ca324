"""`gt.plot`: the curves of x_curves.py, as a matplotlib figure."""

import re
from io import BytesIO, StringIO
from itertools import cycle
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke
from matplotlib.ticker import MaxNLocator

from gametree.draw.options import Look
from gametree.draw.svg import image_tag
from gametree.draw.themes import AnyTheme, palette_of, theme_of
from gametree.export.mpl import painting
from gametree.extras.editor.leaf_x import finite
from gametree.extras.editor.x_curves import (
    DESCRIPTION,
    Curve,
    bends,
    curves_between,
    if_infinite,
    name_places,
    x_stops,
)
from gametree.tree.game_tree import GameTree
from gametree.tree.values import Number, pretty

_COLOURS = ("#2B76BD", "#C25E00", "#23875A", "#A257B8")  # each shows on white and on black
_DASHES = ("solid", (0, (12, 6)), (0, (4, 4)), (0, (18, 4, 4, 4)), (0, (26, 8)))
_TEXT = 20  # points, on a figure as wide as a slide's half


class Plot(Figure):
    """A figure that pyplot does not know of, so that a notebook shows it exactly once."""

    def _repr_png_(self) -> tuple[bytes, dict[str, Any]]:
        file = BytesIO()
        with painting():
            self.savefig(file, format="png", dpi=150, metadata={"Software": None})
        return file.getvalue(), {"width": round(90 * self.get_figwidth()), "alt": self.get_label()}

    def _repr_html_(self) -> str:
        return image_tag(
            following_svg(self), round(90 * self.get_figwidth()), str(self.get_label())
        )


def following_svg(figure: Figure) -> str:
    """SVG in which the light theme's colours are variables, so that a dark page can change them."""
    file = StringIO()
    settings: Any = {"svg.fonttype": "path", "svg.hashsalt": "gametree"}
    with painting(), rc_context(settings):
        figure.savefig(file, format="svg", metadata={"Date": None, "Creator": None})
    svg = file.getvalue()
    light = palette_of("light")
    if not all(light[name].lower() in svg for name in ("paper", "ink")):
        return svg
    for name in ("paper", "ink", "chance"):
        paint = rf"(<[^<>]*?(?:fill|stroke): ){light[name]}"
        for _ in ("fill", "stroke"):
            svg = re.sub(paint, rf"\1var(--gt-{name})", svg, flags=re.IGNORECASE)
    return svg


def plot(
    tree: GameTree, *, x: Number | None = None, depth: int | None = None, theme: Any = "light"
) -> Figure:
    """A matplotlib figure of the root's value, and each move's, against the leaf x.

    `x` marks one value. `theme` is "light", "dark", "print" or your own, as for `gt.save`.

    >>> import gametree as gt
    >>> figure = gt.plot(gt.build("[[4, 6], [x, 7]]"))
    >>> [line.get_label() for line in figure.axes[0].lines]
    ['root', 'B', 'C']
    """
    theme = Look(theme=theme).theme
    marked = [] if x is None else [finite(x)]
    stops = x_stops(tree, [*bends(tree, depth), *marked])
    figure = figure_between(tree, stops[0], stops[-1], depth, theme)
    for at in marked:
        ink = palette_of(theme)["ink"]
        figure.axes[0].axvline(float(at), color=ink, linewidth=2, linestyle=(0, (4, 2)))
        figure.axes[0].set_xlabel(f"x = {pretty(at)}")
    return figure


def figure_between(
    tree: GameTree,
    low: Number,
    high: Number,
    depth: int | None = None,
    theme: AnyTheme | None = None,
) -> Figure:
    colours = palette_of(theme)
    root, *moves = curves_between(tree, low, high, depth)
    with painting():
        figure = Plot((8, 4.8), facecolor=colours["paper"], layout="constrained")
        figure.set_label(DESCRIPTION)
        axes = figure.add_subplot(facecolor="none", xlim=(float(low), float(high)))
        _dress(axes, colours)
        rim = withStroke(linewidth=15, foreground=colours["ink"], capstyle="butt")
        axes.plot(*root[1:], label="root", color=colours["halo"], lw=11, path_effects=[rim])
        inks = cycle([colours["ink"]] if theme_of(theme).base == "print" else _COLOURS)
        for move, ink, dashes in zip(moves, inks, cycle(_DASHES), strict=False):
            axes.plot(*move[1:], label=move.name, color=ink, linewidth=4, linestyle=dashes)
        _name_lines(axes, moves, colours["ink"])
        figure.legend(
            axes.lines[:1],
            [f"root's value{if_infinite(root)}"],
            loc="outside upper center",
            frameon=False,
            fontsize=_TEXT,
            labelcolor=colours["ink"],
            borderpad=0.15,
        )
    return figure


def _dress(axes: Axes, colours: dict[str, str]) -> None:
    axes.set_xlabel("x", fontsize=_TEXT, color=colours["ink"], fontweight="bold")
    axes.tick_params(labelsize=_TEXT, colors=colours["ink"], width=2, length=6)
    axes.grid(color=colours["chance"], linewidth=1.5)
    axes.margins(y=0.1)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        axis.get_offset_text().set_fontsize(_TEXT)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set(color=colours["ink"], linewidth=2)


def _name_lines(axes: Axes, moves: list[Curve], ink: str) -> None:
    for move, end, height in name_places(moves, *axes.get_ylim()):
        axes.annotate(
            move.name + if_infinite(move),
            (1, end),
            (1.05, height),
            xycoords="axes fraction",
            arrowprops=None
            if if_infinite(move)
            else {"arrowstyle": "-", "color": ink, "relpos": (0, 0.5), "patchA": None},
            color=ink,
            fontsize=_TEXT,
            fontweight="bold",
            verticalalignment="center",
            parse_math=False,
        )
