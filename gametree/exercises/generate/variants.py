"""Trees of one shape that are as much work as each other, and whose answers differ.

What alpha-beta does depends only on how the leaves compare. So the slow search is for a few
patterns, which take turns at the best move and the leaves read, and a variant is a pattern with
numbers of its own. No variant depends on another, so a student's can be made alone.

A hand-in is marked by making its trees again: what a seed gives here must never change.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from typing import Any
from zlib import crc32

from gametree.exercises.generate import mistakes_named, random_tree, span
from gametree.exercises.generate.mutate import IntRange, StableRandom, filled, is_for_hand
from gametree.exercises.generate.requirements import Needs, best_moves, find, leaf_values
from gametree.exercises.mistakes import MISTAKES
from gametree.exercises.mistakes.searches import Pair, ReferenceSearch
from gametree.exercises.plain_tree import Node, nodes_of, places, worth
from gametree.search.algorithms import USUAL, kind_of_tree
from gametree.search.settings import Settings
from gametree.tree.errors import GameTreeError
from gametree.tree.game_tree import GameTree, assemble, sketch_of, value_or_estimate
from gametree.tree.values import Number, plain
from gametree.tree.wording import join_words

COMMONEST = {
    "cuts_only_at_max": "cuts only at MAX",
    "cuts_only_at_min": "cuts only at MIN",
    "no_deep_cuts": "makes no deep cuts",
}
ON_CUTS = ("pruned", "order")  # the questions whose answers show every cut
MOST_ALIKE = {"best move": 0.65, "set of pruned leaves": 0.2}
_PATTERNS = 108  # a multiple of the kinds of pattern, for two, three, four or six moves
_MOST_NODES = 1000
_FEW = 20  # among fewer variants, a share says little


class _CutsNoted(ReferenceSearch):
    """The right search, noting what its cuts test. That is quicker than trying each mistake."""

    def __init__(self, root: Node, settings: Settings) -> None:
        super().__init__(root, settings)
        self.exposed: set[str] = set()
        self._rivals: dict[str, Number] = {}  # the bound that a node's parent has of its own

    def cuts(self, node: Node, child: Node, count: int, window: Pair) -> bool:
        is_cut, v = self.settings.cuts(*window), self.after[child.id][0]
        if count == len(node.children):
            return is_cut
        if (following := node.children[count]).kind != node.kind:
            self._rivals[following.id] = v
        if window[0] == window[1]:
            self.exposed.add("other_tie_rule")
        if is_cut:
            is_max, rival = node.kind == "max", self._rivals.get(node.id)
            self.exposed.add("cuts_only_at_min" if is_max else "cuts_only_at_max")
            if rival is None or not self.settings.cuts(*((v, rival) if is_max else (rival, v))):
                self.exposed.add("no_deep_cuts")
        return is_cut


@dataclass(frozen=True)
class _Wish(Needs):
    """What is required of every variant, and what is wanted of one."""

    is_tied: bool | None = None  # whether several moves are best
    best: int | None = None  # the place of a move that is best
    skips: IntRange | None = None  # how many leaves are pruned
    has_tie: bool = False  # whether the tie rule changes the cuts
    tests: tuple[str, ...] = ()  # of the commonest mistakes
    third: int | None = None  # the sets of pruned leaves fall into three lots, by a checksum

    def _misses(self, root: Node) -> Iterator[int]:
        if self.is_tied is not None:
            best = best_moves(root)
            yield 100 * (self.best not in (None, *best)) + (self.is_tied != (len(best) > 1))
        if self.skips:
            search = _CutsNoted(root, self.settings)
            pruned = search.run().pruned
            miss = max(self.skips[0] - len(pruned), len(pruned) - self.skips[1], 0)
            miss += self.has_tie != ("other_tie_rule" in search.exposed)
            miss += 2 * len(set(self.tests) - search.exposed)
            yield miss or self.third not in (None, crc32(repr(sorted(pruned)).encode()) % 3)
        yield from super()._misses(root)


class Variants:
    """The variants of a model, with its shape, names, probabilities and range of values.

    They have a tied best move, or a tie that changes the cuts, only if the model has. What is
    `required` holds in every one.
    """

    def __init__(
        self,
        model: GameTree,
        seed: int | str,
        ties: str = "prune",
        order: str = "left",
        values: IntRange | None = None,
        required: Mapping[str, Any] | None = None,
    ) -> None:
        _check(model)
        self.model, self._seed = model, seed
        searched = Settings(USUAL[kind_of_tree(model)], ties, order)
        self._first = nodes_of(model, searched)
        self._required = _Wish(searched, **required or {})
        numbers = leaf_values(self._first)
        self._values = values or (min(numbers), max(numbers))
        self._whole = is_for_hand(self._first) and all(
            worth(node) % 1 == 0 for _, node in places(self._first)
        )
        self._moves = 1 if self._first.kind == "chance" else len(self._first.children)
        self._patterns: dict[int, tuple[Node, _Wish]] = {}

    @classmethod
    def at_random(
        cls, seed: int | str, ties: str = "prune", order: str = "left", **options: Any
    ) -> "Variants":
        """From the options of `random_tree`. Where they leave it open, the model is a fair tree
        to set: one best move, no tie that matters, and a quarter to a third of it pruned."""
        drawn = random_tree(seed=seed, ties=ties, order=order, **options)
        required = {k: True for k in ("deep_cut", "unique_best", "either_ties") if options.get(k)}
        pruned = options.get("pruned")
        asked = required | {
            "pruned": None if pruned is None else span("pruned", pruned, 0),
            "exposes": mistakes_named(options.get("exposes", ())),
        }
        values = span("values", options.get("values", (1, 20)), -(10**9))
        rough = cls(drawn, seed, ties, order, values, asked)
        return cls(rough._dressed(rough._fair()), seed, ties, order, values, asked)

    @property
    def first(self) -> GameTree:
        return self._dressed(self._first)

    def of(self, student: str) -> GameTree:
        """The variant for any text."""
        random = StableRandom(f"{self._seed}/for {student}")
        return self._dressed(self._variant(random.between(0, _PATTERNS - 1), random))

    def __iter__(self) -> Iterator[GameTree]:
        """The model, and then others, no two with the same leaves."""
        root, seen = self._first, set[tuple[int, ...]]()
        for number in count():
            seen.add(leaf_values(root))
            yield self._dressed(root)
            random = StableRandom(f"{self._seed}/{number + 2}")
            root = self._variant(number % _PATTERNS, random)
            if leaf_values(root) in seen:
                found = self._search(random, self._wishes(number), seen)
                if found is None:
                    raise GameTreeError(
                        f"Only {len(seen)} different trees like this one were found. Ask for fewer "
                        "variants, or give a tree with more leaves or a wider range of values."
                    )
                root = found[0]

    def shortfalls(
        self, trees: Sequence[GameTree], asks_cuts: bool, is_sample: bool = False
    ) -> str:
        """Sentences on where these variants test too little, or are too much alike.

        A sample of students' variants has no first one, and its shares vary by luck.
        """
        settings, said = self._required.settings, []
        roots = [nodes_of(tree, settings) for tree in trees]
        runs = [ReferenceSearch(root, settings).run() for root in roots]
        answers: dict[str, list[Any]] = {}
        if self._moves > 1:
            answers["best move"] = [move for root in roots for move in best_moves(root)]
        if asks_cuts and settings.prunes:
            answers["set of pruned leaves"] = [run.pruned for run in runs]
            passing: dict[str, list[str]] = {}
            for name, words in COMMONEST.items():
                shows = partial(MISTAKES[name].shows, settings=settings)
                hidden = [not shows(root, right=run) for root, run in zip(roots, runs, strict=True)]
                is_first = hidden[0] and sum(hidden) == 1 and not is_sample
                where = "variant 1" if is_first else "some variants"
                if any(hidden):
                    passing.setdefault("this tree" if all(hidden) else where, []).append(words)
            said += [
                f"On {where}, a student who {join_words(words, 'or')} gets the right cuts."
                for where, words in passing.items()
            ]
        for what, given in answers.items() if len(trees) >= _FEW else ():
            most = max(Counter(given).values())
            if most > MOST_ALIKE[what] * len(trees) + (8 if is_sample else 2):
                said.append(f"One {what} is right on {most:,} of the {len(trees):,} variants.")
        cure = (
            "The tree is too small, or has too much or too little pruned, to do better. "
            "Four levels and 16 leaves, with 4 or 5 of them pruned, are enough."
        )
        return " ".join([*said, cure]) if said else ""

    def _fair(self) -> Node:
        needs = replace(self._required, is_tied=False if self._moves > 1 else None)
        wishes = [needs]
        if needs.settings.prunes and (exposable := _exposable(self._first)):
            leaves = len(leaf_values(self._first))
            skips = needs.pruned or (leaves // 4, max(leaves // 3, 1))
            wishes[:0] = _testing(replace(needs, skips=skips), exposable)
        found = self._search(StableRandom(f"{self._seed}/1"), wishes)
        return found[0] if found else self._first

    def _wishes(self, number: int) -> list[_Wish]:
        """What a pattern should be like, and then what will do if there is no such tree."""
        first, needs = self._first, self._required
        turn, best = divmod(number, self._moves)
        if self._moves > 1:
            needs = replace(needs, is_tied=len(best_moves(first)) > 1, best=best)
        if not needs.settings.prunes:
            return [needs, replace(needs, best=None)]
        search = _CutsNoted(first, needs.settings)
        pruned = len(search.run().pruned)
        low, high = needs.pruned or (min(pruned, 1), pruned + 1)
        low, high = max(low, pruned - 1), min(high, pruned + 1)
        needs = replace(needs, skips=(low, high), has_tie="other_tie_rule" in search.exposed)
        testing = _testing(needs, _exposable(first))
        exact = low + turn % 3 % (high - low + 1)
        third = replace(testing[0], third=turn // 3 % 3)
        loose = [replace(each, best=move) for each in testing for move in (needs.best, None)]
        return list(dict.fromkeys([replace(third, skips=(exact, exact)), third, *loose]))

    def _pattern(self, number: int) -> tuple[Node, _Wish]:
        if number not in self._patterns:
            wishes, kinds = self._wishes(number), 9 * self._moves
            if number >= kinds:  # what the first of its kind could not be, it cannot be either
                wishes = wishes[wishes.index(self._pattern(number % kinds)[1]) :]
            found = self._search(StableRandom(f"{self._seed}/pattern {number}"), wishes)
            self._patterns[number] = found or (self._first, wishes[-1])
        return self._patterns[number]

    def _variant(self, number: int, random: StableRandom) -> Node:
        pattern, needs = self._pattern(number)
        if not needs.settings.prunes:  # an average depends on more than the order of the leaves
            return (self._search(random, [needs]) or (pattern,))[0]
        old, new = sorted(set(leaf_values(pattern))), set[int]()
        while len(new) < len(old):
            new.add(random.between(*self._values))
        root = _renumbered(pattern, dict(zip(old, sorted(new), strict=True)))
        # The one mistake that looks at more than order is to start from 0.
        return pattern if "starts_at_zero" in needs.exposes else root

    def _search(
        self, random: StableRandom, wishes: list[_Wish], seen: Collection[tuple[int, ...]] = ()
    ) -> tuple[Node, _Wish] | None:
        """A tree that meets the earliest of the wishes that can be met."""

        def fresh(needs: _Wish) -> Node:
            for _ in range(4 * self._moves):
                root = filled(random, self._first, self._values, whole=self._whole)
                if needs.best is None or needs.best in best_moves(root):
                    break
            return root

        for needs in wishes:
            start, share = partial(fresh, needs), 1 if needs is wishes[-1] else 0.08
            if root := find(
                random, start, self._values, needs, seen, keeps_shape=True, share=share
            ):
                return root, needs
        return None

    def _dressed(self, root: Node) -> GameTree:
        """The model with these leaves. Its boards and estimates would no longer be true."""
        values, top = {leaf.id: leaf.value for leaf in root.leaves()}, sketch_of(self.model)
        for part in top.walk():
            part.value, part.estimate, part.extra = values.get(str(part.id)), None, {}
        return assemble(top)


def usual_node(tree: GameTree, ask: str, order: str) -> str | None:
    """The node to ask about. The shape alone picks it, so that it hints at no cut."""
    if ask not in ("window", "bound"):
        return None
    moves = tree.children(tree.root)[:: -1 if order == "right" else 1]
    return [tree.root, *filter(tree.children, moves)][-1]  # the root never cuts


def _check(model: GameTree) -> None:
    if len(model) == 1:
        raise GameTreeError(
            "This tree is a single leaf, with nothing to work out. Give a bigger one."
        )
    if len(model) > _MOST_NODES:
        raise GameTreeError(f"This tree is too big to vary. Keep to {_MOST_NODES:,} nodes.")
    for leaf in model.leaves:
        value = value_or_estimate(model, leaf, "?")
        if type(value) is not int or abs(value) > 10**9:
            raise GameTreeError(
                f"{leaf} is {plain(value)}, but a tree with variants has whole numbers of up to "
                "nine digits at its leaves. Scale or replace them."
            )


def _exposable(root: Node) -> list[str]:
    """Those of the commonest mistakes for which the shape has room."""
    found = set()

    def visit(node: Node, bounds: list[tuple[str, int]], level: int) -> None:
        rivals = [above for kind, above in bounds if kind != node.kind]
        if rivals and len(node.children) > 1:
            found.add("cuts_only_at_min" if node.kind == "max" else "cuts_only_at_max")
            found.update(["no_deep_cuts"] * (min(rivals) < level - 1))
        for place, child in enumerate(node.children):
            visit(child, bounds + [(node.kind, level)] * bool(place), level + 1)

    visit(root, [], 0)
    return [name for name in COMMONEST if name in found]


def _testing(needs: _Wish, names: list[str]) -> list[_Wish]:
    """The wish with all of these mistakes exposed, and then with fewer."""
    most = min(len(names), needs.skips[1] if needs.skips else 0)
    return [replace(needs, tests=tuple(names[:n])) for n in range(most, -1, -1)]


def _renumbered(node: Node, numbers: Mapping[int, int]) -> Node:
    if not node.children:
        return node._replace(value=numbers[node.value])
    return node._replace(children=[_renumbered(child, numbers) for child in node.children])
