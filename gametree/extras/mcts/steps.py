"""A Monte Carlo search step by step: a tree that grows, and a panel with the sums and playouts."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import ceil

from gametree.draw.cues import Cue
from gametree.draw.scene import MARGIN, Box, Frame, Panel, Picture, Scene, Shape
from gametree.draw.spans import Timeline, common_spans, merge_spans
from gametree.draw.text import LEADING, TEXT_SIZE, text_at, width_of, wrap
from gametree.draw.themes import BODIES
from gametree.draw.timeline import NodeTimeline
from gametree.extras.games.board_picture import board_picture
from gametree.extras.mcts.narration import MonteCarloNarrator
from gametree.extras.mcts.trace import MonteCarloEvent, MonteCarloTrace
from gametree.tree.game_tree import name_of, path_to
from gametree.tree.wording import join_words, printable

_LINE = TEXT_SIZE * LEADING + 6
_MOST_SUMS, _MOST_MOVES = 9, 12
_PLAYOUT_WIDTH = 440


def count_nodes(trace: MonteCarloTrace, timelines: dict[str, NodeTimeline]) -> None:
    """Make each node show its count, in the colour of the player whose wins those are."""
    first = "MAX" if "MAX" in (trace.player, trace.rival) else trace.player
    for node, timeline in timelines.items():
        whose = trace.whose[node]
        timeline.form, timeline.colour = "player", "max" if whose == first else "min"
        timeline.mover = f"{printable(whose)}'s wins"
        timeline.label, timeline.tag = Timeline(), Timeline()
        changes = [(step, state.v) for step, state in trace.history.changes(node) if state.v]
        for (start, count), (stop, _) in zip(
            changes, [*changes[1:], (len(trace), 0)], strict=False
        ):
            timeline.label.add(str(count), start, stop)


def iteration_cues(trace: MonteCarloTrace) -> dict[str, Timeline[Cue]]:
    """The path of an iteration stays marked until it has been backed up."""
    cues: dict[str, Timeline[Cue]] = defaultdict(Timeline)
    path: list[str] = []
    for step, event in enumerate(trace.events[1:-1], 1):
        if event.kind != "back_up":
            path = path_to(trace.tree, event.child or event.node)
        if (event.kind, event.node) != ("back_up", trace.tree.root):  # the iteration is over
            cues[event.child or event.node].add("halo", step, step + 1)
        for node in path:
            cues[node].add("path", step, step + 1)
    for node in trace.best_line[:2]:
        cues[node].add("best", len(trace) - 1, len(trace))
    return cues


def grown(scene: Scene, trace: MonteCarloTrace, fit: Callable[[Scene], float]) -> Scene:
    """The scene with each node hidden until it joins the tree, and a panel where it fits best."""
    end = len(trace)
    joins: dict[str | None, int] = dict.fromkeys(scene.boxes, end)
    joins |= {
        node: step for step, e in reversed([*enumerate(trace.events)]) for node, _ in e.counts
    }

    shapes = [
        shape.with_owner(shape.node, spans)
        for shape in scene.shapes
        if (spans := common_spans(shape.spans or ((0, end),), ((joins.get(shape.node, 0), end),)))
    ]
    bodies = [shape for shape in shapes if shape.role in BODIES]
    shapes = [_with_its_row(shape, bodies) if shape.role == "row" else shape for shape in shapes]
    fine, coarse = iteration_frames(trace, scene.fine), iteration_frames(trace, scene.coarse)
    scene = replace(scene, shapes=shapes, fine=fine, coarse=coarse)
    choices = [_with_panel(scene, trace, columns) for columns in range(4)]
    best, single = max(choices, key=fit), choices[1]
    if single.panel and any(best is several for several in choices[2:]):
        return replace(best, panel=single.panel._replace(shapes=single.shapes[len(shapes) :]))
    return best


def iteration_frames(trace: MonteCarloTrace, frames: list[Frame]) -> list[Frame]:
    """They count iterations where others count leaves, and mark the end of each as a cut is."""
    events, root = trace.events, trace.tree.root
    return [
        frame._replace(
            focus=events[frame.step].child or frame.focus,
            reads=events[frame.step].iteration,
            is_cut=(events[frame.step].kind, events[frame.step].node) == ("back_up", root),
        )
        for frame in frames
    ]


def _with_its_row(label: Shape, bodies: list[Shape]) -> Shape:
    y = label.points[0][1]
    row = (body for body in bodies if body.points[0][1] <= y <= body.points[1][1])
    return label.with_owner(None, merge_spans(span for body in row for span in body.spans or ()))


def _with_panel(scene: Scene, trace: MonteCarloTrace, columns: int) -> Scene:
    """The panel stands in so many columns below the tree, or 0 beside it."""
    panels: list[tuple[Picture, int, int]] = []
    for step, event in enumerate(trace.events):
        if event.kind == "select" and trace.tree.nodes[event.node]["kind"] != "chance":
            panels.append((_sums(trace, step, max(1, columns), scene.view), step, step + 1))
        elif event.kind == "simulate":
            backed_up = step + 1 + len(path_to(trace.tree, event.node))
            panels.append((_playout(trace, event, columns), step, backed_up))
    if not panels:
        return scene
    width = max(panel.width for panel, _, _ in panels) + MARGIN
    height = max(panel.height for panel, _, _ in panels) + MARGIN
    left, top = (MARGIN, scene.height + 8) if columns else (scene.width + MARGIN, MARGIN)
    shapes = [
        shape.transform(left, top).with_owner(None, ((start, stop),))
        for panel, start, stop in panels
        for shape in panel.shapes
    ]
    place = Panel((scene.width, scene.height), Box(left, top, left + width, top + height), [])
    width, height = max(scene.width, left + width), max(scene.height, top + height)
    return replace(scene, width=width, height=height, shapes=scene.shapes + shapes, panel=place)


def _line(x: float, row: float, text: str, bold: bool = False) -> Shape:
    return text_at(x, (row + 0.5) * _LINE, text, "count", TEXT_SIZE, bold=bold, anchor="start")


def _sums(trace: MonteCarloTrace, step: int, columns: int, view: str) -> Picture:
    event, narrator = trace.events[step], MonteCarloNarrator(trace)
    sums, scores = narrator.sums(event.node, step), narrator.scores(event.node, step)
    kept = sorted(scores, key=lambda child: -scores[child])
    kept = kept if len(kept) <= _MOST_SUMS else kept[: _MOST_SUMS - 1]
    name_for = narrator.move if view == "line" else partial(name_of, trace.tree)  # as in the row
    rows = [(printable(name_for(n)), sums[n], n) for n in sums if n in kept]
    if len(kept) < len(sums):
        rows.append(("", f"and {len(sums) - len(kept)} more, none higher", ""))
    indent = max(width_of(name, bold=True) for name, _, _ in rows) + 28
    width = indent + max(width_of(text) for _, text, _ in rows) + 12
    depth = ceil(len(rows) / columns)
    shapes = [_line(0, 0, heading := "UCB = w/n + c × √(ln N / n)", bold=True)]
    for place, (name, text, child) in enumerate(rows):
        x, row = place // depth * (width + 24), 1 + place % depth
        if child == event.child:
            shapes.append(Shape("box", "fresh", ((x, row * _LINE), (x + width, (row + 1) * _LINE))))
        shapes += [_line(x + 10, row, name, bold=True), _line(x + indent, row, text)]
    wide = max(ceil(len(rows) / depth) * (width + 24) - 24, width_of(heading, bold=True))
    return Picture(wide, (depth + 1) * _LINE, shapes)


def _playout(trace: MonteCarloTrace, event: MonteCarloEvent, columns: int) -> Picture:
    """Its moves and its result, with the last position to their right or under them."""
    moves = (
        join_words([printable(move) for move in event.moves], "", _MOST_MOVES) or "no moves left"
    )
    result = MonteCarloNarrator(trace).result(event)
    room = _PLAYOUT_WIDTH * max(1, columns)
    lines = [*wrap(moves, room), *wrap(printable(result[0].upper() + result[1:]), room)]
    shapes = [_line(0, 0, "Playout", bold=True)]
    shapes += [_line(0, row, text) for row, text in enumerate(lines, 1)]
    width, height = max(map(width_of, ["Playout  ", *lines])), (len(lines) + 1) * _LINE
    if event.end:
        board = board_picture(event.end)
        left, top = (width + 30, 0.0) if columns else (0.0, height + 10)
        shapes += [shape.transform(left, top) for shape in board.shapes]
        width, height = max(width, left + board.width), max(height, top + board.height)
    return Picture(width, height, shapes)
