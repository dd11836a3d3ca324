"""A tree as plain tuples, which are quick to search and to vary."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from gametree.search.recorder import recorder_for
from gametree.search.settings import Settings
from gametree.tree.game_tree import GameTree, assemble, value_or_estimate, walk
from gametree.tree.sketch import Sketch
from gametree.tree.values import Number, weighted_sum

Path = tuple[int, ...]  # which child to take at each level


class Node(NamedTuple):
    """A tree as a search meets it: children in the order searched, and cut off at the depth."""

    id: str
    kind: str
    children: "Sequence[Node]" = ()
    value: Any = None
    probability: Number = 1
    place: int = 0  # among its siblings, from the left

    def leaves(self) -> "Iterator[Node]":
        if not self.children:
            yield self
        for child in self.children:
            yield from child.leaves()


def nodes_of(tree: GameTree, settings: Settings) -> Node:
    """Check a tree, and turn it into the form that these searches take."""
    recorder = recorder_for(tree, settings)

    def node(name: str, chance: Number, place: int) -> Node:
        if (kind := recorder.kind(name)) == "leaf":
            return Node(name, kind, (), value_or_estimate(recorder.tree, name), chance, place)
        edges = recorder.tree.succ[name]
        places = {child: place for place, child in enumerate(edges)}
        order = recorder.children(name)
        below = [node(child, edges[child].get("probability", 1), places[child]) for child in order]
        return Node(name, kind, below, None, chance, place)

    return node(recorder.tree.root, 1, 0)


def worth(node: Node) -> Number:
    """A node's true value."""
    value: Number = node.value
    if node.kind == "chance":
        return weighted_sum((child.probability, worth(child)) for child in node.children)
    if node.children:
        return (max if node.kind == "max" else min)(map(worth, node.children))
    return value


def places(node: Node, path: Path = ()) -> Iterator[tuple[Path, Node]]:
    """Every node with the way to it, parents first."""
    yield path, node
    for place, child in enumerate(node.children):
        yield from places(child, (*path, place))


def mirrored(node: Node) -> Node:
    """The tree as a search from the other side meets it. Each node keeps its `place`."""
    return node._replace(children=[mirrored(child) for child in reversed(node.children)])


def with_children(node: Node, children: Sequence[Node]) -> Node:
    return node._replace(children=[child._replace(place=i) for i, child in enumerate(children)])


def changed(node: Node, path: Path, change: Callable[[Node], Node]) -> Node:
    """A new tree, with the node at the end of the path changed."""
    if not path:
        return change(node)
    children = list(node.children)
    children[path[0]] = changed(children[path[0]], path[1:], change)
    return node._replace(children=children)


def tree_of(root: Node) -> GameTree:
    """The GameTree, with the usual names."""

    def sketch(node: Node, under_chance: bool) -> Sketch:
        children = [sketch(child, node.kind == "chance") for child in node.children]
        chance = node.probability if under_chance else None
        return Sketch(children, node.value, kind=node.kind, probability=chance)

    return assemble(sketch(root, False))


def names_of(root: Node) -> dict[str, str]:
    """What `tree_of` calls each node."""
    pairs = zip(places(root), walk(tree_of(root)), strict=True)
    return {node.id: name for (_, node), (name, _) in pairs}
