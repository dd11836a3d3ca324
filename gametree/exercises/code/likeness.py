"""Find the known mistakes that behave as a student's function does."""

from collections.abc import Sequence

from gametree.exercises.code.call import Run, is_number
from gametree.exercises.code.judge import Judge, is_bare_move, is_same
from gametree.exercises.mistakes import MISTAKES, Mistake
from gametree.search.settings import Settings

_LEAST_LIKENESS = 0.6
# What a mistake must spoil, to be the cause of each fault.
_SPOILS = {"value": "value", "move": "best_move"} | dict.fromkeys(
    ("order", "skips", "reads"), "pruned"
)


def likely_mistakes(judge: Judge, runs: Sequence[Run], fault: str) -> list[Mistake]:
    """The mistakes that are most like the function on all the trees, if any comes close."""
    if any(run.estimated for run in runs):
        return []
    spoilt = [_SPOILS.get(fault)]
    if fault == "move" and is_bare_move(runs[0]):  # a wrong value shows only in the move
        spoilt.append("value")
    stated = {"other_tie_rule": judge.task.ties, "other_direction": judge.task.order}
    likeness = {}
    for mistake in MISTAKES.values():
        is_fault = mistake.in_code or stated.get(mistake.name)
        if is_fault and mistake.spoils in spoilt and mistake.applies(judge.settings):
            shares = (_likeness(judge, mistake, rule, runs) for rule in judge.conventions)
            likeness[mistake] = max(shares)
    best = max([_LEAST_LIKENESS, *likeness.values()])
    return [mistake for mistake in likeness if likeness[mistake] == best]


def explains(judge: Judge, mistake: Mistake, run: Run) -> bool:
    """Whether a mistake gives the function's answer on this very tree."""
    return any(_agrees(judge, mistake, rule, run) for rule in judge.conventions)


def _likeness(judge: Judge, mistake: Mistake, rule: Settings, runs: Sequence[Run]) -> float:
    """Of the trees where the mistake or the function goes wrong, the share where they agree."""
    telling = [run for run in runs if _is_either_wrong(judge, mistake, rule, run)]
    return sum(_agrees(judge, mistake, rule, run) for run in telling) / max(len(telling), 1)


def _is_either_wrong(judge: Judge, mistake: Mistake, rule: Settings, run: Run) -> bool:
    right, faulty = run.trial.outcome(rule), run.trial.outcome(rule, mistake.search)
    if mistake.spoils == "pruned":
        return not right.evaluated == faulty.evaluated == list(run.read)
    if mistake.spoils == "value" and not is_bare_move(run):
        return faulty.value != right.value or not is_same(judge.value(run.result), right.value)
    moves = judge.move(run), faulty.best_child
    return any(run.trial.worths.get(move or "") != right.value for move in moves)


def _agrees(judge: Judge, mistake: Mistake, rule: Settings, run: Run) -> bool:
    faulty = run.trial.outcome(rule, mistake.search)
    if mistake.spoils == "pruned":
        return faulty.evaluated == list(run.read)
    if mistake.spoils == "value" and is_bare_move(run):
        return bool(run.read) and run.result == faulty.best_child
    if mistake.spoils == "value":
        return bool(run.read) and is_same(judge.value(run.result), faulty.value)
    # Which bounds tie differs between fail-soft and fail-hard code, so the function's own count.
    move = judge.move(run) or ""
    bound = judge.value(run.returned.get(move))
    return move == faulty.best_child or (is_number(bound) and abs(bound) == abs(run.trial.value))
