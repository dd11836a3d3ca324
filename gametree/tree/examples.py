"""The trees that `gt.load` knows by name."""

from copy import deepcopy
from typing import Any, NamedTuple

from gametree.tree.sketch import Sketch, from_lists

_TEXTBOOK = "Russell and Norvig, Artificial Intelligence: A Modern Approach"
_STANFORD = "Stanford CS221, lectures on games"
_BINS = {"A": [-50, 50], "B": [1, 3], "C": [-5, 15]}


class Example(NamedTuple):
    title: str
    lists: Any  # as `from_lists` takes them
    credit: str = "The gametree course"

    def sketch(self) -> Sketch:
        """A sketch of its own for each caller, since completing a sketch changes it."""
        return from_lists(deepcopy(self.lists))


def _moves(**branches: Any) -> list[Sketch]:
    return [from_lists(below, move=move) for move, below in branches.items()]


def _chance(*outcomes: tuple[str, Any]) -> Sketch:
    children = [from_lists(below, probability=chance) for chance, below in outcomes]
    return Sketch(children, kind="chance")


def _bin(letter: str, name: str, move: str | None = None) -> Sketch:
    return from_lists(_BINS[letter], name=name, move=move)


def _coin(picked: str, to_its_left: str) -> Sketch:
    heads = _bin(to_its_left, f"bin {to_its_left}", "heads")
    tails = _bin(picked, f"bin {picked}", "tails")
    return Sketch([heads, tails], name=picked, kind="chance", move=picked)


EXAMPLES = {
    "bins": Example(
        "The bins game", from_lists([_bin(name, name) for name in _BINS], name="Start"), _STANFORD
    ),
    "bins-coin": Example(
        "Bins with a coin",
        from_lists([_coin("A", "C"), _coin("B", "A"), _coin("C", "B")], name="Start"),
        _STANFORD,
    ),
    "3-12-8": Example(
        "The 3/12/8 tree", _moves(a1=[3, 12, 8], a2=[2, 4, 6], a3=[14, 5, 2]), _TEXTBOOK
    ),
    "3-12-8-lecture": Example(
        "The 3/12/8 tree, with the lecture's middle branch",
        _moves(a1=[3, 12, 8], a2=[2, 6, 11], a3=[14, 5, 2]),
        f"After {_TEXTBOOK}",
    ),
    "safe-or-gamble": Example("A safe move or a gamble", _moves(safe=3, gamble=[1, 9])),
    "at-most": Example("At least and at most", [[3, 5], [2, 1]]),
    "deep-cut": Example("A deep cut-off", [6, [8, [3, [5, 9]]]]),
    "16-of-27": Example(
        "16 of 27 leaves",
        [
            [[8, 7, 3], [9, 1, 6], [2, 4, 1]],
            [[1, 3, 5], [3, 9, 2], [6, 5, 2]],
            [[1, 2, 3], [9, 7, 2], [16, 6, 4]],
        ],
        "Patrick Winston, Artificial Intelligence",
    ),
    "scale": Example(
        "Under chance, scale matters",
        [_chance(("0.9", 2), ("0.1", 3)), _chance(("0.9", 1), ("0.1", 4))],
        _TEXTBOOK,
    ),
    "scale-stretched": Example(
        "The same order of leaves, another move",
        [_chance(("0.9", 20), ("0.1", 30)), _chance(("0.9", 1), ("0.1", 400))],
        _TEXTBOOK,
    ),
    "chance-cut": Example(
        "A cut under chance, with leaves from 0 to 10", [7, _chance(("1/2", 4), ("1/2", 10))]
    ),
    "order-only": Example("Without chance, only order matters", [[1, 2], [2, 4]]),
    "order-only-stretched": Example(
        "The same order of leaves, the same move", [[1, 20], [20, 400]]
    ),
    "noisy": Example("Noisy estimates", [[99, 1000, 1000, 1000], [100, 101, 102, 100]], _TEXTBOOK),
    "payoffs": Example("A payoff for each player", [[(3, 1), (2, 4)], [(1, 0), (5, 5)]]),
    "two-opponents": Example(
        "Two opponents in a row",
        [
            [from_lists(leaves, kind="min") for leaves in branch]
            for branch in [[[4, 6], [5, 8]], [[3, 9], [7, 2]]]
        ],
    ),
    "exam": Example("The exam tree", [[[4, 6], [7, 2]], [[3, 1], [9, 5]]]),
    "exam-reorder": Example("Reorder for the most pruning", [[2, 8], [5, 3], [6, 7]]),
    "exam-x": Example("For which x?", [[4, 6], ["x", 7]]),
    "exam-chance": Example(
        "Expectiminimax by hand",
        [_chance(("1/2", [2, 6]), ("1/2", [8, 9])), _chance(("1/4", [0, 7]), ("3/4", [6, 8]))],
    ),
    "most-mistakes": Example(
        "A tree that shows most pruning mistakes",
        [[[[7, 5], [8, 5]], [[5, 8], [5, 8]]], [[[2, 7], [4, 8]], [[1, 3], [9, 2]]]],
    ),
    "all-mistakes": Example(
        "A tree that shows every pruning mistake",
        [
            [[[9, 2, 7], [4, 8, 9]], [[8, 6, 4], [5, 9, 4]]],
            [[[5, 2, 1], [4, 9, 5]], [[4, 2, 9], [4, 6, 7]]],
        ],
    ),
}
