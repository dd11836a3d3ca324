"""King and rook against king, on a board small enough to solve in a moment."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from gametree.tree.board import Board
from gametree.tree.errors import GameTreeError, brief, check_count

FILES = "abcdefgh"
STRAIGHT = ((0, 1), (1, 0), (0, -1), (-1, 0))
AROUND = (*STRAIGHT, (1, 1), (1, -1), (-1, -1), (-1, 1))


class Ending(NamedTuple):
    """The squares of White's king and rook (None once it is taken) and of Black's king."""

    king: str
    rook: str | None
    enemy: str
    player: str = "White"


class RookEnding:
    """Chess with a white king and rook against a black king, on `size` × `size` squares.

    Mate is worth 1 to White. Stalemate and the loss of the rook are draws.

    >>> game = RookEnding()
    >>> len(game.positions())
    1312
    >>> game.is_terminal(game.result(game.state("b2 d1 b4"), "Rd4"))
    True
    """

    win = 1

    def __init__(self, size: int = 4) -> None:
        check_count("size", size, 3)
        if size > len(FILES):
            raise GameTreeError(f"size={size} is bigger than a chess board. Choose 3 to 8.")
        self.size = size
        self.initial = Ending("a1", "b1", "c3")

    def to_move(self, state: Ending) -> str:
        return state.player

    def actions(self, state: Ending) -> list[str]:
        return list(_successors(state, self.size))

    def result(self, state: Ending, action: str) -> Ending:
        if action not in (legal := self.actions(state)):
            raise GameTreeError(f"{brief(action)} cannot be played here. Choose from {legal}.")
        return _successors(state, self.size)[action]

    def is_terminal(self, state: Ending) -> bool:
        return not _successors(state, self.size)

    def utility(self, state: Ending, player: str) -> int:
        return _in_check(state, self.size) * (1 if player == "White" else -1)

    def state(self, text: str) -> Ending:
        """The state written as the squares of king, rook and enemy king: "b2 d1 b4 Black"."""
        words = str(text).lower().replace(",", " ").split()
        squares, player = words[:3], " ".join(words[3:]).title() or "White"
        on_board = {square for row in self._rows() for square in row}
        if len(on_board.intersection(squares)) == 3 and player in ("White", "Black"):
            state = Ending(squares[0], squares[1], squares[2], player)
            if _is_legal(state, self.size):
                return state
        raise GameTreeError(
            f"{brief(text)} is no legal position. Give the squares of White's king and rook and of "
            "Black's king, then who is to move, as in 'a1 b1 c3 White'."
        )

    def positions(self) -> list[Ending]:
        """Every legal position with White to move, for `gt.solve(game, states=…)`."""
        squares = [square for row in self._rows() for square in row]
        placed = (Ending(king, rook, enemy) for king, rook, enemy in permutations(squares, 3))
        return [state for state in placed if _is_legal(state, self.size)]

    def picture(self, state: Ending) -> Board:
        pieces = {state.king: "♔", state.rook: "♖", state.enemy: "♚"}
        return Board(tuple(tuple(pieces.get(s, "") for s in row) for row in self._rows()), "chess")

    def _rows(self) -> list[list[str]]:
        return [[f"{f}{rank}" for f in FILES[: self.size]] for rank in range(self.size, 0, -1)]

    def __repr__(self) -> str:
        return f"RookEnding(size={self.size})"


@lru_cache(maxsize=4096)
def _ray(square: str, step: tuple[int, int], size: int) -> list[str]:
    """The squares from here to the edge, in one direction."""
    file, rank = FILES.index(square[0]) + step[0], int(square[1]) + step[1]
    if not (0 <= file < size and 1 <= rank <= size):
        return []
    beside = f"{FILES[file]}{rank}"
    return [beside, *_ray(beside, step, size)]


@lru_cache(maxsize=512)
def _beside(square: str, size: int) -> list[str]:
    return [ray[0] for step in AROUND if (ray := _ray(square, step, size))]


def _rook_reaches(state: Ending, size: int) -> Iterator[str]:
    if state.rook:
        for step in STRAIGHT:
            for square in _ray(state.rook, step, size):
                if square == state.king:
                    break
                yield square


def _in_check(state: Ending, size: int) -> bool:
    return state.enemy in _rook_reaches(state, size)


def _is_legal(state: Ending, size: int) -> bool:
    apart = state.enemy not in _beside(state.king, size)
    return apart and not (state.player == "White" and _in_check(state, size))


@lru_cache(maxsize=4096)
def _successors(state: Ending, size: int) -> dict[str, Ending]:
    king, rook, enemy, player = state
    if rook is None:
        return {}
    if player == "White":
        moves = {f"K{s}": Ending(s, rook, enemy, "Black") for s in _beside(king, size) if s != rook}
        moves |= {f"R{s}": Ending(king, s, enemy, "Black") for s in _rook_reaches(state, size)}
    else:
        moves = {
            f"K{s}": Ending(king, None if s == rook else rook, s) for s in _beside(enemy, size)
        }
    return {move: after for move, after in moves.items() if _is_legal(after, size)}
