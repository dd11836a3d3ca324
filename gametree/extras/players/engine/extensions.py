"""Extensions: a move that is forced costs no depth, so forcing lines are searched further."""

from typing import Any

from gametree.extras.players.engine.alphabeta import Answer, Engine, Score

# A small search, two moves deep, looks for a singular move. It extends none itself, so it asks
# for a depth that no other search does: the table must not pass its answers off as theirs.
_PROBE = 1.5


def extend_checks(engine: Engine) -> None:
    """The answer to a check is free."""
    visit, rules = engine.visit, engine.rules

    def extending(state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        if _may_extend(engine, depth, ply) and rules.in_check(state):
            engine.note("check")
            depth += 1
        return visit(state, depth, ply, alpha, beta)

    engine.visit = extending


def extend_singular(engine: Engine) -> None:
    """So is the only move, or one that a small search finds far better than all the others."""
    visit, expand, rules = engine.visit, engine.expand, engine.rules
    margin = getattr(rules, "margin", (engine.win or 1) / 2)
    chosen: dict[int, Any] = {}  # for each level, where the singular move now on offer leads
    probing = False

    def singular_move(state: Any, depth: float, ply: int) -> list[Any]:
        moves = engine.moves(state, 1, ply)
        if len(moves) == 1 or depth < _PROBE:
            return list(moves) if len(moves) == 1 else []
        sign = 1 if rules.to_move(state) == engine.player else -1
        ranked: list[tuple[Any, Any]] = []
        alpha, beta = engine.window
        for move in moves:
            score, _ = engine.aside(rules.result(state, move), _PROBE - 1, ply + 1, alpha, beta)
            ranked = sorted([*ranked, (sign * score[0], move)], key=lambda pair: -pair[0])[:2]
            if len(ranked) == 2:  # only the best two matter
                second = sign * ranked[1][0], 0
                alpha, beta = (second, beta) if sign > 0 else (alpha, second)
        return [ranked[0][1]] if ranked[0][0] - ranked[1][0] >= margin else []

    def looking(state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        nonlocal probing
        if probing or not _may_extend(engine, depth, ply):
            return expand(state, depth, ply, alpha, beta)
        probing = True
        try:
            moves = singular_move(state, depth, ply)
        finally:
            probing = False
        chosen[ply + 1] = [rules.key(rules.result(state, move)) for move in moves]
        answer = expand(state, depth, ply, alpha, beta)
        del chosen[ply + 1]
        return answer

    def extending(state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        if not probing and chosen.get(ply) and rules.key(state) in chosen[ply]:
            engine.note("singular")
            depth += 1
        return visit(state, depth, ply, alpha, beta)

    engine.expand, engine.visit = looking, extending


def _may_extend(engine: Engine, depth: float, ply: int) -> bool:
    """Checks can go on for ever, so no line grows to more than twice the depth."""
    return ply > 0 and depth >= 0 and ply + depth < 2 * engine.depth
