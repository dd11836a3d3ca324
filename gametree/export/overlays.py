"""Beamer's overlays: writing once what several steps of a frame share."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby


def group_overlays(texts: Iterable[tuple[int, str]], last: int, always: int) -> dict[str, str]:
    """Each text with its overlays, which count from 1 to `last`. Empty texts are left out.

    A text that is on as many overlays as `always` needs no list of them, and gets "".

    >>> group_overlays([(1, "a"), (2, "b"), (3, "a"), (4, "a")], last=4, always=4)
    {'a': '1,3-', 'b': '2'}
    """
    overlays: dict[str, list[int]] = defaultdict(list)
    for number, text in texts:
        if text:
            overlays[text].append(number)
    return {text: "" if len(on) == always else _ranges(on, last) for text, on in overlays.items()}


def write_only(texts: Iterable[tuple[int, str]], last: int, always: int = 0) -> list[str]:
    r"""Each text once, inside `\only` unless it always shows."""
    groups = group_overlays(texts, last, always or last)
    return [rf"\only<{on}>{{{text}}}" if on else text for text, on in groups.items()]


def _ranges(numbers: list[int], last: int) -> str:
    """Rising numbers as Beamer writes them: "2,4-6,9-"."""
    ranges = []
    places = {number: place for place, number in enumerate(numbers)}
    for _, run in groupby(numbers, lambda number: number - places[number]):
        first, *rest = run
        if not rest:
            ranges.append(str(first))
        else:
            ranges.append(f"{first}-" if rest[-1] == last else f"{first}-{rest[-1]}")
    return ",".join(ranges)
