"""`mcts`, and what it returns. The algorithm itself is in uct.py."""

from collections.abc import Hashable
from functools import cached_property
from itertools import count, islice, zip_longest
from time import perf_counter
from typing import TYPE_CHECKING, Any

from gametree.extras.games.as_game import is_tree, players_of, rules_of
from gametree.extras.games.protocol import Game
from gametree.extras.games.rules import Rules
from gametree.extras.mcts.limits import MAX_ITERATIONS
from gametree.extras.mcts.uct import UCT, SearchNode
from gametree.search.trace import SearchResult
from gametree.tree.errors import GameTreeError, brief, check_count, check_number
from gametree.tree.game_tree import GameTree
from gametree.tree.values import INF, short
from gametree.tree.wording import count_of

if TYPE_CHECKING:
    from gametree.extras.mcts.trace import MonteCarloTrace

USUAL_ITERATIONS = 1000
_SAMPLED = 20  # ends of random games, in which to look for a utility


def mcts(
    game: Game | GameTree,
    state: Any = None,
    *,
    iterations: int | None = None,
    seconds: float | None = None,
    c: float = 2**0.5,
    seed: int = 0,
) -> "MonteCarloResult":
    """Monte Carlo tree search (UCT) of a game or a tree, for 1,000 `iterations` or for `seconds`.

    `c` weighs exploring against exploiting. The same `seed` gives the same search. The result
    has a `move`, its `value`, each move's `visits`, and a `trace` to step through or to save.

    >>> import gametree as gt
    >>> found = gt.mcts(gt.games.TicTacToe(), "XX./OO./...", iterations=100)
    >>> found.move, found.value, sum(found.visits.values())
    (2, 1.0, 100)
    """
    began = perf_counter()
    check_options(iterations, seconds, c)
    check_count("seed", seed)
    most = iterations or (MAX_ITERATIONS if seconds else USUAL_ITERATIONS)
    rules = rules_of(game)
    start = rules.start(state)
    scale = Scale(rules, start)
    longest = None
    while True:
        search = UCT(rules, start, scale.players, scale.wins_at, float(c), seed)
        try:
            for done in count(1):
                search.iterate()
                if done == most or (seconds and perf_counter() - began > seconds):
                    break
        except _OutOfScale as beyond:  # what has been counted so far was on too narrow a scale
            longest = max(longest or (search, scale), (search, scale), key=_length)
            scale = beyond.wider
            continue
        search, scale = max((search, scale), longest or (search, scale), key=_length)
        return MonteCarloResult(search, scale, perf_counter() - began)


def check_options(iterations: int | None = None, seconds: object = None, c: object = 0) -> None:
    if iterations is not None:
        check_count("iterations", iterations, 1)
        if iterations > MAX_ITERATIONS:
            raise GameTreeError(
                f"iterations={brief(iterations)} is past the limit of {MAX_ITERATIONS:,}, "
                "since each one adds a node. Ask for fewer."
            )
    if seconds is not None:
        check_number("seconds", seconds)
    check_number("c", c, or_zero=True)


def _length(run: tuple[UCT, "Scale"]) -> int:
    return len(run[0].playouts)


class _OutOfScale(Exception):
    def __init__(self, wider: "Scale") -> None:
        self.wider = wider


class Scale:
    """Turns utilities into wins: the lowest is 0, and the highest is 1.

    A tree's are known. A game's are found by playing, and a search starts again when they widen.
    """

    def __init__(self, game: Rules, start: Any, low: float = INF, high: float = -INF) -> None:
        self.game, self.start, self.low, self.high = game, start, low, high
        player = game.mover(start)
        self.players = player, next((p for p in players_of(game) if p != player), player)
        if is_tree(game):
            ends = [self._utility(leaf, player) for leaf in game.tree.leaves]
            self.low, self.high = min(ends), max(ends)

    def wins_at(self, end: Any) -> float:
        if not self.game.is_terminal(end):
            return 0.5  # it has gone on too long
        low, high, utility = self.low, self.high, float(self.game.utility(end, self.players[0]))
        if not low <= utility <= high:
            seen = self._shown_by(end)
            raise _OutOfScale(Scale(self.game, self.start, min(low, *seen), max(high, *seen)))
        return (utility - low) / (high - low) if low < high else 0.5

    def _shown_by(self, end: Any) -> list[float]:
        """The player's utility at an end; and the rival's, if the player can get that too.

        So a win and a loss make the scale from the first playout that ends in either.
        """
        game, player = self.game, self.players[0]
        ours, theirs = (self._utility(end, each) for each in self.players)
        possible = (game.utility(other, player) for other in islice(game.some_ends(), _SAMPLED))
        is_win = max(ours, theirs) == float(game.stakes.draw + game.stakes.gain)
        return [ours, theirs] if is_win or theirs in possible else [ours]

    def utility_of(self, wins: float) -> float:
        return self.low + wins * (self.high - self.low) if self.low <= self.high else 0.0

    def _utility(self, end: Any, player: Any) -> float:
        if abs(utility := float(self.game.utility(end, player))) == INF:
            raise GameTreeError(
                f"{brief(end)} is worth an infinite amount, which has no average. "
                "Give a win a finite utility, such as 1."
            )
        return utility


class MonteCarloResult(SearchResult):
    """What `gt.mcts` found. Its `trace` shows the stepper.

    `move` is the most visited, and is None where the game is over or a roll is due. `value` is
    the average utility of its playouts: for the player to move in a game, and for MAX in a tree.
    `nodes` counts the states that were reached, those of the playouts too.
    """

    def __init__(self, search: UCT, scale: Scale, seconds: float) -> None:
        self._search, self._scale, self.seconds = search, scale, seconds
        self.iterations, self.nodes = len(search.playouts), search.nodes

    @cached_property
    def _moves(self) -> list[Any]:
        """The root's moves. In a tree they are labels, if those tell them apart, and else ids."""
        game, root = self._search.game, self._search.root
        moves = [child.move for child in root.children] + root.untried[::-1]
        if is_tree(game):
            labels = [game.tree.edges[root.state, move].get("move", move) for move in moves]
            moves = labels if len(set(labels)) == len(moves) else moves
        return moves

    @property
    def move(self) -> Any:
        best = most_visited(self._search.root)
        return self._moves[self._search.root.children.index(best)] if best else None

    @property
    def value(self) -> float:
        search = self._search
        node = most_visited(search.root) or search.root
        share = node.wins / node.visits
        utility = self._scale.utility_of(share if node.player == search.player else 1 - share)
        return 0 - utility if is_tree(search.game) and search.player == "MIN" else utility

    @property
    def visits(self) -> dict[Any, int]:
        """How many playouts began with each move."""
        moves = (move if isinstance(move, Hashable) else str(move) for move in self._moves)
        counts = (child.visits for child in self._search.root.children)
        return dict(zip_longest(moves, counts, fillvalue=0))

    @cached_property
    def trace(self) -> "MonteCarloTrace":
        """Each step of a search of up to 200 iterations; of a longer one, the tree as it grew."""
        from gametree.extras.mcts.trace import trace_of

        return trace_of(self._search, self.value)

    def __repr__(self) -> str:
        best = most_visited(self._search.root)
        share = f"{best.visits:,} of " if best else ""
        playouts = share + count_of(self.iterations, "playout")
        return f"<Found move {self.move!r}, value {short(self.value, '≈')}: {playouts}>"


def most_visited(node: SearchNode) -> SearchNode | None:
    """The move to play. Of several, the one with the most wins, and then the first."""
    if node.odds or not node.children:
        return None
    return max(node.children, key=lambda child: (child.visits, child.wins))


def one_more(found: MonteCarloResult) -> MonteCarloResult:
    """The same search, with one more iteration."""
    was = found._search
    longer = mcts(was.game, was.root.state, iterations=found.iterations + 1, c=was.c, seed=was.seed)
    if any(a.wins != b.wins for a, b in zip(was.playouts, longer._search.playouts, strict=False)):
        raise GameTreeError("The next playout would rescale this search's wins. Try another seed.")
    return longer
