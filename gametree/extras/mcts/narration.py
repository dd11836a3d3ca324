"""What a lecturer would say at each step of a Monte Carlo tree search."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gametree.extras.mcts.uct import ucb
from gametree.search.trace import Narrator
from gametree.tree.game_tree import parent_of
from gametree.tree.values import pretty
from gametree.tree.wording import count_of, join_words

if TYPE_CHECKING:
    from gametree.extras.mcts.trace import MonteCarloEvent, MonteCarloTrace

_MOST_MOVES = 9  # of a playout, in a caption


def amount(wins: float) -> str:
    """Wins to two decimals at most, and to fewer as they grow."""
    text = f"{wins:,.2f}" if wins < 10 else f"{wins:,.1f}"
    return text.rstrip("0").removesuffix(".")


def weight(c: float) -> str:
    """As it is written in a sum, which must come out right on a calculator."""
    return "√2" if c == 2**0.5 else f"{c:g}"


class MonteCarloNarrator(Narrator):
    trace: "MonteCarloTrace"

    def sentence(self, step: int) -> str:
        trace = self.trace
        event = trace.events[step]
        match event.kind:
            case "start" if event.iteration:
                return f"This is the tree after {count_of(event.iteration, 'iteration')}."
            case "start":
                return (
                    f"The tree is just its root, {self._name(event.node)}. Each node will show "
                    "wins/visits, and counts the wins of whoever chose the last move."
                )
            case "select":
                return f"Select: {self._selection(step)}."
            case "expand":
                return f"Expand: {self._expansion(event.node)}."
            case "simulate":
                return f"Simulate: {self._playout(event)}."
            case "back_up":
                return self.summary([step])
            case "remark":
                return f"After {count_of(event.iteration, 'iteration')}, {self._leader(step)}."
        if not (best := trace.best_child):
            return f"There is no move to choose, and {self._leader(step)}."
        count = trace.count(best, step)
        return (
            f"Play the most visited move, {self.move(best)}. It had {count.visits:,} of the "
            f"{count_of(event.iteration, 'playout')}, and {trace.whose[best]} scored "
            f"{amount(count.wins)} in them."
        )

    def summary(self, steps: Sequence[int], *, greek: bool = False) -> str:
        events = [self.trace.events[step] for step in steps]
        if events[0].kind != "back_up":
            return super().summary(steps)
        changes = [
            f"{self._name(node)} to {count} for {self.trace.whose[node]}"
            for event in events
            for node, count in event.counts
        ]
        said = (
            join_words(changes) if len(changes) < 5 else f"{changes[0]}, and so on to {changes[-1]}"
        )
        return f"Back up {self.result(events[0])}: {said.replace(' to ', ' goes to ', 1)}."

    def move(self, node: str) -> str:
        """What the move into a node is called."""
        parent = parent_of(self._tree, node) or ""
        return str(self._tree.edges[parent, node].get("move", self._name(node)))

    def scores(self, node: str, step: int) -> dict[str, float]:
        """The UCB of each child."""
        trace, total = self.trace, self.trace.count(node, step).visits
        children = self._tree.succ[node]
        return {child: ucb(*trace.count(child, step), total, trace.c) for child in children}

    def sums(self, node: str, step: int) -> dict[str, str]:
        """Each child's UCB, written out, to as many decimals as show which is the highest."""
        trace, scores = self.trace, self.scores(node, step)
        total, places = trace.count(node, step).visits, _places(list(scores.values()))
        return {
            child: f"{(count := trace.count(child, step))} + {weight(trace.c)} × "
            f"√(ln {total} / {count.visits}) = {score:.{places}f}"
            for child, score in scores.items()
        }

    def result(self, event: "MonteCarloEvent") -> str:
        """How a playout ended."""
        player, rival = self.trace.player, self.trace.rival
        if event.wins == 1 or (event.wins == 0 and rival != player):
            return f"a win for {player if event.wins else rival}"
        if event.wins == 0.5 and event.value is None:
            return "a draw, worth half a win"
        return f"{amount(event.wins)} of a win for {player}"

    def _selection(self, step: int) -> str:
        node, child = self.trace.events[step].node, self.trace.events[step].child or ""
        if self._tree.nodes[node]["kind"] == "chance":
            return f"at {self._name(node)}, chance {self._leads(child)}"
        scores = list(self.scores(node, step).values())
        tie = ", and comes first of those that tie" * (scores.count(max(scores)) > 1)
        where = f"at {self._name(node)}, {self.trace.whose[child]} goes to {self._name(child)}"
        if len(scores) == 1:
            return f"{where}, the only child"
        score = self.sums(node, step)[child].rpartition(" ")[2]
        return f"{where}, which has the highest UCB, {score}{tie}"

    def _leads(self, child: str) -> str:
        name, move = self._name(child), self.move(child)
        return f"leads to {name}" if move == name else f"gives {move}, which leads to {name}"

    def _expansion(self, node: str) -> str:
        parent, name = parent_of(self._tree, node) or "", self._name(node)
        counts = f"It counts {self.trace.whose[node]}'s wins"
        if self._tree.nodes[parent]["kind"] == "chance":
            return f"at {self._name(parent)}, chance {self._leads(node)}, a new node. {counts}"
        move = "a move" if self.move(node) == name else f"the move {self.move(node)}"
        return f"{self._name(parent)} has {move} still to try, so {name} joins the tree. {counts}"

    def _playout(self, event: "MonteCarloEvent") -> str:
        name, moves = self._name(event.node), list(event.moves)
        worth = "" if event.value is None else f"{pretty(event.value)}, which counts as "
        if event.tag:
            return f"{len(moves):,} random moves from {name} do not end the game: call it a draw"
        if not moves:
            return f"the game has already ended at {name}, in {worth}{self.result(event)}"
        played = join_words(moves, "", _MOST_MOVES)
        return f"random play from {name} goes {played}, and ends in {worth}{self.result(event)}"

    def _leader(self, step: int) -> str:
        trace, root = self.trace, self._tree.root
        if not trace.best_child:
            return f"the root counts {trace.count(root, step)} for {trace.whose[root]}"
        best = max(self._tree.succ[root], key=lambda child: trace.count(child, step)[::-1])
        count = trace.count(best, step)
        return (
            f"move {self.move(best)} leads, with {count.visits / trace.events[step].iteration:.0%} "
            f"of the visits. {trace.whose[best]} has scored {amount(count.wins)} in its "
            f"{count_of(count.visits, 'playout')}"
        )


def _places(scores: list[float]) -> int:
    first, second = [*sorted(set(scores), reverse=True), -1.0][:2]
    return next((n for n in range(2, 6) if round(first, n) != round(second, n)), 6)
