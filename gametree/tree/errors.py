"""The one exception that bad input raises, and the wording of its messages."""

from collections.abc import Collection
from difflib import get_close_matches
from math import inf
from numbers import Real


class GameTreeError(ValueError):
    """Bad input. The message names the cause, the place and the cure."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a traceback through our own code.
        return f"GameTreeError: {self}".splitlines()


def brief(value: object, width: int = 40) -> str:
    """Someone's value, quoted and short enough for a message."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):  # a huge integer, or very deep lists
        text = f"a huge {type(value).__name__}"
    return text if len(text) <= width else text[: width - 1] + "…"


def suggest(typed: str, choices: Collection[str], likeness: float = 0.6) -> str:
    """A space and a question that offers the closest choice, or "" if no choice is close."""
    close = get_close_matches(typed[:100], choices, n=1, cutoff=likeness)
    return f" Did you mean {close[0]!r}?" if close else ""


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    """Refuse an option that is not one of its choices."""
    if isinstance(value, str) and value in choices:
        return
    guess = suggest(value.lower(), choices) if isinstance(value, str) else ""
    listed = ", ".join(map(repr, choices))
    raise GameTreeError(f"{name}={brief(value)} is not known. Choose from {listed}.{guess}")


def check_count(name: str, value: object, least: int = 0) -> None:
    """Refuse an option that is not a whole number of at least `least`."""
    if isinstance(value, bool) or not isinstance(value, int) or value < least:
        raise GameTreeError(f"{name}={brief(value)} must be a whole number, {least} or more.")


def check_number(name: str, value: object, *, or_zero: bool = False) -> None:
    """Refuse an option that is not a finite number above 0."""
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not is_number or not (0 < value < inf or (or_zero and value == 0)):  # type: ignore[operator]
        least = ", 0 or more" if or_zero else " above 0"
        raise GameTreeError(f"{name}={brief(value)} must be a number{least}.")
