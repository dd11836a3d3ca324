"""Alpha-beta on the rules of a game, with places for each technique to attach.

A search is two functions that call each other. `visit` decides whether a state is an end of the
game, at the horizon, or to be expanded; `expand` tries its moves. A technique replaces one of
them with a function that does a little more, so one that is switched off costs nothing.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from gametree.extras.games.rules import Evaluation, Rules
from gametree.tree.values import INF

# (value, haste), always for the player at the root. Haste settles ties: see mate_distance.py.
Score: TypeAlias = tuple[Any, float]
# (move, the rest of the line), or None at its end.
Line: TypeAlias = "tuple[Any, Line] | None"
Answer: TypeAlias = tuple[Score, Line]
# (state, depth left, distance from the root, α, β)
Searcher: TypeAlias = Callable[[Any, float, int, Score, Score], Answer]

BELOW_ALL: Score = (-INF, -INF)
ABOVE_ALL: Score = (INF, INF)


class Engine:
    """One search: its rules, its counts, and the functions that techniques replace."""

    def __init__(self, rules: Rules, player: Any, evaluate: Evaluation | None) -> None:
        self.rules, self.player, self.evaluate = rules, player, evaluate
        self.nodes = self.cuts = self.hits = 0
        self.guesses = 0  # answers that a deeper search might change
        self.has_seen_end = False
        self.depth: float = 0  # of the present pass
        self.window: tuple[Score, Score] = (-INF, 0), (INF, 0)
        self.win: Any = rules.ceiling  # None unless we know that nothing is worth more
        self.key = rules.key if rules.trusted else _remember_last(rules.key)

        actions, utility = rules.actions, rules.utility
        self.moves: Callable[[Any, float, int], Sequence[Any]] = lambda s, depth, ply: actions(s)
        self.result = rules.result
        self.ending: Callable[[Any, int], Score] = lambda s, ply: (utility(s, player), 0)
        self.horizon: Searcher = self.estimate
        self.expand = make_expand(self)
        self.visit = _make_visit(self)
        # A watcher replaces these two. A technique notes what it did, and searches aside where
        # its nodes are no part of the tree. See watcher.py.
        self.note: Callable[..., None] = lambda technique, detail=None: None
        self.aside: Searcher = lambda *question: self.visit(*question)

    def search(self, root: Any, depth: float) -> Answer:
        """One pass, to this depth."""
        self.depth = depth
        return self.visit(root, depth, 0, *self.window)

    def estimate(self, state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        """A guess at the value of a game that is not over. With no evaluation, it is a draw."""
        self.guesses += 1
        if self.evaluate is None:
            return (self.rules.draw, 0), None
        return (self.evaluate(state, self.player), 0), None

    def is_decided(self, score: Score) -> bool:
        """Whether this is a win or a loss, which no deeper search can change."""
        value, _ = score
        return self.evaluate is None and abs(value) == self.win


def _make_visit(engine: Engine) -> Searcher:
    is_terminal = engine.rules.is_terminal

    def visit(state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        engine.nodes += 1
        if is_terminal(state):
            engine.has_seen_end = True
            return engine.ending(state, ply), None
        if depth <= 0:
            return engine.horizon(state, depth, ply, alpha, beta)
        return engine.expand(state, depth, ply, alpha, beta)

    return visit


def make_expand(engine: Engine) -> Searcher:
    """The loop over a state's moves, with no technique but pruning."""
    to_move, player = engine.rules.chooser, engine.player

    def expand(state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        visit, result = engine.visit, engine.result
        moves = engine.moves(state, depth, ply)
        line: Line = None
        if to_move(state) == player:
            best = BELOW_ALL
            for move in moves:
                score, rest = visit(result(state, move), depth - 1, ply + 1, alpha, beta)
                if score > best:
                    best, line = score, (move, rest)
                    if best >= beta:
                        engine.cuts += move is not moves[-1]
                        break
                    if best > alpha:
                        alpha = best
        else:
            best = ABOVE_ALL
            for move in moves:
                score, rest = visit(result(state, move), depth - 1, ply + 1, alpha, beta)
                if score < best:
                    best, line = score, (move, rest)
                    if best <= alpha:
                        engine.cuts += move is not moves[-1]
                        break
                    if best < beta:
                        beta = best
        return best, line

    return expand


def never_prune(engine: Engine) -> None:
    """Plain minimax is alpha-beta with a window that never narrows."""

    def open_window(inner: Searcher) -> Searcher:
        return lambda state, depth, ply, *_: inner(state, depth, ply, BELOW_ALL, ABOVE_ALL)

    engine.expand = open_window(engine.expand)
    engine.horizon = open_window(engine.horizon)


def moves_of(line: Line) -> list[Any]:
    """The moves of a line, as a list."""
    moves = []
    while line:
        move, line = line
        moves.append(move)
    return moves


def _remember_last(key_of: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Work out a key only once, when several techniques ask in turn for that of one state."""
    last_state = last_key = object()

    def key(state: Any) -> Any:
        nonlocal last_state, last_key
        if state is not last_state:
            last_state, last_key = state, key_of(state)
        return last_key

    return key
