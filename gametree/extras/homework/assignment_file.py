"""The assignment file. Every output, and the marking, gets its questions from here."""

import json
import os
import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from inspect import signature
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from gametree.exercises.base import Exercise
from gametree.exercises.generate import checked_seed, random_tree
from gametree.exercises.generate.variants import ON_CUTS, Variants, usual_node
from gametree.exercises.questions import ASKS, MCTS_ASKS, exercise
from gametree.formats.detect import decoded
from gametree.formats.read import is_name
from gametree.formats.write import to_json
from gametree.search.settings import DIRECTIONS, LABELS, ORDERS, SHAPES, TIES
from gametree.tree.build import build, load
from gametree.tree.errors import GameTreeError, brief, check_choice, check_number
from gametree.tree.game_tree import GameTree, assemble, sketch_of
from gametree.tree.wording import join_words, printable

VERSION = 1
_MOST_BYTES, _MOST_QUESTIONS, _LONGEST_ID = 1_000_000, 50, 100
_MOST_POINTS = 10_000
_TRIES = 50  # at a variant in which the node or the step that is asked about exists
_CONVENTIONS = {"ties": TIES, "order": ORDERS, "labels": LABELS, "shapes": SHAPES}
_KEYS = ("version", "title", "seed", "feedback", "saved_as", *_CONVENTIONS, "question")
_SOURCES = ("tree", "like", "random")
_OF_SOME_KINDS = ("node", "when", "step", "goal")
_OPTIONS = (*_OF_SOME_KINDS, "algorithm", "depth", "bounds", *_CONVENTIONS)
_QUESTION_KEYS = ("ask", "points", *_SOURCES, "root", "levels", *_OPTIONS)
_RANDOM_KEYS = [k for k in signature(random_tree).parameters if k not in ("seed", "ties", "order")]
_TYPOGRAPHY = str.maketrans("“”„‘’−–\u00a0\u202f\u3000", '"""\'\'--   ')


class Part(NamedTuple):
    """One thing asked of one student."""

    label: str  # "1a", or "2" if the question has no other part
    question: int  # the number under which its mark is entered
    points: float
    exercise: Exercise[Any]


@dataclass(eq=False)
class AssignedQuestion:
    number: int
    counts_as: int  # its number in the present version of the assignment
    asks: list[str]
    points: float
    source: GameTree | Variants
    options: dict[str, Any]
    table: dict[str, Any]  # the keys that students are given, but for the points

    @property
    def is_shared(self) -> bool:
        return isinstance(self.source, GameTree)

    @cached_property
    def _shared_parts(self) -> list[Part]:
        assert isinstance(self.source, GameTree)
        return self._parts(self.source)

    def of(self, student: str) -> list[Part]:
        if isinstance(self.source, GameTree):
            return self._shared_parts
        trees = (self.source.of(f"{student}/{attempt}") for attempt in range(_TRIES))
        try:
            return next(self._usable(trees))
        except GameTreeError:
            if not student:
                raise
            return self.of("")  # which was found when the file was read

    def variants(self, count: int) -> list[list[Part]]:
        """Numbered variants, for paper and for a platform's pool. A fixed tree has one."""
        if isinstance(self.source, GameTree):
            return [self.of("")]
        with _blaming(f"Question {self.number}"):
            return list(islice(self._usable(iter(self.source)), count))

    def shortfalls(self, variants: list[list[Part]], is_sample: bool = False) -> str:
        if isinstance(self.source, GameTree):
            return ""
        trees = [parts[0].exercise.tree for parts in variants]
        said = self.source.shortfalls(trees, any(ask in ON_CUTS for ask in self.asks), is_sample)
        return said and f"Question {self.number}: {said}"

    def _usable(self, trees: Iterator[GameTree]) -> Iterator[list[Part]]:
        failures = 0
        for tree in trees:
            try:
                yield self._parts(tree)
                failures = 0
            except GameTreeError:
                if (failures := failures + 1) == _TRIES or not {"node", "step"} & {*self.options}:
                    raise

    def _parts(self, tree: GameTree) -> list[Part]:
        parts = []
        for letter, ask in zip("abcdefghijkl", self.asks, strict=False):
            label = f"{self.number}{letter * (len(self.asks) > 1)}"
            options = {key: value for key, value in self.options.items() if _takes(ask, key, value)}
            options.setdefault("node", usual_node(tree, ask, options.get("order", "left")))
            posed = exercise(tree, ask, name=f"Question {label}", save=False, **options)
            posed.stops = posed.work.stops = min(posed.stops, 1)  # one prediction is marked
            parts.append(Part(label, self.counts_as, self.points / len(self.asks), posed))
        return parts


@dataclass(frozen=True)
class Assignment:
    title: str
    seed: int | str
    has_seed: bool  # whether the file states one
    feedback: str
    questions: list[AssignedQuestion]
    # Students' work is stored under the title and the feedback of the first version they got.
    saved_as: tuple[str, str]
    files: list[Path]  # the assignment's own file, if it has one, and then those of its trees

    @property
    def text(self) -> str:
        """The file as students get it. It holds its trees, and only what the questions need."""
        top: dict[str, object] = {"version": VERSION, "title": self.title, "seed": self.seed}
        top["feedback"] = self.feedback
        if self.saved_as != (self.title, self.feedback):
            top["saved_as"] = list(self.saved_as)
        lines = _toml(top)
        for question in self.questions:
            lines += ["", "[[question]]", *_toml({"points": question.points} | question.table)]
        return "\n".join(lines) + "\n"

    @property
    def is_withheld(self) -> bool:
        return self.feedback == "after"

    @property
    def points(self) -> float:
        return sum(question.points for question in self.questions)

    def parts(self, student: str) -> list[Part]:
        return [part for question in self.questions for part in question.of(student)]


def fold_id(text: str) -> str:
    """Text without its letter case and spaces, which is how ids are compared."""
    folded = unicodedata.normalize("NFKC", text[: 10 * _LONGEST_ID]).casefold()
    return "".join(c for c in folded if c.isprintable() and not c.isspace())


def student_id(typed: object) -> str:
    """The id that a student typed, checked and folded.

    >>> student_id(" Ada@Example.edu "), student_id(20261234)
    ('ada@example.edu', '20261234')
    """
    student = fold_id(str(typed) if type(typed) in (str, int) else "")
    if not 0 < len(student) <= _LONGEST_ID:
        raise GameTreeError(
            "Give the id that your course uses, such as your email address or student number, "
            f"in 1 to {_LONGEST_ID} characters."
        )
    return student


def read_assignment(source: str | os.PathLike[str]) -> Assignment:
    """From a file's name, or from its text."""
    if isinstance(source, str) and "\n" in source:
        return _assignment(source, None)
    if not isinstance(source, str | os.PathLike):
        raise GameTreeError(f"{brief(source)} is not the name of an assignment, like 'hw3.toml'.")
    path = Path(source).expanduser()
    try:
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", error)
        raise GameTreeError(f"Cannot read the assignment {source}: {why}.") from None
    with _blaming(str(source)):
        return _assignment(content, path)


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    try:
        yield
    except GameTreeError as error:
        raise GameTreeError(f"{place}: {error}") from None


def _assignment(content: str | bytes, path: Path | None) -> Assignment:
    top = _parsed(content)
    if (version := top.get("version", VERSION)) != VERSION:
        raise GameTreeError(
            f"version = {brief(version)} is mistyped, or needs a newer gametree: this one reads "
            f"version {VERSION}."
        )
    top = _table(top, _KEYS)
    title, feedback = top.get("title", "Homework"), top.get("feedback", "instant")
    if not isinstance(title, str) or not 0 < len(title.strip()) <= 60:
        raise GameTreeError(f"title = {brief(title)} must be text of up to 60 letters.")
    check_choice("feedback", feedback, ("instant", "after"))
    title, seed = printable(title), checked_seed(top.get("seed", 0))
    saved_as = top.get("saved_as", [title, feedback])
    if not isinstance(saved_as, list) or list(map(type, saved_as)) != [str, str]:
        raise GameTreeError("saved_as is for gametree assign to write. Drop it.")
    conventions, tables = _conventions(top), top.get("question", [])
    tables = [tables] if isinstance(tables, dict) else tables
    if not isinstance(tables, list) or not 0 < len(tables) <= _MOST_QUESTIONS:
        raise GameTreeError(
            f"An assignment has 1 to {_MOST_QUESTIONS} questions, each under a line [[question]]."
        )
    questions, files = [], [path] if path else []
    folder = path.parent if path else Path()
    for number, given in enumerate(tables, 1):
        with _blaming(f"Question {number}"):
            table = _table(given, _QUESTION_KEYS)
            files += filter(None, (_tree_file(table.get(key), folder) for key in _SOURCES))
            questions.append(_question(number, table, conventions, seed, folder))
    has_seed = "seed" in top
    saved_as = tuple(saved_as)
    return Assignment(title, seed, has_seed, feedback, questions, saved_as, files)


def _parsed(content: str | bytes) -> dict[str, Any]:
    if len(content) > _MOST_BYTES:
        raise GameTreeError("This is past the limit of 1 MB for an assignment.")
    try:
        text = decoded(content)
    except GameTreeError:
        raise GameTreeError("This is not a text file. Save the assignment as plain text.") from None
    # A word processor curls the quotes, and a Python programmer writes True.
    mended = re.sub(
        r"= *(True|False)\b", lambda found: found[0].lower(), text.translate(_TYPOGRAPHY)
    )
    for attempt in (text, mended):
        try:
            return tomllib.loads(attempt)
        except (ValueError, RecursionError) as error:
            fault = str(error)
    lines, where = text.split("\n"), re.search(r"at line (\d+)", fault)
    before = lines[: int(where[1])] if where else text.rstrip().split("\n")
    number = sum(bool(re.match(r"\s*\[+\s*question\s*]", line, re.IGNORECASE)) for line in before)
    raise GameTreeError(
        f"Question {number}: "
        * bool(number)
        + f"{brief(before[-1].strip(), 60)} is not TOML: {fault}. Write key = value, with text in "
        "quotes, and start each question with [[question]]."
    )


def _table(given: object, keys: tuple[str, ...] | list[str]) -> dict[str, Any]:
    if not isinstance(given, dict):
        raise GameTreeError(f"{brief(given)} must be a table, such as {{ {keys[0]} = … }}.")
    table = {key.lower(): value for key, value in given.items()}
    if len(table) < len(given):
        raise GameTreeError("A key is given twice, with different capitals. Give it once.")
    for key in table:
        if key in _KEYS and key not in keys:
            raise GameTreeError(f"{key} belongs at the top of the file, before any [[question]].")
        check_choice("key", key, keys)
    return table


def _conventions(table: Mapping[str, Any]) -> dict[str, str]:
    given = {key: table[key] for key in _CONVENTIONS if key in table}
    for key, value in given.items():
        check_choice(key, value, _CONVENTIONS[key])
    return given


def _question(
    number: int, table: dict[str, Any], conventions: dict[str, str], seed: int | str, folder: Path
) -> AssignedQuestion:
    asks, points = _asks(table.get("ask")), table.pop("points", 1)
    check_number("points", points, or_zero=True)
    if points > _MOST_POINTS:
        raise GameTreeError(f"points = {brief(points)} is past the limit of {_MOST_POINTS:,}.")
    options = conventions | _conventions(table) | {k: table[k] for k in _OPTIONS if k in table}
    for key, value in options.items():
        if not any(_takes(ask, key, value) for ask in asks):
            asked = join_words([repr(ask) for ask in asks], "or")
            raise GameTreeError(f"{key} = {brief(value)} does not go with {asked}. Drop it.")
    if asks == ["construct"] and not table.keys() & _SOURCES:
        table["tree"] = "[[1, 2], [3, 4]]"  # to start from
    keys = [key for key in _SOURCES if key in table]
    if len(keys) != 1:
        raise GameTreeError(
            "Give just one of the keys tree (the same for everyone), like (variants of your tree) "
            "and random."
        )
    rules = f"{seed}/{number}", options.get("ties", "prune"), options.get("order", "left")
    source: GameTree | Variants
    with _blaming(keys[0]):
        if keys != ["tree"]:
            check_choice("order", rules[2], DIRECTIONS)
            if on_x := [ask for ask in asks if ask.startswith("x_")]:
                raise GameTreeError(f"{on_x[0]!r} needs a leaf x. Give the key tree instead.")
        if keys == ["random"]:
            if table.keys() & {"root", "levels"}:
                raise GameTreeError("Give levels inside its braces, and no root.")
            source = Variants.at_random(*rules, **_table(table["random"], _RANDOM_KEYS))
        else:
            tree = _tree(table, keys[0], folder)
            source = tree if keys == ["tree"] else Variants(tree, *rules)
            table[keys[0]] = to_json(source.first if isinstance(source, Variants) else tree)
    question = AssignedQuestion(number, number, asks, points, source, options, conventions | table)
    suspects = [key for key in (*_OF_SOME_KINDS, "algorithm", "depth", "bounds") if key in table]
    with _blaming(join_words(suspects, "or") or f"ask or {keys[0]}"):
        question.of("")  # so that what cannot be asked is refused before any student meets it
    return question


def _asks(given: object) -> list[str]:
    if not given:
        raise GameTreeError('The key ask is missing. Add a line such as ask = "pruned".')
    asks = given if isinstance(given, list) else str(given).replace(",", " ").split() or [""]
    for ask in asks:
        if isinstance(ask, str) and ask in MCTS_ASKS:
            raise GameTreeError(
                f"ask = {ask!r} is about Monte Carlo search, which cannot be set here."
            )
        check_choice("ask", ask, ASKS)
    return list(dict.fromkeys(asks))


def _takes(ask: str, key: str, value: object) -> bool:
    if key == "algorithm":
        return value in ASKS[ask].algorithms
    return key not in _OF_SOME_KINDS or key in ASKS[ask].options


def _tree_file(given: object, folder: Path) -> Path | None:
    is_file = isinstance(given, str) and os.path.isfile(folder / given)  # noqa: PTH113 (never raises)
    return folder / str(given) if is_file else None


def _tree(table: dict[str, Any], key: str, folder: Path) -> GameTree:
    """The tree without its title and credit. The keys on how to read it leave the table."""
    given, reading = table[key], {k: table.pop(k) for k in ("root", "levels") if k in table}
    if file := _tree_file(given, folder):
        tree = load(file, **reading)
    else:
        tree = (load if isinstance(given, str) and is_name(given) else build)(given, **reading)
    return assemble(sketch_of(tree))


def _toml(table: Mapping[str, Any]) -> list[str]:
    """Lines with no single quote, so that they can stand between three in Python."""

    def written(value: Any) -> str:
        if isinstance(value, dict):
            return f"{{ {', '.join(_toml(value))} }}"
        if isinstance(value, list):
            return f"[{', '.join(map(written, value))}]"
        if isinstance(value, float):
            return repr(value)
        return json.dumps(value, ensure_ascii=False, default=str).replace("'", r"\u0027")

    def named(key: str) -> str:
        return key if re.fullmatch(r"\w+", key, re.ASCII) else written(key)

    return [f"{named(key)} = {written(value)}" for key, value in table.items()]
