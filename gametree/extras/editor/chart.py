"""What the plot of x shows. plots.py gives it to matplotlib, and slider.py draws it as shapes."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import cycle
from typing import NamedTuple

from gametree.extras.editor.unknown import formulas_of, letter_of, range_of_x, substitute_x
from gametree.search.recorder import true_values
from gametree.tree.game_tree import GameTree, name_of
from gametree.tree.values import Number, pretty, simplify
from gametree.tree.wording import printable

DESCRIPTION = "The value of the root, and of each move, against the unknown."
_ROLES = ("first-curve", "second-curve", "third-curve", "fourth-curve")
_MOST_NAMES = 7
_LONGEST_NAME = 18
_NAME_HEIGHT = 0.12  # as a share of the plot's height
_MOST_STOPS = 30  # between the least leaf and the greatest


class Curve(NamedTuple):
    """One node's value at each of the chart's `xs`."""

    name: str
    role: str
    ys: list[float]

    @property
    def is_finite(self) -> bool:
        """An infinite value is the same for every x. It has no line, so its label says it."""
        return math.isfinite(self.ys[0])

    @property
    def label(self) -> str:
        return self.name if self.is_finite else f"{self.name} = {pretty(self.ys[0])}"


class Chart:
    """The curves from the first of `stops` to the last, with a corner at each of `bends`."""

    def __init__(
        self, tree: GameTree, depth: int | None, stops: Sequence[Number], bends: Sequence[Number]
    ) -> None:
        self.letter = letter_of(tree)
        low, high = stops[0], stops[-1]
        self.xs = [low, *(x for x in bends if low < x < high), high]
        searches = [true_values(substitute_x(tree, x), depth) for x in self.xs]

        def values_of(node: str) -> list[float]:
            return [float(values[node]) for values in searches]

        children = tree.children(tree.root) if depth != 0 else []
        self.root = Curve("root's value", "halo", values_of(tree.root))
        self.moves = [
            Curve(_name_move(tree, child), role, values_of(child))
            for child, role in zip(children, cycle(_ROLES))
        ]
        ys = [y for curve in (self.root, *self.moves) if curve.is_finite for y in curve.ys] or [0]
        margin = (max(ys) - min(ys)) / 10 or max(1, abs(ys[0]) / 10)
        self.bottom, self.top = min(ys) - margin, max(ys) + margin

    def place_names(self) -> Iterator[tuple[Curve, float]]:
        """Each move that is named, and the y of its name, as near its end as the others allow."""
        sloping_first = sorted(self.moves, key=lambda move: move.ys[0] == move.ys[-1])
        named = sorted(sloping_first[:_MOST_NAMES], key=lambda move: (move.ys[-1], move.ys[0]))
        gap = _NAME_HEIGHT * (self.top - self.bottom)
        lowest = self.bottom
        for count, move in enumerate(named, 1):
            highest = self.top - gap * (len(named) - count)
            y = min(max(move.ys[-1], lowest), highest)
            yield move, y
            lowest = y + gap


def x_stops(tree: GameTree, also: Sequence[Number]) -> list[Number]:
    """Round values of x, evenly spaced, around `also` and wherever a formula equals a leaf.

    Those of p cover its whole range.
    """
    if letter_of(tree) == "p":
        first, last = range_of_x(tree)
        step = round_step(Fraction(last - first), _MOST_STOPS)
        counts = range(math.floor(first / step) + 1, math.ceil(last / step))
        return [first, *(simplify(count * step) for count in counts), last]
    leaves = (tree.nodes[leaf]["value"] for leaf in tree.leaves)
    levels = {value for value in leaves if isinstance(value, int | Fraction)}
    lines = set(formulas_of(tree, "x").values())
    values = [*(line.solve(level) for line in lines for level in levels), *also]
    numbers = [Fraction(value) for value in values if isinstance(value, int | Fraction)]
    low, high = min(numbers, default=Fraction(0)), max(numbers, default=Fraction(0))
    width = high - low or Fraction(10)
    step = round_step(width, _MOST_STOPS)
    if step < 1 and all(number.denominator == 1 for number in numbers):
        step = Fraction(1, 2)
    spare = max(4, math.ceil(width / step / 4))
    counts = range(math.floor(low / step) - spare, math.ceil(high / step) + spare + 1)
    return [simplify(count * step) for count in counts]


def round_step(width: Fraction, most: int) -> Fraction:
    """The least of …, 1, 2, 5, 10, … that covers a width in at most so many steps."""
    unit = Fraction(10) ** math.floor(math.log10(width / most))
    return next(unit * size for size in (1, 2, 5, 10, 20) if width <= most * unit * size)


def _name_move(tree: GameTree, child: str) -> str:
    name = printable(tree.edges[tree.root, child].get("move", name_of(tree, child)))
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
