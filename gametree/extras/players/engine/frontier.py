"""The last level of a search, where most nodes lie, in a game whose moves cost next to nothing.

OpenSpiel makes a move in less time than it takes to look one up or to sort a few. So one move
from the horizon only the killer is put first, and the leaves are read in a plain loop.
"""

from collections.abc import Sequence
from typing import Any

from gametree.extras.games.helpers import led_by
from gametree.extras.players.engine.alphabeta import (
    ABOVE_ALL,
    BELOW_ALL,
    Answer,
    Engine,
    Score,
    Searcher,
)


def hurry_at_frontier(engine: Engine, bare: Searcher, ordering: bool) -> None:
    """`bare` is the engine's `expand` before any technique was added."""
    visit, ordered = engine.visit, engine.moves
    rules, player, evaluate = engine.rules, engine.player, engine.evaluate
    actions, result, is_terminal = rules.actions, rules.result, rules.is_terminal
    chooser, even = rules.chooser, (rules.draw, 0)
    killer = None

    def moves(state: Any, depth: float, ply: int) -> Sequence[Any]:
        return led_by(killer, actions(state)) if depth == 1 else ordered(state, depth, ply)

    def hurrying(state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        nonlocal killer
        if depth < 1 or is_terminal(state):
            return visit(state, depth, ply, alpha, beta)
        if depth > 1:
            engine.nodes += 1
            return engine.expand(state, depth, ply, alpha, beta)
        is_max, leaves = chooser(state) == player, 0
        if engine.visit is not hurrying:  # a clock or a watcher must see every node
            best, line = bare(state, depth, ply, alpha, beta)
        else:
            options, best = actions(state), BELOW_ALL if is_max else ABOVE_ALL
            for move in options if killer == options[0] else led_by(killer, options):
                leaves += 1
                if is_terminal(after := result(state, move)):
                    engine.endings = True
                    engine.guesses -= 1
                    score = engine.ending(after, ply + 1)
                elif evaluate is None:
                    score = even
                else:
                    score = evaluate(after, player), 0
                if score > best if is_max else score < best:
                    best, line = score, (move, None)
                    if best >= beta if is_max else best <= alpha:
                        engine.cuts += leaves < len(options)
                        break
        engine.nodes += leaves + 1
        engine.guesses += leaves
        if ordering and line and (best > alpha if is_max else best < beta):
            killer = line[0]
        return best, line

    engine.visit, engine.moves = hurrying, moves
