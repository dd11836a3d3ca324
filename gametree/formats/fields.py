"""What a node can say about itself. Every form uses the same words for it."""

import re
from typing import Any
from urllib.parse import unquote

from gametree.tree.board import Board
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.sketch import Sketch
from gametree.tree.values import leaf_value

VERSION = 2  # only a tree with a formula needs it; any other is written as version 1
KINDS = {"max": "max", "min": "min"}
KINDS |= dict.fromkeys(["chance", "exp", "expect", "avg", "average"], "chance")
FIELDS = ("value", "kind", "player", "move", "probability", "name", "estimate", "id", "board")
ALIASES = {"type": "kind", "label": "name", "action": "move", "prob": "probability"}

# These match more than the limits allow, so that the rest is refused and not taken for a name.
FORMULA = re.compile(r"(?=.*[xp])(?=\d|.*[-+−–*/^²])[-+−–*/^²\d.() pqxyz]+", re.IGNORECASE)
_COMPLEMENT = re.compile(r"\(?[\d./]+ *[-−–] *[\d./ (]*[pq]\b.*", re.IGNORECASE)
_CHANCE = re.compile(r"(?=.*p)[-+−–*/^²\d.¼-¾() pq]+|1 *[-−–] *[a-z]", re.IGNORECASE)
_BOARD = re.compile(
    r"(grid|discs|felt|chess|text) (\S*)(?: marked((?: \d{1,9})+))?"
    r"(?: lines((?: \d{1,9}-\d{1,9})+))?"
)


def is_value(text: object) -> bool:
    """Whether a leaf could hold this."""
    try:
        leaf_value(text)
    except GameTreeError:
        return False
    return True


def is_unknown_chance(label: object, is_outcome: bool) -> bool:
    """Whether a branch's label is a probability in p. A bare p is one only under a chance node."""
    text = str(label).strip()
    return bool(_COMPLEMENT.fullmatch(text) or (is_outcome and _CHANCE.fullmatch(text)))


def check_version(version: object) -> None:
    """Refuse a stored tree that this release cannot read."""
    if str(version).removesuffix(".0") not in map(str, range(1, VERSION + 1)):
        raise GameTreeError(
            f"This file has version {str(version)[:20]}, and this gametree reads up to version "
            f"{VERSION}. Upgrade gametree."
        )


def set_field(node: Sketch, field: str, given: Any) -> None:
    """Set one of FIELDS. A player may be given as a kind, such as "MIN"."""
    word = str(given).strip().lower()
    if given is None:
        return
    if field == "player" and re.fullmatch(r"\d{1,3}(\.0)?", word):
        node.player = int(float(word))
    elif field in ("kind", "player"):
        if word not in (*KINDS, "leaf", "terminal"):
            raise GameTreeError(f"The {field} {brief(given)} must be max, min or chance.")
        node.kind = KINDS.get(word, "leaf")
    elif field == "board":
        board = given if isinstance(given, Board) else _read_board(str(given))
        node.extra = (node.extra or {}) | {"board": board}
    else:
        setattr(node, field, str(given) if field in ("name", "id") else given)


def _read_board(text: str) -> Board:
    if found := _BOARD.fullmatch(text):
        style: Any = found[1]
        rows = tuple(_read_cells(row) for row in found[2].split("/"))
        marked, ends = ([*map(int, re.findall(r"\d+", found[at] or ""))] for at in (3, 4))
        is_even = len(set(map(len, rows))) == 1
        if is_even and all(cell < sum(map(len, rows)) for cell in marked + ends):
            return Board(rows, style, tuple(marked), tuple(zip(ends[::2], ends[1::2], strict=True)))
    raise GameTreeError(f'{brief(text)} is not a board. Write one like "grid X../.O./...".')


def _read_cells(row: str) -> tuple[str, ...]:
    cells = re.findall(r"\{([^}]*)\}|\.|(.)", row)
    return tuple(unquote(encoded) or character for encoded, character in cells)
