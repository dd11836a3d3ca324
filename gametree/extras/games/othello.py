"""Othello, on a board small enough for a tournament to take seconds."""

import re
from string import ascii_lowercase
from typing import TypeAlias

from gametree.extras.games.helpers import Memo
from gametree.extras.games.rules import Evaluation, check_win
from gametree.tree.board import Board
from gametree.tree.errors import GameTreeError, brief
from gametree.tree.values import Number

# The discs of the player to move, the other's discs, that player, and where that player can move.
# A set of squares is an integer with a bit for each, and a spare bit to end each row.
OthelloState: TypeAlias = tuple[int, int, str, int]

_OTHER = {"X": "O", "O": "X"}
_SIZES = (4, 6, 8)


class Othello:
    """X, who is dark, and O take turns to place a disc so that it traps a line of the other's.

    Trapped discs change sides. With no such move you "pass", and when neither can move, whoever
    has more discs wins. A move is a square such as "c2": its column, then its row from the top.
    `win` is the utility of a win, which no estimate outranks.

    >>> game = Othello()
    >>> game.actions(game.initial)
    ['c2', 'b3', 'e4', 'd5']
    >>> game.squares(game.state("c2"), "X")
    ['c2', 'c3', 'd3', 'c4']
    """

    def __init__(self, size: int = 6, *, win: Number = 1) -> None:
        if type(size) is not int or size not in _SIZES:
            raise GameTreeError(f"size={brief(size)} is no board for Othello. Give 4, 6 or 8.")
        check_win(win)
        self.size, self.win = size, win
        self._strides = (1, size, size + 1, size + 2)  # right, down-left, down, down-right
        self._bits = {
            f"{ascii_lowercase[column]}{row + 1}": self._bit(column, row)
            for row in range(size)
            for column in range(size)
        }
        self._full = sum(self._bits.values())
        self._names = Memo[int, list[str]](
            lambda cells: [name for name, bit in self._bits.items() if bit & cells]
        )
        sides = ((0, 1), (size - 1, size - 2))
        self._beside = {
            self._bit(column, row): sum(self._bit(c, r) for c in (column, c2) for r in (row, r2))
            for column, c2 in sides
            for row, r2 in sides
        }
        self._corners = sum(self._beside)
        self._risky = Memo[int, int](
            lambda full: sum(c for bit, c in self._beside.items() if not bit & full)
        )
        low, high = size // 2 - 1, size // 2
        dark = self._bit(high, low) | self._bit(low, high)
        self.initial = self._state(dark, self._bit(low, low) | self._bit(high, high), "X")

    def __repr__(self) -> str:
        return f"Othello(size={self.size}{'' if self.win == 1 else f', win={self.win}'})"

    def to_move(self, state: OthelloState) -> str:
        return state[2]

    def actions(self, state: OthelloState) -> list[str]:
        if state[3]:
            return self._names[state[3]].copy()  # a player may well sort or shuffle it
        return [] if self.is_terminal(state) else ["pass"]

    def result(self, state: OthelloState, action: str) -> OthelloState:
        mine, theirs, player, moves = state
        disc = self._bits.get(action, 0) & moves if isinstance(action, str) else 0
        if not disc and action not in (legal := self.actions(state)):
            cure = f"Choose from {legal}." if legal else "The game is over."
            raise GameTreeError(f"{brief(action)} is not a move here. {cure}")
        turned = 0
        for stride in self._strides:
            line, cell = 0, disc << stride
            while cell & theirs:
                line, cell = line | cell, cell << stride
            if cell & mine:
                turned |= line
            line, cell = 0, disc >> stride
            while cell & theirs:
                line, cell = line | cell, cell >> stride
            if cell & mine:
                turned |= line
        return self._state(theirs ^ turned, mine | turned | disc, _OTHER[player])

    def is_terminal(self, state: OthelloState) -> bool:
        return not state[3] and not self._moves(state[1], state[0])

    def utility(self, state: OthelloState, player: str) -> Number:
        lead = self._lead(self._full, state, player)
        return 0 if not lead else self.win if lead > 0 else -self.win

    def state(self, text: str) -> OthelloState:
        """The state after these moves, "c2 b4". A pass may be left out."""
        if not isinstance(text, str):
            raise GameTreeError(f"{brief(text)} is no state. Write the moves, like 'c2 b4'.")
        state = self.initial
        for move in re.findall(r"[a-z]\d(?!\d)|[^\s,]+", text.lower()):
            if move != "pass" and self.actions(state) == ["pass"]:
                state = self.result(state, "pass")
            state = self.result(state, move)
        return state

    def squares(self, state: OthelloState, player: str) -> list[str]:
        """Where the player's discs are."""
        return self._names[state[0] if player == state[2] else state[1]].copy()

    @property
    def features(self) -> dict[str, Evaluation]:
        """Things to weigh in an evaluation, each the player's count less the opponent's."""
        return {
            "discs": lambda state, player: self._lead(self._full, state, player),
            "mobility": self._mobility,
            "corners": lambda state, player: self._lead(self._corners, state, player),
            "beside corners": self._beside_corners,
        }

    def evaluate(self, state: OthelloState, player: str) -> float:
        """An evaluation that lies between a loss and a win: take corners, and keep many moves."""
        corners = self._lead(self._corners, state, player)
        total = 8 * corners - 2 * self._beside_corners(state, player)
        return float((total + self._mobility(state, player)) * self.win / 100)

    def is_vast(self, state: OthelloState) -> bool:
        """Whether millions of states lie ahead, so that there is no point in listing them."""
        return self.size**2 - (state[0] | state[1]).bit_count() > 20 and bool(state[3])

    def picture(self, state: OthelloState) -> Board:
        dark, light = state[:2] if state[2] == "X" else state[1::-1]
        marks = ["X" if bit & dark else "O" if bit & light else "" for bit in self._bits.values()]
        starts = range(0, len(marks), self.size)
        return Board(tuple(tuple(marks[start : start + self.size]) for start in starts), "felt")

    def _bit(self, column: int, row: int) -> int:
        return 1 << row * (self.size + 1) + column

    def _state(self, mine: int, theirs: int, player: str) -> OthelloState:
        return mine, theirs, player, self._moves(mine, theirs)

    def _moves(self, mine: int, theirs: int) -> int:
        """The empty squares at the far end of a line of their discs that starts at one of mine."""
        ends = 0
        for stride in self._strides:
            front = mine << stride & theirs
            while front:
                front <<= stride
                ends |= front
                front &= theirs
            front = mine >> stride & theirs
            while front:
                front >>= stride
                ends |= front
                front &= theirs
        return ends & (self._full ^ mine ^ theirs)

    def _lead(self, cells: int, state: OthelloState, player: str) -> int:
        lead = (state[0] & cells).bit_count() - (state[1] & cells).bit_count()
        return lead if player == state[2] else -lead

    def _mobility(self, state: OthelloState, player: str) -> int:
        lead = state[3].bit_count() - self._moves(state[1], state[0]).bit_count()
        return lead if player == state[2] else -lead

    def _beside_corners(self, state: OthelloState, player: str) -> int:
        """Discs that touch an empty corner, and so may give it away."""
        return self._lead(self._risky[(state[0] | state[1]) & self._corners], state, player)
