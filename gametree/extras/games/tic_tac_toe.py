"""Tic-tac-toe. A state is its board as text, such as ".X./.O./OXX"."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import product
from operator import itemgetter

from gametree.extras.games.helpers import led_by, played_on, read_grid
from gametree.extras.games.rules import Evaluation, check_win
from gametree.tree.board import Board
from gametree.tree.errors import GameTreeError, brief, check_choice
from gametree.tree.values import INF, Number

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
_OTHER = {"X": "O", "O": "X"}
_PLACES = {cell: cell + cell // 3 for cell in range(9)}  # in the text of a state
_line_texts: Callable[[str], tuple[str, ...]] = itemgetter(
    *(slice(_PLACES[a], _PLACES[c] + 1, _PLACES[b] - _PLACES[a]) for a, b, c in LINES)
)
# For each player and each text that a line can hold: its weight (see `_soonest`), and
# how urgent it is, which goes by the marks that the player and the other have in it.
_TEXTS = ["".join(marks) for marks in product("XO.", repeat=3)]
_WEIGHT = {p: {t: 0 if q in t else 0.5 ** t.count(".") for t in _TEXTS} for p, q in _OTHER.items()}
_NEEDED = {0.5**marks: marks for marks in range(4)}
_WORTH = {(2, 0): 1000, (0, 2): 100, (1, 0): 4, (0, 1): 3, (0, 0): 1}
_URGENCY = {
    p: {t: _WORTH.get((t.count(p), t.count(q)), 0) for t in _TEXTS} for p, q in _OTHER.items()
}
_TURNED = (6, 3, 0, 7, 4, 1, 8, 5, 2)


@dataclass(frozen=True)
class TicTacToe:
    """X moves first. An action is a cell, from 0 to 8, row by row.

    With `symmetry`, moves that are turns or mirror images of each other count as one.
    `win` is the utility of a win, which no estimate outranks.

    >>> game = TicTacToe(symmetry=True)
    >>> game.actions(game.initial), game.result(game.initial, 4)
    ((0, 1, 4), '.../.X./...')
    """

    symmetry: bool = field(default=False, kw_only=True)
    win: Number = field(default=1, kw_only=True)
    initial = ".../.../..."

    def __post_init__(self) -> None:
        check_win(self.win)

    def to_move(self, state: str) -> str:
        return _mover(state)

    def actions(self, state: str) -> tuple[int, ...]:
        return _distinct_moves(state) if self.symmetry else _moves(state)

    def result(self, state: str, action: int) -> str:
        try:
            return _after(state, action)
        except (ValueError, TypeError):
            legal = _moves(state)
            cure = f"Choose a cell from {legal}." if legal else "The game is over."
            raise GameTreeError(f"{brief(action)} is not a move in {state}. {cure}") from None

    def is_terminal(self, state: str) -> bool:
        return not _moves(state)

    def utility(self, state: str, player: str) -> Number:
        winner = _winner(state)
        return 0 if winner is None else self.win if winner == player else -self.win

    def state(self, text: str) -> str:
        """The state written row by row, with dots for empty cells: ".X./.O./OXX"."""
        state = "/".join(read_grid(text, 3, 3))
        if self.to_move(state) * 3 in _line_texts(state):
            raise played_on(text)
        return state

    def canonical(self, state: str) -> str:
        """One board to stand for this one and all its turns and mirror images."""
        return _canonical(state)

    def open_lines(self, state: str, player: str) -> int:
        """An evaluation: the lines that the player could still fill, less the opponent's.

        >>> TicTacToe().open_lines(".O./.X./...", "X")
        2
        """
        return len(_open(state, player)) - len(_open(state, _OTHER[player]))

    @property
    def features(self) -> dict[str, Evaluation]:
        """Things to weigh in an evaluation, each the player's count less the opponent's."""
        return {name: partial(_lead, name) for name in _counts(self.initial, "X")}

    def likely_moves(
        self, state: str, depth: float = INF, hint: int | None = None
    ) -> Sequence[int]:
        """The moves, likeliest first: the `hint`, a win, a block, then the most useful cells."""
        return led_by(hint, _likely_moves(state, self.symmetry))

    def soonest_wins(self, state: str) -> tuple[float, float]:
        """No sooner than in so many moves can the player to move, and the other, force a win."""
        return _soonest_wins(state)

    def picture(self, state: str, *, open_for: str | None = None) -> Board:
        """The board, with a winning line drawn; or with the lines still `open_for` a player."""
        if open_for is None:
            texts = zip(LINES, _line_texts(state), strict=True)
            lines = [line for line, text in texts if text in ("XXX", "OOO")]
        else:
            check_choice("open_for", open_for, _OTHER)
            lines = _open(state, open_for)
        rows = tuple(tuple(cell.strip(".") for cell in row) for row in state.split("/"))
        return Board(rows, "grid", lines=tuple((line[0], line[-1]) for line in lines))


# There are only 5,478 positions, so the rules are worked out once for each.
@cache
def _mover(state: str) -> str:
    return "X" if state.count(".") % 2 else "O"


@cache
def _winner(state: str) -> str | None:
    texts = _line_texts(state)
    return "X" if "XXX" in texts else "O" if "OOO" in texts else None


@cache
def _moves(state: str) -> tuple[int, ...]:
    return () if _winner(state) else _empty_cells(state.replace("O", "X"))


@cache
def _after(state: str, cell: int) -> str:
    if cell not in (legal := _moves(state)):
        raise ValueError(cell)
    place = _PLACES[cell]
    return f"{state[:place]}{'X' if len(legal) % 2 else 'O'}{state[place + 1 :]}"


@cache
def _empty_cells(state: str) -> tuple[int, ...]:
    return tuple(cell for cell, place in _PLACES.items() if state[place] == ".")


@cache
def _canonical(state: str) -> str:
    images = []
    for _ in range(4):
        cells = state.replace("/", "")
        cells = "".join(cells[cell] for cell in _TURNED)
        state = f"{cells[:3]}/{cells[3:6]}/{cells[6:]}"
        images += [state, "/".join(reversed(state.split("/")))]
    return max(images)


@cache
def _distinct_moves(state: str) -> tuple[int, ...]:
    first: dict[str, int] = {}
    for cell in _moves(state):
        first.setdefault(_canonical(_after(state, cell)), cell)
    return tuple(first.values())


@cache
def _likely_moves(state: str, symmetry: bool) -> tuple[int, ...]:
    urgency, promise = _URGENCY[_mover(state)], [0] * 9
    for (a, b, c), text in zip(LINES, _line_texts(state), strict=False):
        if worth := urgency[text]:
            promise[a] += worth
            promise[b] += worth
            promise[c] += worth
    moves = _distinct_moves(state) if symmetry else _moves(state)
    return tuple(sorted(moves, key=promise.__getitem__, reverse=True))


@cache
def _soonest_wins(state: str) -> tuple[float, float]:
    mover, texts, left = _mover(state), _line_texts(state), state.count(".")
    mine, theirs = _soonest(mover, texts, 1), _soonest(_OTHER[mover], texts, 0)
    return mine if mine <= left else INF, theirs if theirs <= left else INF


def _soonest(player: str, texts: tuple[str, ...], head_start: int) -> float:
    # Erdős and Selfridge (1973): let an open line weigh 1/2 to the power of its empty cells. If
    # the lines weigh less than 1 when the opponent is to move, or 1/2 if not, all can be blocked.
    weights = itemgetter(*texts)(_WEIGHT[player])
    if sum(weights) * 2**head_start < 1:
        return INF
    return 2 * _NEEDED[max(weights)] - head_start


def _open(state: str, player: str) -> list[tuple[int, int, int]]:
    texts = zip(LINES, _line_texts(state), strict=True)
    return [line for line, text in texts if _OTHER[player] not in text]


@cache
def _counts(state: str, player: str) -> dict[str, int]:
    cells = state.replace("/", "")
    return {
        "open lines": len(_open(state, player)),
        "two in a line": sum(text.replace(".", "") == player * 2 for text in _line_texts(state)),
        "centre": int(cells[4] == player),
        "corners": sum(cells[corner] == player for corner in (0, 2, 6, 8)),
    }


def _lead(feature: str, state: str, player: str) -> int:
    return _counts(state, player)[feature] - _counts(state, _OTHER[player])[feature]
