"""The trace of a Monte Carlo tree search: its events, each node's counts, and its code."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from gametree.extras.games.as_game import is_tree
from gametree.extras.games.board import board_of
from gametree.extras.mcts.limits import MAX_STEPPED
from gametree.extras.mcts.narration import MonteCarloNarrator, amount
from gametree.extras.mcts.uct import UCT, SearchNode
from gametree.search.algorithms import Algorithm
from gametree.search.events import Event, Window
from gametree.search.history import History
from gametree.search.pseudocode import Pseudocode
from gametree.search.settings import Settings
from gametree.search.trace import Trace
from gametree.tree.board import Board
from gametree.tree.game_tree import GameTree, assemble, first_chance, name_of, title_and_credit
from gametree.tree.sketch import Sketch, letters
from gametree.tree.values import UNKNOWN

# Of a long search, a node's children are shown if it has this share of the visits, to this depth.
_LEAST_SHARE, _MOST_LEVELS = 1 / 100, 10


class Count(NamedTuple):
    wins: float = 0
    visits: int = 0

    def __str__(self) -> str:
        return f"{amount(self.wins)}/{self.visits:,}"


@dataclass(frozen=True, slots=True)
class MonteCarloEvent(Event):
    """An iteration is any `select`s, an `expand`, a `simulate`, and a `back_up` for each node.

    Of a long search, a `remark` stands for many iterations.
    """

    iteration: int = 0
    counts: tuple[tuple[str, Count], ...] = ()  # those that change
    # Of the playout, from `simulate` on:
    wins: float = 0  # for the player at the root
    moves: tuple[str, ...] = ()
    end: Board | None = None


class CountHistory(History):
    """A node is "waiting" until it joins the tree, and its `v` is its Count."""

    def _apply(self, step: int, event: Event, **_: Any) -> None:
        assert isinstance(event, MonteCarloEvent)
        for node, count in event.counts:
            self._set(step, node, status="open", v=count)


class MonteCarloCode(Pseudocode):
    def __init__(self, tree: GameTree, settings: Settings) -> None:
        has_chance = first_chance(tree) is not None
        super().__init__(
            [
                ("remark", "repeat:"),
                ("", "  node ← root"),
                ("", "  while all its moves were tried:"),
                ("select", "    node ← child with highest UCB"),
                *[("", "    or, at chance, roll for one")] * has_chance,
                ("expand", "  node ← a new child, if any"),
                ("simulate", "  play at random to the end"),
                ("", "  from node up to the root:"),
                ("back_up", "    add a visit, and its mover's win"),
                ("end", "return the most visited move"),
            ]
        )
        self._tree = tree

    def line_of(self, event: Event, before: Window | None) -> int | None:
        line = super().line_of(event, before)
        is_roll = event.kind == "select" and self._tree.nodes[event.node]["kind"] == "chance"
        return None if line is None else line + is_roll


MCTS = Algorithm(
    "mcts",
    title="Monte Carlo tree search",
    suits=("plain", "chance"),
    value=lambda *_: None,  # it searches a game, and the tree is what it leaves behind
    pseudocode=MonteCarloCode,
    history=CountHistory,
    narrator=MonteCarloNarrator,
)


class MonteCarloTrace(Trace):
    """`trace[i]` has `wins` and `visits` at each node, and `wins_of` to say whose wins they are.

    A node that has not yet joined the tree has no visits.
    """

    events: Sequence[MonteCarloEvent]

    def __init__(
        self,
        tree: GameTree,
        events: Sequence[MonteCarloEvent],
        search: UCT,
        ids: dict[SearchNode, str],
    ) -> None:
        super().__init__(tree, Settings("mcts"), events, MCTS)
        self._search, self._ids, self.c = search, ids, search.c
        self.player, self.rival = _player(search.player), _player(search.root.player)
        self.whose = {name: _player(node.player) for node, name in ids.items()}
        self.expanded = {name for node, name in ids.items() if node.children and not node.untried}
        self.is_stepped = len(search.playouts) <= MAX_STEPPED

    def count(self, node: str, step: int) -> Count:
        count = self.history.at(node, step % len(self)).v
        return count if isinstance(count, Count) else Count()

    @property
    def best_line(self) -> list[str]:
        """The most visited child of each node, from the root to a leaf or a chance node."""
        line, tree = [self.tree.root], self.tree
        while tree.nodes[line[-1]]["kind"] in ("max", "min"):
            line.append(max(tree.succ[line[-1]], key=lambda child: self.count(child, -1)[::-1]))
        return line

    @property
    def coarse(self) -> list[int]:
        """A step for each choice, expansion and playout, and one for a whole backing up."""
        kinds = enumerate(pairwise(event.kind for event in self.events))
        return [step for step, pair in kinds if pair != ("back_up", "back_up")] + [len(self) - 1]

    @cached_property
    def shares(self) -> list[tuple[int, list[float]]]:
        """After so many iterations, the share of them that each of the root's children had."""
        search, shares, firsts = self._search, [], Counter[SearchNode]()
        stops = _stops(search, 10, 13, 16, 20, 25, 32, 40, 50, 64, 80)
        for done, playout in enumerate(search.playouts, 1):
            firsts.update(_path(playout.node)[1:2])
            if done in stops:
                shares.append((done, [firsts[child] / done for child in search.root.children]))
        return shares

    def at_rest(self) -> "MonteCarloTrace":
        """The final tree as step 0, with nothing of how it came about."""
        last = self.events[-1]
        counts = tuple((node, self.count(node, -1)) for node in self.tree)
        start = MonteCarloEvent("start", last.node, iteration=last.iteration, counts=counts)
        return MonteCarloTrace(self.tree, [start, last], self._search, self._ids)

    def is_call(self, step: int) -> bool:
        return False

    def _annotations(self, node: str, step: int) -> dict[str, Any]:
        return {"pruned": False, "wins_of": self.whose[node], **self.count(node, step)._asdict()}

    def __repr__(self) -> str:
        return f"<Trace of mcts: move {self.best_move!r}, {self.events[-1].iteration:,} iterations>"


def trace_of(search: UCT, value: float) -> MonteCarloTrace:
    total = len(search.playouts)
    ids = _ids(search)
    tree = assemble(
        _sketch(search, search.root, ids),
        **title_and_credit(search.game.tree) if is_tree(search.game) else {},
    )
    events = [
        MonteCarloEvent("start", tree.root, counts=((tree.root, Count()),)),
        *(_steps if total <= MAX_STEPPED else _jumps)(search, ids),
        MonteCarloEvent("end", tree.root, value, iteration=total),
    ]
    return MonteCarloTrace(tree, events, search, ids)


def _player(player: Any) -> str:
    return f"Player {player}" if isinstance(player, int) else str(player)


def _path(node: SearchNode) -> list[SearchNode]:
    path = [node]
    while path[-1].parent:
        path.append(path[-1].parent)
    return path[::-1]


def _ids(search: UCT) -> dict[SearchNode, str]:
    """The nodes to show. A tree's keep their ids, and a game's get letters as they join."""
    total, shown = len(search.playouts), {search.root: 0}
    for node in (waiting := [search.root]):
        is_open = node.visits >= total * _LEAST_SHARE and shown[node] < _MOST_LEVELS
        if is_open or total <= MAX_STEPPED:
            waiting += node.children
            shown |= dict.fromkeys(node.children, shown[node] + 1)
    if is_tree(search.game):
        return {node: node.state for node in shown}
    joined = (playout.node for playout in search.playouts if playout.node in shown)
    return dict(zip(dict.fromkeys([search.root, *joined, *shown]), letters(), strict=False))


def _sketch(search: UCT, node: SearchNode, ids: dict[SearchNode, str]) -> Sketch:
    game, state = search.game, node.state
    part = Sketch(id=ids[node], move=node.move, extra={"state": state})
    top = "MAX" if is_tree(game) else search.player
    if is_tree(game):
        part.name, part.extra = game.tree.nodes[state].get("label"), None
        part.move = node.parent and game.tree.edges[node.parent.state, state].get("move")
    elif part.extra and (node is search.root or len(search.playouts) <= MAX_STEPPED):
        part.extra |= {"board": board} if (board := board_of(game.game, state)) else {}
    part.children = [_sketch(search, child, ids) for child in node.children if child in ids]
    if not part.children:
        part.value = game.utility(state, top) if game.is_terminal(state) else UNKNOWN
    else:
        part.kind = "chance" if node.odds else "max" if game.to_move(state) == top else "min"
    for child, (_, chance) in zip(part.children, node.odds, strict=False):
        child.probability = chance
    return part


def _added(search: UCT, counts: dict[SearchNode, Count], node: SearchNode, wins: float) -> Count:
    """A node's count, after one more playout."""
    had, gain = counts.get(node, Count()), wins if node.player == search.player else 1 - wins
    counts[node] = Count(had.wins + gain, had.visits + 1)
    return counts[node]


def _steps(search: UCT, ids: dict[SearchNode, str]) -> Iterator[MonteCarloEvent]:
    game, counts = search.game, {search.root: Count()}
    for iteration, (last, wins, moves) in enumerate(search.playouts, 1):
        path, is_new = _path(last), last not in counts
        for parent, child in pairwise(path[:-1] if is_new else path):
            yield MonteCarloEvent("select", ids[parent], child=ids[child], iteration=iteration)
        if is_new:
            joins = ((ids[last], Count()),)
            yield MonteCarloEvent("expand", ids[last], iteration=iteration, counts=joins)
        end = last.state
        for move in moves or ():
            end = game.result(end, move)
        playout: dict[str, Any] = {
            "value": game.tree.nodes[end]["value"] if is_tree(game) else None,
            "iteration": iteration,
            "wins": wins,
            "moves": tuple(name_of(game.tree, m) if is_tree(game) else str(m) for m in moves or ()),
            "end": None if is_tree(game) else board_of(game.game, end),
            "tag": "" if game.is_terminal(end) else "unfinished",
        }
        yield MonteCarloEvent("simulate", ids[last], **playout)
        for node in reversed(path):
            change = ((ids[node], _added(search, counts, node, wins)),)
            yield MonteCarloEvent("back_up", ids[node], counts=change, **playout)


def _jumps(search: UCT, ids: dict[SearchNode, str]) -> Iterator[MonteCarloEvent]:
    """The counts after 10, 20, 50, 100, … iterations, and after the last."""
    stops = _stops(search, 10, 20, 50)
    counts: dict[SearchNode, Count] = {}
    for iteration, (last, wins, _) in enumerate(search.playouts, 1):
        for node in filter(ids.__contains__, _path(last)):
            _added(search, counts, node, wins)
        if iteration in stops:
            changes = tuple((ids[node], count) for node, count in counts.items())
            yield MonteCarloEvent("remark", ids[search.root], iteration=iteration, counts=changes)


def _stops(search: UCT, *firsts: int) -> set[int]:
    return {len(search.playouts), *(first * 10**power for first in firsts for power in range(6))}
