"""Running a search for every value of x, in a few runs.

In each run x stays a symbol. Every comparison notes the next x at which it would come out the
other way. Up to the nearest of those the search must do exactly the same. So one run answers for
a whole interval, and the next run starts where that interval ends.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Self, TypeVar, cast

from gametree.extras.editor.intervals import Span
from gametree.extras.editor.unknown import put_x, range_of_x
from gametree.search.events import Interval
from gametree.tree.game_tree import GameTree, snapshot
from gametree.tree.values import INF, Number, simplify

T = TypeVar("T")


@dataclass
class _Probe:
    """Where x stands in one run: at a number, or just above it."""

    at: Number
    is_above: bool
    until: Number = INF  # the next x at which a comparison would change

    def compare(self, number: Number) -> int:
        """Return −1, 0 or 1 as x is below, at or above this number."""
        if number > self.at:
            self.until = min(self.until, number)
            return -1
        return 1 if number < self.at or self.is_above else 0


class _Symbol:
    """A number that depends on x. A comparison goes by the sign of a difference."""

    __sub__: Callable[..., Any]
    denominator = 1  # with this and `numerator`, `simplify` returns it unchanged

    @property
    def numerator(self) -> Self:
        return self

    def __bool__(self) -> bool:
        return _sign_of(self) != 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Symbol | int | Fraction) and _sign_of(self - other) == 0

    def __lt__(self, other: object) -> bool:
        return _sign_of(self - other) < 0

    def __le__(self, other: object) -> bool:
        return _sign_of(self - other) <= 0

    def __gt__(self, other: object) -> bool:
        return _sign_of(self - other) > 0

    def __ge__(self, other: object) -> bool:
        return _sign_of(self - other) >= 0


@dataclass(eq=False)
class _Linear(_Symbol):
    """The number slope × x + offset. Where the slope would be 0, arithmetic gives a plain one."""

    slope: Number
    offset: Number
    probe: _Probe

    def __add__(self, other: "_Linear | Number") -> "_Linear | Number":
        if isinstance(other, _Linear):
            return self._make(self.slope + other.slope, self.offset + other.offset)
        return self._make(self.slope, self.offset + other)

    def __mul__(self, factor: Number) -> "_Linear | Number":
        if abs(factor) == INF:
            return factor * _sign_of(self)
        return self._make(self.slope * factor, self.offset * factor)

    __radd__ = __add__
    __rmul__ = __mul__

    def __sub__(self, other: "_Linear | Number") -> "_Linear | Number":
        return self + other * -1

    def __rsub__(self, other: Number) -> "_Linear | Number":
        return self * -1 + other

    def __truediv__(self, divisor: "_Linear | Fraction") -> "_Quotient | _Linear | Number":
        return _Quotient(self, divisor) if isinstance(divisor, _Linear) else self * (1 / divisor)

    def __rtruediv__(self, top: Number) -> "_Quotient | Number":
        return top if abs(top) == INF else _Quotient(top, self)

    def _make(self, slope: Number, offset: Number) -> "_Linear | Number":
        return _Linear(slope, offset, self.probe) if slope and -INF < offset < INF else offset


@dataclass(eq=False)
class _Quotient(_Symbol):
    """α or β under a branch whose probability, `bottom`, depends on p and is positive.

    No value under that branch depends on p. So every comparison there is linear in p, once both
    sides are multiplied by the probability.
    """

    top: _Linear | Number
    bottom: _Linear

    def __sub__(self, other: "_Quotient | Number") -> "_Quotient | Number":
        top = self.top - (other.top if isinstance(other, _Quotient) else self.bottom * other)
        return top if isinstance(top, float) else _Quotient(top, self.bottom)

    def __truediv__(self, divisor: Fraction) -> "_Quotient":
        return _Quotient(self.top * (1 / divisor), self.bottom)


def _sign_of(value: Any) -> Number:
    """A plain number with the sign that this value has in the present run."""
    if isinstance(value, _Quotient):
        return _sign_of(value.top)
    if not isinstance(value, _Linear):
        return cast(Number, value)
    zero = simplify(-Fraction(value.offset) / Fraction(value.slope))
    return value.slope * value.probe.compare(zero)


def sweep(
    tree: GameTree, ask: Callable[[GameTree], T], bounds: Interval | None = None
) -> Iterator[tuple[Span, T]]:
    """What `ask` says of the tree as x grows: at single points, and on the intervals between."""
    copy = snapshot(tree)

    def run(probe: _Probe) -> T:
        put_x(tree, copy, _Linear(1, 0, probe))
        return ask(copy)

    at, end = range_of_x(tree, bounds)
    while at < INF:
        if at > -INF:
            yield Span(at, at, has_low=True, has_high=True), run(_Probe(at, is_above=False))
        if at == end:
            return
        probe = _Probe(at, is_above=True, until=end)
        answer = run(probe)  # this moves `until` nearer
        yield Span(at, probe.until), answer
        at = probe.until
