"""How a solved game shows itself: its table, in the stepper's player."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from gametree.draw.scene import Box, Frame, Scene, Shape
from gametree.draw.text import block_size, lines_at
from gametree.extras.games.board import board_of
from gametree.extras.games.board_picture import board_picture
from gametree.extras.players.play.session import outcome
from gametree.extras.players.solving.retrograde import narrowing
from gametree.extras.players.solving.scene_stepper import SceneStepper
from gametree.extras.players.solving.solution import Solution
from gametree.tree.board import Board
from gametree.tree.errors import brief
from gametree.tree.values import short
from gametree.tree.wording import count_of

WIDTH, GAP = 1700, 14
_count = partial(count_of, singular="position")
FEW = 40  # a table of up to this many positions is shown whole
ROUNDS = 24  # later rounds share the last step
SWEEPS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30, 40, 60, 100)


class TableStepper(SceneStepper):
    def __init__(self, table: Solution) -> None:
        super().__init__(table_scene(table), table)


class Entry(NamedTuple):
    """One cell of the table: a state, and the lines written under its board at each step."""

    state: Any
    lines: list[tuple[str, ...]]


def table_scene(table: Solution) -> Scene:
    if table.sweeps:
        return _scene(table, *_by_sweeps(table), "Value iteration")
    if any(position.chances for position in table.found.graph.positions):
        return _scene(table, *_at_once(table), "Backing up")
    return _scene(table, *_by_rounds(table), "Retrograde analysis")


def _by_rounds(table: Solution) -> tuple[list[Entry], list[str]]:
    rounds, whole = table.rounds[:ROUNDS], _all_if_few(table)
    judged = whole or list(table)
    # Along one line of play, each board leads to the one before it.
    states = whole or _line(table, rounds[-1][0] if rounds else next(iter(table)), ROUNDS)[::-1]
    mover = table.found.graph.game.mover

    def entry(state: Any) -> Entry:
        plies, gain = table.plies.get(state), table[state] - table.found.draw
        verdict = short(table[state]) if len(stakes) > 1 else outcome(gain, plies or 0)
        known_at = 1 + (len(rounds) if plies is None else min(plies, len(rounds)))
        who = () if whole and _is_impartial(table) else (str(mover(state))[:12],)
        steps = range(len(rounds) + 2)
        return Entry(state, [(*who, verdict if step >= known_at else "?") for step in steps])

    stakes = {abs(table[state] - table.found.draw) for states in rounds for state in states}
    shown = "" if whole else ", and each one here leads to the one before it"
    captions = [
        f"The table has {_count(len(judged))}{shown}. Each is judged for the player to move, "
        "and the moves of both sides count."
    ]
    lengths = [(table.plies.get(state), table[state] > table.found.draw) for state in judged]
    captions += [_round_caption(Counter(lengths), plies) for plies in range(len(rounds))]
    draws = sum(plies is None for plies, _ in lengths)
    later = sum((plies or 0) >= ROUNDS for plies, _ in lengths)
    end = f"Later rounds decide {later:,} more." if later else "Another round finds nothing new."
    rest = f"What is left is drawn: {_count(draws)}." if draws else "No position is a draw."
    return list(map(entry, states)), [*captions, f"{end} {rest}"]


def _round_caption(counts: Counter[tuple[int | None, bool]], plies: int) -> str:
    won, lost = counts[plies, True], counts[plies, False]
    if not plies:
        return f"Start from the ends: in {_count(won + lost)} the game is already won or lost."
    parts = [f"{_count(won)} won, where some move leads to a known win"] * bool(won)
    parts += [f"{_count(lost)} lost, where every move leads to a known loss"] * bool(lost)
    done = sum(count for (n, _), count in counts.items() if n is not None and n <= plies)
    return f"Round {plies}: {'; '.join(parts)}. That makes {done:,} of {counts.total():,}."


def _by_sweeps(table: Solution) -> tuple[list[Entry], list[str]]:
    graph, total = table.found.graph, 2 * float(table.found.draw)
    entries = [Entry(state, []) for state in _before_rolls(table)]
    captions = []
    for number, bounds in enumerate(narrowing(table.found), 1):
        is_last = number == len(table.sweeps)
        if number not in SWEEPS and not is_last:
            continue
        for state, lines in entries:
            low, high = bounds[:, graph.places[graph.game.key(state)]].tolist()
            if (mover := graph.game.mover(state)) != graph.players[0]:
                low, high = total - high, total - low
            ends = [short(table[state])] if is_last else [short(low), short(high)]
            lines.append((f"{mover}: {' to '.join(dict.fromkeys(ends))}",))
        captions.append(
            f"After {number} sweeps over all {_count(len(table))}, the bounds have met."
            if is_last
            else f"Sweep {number}: each position takes its bounds from those that follow it, "
            "the best where there is a choice and the average where there is a roll."
        )
    return entries, captions


def _at_once(table: Solution) -> tuple[list[Entry], list[str]]:
    mover = table.found.graph.game.mover
    states = _all_if_few(table) or _before_rolls(table)
    entries = [Entry(state, [(f"{mover(state)}: {short(table[state])}",)]) for state in states]
    return entries, [f"No play repeats, so one pass from the ends values all {_count(len(table))}."]


def _all_if_few(table: Solution) -> list[Any]:
    """Every state, or none if they are many. In an impartial game, a board counts once."""
    if len(table) > 2 * FEW:
        return []
    states = list(table)
    with suppress(TypeError):  # not all states can be put in order
        states = sorted(states)
    if _is_impartial(table):
        states = list({_board(table, state): state for state in states}.values())
    return states if len(states) <= FEW else []


def _is_impartial(table: Solution) -> bool:
    """Whether states are drawn as bare text, each worth the same whoever is to move."""
    verdicts = {(_board(table, state), table[state], table.plies.get(state)) for state in table}
    boards = {board for board, _, _ in verdicts}
    return len(boards) == len(verdicts) < len(table) and all(b.style == "text" for b in boards)


def _line(table: Solution, state: Any, length: int) -> list[Any]:
    """Perfect play from a state, with the likeliest rolls."""
    game, states = table.found.graph.game, [state]
    while len(states) < length and not game.is_terminal(state):
        rolls = game.chances(state)
        move = max(rolls, key=lambda roll: roll[1])[0] if rolls else table.policy(state)
        states.append(state := game.result(state, move))
    return states


def _before_rolls(table: Solution) -> list[Any]:
    """Six states, spread from the start of a game to near its end."""
    game, line = table.found.graph.game, _line(table, next(iter(table)), 60)
    line = [state for state in line if game.chances(state)] or line
    return [line[i] for i in sorted({round(k * (len(line) - 1) / 5) for k in range(6)})]


def _board(table: Solution, state: Any) -> Board:
    return board_of(table.game, state) or Board(((brief(state, 28),),), "text")


def _scene(table: Solution, entries: list[Entry], captions: list[str], title: str) -> Scene:
    pictures = [board_picture(_board(table, entry.state)) for entry in entries]
    texts = [block_size(list(lines), bold=True) for entry in entries for lines in entry.lines]
    below, above = max(height for _, height in texts), max(p.height for p in pictures)
    width = max(*(p.width for p in pictures), *(width for width, _ in texts)) + GAP
    height = above + below + 1.5 * GAP
    rows = math.ceil(len(entries) / max(1, WIDTH // (width + GAP)))
    columns = math.ceil(len(entries) / rows)
    shapes: list[Shape] = []
    for index, (entry, picture) in enumerate(zip(entries, pictures, strict=True)):
        row, column = divmod(index, columns)
        left, top = GAP + column * (width + GAP), GAP + row * (height + GAP)
        cell = Box(left, top, left + width, top + height)
        shapes += _stages(entry.lines, cell, below)
        shapes += [
            s.transform(left + (width - picture.width) / 2, top + GAP) for s in picture.shapes
        ]
    size = GAP + columns * (width + GAP), GAP + rows * (height + GAP)
    frames = [
        Frame(i, caption, "table", None, None, 0, False) for i, caption in enumerate(captions)
    ]
    about = f"A table of {_count(len(table))}, of which {len(entries)} are shown."
    return Scene(*size, shapes, {"table": Box(0, 0, *size)}, {}, {}, frames, frames, title, about)


def _stages(steps: list[tuple[str, ...]], cell: Box, below: float) -> Iterator[Shape]:
    """A cell's frame and words, which stand out in the step that fills the cell in."""
    x, y, start = (cell.left + cell.right) / 2, cell.bottom - GAP / 4 - below / 2, 0
    was_open = False
    for lines, run in groupby(steps):
        stop, is_open = start + len(list(run)), lines[-1] == "?"
        span = ((start, stop),)
        yield Shape("box", "unread" if is_open else "leaf", cell.corners, size=8, spans=span)
        if was_open:
            yield Shape("box", "fresh", cell.corners, size=8, spans=((start, start + 1),))
        *who, verdict = lines_at(x, y, list(lines), "name", spans=span)
        yield from who
        yield replace(verdict, role="muted-value" if is_open else "value", bold=True)
        start, was_open = stop, is_open
