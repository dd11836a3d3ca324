"""A tree as plain tuples. Thousands of these are searched and varied while a student waits, which
would be far too slow with networkx."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from gametree.search.recorder import recorder_for
from gametree.search.settings import Settings
from gametree.tree.game_tree import GameTree, assemble, value_or_estimate
from gametree.tree.sketch import Sketch, name_nodes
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
        """The leaves under this node, in the order searched."""
        if not self.children:
            yield self
        for child in self.children:
            yield from child.leaves()


def nodes_of(tree: GameTree, settings: Settings) -> Node:
    """Check a GameTree, and return its root as a Node."""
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


def tree_of(root: Node) -> GameTree:
    """The GameTree of a Node, with the usual names."""
    return assemble(_sketch(root))


def with_usual_names(root: Node) -> Node:
    """The same tree, with the ids that `tree_of` gives its nodes."""

    def rename(node: Node, part: Sketch) -> Node:
        children = list(map(rename, node.children, part.children))
        return node._replace(id=str(part.id), children=children)

    top = _sketch(root)
    name_nodes(top)
    return rename(root, top)


def _sketch(node: Node, is_under_chance: bool = False) -> Sketch:
    children = [_sketch(child, node.kind == "chance") for child in node.children]
    chance = node.probability if is_under_chance else None
    return Sketch(children, node.value, kind=node.kind, probability=chance)


def worth(node: Node) -> Number:
    """A node's true value."""
    value: Number = node.value
    if node.kind == "chance":
        return weighted_sum((child.probability, worth(child)) for child in node.children)
    if node.children:
        return (max if node.kind == "max" else min)(map(worth, node.children))
    return value


def places(node: Node, path: Path = ()) -> Iterator[tuple[Path, Node]]:
    """Every node with the path to it, parents first."""
    yield path, node
    for place, child in enumerate(node.children):
        yield from places(child, (*path, place))


def mirror(node: Node) -> Node:
    """The tree as a search from the other side meets it. Each node keeps its `place`."""
    return node._replace(children=[mirror(child) for child in reversed(node.children)])


def with_children(node: Node, children: Sequence[Node]) -> Node:
    """A node with other children, whose places are counted afresh."""
    return node._replace(children=[child._replace(place=i) for i, child in enumerate(children)])


def with_subtree(node: Node, path: Path, new: Node) -> Node:
    """A tree with another subtree at the end of a path. It takes the old one's place and chance."""
    if not path:
        return new._replace(probability=node.probability, place=node.place)
    children = list(node.children)
    children[path[0]] = with_subtree(children[path[0]], path[1:], new)
    return node._replace(children=children)


def with_values(root: Node, values: Iterable[Number]) -> Node:
    """The same shape with other values at its leaves, given in the order searched."""
    waiting = iter(values)

    def fill(node: Node) -> Node:
        if not node.children:
            return node._replace(value=next(waiting))
        return node._replace(children=[fill(child) for child in node.children])

    return fill(root)
