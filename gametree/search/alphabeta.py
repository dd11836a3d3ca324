"""Alpha-beta, and its extension to chance (Ballard's Star1).

Compare it with minimax.py: the two match line for line, but for the window and the cuts.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import cast

from gametree.search.algorithms import Algorithm, register
from gametree.search.events import OPEN, Window
from gametree.search.history import BoundsHistory
from gametree.search.narration import MinimaxNarrator
from gametree.search.pseudocode import AlphaBetaCode
from gametree.search.recorder import Recorder, run
from gametree.search.settings import Settings, read_bounds
from gametree.search.trace import Trace
from gametree.tree.game_tree import GameTree
from gametree.tree.values import INF, Number, simplify


def value(recorder: Recorder, node: str, window: Window = OPEN) -> Number:
    if recorder.kind(node) == "leaf":
        return cast(Number, recorder.read(node))
    recorder.enter(node, window)
    best_of = {"max": max_value, "min": min_value, "chance": chance_value}[recorder.kind(node)]
    v = best_of(recorder, node, window)
    recorder.leave(node, v)
    return v


def max_value(recorder: Recorder, node: str, window: Window) -> Number:
    v: Number = -INF
    for child in recorder.children(node):
        v = max(v, value(recorder, child, window))
        window = window.raise_alpha(v, node)
        recorder.update(node, child, v, window)
        if recorder.settings.cuts(window.alpha, window.beta):
            recorder.cut(node, culprit=window.beta_from)
            break
    return v


def min_value(recorder: Recorder, node: str, window: Window) -> Number:
    v: Number = INF
    for child in recorder.children(node):
        v = min(v, value(recorder, child, window))
        window = window.lower_beta(v, node)
        recorder.update(node, child, v, window)
        if recorder.settings.cuts(window.alpha, window.beta):
            recorder.cut(node, culprit=window.alpha_from)
            break
    return v


def chance_value(recorder: Recorder, node: str, window: Window) -> Number:
    assert recorder.settings.bounds
    low, high = recorder.settings.bounds
    v: Number = 0
    rest: Number = 1  # the probability of the outcomes not yet searched
    for child in recorder.children(node):
        p = Fraction(1) * recorder.probability(node, child)  # a Fraction divides exactly
        rest -= p
        # The values of this child at which the sum is sure to fall outside the window.
        alpha = simplify((window.alpha - v - rest * high) / p) if p else -INF
        beta = simplify((window.beta - v - rest * low) / p) if p else INF
        narrowed = Window(alpha, beta, window.alpha_from, window.beta_from) if p else OPEN
        v = simplify(v + p * value(recorder, child, narrowed))
        recorder.update(node, child, v, window)
        if recorder.settings.cuts(window.alpha, v + rest * high):
            recorder.cut(node, culprit=window.alpha_from)
            return simplify(v + rest * high)
        if recorder.settings.cuts(v + rest * low, window.beta):
            recorder.cut(node, culprit=window.beta_from)
            return simplify(v + rest * low)
    return v


def alphabeta(
    tree: GameTree,
    *,
    ties: str = "prune",
    order: str = "left",
    depth: int | None = None,
    bounds: Sequence[Number] | None = None,
) -> Trace:
    """Minimax that skips what cannot change the root's value or move.

    `ties="prune"` cuts when α ≥ β, and `"keep"` only when α > β. `order` is "left", "right",
    or "best" or "worst" first by true value. With `bounds=(low, high)` for the leaves, it
    prunes under chance too. Each node returns the best value that it saw (fail-soft).

    >>> import gametree as gt
    >>> trace = gt.alphabeta(gt.build([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))
    >>> trace.value, trace.pruned
    (3, ['L5', 'L6'])
    """
    return run(tree, Settings("alphabeta", ties, order, depth, read_bounds(bounds)))


ALPHABETA = Algorithm(
    "alphabeta",
    title="Alpha-beta",
    suits=("plain", "bounded"),
    value=value,
    pseudocode=AlphaBetaCode,
    history=BoundsHistory,
    narrator=MinimaxNarrator,
    options=("bounds",),
    prunes=True,
)
register(ALPHABETA)
