"""Checking a search that a student has written."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import Any

from gametree.exercises.code.call import Call, Run, calls_of
from gametree.exercises.code.judge import FAULTS, CodeStyle, Task, Trial, is_bare_move
from gametree.exercises.code.report import Failure, check_understood, praise
from gametree.exercises.code.trees import smallest, trial_trees
from gametree.exercises.code.variables import Variables
from gametree.exercises.feedback import Feedback
from gametree.exercises.notebook import code_title
from gametree.exercises.plain_tree import Node
from gametree.exercises.work import check_name, current_book
from gametree.search.algorithms import ALGORITHMS
from gametree.search.settings import DIRECTIONS, TIES
from gametree.tree.errors import check_choice

_Runs = list[tuple[Trial, Run]]


def check_code(
    function: Callable[..., Any],
    algorithm: str,
    *,
    ties: str | None = None,
    order: str | None = None,
    name: str | None = None,
    save: bool = True,
) -> Feedback:
    """Try your own "minimax", "alphabeta" or "expectiminimax" on many trees.

    The function gets the root, which is MAX's. A node has `kind` ("max", "min", "chance" or
    "leaf"), `children`, `value` (a leaf's, for MAX) and `probability` (under chance). It may also
    take `alpha`, `beta`, a flag for who moves, a sign or a depth, and it returns the value, or
    the value and the best move. Either tie rule and either direction pass, unless `ties` or
    `order` states one. A failure comes with a small tree that shows it. Parameters are recognised
    by their names. If it is not clear how to call the function or to read its result, a
    GameTreeError shows a wrapper to write.

    Or it takes `(game, state)`, perhaps with a depth and an evaluation, and returns a move.
    `name` and `save` are as in `gt.exercise`.

    >>> import gametree as gt
    >>> def best(node):
    ...     return node.value if node.kind == "leaf" else max(map(best, node.children))
    >>> gt.check_code(best, "minimax").mistakes
    ['min_maximises']
    """
    check_choice("algorithm", algorithm, ("minimax", "alphabeta", "expectiminimax"))
    if ties is not None:
        check_choice("ties", ties, TIES)
    if order is not None:
        check_choice("order", order, DIRECTIONS)
    check_name(name)
    task, calls = Task(algorithm, ties, order), calls_of(function)
    feedback = _check(task, calls)
    if save:
        title = name or code_title(calls[0].name)
        work = current_book().open(_digest(title, algorithm, ties, order), title, has_variants=True)
        if feedback.answered:  # the code itself is kept in the notebook
            code = getattr(getattr(function, "__code__", None), "co_code", None)
            work.tried(_digest(code, feedback.message), feedback)
    return feedback


def _digest(*facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]


def _check(task: Task, calls: list[Call]) -> Feedback:
    trials = _trials("chance" in ALGORITHMS[task.algorithm].suits)
    variables = Variables(calls[0].function)
    attempts: list[tuple[int, Call, _Runs, CodeStyle]] = []
    for call in calls:
        runs = _run_all(call, trials)
        if not attempts and _is_unwritten(runs[0][1]):
            message = "This function is not written yet. Fill it in, and run the check again."
            return Feedback(False, 0.0, message, answered=False)
        # A second guess that reads nothing, as with depth=0, only hides the real fault.
        is_meant = not attempts or any(run.read for _, run in runs)
        for style in task.styles(runs):
            faults = [task.fault(trial, run, style) for trial, run in runs]
            if not any(faults):
                return Feedback(True, 1.0, praise(task, runs, style))
            if is_meant:
                attempts.append((sum(map([*FAULTS, None].index, faults)), call, runs, style))
        variables.restore()
        if runs[-1][1].stopped == "slow":
            break
    # The reading under which the faults are fewest and mildest is the one that the student meant.
    _, call, runs, style = max(attempts, key=lambda attempt: attempt[0])
    check_understood(task, call, runs, style)
    try:
        return _explain_afresh(task, call, runs, style, variables)
    finally:
        variables.restore()


def _explain_afresh(
    task: Task, call: Call, runs: _Runs, style: CodeStyle, variables: Variables
) -> Feedback:
    """Name a tree on which the function fails as the student left it, with no run behind it."""
    if runs[-1][1].stopped == "slow":
        return _explain(task, call, runs, style)
    trials, afresh = [trial for trial, _ in runs], replace(call, before=variables.restore)
    faults = [task.fault(trial, run, style) for trial, run in runs]
    fresh = _run_all(afresh, trials)
    fresh_faults = [task.fault(trial, run, style) for trial, run in fresh]
    if any(fresh_faults):
        return _explain(task, afresh, fresh, style, remembers=fresh_faults != faults)
    first = next(place for place, fault in enumerate(faults) if fault)
    for earlier in trials[: first + 1]:
        second = replace(call, before=partial(afresh.on, earlier.root))
        if task.fault(trials[first], run := second.on(trials[first].root), style):
            return _explain(task, second, [(trials[first], run)], style, after=earlier.root)
    return _explain(task, call, runs, style, remembers=True)


@cache
def _trials(chance: bool) -> list[Trial]:
    return [Trial(root) for root in trial_trees(chance)]


def _run_all(call: Call, trials: list[Trial]) -> _Runs:
    runs = []
    for trial in trials:
        runs.append((trial, run := call.on(trial.root)))
        if run.stopped:
            break
    return runs


def _is_unwritten(run: Run) -> bool:
    if run.error is not None or run.stopped:
        return isinstance(run.error, NotImplementedError)
    return run.result is ... or (run.result is None and not run.has_looked)


def _explain(
    task: Task,
    call: Call,
    runs: _Runs,
    style: CodeStyle,
    *,
    remembers: bool = False,
    after: Node | None = None,
) -> Feedback:
    failures = [(fault, t, run) for t, run in runs if (fault := task.fault(t, run, style))]
    fault, trial, run = min(failures, key=lambda failure: FAULTS.index(failure[0]))
    mistakes, error = [] if after else task.mistakes(fault, runs, style), type(run.error)
    alike = [(each, its_run) for its_fault, each, its_run in failures if its_fault == fault]
    mistakes = [name for name in mistakes if any(task.explains(name, *a, style) for a in alike)]
    # A function may not do the same twice, so the run that failed is the one that is shown.
    failed: dict[int, tuple[Trial, Run]] = {}

    def is_alike(trial: Trial, run: Run) -> bool:
        is_same = task.fault(trial, run, style) == fault and type(run.error) is error
        if is_same and all(task.explains(name, trial, run, style) for name in mistakes[:1]):
            failed[id(trial.root)] = trial, run
        return id(trial.root) in failed

    starts = [each.root for each, its_run in runs if is_alike(each, its_run)]
    if starts and run.stopped != "slow":
        first, before = runs[0]
        again = call.on(first.root)
        remembers |= task.fault(first, again, style) != task.fault(first, before, style)
        trial, run = failed[id(smallest(starts, lambda root: is_alike(Trial(root), call.on(root))))]
    mistakes = [name for name in mistakes if task.explains(name, trial, run, style)]
    cuts = any(each.skips(its_run) for each, its_run in runs)
    is_mild = fault in ("move", "order", "reads") or "other_tie_rule" in mistakes
    is_mild = is_mild and not (fault == "move" and is_bare_move(run.result))
    score = 0.5 if cuts and is_mild else 0.0
    return Failure(task, style, call, trial, run, fault).feedback(score, mistakes, remembers, after)
