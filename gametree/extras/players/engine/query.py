"""What `gt.choose` was asked, and the engine that its switches put together."""

import sys
from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from gametree.extras.games.rules import Evaluation, Rules
from gametree.extras.players.engine.alphabeta import Engine, never_prune
from gametree.extras.players.engine.books import use_endgames
from gametree.extras.players.engine.chance import average_chance
from gametree.extras.players.engine.cycles import use_solution
from gametree.extras.players.engine.extensions import extend_checks, extend_singular
from gametree.extras.players.engine.frontier import hurry_at_frontier
from gametree.extras.players.engine.mate_distance import prefer_quickest, prune_by_distance
from gametree.extras.players.engine.null_move import try_passing
from gametree.extras.players.engine.ordering import order_by_experience, order_by_knowledge
from gametree.extras.players.engine.quiescence import settle_captures
from gametree.extras.players.engine.transpositions import USUAL_SIZE, Entry, use_table
from gametree.extras.players.solving.solution import Solution

_MOST_CALLS = 10_000  # enough for about a thousand moves, with every technique on


class Query(NamedTuple):
    """A state to search, and the switches of `gt.choose`."""

    rules: Rules
    state: Any
    pruning: bool
    quickest: bool
    evaluate: Evaluation | None = None
    ordering: bool = False
    deepening: bool = False
    table: bool | int = False
    quiescence: bool = False
    extensions: bool | str = False
    null_move: bool = False
    endgames: Mapping[Any, Any] | None = None
    solution: Solution | None = None  # of a game whose lines turned out not to end

    @property
    def is_exact(self) -> bool:
        """Whether no technique is on that may change the value."""
        return not (self.quiescence or self.extensions or self.null_move or self.endgames)

    @property
    def prunes_by_distance(self) -> bool:
        """Mate-distance pruning is sound only where every value is a win, a loss or even."""
        has_other_values = self.evaluate or self.solution or self.rules.has_chance
        is_sound = self.rules.ceiling and self.is_exact and not has_other_values
        return bool(self.quickest and self.pruning and is_sound)

    def with_solution(self, solution: Solution) -> "Query":
        """The query for a search one move deep, in which all else is looked up."""
        return Query(self.rules, self.state, self.pruning, self.quickest, solution=solution)


@contextmanager
def start_engine(query: Query) -> Iterator[Engine]:
    """A new engine for a query, with room on Python's stack for a long game."""
    engine = Engine(query.rules, query.rules.mover(query.state), query.evaluate)
    table: dict[Hashable, Entry] = {}
    _add_techniques(engine, query, table)
    usual_limit = sys.getrecursionlimit()
    if sys.platform != "emscripten":  # in a browser, so deep a stack would kill the interpreter
        sys.setrecursionlimit(max(usual_limit, _MOST_CALLS))
    try:
        yield engine
    finally:
        sys.setrecursionlimit(usual_limit)
        table.clear()  # the closures form a cycle, which would keep it until a collection


def _add_techniques(engine: Engine, query: Query, table: dict[Hashable, Entry]) -> None:
    """Each technique wraps those before it, so it acts before them."""
    rules, endgames = query.rules, query.endgames
    if query.quickest:
        prefer_quickest(engine)
    if query.ordering:
        has_knowledge = rules.trusted and hasattr(rules, "likely_moves")
        (order_by_knowledge if has_knowledge else order_by_experience)(engine, table)
    if query.quiescence and hasattr(rules, "noisy_moves"):
        settle_captures(engine)
    if query.extensions in (True, "check") and hasattr(rules, "in_check"):
        extend_checks(engine)
    if query.extensions in (True, "singular"):
        extend_singular(engine)
    if query.null_move and hasattr(rules, "pass_turn"):
        try_passing(engine)
    if rules.has_chance:
        average_chance(engine)
    if query.table:
        use_table(engine, table, USUAL_SIZE if query.table is True else query.table)
    if query.prunes_by_distance:
        prune_by_distance(engine)
    if not query.pruning:
        never_prune(engine)
    elif rules.is_compiled and query.is_exact and not rules.has_chance:
        hurry_at_frontier(engine, query.ordering)
    if query.solution:
        use_solution(engine, query.solution, query.state, query.quickest)
    elif isinstance(endgames, Solution) and endgames.sweeps and query.state in endgames:
        # With dice and cycles, values alone do not tell a way to win from a way to wait.
        use_solution(engine, endgames, query.state, query.quickest)
    elif endgames:
        use_endgames(engine, endgames, query.quickest)
