"""Sets of values of x, as students type or pass them."""

import re
from contextlib import suppress
from functools import reduce
from operator import and_, or_
from typing import Any

from gametree.exercises.answers.numbers import read_number, read_numbers
from gametree.exercises.answers.text import is_group, tidy
from gametree.extras.editor.intervals import Best, Ranges, Span
from gametree.tree.errors import GameTreeError, brief

EXAMPLES = {
    "x": '"x <= 9", "2 < x < 5 or x > 8", "always" or "never"',
    "p": '"p <= 0.9", "1/5 < p < 2/5 or p > 0.8", "always" or "never"',
}
_NONE = r"none|never|nothing|no (?:x|values?(?: of x)?)|∅|ø|\{ ?\}|empty"
_ALL = r"always|(?:all|any|every)(?: x| values?(?: of x)?| reals?(?: numbers?)?)?|r"
_OPENING = r"^(?:for |when |if |iff )?(?:(?:all|any|every) (?=x ?[<≤>≥≠]))?"
_OR = r" or |∪|\|\|?|(?<=[)\]]) ?u ?(?=[(\[])"
_FLIPPED = str.maketrans("<≤>≥", ">≥<≤")


def read_ranges(raw: Any, letter: str = "x") -> Ranges:
    """A set of numbers, from comparisons or intervals that are joined with "or" and "and".

    >>> read_ranges("5 >= x > 2 or x = 9"), read_ranges("(-inf, 1) ∪ [2,5; 3]")
    (2 < x ≤ 5 or x = 9, x < 1 or 2.5 ≤ x ≤ 3)
    """
    ranges = _read_any(raw, letter)
    if isinstance(ranges, Best):
        return Best(ranges.intervals, Ranges(ranges.tied.intervals, letter))
    return Ranges(ranges.intervals, letter)


def _read_any(raw: Any, letter: str) -> Ranges:
    if isinstance(raw, Ranges):
        return raw
    if isinstance(raw, Span):
        return Ranges([raw])
    if isinstance(raw, str):
        text = re.sub(rf"\b{letter}\b", "x", tidy(raw))
        fault = (
            f"{brief(raw)} is not a set of values of {letter}. Write one like {EXAMPLES[letter]}."
        )
        said = re.fullmatch(r"(?P<best>.*?) ?[(,;] ?tied? (?:at|for) (?P<tied>.*?)\)?", text)
        if not said:
            return _read_union(text, fault)
        tied = said["tied"] if "x" in said["tied"] else said["tied"].replace(" and ", " or ")
        return Best(_read_union(said["best"], fault).intervals, _read_union(tied, fault))
    if not is_group(raw):
        return _compare("=", raw)
    items = list(raw)
    if not all(isinstance(item, str | Span) for item in items):
        raise GameTreeError(
            f'{brief(raw)} does not say whether its ends count. Write it as text: "2 < x <= 5".'
        )
    return reduce(or_, (_read_any(item, letter) for item in items), Ranges())


def _read_union(text: str, fault: str) -> Ranges:
    union = Ranges()
    for choice in re.split(_OR, re.sub(_OPENING, "", text)):
        conditions = re.split(r" and |&&?", choice)
        union |= reduce(and_, (_read_condition(each.strip(), fault) for each in conditions))
    return union


def _read_condition(text: str, fault: str) -> Ranges:
    if re.fullmatch(_NONE, text):
        return Ranges()
    if re.fullmatch(_ALL, text):
        return ~Ranges()
    text = re.sub(r"^x ?(?:∈|in\b|is\b) ?", "", text)
    with suppress(GameTreeError):
        match [part.strip() for part in re.split(r"([<≤>≥=≠])", text.strip("()"))]:
            case [_] if text[:1] in "([]" and text[-1:] in ")][":
                low, high = read_numbers(text[1:-1], 2, "")
                if low <= high:
                    return Ranges([Span(low, high, text[0] == "[", text[-1] == "]")])
            case [only]:
                return _compare("=", only.strip("{}"))
            case ["x" | "", sign, end]:
                return _compare(sign, end)
            case [end, sign, "x"]:
                return _compare(sign.translate(_FLIPPED), end)
            case [start, before, "x", after, end]:
                return _compare(before.translate(_FLIPPED), start) & _compare(after, end)
    raise GameTreeError(fault)


def _compare(sign: str, raw: object) -> Ranges:
    """The values of x that stand in this relation to a number."""
    end = read_number(raw)
    below, above = Ranges([Span(high=end)]), Ranges([Span(low=end)])
    either = below | above
    return {"<": below, ">": above, "≤": ~above, "≥": ~below, "≠": either, "=": ~either}[sign]
