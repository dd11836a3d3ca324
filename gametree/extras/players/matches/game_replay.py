"""How a game of a tournament shows itself: its board, move by move."""

from dataclasses import dataclass, replace
from itertools import pairwise

from gametree.draw.scene import Box, Frame, Scene, Shape
from gametree.draw.text import TEXT_SIZE, block_size, lines_at, wrap
from gametree.extras.games.board import board_of
from gametree.extras.games.board_picture import board_alone
from gametree.extras.players.matches.referee import GameRecord
from gametree.extras.players.play.cells import touched
from gametree.tree.board import Board
from gametree.tree.errors import brief

_ROOM, _MARGIN, _NAMES = 420, 24, 520
_DISCS = {"X": ", dark", "O": ", light"}


def game_scene(record: GameRecord) -> Scene:
    """A step for each state, with the last move marked and the players named beside it."""
    game = record.game.game
    boards = [board_of(game, s) or Board(((brief(s, 28),),), "text") for s in record.states]
    pictures = [board_alone(boards[0])]
    for before, after in pairwise(boards):
        sources, targets = touched(before, after)
        pictures.append(board_alone(replace(after, marked=(*after.marked, *sources, *targets))))
    width, height = max(p.width for p in pictures), max(p.height for p in pictures)
    scale = max(1, min(_ROOM / width, _ROOM / height, 3.2))
    shapes = [s.transform(_MARGIN, _MARGIN, scale) for s in _joined([p.shapes for p in pictures])]

    discs = _DISCS if boards[0].style == "felt" else {}  # other discs bear their letters
    sides = (f"{side}{discs.get(side, '')}: {name}" for side, name in record.players.items())
    lines = [line for side in sides for line in wrap(side, _NAMES)]
    left, (across, down) = width * scale + 3 * _MARGIN, block_size(lines)
    size = left + across + _MARGIN, max(height * scale, down) + 2 * _MARGIN
    shapes += lines_at(left, size[1] / 2, lines, "caption", TEXT_SIZE, anchor="start")
    captions = [_caption(record, step) for step in range(len(boards))]
    frames = [Frame(i, text, "board", None, None, 0, False) for i, text in enumerate(captions)]
    boxes = {"board": Box(0, 0, *size)}
    return Scene(*size, shapes, boxes, {}, {}, frames, frames, "Replay", f"{record.title}.")


def _caption(record: GameRecord, step: int) -> str:
    said = "The start."
    if step:
        game, state, move = record.game, record.states[step - 1], record.moves[step - 1]
        if game.chances(state):
            said = f"Move {step}: chance gives {move}."
        elif step <= record.opening:
            said = f"Move {step}: the random opening gives {game.to_move(state)} the move {move}."
        else:
            deed = "passes" if move == "pass" else f"plays {move}"
            said = f"Move {step}: {record.players[game.to_move(state)]} {deed}."
    return f"{said} {record.outcome}" if step == len(record.moves) else said


@dataclass
class _Stay:
    shape: Shape
    start: int
    stop: int


def _joined(steps: list[list[Shape]]) -> list[Shape]:
    """One shape for each stay on the board, in an order that paints every step rightly."""
    stays: list[_Stay] = []
    for step, shapes in enumerate(steps):
        places, done = {shape: place for place, shape in enumerate(shapes)}, 0
        earlier, stays = stays, []
        for stay in earlier:
            if stay.stop == step and (place := places.get(stay.shape, -1)) >= done:
                stays += [_Stay(shape, step, step + 1) for shape in shapes[done:place]]
                stay.stop, done = step + 1, place + 1
            stays.append(stay)
        stays += [_Stay(shape, step, step + 1) for shape in shapes[done:]]
    return [replace(stay.shape, spans=((stay.start, stay.stop),)) for stay in stays]
