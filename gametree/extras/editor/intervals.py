"""Sets of values of x, made of intervals with open or closed ends."""

from collections.abc import Iterable
from typing import NamedTuple

from gametree.tree.values import INF, Number, exact, in_full


class Span(NamedTuple):
    """One interval. `has_low` and `has_high` say whether it includes each end."""

    low: Number = -INF
    high: Number = INF
    has_low: bool = False
    has_high: bool = False

    def holds(self, x: Number) -> bool:
        is_an_end = (self.has_low and x == self.low) or (self.has_high and x == self.high)
        return is_an_end or self.low < x < self.high

    def __str__(self) -> str:
        low, high = in_full(self.low), in_full(self.high)
        if self.low == self.high:
            return f"x = {low}"
        below_high = f"x {'≤' if self.has_high else '<'} {high}"
        if self.low == -INF:
            return "every x" if self.high == INF else below_high
        if self.high == INF:
            return f"x {'≥' if self.has_low else '>'} {low}"
        return f"{low} {'≤' if self.has_low else '<'} {below_high}"


class Ranges:
    """A set of real numbers, as `intervals` that are in order and do not touch.

    It has `in`, `==`, `|`, `&`, `-` and `~`, as a set does. An empty one is false.

    >>> some = Ranges([Span(7), Span(2, 5, has_high=True)])
    >>> some, 5 in some, 7 in some
    (2 < x ≤ 5 or x > 7, True, False)
    >>> ~some
    x ≤ 2 or 5 < x ≤ 7
    """

    def __init__(self, intervals: Iterable[Span] = (), letter: str = "x") -> None:
        self._letter = letter  # what it calls the unknown
        joined: list[Span] = []
        for span in sorted(map(_open_at_infinity, intervals), key=_start):
            if _start(span) >= _stop(span):  # it is empty
                continue
            if not joined or _start(span) > _stop(joined[-1]):
                joined.append(span)
            elif _stop(span) > _stop(joined[-1]):
                joined[-1] = joined[-1]._replace(high=span.high, has_high=span.has_high)
        self.intervals = tuple(joined)

    def __contains__(self, x: object) -> bool:
        number = exact(x)
        return any(span.holds(number) for span in self.intervals)

    def __bool__(self) -> bool:
        return bool(self.intervals)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ranges) and self.intervals == other.intervals

    def __hash__(self) -> int:
        return hash(self.intervals)

    def __or__(self, other: "Ranges") -> "Ranges":
        return Ranges(self.intervals + other.intervals, self._letter)

    def __invert__(self) -> "Ranges":
        gaps, rest = [], Span()
        for span in self.intervals:
            gaps.append(rest._replace(high=span.low, has_high=not span.has_low))
            rest = Span(low=span.high, has_low=not span.has_high)
        return Ranges([*gaps, rest], self._letter)

    def __and__(self, other: "Ranges") -> "Ranges":
        return ~(~self | ~other)

    def __sub__(self, other: "Ranges") -> "Ranges":
        return self & ~other

    def __repr__(self) -> str:
        return (" or ".join(map(str, self.intervals)) or "no x").replace("x", self._letter)


class Best(Ranges):
    """Where a move is better than every other. `tied` is where it is best, but not alone."""

    def __init__(self, intervals: Iterable[Span], tied: Ranges) -> None:
        super().__init__(intervals, tied._letter)
        self.tied = tied

    def __eq__(self, other: object) -> bool:
        has_other_ties = isinstance(other, Best) and self.tied != other.tied
        return super().__eq__(other) and not has_other_ties

    __hash__ = Ranges.__hash__

    def __repr__(self) -> str:
        alone, ties = super().__repr__(), self.tied.intervals
        if any(span.low < span.high for span in ties):
            return f"{alone} (tied for {self.tied})"
        points = " and ".join(in_full(span.low) for span in ties)
        return f"{alone} (tied at {points})" if points else alone


def _open_at_infinity(span: Span) -> Span:
    """The same interval, but never including an infinity, which is not a real number."""
    low, high, has_low, has_high = span
    return Span(low, high, has_low and low > -INF, has_high and high < INF)


# An interval starts and stops just before a number (False) or just after it (True).


def _start(span: Span) -> tuple[Number, bool]:
    return span.low, not span.has_low


def _stop(span: Span) -> tuple[Number, bool]:
    return span.high, span.has_high
