"""Minimax, and its extension to chance (expectiminimax).

Compare it with alphabeta.py: the two match line for line, but for the window and the cuts.
"""

from dataclasses import replace
from typing import cast

from gametree.search.algorithms import Algorithm, register
from gametree.search.history import BoundsHistory
from gametree.search.narration import MinimaxNarrator
from gametree.search.pseudocode import MinimaxCode
from gametree.search.recorder import Recorder, run
from gametree.search.settings import Settings
from gametree.search.trace import Trace
from gametree.tree.game_tree import GameTree
from gametree.tree.values import INF, Number, add_outcome


def value(recorder: Recorder, node: str) -> Number:
    if recorder.kind(node) == "leaf":
        return cast(Number, recorder.read(node))
    recorder.enter(node)
    best_of = {"max": max_value, "min": min_value, "chance": chance_value}[recorder.kind(node)]
    v = best_of(recorder, node)
    recorder.leave(node, v)
    return v


def max_value(recorder: Recorder, node: str) -> Number:
    v: Number = -INF
    for child in recorder.children(node):
        v = max(v, value(recorder, child))
        recorder.update(node, child, v)
    return v


def min_value(recorder: Recorder, node: str) -> Number:
    v: Number = INF
    for child in recorder.children(node):
        v = min(v, value(recorder, child))
        recorder.update(node, child, v)
    return v


def chance_value(recorder: Recorder, node: str) -> Number:
    v: Number = 0
    for child in recorder.children(node):
        p = recorder.probability(node, child)
        v = add_outcome(v, p, value(recorder, child), node)
        recorder.update(node, child, v)
    return v


def minimax(
    tree: GameTree,
    *,
    ties: str = "prune",
    order: str = "left",
    depth: int | None = None,
    by_level: bool = False,
) -> Trace:
    """Back up the largest value at MAX and the smallest at MIN.

    It goes depth first, as code does, or with `by_level` from the bottom row up, as on a
    blackboard. Nodes `depth` edges down are not searched: their estimates are used.
    `ties` changes nothing without pruning; it is here so that all searches take one set of rules.

    >>> import gametree as gt
    >>> trace = gt.minimax(gt.build([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))
    >>> trace.value, trace.best_child
    (3, 'B')
    """
    return run(tree, Settings("minimax", ties, order, depth, by_level=by_level))


def expectiminimax(
    tree: GameTree,
    *,
    ties: str = "prune",
    order: str = "left",
    depth: int | None = None,
    by_level: bool = False,
) -> Trace:
    """Minimax in which a chance node is worth the weighted sum of its outcomes.

    >>> import gametree as gt
    >>> gt.expectiminimax(gt.build([3, [2, 7]], levels=["max", "chance"])).value
    4.5
    """
    return run(tree, Settings("expectiminimax", ties, order, depth, by_level=by_level))


MINIMAX = Algorithm(
    "minimax",
    title="Minimax",
    suits=("plain",),
    value=value,
    pseudocode=MinimaxCode,
    history=BoundsHistory,
    narrator=MinimaxNarrator,
    options=("by_level",),
)
register(MINIMAX)
register(replace(MINIMAX, name="expectiminimax", title="Expectiminimax", suits=("plain", "chance")))
