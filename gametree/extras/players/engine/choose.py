"""`choose`: the best move in a game, without building its tree."""

import warnings
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from time import perf_counter
from typing import Any

from gametree.extras.games.protocol import Game
from gametree.extras.games.rules import Evaluation, Rules
from gametree.extras.players.engine.alphabeta import Answer, Engine
from gametree.extras.players.engine.books import book_moves
from gametree.extras.players.engine.cycles import Endless, notice_cycles, solved
from gametree.extras.players.engine.deepening import (
    OutOfTime,
    depths,
    may_jump,
    one_pass,
    watch_clock,
)
from gametree.extras.players.engine.found import Found, Pass, Query
from gametree.extras.players.engine.mate_distance import played_out
from gametree.extras.players.engine.switches import Switches
from gametree.tree.errors import GameTreeError, check_count, check_number
from gametree.tree.values import INF

_SHARE = 1 / 3  # of the time left, for one try at going straight to the limit
_GRACE = 0.3  # seconds after an interruption, for the depths that were skipped


def choose(
    game: Game,
    state: Any = None,
    *,
    depth: int | None = None,
    seconds: float | None = None,
    evaluate: Evaluation | None = None,
    pruning: bool = True,
    ordering: bool = True,
    deepening: bool = True,
    table: bool | int = True,
    quickest: bool = True,
    quiescence: bool = False,
    extensions: bool | str = False,
    null_move: bool = False,
    book: Mapping[Any, Any] | None = None,
    endgames: Mapping[Any, Any] | None = None,
) -> Found:
    """The best move for whoever is to move, to a `depth`, within `seconds`, or to the game's end.

    Where the search stops short of the end, `evaluate(state, player)` guesses the value, on the
    utility's scale; without it, the guess is a draw. In a game that has `win`, no guess outranks
    a win. Out of time or interrupted, the answer is that of the last depth that was finished.

    These never change the value: `pruning` (alpha-beta), `ordering`, `deepening`, `table` (or
    its size) and `quickest` (win soon, lose late). These may: `quiescence`, `extensions` (or
    "check" or "singular" alone), `null_move`, `book` ({state: move}) and `endgames`
    ({state: value for the player to move}).

    >>> import gametree as gt
    >>> found = gt.choose(gt.games.TicTacToe(), ".X./.O./OXX")
    >>> found.move, found.value
    (2, 1)
    """
    began = perf_counter()
    rules = Rules(game, state)
    switches = Switches(
        rules.evaluation(evaluate), pruning, ordering, deepening, table, quickest,
        quiescence, extensions, null_move, book, endgames,
    )  # fmt: skip
    _check_limits(depth, seconds, deepening)
    question = Query(rules, rules.start(state), switches)
    for message in switches.idle(rules):
        warnings.warn(message, stacklevel=2)
    if book and (line := book_moves(rules, book, question.state)):
        return Found(question, line=line, seconds=perf_counter() - began)

    outcome = _search(question, depth, None if seconds is None else began + seconds)
    question, engine, is_settled = outcome.question, outcome.engine, outcome.is_settled
    switches, passes = question.switches, outcome.passes or [_no_time(engine, question.state)]
    engine.nodes += outcome.other_nodes
    found = Found.after(question, engine, passes, perf_counter() - began)
    found.holds_to = depth if is_settled and seconds is None else found.depth
    if found.value == 0 and found.depth != 0 and rules.trusted and switches.limits_hopes(engine):
        reach = (depth if is_settled else found.depth) or INF
        with switches.engine(rules, question.state) as unhurried:
            found.line = played_out(unhurried, question.state, found.line, reach)
    return found


@dataclass
class _Outcome:
    question: Query
    engine: Engine
    passes: list[Pass] = field(default_factory=list)  # those that were finished
    is_settled: bool = False  # deeper passes could not change the value
    other_nodes: int = 0  # of the searches that were tried beside this one

    @property
    def depth(self) -> float:
        return (self.passes[-1].depth or INF) if self.passes else 0

    def or_deeper(self, other: "_Outcome") -> "_Outcome":
        kept, dropped = (other, self) if other.depth > self.depth else (self, other)
        kept.other_nodes += dropped.engine.nodes + dropped.other_nodes
        return kept


def _search(question: Query, limit: int | None, deadline: float | None) -> _Outcome:
    rules, state, switches = question
    with switches.engine(rules, state) as engine:
        outcome = _Outcome(question, engine)
        try:
            return _deepen(outcome, limit, deadline)
        except OutOfTime:
            pass
        except KeyboardInterrupt:
            if not outcome.passes:
                raise
            if deadline is None and engine.depth > outcome.depth + 2:  # it had skipped depths
                with suppress(KeyboardInterrupt, GameTreeError):
                    return outcome.or_deeper(_search(question, limit, perf_counter() + _GRACE))
        return outcome


def _deepen(outcome: _Outcome, limit: int | None, deadline: float | None) -> _Outcome:
    (rules, state, switches), engine, passes = outcome.question, outcome.engine, outcome.passes
    if deadline is not None:
        watch_clock(engine, deadline)
    plan = depths(engine, limit, deadline is not None) if switches.deepening else [limit or INF]
    has_jumped = not switches.deepening
    try:
        for depth in plan:
            nodes, guesses = engine.nodes, engine.guesses
            if depth == INF:
                notice_cycles(engine)
            answer = one_pass(engine, state, depth)
            passes.append(Pass.of(depth, answer, engine.nodes - nodes))
            outcome.is_settled = engine.guesses == guesses or engine.is_decided(answer[0])
            if outcome.is_settled or (limit is None and _is_won(engine, answer)):
                break
            if deadline is not None and not has_jumped and may_jump(engine, nodes, limit):
                has_jumped = True
                if (deeper := _jump(outcome, limit, deadline)) is not outcome:
                    return deeper
    except (Endless, RecursionError):
        if engine.depth == INF:
            solution = solved(rules, state, deadline)
            outcome.other_nodes += len(solution)
            looking_up = Query(rules, state, switches.looking_up(solution))
            return outcome.or_deeper(_search(looking_up, None, None))
        if limit is not None or not passes:
            raise GameTreeError(
                f"{rules.name} has lines of play too long to follow, or endless ones. "
                "Give a smaller depth=, or seconds=."
            ) from None
    return outcome


def _jump(outcome: _Outcome, limit: int | None, deadline: float) -> _Outcome:
    """Spend a share of the time on a search straight to the limit, with a table of its own."""
    rules, state, switches = outcome.question
    question, now = Query(rules, state, replace(switches, deepening=False)), perf_counter()
    try:
        return outcome.or_deeper(_search(question, limit, now + (deadline - now) * _SHARE))
    except (GameTreeError, ImportError):  # a fault far off, or no numpy for value iteration
        return outcome


def _is_won(engine: Engine, answer: Answer) -> bool:
    """Whether one side has a forced win, so that deeper passes would only find it again."""
    value, haste = answer[0]
    return haste != 0 and bool(abs(value) == engine.win)


def _no_time(engine: Engine, state: Any) -> Pass:
    """Not even one move deep was finished: any legal move, and the value at a glance."""
    rules = engine.rules
    if rules.is_terminal(state):
        return Pass.of(0, (engine.ending(state, 0), None), 0)
    score, _ = engine.estimate(state, 0, 0, *engine.window)
    return Pass.of(0, (score, None if rules.chances(state) else (rules.actions(state)[0], None)), 0)


def _check_limits(depth: int | None, seconds: object, deepening: bool) -> None:
    if depth is not None:
        check_count("depth", depth, 1)
    if seconds is None:
        return
    check_number("seconds", seconds)
    if not deepening:
        raise GameTreeError(
            "seconds= needs deepening, so that there is an answer when time runs out. "
            "Drop deepening=False, or give only depth=."
        )
