"""`exercise`: any of the questions that exams set, on any tree."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gametree.exercises.base import Exercise, Setup
from gametree.exercises.questions.construct import Construct
from gametree.exercises.questions.next_step import NextStep
from gametree.exercises.questions.node_values import Bound, NodeValues
from gametree.exercises.questions.pruned import Order, Pruned
from gametree.exercises.questions.reorder import Reorder
from gametree.exercises.questions.root_value import BestMove, RootValue
from gametree.exercises.questions.window import WindowAt
from gametree.exercises.work import check_name, current_book
from gametree.extras.editor.questions import WhenBest, WhenPruned
from gametree.extras.mcts.questions import MovePlayed, NewCounts, Selected
from gametree.extras.mcts.search import MonteCarloResult
from gametree.search.algorithms import ALGORITHMS, EXHAUSTIVE, USUAL, kind_of_tree
from gametree.search.settings import LABELS, SHAPES, Settings, read_bounds
from gametree.tree.errors import GameTreeError, check_choice
from gametree.tree.game_tree import GameTree, snapshot
from gametree.tree.values import Number

_KINDS: list[type[Exercise[Any]]] = [
    *(RootValue, NodeValues, BestMove, Pruned, Order, WindowAt, Bound),
    *(Reorder, WhenPruned, WhenBest, NextStep, Construct),
]
ASKS = {kind.ask: kind for kind in _KINDS}
MCTS_ASKS = {kind.ask: kind for kind in (Selected, NewCounts, MovePlayed)}


def exercise(
    tree: GameTree | MonteCarloResult,
    ask: str,
    *,
    node: str | None = None,
    when: str | None = None,
    step: int | None = None,
    goal: str | None = None,
    algorithm: str | None = None,
    ties: str = "prune",
    order: str = "left",
    depth: int | None = None,
    bounds: Sequence[Number] | None = None,
    labels: str = "bounds",
    shapes: str = "triangles",
    name: str | None = None,
    save: bool = True,
) -> Exercise[Any]:
    """A question on a tree, to answer on the picture or with `.check(answer)`.

    `ask` is "value", "values", "best_move", "pruned", "order", "window" (at a `node`, `when`
    "entry" or "leaving"), "bound" (of a `node`), "reorder", "x_pruned" or "x_best" (for a
    `node`), "next_step" (after a coarse `step`) or "construct" (a tree with a `goal`).
    Of what `gt.mcts` found, ask "selected", "counts" or "move_played".
    `.hint()` gives one more hint each time, and `.solution()` the worked answer.

    In a notebook the answers are saved, unless `save` is false, and `gt.progress()` lists the
    exercise under its `name`.

    >>> import gametree as gt
    >>> question = gt.exercise(gt.build([[3, 12, 8], [2, 4, 6], [14, 5, 2]]), "pruned")
    >>> question.check(["L5", "L6"])
    ✓ Correct. The search reads 7 of the 9 leaves.
    >>> question.check(["L5"]).mistakes
    ['skips_one']
    """
    found, source = (tree, tree.trace.tree) if isinstance(tree, MonteCarloResult) else (None, tree)
    if not found and isinstance(ask, str) and ask in MCTS_ASKS:
        raise GameTreeError(f"{ask!r} is asked of a search, such as gt.mcts(tree, iterations=12).")
    check_choice("ask", ask, asks := MCTS_ASKS if found else ASKS)
    kind, tree = asks[ask], snapshot(source)
    for option, given in {"node": node, "when": when, "step": step, "goal": goal}.items():
        if given is not None and option not in kind.options:
            takers = " or ".join(repr(k.ask) for k in _KINDS if option in k.options)
            raise GameTreeError(f"{option}= is for {takers}, and not for {ask!r}. Drop it.")
    if "when" in kind.options:
        check_choice("when", when := "entry" if when is None else when, ("entry", "leaving"))
    check_choice("labels", labels, LABELS)
    check_choice("shapes", shapes, SHAPES)
    check_name(name)
    limits = Settings("", ties, order, depth, read_bounds(bounds))
    chosen = algorithm or ("mcts" if found else _usual(kind, tree, limits))
    check_choice("algorithm", chosen, kind.algorithms)
    if bounds is not None and (found or "bounds" not in ALGORITHMS[chosen].options):
        raise GameTreeError(f"bounds= is for alphabeta, and not for {chosen}. Drop it.")
    settings = replace(limits, algorithm=chosen)
    setup = Setup(tree, settings, labels, shapes, name, node, when, step, goal, found)
    posed = kind(setup)
    if save:
        has_variants = bool(name) or "seed" in source.graph
        book = current_book()
        posed.work = book.open(posed.key, posed.title, has_variants=has_variants, stops=posed.stops)
    return posed


def _usual(kind: type[Exercise[Any]], tree: GameTree, limits: Settings) -> str:
    """Values are asked for without pruning, and all else with it wherever it applies."""
    values_alone = not ALGORITHMS[kind.algorithms[0]].prunes and not limits.bounds
    usual = (EXHAUSTIVE if values_alone else USUAL)[kind_of_tree(tree, limits.depth, limits.bounds)]
    return usual if usual in kind.algorithms else kind.algorithms[0]
