"""When things show. A span of fine steps runs from its first number to before its second."""

from collections.abc import Hashable, Iterable
from typing import Generic, TypeAlias, TypeVar

Span: TypeAlias = tuple[int, int]
Spans: TypeAlias = tuple[Span, ...]
T = TypeVar("T", bound=Hashable)


class Timeline(dict[T, Spans], Generic[T]):
    """Each thing that shows at some time, with the steps in which it does."""

    def add(self, thing: T, start: int, stop: int) -> None:
        """Show a thing in a further span, which must come after its earlier ones."""
        if start < stop:
            spans = self.get(thing, ())
            if spans and spans[-1][1] == start:
                start, _ = spans[-1]
                spans = spans[:-1]
            self[thing] = (*spans, (start, stop))


def merge_spans(spans: Iterable[Span]) -> Spans:
    """The spans in order, with those that touch or overlap joined into one."""
    merged: list[Span] = []
    for start, stop in sorted(spans):
        if merged and start <= merged[-1][1]:
            first, last = merged.pop()
            merged.append((first, max(stop, last)))
        else:
            merged.append((start, stop))
    return tuple(merged)


def common_spans(one: Spans, other: Spans) -> Spans:
    """The steps that are in both."""
    return tuple([(max(a, c), min(b, d)) for a, b in one for c, d in other if a < d and c < b])
