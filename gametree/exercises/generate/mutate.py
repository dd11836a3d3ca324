"""Drawing trees by lot, and changing them a little at a time."""

import random
from collections.abc import Sequence
from fractions import Fraction
from itertools import count, pairwise
from typing import TypeVar

from gametree.exercises.plain_tree import Node, changed, places, with_children, worth
from gametree.tree.limits import MAX_NODES, too_many
from gametree.tree.values import Number, weighted_sum

T = TypeVar("T")
IntRange = tuple[int, int]  # both ends included
_EASY_DENOMINATORS = (2, 3, 4, 4, 5, 6, 8, 10)


class StableRandom:
    """Luck from a seed. Of all that `random` offers, only `random()` is promised never to vary."""

    def __init__(self, seed: object) -> None:
        source = random.Random()
        source.seed(str(seed), version=2)
        self._next = source.random

    def between(self, low: int, high: int) -> int:
        return low + (int(self._next() * 2**53) * (high - low + 1) >> 53)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.between(0, len(items) - 1)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self._next())


def random_shape(
    random: StableRandom, branching: IntRange, depth: IntRange, levels: Sequence[str]
) -> Node:
    """A tree with empty leaves. At least one of them lies at the greater depth."""
    ids = count()

    def grow(level: int, goes_deepest: bool, chance: Number, place: int) -> Node:
        if (number := next(ids)) >= MAX_NODES:
            raise too_many()
        may_stop = level >= depth[0] and not goes_deepest
        if level == depth[1] or (may_stop and random.between(0, 2) == 0):
            return Node(str(number), "leaf", (), None, chance, place)
        kind, width = levels[level % len(levels)], random.between(*branching)
        if width > MAX_NODES:
            raise too_many()
        deepest = random.between(0, width - 1) if goes_deepest else None
        chances = _easy_chances(random, width) if kind == "chance" else [1] * width
        children = [grow(level + 1, i == deepest, p, i) for i, p in enumerate(chances)]
        return Node(str(number), kind, children, None, chance, place)

    return grow(0, True, 1, 0)


def _easy_chances(random: StableRandom, outcomes: int) -> Sequence[Number]:
    whole = random.pick([n for n in _EASY_DENOMINATORS if n >= outcomes][:4] or [outcomes])
    ends = sorted(random.shuffled(range(1, whole))[: outcomes - 1])
    return [Fraction(b - a, whole) for a, b in pairwise([0, *ends, whole])]


def filled(random: StableRandom, node: Node, values: IntRange, *, whole: bool) -> Node:
    """The same shape with new leaves. With `whole`, chance nodes are worth whole numbers."""
    if not node.children:
        return node._replace(value=random.between(*values))
    node = node._replace(
        children=[filled(random, child, values, whole=whole) for child in node.children]
    )
    if node.kind != "chance" or not whole:
        return node
    children, worths = list(node.children), [worth(child) for child in node.children]
    chances = [child.probability for child in children]
    for attempt in range(20):
        # Equal outcomes leave no sum to work out, so they are a last resort.
        is_dull = len(children) > 1 and len(set(worths)) == 1 and values[1] - values[0] > 4
        if weighted_sum(zip(chances, worths, strict=True)) % 1 == 0 and not is_dull:
            return node._replace(children=children)
        place = attempt % len(children)
        children[place] = filled(random, children[place], values, whole=True)
        worths[place] = worth(children[place])
    same = random.between(*values)
    return filled(random, node, (same, same), whole=False)


def is_for_hand(root: Node) -> bool:
    """Is it small enough to work by hand? The cost of whole sums triples with each chance row."""
    nodes = list(places(root))
    rows = {len(path) for path, node in nodes if node.kind == "chance"}
    return len(nodes) <= 1000 and len(rows) <= 3


def nudged(random: StableRandom, root: Node, values: IntRange, *, reorder: bool) -> Node:
    """A tree near this one: one leaf is new, or one subtree is, or a node's moves are reordered."""
    path: list[int] = []
    line = [root]
    while line[-1].children:
        path.append(random.between(0, len(line[-1].children) - 1))
        line.append(line[-1].children[path[-1]])
    move = random.between(0, 7 if reorder else 4)
    if move <= 2 or not path:
        return changed(root, tuple(path), lambda leaf: filled(random, leaf, values, whole=False))
    if move == 3:  # some requirements need a tie, which is rare among widely spread values
        twin = worth(random.pick(line))
        return changed(root, tuple(path), lambda leaf: leaf._replace(value=twin))
    inner = tuple(path[: random.between(0, len(path) - 1)])
    if move == 4:
        return changed(root, inner, lambda node: filled(random, node, values, whole=False))
    if move == 5:
        return changed(root, inner, lambda at: with_children(at, random.shuffled(at.children)))
    return changed(root, inner, lambda node: _sorted(node, move == 6, random.between(1, len(path))))


def _sorted(node: Node, best_first: bool, levels: int) -> Node:
    if not levels or not node.children:
        return node
    children = [_sorted(child, best_first, levels - 1) for child in node.children]
    descending = best_first == (node.kind == "max")
    return with_children(node, sorted(children, key=worth, reverse=descending))
