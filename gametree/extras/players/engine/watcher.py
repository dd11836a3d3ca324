"""Watching a search, to tell of it later. A search that nobody watches pays nothing for this."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from gametree.extras.players.engine.alphabeta import Answer, Engine, Line, Score
from gametree.search.events import Interval
from gametree.tree.limits import MAX_LEVELS, MAX_NODES, too_many
from gametree.tree.sketch import Sketch
from gametree.tree.values import Number

_EASY_TO_SEE = 120  # nodes


@dataclass(slots=True, eq=False)
class Visit:
    """One call of the search: what it was asked, what it did, and what it answered."""

    state: Any
    move: Any
    alpha: Score
    beta: Score
    score: Score = (0, 0)
    line: Line = None
    moves: Sequence[Any] = ()  # in the order in which they were to be tried
    children: list["Visit"] = field(default_factory=list)
    notes: dict[str, Any] = field(default_factory=dict)  # by technique
    nodes: int = 0  # in this call and all below it
    below: Counter[str] = field(default_factory=Counter)  # how often each technique acted

    # The rest is how it is shown, which to_trace.py fills in.
    sketch: Sketch = field(init=False)
    mover: str = "MAX"
    value: Number = 0
    known: Interval = field(default_factory=Interval)  # all that the search proves of the value

    @property
    def id(self) -> str:
        return str(self.sketch.id)


class Watcher:
    """Keeps the visits of the top `levels`; by default, of as many as are easy to see."""

    def __init__(self, engine: Engine, levels: int | None) -> None:
        self.engine = engine
        self.levels = min(levels or MAX_LEVELS, MAX_LEVELS)
        self._may_fold = levels is None
        self._holder = Visit(None, None, *engine.window)  # the root is its only child
        self._stack = [self._holder]
        self._widths: Counter[int] = Counter()  # the nodes of each level
        self._unseen = 0  # calls that are open, and not kept
        self._last_move = None
        self._visit, self._moves, self._result = engine.visit, engine.moves, engine.result
        engine.visit, engine.moves, engine.result = self.visit, self.moves, self.result
        engine.aside, engine.note = self.aside, self.note

    @property
    def root(self) -> Visit:
        return self._holder.children[0]

    def visit(self, state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        if self._unseen or ply > self.levels:
            return self.aside(state, depth, ply, alpha, beta)
        parent = self._stack[-1]
        if not (parent.moves and parent.children):  # the moves that are cut off take room too
            self._make_room(ply, len(parent.moves) or 1)
        visit = Visit(state, self._last_move, alpha, beta)
        parent.children.append(visit)
        self._stack.append(visit)
        nodes = self.engine.nodes
        visit.score, visit.line = self._visit(state, depth, ply, alpha, beta)
        visit.nodes = self.engine.nodes - nodes
        self._stack.pop()
        parent.below += visit.below + Counter(visit.notes.keys())
        return visit.score, visit.line

    def aside(self, state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        self._unseen += 1
        answer = self._visit(state, depth, ply, alpha, beta)
        self._unseen -= 1
        return answer

    def moves(self, state: Any, depth: float, ply: int) -> Sequence[Any]:
        moves = self._moves(state, depth, ply)
        if not self._unseen:
            self._stack[-1].moves = moves
        return moves

    def result(self, state: Any, move: Any) -> Any:
        self._last_move = move
        return self._result(state, move)

    def note(self, technique: str, detail: Any = None) -> None:
        if self._unseen:
            self._stack[-1].below[technique] += 1
        else:
            self._stack[-1].notes[technique] = detail

    def _make_room(self, ply: int, nodes: int) -> None:
        """Count more nodes in a level, and give up the lowest levels if there are too many."""
        self._widths[ply] += nodes
        while self._may_fold and self.levels > 1 and self._widths.total() > _EASY_TO_SEE:
            del self._widths[self.levels]
            self.levels -= 1
        if self._widths.total() > MAX_NODES:
            raise too_many()
