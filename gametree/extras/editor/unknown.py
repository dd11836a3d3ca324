"""Where a tree holds the unknown x, and how to put a number in its place."""

from typing import Any

from gametree.tree.errors import GameTreeError
from gametree.tree.game_tree import GameTree, snapshot
from gametree.tree.values import INF, VARIABLE, Number, exact


def variable_leaves(tree: GameTree) -> list[str]:
    """The leaves whose value depends on x."""
    return [node for node, data in tree.nodes(data=True) if data.get("value") == VARIABLE]


def read_x(given: object) -> Number:
    """A value for x, checked and exact."""
    x = exact(given)
    if abs(x) == INF:
        raise GameTreeError("x must be finite. For infinity, put inf in the leaf itself.")
    return x


def put_x(tree: GameTree, copy: GameTree, x: Any) -> None:
    """Write x into a copy of the tree, wherever the tree itself holds the unknown."""
    for leaf in variable_leaves(tree):
        data = copy.nodes[leaf]
        data.update({key: x for key in ("value", "estimate") if key in data})


def substitute_x(tree: GameTree, x: Number) -> GameTree:
    """A new tree, with a number in place of x."""
    copy = snapshot(tree)
    put_x(tree, copy, x)
    return copy
