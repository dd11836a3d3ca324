"""What a tree must be like, and the search for one that is.

Every number in this file decides what a seed gives, so none may change.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from zlib import crc32

from gametree.exercises.generate.mutate import IntRange, StableRandom, nudge
from gametree.exercises.mistakes import MISTAKES
from gametree.exercises.mistakes.searches import Pair, ReferenceSearch
from gametree.exercises.plain_tree import Node, places, worth
from gametree.search.settings import Settings
from gametree.tree.values import INF, Number

# Effort is counted in nodes visited, not in seconds, so that a seed's tree never depends on
# the machine. This much takes about a second.
_EFFORT = 300_000
_PATIENCE = 150  # tries without progress, before a fresh start


class CutSurvey(ReferenceSearch):
    """The right search. It notes in `exposed` the mistakes that its cuts would bring out."""

    def __init__(self, root: Node, settings: Settings) -> None:
        super().__init__(root, settings)
        self.exposed: set[str] = set()
        self._parent_bounds: dict[str, Number] = {}  # what a node's parent has found by itself

    def cuts(self, node: Node, child: Node, count: int, window: Pair) -> bool:
        is_cut = self.settings.cuts(*window)
        if count == len(node.children):
            return is_cut
        v, _ = self.after[child.id]
        if (following := node.children[count]).kind != node.kind:
            self._parent_bounds[following.id] = v
        alpha, beta = window
        if alpha == beta:
            self.exposed.add("other_tie_rule")
        if is_cut:
            is_max = node.kind == "max"
            self.exposed.add("cuts_only_at_min" if is_max else "cuts_only_at_max")
            bound = self._parent_bounds.get(node.id)
            if bound is None or not self.settings.cuts(*((v, bound) if is_max else (bound, v))):
                self.exposed.add("no_deep_cuts")
        return is_cut


@dataclass(frozen=True)
class Needs:
    """What a tree must be like. The first fields are the options of `random_tree`."""

    settings: Settings
    pruned: IntRange | None = None
    deep_cut: bool = False
    unique_best: bool = False
    either_ties: bool = False
    exposes: tuple[str, ...] = ()
    # The others make variants alike in work and different in their answers.
    is_tied: bool | None = None  # whether several moves are best
    best: int | None = None  # the place of a move that is best
    skips: IntRange | None = None  # how many leaves are pruned
    has_tie: bool = False  # whether the tie rule changes the cuts
    tests: tuple[str, ...] = ()  # mistakes that a CutSurvey must find exposed
    third: int | None = None  # the sets of pruned leaves fall into three groups, by a checksum

    def distance(self, root: Node, limit: float) -> int:
        """How far a tree is from the needs: 0 if it meets them. Counting stops past `limit`."""
        total = 0
        for miss in self._misses(root):
            total += miss
            if total > limit:
                break
        return total

    def _misses(self, root: Node) -> Iterator[int]:
        """How far the tree is from each need."""
        if self.is_tied is not None:
            best = best_moves(root)
            yield 0 if self.best is None or self.best in best else 100
            yield self.is_tied != (len(best) > 1)
        if self.unique_best:
            yield len(best_moves(root)) > 1
        if self.skips or self.pruned or self.either_ties or self.deep_cut:
            yield from self._misses_in_cuts(root)
        for name in self.exposes:
            yield not MISTAKES[name].shows(root, self.settings)

    def _misses_in_cuts(self, root: Node) -> Iterator[int]:
        def pruned_by(mistake: str) -> frozenset[str]:
            return MISTAKES[mistake].search(root, self.settings).run().pruned

        survey = CutSurvey(root, self.settings)
        pruned = survey.run().pruned
        if self.skips:
            miss = _distance_to(self.skips, len(pruned))
            miss += self.has_tie != ("other_tie_rule" in survey.exposed)
            miss += 2 * len(set(self.tests) - survey.exposed)
            yield miss or self.third not in (None, crc32(repr(sorted(pruned)).encode()) % 3)
        if self.pruned:
            yield _distance_to(self.pruned, len(pruned))
        if self.either_ties:
            yield len(pruned ^ pruned_by("other_tie_rule"))
        if self.deep_cut:
            yield pruned == pruned_by("no_deep_cuts")

    def __str__(self) -> str:
        asked = [name for name in ("deep_cut", "unique_best", "either_ties") if getattr(self, name)]
        if self.pruned:
            low, high = self.pruned
            asked.insert(0, f"pruned={low if low == high else self.pruned}")
        return " and ".join(asked + [f"exposes={name!r}" for name in self.exposes])


def _distance_to(span: IntRange, number: int) -> int:
    low, high = span
    return max(low - number, number - high, 0)


def find_tree(
    random: StableRandom,
    draw: Callable[[], Node],
    values: IntRange,
    needs: Needs,
    seen: Collection[tuple[int, ...]] = (),
    share: float = 1,
    reorders: bool = True,
) -> Node | None:
    """Draw a tree, and keep each small change that leaves it no further from the needs.

    A tree whose leaves have been `seen` will not do. `share` is how much of the usual effort to
    spend before giving up. If it `reorders`, a change may swap subtrees.
    """
    has_chance = "chance" in needs.settings.definition.suits
    effort = 0
    idle_tries = _PATIENCE
    # The more that have been found, the surer it is that looking longer will find another.
    while effort < share * _EFFORT * min(1 + len(seen), 6):
        # A change to one leaf would spoil the whole sums above it, so chance starts afresh.
        if idle_tries >= _PATIENCE or has_chance:
            candidate = root = draw()
            size = sum(1 for _ in places(root))
            least = INF
            effort += 30 * size if has_chance else size
        else:
            candidate = nudge(random, root, values, reorders)
        effort += size + 10
        distance = needs.distance(candidate, least)
        if distance == 0 and leaf_values(candidate) not in seen:
            return candidate
        idle_tries = 0 if distance < least else idle_tries + 1
        if distance <= least:
            root, least = candidate, distance
    return None


def leaf_values(root: Node) -> tuple[int, ...]:
    """The values of the leaves, in the order searched."""
    return tuple(leaf.value for leaf in root.leaves())


def best_moves(root: Node) -> list[int]:
    """The places of the root's best children, in the order searched."""
    worths = [worth(child) for child in root.children]
    best = max(worths) if root.kind == "max" else min(worths)
    return [place for place, each in enumerate(worths) if each == best]
