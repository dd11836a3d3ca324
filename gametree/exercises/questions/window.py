"""The question on α and β at one node."""

from functools import cached_property
from typing import Any, ClassVar

from gametree.exercises.answers import numbers
from gametree.exercises.base import Answer, Exercise
from gametree.exercises.diagnosis import Diagnosis, matches, parting, wrong
from gametree.exercises.feedback import Feedback
from gametree.exercises.mistakes.searches import Outcome, Pair
from gametree.exercises.sentences import RETURN_RULE, lines, window_in_words
from gametree.search.trace import Trace
from gametree.tree.errors import GameTreeError
from gametree.tree.game_tree import parent_of
from gametree.tree.values import Number, plain
from gametree.tree.wording import join_words

_Ends = tuple[Number | None, ...]  # α and β as given, with None for one that was left out


class AtNode(Exercise[Answer]):
    """A question on one inner node that alpha-beta reaches."""

    options: ClassVar[tuple[str, ...]] = ("node",)

    def _prepare(self) -> None:
        _ = self.focus

    @cached_property
    def focus(self) -> str:
        """Unless one is given: the node of the last cut, or else the last one entered."""
        events = self.trace.events
        entered = [event.node for event in events if event.kind == "enter"]
        if not entered:
            raise GameTreeError(f"This tree has no inner node, so {self.ask!r} cannot be asked.")
        if self.setup.node is None:
            return [*entered, *(event.node for event in events if event.kind == "cut")][-1]
        node = self._any_node.one(self.setup.node)
        if node not in entered:
            raise GameTreeError(
                f"node={node!r} is a leaf, or is pruned. Choose one of the inner nodes that the "
                f"search enters: {join_words(entered, 'or', 12)}."
            )
        return node

    @property
    def rule(self) -> str:
        return f"{super().rule} {RETURN_RULE}"

    def gives_away(self, trace: Trace, step: int) -> bool:
        later = trace.events[step : self._answer_step]
        return all(event.node == self.focus for event in later)

    def _story(self, until: int) -> list[str]:
        """The steps that bear on this node: where its window came from, and its own."""
        entry = self._step_of("enter", self.focus)
        window, events = self.trace.events[entry].window, self.trace.events
        assert window
        sources = [(window.alpha_from, window.alpha), (window.beta_from, window.beta)]
        updates = [(step, e) for step, e in enumerate(events[:entry]) if e.kind == "update"]
        steps = [
            next((step for step, e in updates if (e.node, e.value) == source), entry)
            for source in sources
        ]
        steps += [step for step in range(entry, until + 1) if events[step].node == self.focus]
        return [self.trace.narrator.sentence(step) for step in sorted(set(steps))]

    def _astray(self, found: list[Diagnosis], latest: int) -> int:
        """Where the first mistake found parts from the search, and `latest` if none does."""
        outcome = found[0].outcome if found else None
        return min(parting(self.trace, outcome), latest) if outcome else latest


class WindowAt(AtNode[_Ends]):
    ask, topic, form, example = "window", "α and β", "pair", "(-inf, 5)"
    options = ("node", "when")

    @property
    def look(self) -> dict[str, str]:
        return super().look | {"labels": "window"}

    @property
    def _leaving(self) -> bool:
        return self.setup.when == "leaving"

    @cached_property
    def _windows(self) -> list[tuple[int, Pair]]:
        """The node's window at each step that could change it."""
        events = enumerate(self.trace.events)
        held = [(s, e.window[:2]) for s, e in events if e.window and e.node == self.focus]
        return held if self._leaving else held[:1]

    @cached_property
    def _accepted(self) -> list[Pair]:
        """Code that tests for a cut before it updates leaves with the window before the last."""
        *earlier, last = (window for _, window in self._windows)
        is_cut = earlier and self.settings.cuts(*last) and earlier[-1] != last
        return [last, earlier[-1]] if is_cut else [last]

    @property
    def question(self) -> str:
        moment = "leaves" if self._leaving else "enters"
        return f"What are α and β when the search {moment} {self._name(self.focus)}?"

    @property
    def rule(self) -> str:
        either = " At a cut, give them either before or after the last update."
        return super().rule + either * self._leaving

    @property
    def answer(self) -> Pair:
        return self._accepted[0]

    @property
    def answer_text(self) -> str:
        last, *before = map(window_in_words, self._accepted)
        return (
            f"{last} (or, if the cut is tested before the update, {before[0]})" if before else last
        )

    @property
    def _answer_step(self) -> int:
        return self._windows[-1][0]

    @property
    def hints(self) -> list[str]:
        parent, name = parent_of(self.tree, self.focus), self._name(self.focus)
        place = (
            f"{name} starts with the window that {self._name(parent)} has by then."
            if parent
            else ""
        )
        story = self._story(self._windows[0][0])
        return [
            "α is the most that MAX is sure of on the path from the root, and β the least that MIN "
            "is sure of. A child starts with its parent's pair. Only values are passed back up.",
            (place or f"{name} is the root, so nobody is sure of anything when it starts.")
            + " After that, a MAX node changes only α, and a MIN node only β." * self._leaving,
            story[-1] if self._leaving else story[0],
        ]

    @property
    def explanation(self) -> str:
        return lines(self._story(self._step_of("return" if self._leaving else "enter", self.focus)))

    def read(self, raw: Any) -> _Ends:
        return numbers.window(numbers.without_remark(raw))

    def _is_empty(self, raw: Any) -> bool:
        return isinstance(raw, list | tuple) and bool(raw) and all(map(numbers.is_blank, raw))

    def _is_partial(self, given: _Ends) -> bool:
        return None in given

    def _entry(self, given: _Ends) -> list[str]:
        return ["" if end is None else plain(end) for end in given]

    def mark(self, given: _Ends) -> Feedback:
        if given in self._accepted:
            return self._right(f"{self.answer_text}.")

        def gives(run: Outcome) -> bool:
            return (run.left if self._leaving else run.entered).get(self.focus) == given

        alpha, beta = (any(given[end] == pair[end] for pair in self._accepted) for end in (0, 1))
        opening = "Neither α nor β is right."
        if None in given:
            filled, empty = "αβ" if given[1] is None else "βα"
            opening = f"{filled} is {'right' if alpha or beta else 'wrong'}, and {empty} is empty."
        elif alpha or beta:
            opening = "α is right, but β is not." if alpha else "β is right, but α is not."
        elif given[::-1] in self._accepted:
            opening = "You have α and β the wrong way round: α is MAX's, and β is MIN's."
        found = matches(self.top, self.settings, gives)
        return wrong(
            self, 0.5 * (alpha or beta), opening, found, self._astray(found, self._answer_step)
        )
