"""What every exercise has: a question, a rule, hints, marking and a worked answer."""

import hashlib
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from gametree.exercises.answers.nodes import Names
from gametree.exercises.answers.numbers import is_blank
from gametree.exercises.feedback import Feedback, Note
from gametree.exercises.plain_tree import Node, nodes_of
from gametree.exercises.sentences import rule_of
from gametree.exercises.work import Work
from gametree.extras.mcts.search import MonteCarloResult
from gametree.search.recorder import run
from gametree.search.settings import Settings
from gametree.search.trace import Trace
from gametree.tree.errors import GameTreeError
from gametree.tree.game_tree import GameTree, name_of, value_or_estimate, walk
from gametree.tree.hooks import Displayable
from gametree.tree.values import plain
from gametree.tree.wording import count_of, join_words

Answer = TypeVar("Answer")
_KEPT = "Saved. It will be marked after you hand it in."


@dataclass(frozen=True)
class Setup:
    """The tree, and all the choices that the author of an exercise has made."""

    tree: GameTree
    settings: Settings
    labels: str = "bounds"
    shapes: str = "triangles"
    name: str | None = None
    node: str | None = None
    when: str | None = None
    step: int | None = None
    goal: str | None = None
    found: MonteCarloResult | None = None  # the search that is asked about, if it is no tree's


class Exercise(Displayable, ABC, Generic[Answer]):
    """A question on a tree. Make one with `gt.exercise`; last in a cell, it shows the quiz.

    `prompt` is the `question` and the `rule` that it is marked by. `hints`, `answer` (in a form
    that `check` takes), `answer_text`, `explanation` and `trace` give the solution away. The other
    members without an underscore serve the quiz, the worksheets and the diagnosis.
    """

    _shown_by = "gametree.exercises.quiz.display:display_exercise"

    ask: ClassVar[str]
    topic: ClassVar[str]  # a few words for a list of exercises
    form: ClassVar[str] = "text"  # how the quiz takes the answer
    choices: list[str] | None = None  # the nodes to "pick" from, if they are not the root's moves
    fields: list[str] | None = None  # the names of a "pair", if they are not α and β
    example: str = ""  # how an answer is written
    algorithms: ClassVar[tuple[str, ...]] = ("alphabeta",)
    options: ClassVar[tuple[str, ...]] = ()
    stops = 0  # where there are several, the exercise is done once each has been answered
    is_withheld = False  # answers are kept, and nothing is marked or revealed

    def __init__(self, setup: Setup) -> None:
        self.setup, self.tree, self.settings = setup, setup.tree, setup.settings
        self._prepare()
        self.work = Work(stops=self.stops)

    def _prepare(self) -> None:
        """Refuse now, and not when a student answers, what cannot be asked of this tree."""
        _ = self.trace

    @property
    @abstractmethod
    def question(self) -> str: ...

    @property
    @abstractmethod
    def answer(self) -> Any: ...

    @property
    @abstractmethod
    def answer_text(self) -> str: ...

    @property
    @abstractmethod
    def hints(self) -> list[str]:
        """The idea, the place, and the worked step."""

    @property
    @abstractmethod
    def explanation(self) -> str: ...

    @abstractmethod
    def read(self, raw: Any) -> Answer:
        """What somebody meant, or GameTreeError."""

    @abstractmethod
    def mark(self, given: Answer) -> Feedback: ...

    @abstractmethod
    def _entry(self, given: Answer) -> Any:
        """An answer as the quiz holds it and the file stores it. `read` takes it back."""

    @property
    def rule(self) -> str:
        return rule_of(self.tree, self.settings)

    @property
    def prompt(self) -> str:
        return f"{self.question} {self.rule}"

    @property
    def focus(self) -> str | None:
        """The node that the question is about, if there is one."""
        return None

    @property
    def so_far(self) -> tuple[Trace, int] | None:
        """The search and the fine step that the question shows, if it shows more than a tree."""
        return None

    @property
    def _answer_step(self) -> int:
        """The fine step of `trace` that shows the answer."""
        return len(self.trace) - 1

    def gives_away(self, trace: Trace, step: int) -> bool:
        """Would telling this step leave a student nothing to try again?"""
        return False

    @cached_property
    def trace(self) -> Trace:
        return self._search(self.tree)

    def check(self, answer: Any) -> Feedback:
        """Mark an answer. One that cannot be read raises GameTreeError, and is not counted."""
        if self.is_blank(answer):
            like = f", written like {self.example}" if self.example else ""
            return Feedback(
                False, 0.0, f"Not answered yet. Give your answer{like}.", answered=False
            )
        given = self.read(answer)
        if self.is_withheld:
            self.work.update(entry=self._entry(given), marked=True)
            return Feedback(False, 0.0, _KEPT, answered=False)
        feedback = self.mark(given)
        self.work.tried(self._entry(given), feedback)
        return feedback

    def is_blank(self, answer: Any) -> bool:
        return is_blank(answer) or self._is_empty(answer)

    @property
    def saved_answer(self) -> Any:
        """The latest answer, or None. An empty list is an answer only once it has been saved."""
        entry = self.work.entry
        if entry is None or self.is_blank(entry) or not (entry or self.work.marked):
            return None
        return entry

    @property
    def lack(self) -> str:
        """Words for what the latest answer lacks, if anything. They never say if it is right."""
        if self.saved_answer is None:
            return "not answered"
        try:
            given = self.read(self.saved_answer)
        except GameTreeError:
            return "answered in a way that cannot be read"
        return "only partly answered" if self._is_partial(given) else ""

    def hint(self) -> Note:
        """The hints so far, and one more."""
        if self.is_withheld:
            return Note("This assignment has no hints.")
        hints = self.hints
        self.work.refresh()
        count = min(self.work.hints + 1, len(hints))
        self.work.update(hints=count)
        lines = (f"Hint {n} of {len(hints)}: {hint}" for n, hint in enumerate(hints[:count], 1))
        return Note("\n".join(lines))

    def solution(self) -> Note:
        """The worked answer."""
        if self.is_withheld:
            return Note("The worked answer comes with your marks.")
        self.work.reveal()
        text = f"Answer: {self.answer_text}\n{self.explanation}"
        return Note(text, self.trace, self._answer_step, self.look)

    @property
    def look(self) -> dict[str, str]:
        """The options with which this exercise's searches are drawn."""
        return {"labels": self.setup.labels, "shapes": self.setup.shapes}

    @cached_property
    def key(self) -> str:
        """The same for the same question, in every run and every release."""
        setup, settings, facts = self.setup, self.settings, []
        for node, level in walk(self.tree):
            data = self.tree.nodes[node]
            chances = (edge.get("probability", "") for edge in self.tree.pred[node].values())
            numbers = [value_or_estimate(self.tree, node, ""), data.get("player", ""), *chances]
            facts += [node, level, data["kind"], *map(plain, numbers)]
        facts += [self.ask, settings.algorithm, settings.ties, settings.order, settings.depth]
        facts += [plain(tuple(settings.bounds or ())), setup.labels == "returned", setup.name]
        facts += [self.focus, setup.when, setup.step, setup.goal]
        text = "\n".join(map(str, facts))
        return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]

    @property
    def title(self) -> str:
        size = count_of(len(self.tree.leaves), "leaf", "leaves")
        about = self.tree.graph.get("title") or f"a tree of {size}"
        at = f" at {self._name(self.focus)}" if self.focus and self.options else ""
        return self.setup.name or f"{self.topic}{at} ({about})"

    def __repr__(self) -> str:
        return f"Exercise: {self.prompt}"

    # For the kinds of exercise to use.

    def _is_empty(self, raw: Any) -> bool:
        """Is this what the quiz holds before anything is filled in?"""
        return False

    def _is_partial(self, given: Answer) -> bool:
        """Whether anyone can see that a part is missing, without solving the question."""
        return False

    @cached_property
    def _any_node(self) -> Names:
        return Names(self.tree, self.tree, "a node")

    def _search(self, tree: GameTree, **changes: Any) -> Trace:
        """Search a tree under this exercise's conventions."""
        return run(tree, replace(self.settings, **changes))

    @cached_property
    def top(self) -> Node:
        return nodes_of(self.tree, self.settings)

    def _name(self, node: str) -> str:
        """The id where two nodes share a name, since an answer has to tell them apart."""
        return node if "#" in node else name_of(self.tree, node)

    def _names(self, nodes: list[str], most: int | None = 8) -> str:
        return join_words([self._name(node) for node in nodes], most=most)

    def _step_of(self, kind: str, node: str) -> int:
        events = enumerate(self.trace.events)
        return next(step for step, event in events if (event.kind, event.node) == (kind, node))

    def _right(self, remark: str = "") -> Feedback:
        return Feedback(True, 1.0, f"Correct. {remark}".strip())
