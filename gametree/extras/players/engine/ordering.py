"""Move ordering: the sooner the best move is tried, the more alpha-beta cuts."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import Any

from gametree.extras.games.helpers import put_first
from gametree.extras.games.keys import freeze
from gametree.extras.players.engine.alphabeta import Answer, Engine, Score
from gametree.extras.players.engine.transpositions import Entry


def order_by_knowledge(engine: Engine, table: dict[Hashable, Entry]) -> None:
    """Let a game that has `likely_moves` rank them, and tell it which was best here before."""
    likely_moves = engine.rules.likely_moves

    def moves(state: Any, depth: float, ply: int) -> Any:
        entry = table.get(state)
        return likely_moves(state, depth, entry.line[0] if entry and entry.line else None)

    engine.moves = moves


def order_by_experience(engine: Engine, table: dict[Hashable, Entry]) -> None:
    """Try first the move that was best here before, and then the captures.

    Next comes the killer, which was best in the last position at this level. The rest go by their
    history: the size of the searches in which each has been best. In a new position that is far
    from the horizon, the evaluation decides instead.
    """
    rules, expand, player, evaluate = engine.rules, engine.expand, engine.player, engine.evaluate
    actions, to_move, is_hashable = rules.actions, rules.chooser, rules.is_sound
    noisy_moves = getattr(rules, "noisy_moves", None)
    # With less depth left, evaluating every move costs more than it saves.
    far = 5 if rules.is_compiled else 3
    killers: dict[int, Any] = {}
    history: defaultdict[Hashable, int] = defaultdict(int)
    merit = history.__getitem__ if is_hashable else lambda move: history[freeze(move)]

    def promise(state: Any) -> Any:
        assert evaluate
        return rules.utility(state, player) if rules.is_terminal(state) else evaluate(state, player)

    def moves(state: Any, depth: float, ply: int) -> Sequence[Any]:
        entry = table.get(engine.key(state))
        legal = actions(state)
        if evaluate and depth >= far and not entry:
            is_max = to_move(state) == player
            return sorted(legal, key=lambda m: promise(rules.result(state, m)), reverse=is_max)
        ranked = put_first(killers.get(ply), sorted(legal, key=merit, reverse=True))
        for move in reversed([*noisy_moves(state)]) if noisy_moves else ():
            ranked = put_first(move, ranked)
        return put_first(entry.line[0], ranked) if entry and entry.line else ranked

    def learn(state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        nodes = engine.nodes
        score, line = expand(state, depth, ply, alpha, beta)
        # Where every move fell short, the least bad bound says nothing about which is best.
        if line and (score > alpha if to_move(state) == player else score < beta):
            killers[ply] = move = line[0]
            history[move if is_hashable else freeze(move)] += engine.nodes - nodes
        return score, line

    engine.moves, engine.expand = moves, learn
