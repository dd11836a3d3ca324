"""Rewording an error for someone who has flags or fields, and no Python."""

import re
from collections.abc import Mapping

_STRING = r"""(?<!\w)(?:'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+")"""
_VALUE = rf"{_STRING}|\([^()]*+\)|\[[^][]*+\]|-?\w+(?:[./]\d+)?|…"
_CALL = r"(?:gt\.\w+|tree\.edit)(?:\([^()]*+\))?"
_PARTS = [
    rf"(?P<typed>{_STRING}|\nLine \d+, column \d+:\n.*)",  # someone's own text, to be left alone
    rf"\b(?P<option>[a-z_]+)=(?P<value>{_VALUE})?",
    r"\bgt\.(?P<search>minimax|alphabeta|expectiminimax|maxn)\b(?![( ])",
    rf"(?P<cure>(?:, or [\w ]+| with) {_CALL}|; {_CALL} [\w ]+|(?<=\.) For [\w ]+, use {_CALL}\.)",
]


def reword(message: object, names: Mapping[str, str]) -> str:
    """A message in which each `name=value` is a flag or a field. Cures that need Python go.

    `names` gives the flag, or the field's label, for each keyword.

    >>> reword("Give root='min' or bounds=(0, 9).", {"root": "--root", "bounds": "--bounds"})
    'Give --root min or --bounds 0,9.'
    >>> reword("Drop levels=, or give root='min'.", {"root": "Turns", "levels": "Turns"})
    'Drop “Turns”, or give “Turns: min”.'
    """

    def replace(part: re.Match[str]) -> str:
        option = "algorithm" if part["search"] else part["option"]
        if option in names:
            return _spell(names[option], part["search"] or part["value"] or "")
        return "" if part["cure"] else part[0]

    return re.sub("|".join(_PARTS), replace, str(message))


def _spell(name: str, value: str) -> str:
    """A flag or a field with its value, as a person would type it."""
    if value.startswith(("(", "[")) or re.fullmatch(r"'[\w-]+'", value):
        value = re.sub(r"[ ']", "", value[1:-1])
    if name.startswith("-"):
        return name if value in ("", "True") else f"{name} {value}"
    return f"“{name}: {value}”" if value else f"“{name}”"
