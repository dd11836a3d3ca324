"""The whole tree at once. It is laid out for the largest label that each node will ever carry."""

from gametree.draw.annotations import blank_out
from gametree.draw.geometry import Body, Reach
from gametree.draw.graphviz_layout import place_across, rows_of
from gametree.draw.layout import Drawing, name_rows, row_name_width, size_row
from gametree.draw.nodes import Nodes
from gametree.draw.options import Look
from gametree.draw.scene import MARGIN, Shape
from gametree.draw.shapes import CROSS_ROOM, LABEL_AT, edge_shapes, node_shapes, row_label
from gametree.draw.spans import Timeline
from gametree.draw.text import LEADING, TEXT_SIZE, block_size
from gametree.draw.themes import theme_of
from gametree.search.trace import Trace

_CROWDED = 12  # with more leaves than this, each is narrower


def draw_whole(trace: Trace, nodes: Nodes, look: Look) -> Drawing:
    """Size the nodes, place them across with Graphviz, and then go down row by row."""
    children, theme = nodes.children, theme_of(look.theme)
    rows = rows_of(children)
    names = name_rows(rows, nodes.timelines, theme)
    bodies = _size_nodes(nodes, rows, look)
    reach = _reach_of_nodes(bodies, children)
    tall = _tall_leaves(bodies, children, rows)
    x = place_across(children, reach, tall)
    # The top rows rarely reach the left edge, so a row's name takes room only if it must.
    indent = MARGIN + max(
        max(0, row_name_width(name) - x[row[0]] + reach[row[0]].left) if name else 0
        for name, row in zip(names, rows, strict=True)
    )
    least_gap = (96 if len(rows) <= 3 else 64) * theme.slack
    top = float(MARGIN)
    shapes = []
    for name, row in zip(names, rows, strict=True):
        for node in row:
            bodies[node].x = x[node] + indent
            bodies[node].top = top
        if name:
            shapes.append(row_label(name, top + max(bodies[node].height for node in row) / 2))
        top += _drop_below(row, bodies, children, x, least_gap)
    width = max(x[node] + reach[node].right for node in x) + indent + MARGIN
    height = max(bodies[node].top + bodies[node].depth for node in (*tall, *rows[-1])) + MARGIN
    shapes += _shapes_of_nodes(trace, nodes, bodies, look.blank)
    return Drawing(width, height, shapes, {node: bodies[node].box for node in children})


def _size_nodes(nodes: Nodes, rows: list[list[str]], look: Look) -> dict[str, Body]:
    is_crowded = sum(not below for below in nodes.children.values()) > _CROWDED
    bodies: dict[str, Body] = {}
    for row in rows:
        timelines = {node: nodes.timelines[node] for node in row}
        bodies |= size_row(timelines, look.shapes, is_crowded, theme_of(look.theme).slack)
    for node, body in bodies.items():
        body.is_pointed_at = "pointer" in nodes.cues[node]
        body.hides = nodes.hidden.get(node, 0)
    return bodies


def _reach_of_nodes(bodies: dict[str, Body], children: dict[str, list[str]]) -> dict[str, Reach]:
    """The room that each node needs at its sides, with the label of the edge above it."""
    reach = {}
    for node, body in bodies.items():
        # Edges fan out, so at their labels they are closer together than the children are.
        lines = body.timeline.edge_label
        has_sum = any(" − " in line or " + " in line for line in lines)
        margin = 20 if has_sum else 6  # so that p and 1 − p do not read as one formula
        label = (block_size(lines, bold=True).width / 2 + margin) / LABEL_AT
        left, right = body.reach
        reach[node] = Reach(max(left, label), max(right, label))
    for below in filter(None, children.values()):  # families stand a little apart
        first, last = below[0], below[-1]
        reach[first] = Reach(reach[first].left + 4, reach[first].right)
        reach[last] = Reach(reach[last].left, reach[last].right + 4)
    return reach


def _tall_leaves(
    bodies: dict[str, Body], children: dict[str, list[str]], rows: list[list[str]]
) -> set[str]:
    """The leaves that hang lower than the edges of their neighbours start."""
    tall = set()
    for row in rows[:-1]:
        start = min(bodies[node].height for node in row if children[node])
        tall |= {node for node in row if not children[node] and bodies[node].depth > start + 5}
    return tall


def _drop_below(
    row: list[str],
    bodies: dict[str, Body],
    children: dict[str, list[str]],
    x: dict[str, float],
    gap: float,
) -> float:
    """The distance from the top of a row to the top of the next."""
    parents = [node for node in row if children[node]]
    if not parents:
        return 0
    below = [bodies[child] for node in parents for child in children[node]]
    if lines := max(len(body.timeline.edge_label) for body in below):
        gap = (CROSS_ROOM + lines * TEXT_SIZE * LEADING / 2) / (1 - LABEL_AT)
    fan = max(x[children[node][-1]] - x[children[node][0]] for node in parents)
    drop = max(bodies[node].depth for node in parents) + max(gap, min(fan / 10, 180))
    leaves = [bodies[node] for node in row if not children[node]]
    return max([drop, *(leaf.depth for leaf in leaves if leaf.timeline.note)])


def _shapes_of_nodes(
    trace: Trace, nodes: Nodes, bodies: dict[str, Body], is_blank: bool
) -> list[Shape]:
    """The shapes of each placed node, and of the edge above it."""
    always = ((0, len(trace)),)
    has_labels = any(timeline.edge_label for timeline in nodes.timelines.values())
    shapes = []
    for node in nodes.children:
        body, cues = bodies[node], nodes.cues[node]
        if is_blank:  # only now, so that a blank tree is laid out as the worked one is
            body.timeline, cues = blank_out(body.timeline, always), Timeline()
        own = list(node_shapes(body, cues, trace.is_searched and not is_blank))
        if node in nodes.parents:
            own += edge_shapes(bodies[nodes.parents[node]], body, cues, has_labels)
        for shape in own:
            shapes.append(shape.with_owner(node, None if shape.spans == always else shape.spans))
    return shapes
