"""The slider for x: its stops, and the plot above it. The site has no matplotlib to draw it."""

import math
from fractions import Fraction
from itertools import pairwise
from typing import Any

from gametree.draw.scene import Box, Picture, Point, Shape
from gametree.draw.svg import FOLLOWING, to_svg
from gametree.draw.text import TEXT_SIZE, text_at, width_of
from gametree.extras.editor.chart import DESCRIPTION, Chart, round_step, x_stops
from gametree.extras.editor.leaf_x import bends
from gametree.extras.editor.unknown import letter_of, range_of_x
from gametree.search.settings import Settings
from gametree.tree.errors import GameTreeError
from gametree.tree.game_tree import GameTree
from gametree.tree.values import INF, Number, pretty, simplify

_WIDTH, _HEIGHT = 400, 330  # inside the axes
_GAP = 14
_MOST_TICKS = 6


def slider_form(tree: GameTree, settings: Settings, x: Number) -> dict[str, Any]:
    """What edit_slider.js shows. A tree with unknown leaves has a slider and no plot."""
    try:
        corners, has_plot = bends(tree, settings.depth), True
    except GameTreeError:
        corners, has_plot = [], False
    low, high = range_of_x(tree, settings.bounds)
    ends = [end for end in (low, high) if -INF < end < INF]
    stops = x_stops(tree, ends if len(ends) == 2 else [x, *corners, *ends])
    stops = sorted({*ends, *(stop for stop in stops if low < stop < high)})
    form = {"letter": letter_of(tree), "stops": [(float(stop), pretty(stop)) for stop in stops]}
    if not has_plot or len(stops) == 1:
        return form
    picture, axes = _draw_chart(Chart(tree, settings.depth, stops, corners))
    corner = [axes.left / picture.width, 1 - axes.bottom / picture.height]
    size = [_WIDTH / picture.width, _HEIGHT / picture.height]
    return {**form, "svg": to_svg(picture, FOLLOWING), "frame": corner + size}


def _draw_chart(chart: Chart) -> tuple[Picture, Box]:
    """The picture of a chart, and the box inside its axes."""
    low, high, bottom, top = chart.xs[0], chart.xs[-1], chart.bottom, chart.top
    rows = _ticks(bottom, top, _MOST_TICKS)
    widest = max(width_of(pretty(x)) for x in _ticks(low, high, _MOST_TICKS))
    columns = _ticks(low, high, max(2, min(_MOST_TICKS, int(_WIDTH / (widest + _GAP)))))
    left = 2 * _GAP + max(width_of(pretty(y)) for y in rows)
    axes = Box(left, 2 * TEXT_SIZE, left + _WIDTH, 2 * TEXT_SIZE + _HEIGHT)
    shapes: list[Shape] = []

    def at(x: Number, y: Number, dx: float = 0, dy: float = 0) -> Point:
        across, up = float((x - low) / (high - low)), (y - bottom) / (top - bottom)
        return axes.left + across * _WIDTH + dx, axes.bottom - up * _HEIGHT + dy

    def draw(role: str, *points: Point) -> None:
        shapes.extend(Shape("line", role, ends) for ends in pairwise(points))

    def write(text: str, place: Point, **style: Any) -> None:
        shapes.append(text_at(*place, text, "row", TEXT_SIZE, **style))

    for x in columns:
        draw("grid", at(x, bottom), at(x, top))
        write(pretty(x), at(x, bottom, dy=TEXT_SIZE))
    for y in rows:
        draw("grid", at(low, y), at(high, y))
        write(pretty(y), at(low, y, dx=-_GAP), anchor="end")
    draw("edge", at(low, top), at(low, bottom), at(high, bottom))
    legend_y = 0.8 * TEXT_SIZE
    write(chart.root.label, (left + 7 * _GAP, legend_y), anchor="start")
    rim = chart.root._replace(role="halo-rim")
    for curve in (rim, chart.root):
        draw(curve.role, (left + _GAP, legend_y), (left + 5 * _GAP, legend_y))
    for curve in (rim, chart.root, *chart.moves):
        if curve.is_finite:
            draw(curve.role, *map(at, chart.xs, curve.ys))
    beyond = widest / 2  # how far the texts reach to the right of the axes
    for move, y in chart.place_names():
        if move.is_finite:
            draw("rule", at(high, move.ys[-1], dx=_GAP), at(high, y, dx=2.5 * _GAP - 4))
        write(move.label, at(high, y, dx=2.5 * _GAP), bold=True, anchor="start")
        beyond = max(beyond, 2.5 * _GAP + width_of(move.label, bold=True))
    return Picture(axes.right + beyond + 4, axes.bottom + 2 * TEXT_SIZE, shapes, DESCRIPTION), axes


def _ticks(low: Number, high: Number, most: int) -> list[Number]:
    """Round numbers within a range. There is at least one."""
    start, end = Fraction(low), Fraction(high)
    step = round_step(end - start, most)
    counts = range(math.ceil(start / step), math.floor(end / step) + 1)
    return [simplify(count * step) for count in counts] or [low]
