"""The trees that a student's function is tried on.

In all of ours MAX is at the root and the players take turns. Two functions that call each other,
a flag for who moves and negamax all rightly count on that. An instructor's own may have any turns.
"""

from functools import cache
from numbers import Real
from typing import Any

from gametree.exercises.generate.mutate import StableRandom, fill_leaves, random_shape
from gametree.exercises.mistakes import MISTAKES
from gametree.exercises.mistakes.searches import Outcome, ReferenceSearch
from gametree.exercises.plain_tree import Node, mirror, nodes_of, places, with_usual_names, worth
from gametree.search.settings import Settings
from gametree.tree.build import build
from gametree.tree.errors import GameTreeError, brief

MOST_CHILDREN = 6
_MOST_NODES = 1000  # in an instructor's tree, which must be shrunk while a student waits
_MOST_LEVELS = 20  # the guard would take a deeper search for endless recursion
# These catch what the known mistakes' small trees miss: zeros, single children, fractions, large
# numbers, near ties and wide nodes.
_CHOSEN: list[Any] = [
    [[0, 5], [-1, 7], [0, -2]],
    [[1, [[[2, 0], 0], 0]], 0],
    [[[4]], [3]],
    [[0.5, 2], [0.75, 1]],
    [[-5_000_000, -3_000_000], [-2_000_000, -4_000_000]],
    [[5_000_000, 3_000_000], [2_000_000, 4_000_000]],
    [[3, 12, 8], [2, 4, 6], [14, 5, 2]],
    [1, [0.999, 2], [1.001, 1.002]],
    [[1, [1.001, 2], [0.999, 0.998]], 0],
    [1, 2, 3, 4, 5, [11, 10, 9, 8, 7, 6]],
    [[6, 7, 8, 9, 10, 11], 5, 4, 3, 2, 1],
]
_GAMBLES = ["max(1, chance(1/4: 8, 3/4: 4))", "max(1, chance(1, 2, 3, 4, 5, 6))"]
_RANDOM_TREES = 116
_SHAPES = [(2, 4), (3, 3), (4, 3), (5, 2)]  # the depth, and the most children of a node
_VALUES = [(1, 9), (-20, 20), (0, 3), (-9, -1), (1, 99)]
_LEVELS_WITH_CHANCE = [("max", "chance", "min", "chance"), ("max", "min", "chance")]


class Trial:
    """A tree with the usual names, and what our own searches do on it."""

    def __init__(self, root: Node) -> None:
        self.root = with_usual_names(root)
        self.leaves = {leaf.id: leaf.value for leaf in self.root.leaves()}
        self.worths = {child.id: worth(child) for child in self.root.children}
        self.value = max(self.worths.values())
        levels = [len(path) for path, _ in places(root)]
        self.depth = max(levels)
        self.node_count = len(levels)
        self.size = len(self.leaves), self.node_count
        self._outcomes: dict[tuple[type[ReferenceSearch], Settings], Outcome] = {}

    def root_from(self, side: str) -> Node:
        """The tree as a search from the "left" or the "right" meets it."""
        return mirror(self.root) if side == "right" else self.root

    def outcome(
        self, settings: Settings, search: type[ReferenceSearch] = ReferenceSearch
    ) -> Outcome:
        """What the right search gives on this tree, or else a faulty one."""
        if (search, settings) not in self._outcomes:
            root = self.root_from(settings.order)
            self._outcomes[search, settings] = search(root, settings).run()
        return self._outcomes[search, settings]


@cache
def trials_for(has_chance: bool) -> list[Trial]:
    """Chosen trees and random ones, the smallest first. They are the same on every run."""
    examples = dict.fromkeys(each.example for each in MISTAKES.values() if each.needs != "chance")
    sources = [*examples, *_CHOSEN, *(_GAMBLES if has_chance else ())]
    roots = [nodes_of(build(source), Settings("expectiminimax")) for source in sources]
    random = StableRandom("trials")
    for number in range(_RANDOM_TREES):
        levels = random.pick(_LEVELS_WITH_CHANCE) if has_chance else ("max", "min")
        depth, most_children = _SHAPES[number % len(_SHAPES)]
        shape = random_shape(random, (2, most_children), (random.pick([1, depth]), depth), levels)
        roots.append(fill_leaves(random, shape, random.pick(_VALUES)))
    return sorted(map(Trial, roots), key=lambda trial: trial.size)


def own_trials(trees: object, algorithm: str) -> list[Trial]:
    """An instructor's own trees, the smallest first."""
    if not isinstance(trees, list | tuple):
        raise GameTreeError(f"trees={brief(trees)} must be a list of trees. Write trees=[tree].")
    trials = []
    for number, source in enumerate(trees):
        try:
            trials.append(_own_trial(source, algorithm))
        except GameTreeError as error:
            raise GameTreeError(f"trees[{number}] cannot be used. {error}") from None
    return sorted(trials, key=lambda trial: trial.size)


def _own_trial(source: Any, algorithm: str) -> Trial:
    root = nodes_of(build(source), Settings(algorithm))
    if not root.children:
        raise GameTreeError("It is a single leaf. Put each whole tree in the list: trees=[tree].")
    numbers = [leaf.value for leaf in root.leaves()]
    numbers += [node.probability for _, node in places(root)]
    if not all(isinstance(number, Real) for number in numbers):
        raise GameTreeError("It holds an unknown. Write a number in its place.")
    levels = [len(path) for path, _ in places(root)]
    if len(levels) > _MOST_NODES or max(levels) > _MOST_LEVELS:
        raise GameTreeError(
            f"It has {len(levels):,} nodes and is {max(levels)} moves deep. Give a tree of at most "
            f"{_MOST_NODES:,} nodes and {_MOST_LEVELS} moves."
        )
    # A function is always called for MAX, who has one move if the tree begins with another's turn.
    return Trial(root if root.kind == "max" else Node("", "max", [root]))


def takes_turns(node: Node, turn: str = "max") -> bool:
    """Whether MAX moves first, and the players then take turns."""
    if node.kind in ("max", "min"):
        if node.kind != turn:
            return False
        turn = "min" if turn == "max" else "max"
    return all(takes_turns(child, turn) for child in node.children)
