"""The switches of `gt.choose`, and the search that they put together."""

from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from gametree.extras.games.rules import Evaluation, Rules
from gametree.extras.players.engine.alphabeta import Engine, average_chance, never_prune
from gametree.extras.players.engine.books import use_endgames
from gametree.extras.players.engine.cycles import use_solution
from gametree.extras.players.engine.extensions import extend_checks, extend_singular
from gametree.extras.players.engine.frontier import hurry_at_frontier
from gametree.extras.players.engine.mate_distance import prefer_quickest, prune_by_distance
from gametree.extras.players.engine.null_move import try_passing
from gametree.extras.players.engine.ordering import order_moves
from gametree.extras.players.engine.quiescence import settle_captures
from gametree.extras.players.engine.transpositions import SIZE, Entry, use_table
from gametree.extras.players.solving.solution import Solution
from gametree.tree.errors import GameTreeError, brief, check_choice, check_count


@dataclass(frozen=True)
class Switches:
    evaluate: Evaluation | None
    pruning: bool
    ordering: bool
    deepening: bool
    table: bool | int
    quickest: bool
    quiescence: bool
    extensions: bool | str
    null_move: bool
    book: Mapping[Any, Any] | None
    endgames: Mapping[Any, Any] | None
    solution: Solution | None = None  # of a game whose lines turned out not to end

    def __post_init__(self) -> None:
        for name in ("pruning", "ordering", "deepening", "quickest", "quiescence", "null_move"):
            if getattr(self, name) not in (True, False):
                raise GameTreeError(f"{name}={brief(getattr(self, name))} must be True or False.")
        if not isinstance(self.table, bool):
            check_count("table", self.table)
        if self.extensions not in (True, False):
            check_choice("extensions", self.extensions, ("check", "singular"))
        cures = {"book": "{state: move}", "endgames": "gt.solve(game), or {state: value}"}
        for name, cure in cures.items():
            given = getattr(self, name)
            if given is not None and given is not False and not isinstance(given, Mapping):
                raise GameTreeError(f"{name}={brief(given)} must be a mapping: {cure}.")

    def idle(self, rules: Rules) -> list[str]:
        """What is switched on, but can do nothing in this game."""
        needs = [
            ("quiescence=True", self.quiescence, "noisy_moves"),
            ("extensions='check'", self.extensions == "check", "in_check"),
            ("null_move=True", self.null_move, "pass_turn"),
        ]
        return [
            f"{switch} does nothing here, since {rules.name} has no {method}(state)."
            for switch, is_on, method in needs
            if is_on and not hasattr(rules, method)
        ]

    @contextmanager
    def engine(self, rules: Rules, state: Any) -> Iterator[Engine]:
        """A new search. Each technique wraps those before it, so it acts before them."""
        engine = Engine(rules, rules.mover(state), self.evaluate)
        table: dict[Hashable, Entry] = {}
        bare = engine.expand
        if self.quickest:
            prefer_quickest(
                engine, None if rules.trusted or rules.ceiling else rules.rival(engine.player)
            )
        if self.ordering:
            order_moves(engine, table)
        self._add_guesswork(engine)
        if rules.has_chance:
            average_chance(engine)
        if self.table:
            use_table(engine, table, SIZE if self.table is True else self.table)
        if self.limits_hopes(engine):
            prune_by_distance(engine)
        if rules.is_compiled and self.pruning and not (rules.has_chance or self._guesses):
            hurry_at_frontier(engine, bare, self.ordering)
        if not self.pruning:
            never_prune(engine)
        if self.solution:
            use_solution(engine, self.solution, state, self.quickest)
        elif isinstance(known := self.endgames, Solution) and known.sweeps and state in known:
            # With dice and cycles, values alone do not tell a way to win from a way to wait.
            use_solution(engine, known, state, self.quickest)
        elif self.endgames:
            use_endgames(engine, self.endgames, self.quickest)
        try:
            yield engine
        finally:
            table.clear()  # the closures form a cycle, which would keep it until a collection

    def looking_up(self, solution: Solution) -> "Switches":
        """The switches of a search one move deep, in which all else is looked up."""
        off = False, False, False  # ordering, deepening and the table
        return Switches(
            None, self.pruning, *off, self.quickest, False, False, False, None, None, solution
        )

    def limits_hopes(self, engine: Engine) -> bool:
        """Mate-distance pruning is sound only where every value is a win, a loss or even."""
        is_plain = not (self.evaluate or self._guesses or self.solution or engine.rules.has_chance)
        return bool(self.quickest and self.pruning and engine.win and is_plain)

    @property
    def _guesses(self) -> bool:
        return bool(self.quiescence or self.extensions or self.null_move or self.endgames)

    def _add_guesswork(self, engine: Engine) -> None:
        """The techniques that may change the value."""
        if self.quiescence and hasattr(engine.rules, "noisy_moves"):
            settle_captures(engine)
        if self.extensions in (True, "check") and hasattr(engine.rules, "in_check"):
            extend_checks(engine)
        if self.extensions in (True, "singular"):
            extend_singular(engine)
        if self.null_move and hasattr(engine.rules, "pass_turn"):
            try_passing(engine)
