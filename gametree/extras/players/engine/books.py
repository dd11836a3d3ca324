"""Looking the answer up: an opening book at the root, and an endgame table anywhere below."""

from collections.abc import Callable, Mapping
from typing import Any

from gametree.extras.games.rules import Rules, as_number
from gametree.extras.players.engine.alphabeta import Answer, Engine, Score
from gametree.extras.players.engine.mate_distance import FAR, haste_of
from gametree.extras.players.solving.solution import Solution
from gametree.tree.errors import GameTreeError, brief

_MOST_TYPED = 1_000  # A longer table was made by a program, and is too slow to read each time.


def book_moves(rules: Rules, book: Mapping[Any, Any], state: Any) -> list[Any]:
    """The book's move in this state, as a list of one; or of none."""
    move = _reader(book, rules)(state)
    if move is None or rules.is_terminal(state) or rules.chances(state):
        return []
    legal = rules.actions(state)
    if move not in legal:
        raise GameTreeError(
            f"The book plays {brief(move)} in {brief(state)}, where the moves are "
            f"{brief(legal, 80)}. Correct that entry."
        )
    return [legal[legal.index(move)]]


def use_endgames(engine: Engine, endgames: Mapping[Any, Any], quickest: bool) -> None:
    """Take the value of any state in the table. The root is searched, since we need a move."""
    visit, rules = engine.visit, engine.rules
    draw = endgames.found.draw if isinstance(endgames, Solution) else rules.draw
    value_of = _reader(endgames, rules)
    plies_of = _reader(getattr(endgames, "plies", {}), rules)

    def look_up(state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        value = value_of(state) if ply else None
        if value is None or rules.is_terminal(state):
            return visit(state, depth, ply, alpha, beta)
        engine.nodes += 1
        engine.note("endgame")
        value = as_number(value, "endgames", state)
        if rules.mover(state) != engine.player:
            value = 2 * draw - value
        # With no distance given, any win that the search sees to its end is the quicker.
        plies = ply + (plies_of(state) or FAR // 2)
        return (value, haste_of(value, draw, plies) if quickest else 0), None

    engine.visit = look_up


def _reader(mapping: Mapping[Any, Any], rules: Rules) -> Callable[[Any], Any]:
    """A function that gives a state's entry, or None. The states of our games may be text."""
    if isinstance(mapping, dict) and len(mapping) <= _MOST_TYPED:
        states = (rules.start(state) if isinstance(state, str) else state for state in mapping)
        entries = dict(zip(map(rules.key, states), mapping.values(), strict=True))
        return lambda state: entries.get(rules.key(state))

    def read(state: Any) -> Any:
        try:
            return mapping.get(state)
        except TypeError:  # a list or a dict cannot be a key
            return mapping.get(rules.key(state))

    return read
