"""Make a tree on which a function fails as small and as simple as it can be."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice, permutations

from gametree.exercises.code.call import Call, Run
from gametree.exercises.code.trees import Trial, takes_turns
from gametree.exercises.plain_tree import (
    Node,
    places,
    with_children,
    with_subtree,
    with_values,
    worth,
)

_MOST_STARTS = 4  # shrinking can stall, so it starts from several trees
_MOST_ORDERS = 120


def smallest_failure(call: Call, failures: Sequence[Run], is_alike: Callable[[Run], bool]) -> Run:
    """A run that fails as these do, on a tree with few leaves and simple numbers."""

    def first_failure(roots: Iterable[Node]) -> Run | None:
        return next(filter(is_alike, (call.run(Trial(root)) for root in roots)), None)

    def shrink(run: Run) -> Run:
        # A player may move twice in the small tree only if one does in the tree that failed.
        is_fair = takes_turns if takes_turns(run.trial.root) else None
        while smaller := first_failure(filter(is_fair, _smaller_trees(run.trial.root))):
            run = smaller
        return run

    smallest = min(map(shrink, failures[:_MOST_STARTS]), key=lambda run: run.trial.size)
    return first_failure(_simpler_trees(smallest.trial)) or smallest


def _smaller_trees(root: Node) -> Iterator[Node]:
    """Each tree in which one node becomes a leaf, or a node below it, or loses a child."""
    for path, node in places(root):
        if not node.children:
            continue
        stand_ins = [Node(node.id, "leaf", value=worth(node))]
        stand_ins += [below for way, below in places(node) if way]
        if len(node.children) > 2:
            stand_ins += [_without(node, child) for child in node.children]
        for new in stand_ins:
            if path or (new.kind == "max" and len(new.children) > 1):  # MAX still has a choice
                yield with_subtree(root, path, new)


def _without(node: Node, child: Node) -> Node:
    """A node without one of its children. Under chance, the others share its probability."""
    others = [other for other in node.children if other is not child]
    if node.kind == "chance":
        rest = Fraction(1 - child.probability)
        others = [other._replace(probability=other.probability / rest) for other in others]
    return with_children(node, others)


def _simpler_trees(trial: Trial) -> Iterator[Node]:
    """The same shape with the leaves 1, 2, 3, …: first with no ties, then in their old order."""
    values = list(trial.leaves.values())
    if len(set(values).intersection(range(1, 10))) == len(values):
        return  # they are different digits already
    for order in islice(permutations(range(1, len(values) + 1)), _MOST_ORDERS):
        yield with_values(trial.root, order)
    ranks = sorted(set(values))
    yield with_values(trial.root, [ranks.index(value) + 1 for value in values])
