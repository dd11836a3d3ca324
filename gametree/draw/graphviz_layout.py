"""Where each node stands in its row. dot lays the tree out, and then parents are centred."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from gametree.draw.geometry import Reach
from gametree.tree.hooks import hook

SEPARATION = 8
_POINTS = 72  # in an inch, Graphviz's unit of size
_ROOMY = 3200  # up to this width of all the leaves, no node stands under a leaf
_MOST_BALANCED = 3000  # nodes; past this, dot would take seconds, so it only packs the rows
_PARENT_WEIGHT = 1000  # where a parent and a leaf want one place, the leaf gives way


class _Pool(NamedTuple):
    """Neighbours in a row that touch, and so are shifted together."""

    shift: float
    weight: float
    nodes: list[str]


def coordinates(source: str) -> dict[str, float]:
    """The x of each node of a graph in DOT, in points.

    The layout calls Graphviz only here, and through a hook, since the web site has its own.
    """
    import pygraphviz

    graph = pygraphviz.AGraph(string=source)
    try:
        graph.layout(prog="dot")
        return {str(node): float(node.attr["pos"].split(",")[0]) for node in graph}
    finally:
        graph.close()


def rows_of(children: Mapping[str, list[str]]) -> list[list[str]]:
    """The nodes at each depth. The first key of `children` is the root."""
    rows = [[next(iter(children))]]
    while below := [child for node in rows[-1] for child in children[node]]:
        rows.append(below)
    return rows


def place_across(
    children: Mapping[str, list[str]], reach: Mapping[str, Reach], tall: Collection[str] = ()
) -> dict[str, float]:
    """Each node's x, with the picture's left edge at 0. `children` lists parents first.

    Leaves keep their order from left to right, whatever their depth, unless the tree is wide.
    Then nodes may stand under a leaf, though not straight under one that is `tall`.
    """
    numbered, room = _with_spacers(children, reach, tall)
    centres = hook("coordinates")("\n".join(_source(numbered, room)))
    x = {node: centres[node] + (left - right) / 2 for node, (left, right) in room.items()}
    for row in reversed(rows_of(numbered)):
        _centre(row, numbered, room, x)
    edge = min(x[node] - room[node].left for node in x)
    return {node: x[f"n{number}"] - edge for number, node in enumerate(children)}


def _with_spacers(
    children: Mapping[str, list[str]], reach: Mapping[str, Reach], tall: Collection[str]
) -> tuple[dict[str, list[str]], dict[str, Reach]]:
    """The tree with numbers for names, and unseen nodes that keep the room under leaves free."""
    ids = {node: f"n{number}" for number, node in enumerate(children)}
    numbered = {ids[node]: [ids[child] for child in below] for node, below in children.items()}
    room = {ids[node]: reach[node] for node in children}
    is_roomy = sum(reach[node].width for node in children if not children[node]) <= _ROOMY
    for height, row in enumerate(reversed(rows_of(children))):
        for leaf in (node for node in row if not children[node]):
            above = ids[leaf]
            needed = 1 if leaf in tall else 0
            for _ in range(height if is_roomy else min(height, needed)):
                spacer = f"s{len(numbered)}"
                numbered[above], numbered[spacer] = [spacer], []
                room[spacer] = reach[leaf]
                above = spacer
    return numbered, room


def _source(children: dict[str, list[str]], room: dict[str, Reach]) -> Iterator[str]:
    """The lines of the graph in DOT. Graphviz gets widths, and no text to measure."""
    yield f"digraph {{ ordering=out; splines=none; nodesep={SEPARATION / _POINTS}"
    yield "nslimit=0" if len(children) > _MOST_BALANCED else ""
    yield 'node [label="", shape=box, fixedsize=true, width=0.01, height=0.01]'
    yield from (f"{node} [width={sides.width / _POINTS:.3f}]" for node, sides in room.items())
    for node, below in children.items():
        # A heavy edge stands upright. Between an even number of children it goes to a thin node.
        ends, middle = list(below), len(below) // 2
        if below and len(below) % 2 == 0:
            ends.insert(middle, f"m{node}")
        for place, end in enumerate(ends):
            yield f"{node} -> {end} [weight=100]" if place == middle else f"{node} -> {end}"
    yield "}"


def _centre(
    row: list[str], children: dict[str, list[str]], room: dict[str, Reach], x: dict[str, float]
) -> None:
    """Move each parent over its children. Neighbours that would then overlap share the shift.

    This is isotonic regression, by pooling adjacent violators, of each node's shift from its
    place in a tightly packed row.
    """
    packed, edge = {}, 0.0
    pools: list[_Pool] = []
    for node in row:
        packed[node] = edge + room[node].left
        edge = packed[node] + room[node].right + SEPARATION
        below = children[node]
        wanted = (x[below[0]] + x[below[-1]]) / 2 if below else x[node]
        is_parent = below and below[0].startswith("n")  # and not a leaf over a spacer
        pool = _Pool(wanted - packed[node], _PARENT_WEIGHT if is_parent else 1, [node])
        while pools and pools[-1].shift > pool.shift:
            earlier = pools.pop()
            weight = pool.weight + earlier.weight
            shift = (pool.shift * pool.weight + earlier.shift * earlier.weight) / weight
            earlier.nodes.extend(pool.nodes)
            pool = _Pool(shift, weight, earlier.nodes)
        pools.append(pool)
    for pool in pools:
        x.update((node, packed[node] + pool.shift) for node in pool.nodes)
