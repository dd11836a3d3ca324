"""What `gt.choose` returns."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from gametree.extras.games.rules import Rules
from gametree.extras.players.engine.alphabeta import Answer, Engine, moves_of
from gametree.extras.players.engine.cycles import Endless, notice_cycles, solved
from gametree.extras.players.engine.deepening import one_pass, room_to_recurse
from gametree.extras.players.engine.switches import Switches
from gametree.search.trace import SearchResult, Trace
from gametree.tree.errors import GameTreeError, check_count
from gametree.tree.values import INF, short, simplify
from gametree.tree.wording import count_of


class Query(NamedTuple):
    rules: Rules
    state: Any
    switches: Switches


class Pass(NamedTuple):
    """One finished depth. It is None for a single search to the end of the game."""

    depth: int | None
    value: Any
    line: list[Any]
    nodes: int

    @classmethod
    def of(cls, depth: float, answer: Answer, nodes: int) -> "Pass":
        (value, _), line = answer
        return cls(None if depth == INF else int(depth), simplify(value), moves_of(line), nodes)


@dataclass(eq=False)
class Found(SearchResult):
    """A move, its value for the player to move, and what it took to find them.

    `line` is the best play for both sides, as far as a roll or a looked-up value. `nodes`,
    `cuts` and `hits` (in the table) count all the `passes`, and `depth` is that of the last.
    `move` is None where the game is over or a roll is due; `value` is None for a book move.
    """

    _question: Query
    line: list[Any]
    seconds: float
    value: Any = None
    depth: int | None = 0
    nodes: int = 0
    cuts: int = 0
    hits: int = 0
    passes: list[Pass] = field(default_factory=list)
    holds_to: int | None = 0  # the depth asked for, where a shallower pass settled the value

    @classmethod
    def after(cls, question: Query, engine: Engine, passes: list[Pass], took: float) -> "Found":
        passes = [each._replace(value=question.rules.to_show([each.value])[0]) for each in passes]
        depth, value, line, _ = passes[-1]
        counts = engine.nodes, engine.cuts, engine.hits
        return cls(question, line, took, value, depth, *counts, passes)

    @property
    def move(self) -> Any:
        return self.line[0] if self.line else None

    @cached_property
    def best_moves(self) -> list[Any]:
        """Every move that is as good as `move`, in the game's order. It takes a further search."""
        if not self.line or self.depth == 0:
            return self.line[:1]
        try:
            return self._as_good()
        except (Endless, RecursionError):  # in a line that the first search had cut off
            rules, state, switches = self._question
            question = Query(rules, state, switches.looking_up(solved(rules, state)))
            return replace(self, _question=question, passes=[], depth=None)._as_good()

    def _as_good(self) -> list[Any]:
        rules, state, _ = self._question
        with self._again() as engine, room_to_recurse():
            (value, haste), _ = one_pass(engine, state, self.depth or INF)
            if (depth := self.holds_to or INF) == INF:
                notice_cycles(engine)
            # A move that was cut off at the best score may still be worse, so ask about each.
            window = (value, haste - 0.5), (value, haste)
            return [
                move
                for move in rules.actions(state)
                if move == self.move
                or engine.visit(rules.result(state, move), depth - 1, 1, *window)[0] >= window[1]
            ]

    @cached_property
    def trace(self) -> Trace:
        """The last finished depth, for the stepper, with as many levels as are easy to see."""
        return self.inside()

    def inside(self, levels: int | None = None) -> Trace:
        """The last finished depth as a trace, with all below `levels` folded into its leaves.

        >>> import gametree as gt
        >>> trace = gt.choose(gt.games.TicTacToe(), "XO./.X./...").inside(levels=1)
        >>> trace.best_move, trace.value, len(trace.tree)
        (8, -1, 7)
        """
        from gametree.extras.players.engine.to_trace import to_trace
        from gametree.extras.players.engine.watcher import Watcher

        if levels is not None:
            check_count("levels", levels, 1)
        if self.depth == 0:
            why = "there was no time" if self.passes else "the move came from the book"
            raise GameTreeError(f"There is no search to see, since {why}.")
        _, state, switches = self._question
        with self._again() as engine:
            watcher = Watcher(engine, levels, switches.pruning)
            one_pass(engine, state, self.depth or INF)
        trace = to_trace(watcher)
        trace.work_done = f"{count_of(self.nodes, 'node')} in all"
        return trace

    @contextmanager
    def _again(self) -> Iterator[Engine]:
        """The search as it stood before its last pass, with all that the others taught it."""
        rules, state, switches = self._question
        with switches.engine(rules, state) as engine:
            for earlier in self.passes[:-1]:
                one_pass(engine, state, earlier.depth or INF)
            yield engine

    def __repr__(self) -> str:
        if not self.passes:
            return f"<Found move {self.move!r} in the book>"
        depth = "to the end" if self.depth is None else f"depth {self.depth}"
        counts = f"{self.nodes:,} nodes, {self.cuts:,} cuts, {self.hits:,} table hits"
        return f"<Found move {self.move!r}, value {short(self.value, '≈')}: {depth}, {counts}>"


def values_of_moves(found: Found, depth: float) -> Sequence[Any]:
    """What each move is worth, in the game's order, by a search to this depth with no cut."""
    rules, state, _ = found._question
    afters = [rules.result(state, move) for move in rules.actions(state)]
    with found._again() as engine, room_to_recurse():
        values = [engine.visit(after, depth - 1, 1, *engine.window)[0][0] for after in afters]
    return rules.to_show(values)
