"""A chart of horizontal bars, for comparisons of searches and for the scores of a tournament."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gametree.draw.scene import Picture, Shape
from gametree.draw.text import TEXT_SIZE, text_at, width_of
from gametree.tree.wording import printable

_ROW_HEIGHT = 54
_THICKNESS = 36
_FULL_LENGTH = 520
_GAP = 17


class Bar(NamedTuple):
    """One row of a chart. Its `length` and the ends of its `interval` lie between 0 and 1."""

    name: str
    length: float
    text: str
    interval: tuple[float, float] | None = None


def bar_chart(title: str, bars: Sequence[Bar]) -> Picture:
    """A bar for each name, with its text at its end, and any interval as an error bar.

    >>> bar_chart("Score", [Bar("Ada", 0.75, "75%", (0.6, 0.9)), Bar("Bo", 0, "0%")]).description
    'Score. Ada: 75%; Bo: 0%.'
    """
    bars = [bar._replace(name=printable(bar.name)) for bar in bars]
    left = 2 * _GAP + max(width_of(bar.name) for bar in bars)
    shapes = [text_at(left, _ROW_HEIGHT / 2, title, "row", TEXT_SIZE, bold=True, anchor="start")]
    for row, bar in enumerate(bars, 1):
        shapes += _bar_shapes(bar, left, (row + 0.5) * _ROW_HEIGHT)
    widest_text = max(width_of(bar.text) for bar in bars)
    width = left + max(_FULL_LENGTH + widest_text, width_of(title, bold=True)) + 2 * _GAP
    summary = "; ".join(f"{bar.name}: {bar.text}" for bar in bars)
    return Picture(width, (len(bars) + 1.2) * _ROW_HEIGHT, shapes, f"{title}. {summary}.")


def _bar_shapes(bar: Bar, left: float, y: float) -> Iterator[Shape]:
    yield text_at(left - _GAP, y, bar.name, "row", TEXT_SIZE, anchor="end")
    end = left + bar.length * _FULL_LENGTH
    role = "chance" if bar.interval else "max"  # an error bar would be lost on a dark bar
    yield Shape("box", role, ((left, y - _THICKNESS / 2), (end, y + _THICKNESS / 2)))
    if bar.interval:
        low, high = (left + share * _FULL_LENGTH for share in bar.interval)
        yield Shape("line", "edge", ((low, y), (high, y)))
        for x in (low, high):
            yield Shape("line", "edge", ((x, y - _THICKNESS / 4), (x, y + _THICKNESS / 4)))
        end = max(end, high)
    yield text_at(end + _GAP, y, bar.text, "row", TEXT_SIZE, anchor="start")
