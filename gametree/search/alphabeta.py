"""Alpha-beta, and its extension to chance (Ballard's Star1).

Compare it with minimax.py: the two match line for line, but for the window and the cuts.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import cast

from gametree.search.algorithms import Algorithm, register
from gametree.search.events import OPEN, Interval, Window
from gametree.search.history import BoundsHistory
from gametree.search.narration import MinimaxNarrator
from gametree.search.pseudocode import AlphaBetaCode
from gametree.search.recorder import Recorder, run
from gametree.search.settings import Settings, read_bounds
from gametree.search.trace import Trace
from gametree.tree.game_tree import GameTree
from gametree.tree.values import INF, Number, add_outcome, simplify, weighted_sum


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
    v: Number = 0
    rest: Number = 1  # the probability of the outcomes not yet searched
    for child in recorder.children(node):
        p = cast(Fraction, Fraction(1) * recorder.probability(node, child))  # so / is exact
        rest -= p
        others = possible_sums(v, rest, recorder.settings.bounds)
        v = add_outcome(v, p, value(recorder, child, outcome_window(window, p, others)), node)
        recorder.update(node, child, v, window)
        least, most = possible_sums(v, rest, recorder.settings.bounds)
        if recorder.settings.cuts(window.alpha, most):
            recorder.cut(node, culprit=window.alpha_from)
            return most
        if recorder.settings.cuts(least, window.beta):
            recorder.cut(node, culprit=window.beta_from)
            return least
    return v


def possible_sums(v: Number, rest: Number, bounds: Interval) -> Interval:
    """What a sum v can come to, once outcomes with the probability `rest` have been added.

    An end that would be ∞ − ∞ is nan. Every comparison with nan is false, so it causes no cut.
    """
    return Interval(*(weighted_sum([(1, v), (rest, end)]) for end in bounds))


def outcome_window(window: Window, p: Fraction, others: Interval) -> Window:
    """The values of one outcome at which the sum is sure to fall outside the window."""
    narrowed = OPEN
    if p and -INF < others.high < INF:
        alpha = simplify((window.alpha - others.high) / p)
        narrowed = narrowed._replace(alpha=alpha, alpha_from=window.alpha_from)
    if p and -INF < others.low < INF:
        beta = simplify((window.beta - others.low) / p)
        narrowed = narrowed._replace(beta=beta, beta_from=window.beta_from)
    return narrowed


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
    "best" or "worst" first by true value, or "estimate" for best first by static value. With
    `bounds=(low, high)` for the leaves, it prunes under chance too; either end may be infinite.
    Each node returns the best value that it saw (fail-soft).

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
