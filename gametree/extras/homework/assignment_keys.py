"""The keys of an assignment file: reading them from TOML, checking them, and writing them."""

import json
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from inspect import signature
from typing import Any, NamedTuple

from gametree.exercises.generate import checked_seed, random_tree
from gametree.exercises.questions import ASKS
from gametree.formats.detect import decoded
from gametree.search.settings import LABELS, ORDERS, SHAPES, TIES
from gametree.tree.errors import GameTreeError, brief, check_choice, check_number

Table = dict[str, Any]
VERSION = 1
MOST_BYTES = 1_000_000
_MOST_QUESTIONS = 50
_MOST_POINTS = 10_000
_RANDOM_KEYS = [k for k in signature(random_tree).parameters if k not in ("seed", "ties", "order")]
_TYPOGRAPHY = str.maketrans("“”„‘’−–\u00a0\u202f\u3000", '"""\'\'--   ')


class _Key(NamedTuple):
    """A key with no `check` is checked by the function that is given its value."""

    role: str
    check: Callable[[str, Any], object] | None = None


def _must(rule: str, holds: Callable[[Any], bool]) -> Callable[[str, Any], None]:
    """A check that refuses a value for which the rule does not hold."""

    def check(key: str, value: object) -> None:
        if not holds(value):
            raise GameTreeError(f"{key} = {brief(value)} {rule}.")

    return check


def _check_points(key: str, points: Any) -> None:
    check_number(key, points, or_zero=True)
    if points > _MOST_POINTS:
        raise GameTreeError(f"points = {brief(points)} is past the limit of {_MOST_POINTS:,}.")


def _is_title(title: object) -> bool:
    return isinstance(title, str) and 0 < len(title.strip()) <= 60


def _is_two_texts(pair: object) -> bool:
    return isinstance(pair, list) and [type(item) for item in pair] == [str, str]


_NEWER = f"is mistyped, or needs a newer gametree: this one reads version {VERSION}"
# A "top" key stands before the questions, a "convention" there or in one, and the rest in one.
_KEYS = {
    "version": _Key("top", _must(_NEWER, lambda version: version == VERSION)),
    "title": _Key("top", _must("must be text of up to 60 letters", _is_title)),
    "seed": _Key("top", lambda _, seed: checked_seed(seed)),
    "feedback": _Key("top", partial(check_choice, choices=("instant", "after"))),
    "saved_as": _Key("top", _must("is for gametree assign to write. Drop it", _is_two_texts)),
    "question": _Key("top"),
    "ask": _Key("question"),
    "points": _Key("question", _check_points),
    "tree": _Key("source"),
    "like": _Key("source"),
    "random": _Key("source"),
    "root": _Key("reading"),
    "levels": _Key("reading"),
    "node": _Key("detail"),
    "when": _Key("detail"),
    "step": _Key("detail"),
    "goal": _Key("detail"),
    "algorithm": _Key("search"),
    "depth": _Key("search"),
    "bounds": _Key("search"),
    "ties": _Key("convention", partial(check_choice, choices=TIES)),
    "order": _Key("convention", partial(check_choice, choices=ORDERS)),
    "labels": _Key("convention", partial(check_choice, choices=LABELS)),
    "shapes": _Key("convention", partial(check_choice, choices=SHAPES)),
}


def with_role(table: Mapping[str, Any], *roles: str) -> Table:
    """The entries of a table whose keys have one of these roles."""
    return {name: table[name] for name, key in _KEYS.items() if name in table and key.role in roles}


@contextmanager
def blame(place: str) -> Iterator[None]:
    """Put the place, if there is one, before the message of any error."""
    try:
        yield
    except GameTreeError as error:
        raise GameTreeError(f"{place}: {error}" if place else str(error)) from None


def read_tables(content: str | bytes) -> tuple[Table, list[Table]]:
    """The checked keys at the top of a file, and those of each question."""
    top = _check_table(_parse(content), list(with_role(_KEYS, "top", "convention")))
    tables = top.get("question", [])
    if isinstance(tables, dict):
        tables = [tables]
    if not isinstance(tables, list) or not 0 < len(tables) <= _MOST_QUESTIONS:
        raise GameTreeError(
            f"An assignment has 1 to {_MOST_QUESTIONS} questions, each under a line [[question]]."
        )
    names = [name for name, key in _KEYS.items() if key.role != "top"]
    questions = []
    for number, table in enumerate(tables, 1):
        with blame(f"Question {number}"):
            questions.append(_check_table(table, names))
    return top, questions


def read_asks(given: object) -> list[str]:
    """The kinds of question that the key ask names, in a list or in one text."""
    if not given:
        raise GameTreeError('The key ask is missing. Add a line such as ask = "pruned".')
    asks = given if isinstance(given, list) else re.findall(r"[^\s,]+", str(given))
    for ask in asks or [given]:
        check_choice("ask", ask, ASKS)
    return list(dict.fromkeys(asks))


def read_random(given: object) -> Table:
    """The options for `random_tree` that the key random holds."""
    options = _lower_keys(given)
    for name in options:
        check_choice("key", name, _RANDOM_KEYS)
    return options


def _parse(content: str | bytes) -> Table:
    if len(content) > MOST_BYTES:
        raise GameTreeError("This is past the limit of 1 MB for an assignment.")
    try:
        text = decoded(content)
    except GameTreeError:
        raise GameTreeError("This is not a text file. Save the assignment as plain text.") from None
    # A word processor curls the quotes, and a Python programmer writes True.
    straight = text.translate(_TYPOGRAPHY)
    for attempt in text, re.sub(r"= *(True|False)\b", lambda word: word[0].lower(), straight):
        try:
            return tomllib.loads(attempt)
        except (ValueError, RecursionError) as error:
            fault = str(error)
    place = re.search(r"at line (\d+)", fault)
    lines = text.split("\n")[: int(place[1])] if place else text.rstrip().split("\n")
    number = len(re.findall(r"(?im)^\s*\[+\s*question\s*]", "\n".join(lines)))
    with blame(f"Question {number}" if number else ""):
        raise GameTreeError(
            f"{brief(lines[-1].strip(), 60)} is not TOML: {fault}. Write key = value, with text in "
            "quotes, and start each question with [[question]]."
        )


def _lower_keys(given: object) -> Table:
    if not isinstance(given, dict):
        raise GameTreeError(f"{brief(given)} must be a table, such as {{ key = value }}.")
    table = {name.lower(): value for name, value in given.items()}
    if len(table) < len(given):
        raise GameTreeError("A key is given twice, with different capitals. Give it once.")
    return table


def _check_table(given: object, names: list[str]) -> Table:
    """Values are checked before names, so that a newer file is refused for its version."""
    table = _lower_keys(given)
    for name in names:
        check = _KEYS[name].check
        if check and name in table:
            check(name, table[name])
    for name in table:
        if name not in names and name in with_role(table, "top"):
            raise GameTreeError(f"{name} belongs at the top of the file, before any [[question]].")
        check_choice("key", name, names)
    return table


def to_toml(table: Mapping[str, Any]) -> list[str]:
    """A line for each key. No line has a single quote, so Python can hold them between three."""
    lines = []
    for name, value in table.items():
        key = name if re.fullmatch(r"\w+", name, re.ASCII) else _toml_value(name)
        lines.append(f"{key} = {_toml_value(value)}")
    return lines


def _toml_value(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(to_toml(value))} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml_value, value))}]"
    if isinstance(value, float):
        return repr(value)
    return json.dumps(value, ensure_ascii=False, default=str).replace("'", r"\u0027")
