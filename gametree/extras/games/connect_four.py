"""Connect Four, on bitboards.

Each column takes one bit for each cell, from the bottom up, and one spare bit on top, which
keeps a line from running on into the next column.
"""

from collections.abc import Sequence
from functools import partial

from gametree.extras.games.helpers import Memo, led_by, played_on, read_grid
from gametree.extras.games.rules import Evaluation, check_win
from gametree.tree.board import Board
from gametree.tree.errors import GameTreeError, brief, check_count
from gametree.tree.values import INF, Number

# The discs of the player to move, all the discs, that player, and whether the other has won.
# A plain tuple, since making a named one would take as long as the rest of a move.
Discs = tuple[int, int, str, bool]

_OTHER = {"X": "O", "O": "X"}
_LARGEST = 30


class ConnectFour:
    """X moves first. An action is a column, counted from 0.

    `win` is the utility of a win, which no estimate outranks.

    >>> game = ConnectFour(columns=5, rows=4)
    >>> str(game.picture(game.state("2 2 3")))
    '...../...../..O../..XX.'
    """

    initial: Discs = (0, 0, "X", False)

    def __init__(self, columns: int = 7, rows: int = 6, *, win: Number = 1) -> None:
        for name, size in (("columns", columns), ("rows", rows)):
            check_count(name, size, 1)
            if size > _LARGEST:
                raise GameTreeError(f"{name}={size} is too many. Give at most {_LARGEST}.")
        check_win(win)
        self.columns, self.rows, self.win = columns, rows, win
        self._strides = (1, rows, rows + 1, rows + 2)  # up, down-right, right, up-right
        self._cells = [self._bit(c, r) for r in reversed(range(rows)) for c in range(columns)]
        self._full = sum(self._cells)
        self._tops = sum(self._cells[:columns])
        self._bottoms = sum(self._cells[-columns:])
        self._masks = {c: (self._bit(c, 0), sum(self._cells[c::columns])) for c in range(columns)}
        self._shifts = [(stride, 2 * stride) for stride in self._strides]
        # A move leaves one player's discs as they were, so their gaps are asked for many times.
        self._gaps = Memo(partial(_gaps, self._strides[1:]))
        self._open_columns = Memo(partial(_columns_without, self._masks))
        outwards = sorted(self._masks.items(), key=lambda item: abs(2 * item[0] + 1 - columns))
        self._outwards = Memo(partial(_columns_without, dict(outwards)))

    def __repr__(self) -> str:
        win = "" if self.win == 1 else f", win={self.win}"
        return f"ConnectFour(columns={self.columns}, rows={self.rows}{win})"

    def to_move(self, state: Discs) -> str:
        return state[2]

    def actions(self, state: Discs) -> tuple[int, ...]:
        return () if state[3] else self._open_columns[state[1] & self._tops]

    def result(self, state: Discs, action: int) -> Discs:
        mine, both, player, over = state
        try:
            bottom, column = self._masks[action]
        except (KeyError, TypeError):
            raise self._no_move(state, action) from None
        disc = (both + bottom) & column  # the carry runs up to the first empty cell
        if over or not disc:
            raise self._no_move(state, action)
        return mine ^ both, both | disc, _OTHER[player], disc & self._gaps[mine] > 0

    def is_terminal(self, state: Discs) -> bool:
        return state[3] or state[1] == self._full

    def utility(self, state: Discs, player: str) -> Number:
        return 0 if not state[3] else -self.win if player == state[2] else self.win

    def state(self, text: str) -> Discs:
        """The state after the columns played, "3 3 4"; or a board in X, O and dots, top first."""
        if isinstance(text, str) and all(c.isdecimal() or c in ", \n" for c in text):
            moves = text.replace(",", " ").split()
            state = self.initial
            for move in moves if self.columns > 10 else "".join(moves):
                state = self.result(state, int(move))
            return state
        cells = "".join(read_grid(text, self.rows, self.columns))
        player = "X" if cells.count("X") == cells.count("O") else "O"
        both = sum(bit for bit, cell in zip(self._cells, cells, strict=True) if cell != ".")
        mine = sum(bit for bit, cell in zip(self._cells, cells, strict=True) if cell == player)
        if (both >> 1) & self._full & ~both:
            raise GameTreeError(f"On the board {brief(text)} a disc floats. Put the top row first.")
        if self._fours(mine):
            raise played_on(text)
        return mine, both, player, self._fours(mine ^ both) > 0

    def open_lines(self, state: Discs, player: str) -> int:
        """The lines of four that the player could still fill, less the opponent's."""
        mine, theirs = self._sides(state, player)
        return self._fours(self._full ^ theirs) - self._fours(self._full ^ mine)

    def evaluate(self, state: Discs, player: str) -> float:
        """An evaluation: `open_lines`, squeezed to lie between a loss and a win.

        >>> game = ConnectFour()
        >>> game.open_lines(game.state("3"), "X"), game.evaluate(game.state("3"), "X")
        (7, 0.07)
        """
        lines = self.open_lines(state, player)
        return float(lines * self.win / (100 if len(self._cells) <= 42 else 4 * len(self._cells)))

    @property
    def features(self) -> dict[str, Evaluation]:
        """Things to weigh in an evaluation, each the player's count less the opponent's."""
        return {
            "open lines": self.open_lines,
            "threats": self._threats,
            "centre": partial(self._lead, self._masks[self.columns // 2][1]),
        }

    def likely_moves(
        self, state: Discs, depth: float = INF, hint: int | None = None
    ) -> Sequence[int]:
        """The moves, likeliest first: a win, a block, the `hint`, then from the centre outwards.

        A search with a `depth` of 1 left will not see the reply, so it has no need to block.
        """
        mine, both, _, over = state
        moves = () if over else self._outwards[both & self._tops]
        free = (both + self._bottoms) & self._full
        if urgent := self._gaps[mine] & free or (depth > 1 and self._gaps[mine ^ both] & free):
            hint = (urgent.bit_length() - 1) // (self.rows + 1)
        return moves if hint is None else led_by(hint, moves)

    def noisy_moves(self, state: Discs) -> list[int]:
        """The moves that win at once."""
        return self._winning_columns(state[0], state[1])

    def in_check(self, state: Discs) -> bool:
        """Whether the opponent threatens to win at once, and this player cannot."""
        threats = self._winning_columns(state[0] ^ state[1], state[1])
        return bool(threats) and not self.noisy_moves(state)

    def soonest_wins(self, state: Discs) -> tuple[int, int]:
        """No sooner than in so many moves can the player to move, and the other, force a win."""
        mine, both, _, _ = state
        played = both.bit_count()
        if played < 4:  # a line takes four discs
            return 7 - played // 2 * 2, 8 - (played + 1) // 2 * 2
        free = (both + self._bottoms) & self._full
        if self._gaps[mine] & free:
            return 1, 4
        threats = self._gaps[mine ^ both] & self._full
        # A threat must be blocked, and a disc just under a threat hands the win over.
        blocks = threats & free
        safe = 0 if blocks.bit_count() > 1 else (blocks or free) & ~(threats >> 1)
        return (3, 4) if safe else (5, 2)

    def is_vast(self, state: Discs) -> bool:
        """Whether millions of states lie ahead, so that there is no point in listing them."""
        room = [(cells & ~state[1]).bit_count() for _, cells in self._masks.values()]
        return not state[3] and sum(room) >= 25 and sum(empty >= 4 for empty in room) >= 5

    def pass_turn(self, state: Discs) -> Discs:
        return state[0] ^ state[1], state[1], _OTHER[state[2]], False

    def picture(self, state: Discs) -> Board:
        """The board, with each winning line drawn."""
        crosses, noughts = self._sides(state, "X")
        marks = ["X" if bit & crosses else "O" if bit & noughts else "" for bit in self._cells]
        starts = range(0, len(marks), self.columns)
        rows = tuple(tuple(marks[start : start + self.columns]) for start in starts)
        lines = [
            (cell, self._cells.index(bit << 3 * stride))
            for stride in (self._strides if state[3] else ())
            for cell, bit in enumerate(self._cells)
            if all(bit << step * stride & (state[0] ^ state[1]) for step in range(4))
        ]
        return Board(rows, "discs", lines=tuple(lines))

    def _bit(self, column: int, row: int) -> int:
        return 1 << column * (self.rows + 1) + row

    def _sides(self, state: Discs, player: str) -> tuple[int, int]:
        mover, other = state[0], state[0] ^ state[1]
        return (mover, other) if player == state[2] else (other, mover)

    def _fours(self, cells: int) -> int:
        """How many lines of four lie wholly within these cells."""
        total = 0
        for one, two in self._shifts:
            pairs = cells & (cells >> one)
            total += (pairs & (pairs >> two)).bit_count()
        return total

    def _lead(self, cells: int, state: Discs, player: str) -> int:
        mine, theirs = self._sides(state, player)
        return (mine & cells).bit_count() - (theirs & cells).bit_count()

    def _threats(self, state: Discs, player: str) -> int:
        """Empty cells that would complete a line."""
        mine, theirs = self._sides(state, player)
        empty = self._full ^ state[1]
        return (self._gaps[mine] & empty).bit_count() - (self._gaps[theirs] & empty).bit_count()

    def _winning_columns(self, discs: int, both: int) -> list[int]:
        cells = self._gaps[discs] & (both + self._bottoms) & self._full
        return [c for c, (_, column) in self._masks.items() if cells & column] if cells else []

    def _no_move(self, state: Discs, action: object) -> GameTreeError:
        free = self.actions(state)
        cure = f"Choose a column from {free}." if free else "The game is over."
        return GameTreeError(f"{brief(action)} is not a move here. {cure}")


def _columns_without(masks: dict[int, tuple[int, int]], cells: int) -> tuple[int, ...]:
    return tuple(column for column, (_, whole) in masks.items() if not cells & whole)


def _gaps(strides: tuple[int, ...], discs: int) -> int:
    """The cells that make four with three of these discs. Only the empty ones are of use."""
    gaps = (discs & discs << 1 & discs << 2) << 1  # in a column, the gap can only be on top
    for one in strides:
        if pairs := discs & (discs >> one):
            before, after = pairs >> one, pairs << 2 * one
            gaps |= before & (before >> one | discs << one) | after & (after << one | discs >> one)
    return gaps
