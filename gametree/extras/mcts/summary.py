"""A long Monte Carlo search: its tree, thicker where it went more often, and each move's share."""

from collections.abc import Iterator
from itertools import pairwise
from math import log10, sqrt

from gametree.draw.frames import frames_of, title_of
from gametree.draw.geometry import Reach
from gametree.draw.graphviz_layout import place_across, rows_of
from gametree.draw.options import Look
from gametree.draw.scene import MARGIN, Box, Point, Scene, Shape
from gametree.draw.text import LEADING, TEXT_SIZE, text_at, width_of
from gametree.draw.themes import THICKNESSES
from gametree.extras.mcts.limits import MAX_STEPPED
from gametree.extras.mcts.narration import MonteCarloNarrator
from gametree.extras.mcts.steps import iteration_frames
from gametree.extras.mcts.trace import Count, MonteCarloTrace
from gametree.tree.errors import GameTreeError
from gametree.tree.wording import printable

_MOST_MOVES, _MOST_NAMED, _MOST_TIPS = 9, 4, 48
_LONGEST_NAME = 8
# Heights in the picture
_ROOT, _MOVES, _BELOW, _BOTTOM = 34, 160, 300, 640
_ROWS = 186, 238, 238 + TEXT_SIZE * LEADING  # of a move's name, its visits and its wins
_PLOT = 400, 470


def summary_scene(trace: MonteCarloTrace, look: Look) -> Scene:
    if look.highlight or look.notes:
        raise GameTreeError(
            "A long search is drawn without its nodes' names, so it takes no highlight or "
            f"notes. Search for {MAX_STEPPED} iterations or fewer."
        )
    root, children = trace.tree.root, _drawn(trace)
    moves = children[root]
    names = {move: _cut_short(MonteCarloNarrator(trace).move(move)) for move in moves}
    whose = printable(trace.whose[moves[0] if moves else root])
    headings = ["move", "visits", f"{whose}'s wins"]
    texts = ["100%", *(f"{trace.count(move, -1).visits:,}" for move in moves)]
    half = max(width_of(text, bold=True) for text in [*texts, *names.values()]) / 2 + 8
    reach = dict.fromkeys(children, Reach(3, 3)) | dict.fromkeys(moves, Reach(half, half))
    indent = 2 * MARGIN + max(width_of(heading, bold=True) for heading in headings)
    x = {node: indent + at for node, at in place_across(children, reach, moves).items()}
    right = max(x[node] + reach[node].right for node in x)

    rows = rows_of(children)
    drop = min(120, (_BOTTOM - _BELOW) / max(1, len(rows) - 2))
    y = {node: _BELOW + (level - 1) * drop for level, row in enumerate(rows) for node in row}
    y[root] = _ROOT + 18
    shapes = [
        text_at(MARGIN, _ROWS[row], heading, "row", TEXT_SIZE, bold=True, anchor="start")
        for row, heading in enumerate(headings)
    ]
    boxes = {root: Box(x[root] - 18, y[root] - 36, x[root] + 18, y[root])}
    boxes |= {move: Box(x[move] - half, _MOVES, x[move] + half, _MOVES + 52) for move in moves}
    shapes += _axes(trace, right + 150)
    for step in range(1, len(trace)):
        own = [*_edges(trace, step, children, x, y)]
        for move in moves:
            is_best = step == len(trace) - 1 and move == trace.best_child
            count, start = trace.count(move, step), (x[root], y[root])
            own += _move(move, start, boxes[move], names[move], count, is_best)
        own += _lines(trace, trace.events[step].iteration, names, right + 150)
        shapes += [shape.with_owner(shape.node, ((step, step + 1),)) for shape in own]
    shapes.append(Shape("ellipse", "max", boxes[root].corners, node=root))
    if others := len(trace.tree.succ[root]) - len(moves):
        note = f"+{others} moves with fewer visits"
        shapes.append(text_at(MARGIN, _ROOT, note, "name", TEXT_SIZE, anchor="start"))
    ends = max((width_of(name, bold=True) for name in names.values()), default=0)
    fine, coarse = (iteration_frames(trace, own) for own in frames_of(trace, {root: moves}, False))
    return Scene(
        right + 150 + _PLOT[0] + max(ends + 16, 60) + MARGIN,
        _BOTTOM + 2 * MARGIN,
        shapes,
        boxes,
        dict.fromkeys(moves, root),
        {},
        fine,
        coarse,
        title_of(trace),
        "The tree of a Monte Carlo search, with thicker edges where it went more often, beside a "
        "plot of each move's share of the visits as the search went on.",
    )


def _cut_short(name: str) -> str:
    name = printable(name)
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"


def _drawn(trace: MonteCarloTrace) -> dict[str, list[str]]:
    """The most visited moves, and under them as many of the most visited nodes as fit."""
    tree, root = trace.tree, trace.tree.root
    ranked = sorted(tree, key=lambda node: -trace.count(node, -1).visits)  # parents come first
    kept = {root, *[node for node in ranked if node in tree.succ[root]][:_MOST_MOVES]}
    inner = {root}
    for node in ranked:
        parent = next(iter(tree.pred[node]), root)
        is_wanted = parent != root and parent in kept and trace.count(node, -1).visits > 1
        if is_wanted and len(kept) - len(inner) < _MOST_TIPS:
            kept.add(node)
            inner.add(parent)
    return {node: [n for n in tree.succ[node] if n in kept] for node in tree if node in kept}


def _edges(
    trace: MonteCarloTrace,
    step: int,
    children: dict[str, list[str]],
    x: dict[str, float],
    y: dict[str, float],
) -> Iterator[Shape]:
    total = trace.events[step].iteration
    for node, below in children.items():
        for child in below:
            if visits := trace.count(child, step).visits:
                wanted = max(THICKNESSES) * sqrt(visits / total)
                width = min(THICKNESSES, key=lambda width: abs(width - wanted))
                ends = y[node], _MOVES - width / 2 if node == trace.tree.root else y[child]
                points = (x[node], ends[0] + width / 4), (x[child], ends[1])  # the ends are round
                yield Shape("line", f"visits-{width}", points)


def _move(
    node: str, start: Point, box: Box, name: str, count: Count, is_best: bool
) -> Iterator[Shape]:
    x, share = (box.left + box.right) / 2, f"{count.wins / max(1, count.visits):.0%}"
    yield Shape("line", "edge", (start, (x, box.top)), node=node)
    yield Shape("box", "fresh" if is_best else "leaf", box.corners, size=12, node=node)
    yield text_at(x, _ROWS[0], name, "value", TEXT_SIZE, bold=True, node=node)
    for y, text in zip(
        _ROWS[1:], (f"{count.visits:,}", share if count.visits else "–"), strict=True
    ):
        yield text_at(x, y, text, "name", TEXT_SIZE, node=node)


def _place(trace: MonteCarloTrace, left: float, iteration: float, share: float) -> Point:
    """In the plot. It is logarithmic, so that the early changes of mind can be seen."""
    part = (log10(iteration) - 1) / (log10(trace.events[-1].iteration) - 1)
    return left + part * _PLOT[0], _BOTTOM - 70 - share / _highest(trace) * _PLOT[1]


def _highest(trace: MonteCarloTrace) -> float:
    return 0.5 if all(share <= 0.5 for _, shares in trace.shares for share in shares) else 1


def _axes(trace: MonteCarloTrace, left: float) -> Iterator[Shape]:
    total, most = trace.events[-1].iteration, _highest(trace)
    yield text_at(
        left - 90, _ROOT, "Share of the visits", "row", TEXT_SIZE, bold=True, anchor="start"
    )
    for share in (0, most / 2, most):
        start, end = _place(trace, left, 10, share), _place(trace, left, total, share)
        yield Shape("line", "rule", (start, end))
        yield text_at(left - 12, start[1], f"{share:.0%}", "count", TEXT_SIZE, anchor="end")
    taken = 10**9.0
    for tick in [total, *(10**power for power in range(int(log10(total)), 0, -1))]:
        (x, y), half = _place(trace, left, tick, 0), width_of(f"{tick:,}") / 2
        if x + half < taken:
            yield Shape("line", "rule", ((x, y), (x, y + 10)))
            yield text_at(x, y + 32, f"{tick:,}", "count", TEXT_SIZE)
            taken = x - half - 16
    yield text_at(left + _PLOT[0] / 2, _BOTTOM + 2, "iterations", "count", TEXT_SIZE)


def _lines(trace: MonteCarloTrace, done: int, names: dict[str, str], left: float) -> list[Shape]:
    """Each move's share so far. Those that end up ahead have a colour and a name."""
    order = trace.tree.children(trace.tree.root)
    ranked = sorted(names, key=lambda move: -trace.count(move, -1).visits)
    shapes, ends = [], []
    for rank, move in reversed(list(enumerate(ranked))):
        role = f"series-{rank + 1}" if rank < _MOST_NAMED else "rule"
        at = order.index(move)
        points = [_place(trace, left, n, shares[at]) for n, shares in trace.shares if n <= done]
        shapes += [Shape("line", role, pair) for pair in pairwise(points)]
        if rank < _MOST_NAMED:
            ends.append((points[-1], names[move], f"{role}-name"))
    lowest = _place(trace, left, 10, 0)[1] + TEXT_SIZE - 12
    for (x, y), name, role in sorted(ends, key=lambda end: -end[0][1]):
        lowest = min(y, lowest - TEXT_SIZE)
        shapes.append(text_at(x + 12, lowest, name, role, TEXT_SIZE, bold=True, anchor="start"))
    return shapes
