"""Rewording an error for someone who has flags or fields, and no Python."""

import re
from collections.abc import Mapping

_QUOTED = r"""(?<!\w)(?:'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+")"""
_CALL = r"(?:gt\.\w+|tree\.edit)(?:\([^()]*+\))?"
# Quoted text and the line above a caret are someone's own, and are matched to be left alone.
_PYTHON = re.compile(
    rf"{_QUOTED}|\nLine \d+, column \d+:\n.*"
    rf"|\b(?P<option>[a-z_]+)=(?P<value>{_QUOTED}|\([^()]*+\)|\[[^][]*+\]|-?\w+(?:[./]\d+)?|…)?"
    r"|\bgt\.(?P<search>minimax|alphabeta|expectiminimax|maxn)\b(?![( ])"
    rf"|(?:, or [\w ]+| with) {_CALL}|; {_CALL} [\w ]+|(?<=\.) For [\w ]+, use {_CALL}\."
)


def reword(message: object, names: Mapping[str, str]) -> str:
    """A message for someone who has flags or fields, and no Python.

    `names` gives the flag, or the field's label, for each keyword. Cures that need Python go.

    >>> reword("Give root='min' or bounds=(0, 9).", {"root": "--root", "bounds": "--bounds"})
    'Give --root min or --bounds 0,9.'
    >>> reword("Drop levels=, or give root='min'.", {"root": "Turns", "levels": "Turns"})
    'Drop “Turns”, or give “Turns: min”.'
    """

    def replace(found: re.Match[str]) -> str:
        option = "algorithm" if found["search"] else found["option"]
        if option not in names:
            return found[0] if option or found[0][0] in "'\"\n" else ""
        name, value = names[option], found["search"] or found["value"] or ""
        if value.startswith(("(", "[")):
            value = re.sub(r"[ ']", "", value[1:-1])
        elif re.fullmatch(r"'[\w-]+'", value):
            value = value[1:-1]
        if name.startswith("-"):
            return name if value in ("", "True") else f"{name} {value}"
        return f"“{name}: {value}”" if value else f"“{name}”"

    return _PYTHON.sub(replace, str(message))
