"""What a practice tree must be like, and the search for one that is."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

from gametree.exercises.generate.mutate import IntRange, StableRandom, nudged
from gametree.exercises.mistakes import MISTAKES
from gametree.exercises.mistakes.searches import Outcome, ReferenceSearch
from gametree.exercises.plain_tree import Node, places, worth
from gametree.search.settings import Settings
from gametree.tree.values import INF

# Effort is counted in nodes visited, not in seconds, so that a seed's tree never depends on
# the machine. This much takes about a second.
_EFFORT = 300_000
_PATIENCE = 150  # tries without progress, before a fresh start


@dataclass(frozen=True)
class Needs:
    """What a tree must be like, searched from the left. None leaves a thing open."""

    settings: Settings
    pruned: IntRange | None = None
    deep_cut: bool | None = None
    unique_best: bool | None = None
    either_ties: bool | None = None
    exposes: tuple[str, ...] = ()

    def distance(self, root: Node, limit: float) -> int:
        """How far a tree is from meeting them: 0 if it does. Past `limit`, it stops counting."""
        total = 0
        for miss in self._misses(root):
            total += miss
            if total > limit:
                break
        return total

    def _misses(self, root: Node) -> Iterator[int]:
        if self.unique_best is not None:
            yield (len(best_moves(root)) == 1) != self.unique_best
        right = None
        if (self.pruned, self.deep_cut, self.either_ties) != (None, None, None):
            right = ReferenceSearch(root, self.settings).run()
            if self.pruned:
                yield max(self.pruned[0] - len(right.pruned), len(right.pruned) - self.pruned[1], 0)
            if self.either_ties is not None:
                gap = self._gap("other_tie_rule", root, right)
                yield gap if self.either_ties else not gap
            if self.deep_cut is not None:
                yield bool(self._gap("no_deep_cuts", root, right)) != self.deep_cut
        for name in self.exposes:
            yield not MISTAKES[name].shows(root, self.settings, right)

    def _gap(self, mistake: str, root: Node, right: Outcome) -> int:
        """On how many leaves a mistake disagrees with the right search."""
        return len(MISTAKES[mistake].search(root, self.settings).run().pruned ^ right.pruned)

    def __str__(self) -> str:
        asked = [name for name in ("deep_cut", "unique_best", "either_ties") if getattr(self, name)]
        if self.pruned:
            low, high = self.pruned
            asked.insert(0, f"pruned={low if low == high else self.pruned}")
        return " and ".join(asked + [f"exposes={name!r}" for name in self.exposes])


def find(
    random: StableRandom,
    fresh: Callable[[], Node],
    values: IntRange,
    needs: Needs,
    seen: Collection[tuple[int, ...]] = (),
    *,
    keeps_shape: bool = False,
    share: float = 1,
) -> Node | None:
    """Keep each small change that leaves the tree no further from the needs.

    `share` is how much of the usual effort to spend.
    """
    effort, idle, distance = 0, _PATIENCE, INF
    # The more that have been found, the surer it is that looking longer will find another.
    while effort < share * _EFFORT * min(1 + len(seen), 6):
        # A change to one leaf would spoil the whole sums above it, so chance starts afresh.
        if idle >= _PATIENCE or "chance" in needs.settings.record.suits:
            candidate = root = fresh()
            size, distance = sum(1 for _ in places(root)), INF
            effort += size * (30 if "chance" in needs.settings.record.suits else 1)
        else:
            candidate = nudged(random, root, values, reorder=not keeps_shape)
        effort += size + 10
        new = needs.distance(candidate, distance)
        if new == 0 and leaf_values(candidate) not in seen:
            return candidate
        idle = 0 if new < distance else idle + 1
        if new <= distance:
            root, distance = candidate, new
    return None


def leaf_values(root: Node) -> tuple[int, ...]:
    return tuple(leaf.value for leaf in root.leaves())


def best_moves(root: Node) -> list[int]:
    """Their places, in the order searched."""
    worths = [worth(child) for child in root.children]
    best = (max if root.kind == "max" else min)(worths)
    return [place for place, each in enumerate(worths) if each == best]
