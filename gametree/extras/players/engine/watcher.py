"""Watching a search, to tell of it later. An unwatched search pays nothing for this."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from gametree.extras.players.engine.alphabeta import Answer, Engine, Line, Score
from gametree.tree.limits import MAX_LEVELS, MAX_NODES, too_many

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
    notes: dict[str, tuple[Any, ...]] = field(default_factory=dict)  # by technique
    nodes: int = 0  # in this call and all below it
    below: Counter[str] = field(default_factory=Counter)  # how often each technique acted


class Watcher:
    """Keeps the visits of the top `levels`; by default, of as many as are easy to see."""

    def __init__(self, engine: Engine, levels: int | None, pruning: bool) -> None:
        self.engine, self.pruning, self._is_free = engine, pruning, levels is None
        self.levels = min(levels or MAX_LEVELS, MAX_LEVELS)
        self._open = [Visit(None, None, *engine.window)]  # one above the root, to hold it
        self._widths: Counter[int] = Counter()
        self._unseen = 0  # calls that are open, and not kept
        self._move = None
        self._visit, self._moves, self._result = engine.visit, engine.moves, engine.result
        engine.visit, engine.moves, engine.result = self.visit, self.moves, self.result
        engine.aside, engine.note = self.aside, self.note

    @property
    def root(self) -> Visit:
        return self._open[0].children[0]

    def visit(self, state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        if self._unseen or ply > self.levels:
            return self.aside(state, depth, ply, alpha, beta)
        parent, visit, nodes = (
            self._open[-1],
            Visit(state, self._move, alpha, beta),
            self.engine.nodes,
        )
        self._count(ply, 1 if not parent.moves else 0 if parent.children else len(parent.moves))
        parent.children.append(visit)
        self._open.append(visit)
        visit.score, visit.line = self._visit(state, depth, ply, alpha, beta)
        self._open.pop()
        visit.nodes = self.engine.nodes - nodes
        parent.below.update(visit.below)
        parent.below.update(visit.notes.keys())
        return visit.score, visit.line

    def aside(self, state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        self._unseen += 1
        answer = self._visit(state, depth, ply, alpha, beta)
        self._unseen -= 1
        return answer

    def moves(self, state: Any, depth: float, ply: int) -> Sequence[Any]:
        moves = self._moves(state, depth, ply)
        if not self._unseen:
            self._open[-1].moves = moves
        return moves

    def result(self, state: Any, move: Any) -> Any:
        self._move = move
        return self._result(state, move)

    def note(self, technique: str, *details: Any) -> None:
        if self._unseen:
            self._open[-1].below[technique] += 1
        else:
            self._open[-1].notes[technique] = details

    def _count(self, ply: int, more: int) -> None:
        self._widths[ply] += more
        while self.levels > 1 and self._widths.total() > (
            _EASY_TO_SEE if self._is_free else MAX_NODES
        ):
            if not self._is_free:
                raise too_many()
            del self._widths[self.levels]
            self.levels -= 1
