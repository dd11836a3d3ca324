"""A transposition table: search a position once, however many orders of moves lead to it."""

from collections.abc import Hashable
from dataclasses import dataclass
from itertools import islice
from typing import Any

from gametree.extras.players.engine.alphabeta import Answer, Engine, Line, Score
from gametree.extras.players.engine.mate_distance import delay

USUAL_SIZE = 100_000
EXACT, AT_LEAST, AT_MOST = "", "≥", "≤"
_DISPLACED = object()  # begins the key of an entry that a search to another depth has replaced


@dataclass(slots=True)
class Entry:
    """What a search of one position found."""

    score: Score
    sign: str  # whether the score is exact, or a bound
    line: Line
    depth: float
    ply: int
    is_final: bool  # no deeper search could change it


def sign_of(score: Score, alpha: Score, beta: Score) -> str:
    """Outside the window a search stops early, so its score is only a bound."""
    if score <= alpha:
        return AT_MOST
    return AT_LEAST if score >= beta else EXACT


def use_table(engine: Engine, table: dict[Hashable, Entry], size: int) -> None:
    """Keep up to `size` entries in the table, and answer from it where an entry is enough."""
    expand, key_of = engine.expand, engine.key
    is_own_key = engine.rules.trusted

    def remember(state: Any, depth: float, ply: int, alpha: Score, beta: Score) -> Answer:
        key = state if is_own_key else key_of(state)
        entry = latest = table.get(key)
        # Where lines of different lengths meet, one pass asks at several depths in turn.
        is_other_depth = latest and latest.ply != ply and latest.depth != depth
        if is_other_depth:
            entry = table.get((_DISPLACED, key, depth), latest)
        # A deeper answer might be better, but it would not be this depth's minimax value.
        if entry and ply and (entry.depth == depth or (entry.is_final and entry.depth < depth)):
            score = entry.score if entry.ply == ply else delay(entry.score, ply - entry.ply)
            if entry.sign == EXACT or (score >= beta if entry.sign == AT_LEAST else score <= alpha):
                engine.hits += 1
                engine.guesses += not entry.is_final
                engine.note("table", entry.sign)
                return score, entry.line

        guesses = engine.guesses
        answer = score, line = expand(state, depth, ply, alpha, beta)
        is_final = engine.guesses == guesses or engine.is_decided(score)
        if latest:
            table.pop(key, None)  # so that the key counts as new
            if is_other_depth:
                table[_DISPLACED, key, latest.depth] = latest
        while len(table) >= size:
            for oldest in list(islice(table, size // 8 + 1)):
                del table[oldest]
        table[key] = Entry(score, sign_of(score, alpha, beta), line, depth, ply, is_final)
        return answer

    engine.expand = remember
