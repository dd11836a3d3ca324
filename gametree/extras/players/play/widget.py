"""`gt.play`: a board on which to play against the computer. All the rules stay in the kernel."""

import inspect
from dataclasses import replace
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from gametree.draw.options import Look
from gametree.draw.scene import Picture
from gametree.draw.text import block_size, lines_at, wrap
from gametree.extras.games.as_game import rules_of
from gametree.extras.games.protocol import Game
from gametree.extras.games.rules import check_evaluation
from gametree.extras.mcts.search import check_options
from gametree.extras.players.engine.choose import choose
from gametree.extras.players.play import cells
from gametree.extras.players.play.session import Adviser, GameSession, Turn
from gametree.extras.players.policies.policy import Policy, mcts_policy
from gametree.stepper.channel import Request, listen
from gametree.stepper.display import add_still
from gametree.stepper.front_end import front_end
from gametree.stepper.lazy import LazyBox, LazyWidget
from gametree.stepper.player import pack_shapes
from gametree.stepper.show import show
from gametree.tree.errors import GameTreeError, brief, check_choice, check_count
from gametree.tree.game_tree import GameTree

_DISCS = {"X": ", the dark discs", "O": ", the light discs"}
_DISCS_IN_A_FRAME = {"X": ", the red discs", "O": ", the yellow discs"}
_NO_SEARCH = "The computer chose its last move with no search that it can show."


class _Board(LazyWidget, anywidget.AnyWidget):
    _esm, _css = front_end(
        "renderBoard", *(Path(__file__).with_name(name) for name in ("board.js", "board.css"))
    )
    view = traitlets.Dict().tag(sync=True)


class Play(LazyBox):
    """The board, and under it, on request, the search behind the computer's last move."""

    def __init__(self, session: GameSession, look: Look, *, values: bool) -> None:
        self._session, self._look, self._board = session, look, _Board()
        self._switches = {"values": values, "search": False}
        self._serial = 0
        self._searched: Turn | None = None
        self._stepper: Any = None
        super().__init__([self._board])
        listen(self._board, self._answer)
        self._go_on()

    @property
    def state(self) -> Any:
        """The state that is on the board."""
        return self._session.state

    def move(self, move: Any) -> None:
        """Make your move from code, and have the computer reply."""
        session = self._session
        named = [m for m in session.moves if m == move or session.name(self.state, m) == move]
        if not named:
            cure = f"Choose from {brief(session.moves, 80)}." if session.moves else session.news()
            raise GameTreeError(f"{brief(move)} cannot be played now. {cure}")
        session.play(named[0])
        self._go_on()

    def _answer(self, request: Request) -> None:
        session = self._session
        match request.action, request.given:
            case "move", {"index": int(index), "serial": self._serial}:
                session.play(session.moves[index])
            case "back", _:
                session.take_back()
            case "resign", _:
                session.resign()
            case "new", {"you_start": bool(you_start)}:
                session.restart(you_start)
            case "switch", {"name": "values" | "search" as name}:
                self._switches[name] = not self._switches[name]
            case _:  # a click on a board that has since changed
                return
        self._go_on()

    def _go_on(self) -> None:
        self._draw(busy=True)
        try:
            self._session.go_on()
            self._draw(busy=any(self._switches.values()))
            if any(self._switches.values()) or self._searched:
                self._show_search()
                self._draw(with_values=self._switches["values"])
        finally:
            self._board.view = self._board.view | {"busy": False}

    def _draw(self, *, busy: bool = False, with_values: bool = False) -> None:
        session = self._session
        board, moves, notes = cells.current(session), cells.moves_of(session), []
        if with_values and moves:
            values, meaning = session.values()
            for move, (value, is_best) in zip(moves, values, strict=True):
                move |= {"value": value, "isBest": is_best}
            notes.append(f"{meaning} A star marks the best.")
        if self._switches["search"] and not busy and len(self.children) == 1:
            notes.append(_NO_SEARCH if self._searched else "The computer has not moved yet.")
        picture = cells.enlarged(self._session)
        colours = _DISCS_IN_A_FRAME if any(s.role == "frame" for s in picture.shapes) else _DISCS
        discs = colours.get(str(session.you), "") if board.style in ("discs", "felt") else ""
        self._serial += 1
        self._board.view = {
            "serial": self._serial,
            "size": [picture.width, picture.height],
            "shapes": pack_shapes(picture.shapes),
            "description": picture.description,
            "cells": cells.cells_of(board),
            "moves": moves,
            "title": f"Your side: {session.you}{discs}" if session.you is not None else "",
            "news": session.news(),
            "note": " ".join(notes),
            "busy": busy,
            "canTakeBack": session.last("you") is not None or session.has_resigned,
            "isOver": session.is_over,
            "theme": self._look.theme,
            **self._switches,
        }

    def _show_search(self) -> None:
        session = self._session
        last = session.last("computer") if self._switches["search"] else None
        turn = None if last is None else session.turns[last]
        if turn is self._searched:
            return
        self.children, self._searched = [self._board], turn
        if self._stepper:
            self._stepper.release()
        if turn and turn.found and getattr(turn.found, "depth", None) != 0:  # as in a book move
            self._stepper = show(turn.found.trace, step=-1, fold=1, theme=self._look.theme)
            self.children = [self._board, self._stepper]

    def _still(self) -> Picture:
        board, view = cells.enlarged(self._session), self._board.view
        best = [move for move in view["moves"] if move.get("isBest")]
        advice = best and f"Best: {', '.join(move['name'] for move in best)} ({best[0]['value']})."
        paragraphs = (view["title"] and f"{view['title']}.", view["news"], advice or "")
        lines = [line for text in paragraphs for line in wrap(text, 400, 22)]
        height = max(board.height, block_size(lines, 22)[1])
        words = lines_at(board.width + 24, height / 2, lines, "caption", 22, anchor="start")
        width = board.width + 32 + block_size(lines, 22)[0]
        return Picture(width, height, board.shapes + words, f"{board.description}. {view['news']}")

    def _repr_mimebundle_(self, **options: Any) -> Any:
        still = self._still()
        look = replace(self._look, width=max(100, round(0.8 * still.width)))
        return add_still(super()._repr_mimebundle_(**options), still, look)

    def __repr__(self) -> str:
        return f"<{cells.seen(self._session, self.state)}: {self._session.news()}>"


def play(
    game: Game | GameTree,
    opponent: Policy = "minimax",
    *,
    first: str = "you",
    state: Any = None,
    values: bool = False,
    seed: int = 0,
    theme: str | None = None,
    **search: Any,
) -> Play:
    """A board on which to play against any policy, with the mouse or the keyboard.

    "minimax" is perfect in a small game and thinks for a second in a big one. Given options of
    `gt.choose`, such as `depth` and `evaluate`, it searches with those; "mcts" takes
    `iterations`, `seconds` and `c`. `first` is "you" or "computer", `values` shows what each move
    is worth, and `seed` decides the dice.

    >>> import gametree as gt
    >>> board = gt.play(gt.games.TicTacToe())
    >>> board.move(0)
    >>> board
    <X../.O./...: You played 0. The computer played 4. Your move.>
    """
    check_choice("first", first, ("you", "computer"))
    check_count("seed", seed)
    if isinstance(opponent, str) and opponent == "mcts":
        own = {key: search.pop(key) for key in ("iterations", "seconds", "c") if key in search}
        check_options(**own)
        opponent = mcts_policy(rules_of(game), seed, **own)
    for option in search:
        check_choice("option", option, list(inspect.signature(choose).parameters)[2:])
    check_evaluation(search.get("evaluate"))
    if search.get("depth") is not None:
        check_count("depth", search["depth"], 1)
    rules, look = rules_of(game), Look(theme=theme)
    rules.check_utility()  # now, and not in the middle of a game
    adviser = Adviser(rules, rules.start(state), search)
    session = GameSession(rules, opponent, adviser, seed)
    session.restart(you_start=first == "you")
    return Play(session, look, values=bool(values))
