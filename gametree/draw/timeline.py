"""What each node shows, and when. Nothing here knows where a node is."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Generic, Literal, TypeAlias, TypeVar

from gametree.draw.scene import Spans
from gametree.draw.text import wrapped
from gametree.games.board import Board
from gametree.search.history import NodeState
from gametree.search.trace import Trace
from gametree.trees.tree import held, mover_of, name_of, parent_of
from gametree.values import pretty, pretty_chances
from gametree.wording import printable

T = TypeVar("T", bound=Hashable)
_NAME_WIDTH = 200
Cue: TypeAlias = Literal["halo", "path", "fresh", "pointer", "cross", "best"]


class Timeline(dict[T, Spans], Generic[T]):
    """Each thing that shows at some time, with the steps in which it does."""

    def add(self, thing: T, start: int, stop: int) -> None:
        if start < stop:
            spans = self.get(thing, ())
            if spans and spans[-1][1] == start:
                spans, start = spans[:-1], spans[-1][0]
            self[thing] = (*spans, (start, stop))


def joined(spans: Iterable[tuple[int, int]]) -> Spans:
    """Spans in order, with those that touch or overlap as one."""
    result: list[tuple[int, int]] = []
    for start, stop in sorted(spans):
        if result and start <= result[-1][1]:
            result[-1] = result[-1][0], max(stop, result[-1][1])
        else:
            result.append((start, stop))
    return tuple(result)


def both(one: Spans, other: Spans) -> Spans:
    """The steps that are in both."""
    return tuple([(max(a, c), min(b, d)) for a, b in one for c, d in other if a < d and c < b])


@dataclass
class NodeTimeline:
    """All that one node will ever show."""

    form: str  # "max", "min", "chance", "player", "leaf" or "estimate"
    colour: str  # the role of its body
    mover: str  # "MAX", "PLAYER 2" and so on; "" for a leaf
    name: list[str]
    board: Board | None
    move: list[str] = field(default_factory=list)  # what its edge says
    probability: str = ""
    status: Timeline[str] = field(default_factory=Timeline)
    label: Timeline[str] = field(default_factory=Timeline)
    tag: Timeline[tuple[str, ...]] = field(default_factory=Timeline)
    tag_room: tuple[tuple[str, ...], ...] = ()  # tags that it keeps room for, shown or not
    blank_tag: tuple[str, ...] = ()  # its tag in a blank figure, for which it also keeps room
    note: list[str] = field(default_factory=list)
    is_highlighted: bool = False
    is_root: bool = False

    @property
    def is_leaf(self) -> bool:
        return self.form in ("leaf", "estimate")


def timelines_of(
    trace: Trace, children: dict[str, list[str]], labels: str, known: dict[str, NodeTimeline]
) -> dict[str, NodeTimeline]:
    """Those that another view has made are `known`. Each view gets copies to add to."""
    tree, frontier = trace.tree, set(trace.frontier)
    known |= {n: _timeline(trace, n, n in frontier, labels) for n in children if n not in known}
    timelines = {node: NodeTimeline(**vars(known[node])) for node in children}
    timelines[tree.root].is_root = True
    for node, below in children.items():
        edges = [tree.edges[node, child] for child in below]
        for child, edge in zip(below, edges, strict=True):
            if "move" in edge and str(edge["move"]) != tree.nodes[child].get("label"):
                timelines[child].move = wrapped(str(edge["move"]), _NAME_WIDTH)
        if timelines[node].form == "chance":
            chances = pretty_chances([edge["probability"] for edge in edges])
            for child, chance in zip(below, chances, strict=True):
                timelines[child].probability = chance
    return timelines


def _timeline(trace: Trace, node: str, is_frontier: bool, labels: str) -> NodeTimeline:
    data = trace.tree.nodes[node]
    form = colour = data["kind"]
    mover = mover_of(trace.tree, node).upper()
    if is_frontier:
        form = "leaf" if data["kind"] == "leaf" and "estimate" not in data else "estimate"
        colour, mover = "leaf", ""
    elif "player" in data:
        form = "player"
        colour = ("max", "min", "chance")[data["player"] % 3]
    name = wrapped(name_of(trace.tree, node), _NAME_WIDTH) or [printable(node)]
    if "board" in data and "label" not in data and not trace.is_searched:
        name = []  # a board says which node it is, and there is no narration to match
    timeline = NodeTimeline(form, colour, mover, name, data.get("board"))
    if not is_frontier and "estimate" in data and "board" not in data:
        timeline.blank_tag = (f"≈{pretty(data['estimate'])}",)
    label: Callable[[Trace, str, NodeState, str], str] = (
        _leaf_label if is_frontier else _inner_label
    )
    changes = trace.history.changes(node)
    for (start, state), (stop, _) in pairwise([*changes, (len(trace), changes[0][1])]):
        timeline.status.add(state.status, start, stop)
        if text := label(trace, node, state, labels):
            timeline.label.add(text, start, stop)
        lines = () if is_frontier else _tag(trace, node, state, labels)
        if not trace.is_searched:
            lines = lines or timeline.blank_tag
        if lines or state.tag:
            timeline.tag.add((*lines, state.tag) if state.tag else lines, start, stop)
    return timeline


def _leaf_label(trace: Trace, node: str, state: NodeState, labels: str) -> str:
    data = trace.tree.nodes[node]
    claim = trace.history.claim(node, state)
    if claim and claim.sign:
        return str(claim)
    return ("≈" if "estimate" in data else "") + pretty(held(trace.tree, node, "?"))


def _inner_label(trace: Trace, node: str, state: NodeState, labels: str) -> str:
    claim = trace.history.claim(node, state)
    is_settled = state.status == "done" and claim and not claim.sign
    if labels == "returned" and state.v is not None and not is_settled:
        return f"v={pretty(state.v)}"  # a bare number would claim to be the true value
    return str(claim or "")


def _tag(trace: Trace, node: str, state: NodeState, labels: str) -> tuple[str, ...]:
    if labels == "window" and state.window:
        return f"α={pretty(state.window.alpha)}", f"β={pretty(state.window.beta)}"
    is_reached = state.status in ("open", "done")
    if labels == "interval" and is_reached and trace.history.has_bounds:
        return (f"[{pretty(state.known.low)}, {pretty(state.known.high)}]",)
    return ()


def cues_of(
    trace: Trace, drawn: dict[str, list[str]], is_coarse: bool = False
) -> dict[str, Timeline[Cue]]:
    """For each node drawn, its cues. A path, a cross or a best line is on the edge above it.

    A cut at the very end has no coarse step but the last, so there a deep cut keeps its arrow.
    """
    cues: dict[str, Timeline[Cue]] = defaultdict(Timeline)
    entered: dict[str, int] = {}
    # The leaf just read and the ancestor just blamed stay marked through the returns that
    # follow, so that a coarse step shows what caused it.
    lingering: tuple[str, Cue, int] | None = None
    end, is_deep = len(trace), False
    for step, event in enumerate(trace.events):
        node = event.node
        if lingering and event.kind in ("enter", "read", "cut", "remark", "end"):
            stays = event.kind == "end" and lingering[1] == "pointer" and is_deep and is_coarse
            cues[lingering[0]].add(lingering[1], lingering[2], end if stays else step)
            lingering = None
        if node not in drawn or event.kind in ("start", "end"):
            continue
        cues[node].add("halo", step, step + 1)
        if event.kind in ("enter", "read"):
            entered[node] = step
        if event.kind in ("read", "return") and not trace.settings.by_level:
            cues[node].add("path", entered[node], step + 1)
        if event.kind == "read" and not trace.settings.by_level:
            lingering = node, "fresh", step
        if event.kind == "cut" and drawn[node]:
            lingering = (event.culprit, "pointer", step) if event.culprit else None
            is_deep = event.culprit != parent_of(trace.tree, node)
            for child in event.skipped:
                cues[child].add("cross", step, end)
    for node in trace.best_line:
        cues[node].add("best", end - 1, end)
    return cues
