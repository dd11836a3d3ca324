"""The trees that a student's function is tried on, and shrinking one on which it fails.

In all of them MAX is at the root and the players take turns, since two functions that call each
other, a flag and negamax all rightly count on that.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import chain, count, product
from typing import Any

from gametree.exercises.generate.mutate import StableRandom, filled, random_shape
from gametree.exercises.plain_tree import Node, changed, places, with_children, worth
from gametree.tree.values import Number, simplify

_CHOSEN: list[Any] = [
    [1, 2],
    [2, [1, 3]],
    [1, [1, 2]],
    [2, [2, 1]],
    [[1, 2], 3],
    [[0, 5], [-1, 7], [0, -2]],
    [1, [2, [3, 4]]],
    [2, [1, [3, 4]]],
    [3, 1, [2, 4]],
    [2, [3, 1, 4]],
    [2, [1, 3, 4]],
    [2, [1, 3], 4],
    [2, [[[1, 3], 4], 5]],
    [[1, [[[2, 0], 0], 0]], 0],
    [[[4]], [3]],
    [[Fraction(1, 2), 2], [Fraction(3, 4), 1]],
    [[-5_000_000, -3_000_000], [-2_000_000, -4_000_000]],
    [[5_000_000, 3_000_000], [2_000_000, 4_000_000]],
    [[3, 12, 8], [2, 4, 6], [14, 5, 2]],
    [1, [Fraction(999, 1000), 2], [Fraction(1001, 1000), Fraction(1002, 1000)]],
    [[1, [Fraction(1001, 1000), 2], [Fraction(999, 1000), Fraction(998, 1000)]], 0],
    [1, 2, 3, 4, 5, [11, 10, 9, 8, 7, 6]],
    [[6, 7, 8, 9, 10, 11], 5, 4, 3, 2, 1],
]
MOST_CHILDREN = 6
_RANDOM = 120
_VALUES = [(1, 9), (-20, 20), (0, 3), (-9, -1), (1, 99)]
_WITH_CHANCE = [("max", "chance", "min", "chance"), ("max", "min", "chance")]
_SIMPLEST = (*range(1, 10), 0, *range(-1, -10, -1))


@cache
def trial_trees(chance: bool) -> list[Node]:
    """Chosen trees and random ones, the smallest first. They are the same on every run."""
    lot, trees = StableRandom("trials"), [_from_lists(lists) for lists in _CHOSEN]
    if chance:
        die = [(face, Fraction(1, 6)) for face in range(1, 7)]
        for odds in ([(8, Fraction(1, 4)), (4, Fraction(3, 4))], die):
            outcomes = [Node(str(value), "leaf", (), value, share) for value, share in odds]
            gamble = with_children(Node("gamble", "chance"), outcomes)
            trees.append(with_children(Node("root", "max"), [Node("sure", "leaf", (), 1), gamble]))
    for number in range(_RANDOM):
        levels = lot.pick(_WITH_CHANCE) if chance else ("max", "min")
        deepest = 2 + number % 4
        branching = (2, (4, 3, 3, 2)[number % 4])
        shape = random_shape(lot, branching, (lot.pick([1, deepest]), deepest), levels)
        trees.append(filled(lot, shape, lot.pick(_VALUES), whole=False))
    return sorted(trees, key=size)


def size(root: Node) -> tuple[int, int]:
    return sum(1 for _ in root.leaves()), sum(1 for _ in places(root))


def smallest(failing: Sequence[Node], fails: Callable[[Node], bool]) -> Node:
    """A tree that fails, with as few leaves and as simple numbers as can be found."""
    best = min((_shrunk(root, fails) for root in failing[:4]), key=size)
    # Shrinking can stall, so the tiny trees are all tried too.
    tiny = chain.from_iterable(map(_all_trees, range(2, min(max(size(best)[0], 2), 4) + 1)))
    return next(filter(fails, tiny), None) or _simplified(best, fails)


def _shrunk(root: Node, fails: Callable[[Node], bool]) -> Node:
    while smaller := next((t for t in _smaller(root) if _takes_turns(t) and fails(t)), None):
        root = smaller
    return root


def _smaller(root: Node) -> Iterator[Node]:
    for path, node in places(root):
        if not node.children:
            continue
        stand_ins = [below for way, below in places(node) if way]
        stand_ins.insert(0, Node(node.id, "leaf", (), worth(node)))
        if len(node.children) > 2:
            stand_ins += [_without(node, child) for child in node.children]
        for new in stand_ins:
            if path or new.kind == "max":
                yield _put(root, path, new._replace(probability=node.probability, place=node.place))


def _put(root: Node, path: tuple[int, ...], new: Node) -> Node:
    return changed(root, path, lambda _: new)


def _without(node: Node, gone: Node) -> Node:
    rest = [child for child in node.children if child is not gone]
    if node.kind == "chance":
        left = Fraction(1 - gone.probability)
        rest = [child._replace(probability=simplify(child.probability / left)) for child in rest]
    return with_children(node, rest)


def _takes_turns(node: Node, turn: str = "max") -> bool:
    if node.kind in ("max", "min"):
        if node.kind != turn:
            return False
        turn = "min" if turn == "max" else "max"
    return all(_takes_turns(child, turn) for child in node.children)


def _simplified(root: Node, fails: Callable[[Node], bool]) -> Node:
    """Small numbers, with no more ties among them than the failure needs."""
    leaves = [(path, node) for path, node in places(root) if not node.children]
    order = sorted({leaf.value for _, leaf in leaves})
    if len(order) == len(leaves) and all(value in range(1, 10) for value in order):
        return root
    ranked = root
    for path, leaf in leaves:
        ranked = _put(ranked, path, leaf._replace(value=order.index(leaf.value) + 1))
    root = ranked if fails(ranked) else root
    for path, _ in leaves:
        leaf = dict(places(root))[path]
        others = {node.value for node in root.leaves() if node is not leaf}
        if leaf.value in others or leaf.value not in _SIMPLEST:
            tries = (_put(root, path, leaf._replace(value=v)) for v in _SIMPLEST if v not in others)
            root = next(filter(fails, tries), root)
    return root


@cache
def _all_trees(leaves: int) -> list[Node]:
    """Every shape with so many leaves, in every order of values; those with fewest ties first."""
    orders = [
        values
        for values in product(range(1, leaves + 1), repeat=leaves)
        if len(set(values)) == max(values)
    ]
    orders.sort(key=lambda values: -max(values))
    return [_from_lists(lists) for values in orders for lists in _groupings(values)]


def _groupings(values: Sequence[Number]) -> Iterator[Any]:
    """Every way to nest these leaves, with two or more children at each node."""
    if len(values) == 1:
        yield values[0]
    for split in range(1, len(values)):
        for first, rest in product(_groupings(values[:split]), _groupings(values[split:])):
            if isinstance(rest, list):
                yield [first, *rest]
            yield [first, rest]


def _from_lists(lists: Any) -> Node:
    ids = count()

    def node(item: Any, level: int, place: int) -> Node:
        name = str(next(ids))
        if not isinstance(item, list):
            return Node(name, "leaf", (), item, place=place)
        children = [node(child, level + 1, i) for i, child in enumerate(item)]
        return Node(name, ("max", "min")[level % 2], children, place=place)

    return node(lists, 0, 0)
