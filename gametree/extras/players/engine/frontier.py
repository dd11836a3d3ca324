"""The last level of a search, where most nodes lie, in a game whose moves cost next to nothing.

OpenSpiel makes a move in less time than it takes to look one up or to sort a few. So one move
from the horizon only the killer is put first, and the leaves are read in a plain loop.
"""

from collections.abc import Sequence
from typing import Any

from gametree.extras.games.helpers import put_first
from gametree.extras.players.engine import alphabeta
from gametree.extras.players.engine.alphabeta import ABOVE_ALL, BELOW_ALL, Answer, Engine, Score


def hurry_at_frontier(engine: Engine, ordering: bool) -> None:
    """Leave out every other technique, one move from the horizon."""
    visit, usual_moves = engine.visit, engine.moves
    plain_expand = alphabeta.make_expand(engine)
    rules, player, evaluate = engine.rules, engine.player, engine.evaluate
    actions, result, is_terminal = rules.actions, rules.result, rules.is_terminal
    to_move = rules.chooser
    even = rules.draw, 0
    killer = None

    def moves(state: Any, depth: float, ply: int) -> Sequence[Any]:
        return put_first(killer, actions(state)) if depth == 1 else usual_moves(state, depth, ply)

    def hurry(state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        nonlocal killer
        if depth < 1 or is_terminal(state):
            return visit(state, depth, ply, alpha, beta)
        engine.nodes += 1
        if depth > 1:
            return engine.expand(state, depth, ply, alpha, beta)
        is_max = to_move(state) == player
        if engine.visit is not hurry:  # a clock or a watcher must see every node
            best, line = plain_expand(state, depth, ply, alpha, beta)
        else:
            legal = actions(state)
            best = BELOW_ALL if is_max else ABOVE_ALL
            leaves = 0
            for move in legal if killer == legal[0] else put_first(killer, legal):
                leaves += 1
                if is_terminal(after := result(state, move)):
                    engine.has_seen_end = True
                    engine.guesses -= 1  # all the leaves are counted as guesses below
                    score = engine.ending(after, ply + 1)
                else:
                    score = (evaluate(after, player), 0) if evaluate else even
                if score > best if is_max else score < best:
                    best, line = score, (move, None)
                    if best >= beta if is_max else best <= alpha:
                        engine.cuts += leaves < len(legal)
                        break
            engine.nodes += leaves
            engine.guesses += leaves
        if ordering and line and (best > alpha if is_max else best < beta):
            killer = line[0]
        return best, line

    engine.visit, engine.moves = hurry, moves
