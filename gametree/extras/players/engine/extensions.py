"""Extensions: a move that is forced costs no depth, so forcing lines are searched further."""

from typing import Any

from gametree.extras.players.engine.alphabeta import Answer, Engine, Score
from gametree.tree.values import INF

# A small search, two moves deep, looks for a singular move. It extends none itself, so it asks
# for a depth that no other search does: the table must not pass its answers off as theirs.
_PROBE = 1.5


def extend_checks(engine: Engine) -> None:
    """Search one move deeper where the mover must answer a check."""
    visit, in_check = engine.visit, engine.rules.in_check

    def extend(state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        if _may_extend(engine, depth, ply) and in_check(state):
            engine.note("check")
            depth += 1
        return visit(state, depth, ply, alpha, beta)

    engine.visit = extend


def extend_singular(engine: Engine) -> None:
    """Search one move deeper after the only move, or one that is far better than the others."""
    visit, expand, rules = engine.visit, engine.expand, engine.rules
    singular_keys: dict[int, list[Any]] = {}  # for each level, where such a move leads
    is_probing = False

    def probe(state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        nonlocal is_probing
        if is_probing or not _may_extend(engine, depth, ply):
            return expand(state, depth, ply, alpha, beta)
        is_probing = True
        moves = _singular_moves(engine, state, depth, ply)
        is_probing = False
        singular_keys[ply + 1] = [rules.key(rules.result(state, move)) for move in moves]
        answer = expand(state, depth, ply, alpha, beta)
        del singular_keys[ply + 1]
        return answer

    def extend(state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        if not is_probing and singular_keys.get(ply) and rules.key(state) in singular_keys[ply]:
            engine.note("singular")
            depth += 1
        return visit(state, depth, ply, alpha, beta)

    engine.expand, engine.visit = probe, extend


def _singular_moves(engine: Engine, state: Any, depth: float, ply: int) -> list[Any]:
    """The singular move of a state, as a list of one; or of none."""
    rules, moves = engine.rules, engine.moves(state, 1, ply)
    if len(moves) == 1 or depth < _PROBE:
        return list(moves) if len(moves) == 1 else []
    sign = 1 if rules.to_move(state) == engine.player else -1
    alpha, beta = engine.window
    best_move, best, second = None, -INF, -INF
    for tried, move in enumerate(moves):
        (value, _), _ = engine.aside(rules.result(state, move), _PROBE - 1, ply + 1, alpha, beta)
        second = max(second, min(best, sign * value))
        if sign * value > best:
            best_move, best = move, sign * value
        if tried:  # only the best two matter
            alpha, beta = ((second, 0), beta) if sign > 0 else (alpha, (-second, 0))
    margin = getattr(rules, "margin", (rules.ceiling or 1) / 2)
    return [best_move] if best - second >= margin else []


def _may_extend(engine: Engine, depth: float, ply: int) -> bool:
    """Checks can go on for ever, so no line grows to more than twice the depth."""
    return ply > 0 and depth >= 0 and ply + depth < 2 * engine.depth
