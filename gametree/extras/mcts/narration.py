"""What a lecturer would say at each step of a Monte Carlo tree search, and the code beside it."""

from collections.abc import Sequence

from gametree.extras.mcts.trace import MonteCarloEvent, MonteCarloTrace, amount
from gametree.extras.mcts.uct import ucb
from gametree.search.events import Event, Window
from gametree.search.pseudocode import Pseudocode
from gametree.search.settings import Settings
from gametree.search.trace import Narrator
from gametree.tree.game_tree import GameTree, first_chance, parent_of
from gametree.tree.values import pretty
from gametree.tree.wording import count_of, join_words

_MOST_MOVES = 9  # of a playout, in a caption
_MOST_COUNTS = 4  # that a caption lists in full


def weight(c: float) -> str:
    """c as it is written in a sum, which must come out right on a calculator."""
    return "√2" if c == 2**0.5 else f"{c:g}"


class MonteCarloCode(Pseudocode):
    """The code of UCT. It has a line for rolling only if the tree has chance."""

    def __init__(self, tree: GameTree, settings: Settings) -> None:
        self._tree = tree
        rolling = [("roll", "    or, at chance, roll for one")] if first_chance(tree) else []
        lines = [
            ("remark", "repeat:"),
            ("", "  node ← root"),
            ("", "  while all its moves were tried:"),
            ("select", "    node ← child with highest UCB"),
            *rolling,
            ("expand", "  node ← a new child, if any"),
            ("simulate", "  play at random to the end"),
            ("", "  from node up to the root:"),
            ("back_up", "    add a visit, and its mover's win"),
            ("end", "return the most visited move"),
        ]
        super().__init__(lines)

    def line_of(self, event: Event, before: Window | None) -> int | None:
        is_roll = event.kind == "select" and self._tree.nodes[event.node]["kind"] == "chance"
        return super().line_of(Event("roll", event.node) if is_roll else event, before)


class MonteCarloNarrator(Narrator):
    """The captions of a Monte Carlo search, and the sums that its pictures and questions show."""

    trace: MonteCarloTrace

    def sentence(self, step: int) -> str:
        event = self.trace.events[step]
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
                return f"After {count_of(event.iteration, 'iteration')}, {self._standing(step)}."
        best = self.trace.best_child
        if not best:
            return f"There is no move to choose, and {self._standing(step)}."
        count = self.trace.count(best, step)
        return (
            f"Play the most visited move, {self.move(best)}. It had {count.visits:,} of the "
            f"{count_of(event.iteration, 'playout')}, and {self.trace.whose[best]} scored "
            f"{amount(count.wins)} in them."
        )

    def summary(self, steps: Sequence[int], *, greek: bool = False) -> str:
        events = [self.trace.events[step] for step in steps]
        if events[0].kind != "back_up":
            return super().summary(steps)
        changes: list[str] = []
        for event in events:
            ((node, count),) = event.counts
            verb = "to" if changes else "goes to"
            changes.append(f"{self._name(node)} {verb} {count} for {self.trace.whose[node]}")
        if len(changes) > _MOST_COUNTS:
            changes = [f"{changes[0]}, and so on to {changes[-1]}"]
        return f"Back up {self.result(events[0])}: {join_words(changes)}."

    def move(self, node: str) -> str:
        """What the move into a node is called."""
        (edge,) = self._tree.pred[node].values()
        return str(edge.get("move", self._name(node)))

    def scores(self, node: str, step: int) -> dict[str, float]:
        """The UCB of each child."""
        trace, total = self.trace, self.trace.count(node, step).visits
        children = self._tree.succ[node]
        return {child: ucb(*trace.count(child, step), total, trace.c) for child in children}

    def sums(self, node: str, step: int) -> dict[str, str]:
        """Each child's UCB, written out, to as many decimals as show which is the highest."""
        scores, total = self.scores(node, step), self.trace.count(node, step).visits
        first, second, *_ = *sorted(set(scores.values()), reverse=True), -1.0
        places = next((n for n in range(2, 6) if round(first, n) != round(second, n)), 6)
        sums = {}
        for child, score in scores.items():
            count = self.trace.count(child, step)
            bonus = f"{weight(self.trace.c)} × √(ln {total} / {count.visits})"
            sums[child] = f"{count} + {bonus} = {score:.{places}f}"
        return sums

    def result(self, event: MonteCarloEvent) -> str:
        """How a playout ended."""
        player, rival = self.trace.player, self.trace.rival
        if event.wins == 1 or (event.wins == 0 and rival != player):
            return f"a win for {player if event.wins else rival}"
        if event.wins == 0.5 and event.value is None:
            return "a draw, worth half a win"
        return f"{amount(event.wins)} of a win for {player}"

    def _selection(self, step: int) -> str:
        node, child = self.trace.events[step].node, str(self.trace.events[step].child)
        if self._mover(node) == "CHANCE":
            return self._roll(node, child)
        choice = f"at {self._name(node)}, {self.trace.whose[child]} goes to {self._name(child)}"
        scores = list(self.scores(node, step).values())
        if len(scores) == 1:
            return f"{choice}, the only child"
        _, highest = self.sums(node, step)[child].split(" = ")
        tie = ", and comes first of those that tie" if scores.count(max(scores)) > 1 else ""
        return f"{choice}, which has the highest UCB, {highest}{tie}"

    def _roll(self, node: str, child: str) -> str:
        name, move = self._name(child), self.move(child)
        outcome = "" if move == name else f"gives {move}, which "
        return f"at {self._name(node)}, chance {outcome}leads to {name}"

    def _expansion(self, node: str) -> str:
        parent, name = str(parent_of(self._tree, node)), self._name(node)
        counts = f"It counts {self.trace.whose[node]}'s wins"
        if self._mover(parent) == "CHANCE":
            return f"{self._roll(parent, node)}, a new node. {counts}"
        move = "a move" if self.move(node) == name else f"the move {self.move(node)}"
        return f"{self._name(parent)} has {move} still to try, so {name} joins the tree. {counts}"

    def _playout(self, event: MonteCarloEvent) -> str:
        name, moves = self._name(event.node), event.moves
        if event.tag:
            return f"{len(moves):,} random moves from {name} do not end the game: call it a draw"
        worth = "" if event.value is None else f"{pretty(event.value)}, which counts as "
        if not moves:
            return f"the game has already ended at {name}, in {worth}{self.result(event)}"
        line = join_words(moves, "", _MOST_MOVES)
        return f"random play from {name} goes {line}, and ends in {worth}{self.result(event)}"

    def _standing(self, step: int) -> str:
        """Which move leads at this step, or the root's count if nobody has a move there."""
        trace, root = self.trace, self._tree.root
        if not trace.best_child:
            return f"the root counts {trace.count(root, step)} for {trace.whose[root]}"
        best = trace.most_visited(root, step)
        wins, visits = trace.count(best, step)
        return (
            f"move {self.move(best)} leads, with {visits / trace.events[step].iteration:.0%} of "
            f"the visits. {trace.whose[best]} has scored {amount(wins)} in its "
            f"{count_of(visits, 'playout')}"
        )
