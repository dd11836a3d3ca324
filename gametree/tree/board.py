"""The picture of a game's state, as plain data that a node can hold."""

from dataclasses import dataclass
from typing import Literal

from gametree.tree.hooks import Displayable


@dataclass(frozen=True)
class Board(Displayable):
    """A grid of cells, top row first. A cell holds a short text, or "" when it is empty.

    `style` is "grid" (ruled cells), "discs" (X and O as counters, one or two to a cell, with
    any other text as labels or dice), "felt" (X and O as black and white discs on green),
    "chess" (chequered) or "text" (bare, for a state that is just a number or a word). `marked`
    cells are highlighted, and each of `lines` is drawn from one cell to another; cells count
    from 0, row by row.
    """

    _shown_by = "gametree.extras.games.display:display_board"

    rows: tuple[tuple[str, ...], ...]
    style: Literal["grid", "discs", "felt", "chess", "text"] = "grid"
    marked: tuple[int, ...] = ()
    lines: tuple[tuple[int, int], ...] = ()

    def __str__(self) -> str:
        return "/".join("".join(cell or "." for cell in row) for row in self.rows)
