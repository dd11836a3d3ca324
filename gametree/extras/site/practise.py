"""Practise: questions without end, each of which its address gives again."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from gametree.exercises.base import Exercise
from gametree.exercises.feedback import Feedback
from gametree.exercises.generate import random_tree
from gametree.exercises.mistakes import MISTAKES, Mistake
from gametree.exercises.mistakes.searches import Outcome, ReferenceSearch
from gametree.exercises.questions import exercise
from gametree.exercises.quiz.widget import Quiz
from gametree.extras.site.address import Address, chosen, whole
from gametree.extras.site.mastery import Mastery
from gametree.search.recorder import run
from gametree.search.settings import Settings
from gametree.tree.build import build
from gametree.tree.errors import GameTreeError
from gametree.tree.game_tree import GameTree, walk


class Topic(NamedTuple):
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
    def __init__(self, data: dict[str, Any]) -> None:
        self._data = data
        self._quiz: Quiz | None = None
        self._mastery = Mastery(None)

    def on_open(self, address: Address, kept: Any, is_next: bool = False) -> None:
        """`kept` is what the browser has stored. The next question tests a mistake again."""
        own = {f"own-{number}": each for number, each in enumerate(self._data["own"], 1)}
        mastery, kind = Mastery(kept), chosen(address, "kind", [*KINDS, *own], "pruned")
        fields = {"kind": kind}
        if kind in own:
            question = own_exercise(own[kind])
            kind = _kind_like(own[kind]["options"]["ask"], question.tree)
        else:
            menus, usual = self._data["menus"], self._data["conventions"]
            rules = {name: chosen(address, name, menus[name], usual[name]) for name in menus}
            if is_next:
                address = address | {"again": next(iter(mastery.mistakes.get(kind, ())), "")}
            again = MISTAKES[chosen(address, "again", MISTAKES)] if address.get("again") else None
            size, seed = chosen(address, "size", SIZES), whole(address, "seed", 0)
            question, again = posed(KINDS[kind], size, seed, rules, again)
            if is_next and not again and address["again"]:  # no tree of this kind shows it
                mastery.mistakes[kind].remove(address["again"])
            fields |= {"size": size, "seed": str(seed), **rules}
            fields |= {"again": again.name} if again else {}
        mastery.resume(question)
        quiz, self._noted = Quiz(question), question.work.record()
        if self._quiz:
            self._quiz.release()
        self._quiz, self._question, self._fields, self._mastery = quiz, question, fields, mastery
        self._retest = kind  # the kind of question that tests a mistake made in this one

    def on_take(self, kept: Any) -> None:
        """Take in what another tab has stored."""
        self._mastery = Mastery(kept)

    def state(self) -> dict[str, Any]:
        if not self._quiz:
            return {}
        kind, again, told = self._fields["kind"], self._fields.get("again"), self._quiz._told
        mistakes = told.mistakes if isinstance(told, Feedback) else []
        if self._noted != (record := self._question.work.record()):  # or two tabs would take turns
            self._noted = record
            self._mastery.note(kind if kind in KINDS else self._question.key, self._question, again)
            if self._retest:
                self._mastery.queue(self._retest, mistakes[:1])
        return {
            "widget": self._quiz.model_id,
            "address": self._fields,
            "kept": self._mastery.stored(),
            "standing": self._mastery.standing(),
            "prunes": self._question.settings.prunes,
            "isDone": self._question.work.is_finished,
            "again": again and MISTAKES[again].description,
            "retest": self._retest if self._mastery.mistakes.get(self._retest) else "",
        }


def own_exercise(own: dict[str, Any]) -> Exercise[Any]:
    return exercise(build(own["tree"]), save=False, **own["options"])


def _kind_like(ask: str, tree: GameTree) -> str:
    """The kind that asks the same of trees like this one, or "" if there is none."""
    has_chance = any(tree.nodes[node]["kind"] == "chance" for node in tree)
    alike = (k for k, t in KINDS.items() if (t.ask, "chance" in t.levels) == (ask, has_chance))
    return next(alike, "")


def posed(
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
            for tree, node in _subjects(
                topic, random_tree(seed=f"{seed}/{attempt}", **options), rules
            ):
                question = exercise(tree, topic.ask, node=node, save=False, **rules)
                if _suits(question, seed) and (not again or _tests(question, topic, again)):
                    return question, again
    if not again:
        raise GameTreeError("No question of this kind and size was found. Try another.")
    return posed(topic, size, seed, rules)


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
            found += [(tree, event.node)] * any(e.kind == "read" for e in events[:step])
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
