"""One record for each algorithm, and which algorithm suits which tree.

Each search's own module registers its record. All that a view needs to know of a search is there.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from gametree.tree.errors import GameTreeError
from gametree.tree.game_tree import GameTree, first_chance, has_payoffs

# "bounded" is a tree with chance, whose leaves are known to lie within `bounds`.
TreeKind: TypeAlias = Literal["plain", "chance", "bounded", "payoffs"]


@dataclass(frozen=True)
class Algorithm:
    """A search, and the parts that explain it.

    Those parts have no defaults, so that no search is ever shown with another's words.
    """

    name: str
    title: str
    suits: tuple[TreeKind, ...]
    value: Callable[..., Any]  # takes a Recorder and a node, and searches from there
    pseudocode: Callable[..., Any]  # takes the tree and the settings, and makes a Pseudocode
    history: Callable[..., Any]  # takes those and the events, and makes a History
    narrator: Callable[..., Any]  # takes the Trace, and makes a Narrator
    options: tuple[str, ...] = ()  # the settings that it takes, beyond ties, order and depth
    prunes: bool = False  # by α and β, so that the tie rule matters


ALGORITHMS: dict[str, Algorithm] = {}
# For each kind of tree, the search that reads every leaf, and the one that is used by default.
EXHAUSTIVE = {
    "plain": "minimax",
    "chance": "expectiminimax",
    "bounded": "expectiminimax",
    "payoffs": "maxn",
}
USUAL = EXHAUSTIVE | {"plain": "alphabeta", "bounded": "alphabeta"}


def register(algorithm: Algorithm) -> None:
    """Make a search known by its name, to the editor and the command line too."""
    ALGORITHMS[algorithm.name] = algorithm


def kind_of_tree(tree: GameTree, depth: int | None = None, bounds: object = None) -> TreeKind:
    """What a search to this depth has to deal with."""
    if has_payoffs(tree):
        return "payoffs"
    if not first_chance(tree, depth):
        return "plain"
    return "chance" if bounds is None else "bounded"


def check_suits(algorithm: Algorithm, tree: GameTree, depth: int | None, bounds: object) -> None:
    """Refuse a search that would give a wrong answer on this tree, and name the right one."""
    name, suits = algorithm.name, algorithm.suits
    kind = kind_of_tree(tree, depth, bounds)
    if kind in suits:
        return
    cure = f"gt.{EXHAUSTIVE[kind]}"
    if kind == "payoffs":
        raise GameTreeError(
            f"The leaves hold a payoff for each player, so {name} does not apply. Use {cure}."
        )
    if suits == ("payoffs",):
        raise GameTreeError(
            f"{name} needs a payoff for each player at every leaf (build the tree with players=). "
            f"For single numbers use {cure}."
        )
    if "bounded" in suits:
        cure += ", or give the range of the leaves as bounds=(low, high) to prune under chance"
    chance = first_chance(tree, depth)
    cause = f"{chance} is a chance node" if chance else "This tree has no chance node"
    raise GameTreeError(f"{cause}, so {name} does not apply. Use {cure}.")
