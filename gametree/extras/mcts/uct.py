"""UCT, the usual Monte Carlo tree search: select, expand, simulate and back up."""

from collections.abc import Callable
from math import log, sqrt
from random import Random
from typing import Any, NamedTuple

from gametree.extras.games.limits import MAX_PLIES
from gametree.extras.games.rules import Rules
from gametree.extras.mcts.limits import MAX_STEPPED


class SearchNode:
    """A state, with the playouts that have gone through it.

    Its `wins` are those of the `player` who chose the move into it, so every chooser maximises.
    """

    __slots__ = (
        *("state", "move", "parent", "player"),
        *("wins", "visits", "children", "untried", "odds"),
    )

    def __init__(
        self, game: Rules, state: Any, move: Any, parent: "SearchNode | None", player: Any
    ) -> None:
        self.state, self.move, self.parent, self.player = state, move, parent, player
        self.wins, self.visits = 0.0, 0
        self.children: list[SearchNode] = []
        is_over = game.is_terminal(state)
        self.odds = game.chances(state) if game.has_chance and not is_over else ()
        self.untried = [] if is_over or self.odds else [*game.actions(state)][::-1]


class Playout(NamedTuple):
    """What one iteration did."""

    node: SearchNode  # where it left the tree
    wins: float  # for the player at the root: 1 is a win, and 0.5 a draw
    moves: list[Any] | None  # kept only as far as anyone can step


def ucb(wins: float, visits: int, parent_visits: int, c: float) -> float:
    """UCB1: how well a move has done, plus a bonus for having been tried little.

    >>> round(ucb(60, 79, 100, c=1.4), 3)
    1.098
    """
    return wins / visits + c * sqrt(log(parent_visits) / visits)


class UCT:
    """A search for `player`, to whom `score(end)` gives from 0 to 1 wins."""

    def __init__(
        self,
        game: Rules,
        state: Any,
        players: tuple[Any, Any],
        score: Callable[[Any], float],
        c: float,
        seed: int,
    ) -> None:
        self.game, self.score, self.c = game, score, c
        self.seed, self.random = seed, Random(seed)
        self.player, rival = players
        self.root = SearchNode(game, state, None, None, rival)  # as if the rival had just moved
        self.playouts: list[Playout] = []
        self.nodes = 1  # states reached, in the tree and in playouts

    def iterate(self) -> None:
        node = self.expand(self.select(self.root))
        end, moves = self.simulate(node.state)
        wins = self.score(end)
        self.nodes += len(moves) + (not node.visits)
        self.back_up(node, wins)
        self.playouts.append(
            Playout(node, wins, moves if self.root.visits <= MAX_STEPPED else None)
        )

    def select(self, node: SearchNode) -> SearchNode:
        """Go down as far as a node with a move that has not been tried."""
        while node.children and not node.untried:
            node = self.roll(node) if node.odds else self.best_child(node)
        return node

    def best_child(self, node: SearchNode) -> SearchNode:
        """The first child with the highest `ucb`, which is written out here for speed."""
        c, log_visits, highest = self.c, log(node.visits), -1.0
        for child in node.children:
            visits = child.visits
            score = child.wins / visits + c * sqrt(log_visits / visits)
            if score > highest:
                best, highest = child, score
        return best

    def roll(self, node: SearchNode) -> SearchNode:
        return self.random.choices(node.children, [float(p) for _, p in node.odds])[0]

    def expand(self, node: SearchNode) -> SearchNode:
        """Add one node to the tree, unless the game is over."""
        if node.parent and not node.visits:  # a roll that has come up for the first time
            return node
        if node.odds:
            for roll, _ in node.odds:
                self.add_child(node, roll, node.player)
            return self.roll(node)
        if node.untried:
            return self.add_child(node, node.untried.pop(), self.game.to_move(node.state))
        return node

    def add_child(self, node: SearchNode, move: Any, player: Any) -> SearchNode:
        child = SearchNode(self.game, self.game.result(node.state, move), move, node, player)
        node.children.append(child)
        return child

    def simulate(self, state: Any) -> tuple[Any, list[Any]]:
        """Play at random to the end of the game. Returns that end, and the moves."""
        game, random, moves = self.game, self.random.random, []
        is_terminal, actions, result = game.is_terminal, game.actions, game.result
        has_chance = game.has_chance
        for _ in range(MAX_PLIES):
            if is_terminal(state):
                break
            if has_chance and (odds := game.chances(state)):
                move = self.random.choices(odds, [float(p) for _, p in odds])[0][0]
            else:
                legal = actions(state)
                move = legal[int(random() * len(legal))]
            moves.append(move)
            state = result(state, move)
        return state, moves

    def back_up(self, node: SearchNode | None, wins: float) -> None:
        player, losses = self.player, 1 - wins
        while node:
            node.visits += 1
            node.wins += wins if node.player == player else losses
            node = node.parent
