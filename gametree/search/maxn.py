"""Max^n: minimax for any number of players, each with a payoff of their own."""

from typing import Any

from gametree.search.algorithms import Algorithm, register
from gametree.search.history import History
from gametree.search.narration import MinimaxNarrator
from gametree.search.pseudocode import MaxnCode
from gametree.search.recorder import Recorder, run
from gametree.search.settings import Settings
from gametree.search.trace import Trace
from gametree.tree.game_tree import GameTree
from gametree.tree.values import add_outcome


def value(recorder: Recorder, node: str) -> Any:
    if recorder.kind(node) == "leaf":
        return recorder.read(node)
    recorder.enter(node)
    v: Any = None
    for child in recorder.children(node):
        u = value(recorder, child)
        if recorder.kind(node) == "chance":
            p = recorder.probability(node, child)
            sums = v or [0] * len(u)
            v = tuple(add_outcome(sums[i], p, u[i], node) for i in range(len(u)))
        elif v is None or u[recorder.player(node)] > v[recorder.player(node)]:
            v = u
        recorder.update(node, child, v)
    recorder.leave(node, v)
    return v


def maxn(
    tree: GameTree,
    *,
    ties: str = "prune",
    order: str = "left",
    depth: int | None = None,
    by_level: bool = False,
) -> Trace:
    """Back up tuples of payoffs: each player takes the first that is best for that player.

    >>> import gametree as gt
    >>> gt.maxn(gt.build([[(3, 1), (2, 4)], [(1, 0), (5, 5)]], players=2)).value
    (5, 5)
    """
    return run(tree, Settings("maxn", ties, order, depth, by_level=by_level))


MAXN = Algorithm(
    "maxn",
    title="Maxⁿ",
    suits=("payoffs",),
    value=value,
    pseudocode=MaxnCode,
    history=History,
    narrator=MinimaxNarrator,
    options=("by_level",),
)
register(MAXN)
