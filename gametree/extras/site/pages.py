"""The usual site: Solve, Practise and Play, with an instructor's own trees and conventions."""

from collections.abc import Mapping, Sequence
from typing import Any

from gametree.exercises.questions import ASKS
from gametree.extras.homework.assignment_file import Assignment
from gametree.extras.site import mastery, play, practise
from gametree.extras.site.address import LONGEST, text_of
from gametree.extras.site.build import WEB, SitePage
from gametree.search.algorithms import USUAL, kind_of_tree
from gametree.search.settings import DIRECTIONS, ORDERS, TIES
from gametree.tree.errors import GameTreeError, brief, check_choice
from gametree.tree.examples import EXAMPLES
from gametree.tree.game_tree import GameTree

CONVENTIONS = {
    "ties": TIES,
    "order": ORDERS,
    "labels": {
        "bounds": "bounds, as ≤2",
        "window": "α and β",
        "interval": "intervals",
        "returned": "returned values",
    },
    "shapes": {name: name for name in ("triangles", "boxes", "trapezoids")},
}
_FIRST_TREE = "[[3, 12, 8], [2, 4, 6], [14, 5, 2]]"


def usual_pages(
    trees: Sequence[tuple[str, GameTree]] = (),
    exercises: Sequence[tuple[str, str, GameTree]] = (),
    conventions: Mapping[str, str] | None = None,
) -> list[SitePage]:
    """A tree comes with a name, and an exercise with its question (ask or ask:node) too."""
    rules = {name: next(iter(choices)) for name, choices in CONVENTIONS.items()}
    for name, choice in (conventions or {}).items():
        check_choice(name, choice, CONVENTIONS[name])
        rules[name] = choice
    own = [(tree.graph.get("title") or name, _text(name, tree)) for name, tree in trees]
    for_solve = {
        "conventions": rules,
        "menus": CONVENTIONS,
        "first": own[0][1] if own else _FIRST_TREE,
        "usual": USUAL[kind_of_tree(trees[0][1]) if trees else "plain"],
        "own": own,
        "examples": [(example.title, name) for name, example in EXAMPLES.items()],
        "longest": LONGEST,
    }
    for_practise = {
        "conventions": rules
        | {"order": rules["order"] if rules["order"] in DIRECTIONS else "left"},
        "menus": CONVENTIONS | {"order": DIRECTIONS},
        "kinds": {name: kind.title for name, kind in practise.KINDS.items()},
        "sizes": list(practise.SIZES),
        "streak": mastery.STREAK,
        "own": [_exercise(*each, rules) for each in exercises],
    }
    for_play = {"games": {name: game.title for name, game in play.GAMES.items()}}
    opening = {"address": {"tree": for_solve["first"], **rules}}
    return [
        _page("Solve", for_solve, opening),
        _page("Practise", for_practise),
        _page("Play", for_play | {"levels": play.LEVELS}),
    ]


def assignment_page(assignment: Assignment) -> SitePage:
    title, feedback = assignment.saved_as
    name = f"{title} {assignment.seed} {feedback}"
    return _page("Homework", {"text": assignment.text, "name": name})


def _page(title: str, data: Any, opening: dict[str, Any] | None = None) -> SitePage:
    name = title.lower()
    return SitePage(
        name, title, f"gametree.extras.site.{name}:{title}Page", WEB / f"{name}.js", data, opening
    )


def _text(name: str, tree: GameTree) -> str:
    text = text_of(tree)
    if len(text) > LONGEST:
        raise GameTreeError(
            f"{brief(name)} is past the limit of {LONGEST:,} characters that a link can hold. "
            "Use a smaller tree."
        )
    return text


def _exercise(question: str, name: str, tree: GameTree, rules: dict[str, str]) -> dict[str, Any]:
    ask, _, detail = question.partition(":")
    check_choice("exercise", ask, ASKS)
    takes = ASKS[ask].options
    if detail and not takes:
        raise GameTreeError(f"{ask!r} is asked of the whole tree. Drop {brief(':' + detail)}.")
    given = int(detail) if takes == ("step",) and detail.isdecimal() else detail
    options = {"ask": ask, **rules} | ({takes[0]: given} if detail else {})
    own: dict[str, Any] = {"tree": _text(name, tree), "options": options}
    try:
        posed = practise.own_exercise(own)
    except GameTreeError as error:
        raise GameTreeError(f"The exercise {question} on {brief(name)}: {error}") from None
    return own | {"title": f"{posed.topic}: {tree.graph.get('title') or name}", "key": posed.key}
