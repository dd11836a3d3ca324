"""Sets of values of x: intervals with open or closed ends."""

from collections.abc import Iterable
from typing import NamedTuple

from gametree.tree.values import INF, Number, exact, in_full


class Span(NamedTuple):
    """One interval. An infinite end is never included."""

    low: Number = -INF
    high: Number = INF
    has_low: bool = False
    has_high: bool = False

    def holds(self, x: Number) -> bool:
        ends = (self.has_low and x == self.low) or (self.has_high and x == self.high)
        return self.low < x < self.high or ends

    def __str__(self) -> str:
        low, high = in_full(self.low), in_full(self.high)
        if self.low == self.high:
            return f"x = {low}"
        below = f"x {'≤' if self.has_high else '<'} {high}"
        if self.low == -INF:
            return "every x" if self.high == INF else below
        if self.high == INF:
            return f"x {'≥' if self.has_low else '>'} {low}"
        return f"{low} {'≤' if self.has_low else '<'} {below}"


class Ranges:
    """A set of real numbers, as `intervals` that are in order and do not touch.

    It has `in`, `==`, and `|`, `&`, `-` and `~` as sets do. An empty one is false.

    >>> some = Ranges([Span(7), Span(2, 5, has_high=True)])
    >>> some, 5 in some, 7 in some
    (2 < x ≤ 5 or x > 7, True, False)
    >>> ~some
    x ≤ 2 or 5 < x ≤ 7
    """

    def __init__(self, intervals: Iterable[Span] = ()) -> None:
        joined: list[Span] = []
        for span in sorted(_filled(intervals), key=lambda span: (span.low, not span.has_low)):
            last = joined[-1] if joined else None
            if last and (span.low, not span.has_low) <= (last.high, last.has_high):
                high, has_high = max((last.high, last.has_high), (span.high, span.has_high))
                joined[-1] = last._replace(high=high, has_high=has_high)
            else:
                joined.append(span)
        self.intervals = tuple(joined)

    def __contains__(self, x: object) -> bool:
        number = exact(x)
        return any(span.holds(number) for span in self.intervals)

    def __bool__(self) -> bool:
        return bool(self.intervals)

    def __eq__(self, other: object) -> bool:
        return self.intervals == other.intervals if isinstance(other, Ranges) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.intervals)

    def __or__(self, other: "Ranges") -> "Ranges":
        return Ranges(self.intervals + other.intervals)

    def __invert__(self) -> "Ranges":
        lows = [(-INF, True), *((span.high, span.has_high) for span in self.intervals)]
        highs = [*((span.low, span.has_low) for span in self.intervals), (INF, True)]
        gaps = zip(lows, highs, strict=True)
        return Ranges(Span(low, high, not a, not b) for (low, a), (high, b) in gaps)

    def __and__(self, other: "Ranges") -> "Ranges":
        return ~(~self | ~other)

    def __sub__(self, other: "Ranges") -> "Ranges":
        return self & ~other

    def __repr__(self) -> str:
        return " or ".join(map(str, self.intervals)) or "no x"


class Best(Ranges):
    """Where a move is better than every other. `tied` is where it is best, but not alone."""

    def __init__(self, intervals: Iterable[Span], tied: Ranges) -> None:
        super().__init__(intervals)
        self.tied = tied

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Best) and self.tied != other.tied:
            return False
        return super().__eq__(other)

    __hash__ = Ranges.__hash__

    def __repr__(self) -> str:
        spans = self.tied.intervals
        if not spans:
            return super().__repr__()
        if all(span.low == span.high for span in spans):
            return f"{super().__repr__()} (tied at {' and '.join(in_full(s.low) for s in spans)})"
        return f"{super().__repr__()} (tied for {self.tied})"


def _filled(intervals: Iterable[Span]) -> Iterable[Span]:
    """The intervals that hold something, with their infinite ends open."""
    for low, high, has_low, has_high in intervals:
        span = Span(low, high, has_low and low > -INF, has_high and high < INF)
        if low < high or (low == high and span.has_low and span.has_high):
            yield span
