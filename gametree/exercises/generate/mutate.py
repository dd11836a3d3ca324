"""Draw trees at random, and change them a little at a time.

What a seed gives is stored data, so the order of the draws in this file must never change.
"""

import random
from collections.abc import Sequence
from fractions import Fraction
from itertools import count, pairwise
from typing import TypeVar

from gametree.exercises.plain_tree import Node, places, with_children, with_subtree, worth
from gametree.tree.limits import MAX_NODES, too_many
from gametree.tree.values import Number, weighted_sum

T = TypeVar("T")
IntRange = tuple[int, int]  # both ends included
_EASY_DENOMINATORS = (2, 3, 4, 4, 5, 6, 8, 10)
_CHANGES = ("leaf", "leaf", "leaf", "tie", "subtree")
_REORDERINGS = ("shuffle", "best first", "worst first")


class StableRandom:
    """Draws from a seed. Of all that `random` offers, only `random()` is promised never to vary."""

    def __init__(self, seed: object) -> None:
        self._next = random.Random(str(seed)).random

    def between(self, low: int, high: int) -> int:
        return low + (int(self._next() * 2**53) * (high - low + 1) >> 53)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.between(0, len(items) - 1)]

    def shuffle(self, items: Sequence[T]) -> list[T]:
        """A new list of the items, in a random order."""
        return sorted(items, key=lambda _: self._next())


def random_shape(
    random: StableRandom, branching: IntRange, depth: IntRange, levels: Sequence[str]
) -> Node:
    """A tree with empty leaves. At least one of them lies at the greater depth."""
    ids = count()
    least_depth, most_depth = depth

    def grow(level: int, goes_deepest: bool, chance: Number, place: int) -> Node:
        if (number := next(ids)) >= MAX_NODES:
            raise too_many()
        may_stop = level >= least_depth and not goes_deepest
        if level == most_depth or (may_stop and random.between(0, 2) == 0):
            return Node(str(number), "leaf", (), None, chance, place)
        kind = levels[level % len(levels)]
        width = random.between(*branching)
        if width > MAX_NODES:
            raise too_many()
        deepest = random.between(0, width - 1) if goes_deepest else None
        chances = _easy_chances(random, width) if kind == "chance" else [1] * width
        children = [grow(level + 1, i == deepest, p, i) for i, p in enumerate(chances)]
        return Node(str(number), kind, children, None, chance, place)

    return grow(0, True, 1, 0)


def _easy_chances(random: StableRandom, outcomes: int) -> Sequence[Number]:
    """Probabilities that add up to 1, with a small denominator."""
    whole = random.pick([n for n in _EASY_DENOMINATORS if n >= outcomes][:4] or [outcomes])
    ends = sorted(random.shuffle(range(1, whole))[: outcomes - 1])
    return [Fraction(b - a, whole) for a, b in pairwise([0, *ends, whole])]


def fill_leaves(random: StableRandom, node: Node, values: IntRange, whole: bool = False) -> Node:
    """The same shape with new leaves. With `whole`, chance nodes are worth whole numbers."""
    if not node.children:
        return node._replace(value=random.between(*values))
    children = [fill_leaves(random, child, values, whole) for child in node.children]
    if node.kind != "chance" or not whole:
        return node._replace(children=children)
    low, high = values
    worths = [worth(child) for child in children]
    chances = [child.probability for child in children]
    for attempt in range(20):
        # Equal outcomes leave no sum to work out, so they are a last resort.
        is_dull = len(children) > 1 and len(set(worths)) == 1 and high - low > 4
        if weighted_sum(zip(chances, worths, strict=True)) % 1 == 0 and not is_dull:
            return node._replace(children=children)
        place = attempt % len(children)
        children[place] = fill_leaves(random, children[place], values, whole)
        worths[place] = worth(children[place])
    same = random.between(low, high)
    return fill_leaves(random, node, (same, same))


def is_for_hand(root: Node) -> bool:
    """Whether a tree is small enough for whole sums, whose cost triples with each chance row."""
    nodes = list(places(root))
    rows = {len(path) for path, node in nodes if node.kind == "chance"}
    return len(nodes) <= 1000 and len(rows) <= 3


def nudge(random: StableRandom, root: Node, values: IntRange, may_reorder: bool) -> Node:
    """A tree near this one: one leaf is new, or one subtree is, or a node's moves are reordered."""
    path: tuple[int, ...] = ()
    line = [root]
    while children := line[-1].children:
        path += (random.between(0, len(children) - 1),)
        line.append(children[path[-1]])
    change = random.pick(_CHANGES + _REORDERINGS if may_reorder else _CHANGES)
    level = len(path) if change in ("leaf", "tie") else random.between(0, len(path) - 1)
    node = line[level]
    if change in ("leaf", "subtree"):
        node = fill_leaves(random, node, values)
    elif change == "tie":  # some requirements need one, and it is rare among widely spread values
        node = node._replace(value=worth(random.pick(line)))
    elif change == "shuffle":
        node = with_children(node, random.shuffle(node.children))
    else:
        node = _sort_moves(node, change == "best first", random.between(1, len(path)))
    return with_subtree(root, path[:level], node)


def _sort_moves(node: Node, best_first: bool, levels: int) -> Node:
    if not levels or not node.children:
        return node
    children = [_sort_moves(child, best_first, levels - 1) for child in node.children]
    descending = best_first == (node.kind == "max")
    return with_children(node, sorted(children, key=worth, reverse=descending))
