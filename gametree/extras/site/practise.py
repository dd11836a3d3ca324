"""Practise: questions without end, each of which its address gives again."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from gametree.exercises.base import Exercise
from gametree.exercises.generate import random_tree
from gametree.exercises.mistakes import MISTAKES, Mistake
from gametree.exercises.mistakes.searches import Outcome, ReferenceSearch
from gametree.exercises.questions import exercise
from gametree.exercises.quiz.widget import Quiz
from gametree.extras.site.address import Address, read_choice, read_conventions, read_count
from gametree.extras.site.mastery import Mastery
from gametree.search.recorder import run
from gametree.search.settings import Settings
from gametree.tree.build import build
from gametree.tree.errors import GameTreeError
from gametree.tree.game_tree import GameTree, walk


class Topic(NamedTuple):
    """A kind of question on the page's menu."""

    title: str
    ask: str
    # What the answer is, given a search's outcome and the node that is asked about.
    answer: Callable[[Outcome, Any], object] = lambda run, _: run.pruned
    prunes: bool = True
    levels: tuple[str, ...] = ("max", "min")


KINDS = {
    "values": Topic("Minimax values", "values", lambda run, _: run.returned, False),
    "best_move": Topic("The best move", "best_move", lambda run, _: run.best_child, False),
    "pruned": Topic("What alpha-beta prunes", "pruned"),
    "order": Topic("The order of reading", "order"),
    "window": Topic("α and β at a node", "window", lambda run, node: run.entered.get(node)),
    "bound": Topic("Value or bound", "bound", lambda run, node: run.returned.get(node)),
    "next_step": Topic("The next step", "next_step"),
    "reorder": Topic("The best order", "reorder"),
    "x_pruned": Topic("Pruned for which x?", "x_pruned"),
    "chance": Topic(
        "Expectiminimax values",
        "values",
        lambda run, _: run.returned,
        False,
        ("max", "chance", "min"),
    ),
}
SIZES = {"small": ((2, 3), 2), "medium": ((2, 2), 3), "large": ((2, 2), 4)}  # branching, depth
_TRIES = 100


class PractisePage:
    """The controller of web/practise.js. `stored` is always the progress that the browser holds."""

    def __init__(self, data: dict[str, Any]) -> None:
        self._data = data
        self._quiz: Quiz | None = None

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
        self._quiz = Quiz(question)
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
                mastery.queue(self._retest, _mistake_in(question))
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


def _mistake_in(question: Exercise[Any]) -> str:
    """The name of the known mistake in the answer that has just been checked, or else ""."""
    if question.work.marked:
        with suppress(GameTreeError):  # the stored answer may be damaged
            return next(iter(question.mark(question.read(question.work.entry)).mistakes), "")
    return ""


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
                if _suits(question, seed) and (not again or _tests(question, topic, again)):
                    return question, again
    if not again:
        raise GameTreeError("No question of this kind and size was found. Try another.")
    return pose(topic, size, seed, rules)


def _subjects(topic: Topic, tree: GameTree, rules: dict[str, Any]) -> Iterator[Any]:
    """The tree, with each node that is worth asking about."""
    if topic.ask not in ("window", "bound", "x_pruned"):
        yield tree, None
        return
    events = run(tree, Settings("alphabeta", rules["ties"], rules["order"])).events
    found: list[tuple[GameTree, str]] = []
    for step, event in enumerate(events):
        is_inner = event.node != tree.root and bool(tree[event.node])
        if topic.ask == "window" and event.kind == "enter" and is_inner:
            # Before the first leaf is read, every window is (−∞, +∞).
            if any(earlier.kind == "read" for earlier in events[:step]):
                found.append((tree, event.node))
        elif topic.ask == "bound" and event.kind == "return" and is_inner:
            found.append((tree, event.node))
        elif topic.ask == "x_pruned" and event.kind == "cut" and event.skipped:
            cause = next(e.node for e in reversed(events[:step]) if e.kind == "read")
            found.append((tree.edit(cause, value="x"), event.skipped[0]))
    turn = sum(tree.nodes[leaf]["value"] for leaf in tree.leaves) % max(1, len(found))
    yield from found[turn:] + found[:turn]


def _suits(question: Exercise[Any], seed: int) -> bool:
    """Whether to pose this question. Most small trees would reward one answer, given every time.

    An order must need a move. The next step is a cut for half of the seeds.
    """
    if question.ask == "reorder":
        return not question.mark({}).correct
    if question.ask == "next_step":
        return bool(question.answer == "cut") == (seed % 2 == 0)
    return True


def _tests(question: Exercise[Any], topic: Topic, mistake: Mistake) -> bool:
    """Would somebody who made the mistake give a wrong answer?"""
    settings, node = question.settings, question.focus
    if topic.ask in ("x_pruned", "reorder"):  # no one search gives their answers
        return True
    if mistake.spoils == "bound":
        return any(e.kind == "cut" and node in (None, e.node) for e in question.trace.events)
    right = ReferenceSearch(question.top, settings).run()
    if not mistake.applies(settings):  # they used alpha-beta, where any method will do
        settings = replace(settings, algorithm=mistake.algorithm)
    wrong = mistake.run(question.tree, settings)
    return bool(wrong and topic.answer(wrong, node) != topic.answer(right, node))
