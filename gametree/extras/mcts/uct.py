"""UCT, the usual Monte Carlo tree search: select, expand, simulate and back up."""

from dataclasses import dataclass, field
from math import log, sqrt
from random import Random
from typing import Any, NamedTuple

from gametree.extras.games.limits import MAX_PLIES
from gametree.extras.games.rules import Rules
from gametree.extras.mcts.limits import MAX_STEPPED
from gametree.extras.mcts.scale import Scale


@dataclass(slots=True, eq=False, repr=False)
class SearchNode:
    """A state, with the playouts that have gone through it."""

    state: Any
    move: Any
    parent: "SearchNode | None"
    player: Any  # who chose the move; the wins are that player's, so every chooser maximises
    odds: Any  # if a roll is due, each outcome with its probability
    untried: list[Any]  # the next move to try is the last
    children: list["SearchNode"] = field(default_factory=list)
    wins: float = 0.0
    visits: int = 0


class Playout(NamedTuple):
    """What one iteration did."""

    node: SearchNode  # where it left the tree
    wins: float  # for the player at the root: 1 is a win, and 0.5 a draw
    moves: list[Any] | None  # kept only for the iterations that can be shown step by step


def ucb(wins: float, visits: int, parent_visits: int, c: float) -> float:
    """UCB1: how well a move has done, plus a bonus for having been tried little.

    >>> round(ucb(60, 79, 100, c=1.4), 3)
    1.098
    """
    return wins / visits + c * sqrt(log(parent_visits) / visits)


class UCT:
    """A search for the best move of `scale.player`."""

    def __init__(self, game: Rules, state: Any, scale: Scale, c: float, seed: int) -> None:
        self.game, self.scale, self.c, self.seed = game, scale, c, seed
        self.random = Random(seed)
        self.root = self.add_node(state, None, None, scale.rival)  # as if the rival had just moved
        self.playouts: list[Playout] = []
        self.nodes = 1  # the states reached, in the tree and in playouts

    def iterate(self) -> None:
        node = self.expand(self.select(self.root))
        end, moves = self.simulate(node.state)
        wins = self.scale.wins_at(end)
        self.nodes += len(moves) if node.visits else len(moves) + 1
        self.back_up(node, wins)
        is_stepped = self.root.visits <= MAX_STEPPED
        self.playouts.append(Playout(node, wins, moves if is_stepped else None))

    def select(self, node: SearchNode) -> SearchNode:
        """Go down as far as a node with a move that has not been tried."""
        while node.children and not node.untried:
            node = self.roll(node.children, node.odds) if node.odds else self.best_child(node)
        return node

    def best_child(self, node: SearchNode) -> SearchNode:
        """The first child with the highest `ucb`, which is written out here for speed."""
        c, log_visits = self.c, log(node.visits)
        highest = -1.0
        for child in node.children:
            score = child.wins / child.visits + c * sqrt(log_visits / child.visits)
            if score > highest:
                best, highest = child, score
        return best

    def expand(self, node: SearchNode) -> SearchNode:
        """Add a child, unless the game is over or a roll has just led to a new node."""
        game, state = self.game, node.state
        if node.parent and not node.visits:
            return node
        if node.odds:
            for outcome, _ in node.odds:
                self.add_node(game.result(state, outcome), outcome, node, node.player)
            node = self.roll(node.children, node.odds)
        elif node.untried:
            move = node.untried.pop()
            node = self.add_node(game.result(state, move), move, node, game.to_move(state))
        return node

    def simulate(self, state: Any) -> tuple[Any, list[Any]]:
        """Play at random to the end of the game. Return that end, and the moves."""
        game, random = self.game, self.random.random
        is_terminal, actions, result = game.is_terminal, game.actions, game.result  # for speed
        has_chance = game.has_chance
        moves = []
        for _ in range(MAX_PLIES):
            if is_terminal(state):
                break
            if has_chance and (odds := game.chances(state)):
                move, _ = self.roll(odds, odds)
            else:
                legal = actions(state)
                move = legal[int(random() * len(legal))]
            moves.append(move)
            state = result(state, move)
        return state, moves

    def back_up(self, node: SearchNode | None, wins: float) -> None:
        """Count a playout at each node from here to the root."""
        player = self.scale.player
        while node:
            node.visits += 1
            node.wins += wins if node.player == player else 1 - wins
            node = node.parent

    def roll(self, outcomes: list[Any], odds: Any) -> Any:
        """Pick one of the outcomes at random, by their probabilities."""
        return self.random.choices(outcomes, [float(chance) for _, chance in odds])[0]

    def add_node(self, state: Any, move: Any, parent: SearchNode | None, player: Any) -> SearchNode:
        is_over = self.game.is_terminal(state)
        odds = self.game.chances(state) if self.game.has_chance and not is_over else ()
        untried = [] if is_over or odds else list(self.game.actions(state))[::-1]
        node = SearchNode(state, move, parent, player, odds, untried)
        if parent:
            parent.children.append(node)
        return node
