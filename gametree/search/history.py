"""What is known of each node at each step, worked out from the events alone."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from gametree.search.events import Event, Interval, Window
from gametree.search.settings import Settings
from gametree.tree.game_tree import GameTree, parent_of, walk
from gametree.tree.values import INF, Number, Value, pretty, weighted_sum


class NodeState(NamedTuple):
    """What is known of one node at one step."""

    known: Interval  # where its true value lies, by every leaf read so far
    told: Interval  # the same, by only the children that have answered
    status: Literal["waiting", "open", "done", "pruned"] = "waiting"
    window: Window | None = None
    v: Value | None = None  # the code's running value; once the node is done, what it returned
    tag: str = ""


class Claim(NamedTuple):
    """A true statement of a node's value, such as 3 or ≤2."""

    sign: Literal["", "≥", "≤"]
    value: Value

    def __str__(self) -> str:
        return self.sign + pretty(self.value)


class _Tally(NamedTuple):
    """The intervals of the children that have answered, combined."""

    kind: str  # of the node
    waiting: int  # children that have not answered
    low: Number
    high: Number
    rest: Number = 1  # at a chance node, the probability of those that are waiting

    def plus(self, child: Interval, chance: Number) -> "_Tally":
        """The tally after one more child has answered."""
        if self.kind == "chance":
            low = _sum(-INF, (1, self.low), (chance, child.low))
            high = _sum(INF, (1, self.high), (chance, child.high))
            return _Tally(self.kind, self.waiting - 1, low, high, self.rest - chance)
        pick = max if self.kind == "max" else min
        return _Tally(
            self.kind, self.waiting - 1, pick(self.low, child.low), pick(self.high, child.high)
        )

    @classmethod
    def of(cls, kind: str, children: int) -> "_Tally":
        """The tally before any child has answered."""
        start = {"max": -INF, "min": INF}.get(kind, 0)
        return cls(kind, children, start, start)

    def interval(self, unread: Interval) -> Interval:
        """Where the node's value lies, if each waiting child lies within `unread`."""
        whole = self.plus(unread, self.rest) if self.waiting else self
        return Interval(whole.low, whole.high)


def _sum(if_undefined: Number, *terms: tuple[Number, Number]) -> Number:
    """A weighted sum, which is undefined if it has both infinities in it."""
    total = weighted_sum(terms)
    return total if total == total else if_undefined


def back_up(kind: str, children: Sequence[tuple[Interval, Number]]) -> Interval:
    """Where a node's value lies, given where each child's lies and how likely each is."""
    tally = _Tally.of(kind, len(children))
    for child, chance in children:
        tally = tally.plus(child, chance)
    return tally.interval(Interval())


def sign_of(known: Interval, v: Value | None) -> Literal["", "≥", "≤"]:
    """Whether the v that a node returned is its value, or only a bound on it."""
    if known.is_exact:
        return ""
    return "≤" if v == known.high or known.low == -INF else "≥"


class History:
    """Each node's state, kept only at the steps where it changes.

    Under this history a node shows what it returned, and claims no bounds.
    """

    has_bounds = False

    def __init__(self, tree: GameTree, settings: Settings, events: Sequence[Event]) -> None:
        self._tree, self._unread = tree, settings.bounds or Interval()
        self._fresh = NodeState(self._unread, self._unread)
        self._changes: dict[str, list[tuple[int, NodeState]]] = {}
        for step, event in enumerate(events):
            self._apply(step, event)

    def changes(self, node: str) -> list[tuple[int, NodeState]]:
        """(step, the state from then on), beginning with step 0."""
        return [(0, self._fresh), *self._changes.get(node, ())]

    def at(self, node: str, step: int) -> NodeState:
        """A node's state just after a step."""
        changes = self._changes.get(node, ())
        count = bisect_right(changes, step, key=lambda change: change[0])
        return changes[count - 1][1] if count else self._fresh

    def claim(self, node: str, state: NodeState) -> Claim | None:
        """What is written in a node that is in this state."""
        return Claim("", state.v) if state.status == "done" and state.v is not None else None

    def _set(self, step: int, node: str, **changes: Any) -> None:
        state = self.at(node, step)._replace(**changes)
        self._changes.setdefault(node, []).append((step, state))

    def _apply(self, step: int, event: Event, **known: Any) -> None:
        match event.kind:
            case "enter":
                self._set(step, event.node, status="open", window=event.window)
            case "update":
                self._set(step, event.node, v=event.value, window=event.window, **known)
            case "read" | "return":
                self._set(step, event.node, status="done", v=event.value, **known)
            case "cut":
                for child in event.skipped:
                    for below, _ in walk(self._tree, child):
                        self._set(step, below, status="pruned")
            case "remark":
                self._set(step, event.node, tag=event.tag)


class BoundsHistory(History):
    """For a search that visits each node once, and so narrows the interval of its true value."""

    has_bounds = True

    def __init__(self, tree: GameTree, settings: Settings, events: Sequence[Event]) -> None:
        self._open: dict[str, _Tally] = {}
        super().__init__(tree, settings, events)

    def claim(self, node: str, state: NodeState) -> Claim | None:
        """The value if it is exact; else the bound that the search has shown, if any.

        This goes by `told`, so that a label changes when the code hands a value up, and
        never shows a number that no student could find in the code's variables.
        """
        low, high = state.told
        if state.status in ("waiting", "pruned"):
            return None
        if low == high:
            return Claim("", low)
        if state.status == "done":
            return Claim("≤", high) if sign_of(state.told, state.v) == "≤" else Claim("≥", low)
        kind = self._tree.nodes[node]["kind"]
        if kind == "max" and low > self._unread.low:
            return Claim("≥", low)
        if kind == "min" and high < self._unread.high:
            return Claim("≤", high)
        if kind == "chance" and state.window and state.v is not None:
            # With bounded leaves it has two ends; the one that matters is the one that may cut.
            if state.window.alpha > -INF and low < state.window.beta and high < INF:
                return Claim("≤", high)
            return Claim("≥", low) if state.window.beta < INF and low > -INF else None
        return None

    def _apply(self, step: int, event: Event, **_: Any) -> None:
        node, value, known = event.node, event.value, event.known
        if event.kind == "enter":
            kind, children = self._tree.nodes[node]["kind"], self._tree.succ[node]
            self._open[node] = _Tally.of(kind, len(children))
        elif event.kind == "read" and not isinstance(value, tuple | str | None):
            known = known or Interval(value, value)
        elif event.kind == "return":
            del self._open[node]
        elif event.child is not None:
            self._open[node] = self._tally_with(node, event.child, self.at(event.child, step).known)
            known = self._open[node].interval(self._unread)
            self._tell_ancestors(step, node, known)
        intervals = {"known": known, "told": known} if known else {}
        super()._apply(step, event, **intervals)

    def _tell_ancestors(self, step: int, node: str, known: Interval) -> None:
        """Narrow the intervals of the open nodes above, though the code has not returned yet."""
        while (parent := parent_of(self._tree, node)) in self._open:
            known = self._tally_with(parent, node, known).interval(self._unread)
            if known == self.at(parent, step).known:
                break
            self._set(step, parent, known=known)
            node = parent

    def _tally_with(self, node: str, child: str, known: Interval) -> _Tally:
        return self._open[node].plus(known, self._tree.edges[node, child].get("probability", 0))
