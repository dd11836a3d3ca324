"""A watched search as a Trace, so that the stepper and the slides can show it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from gametree.extras.games.board import board_of
from gametree.extras.players.engine.alphabeta import moves_of
from gametree.extras.players.engine.transpositions import AT_LEAST, AT_MOST, EXACT
from gametree.extras.players.engine.watcher import Visit, Watcher
from gametree.search.events import Event, Interval, Window
from gametree.search.history import back_up
from gametree.search.settings import Settings
from gametree.search.trace import Trace
from gametree.tree.game_tree import GameTree, assemble
from gametree.tree.sketch import Sketch
from gametree.tree.values import (
    INF,
    UNKNOWN,
    Number,
    exact,
    plain,
    pretty,
    to_decimals,
    weighted_sum,
)
from gametree.tree.wording import count_of

_LONG = 10  # characters
_COUNTED = {
    "table": "table hit",
    "check": "check extension",
    "singular": "singular extension",
    "null move": "null-move cut",
    "endgame": "endgame look-up",
}


class EngineTrace(Trace):
    def __init__(self, tree: GameTree, settings: Settings, events: list[Event], line: list[str]):
        super().__init__(tree, settings, events)
        self._line = line

    @property
    def best_line(self) -> list[str]:
        """The engine's own line: of two moves with one value, it may prefer the later."""
        return list(self._line)

    @property
    def coarse(self) -> list[int]:
        """A leaf gets its tag in the step in which it is read."""
        tags = {i for i, event in enumerate(self.events) if event.tag and not event.text}
        return [step for step in super().coarse if step not in tags]


@dataclass(eq=False)
class _Node:
    """A visit as it is shown: what it returned, and all that this proves of its value."""

    visit: Visit
    sketch: Sketch
    mover: str
    children: list["_Node"] = field(default_factory=list)
    value: Number = 0
    known: Interval = field(default_factory=Interval)

    @property
    def id(self) -> str:
        return str(self.sketch.id)


def to_trace(watcher: Watcher) -> Trace:
    root = _shown(watcher, watcher.root, 0, Interval(), _values(watcher))
    tree = assemble(root.sketch)
    has_chance = any(part.kind == "chance" for part in root.sketch.walk())
    algorithm = "alphabeta" if watcher.pruning else "expectiminimax" if has_chance else "minimax"
    events = [Event("start", root.id)]
    _tell(root, Window() if watcher.pruning else None, events)
    events.append(Event("end", root.id, root.value))
    line = [root]
    for move in moves_of(root.visit.line):
        if line[-1].children:
            line.append(next(child for child in line[-1].children if child.visit.move is move))
    return EngineTrace(tree, Settings(algorithm), events, [node.id for node in line])


def _values(watcher: Watcher) -> dict[Visit, Number]:
    """The number to show for each visit of the levels that are kept."""
    visits, level = [watcher.root], [watcher.root]
    for _ in range(watcher.levels):
        level = [child for visit in level for child in visit.children]
        visits += level
    values = watcher.engine.rules.to_show([visit.score[0] for visit in visits])
    decimals = _decimals(values)
    return {visit: _legible(value, decimals) for visit, value in zip(visits, values, strict=True)}


def _decimals(shown: Sequence[Number]) -> int:
    """How many decimals of a long float to show: enough to keep the values apart, and one more."""
    values = {0.0} | {float(f"{float(value):.8g}") for value in shown}
    apart = (n for n in range(2, 16) if len({round(value, n) for value in values}) == len(values))
    return next(apart, 16) + 1


def _legible(value: Number, decimals: int) -> Number:
    is_long = isinstance(value, float) and len(plain(exact(value))) > _LONG
    return exact(to_decimals(value, decimals) if is_long else value)


def _shown(
    watcher: Watcher, visit: Visit, level: int, reach: Interval, values: dict[Visit, Number]
) -> _Node:
    rules = watcher.engine.rules
    mover = "MAX" if rules.to_move(visit.state) == watcher.engine.player else "MIN"
    node = _Node(visit, _sketch(rules, visit.state, visit.move), mover)
    reach = _both(reach, Interval(*visit.notes.get("reach", ())[:2]))
    if visit.children and level < watcher.levels:
        # A move can be worse than its player's best, but never better.
        cap = Interval(high=reach.high) if mover == "MAX" else Interval(low=reach.low)
        node.children = [_shown(watcher, child, level + 1, cap, values) for child in visit.children]
        _back_up(node, rules)
    else:
        node.value = values[visit]
        _make_leaf(node, watcher)
    node.known = _both(node.known, reach)
    if not node.children and node.known.is_exact:
        # Only an exact value may stand in the tree, where it shows before it is read.
        node.sketch.value = node.value
        if visit.nodes == 1 and "table" not in visit.notes and _is_limited(visit):
            node.sketch.estimate = node.value
    return node


def _is_limited(visit: Visit) -> bool:
    """Whether a win was ruled out only because it lies past the depth limit."""
    return "reach" in visit.notes and visit.notes["reach"][2] and not visit.score[0]


def _span(visit: Visit) -> str:
    return "within the moves searched" if _is_limited(visit) else "in the moves left"


def _sketch(rules: Any, state: Any, move: Any) -> Sketch:
    extra = {"state": state, "board": board_of(rules.game, state)}
    return Sketch(value=UNKNOWN, move=move, extra=extra)


def _both(one: Interval, two: Interval) -> Interval:
    return Interval(exact(max(one.low, two.low)), exact(min(one.high, two.high)))


def _back_up(node: _Node, rules: Any) -> None:
    visit, sketch, children = node.visit, node.sketch, node.children
    sketch.value, sketch.children = None, [child.sketch for child in children]
    if rolls := [p for _, p in rules.chances(visit.state) if p]:
        sketch.kind = "chance"
        for child, p in zip(children, rolls, strict=True):
            child.sketch.probability = p
        node.value = weighted_sum(zip(rolls, (child.value for child in children), strict=True))
        node.known = Interval(node.value, node.value)
        return
    sketch.kind, pick = ("max", max) if node.mover == "MAX" else ("min", min)
    skipped = visit.moves[len(children) :]
    sketch.children += [_sketch(rules, rules.result(visit.state, move), move) for move in skipped]
    known = [child.known for child in children] + [Interval()] * bool(skipped)
    node.value = pick(child.value for child in children)
    node.known = back_up(sketch.kind, [(each, 0) for each in known])


def _make_leaf(node: _Node, watcher: Watcher) -> None:
    visit, rules = node.visit, watcher.engine.rules
    value = node.value
    if visit.nodes == 1 and not visit.notes.keys() - {"check", "singular"}:
        sign = EXACT
        node.sketch.estimate = None if rules.is_terminal(visit.state) else value
    elif "table" in visit.notes:
        (sign,) = visit.notes["table"]
    elif "endgame" in visit.notes or not watcher.pruning or rules.chances(visit.state):
        sign = EXACT
    else:
        below, above = visit.score <= visit.alpha, visit.score >= visit.beta
        sign = AT_MOST if below else AT_LEAST if above else EXACT
    node.known = Interval(-INF if sign == AT_MOST else value, INF if sign == AT_LEAST else value)


def _tell(node: _Node, window: Window | None, events: list[Event]) -> None:
    tags = []
    for tag, text in extensions(node.visit, node.id, node.mover):
        tags.append(tag)
        events.append(Event("remark", node.id, tag=", ".join(tags), text=text))
    if not node.children:
        said = shortcut(node.visit, node.id, node.mover, node.value, node.known)
        tag, text = said or ("", "")
        if tag:
            events.append(Event("remark", node.id, tag=", ".join([*tags, tag])))
        events.append(Event("read", node.id, node.value, known=node.known, text=text))
        return
    events.append(Event("enter", node.id, window=window))
    if node.sketch.kind == "chance":
        _tell_outcomes(node, window, events)
    else:
        _tell_moves(node, window, events, ", ".join(tags))
    events.append(Event("return", node.id, node.value, known=node.known))


def _tell_outcomes(node: _Node, window: Window | None, events: list[Event]) -> None:
    total: Number = 0
    for child in node.children:
        _tell(child, window and Window(), events)
        total = weighted_sum([(1, total), (child.sketch.probability, child.value)])
        events.append(Event("update", node.id, total, child.id, window))


def _tell_moves(node: _Node, window: Window | None, events: list[Event], tag: str) -> None:
    pick, best = max if node.mover == "MAX" else min, node.children[0]
    for child in node.children:
        _tell(child, window, events)
        was, before = best, window
        best = pick(best, child, key=lambda each: each.visit.score)
        if window:
            window = (window.raise_alpha if pick is max else window.lower_beta)(best.value, node.id)
        text = _on_timing(child, node) if best is not was and best.value == was.value else ""
        events.append(Event("update", node.id, best.value, child.id, window, text=text))
        if child is not node.children[-1] and _is_shut(window) and not _is_shut(before):
            text = "α = β, but the search goes on: a win may come sooner, or a loss later."
            events.append(Event("remark", node.id, tag=tag, text=text))
    if skipped := node.sketch.children[len(node.children) :]:
        events.append(_cut(node, window, tuple(str(sketch.id) for sketch in skipped)))


def _is_shut(window: Window | None) -> bool:
    return window is not None and window.alpha >= window.beta


def _on_timing(child: _Node, parent: _Node) -> str:
    visit, is_max = child.visit, parent.mover == "MAX"
    fell_short = visit.score <= visit.alpha if is_max else visit.score >= visit.beta
    if fell_short or not child.known.is_exact:
        return ""
    is_winning = visit.score[1] > 0 if is_max else visit.score[1] < 0
    timing = "the end comes sooner" if is_winning else "it holds out longer"
    return (
        f"{child.id} is worth {pretty(child.value)} too, and {timing}, "
        f"so {parent.mover} prefers it."
    )


def _cut(node: _Node, window: Window | None, skipped: tuple[str, ...]) -> Event:
    assert window
    visit, is_max = node.visit, node.mover == "MAX"
    if _is_shut(window) and (visit.score >= visit.beta if is_max else visit.score <= visit.alpha):
        culprit = window.beta_from if is_max else window.alpha_from
        return Event("cut", node.id, skipped=skipped, culprit=culprit)
    hope = "no win could come sooner" if node.value else f"it cannot force a win {_span(visit)}"
    text = f"{node.mover} has {pretty(node.value)} at {node.id} and {hope}, so the rest is skipped."
    return Event("cut", node.id, skipped=skipped, text=text)


def extensions(visit: Visit, name: str, mover: str) -> list[tuple[str, str]]:
    """A tag and a sentence for each extension that this node was given."""
    reasons = {
        "singular": f"{visit.move} is the only move, or far better than the rest",
        "check": f"{mover} is in check",
    }
    return [
        (f"{technique} +1", f"{reason}, so {name} is searched one move deeper.")
        for technique, reason in reasons.items()
        if technique in visit.notes
    ]


def shortcut(
    visit: Visit, name: str, mover: str, value: Number, known: Interval
) -> tuple[str, str] | None:
    """A tag and a sentence for a node that shows no moves, although the game goes on."""
    sign = "" if known.is_exact else "at most " if value == known.high else "at least "
    worth, notes = sign + pretty(value), visit.notes
    if "table" in notes:
        enough = ", and that bound is enough here" if sign else ""
        return "table", f"The table has seen {name}'s position before: it is {worth}{enough}."
    if "endgame" in notes:
        return "endgame", f"The endgame table says that {name} is worth {worth}."
    if "null move" in notes:
        return "null move", (
            f"Even if {mover} passes, a shallow search gives {worth}: so good for {mover} that "
            f"the opponent will avoid it. So {name} is taken to be {worth}, and no move is tried."
        )
    if "quiescence" in notes:
        line = " ".join(map(str, moves_of(visit.line)))
        outcome = f"after {line} it is" if line else "no capture helps, so it is"
        return "quiescence", f"{name} is at the horizon, but not quiet: {outcome} {worth}."
    if "stands" in notes:
        return "", f"{name} is at the horizon, and {mover} need not capture, so it is {worth}."
    if visit.nodes > 1:
        acts = [
            count_of(visit.below[key], noun) for key, noun in _COUNTED.items() if visit.below[key]
        ]
        using = f" ({', '.join(acts)})" if acts else ""
        below = count_of(visit.nodes - 1, "node")
        return below, f"A search of {below} below {name}{using} finds that it is {worth}."
    if "reach" in notes:
        return _out_of_reach(visit, name, worth, value)
    return None


def _out_of_reach(visit: Visit, name: str, worth: str, value: Number) -> tuple[str, str]:
    if value:
        return "too slow", f"No win at {name} could come sooner than one that is already known."
    low, high, _ = visit.notes["reach"]
    worth = f"estimated at {worth}" if _is_limited(visit) and worth == pretty(value) else worth
    who = "Neither side can" if low == high else "MAX cannot" if high == 0 else "MIN cannot"
    return "no win", f"{who} force a win from {name} {_span(visit)}, so it is {worth}."
