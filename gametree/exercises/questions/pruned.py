"""Questions on what alpha-beta reads: which leaves are pruned, and the order of the others."""

from bisect import bisect_left
from collections.abc import Callable, Set
from functools import cached_property
from typing import Any

from gametree.exercises.answers.nodes import Names
from gametree.exercises.base import Answer, Exercise
from gametree.exercises.diagnosis import Diagnosis, matches, wrong
from gametree.exercises.feedback import Feedback
from gametree.exercises.mistakes import MISTAKES
from gametree.exercises.mistakes.searches import OPEN, Pair, narrowed
from gametree.exercises.plain_tree import Node
from gametree.exercises.sentences import CUT_IDEA, OTHER_TIES, direction, lines
from gametree.search.trace import Trace
from gametree.tree.errors import GameTreeError
from gametree.tree.game_tree import walk
from gametree.tree.values import INF, Number
from gametree.tree.wording import count_of


class _Fairness:
    """Marks crossed leaves by going through the search as the student did.

    Each node is one decision. It is right if it agrees with the true search, or with what the
    student had read by then, so a slip costs once and what follows from it earns credit.
    """

    def __init__(self, exercise: Exercise[Any], crossed: Set[str]) -> None:
        self._settings, self._reached = exercise.settings, exercise.trace.returned
        self._crossed = crossed
        self._cuts: list[float] = []  # the credit at each node that had, or was given, a cut
        self._choices = 0
        has_cuts = bool(exercise.trace.pruned)
        if len(crossed) == len(exercise.trace.frontier) or (has_cuts and not crossed):
            self.score = 0.0
            return
        self._visit(exercise.top, OPEN)
        if has_cuts:
            self.score = sum(self._cuts) / len(self._cuts) if self._cuts else 0.0
        else:
            self.score = 1 - sum(1 - credit for credit in self._cuts) / max(self._choices, 1)

    def _visit(self, node: Node, window: Pair) -> Any:
        if not node.children:
            return node.value
        gone = [child.id for child in node.children if self._share(child) == 1]
        maximises, due = node.kind == "max", []
        v: Number = -INF if maximises else INF
        closed = False
        for child in node.children:
            if closed:
                due.append(child.id)
            is_cut = child.id not in self._reached and (closed or bool(self._settings.bounds))
            if child.id in gone or is_cut:
                continue
            new = self._visit(child, window)
            if self._settings.bounds or new is None or isinstance(new, str):
                continue  # under chance, or past an unknown leaf, only the true search counts
            v = max(v, new) if maximises else min(v, new)
            window = narrowed(window, maximises, v)
            closed = closed or self._settings.cuts(*window)
        self._decide(node, gone, due)
        return v

    def _decide(self, node: Node, gone: list[str], due: list[str]) -> None:
        true = [child for child in node.children if child.id not in self._reached]
        right = [[child.id for child in true]] if node.id in self._reached else []
        right += [] if self._settings.bounds else [due]
        self._choices += len(node.children) > 1
        if gone in right:
            self._cuts += [1.0] * any(right)
        else:
            in_part = node.id in self._reached and any(map(self._share, true))
            self._cuts.append(0.5 * in_part)

    def _share(self, node: Node) -> float:
        leaves = [leaf.id in self._crossed for leaf in node.leaves()]
        return sum(leaves) / len(leaves)


class OnCuts(Exercise[Answer]):
    @cached_property
    def _cuts(self) -> list[int]:
        return [step for step, event in enumerate(self.trace.events) if event.kind == "cut"]

    @property
    def hints(self) -> list[str]:
        if not self._cuts:
            last = max(step for step, e in enumerate(self.trace.events) if e.kind == "read")
            return [
                CUT_IDEA,
                "At each node, compare after every child but the last. A cut may never come.",
                self.trace.narrator.sentence(min(last + 1, len(self.trace) - 1)),
            ]
        cut = self.trace.events[self._cuts[0]]
        above = f", and compare it with {self._name(cut.culprit)}" if cut.culprit else ""
        return [
            CUT_IDEA,
            f"Look at {self._name(cut.node)} after each of its children{above}.",
            self.trace.narrator.sentence(self._cuts[0]),
        ]

    @property
    def explanation(self) -> str:
        said = [f"{self.trace.narrator.sentence(step)} {self._lost(step)}" for step in self._cuts]
        none = (
            "No node is sure to be useless before its last child has answered, so nothing is cut."
        )
        return lines([*(said or [none]), self.trace.narrator.sentence(len(self.trace) - 1)])

    def _lost(self, step: int) -> str:
        return f"That prunes {self._names(self._under(self.trace.events[step].skipped))}."

    def _under(self, nodes: Any) -> list[str]:
        """The leaves at or below some nodes, from the left."""
        below = {node for top in nodes for node, _ in walk(self.tree, top)}
        return sorted(below & self._places.keys(), key=self._places.__getitem__)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {leaf: place for place, leaf in enumerate(self.trace.frontier)}

    def _found(self, gives: Callable[[Any], bool]) -> list[Diagnosis]:
        """`gives` takes a faulty run, or a Trace: both have `evaluated` and `pruned`."""
        if not self.settings.bounds:
            return matches(self.top, self.settings, gives)
        try:
            other = self._search(self.tree, ties=OTHER_TIES[self.settings.ties])
        except GameTreeError:  # it would read an unknown leaf
            return []
        return [Diagnosis(MISTAKES["other_tie_rule"])] if gives(other) else []


class Pruned(OnCuts[frozenset[str]]):
    ask, topic, form = "pruned", "What is pruned", "cross"
    example = '["L2", "L5"], or [] for none'

    @property
    def question(self) -> str:
        return "Cross out all that is pruned, if anything is."

    @property
    def rule(self) -> str:
        return f"{super().rule} Crossing out a branch crosses out all its leaves."

    @property
    def answer(self) -> list[str]:
        return self.trace.pruned

    @property
    def answer_text(self) -> str:
        return self._names(self.trace.pruned, None) or "nothing is pruned"

    def read(self, raw: Any) -> frozenset[str]:
        inside = (node for node, _ in walk(self.tree, depth=self.settings.depth))
        return frozenset(self._under(Names(self.tree, inside, "a leaf or a branch").many(raw)))

    def _entry(self, given: frozenset[str]) -> list[str]:
        return [leaf for leaf in self.trace.frontier if leaf in given]

    def mark(self, given: frozenset[str]) -> Feedback:
        truth = set(self.trace.pruned)
        if given == truth:
            return self._right(_tally(self.trace))
        said = []
        if extra := len(given - truth):
            said.append(f"crossed out {count_of(extra, 'leaf', 'leaves')} that the search reads")
        if missed := len(truth - given):
            said.append(f"missed {count_of(missed, 'leaf', 'leaves')} that the search prunes")
        found = self._found(lambda run: set(run.pruned) == given)
        score = _Fairness(self, given).score
        opening, is_slight = f"You {' and '.join(said)}.", bool(found) and extra + missed == 1
        return wrong(self, score, opening, found, self._astray(given), is_slight=is_slight)

    def _astray(self, given: frozenset[str]) -> int:
        for step, event in enumerate(self.trace.events):
            is_read = event.kind == "read" and event.node in given
            if is_read or (event.skipped and not given.issuperset(self._under(event.skipped))):
                return step
        raise AssertionError("A wrong answer differs somewhere.")


class Walking(OnCuts[Answer]):
    """A question in which the order matters even where nothing is pruned."""

    algorithms = ("alphabeta", "minimax", "expectiminimax", "maxn")

    @property
    def rule(self) -> str:
        if self.settings.prunes:
            return super().rule
        return f"Search depth first, {direction(self.settings)}, with no pruning. {super().rule}"


class Order(Walking[list[str]]):
    ask, topic, form = "order", "The order of reading", "sequence"
    example = '["L1", "L2", "L4"]'

    @property
    def question(self) -> str:
        return "List the leaves that are read, in the order in which they are read."

    @property
    def answer(self) -> list[str]:
        return self.trace.evaluated

    @property
    def answer_text(self) -> str:
        return ", ".join(map(self._name, self.trace.evaluated))

    def read(self, raw: Any) -> list[str]:
        if isinstance(raw, Set) and len(raw) > 1:
            raise GameTreeError(f"A set has no order. Give a list, like {self.example}.")
        given = Names(self.tree, self.trace.frontier, "a leaf").many(raw)
        if len(set(given)) < len(given):
            twice = next(leaf for leaf in given if given.count(leaf) > 1)
            raise GameTreeError(f"{self._name(twice)} is listed twice. A leaf is read only once.")
        return given

    def _is_empty(self, raw: Any) -> bool:
        return isinstance(raw, list) and not raw

    def _entry(self, given: list[str]) -> list[str]:
        return given

    def mark(self, given: list[str]) -> Feedback:
        truth = self.trace.evaluated
        if given == truth:
            return self._right(_tally(self.trace))
        pairs = list(zip(given, truth, strict=False))
        same = next((n for n, (theirs, due) in enumerate(pairs) if theirs != due), len(pairs))
        opening = f"Your list is right as far as {self._name(given[same - 1])}." if same else ""
        found = self._found(lambda run: run.evaluated == given)
        opening, step = opening or "Your list starts wrongly.", self._astray(given, same)
        is_slight = bool(found) and len(set(given) ^ set(truth)) == 1
        return wrong(self, self._score(given), opening, found, step, is_slight=is_slight)

    def _score(self, given: list[str]) -> float:
        """The marks for the cuts, times the share of the list that is in order."""
        places = {leaf.id: place for place, leaf in enumerate(self.top.leaves())}
        rising: list[int] = []
        for leaf in given:
            at = bisect_left(rising, places[leaf])
            rising[at : at + 1] = [places[leaf]]
        in_order = len(rising) / len(given) if len(rising) > 1 or len(given) == 1 else 0
        if not self.settings.prunes:
            return in_order * len(given) / len(places)
        return _Fairness(self, places.keys() - set(given)).score * in_order

    def _astray(self, given: list[str], same: int) -> int:
        reads = [step for step, event in enumerate(self.trace.events) if event.kind == "read"]
        since, until = [0, *reads][same], [*reads, len(self.trace) - 1][same]
        for step in self._cuts:
            cut_off = self._under(self.trace.events[step].skipped) if since < step < until else []
            if set(given[same : same + 1]) & set(cut_off):
                return step
        return until


def _tally(trace: Trace) -> str:
    return f"The search reads {len(trace.evaluated):,} of the {len(trace.frontier):,} leaves."
