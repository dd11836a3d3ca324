"""The root's value, and each move's, against x: the curves, and the picture over the slider."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import cycle, pairwise
from typing import Any, NamedTuple

from gametree.draw.scene import Box, Picture, Point, Shape
from gametree.draw.text import TEXT_SIZE, text_at, width_of
from gametree.extras.editor.intervals import Span
from gametree.extras.editor.leaf_x import Linear, curves
from gametree.tree.game_tree import GameTree, name_of
from gametree.tree.values import Number, pretty, simplify
from gametree.tree.wording import printable

DESCRIPTION = "The value of the root, and of each move, against x."
_MOST_NAMES = 7
_LONGEST_NAME = 18
_FRAME, _GAP = (400, 330), 14
_ROLES = ("first-curve", "second-curve", "third-curve", "fourth-curve")


class Curve(NamedTuple):
    name: str
    xs: list[float]
    ys: list[float]


def bends(tree: GameTree, depth: int | None = None) -> list[Number]:
    """The values of x at which some player's choice changes."""
    return [span.low for span, _ in curves(tree, depth)[tree.root][1:]]


def x_stops(tree: GameTree, also: Sequence[Number]) -> list[Number]:
    """Round values of x, evenly spaced, from below every leaf and all of `also` to above them."""
    values = [data.get("value") for node, data in tree.nodes(data=True) if not tree.succ[node]]
    numbers = [Fraction(n) for n in (*values, *also) if isinstance(n, int | Fraction)]
    low, high = min(numbers, default=Fraction(0)), max(numbers, default=Fraction(0))
    width = high - low or Fraction(10)
    unit = Fraction(10) ** math.floor(math.log10(width / 30))
    step = next(unit * n for n in (1, 2, 5, 10, 20) if width <= 30 * unit * n)
    if step < 1 and all(number.denominator == 1 for number in numbers):
        step = Fraction(1, 2)
    spare = max(4, math.ceil(width / step / 4))
    first, last = math.floor(low / step) - spare, math.ceil(high / step) + spare
    return [simplify(n * step) for n in range(first, last + 1)]


def curves_between(tree: GameTree, low: Number, high: Number, depth: int | None) -> list[Curve]:
    """The root's, and then each move's."""
    found = curves(tree, depth).items()
    return [_line(_name(tree, node), pieces, low, high) for node, pieces in found]


def _name(tree: GameTree, node: str) -> str:
    name = printable(tree.succ[tree.root].get(node, {}).get("move", name_of(tree, node)))
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"


def _line(name: str, pieces: list[tuple[Span, Any]], low: Number, high: Number) -> Curve:
    line = Curve(name, [], [])
    for span, value in pieces:
        start, end = max(span.low, low), min(span.high, high)
        for x in (start, end)[bool(line.xs) :] if start < end else ():
            line.xs.append(float(x))
            line.ys.append(float(value.at(x) if isinstance(value, Linear) else value))
    return line


def if_infinite(line: Curve) -> str:
    """An infinite value is the same for every x, and has no line."""
    return f" = {pretty(line.ys[0])}" if math.isinf(line.ys[0]) else ""


def name_places(
    moves: list[Curve], bottom: float, top: float
) -> Iterator[tuple[Curve, float, float]]:
    """Where each line ends, from 0 to 1, and its name: there, or as near as the others let it."""
    named = sorted(moves, key=lambda move: move.ys[0] == move.ys[-1])[:_MOST_NAMES]
    named.sort(key=lambda move: (move.ys[-1], move.ys[0]))
    gap, height = 0.12, -1.0
    for place, move in enumerate(named):
        end = min(max((move.ys[-1] - bottom) / (top - bottom), 0), 1)
        height = min(max(end, height + gap), 1 - gap * (len(named) - 1 - place))
        yield move, end, height


def curves_picture(
    tree: GameTree, low: Number, high: Number, depth: int | None
) -> tuple[Picture, Box]:
    """The plot, and the box within its axes."""
    root, *moves = curves_between(tree, low, high, depth)
    ys = [y for curve in (root, *moves) for y in curve.ys if math.isfinite(y)] or [0]
    spare = (max(ys) - min(ys)) / 10 or max(1, abs(ys[0]) / 10)
    bottom, top = min(ys) - spare, max(ys) + spare
    rows = _ticks(bottom, top, 6)
    left = 2 * _GAP + max(width_of(pretty(y)) for y in rows)
    frame = Box(left, 2 * TEXT_SIZE, left + _FRAME[0], 2 * TEXT_SIZE + _FRAME[1])
    widest = max(width_of(pretty(x)) for x in _ticks(low, high, 6))
    columns = _ticks(low, high, max(2, min(6, int(_FRAME[0] / (widest + _GAP)))))

    def at(x: Number, y: Number) -> Point:
        across, up = float((x - low) / (high - low)), (y - bottom) / (top - bottom)
        return left + across * _FRAME[0], frame.bottom - up * _FRAME[1]

    def drawn(curve: Curve, role: str) -> list[Shape]:
        points = (at(x, y) for x, y in zip(curve.xs, curve.ys, strict=True) if math.isfinite(y))
        return [Shape("line", role, ends) for ends in pairwise(points)]

    shapes = []
    for x in columns:
        shapes.append(Shape("line", "grid", (at(x, bottom), at(x, top))))
        shapes.append(text_at(at(x, 0)[0], frame.bottom + TEXT_SIZE, pretty(x), "row", TEXT_SIZE))
    for y in rows:
        shapes.append(Shape("line", "grid", (at(low, y), at(high, y))))
        shapes.append(
            text_at(left - _GAP, at(low, y)[1], pretty(y), "row", TEXT_SIZE, anchor="end")
        )
    corners = (at(low, top), at(low, bottom), at(high, bottom))
    shapes += [Shape("line", "edge", ends) for ends in pairwise(corners)]
    key = (left + _GAP, TEXT_SIZE * 0.8), (left + 5 * _GAP, TEXT_SIZE * 0.8)
    for role in ("halo-rim", "halo"):
        shapes += [*drawn(root, role), Shape("line", role, key)]
    legend = f"root's value{if_infinite(root)}"
    shapes.append(text_at(left + 7 * _GAP, key[0][1], legend, "row", TEXT_SIZE, anchor="start"))
    shapes += [shape for move, role in zip(moves, cycle(_ROLES)) for shape in drawn(move, role)]
    names_at, right = frame.right + 2.5 * _GAP, frame.right + widest / 2
    for move, end, height in name_places(moves, bottom, top):
        name, y = move.name + if_infinite(move), frame.bottom - height * _FRAME[1]
        if not if_infinite(move):
            start = frame.right + _GAP, frame.bottom - end * _FRAME[1]
            shapes.append(Shape("line", "rule", (start, (names_at - 4, y))))
        shapes.append(text_at(names_at, y, name, "row", TEXT_SIZE, bold=True, anchor="start"))
        right = max(right, names_at + width_of(name, bold=True))
    return Picture(right + 4, frame.bottom + 2 * TEXT_SIZE, shapes, DESCRIPTION), frame


def _ticks(low: Number, high: Number, most: int) -> list[Number]:
    """Round numbers within a range: at least one."""
    start, span = Fraction(low), Fraction(high) - Fraction(low)
    unit = Fraction(10) ** math.floor(math.log10(span / most))
    step = next(unit * n for n in (1, 2, 5, 10, 20) if span <= most * unit * n)
    counts = range(math.ceil(start / step), math.floor((start + span) / step) + 1)
    return [simplify(n * step) for n in counts] or [low]
