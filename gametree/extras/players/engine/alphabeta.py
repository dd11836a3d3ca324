"""Alpha-beta on the rules of a game, with places for each technique to attach.

A search is two functions that call each other. `visit` decides whether a state is an end of the
game, at the horizon, or to be expanded; `expand` tries its moves. A technique replaces one of
them with a function that does a little more, so one that is switched off costs nothing.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from gametree.extras.games.rules import Evaluation, Rules
from gametree.tree.errors import GameTreeError, brief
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
        self.endings = False  # whether any line has reached the end of the game
        self.depth: float = 0  # of the present pass
        self.window: tuple[Score, Score] = (-INF, 0), (INF, 0)
        self.win: Any = rules.ceiling
        self.key = rules.key if rules.trusted else _latest(rules.key)

        actions, utility = rules.actions, rules.utility
        self.moves: Callable[[Any, float, int], Sequence[Any]] = lambda s, depth, ply: actions(s)
        self.result = rules.result
        self.ending: Callable[[Any, int], Score] = lambda s, ply: (utility(s, player), 0)
        self.horizon: Searcher = self.estimate
        self.expand: Searcher = _expander(self)
        self.visit: Searcher = _visitor(self)
        # These two do nothing more unless someone is watching: see watcher.py.
        self.note: Callable[..., None] = lambda technique, *details: None
        self.aside: Searcher = lambda *question: self.visit(*question)

    def estimate(self, state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        """A guess at the value of a game that is not over. With no evaluation, it is even."""
        self.guesses += 1
        if self.evaluate is None:
            return (self.rules.draw, 0), None
        return (self.evaluate(state, self.player), 0), None

    def is_decided(self, score: Score) -> bool:
        """Whether this is a win or a loss, which no deeper search can change."""
        return abs(score[0]) == self.win and self.evaluate is None


def _latest(key_of: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Several techniques ask in turn for the key of one state."""
    last = key = object()

    def latest(state: Any) -> Any:
        nonlocal last, key
        if state is not last:
            last, key = state, key_of(state)
        return key

    return latest


def moves_of(line: Line) -> list[Any]:
    moves = []
    while line:
        move, line = line
        moves.append(move)
    return moves


def _visitor(engine: Engine) -> Searcher:
    is_terminal = engine.rules.is_terminal

    def visit(state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        engine.nodes += 1
        if is_terminal(state):
            engine.endings = True
            return engine.ending(state, ply), None
        if depth <= 0:
            return engine.horizon(state, depth, ply, alpha, beta)
        return engine.expand(state, depth, ply, alpha, beta)

    return visit


def _expander(engine: Engine) -> Searcher:
    to_move, player = engine.rules.chooser, engine.player

    def expand(state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        visit, result, moves = engine.visit, engine.result, engine.moves(state, depth, ply)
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

    def opened(inner: Searcher) -> Searcher:
        return lambda state, depth, ply, *_: inner(state, depth, ply, BELOW_ALL, ABOVE_ALL)

    engine.expand, engine.horizon = opened(engine.expand), opened(engine.horizon)


def average_chance(engine: Engine) -> None:
    """Where a roll is due, weigh every outcome. An average needs values, so no window passes."""
    expand, chances = engine.expand, engine.rules.chances

    def averaging(state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        if not (rolls := chances(state)):
            return expand(state, depth, ply, alpha, beta)
        outcomes = [
            (p, engine.visit(engine.result(state, roll), depth - 1, ply + 1, *engine.window)[0])
            for roll, p in rolls
            if p
        ]
        if len({score[0] for _, score in outcomes}) == 1:
            return min((score for _, score in outcomes), key=lambda score: abs(score[1])), None
        value = sum(p * score[0] for p, score in outcomes)
        if value != value:
            raise GameTreeError(
                f"The roll in {brief(state)} may give +∞ or −∞, which have no average. "
                "Use finite numbers for a win and a loss."
            )
        return (value, 0), None

    engine.expand = averaging
