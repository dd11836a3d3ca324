"""Predicting the next step: the search stops, and asks what happens now."""

import re
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from gametree.exercises.answers.nodes import Names
from gametree.exercises.answers.numbers import as_text, is_group, without_remark
from gametree.exercises.diagnosis import wrong
from gametree.exercises.feedback import Feedback
from gametree.exercises.questions.pruned import Walking
from gametree.exercises.sentences import CUT_IDEA, lines
from gametree.search.trace import Trace
from gametree.tree.errors import GameTreeError, check_count
from gametree.tree.game_tree import parent_of
from gametree.tree.values import INF

_VERB = re.compile(
    r"(?:it |we |a |an )?(?:(?P<cut>cut[ -]?off|cut|prune|skip)|read|evaluate|visit)s?\b"
    r"[ :]*(?P<rest>.*)",
    re.IGNORECASE | re.DOTALL,
)


class _Prediction(NamedTuple):
    cuts: bool
    nodes: tuple[str, ...] = ()  # the leaf read; or, if any are named, the nodes of the cut


class NextStep(Walking[_Prediction]):
    ask, topic, form = "next_step", "The next step", "predict"
    example = '"cut", or "read L3"'
    options = ("step",)

    def _prepare(self) -> None:
        events, coarse = self.trace.events, self.trace.coarse
        self._happenings = [s for s, event in enumerate(events) if event.kind in ("read", "cut")]
        self._number = self._telling_step() if self.setup.step is None else self.setup.step
        check_count("step", self._number)
        if self._number >= len(self._happenings):
            raise GameTreeError(
                f"step={self._number} leaves nothing to predict. Give a coarse step from 0 to "
                f"{len(self._happenings) - 1}."
            )
        self.first, self.stops = self, len(self._happenings) - self._number
        self.shown = coarse[self._number]  # the last fine step that a student sees
        self._next = next(step for step in self._happenings if step > self.shown)
        self._event = events[self._next]
        self._read = [event.node for event in events[: self.shown + 1] if event.kind == "read"]

    def _telling_step(self) -> int:
        """A step at which a cut is worth thinking about. Whether one comes varies with the tree."""
        events, doubtful = self.trace.events, []
        for number, step in enumerate(self._happenings):
            last = events[self.trace.coarse[number]]
            if last.kind == "update" and last.window:
                is_max = self.tree.nodes[last.node]["kind"] == "max"
                has_rival = last.window.beta < INF if is_max else last.window.alpha > -INF
                doubtful += [number] * (has_rival or events[step].kind == "cut")
        return (
            doubtful[int(self.key, 16) % len(doubtful)] if doubtful else len(self._happenings) // 2
        )

    @cached_property
    def following(self) -> "NextStep | None":
        """The same question one step later."""
        return self._at_stop(self.stop + 1) if self.stops > 1 else None

    @property
    def stop(self) -> int:
        """How many stops of the exercise come before this one."""
        return self._number - self.first._number

    def resumed(self) -> "NextStep":
        """The first stop still to answer; else one whose answer was only shown; else the last."""
        works = [self.first.work.at_stop(stop) for stop in range(self.first.stops)]
        left = [(work.revealed, stop) for stop, work in enumerate(works) if not work.done]
        return self._at_stop(min(left)[1] if left else len(works) - 1)

    def _at_stop(self, stop: int) -> "NextStep":
        first = self.first
        if not stop:
            return first
        later = NextStep(replace(first.setup, step=first._number + stop))
        later.first, later.work = first, first.work.at_stop(stop)
        return later

    @property
    def so_far(self) -> tuple[Trace, int]:
        return self.trace, self.shown

    @property
    def question(self) -> str:
        read = self._read
        so_far = f"has read {self._names(read)}" if 0 < len(read) < 7 else ""
        so_far = so_far or (
            f"has just read {self._name(read[-1])}" if read else "has read nothing yet"
        )
        since = [s for s in self._cuts if s <= self.shown and s > self._step_of("read", read[-1])]
        so_far += "".join(
            f", and has cut at {self._name(self.trace.events[s].node)}" for s in since
        )
        if not self.settings.prunes:
            return f"The search {so_far}. Which leaf does it read next?"
        return f"The search {so_far}. What happens now: a cut, or is a leaf read, and which?"

    @property
    def answer(self) -> str:
        return "cut" if self._event.skipped else f"read {self._event.node}"

    @property
    def answer_text(self) -> str:
        name = self._name(self._event.node)
        if not self._event.skipped:
            return f"{name} is read"
        return f"a cut at {name}, which prunes {self._names(self._under(self._event.skipped))}"

    @property
    def _answer_step(self) -> int:
        return self.trace.coarse[self._number + 1]

    @property
    def hints(self) -> list[str]:
        last = self.trace.events[self.shown]
        at = last.node if last.kind in ("update", "start") else parent_of(self.tree, last.node)
        place = f"The search is at {self._name(at or self.tree.root)}. Has it any reason to go on?"
        order = "A node finishes each child, down to the leaves, before it starts on the next."
        prunes = self.settings.prunes
        return [CUT_IDEA if prunes else order, place, self.trace.narrator.sentence(self.shown + 1)]

    @property
    def explanation(self) -> str:
        steps = range(max(self.shown, 1), self._next + 1)
        return lines([self.trace.narrator.sentence(step) for step in steps])

    def read(self, raw: Any) -> _Prediction:
        leaves = Names(self.tree, self.trace.frontier, "a leaf")
        if is_group(raw) and (items := list(raw)):
            raw = " ".join(map(as_text, items))
        if (leaf := leaves.find(as_text(raw).removesuffix(" is read"))) is not None:
            return _Prediction(False, (leaf,))
        text = without_remark(as_text(raw)).strip(" .!")
        if not (said := _VERB.fullmatch(text)) or not (said["cut"] or said["rest"]):
            raise GameTreeError(f"Say what happens, like {self.example}.")
        if not said["cut"]:
            return _Prediction(False, (leaves.one(said["rest"]),))
        named = self._any_node.many(re.sub(r"^at ", "", said["rest"]))
        return _Prediction(True, tuple(named))

    def _entry(self, given: _Prediction) -> str:
        return " ".join(["cut" if given.cuts else "read", ", ".join(given.nodes)]).strip()

    def mark(self, given: _Prediction) -> Feedback:
        event, told = self._event, self.trace.narrator.sentence(self._next)
        if not given.cuts and not event.skipped and given.nodes == (event.node,):
            return self._right(told)
        if given.cuts and event.skipped:
            is_same = self._under(given.nodes) == self._under(event.skipped)
            if is_same or given.nodes in ((), (event.node,)):
                return self._right(told)
            return wrong(self, 0.5, "A cut does come, but not that one.", step=self._next)
        read = self._read
        upcoming = self.trace.evaluated[len(read) : len(read) + 1]
        if not given.cuts and list(given.nodes) == upcoming:
            opening = "That is the next leaf to be read, but something happens first."
            return wrong(self, 0.5, opening, step=self._next)

        def gives(run: Any) -> bool:
            is_next = run.evaluated[len(read) : len(read) + 1] == list(given.nodes)
            agrees = run.evaluated[: len(read)] == read
            return agrees and (event.node in run.pruned if given.cuts else is_next)

        opening = "There is no cut now." if given.cuts else "That leaf is not read now."
        return wrong(self, 0, opening, self._found(gives), self._next)
