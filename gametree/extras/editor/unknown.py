"""Where a tree holds its unknown, and how to put a number in its place.

The unknown is x in leaves, or p in probabilities. The code of this folder calls its value x.
"""

from typing import Any

from gametree.search.events import Interval
from gametree.tree.errors import GameTreeError
from gametree.tree.game_tree import GameTree, snapshot
from gametree.tree.values import (
    INF,
    UNKNOWN,
    Linear,
    Number,
    exact,
    plain,
    pretty,
    range_within,
    read_linear,
)


def formulas_of(tree: GameTree, letter: str) -> dict[str, Linear]:
    """The formulas in this letter, by the leaf that holds each or the node that it leads to."""
    held = {node: data.get("value") for node, data in tree.nodes(data=True)}
    if letter == "p":
        held = {node: data.get("probability") for _, node, data in tree.edges(data=True)}
    texts = {node: text for node, text in held.items() if isinstance(text, str)}
    return {node: read_linear(text, letter) for node, text in texts.items() if text != UNKNOWN}


def letter_of(tree: GameTree) -> str:
    """The tree's unknown: "x", "p", or "" if it has none."""
    return next((letter for letter in "xp" if formulas_of(tree, letter)), "")


def range_of_x(tree: GameTree, bounds: Interval | None = None) -> Interval:
    """The values that keep every probability from 0 to 1, or every leaf within the bounds."""
    if chances := formulas_of(tree, "p"):
        return Interval(*range_within([Linear(1, 0), *chances.values()], 0, 1))
    if not bounds:
        return Interval()
    low, high = range_within(formulas_of(tree, "x").values(), *bounds)
    if low > high:
        raise GameTreeError(
            f"No x keeps every leaf within bounds={plain(tuple(bounds))}. Widen them."
        )
    return Interval(low, high)


def read_x(given: object, tree: GameTree) -> Number:
    """A value for the tree's unknown, checked and exact."""
    x = exact(given)
    low, high = range_of_x(tree)
    if not low <= x <= high:
        raise GameTreeError(f"p cannot be {plain(x)} here. Give {plain(low)} to {plain(high)}.")
    if abs(x) == INF:
        raise GameTreeError("x must be finite. For infinity, put inf in the leaf itself.")
    return x


def put_x(tree: GameTree, copy: GameTree, x: Any) -> None:
    """Write numbers into a copy of the tree, wherever the tree itself holds a formula."""
    for leaf, line in formulas_of(tree, "x").items():
        data = copy.nodes[leaf]
        data.update({key: line.at(x) for key in ("value", "estimate") if key in data})
    for node, line in formulas_of(tree, "p").items():
        (edge,) = copy.pred[node].values()
        edge["probability"] = line.at(x)


def substitute_x(tree: GameTree, x: Number) -> GameTree:
    """A new tree, with a number in place of the unknown."""
    copy = snapshot(tree)
    put_x(tree, copy, x)
    return copy


def label_formulas(tree: GameTree, copy: GameTree) -> None:
    """Name each leaf or branch of a copy by the formula that a number has replaced there."""
    letter = letter_of(tree)
    for node, line in formulas_of(tree, letter).items():
        data, key = copy.nodes[node], "label"
        if letter == "p":
            (data,), key = copy.pred[node].values(), "move"
        formula = pretty(line.write(letter))
        data[key] = formula if data.get(key, formula) == formula else f"{data[key]} ({formula})"
