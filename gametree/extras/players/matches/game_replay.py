"""How a game of a tournament shows itself: its board, move by move."""

from itertools import pairwise
from typing import Any

from gametree.draw.scene import Picture, Shape
from gametree.draw.spans import Timeline
from gametree.draw.text import block_size, lines_at, wrap
from gametree.extras.games.board_picture import board_alone
from gametree.extras.players.matches.referee import GameRecord
from gametree.extras.players.play.cells import mark_move, picture_of
from gametree.extras.players.solving.scene_stepper import SceneStepper

_BOARD_SIZE = 420
_MOST_SCALE = 3.2
_MARGIN = 24
_NAME_WIDTH = 520
_DISCS = {"X": ", dark", "O": ", light"}


def display_game(record: GameRecord) -> Any:
    """The MIME bundle of a game that was played."""
    captions = ["The start.", *(_describe_move(record, i) for i in range(len(record.moves)))]
    captions[-1] += f" {record.outcome}"
    return SceneStepper(record, "Replay", _draw_game(record), captions, 600)._repr_mimebundle_()


def _draw_game(record: GameRecord) -> Picture:
    """The board at each step, with the last move marked and the players named beside it."""
    boards = [picture_of(record.game, state) for state in record.states]
    boards[1:] = [mark_move(after, before, after) for before, after in pairwise(boards)]
    pictures = [board_alone(board) for board in boards]
    width, height = max(p.width for p in pictures), max(p.height for p in pictures)
    scale = max(1, min(_BOARD_SIZE / width, _BOARD_SIZE / height, _MOST_SCALE))

    # A shape is sent once for all the steps in which it has the same place in the painting order.
    timeline = Timeline[tuple[int, Shape]]()
    for step, picture in enumerate(pictures):
        for layer, shape in enumerate(picture.shapes):
            timeline.add((layer, shape), step, step + 1)
    shapes = [
        shape.transform(_MARGIN, _MARGIN, scale).with_owner(None, timeline[layer, shape])
        for layer, shape in sorted(timeline, key=lambda entry: entry[0])
    ]

    discs = _DISCS if boards[0].style == "felt" else {}  # other discs bear their letters
    sides = [f"{side}{discs.get(side, '')}: {name}" for side, name in record.players.items()]
    lines = [line for side in sides for line in wrap(side, _NAME_WIDTH)]
    left, names = width * scale + 3 * _MARGIN, block_size(lines)
    full_height = max(height * scale, names.height) + 2 * _MARGIN
    shapes += lines_at(left, full_height / 2, lines, "caption", anchor="start")
    return Picture(left + names.width + _MARGIN, full_height, shapes, f"{record.title}.")


def _describe_move(record: GameRecord, index: int) -> str:
    state, move = record.states[index], record.moves[index]
    side = record.game.to_move(state)
    if record.game.chances(state):
        return f"Move {index + 1}: chance gives {move}."
    if index < record.opening:
        return f"Move {index + 1}: the random opening gives {side} the move {move}."
    deed = "passes" if move == "pass" else f"plays {move}"
    return f"Move {index + 1}: {record.players[side]} {deed}."
