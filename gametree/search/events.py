"""What a search reports."""

from dataclasses import dataclass
from typing import NamedTuple

from gametree.tree.values import INF, Number, Value


class Interval(NamedTuple):
    """Where a true value must lie, both ends included."""

    low: Number = -INF
    high: Number = INF

    @property
    def is_exact(self) -> bool:
        return self.low == self.high


class Window(NamedTuple):
    """What MAX and MIN can already get elsewhere, and at which ancestors."""

    alpha: Number = -INF
    beta: Number = INF
    alpha_from: str | None = None
    beta_from: str | None = None

    def raise_alpha(self, value: Number, node: str) -> "Window":
        """α ← max(α, value)"""
        return self._replace(alpha=value, alpha_from=node) if value > self.alpha else self

    def lower_beta(self, value: Number, node: str) -> "Window":
        """β ← min(β, value)"""
        return self._replace(beta=value, beta_from=node) if value < self.beta else self


OPEN = Window()  # from −∞ to +∞, as at the root


@dataclass(frozen=True, slots=True)
class Event:
    """One fine step.

    The first has the kind "start", and the last "end". An inner node gets "enter", an "update"
    after each child, perhaps a "cut", and "return". A leaf gets just "read". A "remark" is for
    whatever else a search has to say about a node. A new search may have kinds of its own.
    """

    kind: str
    node: str
    value: Value | None = None  # read, the code's running v, or returned
    child: str | None = None  # update: the child that has just answered
    window: Window | None = None
    skipped: tuple[str, ...] = ()  # cut: the children that are never searched
    culprit: str | None = None  # cut: the ancestor whose bound caused it
    known: Interval | None = None  # read, return: where the value is only a bound, what is sure
    tag: str = ""  # remark: a word or two that stays beside the node
    text: str = ""  # a sentence to say in place of the usual one
