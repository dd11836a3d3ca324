"""The line view's rows: which line is open at each step, and which children each row then shows.

The line runs to the node that the search last went to, and at the end it is the best line. A row
that is too long is shown a page at a time, beside the best move so far and a count of the others.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from gametree.draw.geometry import Reach
from gametree.draw.graphviz_layout import SEPARATION
from gametree.draw.nodes import Nodes
from gametree.draw.spans import Timeline
from gametree.draw.text import width_of
from gametree.search.trace import Trace
from gametree.tree.game_tree import path_to

_COUNTED = {"done": "done", "open": "more", "waiting": "to go", "pruned": "cut"}
_BEFORE_COUNTS = 24


class Line(NamedTuple):
    """The line that is open from one step on."""

    step: int
    nodes: list[str]
    best: dict[str, str]  # for each of its nodes, the best child so far


class RowPage(NamedTuple):
    """What one row holds for a while."""

    parent: str
    parent_x: float
    places: tuple[tuple[str, float], ...]  # each child that it shows, with its x
    opened: str | None
    counts: tuple[str, ...]  # of the children that it leaves out
    counts_x: float


@dataclass
class Row:
    """How the children of one node are spaced."""

    nodes: list[str]
    closed: dict[str, Reach]
    opened: dict[str, Reach]
    most: int  # that are shown at once
    counts_width: float = 0
    shown: Sequence[str] = ()  # on the latest page
    counts: tuple[str, ...] = ()  # of the others

    @cached_property
    def width(self) -> float:
        closed = sum(self.closed[node].width + SEPARATION for node in self.nodes[: self.most])
        opening = max(self.opened[node].width - self.closed[node].width for node in self.nodes)
        return closed - SEPARATION + opening + self.counts_width


def widest(reaches: Iterable[Reach]) -> Reach:
    """The room that holds any of these."""
    return Reach(*map(max, zip(*reaches, strict=True)))


def fit_row(closed: dict[str, Reach], opened: dict[str, Reach], room: float) -> Row:
    """Space some children as widely as the room allows, or else show them a page at a time."""
    nodes = list(closed)
    small, big = widest(closed.values()), widest(opened.values())
    even, wide = dict.fromkeys(nodes, small), dict.fromkeys(nodes, big)
    # In the first of these, no node has to make way for another that opens.
    for when_closed, when_open in ((wide, wide), (even, wide), (closed, opened)):
        row = Row(nodes, when_closed, when_open, most=len(nodes))
        if row.width <= room or len(nodes) <= 2:
            return row
    counts_width = width_of(f"+{len(nodes):,} more") + _BEFORE_COUNTS
    most = 1 + int((room - counts_width - big.width) / (small.width + SEPARATION))
    return Row(nodes, even, wide, min(max(2, most), len(nodes) - 1), counts_width)


def lines_of(trace: Trace, nodes: Nodes) -> Iterator[Line]:
    """The line at each step at which the picture may change.

    A line stays open while its values go back up, so a coarse step shows where they came from.
    """
    line = [trace.tree.root]
    best: dict[str, str] = {}
    values: dict[str, Any] = {}
    for step, event in enumerate(trace.events[:-1]):
        node = event.child or event.node
        if event.child and values.get(event.node) != event.value:
            best[event.node] = event.child
            values[event.node] = event.value
        if node in nodes.children and (node not in line or event.kind in ("start", "enter")):
            line = path_to(trace.tree, node)
        elif event.kind != "cut":
            continue
        yield Line(step, line, {above: best[above] for above in line if above in best})
    yield Line(len(trace) - 1, _last_line(trace, nodes), {})


def _last_line(trace: Trace, nodes: Nodes) -> list[str]:
    """The best line. With no search, it is the line through the deepest node that is marked."""
    if trace.is_searched:
        return [node for node in trace.best_line if node in nodes.children]
    marked = [node for node in nodes.children if nodes.timelines[node].is_marked]
    line = max((path_to(trace.tree, node) for node in marked), key=len, default=[trace.tree.root])
    while below := nodes.children[line[-1]]:
        line.append(below[0])
    return line


def pages_of(
    trace: Trace, nodes: Nodes, lines: list[Line], rows: dict[str, Row], half_width: float
) -> Timeline[RowPage]:
    """What each row holds, and when. A row stands under its parent, if the width allows."""
    pages: Timeline[RowPage] = Timeline()
    known: dict[tuple[str, float, str | None], RowPage] = {}
    stops = [line.step for line in lines[1:]] + [len(trace)]
    for line, stop in zip(lines, stops, strict=True):
        x = 0.0
        for parent, opened in zip(line.nodes, [*line.nodes[1:], None], strict=True):
            if parent not in rows:
                break
            page, row = known.get((parent, x, opened)), rows[parent]
            if page is None or page.counts:
                _turn_page(trace, nodes, line, row, opened)
                left = min(max(x - row.width / 2, -half_width), half_width - row.width)
                counts_x = left + row.width - row.counts_width + _BEFORE_COUNTS
                page = RowPage(parent, x, _places(row, opened, left), opened, row.counts, counts_x)
                known[parent, x, opened] = page
            pages.add(page, line.step, stop)
            if opened:
                x = dict(page.places)[opened]
    return pages


def _places(row: Row, opened: str | None, left: float) -> tuple[tuple[str, float], ...]:
    places = []
    for node in row.shown:
        reach = row.opened[node] if node == opened else row.closed[node]
        places.append((node, left + reach.left))
        left += reach.width + SEPARATION
    return tuple(places)


def _turn_page(trace: Trace, nodes: Nodes, line: Line, row: Row, opened: str | None) -> None:
    """Choose the children that a row shows, and count the others."""
    if row.most == len(row.nodes):
        row.shown = row.nodes
        return
    parent = nodes.parents[row.nodes[0]]
    is_last = line.step == len(trace) - 1
    if is_last:
        chosen = _best_children(trace, nodes, parent, opened)[: row.most]
    else:
        chosen = _page_with(row, opened, line.best.get(parent))
    # The counts change only with the page or at a cut, and a row may have thousands of nodes.
    if is_last or set(chosen) != set(row.shown) or trace.events[line.step].kind == "cut":
        row.shown = [node for node in row.nodes if node in chosen]
        row.counts = _count(trace, [node for node in row.nodes if node not in chosen], line.step)


def _page_with(row: Row, opened: str | None, best: str | None) -> list[str]:
    """The page that holds the open node, with the best so far or else the one before the page."""
    size = row.most - 1
    place = row.nodes.index(opened) if opened else 0
    start = min(1 + max(0, place - 1) // size * size, len(row.nodes) - size)
    page = row.nodes[start : start + size]
    return [best if best and best not in page and place else row.nodes[start - 1], *page]


def _best_children(trace: Trace, nodes: Nodes, parent: str, opened: str | None) -> list[str]:
    """The move that was chosen, then any that are marked, and then the others from the best."""
    data = trace.tree.nodes[parent]

    def merit(node: str) -> tuple[bool, bool, bool, Any]:
        value: Any = trace.returned.get(node, 0)
        if isinstance(value, tuple):
            value = value[data.get("player", 0)]
        worth = -value if data["kind"] == "min" else value
        return node == opened, nodes.timelines[node].is_marked, node in trace.returned, worth

    return sorted(nodes.children[parent], key=merit, reverse=True)


def _count(trace: Trace, others: list[str], step: int) -> tuple[str, ...]:
    if not trace.is_searched:
        return (f"+{len(others):,} more",)
    counts = Counter[str](trace.history.at(node, step).status for node in others)
    return tuple(f"+{counts[key]:,} {word}" for key, word in _COUNTED.items() if counts[key])
