"""What each node shows, and when. Nothing here knows where a node is."""

from dataclasses import dataclass, field

from gametree.draw.spans import Timeline
from gametree.draw.text import wrap
from gametree.search.history import NodeState
from gametree.search.trace import Trace
from gametree.tree.board import Board
from gametree.tree.game_tree import mover_of, name_of, value_or_estimate
from gametree.tree.values import pretty, pretty_chances
from gametree.tree.wording import printable

_NAME_WIDTH = 200


@dataclass
class NodeTimeline:
    """All that one node will ever show. A text is a list of its lines."""

    form: str  # "max", "min", "chance", "player", "leaf" or "estimate"
    colour: str  # the role of its body
    mover: str  # "MAX", "PLAYER 2" and so on; "" for a leaf
    name: list[str]
    board: Board | None
    is_root: bool
    move: list[str] = field(default_factory=list)  # on the edge above it
    probability: str = ""
    status: Timeline[str] = field(default_factory=Timeline)
    label: Timeline[str] = field(default_factory=Timeline)  # the value inside it
    tag: Timeline[tuple[str, ...]] = field(default_factory=Timeline)  # the box beside it
    tag_room: tuple[tuple[str, ...], ...] = ()  # tags that it keeps room for, shown or not
    blank_tag: tuple[str, ...] = ()  # its tag in a blank figure, for which it also keeps room
    note: list[str] = field(default_factory=list)
    is_highlighted: bool = False

    @property
    def is_leaf(self) -> bool:
        return self.form in ("leaf", "estimate")

    @property
    def is_marked(self) -> bool:
        """Whether the user has given it a highlight or a note."""
        return self.is_highlighted or bool(self.note)

    @property
    def edge_label(self) -> list[str]:
        """What is written on the edge above it."""
        return [*self.move, self.probability] if self.probability else self.move


def timelines_of(
    trace: Trace, children: dict[str, list[str]], labels: str
) -> dict[str, NodeTimeline]:
    """The timeline of each node that is drawn."""
    tree, frontier, root = trace.tree, set(trace.frontier), trace.tree.root
    timelines = {node: _start_timeline(trace, node, node in frontier, root) for node in children}
    for node, below in children.items():
        _add_changes(timelines[node], trace, node, labels)
        edges = [tree.edges[node, child] for child in below]
        for child, edge in zip(below, edges, strict=True):
            if "move" in edge and str(edge["move"]) != tree.nodes[child].get("label"):
                timelines[child].move = wrap(str(edge["move"]), _NAME_WIDTH)
        if timelines[node].form == "chance":
            chances = pretty_chances([edge["probability"] for edge in edges])
            for child, chance in zip(below, chances, strict=True):
                timelines[child].probability = chance
    return timelines


def _start_timeline(trace: Trace, node: str, is_frontier: bool, root: str) -> NodeTimeline:
    """The parts of a node that never change."""
    data = trace.tree.nodes[node]
    form = colour = data["kind"]
    mover = mover_of(trace.tree, node).upper()
    if is_frontier:
        form = "leaf" if data["kind"] == "leaf" and "estimate" not in data else "estimate"
        colour, mover = "leaf", ""
    elif "player" in data:
        form = "player"
        colour = ("max", "min", "chance")[data["player"] % 3]
    name = wrap(name_of(trace.tree, node), _NAME_WIDTH) or [printable(node)]
    if "board" in data and "label" not in data and not trace.is_searched:
        name = []  # the board says which node this is, and no narration uses its name
    timeline = NodeTimeline(form, colour, mover, name, data.get("board"), is_root=node == root)
    if not is_frontier and "estimate" in data and "board" not in data:
        timeline.blank_tag = (f"≈{pretty(data['estimate'])}",)
    return timeline


def _add_changes(timeline: NodeTimeline, trace: Trace, node: str, labels: str) -> None:
    """Add the node's status, label and tag for each state that it goes through."""
    changes = trace.history.changes(node)
    stops = [step for step, _ in changes[1:]] + [len(trace)]
    for (start, state), stop in zip(changes, stops, strict=True):
        timeline.status.add(state.status, start, stop)
        tag: tuple[str, ...] = ()
        if timeline.is_leaf:
            label = _leaf_label(trace, node, state)
        else:
            label = _inner_label(trace, node, state, labels)
            tag = _tag(trace, state, labels)
        if label:
            timeline.label.add(label, start, stop)
        if not trace.is_searched or trace.settings.order == "estimate":
            tag += timeline.blank_tag
        if state.tag:
            tag += (state.tag,)
        if tag:
            timeline.tag.add(tag, start, stop)


def _leaf_label(trace: Trace, node: str, state: NodeState) -> str:
    claim = trace.history.claim(node, state)
    if claim and claim.sign:
        return str(claim)
    value = pretty(value_or_estimate(trace.tree, node, "?"))
    return f"≈{value}" if "estimate" in trace.tree.nodes[node] else value


def _inner_label(trace: Trace, node: str, state: NodeState, labels: str) -> str:
    claim = trace.history.claim(node, state)
    is_settled = state.status == "done" and claim and not claim.sign
    if labels == "returned" and state.v is not None and not is_settled:
        return f"v={pretty(state.v)}"  # a bare number would claim to be the true value
    return str(claim or "")


def _tag(trace: Trace, state: NodeState, labels: str) -> tuple[str, ...]:
    if labels == "window" and state.window:
        return f"α={pretty(state.window.alpha)}", f"β={pretty(state.window.beta)}"
    is_reached = state.status in ("open", "done")
    if labels == "interval" and is_reached and trace.history.has_bounds:
        return (f"[{pretty(state.known.low)}, {pretty(state.known.high)}]",)
    return ()
