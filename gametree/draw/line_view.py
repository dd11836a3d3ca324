"""One line of the tree at a time: each row holds the children of one node on that line.

A node on the line is open, and shows its board. Its siblings are closed, and show only a value.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from gametree.draw.geometry import Body, Chip, Reach, WideBoard, outline_of
from gametree.draw.graphviz_layout import rows_of
from gametree.draw.layout import Drawing, name_rows, row_name_width, size_row
from gametree.draw.line_pages import Row, fit_row, lines_of, pages_of, widest
from gametree.draw.nodes import Nodes
from gametree.draw.options import Look
from gametree.draw.scene import MARGIN, Box, Shape
from gametree.draw.shapes import edge_shapes, node_shapes, row_label
from gametree.draw.spans import Span, Timeline, common_spans, merge_spans
from gametree.draw.text import VALUE_SIZE, block_size, lines_at, width_of
from gametree.draw.themes import theme_of
from gametree.search.trace import Trace

_WIDTH, _HEIGHT = 1760, 820  # what it aims for: at half this size its text is 15 pixels high
_LEAST_SHARE = 0.6  # of that width; a board and two chips need as much
_LEAST_GAP, _MOST_GAP = 40, 120  # between rows
_MOST_TRIANGLES = 6  # rows; in a deeper tree, nodes are trapezoids, which are lower
_CHIP_HEIGHT = 52


class _Stand(NamedTuple):
    """One of the places in which a node stands."""

    node: str
    x: float
    is_open: bool
    parent_x: float


class _Counts(NamedTuple):
    """The words that count the children which a row leaves out."""

    parent: str
    x: float
    lines: tuple[str, ...]


class LineView:
    """The bodies and rows of every line that a search opens. `draw` makes their shapes."""

    def __init__(self, trace: Trace, nodes: Nodes, look: Look, share: float) -> None:
        self._trace, self._nodes, self._root = trace, nodes, trace.tree.root
        theme = theme_of(look.theme)
        lines = list(lines_of(trace, nodes))
        on_a_line = {node for line in lines for node in line.nodes}
        families = {n: below for n, below in nodes.children.items() if below and n in on_a_line}
        self._levels = rows_of(defaultdict(list, {self._root: []} | families))
        self._names = name_rows(self._levels, nodes.timelines, theme)
        is_deep = len(self._levels) > _MOST_TRIANGLES
        shapes = "trapezoids" if is_deep and look.shapes == "triangles" else look.shapes
        self._closed: dict[str, Body] = {}
        self._open: dict[str, Body] = {}
        for family in [[self._root], *families.values()]:
            self._size_family(family, on_a_line, shapes, theme.slack)
        self._indent = MARGIN + max(map(row_name_width, self._names))
        room = _WIDTH * max(share, _LEAST_SHARE) - self._indent - MARGIN
        rows = {node: self._fit_row(below, room) for node, below in families.items()}
        width = max([min(room, 220 * len(self._levels)), *(row.width for row in rows.values())])
        self._pages = pages_of(trace, nodes, lines, rows, width / 2)

    def _size_family(
        self, family: list[str], on_a_line: Collection[str], shapes: str, slack: float
    ) -> None:
        """Make the open and the closed body of each of some siblings."""
        plain, boards = {}, {}
        for node in family:
            timeline = self._nodes.timelines[node]
            # Edges here are too short and flat for labels, so a move stands with its node's name.
            name = [*timeline.edge_label, *timeline.name]
            named = replace(timeline, name=name, move=[], probability="")
            if timeline.board:
                boards[node] = named
            else:
                plain[node] = named
        bodies = size_row(plain, shapes, False, slack)
        self._closed |= bodies
        self._open |= bodies
        labels = (label for timeline in boards.values() for label in timeline.label)
        width = max([64, *(width_of(label, VALUE_SIZE, True) + 16 for label in labels)])
        for node, timeline in boards.items():
            name = self._nodes.timelines[node].edge_label or timeline.name
            small = replace(timeline, board=None, name=name, tag=Timeline(), tag_room=())
            self._closed[node] = Chip(small, outline_of(timeline, shapes), width, _CHIP_HEIGHT)
            if node in on_a_line:
                self._open[node] = WideBoard(timeline, "box", width, _CHIP_HEIGHT)
        for node in family:
            self._closed[node].hides = self._nodes.hidden.get(node, 0)
            if body := self._open.get(node):
                body.hides = self._closed[node].hides
                body.is_pointed_at = "pointer" in self._nodes.cues[node]

    def _fit_row(self, family: list[str], room: float) -> Row:
        closed, opened = {}, {}
        for node in family:
            left, right = self._closed[node].reach
            closed[node] = opened[node] = Reach(left + 4, right + 4)
            if isinstance(body := self._open.get(node), WideBoard):
                opened[node] = widest([closed[node], body.reach])
        return fit_row(closed, opened, room)

    def draw(self) -> Drawing:
        """The shapes of all the steps. A node's box is where it stands when it is open."""
        stands, counts = self._gather()
        lefts = [each.x - self._body(each.node, each.is_open).reach.left for each in stands]
        rights = [each.x + self._body(each.node, each.is_open).reach.right for each in stands]
        rights += [each.x + block_size(each.lines).width for each in counts]
        shift = self._indent - min(lefts)
        tops, height = self._place_rows()

        def place(node: str, x: float, is_open: bool) -> Body:
            body = copy(self._body(node, is_open))
            body.x, body.top = x + shift, tops[node]
            return body

        shapes: list[Shape] = []
        boxes: dict[str, Box] = {}
        shown: dict[str, list[Span]] = defaultdict(list)
        for (node, x, is_open, parent_x), when in stands.items():
            body, cues = place(node, x, is_open), self._nodes.cues[node]
            shown[node] += when
            if is_open or node not in boxes:
                boxes[node] = body.box
            own = list(node_shapes(body, cues, self._trace.is_searched))
            if node != self._root:
                parent = place(self._nodes.parents[node], parent_x, is_open=True)
                own += edge_shapes(parent, body, cues, is_cross_low=True)
            shapes += self._limit(own, node, when)
        for (above, x, lines), when in counts.items():
            y = tops[self._nodes.children[above][0]] + max(26, block_size(lines).height / 2)
            words = lines_at(x + shift, y, lines, "count", anchor="start")
            shapes += self._limit(words, None, when)
        for name, level in zip(self._names, self._levels, strict=True):
            if name:
                label = row_label(name, tops[level[0]] + self._closed[level[0]].height / 2)
                shapes += self._limit([label], None, [span for n in level for span in shown[n]])
        in_order = {node: boxes[node] for node in self._nodes.children if node in boxes}
        return Drawing(max(rights) + shift + MARGIN, height, shapes, in_order)

    def _body(self, node: str, is_open: bool) -> Body:
        return self._open[node] if is_open else self._closed[node]

    def _gather(self) -> tuple[dict[_Stand, list[Span]], dict[_Counts, list[Span]]]:
        """The steps in which each node stands in each of its places, and the same for counts."""
        stands: dict[_Stand, list[Span]] = defaultdict(list)
        counts: dict[_Counts, list[Span]] = defaultdict(list)
        stands[_Stand(self._root, x=0, is_open=True, parent_x=0)].append((0, len(self._trace)))
        for page, spans in self._pages.items():
            for node, x in page.places:
                is_open = node == page.opened or self._open.get(node) is self._closed[node]
                stands[_Stand(node, x, is_open, page.parent_x)] += spans
            if page.counts:
                counts[_Counts(page.parent, page.counts_x, page.counts)] += spans
        return stands, counts

    def _place_rows(self) -> tuple[dict[str, float], float]:
        """The top of each node, and the height of the picture."""
        depths = []
        for level in self._levels:
            bodies = [self._closed[node] for node in level]
            bodies += [self._open[node] for node in level if node in self._open]
            depths.append(max(body.depth for body in bodies))
        spare = (_HEIGHT - 2 * MARGIN - sum(depths)) / max(1, len(depths) - 1)
        gap = min(max(spare, _LEAST_GAP), _MOST_GAP)
        tops: dict[str, float] = {}
        top = float(MARGIN)
        for level, depth in zip(self._levels, depths, strict=True):
            tops |= dict.fromkeys(level, top)
            top += depth + gap
        return tops, top - gap + MARGIN

    def _limit(self, shapes: list[Shape], node: str | None, when: list[Span]) -> Iterator[Shape]:
        """Give shapes to a node, and show them in no other steps than these."""
        limit, always = merge_spans(when), ((0, len(self._trace)),)
        for shape in shapes:
            spans = limit if shape.spans is None else common_spans(shape.spans, limit)
            if spans:
                yield shape.with_owner(node, None if spans == always else spans)
