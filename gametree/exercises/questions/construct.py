"""Making a tree that has a given property."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, NamedTuple

from gametree.exercises.answers.numbers import check_length, without_remark
from gametree.exercises.base import Exercise
from gametree.exercises.feedback import Feedback
from gametree.exercises.mistakes import MISTAKES, Mistake
from gametree.exercises.sentences import CUT_IDEA, formula
from gametree.search.algorithms import kind_of_tree
from gametree.search.recorder import run, true_values
from gametree.search.settings import TIES, Settings
from gametree.search.trace import Trace
from gametree.tree.build import build
from gametree.tree.errors import GameTreeError, check_choice
from gametree.tree.game_tree import GameTree, assemble, name_of, parent_of, sketch_of, snapshot
from gametree.tree.values import pretty
from gametree.tree.wording import join_words

_Finding = tuple[bool, str]  # whether a tree has the property, and what was seen
_MOST_NODES = 500


class _Goal(NamedTuple):
    wish: str  # ends "Make a tree in which…"
    judge: Callable[[Trace], _Finding]
    example: str
    idea: str
    algorithm: str = "alphabeta"


def _squaring(trace: Trace) -> _Finding:
    if trace.best_child is None:
        return False, "Nobody chooses at the root, so there is no move to change."
    top = sketch_of(trace.tree)
    for leaf in (part for part in top.walk() if not part.children):
        leaf.value, leaf.estimate = leaf.value * leaf.value, None
    moves, said = [], []
    for each in (trace, run(assemble(top), Settings("expectiminimax"))):
        children = each.tree.children(top.id or "")
        moves.append([name_of(each.tree, c) for c in children if each.returned[c] == each.value])
        worth = join_words([pretty(each.returned[child]) for child in children])
        said.append(f"the moves are worth {worth}, so {join_words(moves[-1], 'or')} is best")
    return set(moves[0]).isdisjoint(moves[1]), f"As it is, {said[0]}. Squared, {said[1]}."


def _deep_cut(trace: Trace) -> _Finding:
    tree, cuts = trace.tree, [event for event in trace.events if event.kind == "cut"]
    for cut in cuts:
        if cut.culprit not in (None, parent_of(tree, cut.node)):
            return True, f"The cut at {cut.node} is due to {cut.culprit}, which is not its parent."
    return False, "Every cut is due to the parent's own bound." if cuts else "Nothing is cut."


def _largest_pruned(trace: Trace) -> _Finding:
    values = true_values(trace.tree, None)
    largest = max(values[leaf] for leaf in trace.frontier)
    read = [leaf for leaf in trace.evaluated if values[leaf] == largest]
    return not read, f"The largest value, {pretty(largest)}, is {'read' if read else 'never read'}."


def _ties_matter(trace: Trace) -> _Finding:
    rules = (run(trace.tree, Settings("alphabeta", ties, trace.settings.order)) for ties in TIES)
    cut, kept = (join_words(each.pruned, most=8) or "nothing" for each in rules)
    return cut != kept, f"Cutting on a tie prunes {cut}; the other rule prunes {kept}."


def _shows(mistake: Mistake, trace: Trace) -> _Finding:
    shows = mistake.shows(trace.tree, trace.settings)
    return shows, f"On this tree that idea gives {'a wrong' if shows else 'the right'} answer."


GOALS = {
    "squaring": _Goal(
        "squaring every leaf changes the best move, so that no move is best both times",
        _squaring,
        "max(4, chance(0, 6))",
        "Squaring keeps positive numbers in order, which is all that MAX and MIN look at. "
        "An average also cares how far apart they are.",
        "expectiminimax",
    ),
    "deep_cut": _Goal(
        "a node is cut because of a bound from higher up than its parent",
        _deep_cut,
        "[6, [8, [3, [5, 9]]]]",
        "α is handed down through every level, so a bound from the root can cut far below it.",
    ),
    "largest_pruned": _Goal(
        "the largest value in any leaf is never read", _largest_pruned, "[3, [2, 9]]", CUT_IDEA
    ),
    "ties_matter": _Goal(
        "the two tie rules prune different leaves",
        _ties_matter,
        "[1, [1, 2]]",
        "The rules differ only where α = β, so two leaves must hold the same value.",
    ),
}
_SPOILT = {"value": "the wrong value", "pruned": "the wrong cuts", "best_move": "a worse move"}
GOALS |= {
    mistake.name: _Goal(
        f"you would get {_SPOILT[mistake.spoils]} if {mistake.description}",
        partial(_shows, mistake),
        mistake.example,
        "Find the one moment at which that idea acts differently, and build only what leads to it.",
        mistake.algorithm,
    )
    for mistake in MISTAKES.values()
    if mistake.spoils in _SPOILT
}


class Construct(Exercise[GameTree]):
    ask, topic, form = "construct", "Make a tree", "tree"
    example = "[[1, 2], [3, 4]] or min(1, chance(1/4: 2, 3/4: 3))"
    algorithms = ("alphabeta", "minimax", "expectiminimax")
    options = ("goal",)

    def _prepare(self) -> None:
        name = "squaring" if self.setup.goal is None else self.setup.goal
        check_choice("goal", name, GOALS)
        if self.settings.depth is not None or self.settings.bounds:
            raise GameTreeError("'construct' searches the whole tree. Drop depth= and bounds=.")
        self._goal = GOALS[name]
        self.settings = replace(self.settings, algorithm=self._goal.algorithm)
        _ = self.trace

    @cached_property
    def trace(self) -> Trace:
        """The search of one tree that meets the goal."""
        top = sketch_of(build(self._goal.example))
        for _ in ("as it is", "mirrored"):
            if self._goal.judge(trace := self._search(assemble(top)))[0]:
                return trace
            for part in list(top.walk()):
                part.children.reverse()
                part.id = None
        raise GameTreeError(
            f"goal={self.setup.goal!r} has no worked answer under these conventions. "
            "Drop ties= and order=."
        )

    @property
    def title(self) -> str:
        return self.setup.name or f"{self.topic} ({self.setup.goal or 'squaring'})"

    @property
    def question(self) -> str:
        return f"Make a tree in which {self._goal.wish}."

    @property
    def rule(self) -> str:
        return f"{super().rule} Any such tree is right."

    @property
    def answer(self) -> GameTree:
        return self.trace.tree

    @property
    def answer_text(self) -> str:
        return f"{formula(self.answer)}, for one"

    @property
    def hints(self) -> list[str]:
        blank = sketch_of(self.answer)
        for leaf in (part for part in blank.walk() if not part.children):
            leaf.value = "?"
        first, shape = self.trace.evaluated[0], assemble(blank)
        begun = shape.edit(first, value=self.trace.returned[first])
        return [
            self._goal.idea,
            f"This shape is enough: {formula(shape)}.",
            f"Start from {formula(begun)}, and search it as you choose each other leaf.",
        ]

    @property
    def explanation(self) -> str:
        return self._goal.judge(self.trace)[1]

    def read(self, raw: Any) -> GameTree:
        if isinstance(raw, str):
            check_length(raw)
        tree = snapshot(raw) if isinstance(raw, GameTree) else build(without_remark(raw))
        if len(tree) > _MOST_NODES:
            raise GameTreeError(f"Keep to {_MOST_NODES} nodes. A handful of leaves is enough.")
        if kind_of_tree(tree) == "payoffs":
            raise GameTreeError("Give each leaf one number, and not a payoff for each player.")
        if kind_of_tree(tree) not in self.settings.record.suits:
            raise GameTreeError("This question is about MAX and MIN alone. Use no chance nodes.")
        return tree

    def _entry(self, given: GameTree) -> str:
        return formula(given)

    def mark(self, given: GameTree) -> Feedback:
        trace = self._search(given)
        meets, seen = self._goal.judge(trace)
        if meets:
            return self._right(seen)
        return Feedback(False, 0.0, f"Not yet. {seen}", [], trace, len(trace) - 1, look=self.look)
