"""Move ordering: the sooner the best move is tried, the more alpha-beta cuts."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from gametree.extras.games.helpers import led_by
from gametree.extras.games.keys import frozen
from gametree.extras.players.engine.alphabeta import Answer, Engine, Score
from gametree.extras.players.engine.transpositions import Entry

_WORTH_EVALUATING = 3  # with less depth left, evaluating every move costs more than it saves


def order_moves(engine: Engine, table: dict[Hashable, Entry]) -> None:
    """First the move that was best here before. In a new position, go by the evaluation, and
    failing that by what was best elsewhere. Two of our games know better: see `likely_moves`.
    """
    if engine.rules.trusted and hasattr(engine.rules, "likely_moves"):
        engine.moves = _by_knowledge(engine.rules.likely_moves, table)
        return
    by_experience, key_of = _learn(engine), engine.key
    least = _WORTH_EVALUATING + 2 * engine.rules.is_compiled  # there, the nodes saved are cheap

    def moves(state: Any, depth: float, ply: int) -> Sequence[Any]:
        entry = table.get(key_of(state))
        if engine.evaluate and depth >= least and not entry:
            return _by_evaluation(engine, state)
        ranked = by_experience(state, ply)
        return led_by(entry[2][0], ranked) if entry and entry[2] else ranked

    engine.moves = moves


def _by_knowledge(
    likely_moves: Callable[[Any, float, Any], Sequence[Any]], table: dict[Hashable, Entry]
) -> Callable[[Any, float, int], Sequence[Any]]:
    def moves(state: Any, depth: float, ply: int) -> Sequence[Any]:
        entry = table.get(state)
        return likely_moves(state, depth, entry[2][0] if entry and entry[2] else None)

    return moves


def _by_evaluation(engine: Engine, state: Any) -> Sequence[Any]:
    rules, player, evaluate = engine.rules, engine.player, engine.evaluate
    assert evaluate

    def promise(move: Any) -> Any:
        after = rules.result(state, move)
        if rules.is_terminal(after):
            return rules.utility(after, player)
        return evaluate(after, player)

    return sorted(rules.actions(state), key=promise, reverse=rules.to_move(state) == player)


def _learn(engine: Engine) -> Callable[[Any, int], Sequence[Any]]:
    """Captures; then the killer, which was best in the last position at this level; then the
    rest by their history, the size of the searches in which each has been best.
    """
    rules, expand = engine.rules, engine.expand
    actions, chooser, player = rules.actions, rules.chooser, engine.player
    noisy_moves = getattr(rules, "noisy_moves", None)
    killers: dict[int, Any] = {}
    history: defaultdict[Hashable, int] = defaultdict(int)
    merit: Callable[[Any], int] = (
        history.__getitem__ if rules.is_sound else lambda move: history.get(frozen(move), 0)
    )

    def learning(state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        nodes = engine.nodes
        answer = score, line = expand(state, depth, ply, alpha, beta)
        # Where every move fell short, the least bad bound says nothing about which is best.
        if line and (score > alpha if chooser(state) == player else score < beta):
            killers[ply] = line[0]
            history[line[0] if rules.is_sound else frozen(line[0])] += engine.nodes - nodes
        return answer

    def ranking(state: Any, ply: int) -> Sequence[Any]:
        ranked = led_by(killers.get(ply), sorted(actions(state), key=merit, reverse=True))
        for move in reversed([*noisy_moves(state)]) if noisy_moves else ():
            ranked = led_by(move, ranked)
        return ranked

    engine.expand = learning
    return ranking
