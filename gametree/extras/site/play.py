"""Play: the board, with the moves so far in the address."""

from collections.abc import Callable
from typing import Any, NamedTuple

from gametree.draw.options import Look
from gametree.extras.games import ConnectFour, TicTacToe
from gametree.extras.games.as_game import rules_of
from gametree.extras.games.rules import Evaluation
from gametree.extras.players.play.adviser import Adviser
from gametree.extras.players.play.session import GameSession
from gametree.extras.players.play.widget import Play
from gametree.extras.site.address import Address, chosen
from gametree.tree.errors import GameTreeError, brief

LEVELS = ("easy", "medium", "hard")


class Playable(NamedTuple):
    title: str
    make: Callable[[], Any]
    # For each level; None is perfect play. With no clock, a link gives the same game anywhere.
    depths: tuple[int | None, ...]
    evaluate: Evaluation


GAMES = {
    "tic-tac-toe": Playable("Tic-tac-toe", TicTacToe, (1, 2, None), TicTacToe().open_lines),
    "connect-four": Playable("Connect Four", ConnectFour, (2, 4, 6), ConnectFour().evaluate),
}


class PlayPage:
    def __init__(self, data: object) -> None:
        self._board: Play | None = None
        self._advisers: dict[tuple[str, str], Adviser] = {}  # a perfect one has a table to keep

    def on_open(self, address: Address) -> None:
        name, level = chosen(address, "game", GAMES), chosen(address, "level", LEVELS, "medium")
        if (name, level) not in self._advisers:
            game = GAMES[name]
            rules, depth = rules_of(game.make()), game.depths[LEVELS.index(level)]
            options = {"depth": depth, "evaluate": game.evaluate} if depth else {}
            self._advisers[name, level] = Adviser(rules, rules.start(None), options)
        adviser = self._advisers[name, level]
        first = chosen(address, "first", ("you", "computer"))
        session = GameSession(adviser, you_start=first == "you")
        _replay(session, address.get("moves", "").replace(",", " ").split())
        shown = address.get("show", "").split(",")
        board = Play(session, Look(), values="values" in shown, search="search" in shown)
        if self._board:
            self._board.release()
        self._board, self._game = board, {"game": name, "level": level}

    def state(self) -> dict[str, Any]:
        if not self._board:
            return {}
        session = self._board.session
        moves = [str(turn.move) for turn in session.turns] + ["resign"] * session.has_resigned
        address = self._game | {
            "first": "you" if session.you_start else "computer",
            "moves": ",".join(moves),
            "show": ",".join(name for name, is_on in self._board.switches.items() if is_on),
        }
        return {"widget": self._board.model_id, "address": {k: v for k, v in address.items() if v}}


def _replay(session: GameSession, names: list[str]) -> None:
    game = session.game
    for name in names:
        state = session.state
        moves = {} if session.is_over else {str(move): move for move in game.actions(state)}
        if name == "resign":
            session.resign()
        elif name in moves:
            session.play(moves[name])
        else:
            raise GameTreeError(f"The link has the move {brief(name)}, which cannot be played.")
    if (last := session.last("computer")) is not None:
        turn = session.turns[last]
        found = session.adviser.search(turn.state)
        session.turns[last] = turn._replace(found=found if found.move == turn.move else None)
