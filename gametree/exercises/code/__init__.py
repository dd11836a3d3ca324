"""`gt.check_code` checks a search that a student has written.

`parameters` finds the ways to call it, and `call` runs it on the `trees`. A `judge` finds the fault
in a run, `shrink` makes the tree small, and `report` and `replay` tell the student.
"""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from gametree.exercises.code.call import Call, Given, Run
from gametree.exercises.code.judge import FAULTS, Judge, Task, is_bare_move, judges_for
from gametree.exercises.code.likeness import explains, likely_mistakes
from gametree.exercises.code.parameters import calls_of
from gametree.exercises.code.replay import Failure, Replay
from gametree.exercises.code.report import check_understood, describe, praise
from gametree.exercises.code.shrink import smallest_failure
from gametree.exercises.code.trees import Trial, own_trials, trials_for
from gametree.exercises.code.variables import Variables
from gametree.exercises.feedback import Feedback
from gametree.exercises.notebook import code_title
from gametree.exercises.work import check_name, current_book
from gametree.search.settings import DIRECTIONS, TIES
from gametree.tree.errors import check_choice


class _Attempt(NamedTuple):
    """One way to call a function, its runs, and one way to read them."""

    judge: Judge
    call: Call
    runs: list[Run]
    faults: list[str]  # one for each run

    @classmethod
    def of(cls, judge: Judge, call: Call, runs: list[Run]) -> "_Attempt":
        return cls(judge, call, runs, list(map(judge.fault, runs)))

    @property
    def failures(self) -> list[Run]:
        return [run for run, fault in zip(self.runs, self.faults, strict=True) if fault != "none"]


def check_code(
    function: Callable[..., Any],
    algorithm: str,
    *,
    ties: str | None = None,
    order: str | None = None,
    trees: Sequence[Any] | None = None,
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
    `trees` are tried as well as ours, and in them a player may move twice in a row.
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
    task = Task(algorithm, ties, order, own_trials([] if trees is None else trees, algorithm))
    calls = calls_of(function)
    variables = Variables(function)
    try:
        feedback = _check(task, calls, variables)
    finally:
        variables.restore()
    if save:
        title = name or code_title(calls[0].name)
        key = _digest(title, algorithm, ties, order, *(trial.root for trial in task.own_trials))
        work = current_book().open(key, title, has_variants=True)
        if feedback.answered:  # the code itself is kept in the notebook
            code = getattr(getattr(function, "__code__", None), "co_code", None)
            work.record_try(_digest(code, feedback.message), feedback)
    return feedback


def _digest(*facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]


def _check(task: Task, calls: list[Call], variables: Variables) -> Feedback:
    """Pass a function that is right under any call and any judge. Otherwise explain its fault."""
    attempts: list[_Attempt] = []
    for call in calls:
        variables.restore()
        runs = call.run_all([*trials_for(task.algorithm == "expectiminimax"), *task.own_trials])
        if not attempts and _is_unwritten(runs[0]):
            message = "This function is not written yet. Fill it in, and run the check again."
            return Feedback(False, 0.0, message, answered=False)
        # A second guess that reads nothing, as with depth=0, only hides the real fault.
        is_plausible = not attempts or any(run.read for run in runs)
        for judge in judges_for(task, runs):
            attempt = _Attempt.of(judge, call, runs)
            if not attempt.failures:
                return Feedback(True, 1.0, praise(judge, runs))
            if is_plausible:
                attempts.append(attempt)
        if runs[-1].ending.limit == "slow":
            break
    # The attempt whose faults are fewest and mildest is the one that the student meant.
    attempt = max(attempts, key=lambda each: sum(map(FAULTS.index, each.faults)))
    check_understood(attempt.judge, attempt.call, attempt.runs)
    if attempt.runs[-1].ending.limit == "slow":
        return _explain(attempt)
    return _explain_afresh(attempt, variables)


def _is_unwritten(run: Run) -> bool:
    """Whether the function's body is only `...`, `pass` or `raise NotImplementedError`."""
    if run.ending.error is not None:
        return isinstance(run.ending.error, NotImplementedError)
    return run.result is ... or (run.result is None and not run.has_looked)


def _explain_afresh(attempt: _Attempt, variables: Variables) -> Feedback:
    """Explain a failure that the student can repeat, even if the function keeps things."""
    trials = [run.trial for run in attempt.runs]
    first_call = replace(attempt.call, prepare=variables.restore)
    afresh = _Attempt.of(attempt.judge, first_call, first_call.run_all(trials))
    if afresh.failures:
        return _explain(afresh, remembers=afresh.faults != attempt.faults)
    failing = attempt.failures[0].trial
    for earlier in trials[: trials.index(failing) + 1]:
        second_call = replace(attempt.call, prepare=partial(first_call.run, earlier))
        second = _Attempt.of(attempt.judge, second_call, [second_call.run(failing)])
        if second.failures:
            return _explain(second, earlier=earlier)
    return _explain(attempt, remembers=True)


def _explain(attempt: _Attempt, remembers: bool = False, earlier: Trial | None = None) -> Feedback:
    """The feedback on an attempt's gravest fault, shown on a small tree."""
    judge, call, runs, faults = attempt
    fault = min(faults, key=FAULTS.index)
    shown = runs[faults.index(fault)]
    failures = [run for run in attempt.failures if judge.fault(run) == fault]
    mistakes = [] if earlier else likely_mistakes(judge, runs, fault)
    mistakes = [each for each in mistakes if any(explains(judge, each, run) for run in failures)]

    def is_alike(run: Run) -> bool:
        if judge.fault(run) != fault or type(run.ending.error) is not type(shown.ending.error):
            return False
        return not mistakes or explains(judge, mistakes[0], run)

    if shown.ending.limit != "slow":
        shown = smallest_failure(call, list(filter(is_alike, failures)), is_alike)
    mistakes = [each for each in mistakes if explains(judge, each, shown)]
    names = [mistake.name for mistake in mistakes]
    has_value = not is_bare_move(shown)
    is_mild = fault in ("order", "reads") or (fault == "move" and has_value)
    earns_half = (is_mild or "other_tie_rule" in names) and any(run.skips_leaves for run in runs)
    failure = Failure(judge, call, shown)
    arguments = call.make_arguments(shown.trial, on_use=lambda *_: None)
    return Replay(
        correct=False,
        score=0.5 if earns_half else 0.0,
        message="\n".join(describe(failure, mistakes, remembers, earlier)),
        mistakes=names,
        trace=failure.right,
        step=failure.parting_step(),
        attempt=failure.attempt(),
        root=arguments.get(Given.ROOT),
        game=arguments.get(Given.GAME),
    )
