"""Questions on the root: its value, and the best move."""

import re
from functools import cached_property
from typing import Any

from gametree.exercises.answers import numbers
from gametree.exercises.answers.nodes import Names, child_at
from gametree.exercises.base import Answer, Exercise
from gametree.exercises.diagnosis import Diagnosis, matches, parting, wrong
from gametree.exercises.feedback import Feedback
from gametree.exercises.plain_tree import Node
from gametree.exercises.sentences import claim_of, lines, move_to, working
from gametree.search.trace import Trace
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.game_tree import mover_of
from gametree.tree.values import INF, Value, in_full, plain, pretty, weighted_sum
from gametree.tree.wording import join_words


class BackedUp(Exercise[Answer]):
    """A question that is answered by backing values up."""

    algorithms = ("minimax", "expectiminimax", "maxn", "alphabeta")

    @cached_property
    def _inner(self) -> list[str]:
        """The inner nodes that the search reaches, as it finishes them."""
        return [event.node for event in self.trace.events if event.kind == "return"]

    @property
    def hints(self) -> list[str]:
        first = (self._inner or [self.tree.root])[0]
        ideas = {
            "alphabeta": "MAX wants a high value and MIN a low one, and a node stops as soon as "
            "it is sure to be no use to a player above it",
            "maxn": "the player to move picks a whole tuple, looking only at their own payoff",
            "expectiminimax": "a chance node adds up probability × value, and divides by nothing",
        }
        idea = ideas.get(self.settings.algorithm, "MAX wants a high value, and MIN a low one")
        return [
            f"Work from the leaves up. A node's value comes from its children alone: {idea}.",
            f"Start at {self._name(first)}, where all that you need is already in the picture.",
            working(self.trace, first),
        ]

    @property
    def explanation(self) -> str:
        return lines([working(self.trace, node) for node in self._inner or [self.tree.root]])

    def _read_value(self, raw: Any) -> Value:
        if isinstance(self.trace.value, tuple):
            size = len(self.trace.value)
            return numbers.numbers(raw, size, plain(tuple(range(1, size + 1))))
        return numbers.number(raw)

    def _diagnose(self, opening: str, found: list[Diagnosis], step: int) -> Feedback:
        if found and found[0].outcome:
            step = parting(self.trace, found[0].outcome)
        return wrong(self, 0, opening, found, step, is_slight=True)

    def gives_away(self, trace: Trace, step: int) -> bool:
        reads = (s for s, event in enumerate(trace.events) if event.kind == "read")
        is_last = trace.events[step].node == self.tree.root and step > max(reads)
        return is_last and self.form != "boxes"


class RootValue(BackedUp[Value]):
    ask, topic, form = "value", "The value", "box"

    def _prepare(self) -> None:
        self.example = "(3, 1)" if isinstance(self.trace.value, tuple) else "7, -2.5 or 1/3"

    @property
    def focus(self) -> str:
        return self.tree.root

    @property
    def question(self) -> str:
        return f"What is the value of the root, {self._name(self.tree.root)}?"

    @property
    def answer(self) -> Any:
        return self.trace.value

    @property
    def answer_text(self) -> str:
        return in_full(self.trace.value)

    def read(self, raw: Any) -> Value:
        if isinstance(raw, str):
            raw = numbers.unnamed(raw, self._name(self.tree.root)).removeprefix("=")
        return self._read_value(raw)

    def _entry(self, given: Value) -> str:
        return plain(given)

    def mark(self, given: Value) -> Feedback:
        truth = self.trace.value
        if given == truth:
            return self._right(working(self.trace, self.tree.root))
        if is_rounded(given, truth):
            return Feedback(False, 0.5, "That is close, but rounded. Give it as a fraction.")
        found = matches(self.top, self.settings, lambda run: run.value == given)
        if found and given in self._slips(self.top):  # so it is no evidence of a wrong idea
            found = []
        return self._diagnose(f"The value is not {pretty(given)}.", found, self._lost(given))

    def _slips(self, node: Node) -> set[Value]:
        """The values that a node can get if one player, there or below, takes a wrong child."""
        returned: dict[str, Any] = self.trace.returned
        read = [child for child in node.children if child.id in returned]
        found = set() if node.kind == "chance" else {returned[child.id] for child in read}
        for child in read:
            for slip in self._slips(child):
                terms: list[Any] = [
                    (c.probability, slip if c is child else returned[c.id]) for c in read
                ]
                best = (max if node.kind == "max" else min)(value for _, value in terms)
                found.add(weighted_sum(terms) if node.kind == "chance" else best)
        return found

    def _lost(self, given: Value) -> int:
        """The step at which this number drops out on its way up, or else the first node's."""
        returned, pred = self.trace.returned, self.tree.pred
        losers = {up for node, v in returned.items() if v == given for up in pred[node]}
        beaten = [node for node in self._inner if node in losers and returned[node] != given]
        node = beaten[-1] if beaten else next(iter(self._inner), None)
        return self._step_of("return", node) - 1 if node else len(self.trace) - 1


def is_rounded(given: Any, truth: Any) -> bool:
    if isinstance(given, tuple) or INF in (abs(given), abs(truth)) or given.denominator == 1:
        return False
    return any(round(truth, places) == given for places in range(2, 16))


class BestMove(BackedUp[list[str]]):
    ask, topic, form = "best_move", "The best move", "pick"

    def _prepare(self) -> None:
        if self.trace.best_child is None:
            raise GameTreeError(
                "Nobody chooses at the root of this tree, so it has no best move. Ask for 'value'."
            )
        self._choices = self.tree.children(self.tree.root)
        self.example = "the name of a move, or of the node that it leads to"

    @cached_property
    def _best(self) -> list[str]:
        """Every move that is as good as the one chosen, by true value and not by a bound."""
        trace, player = self.trace, self.tree.nodes[self.tree.root].get("player")
        if self.settings.prunes:
            try:
                trace = self._search(self.tree, algorithm="expectiminimax")
            except GameTreeError:  # a pruned leaf is unknown, so only what was proved counts
                reached = (child for child in self._choices if child in trace.returned)
                return [child for child in reached if claim_of(trace, child) == ("", trace.value)]
        worth: dict[str, Any] = trace.returned
        if player is None:
            return [child for child in self._choices if worth[child] == trace.value]
        return [child for child in self._choices if worth[child][player] == trace.value[player]]

    @property
    def question(self) -> str:
        mover = mover_of(self.tree, self.tree.root).replace("Player", "player")
        return f"Which move is best for {mover} at {self._name(self.tree.root)}?"

    @property
    def rule(self) -> str:
        return f"{super().rule} If several moves are best, any of them is right."

    @property
    def answer(self) -> Any:
        try:
            is_clear = self.read(self.trace.best_move) == [self.trace.best_child]
        except GameTreeError:  # two moves have the same label
            is_clear = False
        return self.trace.best_move if is_clear else (self.tree.root, self.trace.best_child)

    @property
    def answer_text(self) -> str:
        return join_words([move_to(self.tree, child) for child in self._best], "or")

    def read(self, raw: Any) -> list[str]:
        names = Names(self.tree, self._choices, "a move from the root", moves_first=True)
        if isinstance(raw, list) and len(raw) == 2 and raw[0] == self.tree.root:
            raw = tuple(raw)  # a branch, as JSON holds it
        if names.find(raw) is None and (child := child_at(self._choices, raw)):
            return [child]
        if isinstance(raw, str) and names.find(raw) is None:
            said = {move_to(self.tree, child): child for child in self._choices}
            phrases = re.split(r"(?:,| or) (?=the move )", raw)
            if all(phrase in said for phrase in phrases):
                return [said[phrase] for phrase in phrases]
            raw = raw.replace(" or ", ", ")
        if not (moves := names.many(raw)):
            raise GameTreeError(
                f"{brief(raw)} names no move. Give one of {join_words(self._choices)}."
            )
        return moves

    def _entry(self, given: list[str]) -> list[str]:
        return [self.tree.root, next((c for c in given if c not in self._best), given[0])]

    def mark(self, given: list[str]) -> Feedback:
        bad = next((child for child in given if child not in self._best), None)
        if bad is None:
            others = [move_to(self.tree, child) for child in self._best if child not in given]
            tie = f" So is {join_words(others, 'and so is', 6)}." if others else ""
            return self._right(f"It is worth {pretty(self.trace.value)}, which is the best.{tie}")
        done = (s for s, event in enumerate(self.trace.events) if event.child == bad)
        opening = f"There is a better move than {move_to(self.tree, bad)}."
        step = next(done, len(self.trace) - 1)
        # Any slip can give a wrong move, so only the mistake that shows in nothing else is named.
        found = matches(self.top, self.settings, lambda run: run.best_child == bad)
        return self._diagnose(opening, [m for m in found if m.mistake.spoils == "best_move"], step)
