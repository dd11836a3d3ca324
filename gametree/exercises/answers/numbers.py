"""Numbers, bounds, windows and sets of values of x, as students type or pass them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import reduce
from operator import and_, or_
from typing import Any

from gametree.extras.editor.intervals import Best, Ranges, Span
from gametree.formats.decimals import normalize_decimal_comma
from gametree.search.history import Claim
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.values import INF, Number, exact

_MAX_TYPED = 20_000  # characters

_SIGNS = {"<=": "≤", "=<": "≤", "⩽": "≤", "≦": "≤", ">=": "≥", "=>": "≥", "⩾": "≥", "≧": "≥"}
_PHRASES = {
    "≤": r"at most|no more than|less than or equal to|\\leq?",
    "≥": r"at least|no less than|(?:greater|more) than or equal to|\\geq?",
    "<": r"less than|below",
    ">": r"(?:greater|more) than|above",
    "=": r"exactly|exact|==",
    "≠": r"!=|\\neq?",
    "inf": r"\\infty|\boo\b",
}
_GREEK = r"(?:α|β|alpha|beta|\ba|\bb)"
_NONE = r"none|never|nothing|no (?:x|values?(?: of x)?)|∅|ø|\{ ?\}|empty"
_ALL = r"always|(?:all|any|every)(?: x| values?(?: of x)?| reals?(?: numbers?)?)?|r"
_FLIPPED = str.maketrans("<≤>≥", ">≥<≤")


def tidied(text: str) -> str:
    """Lower case, with single spaces and one spelling of each comparison."""
    check_length(text)
    # NFKC would turn 2² into 22 and split ½, so those stay as they are.
    kept = (
        c if unicodedata.category(c) == "No" else unicodedata.normalize("NFKC", c) for c in text
    )
    text = "".join(c for c in "".join(kept) if unicodedata.category(c) != "Cf")
    text = " ".join(text.lower().replace("$", "").split()).removesuffix(".")
    for spelling, sign in _SIGNS.items():
        text = text.replace(spelling, sign)
    for sign, phrases in _PHRASES.items():
        text = re.sub(phrases, sign, text)
    return text


def check_length(text: str) -> None:
    if len(text) > _MAX_TYPED:
        raise GameTreeError(f"An answer is limited to {_MAX_TYPED:,} characters. Shorten it.")


def as_text(raw: object) -> str:
    try:
        return str(raw)
    except (ValueError, RecursionError):  # a huge integer, or very deep lists
        return brief(raw)


def is_blank(raw: object) -> bool:
    """None, `...` and empty text stand for an answer that has not been given yet."""
    return raw is None or raw is ... or (isinstance(raw, str) and raw.strip() in ("", "...", "…"))


def is_group(raw: object) -> bool:
    is_scalar = isinstance(raw, str | bytes) or getattr(raw, "ndim", None) == 0
    return isinstance(raw, Iterable) and not is_scalar


def number(raw: object) -> Number:
    """One number, with a decimal point or a decimal comma.

    >>> number("4,5"), number("9/2"), number("−∞")
    (4.5, 4.5, -inf)
    """
    if not isinstance(raw, str):
        return exact(raw)
    text = tidied(raw).removeprefix("=").strip()
    if mixed := re.fullmatch(r"([-−]?)(\d+) (\d+/\d+)", text):
        return exact((exact(mixed[2]) + exact(mixed[3])) * (-1 if mixed[1] else 1))
    return exact(normalize_decimal_comma(text) if text else raw)


def parts(raw: Any, count: int) -> list[Any] | None:
    """Exactly `count` things, from a sequence or from text; None if there are not that many."""
    if not isinstance(raw, str):
        is_ordered = is_group(raw) and not isinstance(raw, set | frozenset | Mapping)
        found = list(raw) if is_ordered else [raw]
        return found if len(found) == count else None
    text = re.sub(r"([≤≥=]) ", r"\1", tidied(raw.replace("\n", " ")).strip("()[]{}⟨⟩ ,;"))
    # A comma with no space after it is a decimal comma, unless nothing else parts the numbers.
    for separator in (r" ?; ?| ?, | and ", r"[; ]+|, ", r"[;, ]+"):
        if len(found := re.split(separator, text)) == count:
            return found
    return None


def numbers(raw: object, count: int, example: str) -> tuple[Number, ...]:
    if (found := parts(raw, count)) is None:
        raise GameTreeError(f"{brief(raw)} is not {count} numbers. Write them like {example}.")
    return tuple(map(number, found))


def window(raw: object) -> tuple[Number | None, ...]:
    """α and β. One that is left out is None.

    >>> window("(6, inf)"), window("β = 3, α = −∞"), window({"alpha": 1}), window(["", "2"])
    ((6, inf), (-inf, 3), (1, None), (None, 2))
    """
    named = re.split(rf"({_GREEK}) ?[=:]", tidied(raw)) if isinstance(raw, str) else []
    if len(named) == 5 or (len(named) == 3 and not named[0]):
        ends = (end.removesuffix("and ").strip(" ,;)]}") for end in named[2::2])
        raw = dict(zip(named[1::2], ends, strict=True))
    if isinstance(raw, Mapping):
        given = {as_text(key).lower()[:1].translate({945: "a", 946: "b"}): raw[key] for key in raw}
        raw = [given.get("a"), given.get("b")] if given.keys() <= {"a", "b"} else raw
    if (pair := parts(raw, 2)) is None or all(map(is_blank, pair)):
        raise GameTreeError(f"{brief(raw)} is not 2 numbers. Write them like (-inf, 5), α first.")
    return tuple(None if is_blank(end) else number(end) for end in pair)


def without_remark(raw: Any) -> Any:
    """A printed answer, without the remark that may follow it.

    >>> without_remark("max(1, 2), for one"), without_remark("a cut at B, which prunes L2")
    ('max(1, 2)', 'a cut at B')
    """
    return re.split(r", for one|, which | \(or, ", raw)[0] if isinstance(raw, str) else raw


def unnamed(text: str, name: str) -> str:
    """What is said of the node called `name`, without the name.

    >>> unnamed("root = 6", "A"), unnamed("A is at most 3", "A")
    ('= 6', '≤ 3')
    """
    names = f"value|v|root|{re.escape(tidied(name) or 'v')}"
    return re.sub(rf"^(?:{names}) ?(?:is )?(?=[≤≥<>=])", "", tidied(text))


def claim(raw: object, name: str = "") -> Claim:
    """A value or a bound, for the node called `name`.

    >>> [str(claim(text)) for text in ("<=2", "at least 4,5", "v ≤ 2", "3", "(-inf, 2]")]
    ['≤2', '≥4.5', '≤2', '3', '≤2']
    """
    if isinstance(raw, Claim):
        return raw
    if isinstance(raw, tuple | list) and len(raw) == 2 and isinstance(raw[0], str):
        sign = tidied(raw[0])
        if sign in ("≤", "≥", "=", ""):
            return Claim(_sign(sign), number(raw[1]))
    if not isinstance(raw, str):
        return _between(raw) if is_group(raw) else Claim("", number(raw))
    text = re.sub(r"^(.*) or more$", r"≥\1", unnamed(raw, name))
    text = re.sub(r"^(.*) or less$", r"≤\1", text)
    if text.startswith(("<", ">")):
        raise GameTreeError(f"A bound includes its number. Write {text[0]}= in place of {text[0]}.")
    if text.startswith(("[", "(")):
        return _between(text)
    sign = text[:1] if text[:1] in "≤≥=" else ""
    with suppress(GameTreeError):
        return Claim(_sign(sign), number(text.removeprefix(sign)))
    raise GameTreeError(f"{brief(raw)} is not a value or a bound. Write one like 3, <=3 or >=3.")


def _sign(sign: str) -> Any:
    return sign.strip("=")


def _between(raw: object) -> Claim:
    low, high = numbers(raw, 2, "[-inf, 3], or simply <=3")
    if low == high:
        return Claim("", low)
    if (low == -INF) != (high == INF):
        return Claim("≤", high) if low == -INF else Claim("≥", low)
    raise GameTreeError("Give just the end that the node returns, like <=3 or >=3.")


def ranges(raw: object) -> Ranges:
    """From comparisons or intervals, joined with "or" and "and".

    >>> ranges("<= 4"), ranges("5 >= x > 2 or x = 9"), ranges("(-inf, 1) ∪ [2,5; 3]")
    (x ≤ 4, 2 < x ≤ 5 or x = 9, x < 1 or 2.5 ≤ x ≤ 3)
    """
    if isinstance(raw, Ranges):
        return raw
    if isinstance(raw, Span):
        return Ranges([raw])
    if isinstance(raw, str):
        if said := re.fullmatch(r"(.*?) ?[(,;] ?tied? (?:at|for) (.*?)\)?", tidied(raw)):
            tied = said[2] if "x" in said[2] else said[2].replace(" and ", " or ")
            return Best(_union(said[1], raw).intervals, _union(tied, raw))
        return _union(tidied(raw), raw)
    if not is_group(raw):
        return _compared("=", number(raw))
    items = list(raw)  # type: ignore[call-overload]
    if not all(isinstance(item, str | Span) for item in items):
        raise GameTreeError(
            f'{brief(raw)} does not say whether its ends count. Write it as text: "2 < x <= 5".'
        )
    return reduce(or_, map(ranges, items), Ranges())


def _union(text: str, raw: object) -> Ranges:
    text = re.sub(r"^(?:for |when |if |iff )?(?:(?:all|any|every) (?=x ?[<≤>≥≠]))?", "", text)
    choices = re.split(r" or |∪|\|\|?|(?<=[)\]]) ?u ?(?=[(\[])", text)
    sets = ([_one(part.strip(), raw) for part in re.split(r" and |&&?", c)] for c in choices)
    return reduce(or_, (reduce(and_, conditions) for conditions in sets))


def _one(text: str, raw: object) -> Ranges:
    if re.fullmatch(_NONE, text):
        return Ranges()
    if re.fullmatch(_ALL, text):
        return ~Ranges()
    text = re.sub(r"^x ?(?:∈|in\b|is\b) ?", "", text)
    parts = [part.strip() for part in re.split(r"([<≤>≥=≠])", text.strip("()"))]
    try:
        if len(parts) == 1 and text[:1] in "([]" and text[-1:] in ")][":
            low, high = numbers(text[1:-1], 2, "")
            if low <= high:
                return Ranges([Span(low, high, text[0] == "[", text[-1] == "]")])
        match parts:
            case [only]:
                return _compared("=", number(only.strip("{}")))
            case ["x" | "", sign, end]:
                return _compared(sign, number(end))
            case [end, sign, "x"]:
                return _compared(sign.translate(_FLIPPED), number(end))
            case [start, before, "x", after, end]:
                first = _compared(before.translate(_FLIPPED), number(start))
                return first & _compared(after, number(end))
    except GameTreeError:
        pass
    raise GameTreeError(
        f"{brief(raw)} is not a set of values of x. Write one like x <= 9, 2 < x <= 5, "
        '"x < 2 or x > 7", "always" or "never".'
    )


def _compared(sign: str, end: Number) -> Ranges:
    below, above = Ranges([Span(high=end)]), Ranges([Span(low=end)])
    either = below | above
    return {"<": below, ">": above, "≤": ~above, "≥": ~below, "≠": either, "=": ~either}[sign]
