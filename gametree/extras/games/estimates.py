"""Keeping estimates between a loss and a win, so that no guess outranks the end of a game."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from gametree.tree.values import INF, Number, exact, simplify

_ROOM = 0.001  # the share of the way from a draw to a win that is kept for larger estimates
_LARGEST = 1e300  # an infinite estimate counts as this


class _Squeezed(float):
    """An estimate that was moved to just short of a win or a loss, with the number as `given`."""

    given: Number


class Stakes(NamedTuple):
    """What a `draw` is worth, and how much more a win is worth. A loss is worth as much less."""

    draw: Number = 0
    gain: Number = INF

    @property
    def safe_range(self) -> tuple[float, float]:
        """The estimates that need no squeezing."""
        reach = self.gain * (1 - _ROOM)
        return self.draw - reach, self.draw + reach

    def squeeze(self, estimate: Number) -> Number:
        """The estimate, kept between a loss and a win. Larger ones stay larger."""
        low, high = self.safe_range
        if low <= estimate <= high:
            return estimate
        lead = estimate - self.draw
        excess = math.log(min(max(lead, -lead), _LARGEST) / (self.gain * (1 - _ROOM)))
        share = 1 - _ROOM / (1 + excess)
        squeezed = _Squeezed(self.draw + self.gain * (share if lead > 0 else -share))
        squeezed.given = estimate
        return squeezed

    def to_show(self, values: Sequence[Any]) -> Sequence[Number]:
        """Values that are seen together, in the same order of worth, with no squeezed ones.

        Estimates are shown as they were given. Where that would put one level with a win or a
        loss among the values, or past it, all the estimates are divided by a power of ten.
        """
        given = [getattr(value, "given", value) for value in values]
        leads = [abs(value.given - self.draw) for value in values if hasattr(value, "given")]
        boldest = max(leads, default=0)
        if boldest < self.gain or all(self._is_estimate(value) for value in values):
            return given
        if boldest == INF:
            return values
        divisor = 10 ** len(str(int(boldest / self.gain)))
        for place, value in enumerate(values):
            if self._is_estimate(value):
                lead = Fraction(exact(given[place]) - self.draw)
                given[place] = simplify(self.draw + lead / divisor)
        return given

    def _is_estimate(self, value: Number) -> bool:
        return -self.gain < value - self.draw < self.gain
