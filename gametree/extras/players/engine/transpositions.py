"""A transposition table: search a position once, however many orders of moves lead to it."""

from collections.abc import Hashable
from itertools import islice
from typing import Any, TypeAlias

from gametree.extras.players.engine.alphabeta import Answer, Engine, Line, Score
from gametree.extras.players.engine.mate_distance import moved

SIZE = 100_000
EXACT, AT_LEAST, AT_MOST = "", "≥", "≤"
_AT = object()  # begins the key of an entry that a search to another depth has displaced

# score, sign, line, depth, distance from the root, whether no deeper search could change it
Entry: TypeAlias = tuple[Score, str, Line, float, int, bool]


def use_table(engine: Engine, table: dict[Hashable, Entry], size: int) -> None:
    expand, key_of = engine.expand, None if engine.rules.trusted else engine.key

    def remembering(state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        key = key_of(state) if key_of else state
        if (entry := table.get(key)) and ply:
            score, sign, line, then_depth, then_ply, final = entry
            if then_ply != ply and then_depth != depth:
                score, sign, line, then_depth, then_ply, final = table.get((_AT, key, depth), entry)
            # A deeper answer might be better, but it would not be this depth's minimax value.
            if then_depth == depth or (final and then_depth < depth):
                if then_ply != ply:
                    score = moved(score, ply - then_ply)
                if sign == EXACT or (score >= beta if sign == AT_LEAST else score <= alpha):
                    engine.hits += 1
                    engine.guesses += not final
                    engine.note("table", sign)
                    return score, line

        guesses = engine.guesses
        answer = score, line = expand(state, depth, ply, alpha, beta)
        # Outside the window the search stopped early, and its answer is only a bound.
        sign = AT_MOST if score <= alpha else AT_LEAST if score >= beta else EXACT
        final = engine.guesses == guesses or engine.is_decided(score)
        if entry:
            table.pop(key, None)  # so that it counts as new
            # Where lines of different lengths meet, one pass asks at several depths in turn.
            if entry[4] != ply and entry[3] != depth:
                table[_AT, key, entry[3]] = entry
        while len(table) >= size:
            for old in list(islice(table, size // 8 + 1)):
                del table[old]
        table[key] = score, sign, line, depth, ply, final
        return answer

    engine.expand = remembering
