"""The known mistakes: their names, their programs, and a small tree that shows each."""

from dataclasses import dataclass, replace
from typing import Literal

from gametree.exercises.mistakes import searches as v
from gametree.exercises.mistakes.searches import Outcome, ReferenceSearch, Unknown
from gametree.exercises.plain_tree import Node, nodes_of
from gametree.search.settings import Settings
from gametree.tree.build import build
from gametree.tree.game_tree import GameTree

_GAMBLE = "chance(1/4: 8, 3/4: 4)"


@dataclass(frozen=True)
class Mistake:
    """One wrong idea.

    `description` ends the sentence "This is what you would get if…". `example` is the small
    tree as it is typed, and `spoils` is what goes wrong on it. `in_code` says that a function
    written this way is faulty: the others are conventions, or slips that only a pen can make.

    >>> swapped = MISTAKES["swapped"]
    >>> swapped.run(swapped.tree, Settings("minimax")).value
    1
    """

    name: str
    description: str
    search: type[ReferenceSearch]
    example: str
    spoils: Literal["value", "best_move", "pruned", "bound"]
    needs: Literal["", "pruning", "chance"] = "pruning"
    in_code: bool = True

    @property
    def tree(self) -> GameTree:
        """The small tree. It shows the mistake from left to right, pruning on ties."""
        return build(self.example)

    @property
    def algorithm(self) -> str:
        """The simplest search in which it can be made."""
        return {"": "minimax", "pruning": "alphabeta", "chance": "expectiminimax"}[self.needs]

    def applies(self, settings: Settings) -> bool:
        """Could somebody who runs this kind of search make this mistake?"""
        if settings.record.suits == ("payoffs",) or settings.bounds:
            return False
        return not self.needs or self.algorithm == settings.algorithm

    def run(self, tree: GameTree | Node, settings: Settings) -> Outcome | None:
        """What it gives; None if it needs an unknown leaf. For many runs, pass `nodes_of(…)`."""
        root = tree if isinstance(tree, Node) else nodes_of(tree, settings)
        try:
            return self.search(root, settings).run()
        except Unknown:
            return None

    def shows(
        self, tree: GameTree | Node, settings: Settings, right: Outcome | None = None
    ) -> bool:
        """Does this tree bring out the mistake, in what it `spoils`? `right` saves a search."""
        root = tree if isinstance(tree, Node) else nodes_of(tree, settings)
        wrong = self.run(root, settings) if self.applies(settings) else None
        if wrong is None:
            return False
        right = right or ReferenceSearch(root, settings).run()
        if self.spoils == "best_move":
            truth = _NEVER.run(root, replace(settings, algorithm="minimax"))
            return bool(truth and truth.returned.get(wrong.best_child or "") != truth.value)
        if self.spoils == "bound":
            return bool(right.pruned)
        return (
            wrong.value != right.value if self.spoils == "value" else wrong.pruned != right.pruned
        )


# Of several that give the same answer, the earliest is told first.
_ALL = [
    Mistake(
        "other_tie_rule",
        "you followed the other tie rule",
        v.OtherTieRule, "[1, [1, 2]]", "pruned", in_code=False,
    ),
    Mistake(
        "bound_as_value",
        "you wrote a bound as if it were the exact value",
        ReferenceSearch, "[[3, 5], [2, 1]]", "bound", in_code=False,
    ),
    Mistake(
        "later_tie",
        "the root took a later move whose bound only ties with the best",
        v.LaterTie, "[2, [2, 1]]", "best_move",
    ),
    Mistake(
        "never_cuts",
        "you never cut",
        v.NeverCuts, "[2, [1, 3]]", "pruned",
    ),
    Mistake(
        "no_deep_cuts",
        "you compared each node with its parent alone, and not with all its ancestors",
        v.NoDeepCuts, "[2, [[[1, 3], 4], 5]]", "pruned",
    ),
    Mistake(
        "cuts_only_at_min",
        "you cut at MIN nodes but never at MAX nodes",
        v.CutsOnlyAtMin, "[1, [2, [3, 4]]]", "pruned",
    ),
    Mistake(
        "cuts_only_at_max",
        "you cut at MAX nodes but never at MIN nodes",
        v.CutsOnlyAtMax, "[2, [1, 3]]", "pruned",
    ),
    Mistake(
        "fresh_window",
        "each of the root's moves began again with α = −∞ and β = +∞",
        v.FreshWindow, "[2, [1, 3]]", "pruned",
    ),
    Mistake(
        "other_direction",
        "you took the children in another direction than the one stated",
        v.OtherDirection, "[[1, 2], 3]", "pruned", in_code=False,
    ),
    Mistake(
        "crosses_the_cause",
        "you also crossed out the leaf that causes a cut, which has to be read first",
        v.CrossesTheCause, "[2, [3, 1]]", "pruned", in_code=False,
    ),
    Mistake(
        "hindsight",
        "you crossed out, with hindsight, leaves that turn out not to help",
        v.Hindsight, "[1, [2, 3]]", "pruned", in_code=False,
    ),
    Mistake(
        "cuts_only_leaves",
        "a cut skipped leaves, but never a whole subtree",
        v.CutsOnlyLeaves, "[2, [1, [3, 4]]]", "pruned",
    ),
    Mistake(
        "tests_once",
        "you tested for a cut only after a node's first child",
        v.FirstChildOnly, "[2, [3, 1, 4]]", "pruned",
    ),
    Mistake(
        "skips_one",
        "a cut skipped just one child, and the search went on with the next",
        v.SkipsOne, "[2, [1, 3, 4]]", "pruned",
    ),
    Mistake(
        "latest_child",
        "α or β became the latest child's value, and not the best so far",
        v.LatestChild, "[3, 1, [2, 4]]", "pruned",
    ),
    Mistake(
        "shared_window",
        "all nodes shared one α and one β, or a child passed its own back up",
        v.SharedWindow, "[[1, 2], 3]", "value",
    ),
    Mistake(
        "abandons_parent",
        "a cut also ended the search of the node's parent",
        v.AbandonsParent, "[2, [1, 3], 4]", "value",
    ),
    Mistake(
        "plain_average",
        "a chance node took the plain average, without the probabilities",
        v.PlainAverage, _GAMBLE, "value", "chance",
    ),
    Mistake(
        "divided_again",
        "a chance node divided its weighted sum by the number of outcomes",
        v.DividedAgain, _GAMBLE, "value", "chance",
    ),
    Mistake(
        "chance_as_min",
        "a chance node took its worst outcome, as MIN does",
        v.ChanceAsMin, _GAMBLE, "value", "chance",
    ),
    Mistake(
        "swapped",
        "MAX took the smallest value and MIN the largest",
        v.Swapped, "[1, 2]", "value", "",
    ),
    Mistake(
        "min_maximises",
        "MIN took the largest value, as MAX does",
        v.MinMaximises, "[1, [2, 3]]", "value", "",
    ),
    Mistake(
        "min_below_root",
        "every level below the root took the smallest value",
        v.MinBelowRoot, "[1, [[2, 3], 4]]", "value", "",
    ),
    Mistake(
        "starts_at_zero",
        "the best value so far started at 0, and not at −∞ or +∞",
        v.StartsAtZero, "[1, [2, 3]]", "value", "",
    ),
]  # fmt: skip
MISTAKES = {mistake.name: mistake for mistake in _ALL}
_NEVER = MISTAKES["never_cuts"]
