"""The fields of a page's address. Anyone can have written them, so they are only ever data."""

import re
from collections.abc import Collection
from contextlib import suppress
from typing import TypeAlias

from gametree.exercises.sentences import formula
from gametree.formats.write import to_outline
from gametree.tree.build import build
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.game_tree import GameTree

Address: TypeAlias = dict[str, str]
LONGEST = 50_000  # characters in a field


def chosen(address: Address, field: str, choices: Collection[str], usual: str | None = None) -> str:
    """One of the choices; if the field is not there, the usual one or else the first."""
    choice = address.get(field) or usual or next(iter(choices))
    if choice not in choices:
        raise GameTreeError(
            f"The link asks for {field} {brief(choice)}, which this page does not have. "
            f"It has {', '.join(choices)}."
        )
    return choice


def whole(address: Address, field: str, usual: int, least: int = 0) -> int:
    text = address.get(field, "").strip() or str(usual)
    if not re.fullmatch(r"[0-9]{1,9}", text) or int(text) < least:
        raise GameTreeError(
            f"{brief(text)} will not do for {field}. Write a whole number, {least} or more."
        )
    return int(text)


def text_of(tree: GameTree) -> str:
    """The shortest of the usual ways to write a tree that loses nothing.

    >>> text_of(build("max(3, min(1, 2))")), text_of(build("min(3, 4)"))
    ('[3, [1, 2]]', 'min(3, 4)')
    """
    outline = to_outline(tree)
    with suppress(GameTreeError, KeyError):
        line = formula(tree)
        for text in (re.sub(r"m(ax|in)\(", "[", line).replace(")", "]"), line):
            with suppress(GameTreeError):
                if to_outline(build(text)) == outline:
                    return text
    return outline.partition("\n")[2].strip("\n")
