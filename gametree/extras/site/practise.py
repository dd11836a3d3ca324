"""Practise: questions without end, each of which its address gives again."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import dropwhile
from typing import Any, NamedTuple

from gametree.exercises.base import Exercise
from gametree.exercises.feedback import Feedback
from gametree.exercises.generate import random_tree
from gametree.exercises.mistakes import MISTAKES, Mistake
from gametree.exercises.mistakes.searches import Outcome, ReferenceSearch
from gametree.exercises.questions import exercise
from gametree.exercises.quiz.widget import Quiz
from gametree.extras.site.address import Address, read_choice, read_conventions, read_count
from gametree.extras.site.mastery import Mastery
from gametree.search.recorder import run
from gametree.search.rerun import settings_for
from gametree.search.trace import Trace
from gametree.tree.build import build
from gametree.tree.errors import GameTreeError
from gametree.tree.game_tree import GameTree, walk

Subject = tuple[GameTree, str | None]  # a tree, and the node that is asked about


def _windows(trace: Trace) -> Iterator[Subject]:
    """The nodes that are entered once a leaf has been read. Until then a window is (−∞, +∞)."""
    for event in dropwhile(lambda event: event.kind != "read", trace.events):
        if event.kind == "enter":
            yield trace.tree, event.node


def _inner_nodes(trace: Trace) -> Iterator[Subject]:
    for event in trace.events:
        if event.kind == "return" and event.node != trace.tree.root:
            yield trace.tree, event.node


def _cuts_on_x(trace: Trace) -> Iterator[Subject]:
    """For each cut, the tree with x in the leaf that causes it, and the first node pruned."""
    for event in trace.events:
        if event.kind == "read":
            cause = event.node
        elif event.skipped:
            yield trace.tree.edit(cause, value="x"), event.skipped[0]


class Topic(NamedTuple):
    """A kind of question on the page's menu, and how to find one that is worth asking."""

    title: str
    ask: str
    # What must differ between two searches, given the node asked about, for their answers to
    # differ. It is None where no one search gives the answer.
    answer: Callable[[Outcome, Any], object] | None = lambda run, _: run.pruned
    subjects: Callable[[Trace], Iterator[Subject]] = lambda trace: iter([(trace.tree, None)])
    # Whether a question suits a seed. Most small trees would reward one answer, given every time.
    suits: Callable[[Exercise[Any], int], bool] = lambda question, seed: True
    prunes: bool = True
    levels: tuple[str, ...] = ("max", "min")


_VALUES = Topic("Minimax values", "values", lambda run, _: run.returned, prunes=False)
KINDS = {
    "values": _VALUES,
    "best_move": Topic("The best move", "best_move", lambda run, _: run.best_child, prunes=False),
    "pruned": Topic("What alpha-beta prunes", "pruned"),
    "order": Topic("The order of reading", "order"),
    "window": Topic("α and β at a node", "window", lambda run, at: run.entered.get(at), _windows),
    "bound": Topic("Value or bound", "bound", lambda run, at: run.returned.get(at), _inner_nodes),
    "next_step": Topic(
        "The next step", "next_step", suits=lambda q, seed: (q.answer == "cut") == (seed % 2 == 0)
    ),
    "reorder": Topic("The best order", "reorder", None, suits=lambda q, _: not q.mark({}).correct),
    "x_pruned": Topic("Pruned for which x?", "x_pruned", None, _cuts_on_x),
    "chance": _VALUES._replace(title="Expectiminimax values", levels=("max", "chance", "min")),
}
SIZES = {"small": ((2, 3), 2), "medium": ((2, 2), 3), "large": ((2, 2), 4)}  # branching, depth
_TRIES = 100


class _PracticeQuiz(Quiz):
    @property
    def mistake(self) -> str:
        """The name of the known mistake that the feedback on screen has found, or else ""."""
        return next(iter(self._told.mistakes), "") if isinstance(self._told, Feedback) else ""


class PractisePage:
    """The controller of web/practise.js. `stored` is always the progress that the browser holds."""

    def __init__(self, data: dict[str, Any]) -> None:
        self._data = data
        self._quiz: _PracticeQuiz | None = None

    def on_open(
        self, address: Address, stored: Any, is_next: bool = False, is_afresh: bool = False
    ) -> None:
        """Show a question, with the earlier work on it unless `is_afresh`.

        If it `is_next`, it tests the first mistake of its kind that is waiting.
        """
        mastery, own = Mastery(stored), self._data["own"]
        kind = read_choice(address, "kind", self._data["kinds"], "pruned")
        if kind in own:
            question, fields = own_exercise(own[kind]), {"kind": kind}
        else:
            waiting = mastery.mistakes.get(kind, [])
            if is_next:
                address = address | {"again": next(iter(waiting), "")}
            question, fields = self._generate(kind, address)
            if is_next and "again" not in fields:  # no tree of this kind shows that mistake
                del waiting[:1]
        if is_afresh:
            mastery.works.pop(question.key, None)
        if question.key in mastery.works:
            question.work.take(mastery.works[question.key])
        if self._quiz:
            self._quiz.release()
        self._quiz = _PracticeQuiz(question)
        self._question = question
        self._fields = fields
        self._mastery = mastery
        self._work = question.work.record()
        # The kind of question that tests a mistake which is made in this one.
        self._retest = _kind_like(question.ask, question.tree) if kind in own else kind

    def _generate(self, kind: str, address: Address) -> tuple[Exercise[Any], Address]:
        """A question, and the fields that give it again."""
        rules = read_conventions(address, self._data)
        size = read_choice(address, "size", SIZES, "small")
        seed = read_count(address, "seed", 0)
        mistake = MISTAKES.get(read_choice(address, "again", MISTAKES, ""))
        question, mistake = pose(KINDS[kind], size, seed, rules, mistake)
        fields = {"kind": kind, "size": size, "seed": str(seed), **rules}
        if mistake:
            fields["again"] = mistake.name
        return question, fields

    def on_take(self, stored: Any) -> None:
        """Take in what another tab has stored."""
        self._mastery = Mastery(stored)

    def state(self) -> dict[str, Any]:
        """The question's address, and the progress that the browser is to store."""
        if not self._quiz:
            return {}
        question, mastery, again = self._question, self._mastery, self._fields.get("again", "")
        if self._work != question.work.record():  # or two tabs would keep answering each other
            self._work = question.work.record()
            kind = self._fields["kind"]
            mastery.record(kind if kind in KINDS else question.key, question, again)
            if self._retest:
                mastery.queue(self._retest, self._quiz.mistake)
        return {
            "widget": self._quiz.model_id,
            "address": self._fields,
            "stored": mastery.to_json(),
            "standing": mastery.standing(),
            "prunes": question.settings.prunes,
            "isDone": question.work.is_finished,
            "again": MISTAKES[again].description if again else "",
            "retest": self._retest if mastery.mistakes.get(self._retest) else "",
        }


def own_exercise(own: dict[str, Any]) -> Exercise[Any]:
    """A course's own question, from the page's data."""
    return exercise(build(own["tree"]), save=False, **own["options"])


def _kind_like(ask: str, tree: GameTree) -> str:
    """The kind that asks the same of trees like this one, or "" if there is none."""
    has_chance = any(tree.nodes[node]["kind"] == "chance" for node in tree)
    alike = (k for k, t in KINDS.items() if (t.ask, "chance" in t.levels) == (ask, has_chance))
    return next(alike, "")


def pose(
    topic: Topic, size: str, seed: int, rules: dict[str, Any], again: Mistake | None = None
) -> tuple[Exercise[Any], Mistake | None]:
    """A question, and the mistake that it tests: `again`, unless no such question is found."""
    (fewest, most), depth = SIZES[size]
    if again:  # the tree needs as much room as the mistake's own small one
        small = again.tree
        depth = max(depth, *(level for _, level in walk(small)))
        most = max(most, *(len(small[node]) for node in small))
    options: dict[str, Any] = {"branching": (fewest, most), "depth": depth, "levels": topic.levels}
    options |= {"ties": rules["ties"], "order": rules["order"], "unique_best": True}
    options |= {"pruned": (1, most**depth)} if topic.prunes else {}
    options |= {"exposes": again.name} if again else {}
    with suppress(GameTreeError):
        for attempt in range(_TRIES):
            drawn = random_tree(seed=f"{seed}/{attempt}", **options)
            for tree, node in _subjects(topic, drawn, rules):
                question = exercise(tree, topic.ask, node=node, save=False, **rules)
                if topic.suits(question, seed) and (not again or _tests(question, topic, again)):
                    return question, again
    if not again:
        raise GameTreeError("No question of this kind and size was found. Try another.")
    return pose(topic, size, seed, rules)


def _subjects(topic: Topic, tree: GameTree, rules: dict[str, Any]) -> list[Subject]:
    """What could be asked about in a tree. Which comes first varies with its leaves."""
    trace = run(tree, settings_for(tree, ties=rules["ties"], order=rules["order"]))
    found = list(topic.subjects(trace))
    turn = sum(tree.nodes[leaf]["value"] for leaf in tree.leaves) % max(1, len(found))
    return found[turn:] + found[:turn]


def _tests(question: Exercise[Any], topic: Topic, mistake: Mistake) -> bool:
    """Would somebody who made the mistake give a wrong answer?"""
    settings, node = question.settings, question.focus
    if topic.answer is None:
        return True
    if mistake.spoils == "bound":
        return any(e.kind == "cut" and node in (None, e.node) for e in question.trace.events)
    right = ReferenceSearch(question.top, settings).run()
    if not mistake.applies(settings):  # they used alpha-beta, where any method will do
        settings = replace(settings, algorithm=mistake.algorithm)
    wrong = mistake.run(question.tree, settings)
    return bool(wrong and topic.answer(wrong, node) != topic.answer(right, node))
