"""Growing a tree from the rules of a game."""

from collections.abc import Sequence
from typing import Any

from gametree.extras.games.board import board_of
from gametree.extras.games.protocol import Game
from gametree.extras.games.rules import Evaluation, Rules
from gametree.tree.errors import check_count
from gametree.tree.game_tree import GameTree, assemble
from gametree.tree.limits import MAX_LEVELS, MAX_NODES, too_deep, too_many
from gametree.tree.sketch import Sketch
from gametree.tree.values import UNKNOWN


def grow(
    game: Game, *, depth: int | None = None, state: Any = None, evaluate: Evaluation | None = None
) -> GameTree:
    """The tree of a game from a state, to a depth. Whoever is to move there is MAX.

    >>> from gametree.extras.games import Halving
    >>> len(grow(Halving(4)))
    19
    """
    if depth is not None:
        check_count("depth", depth)
    rules = Rules(game, state)
    state, evaluate = rules.start(state), rules.evaluation(evaluate)
    player = rules.mover(state)
    # Counting is far quicker than building, and a tree that is too big must be refused at once.
    _check_size(rules, state, depth)

    def sketch(state: Any, level: int) -> Sketch:
        node = Sketch(extra={"state": state, "board": board_of(rules.game, state)})
        if rules.is_terminal(state):
            node.value = rules.utility(state, player)
            return node
        if evaluate:
            node.estimate = evaluate(state, player)
        if level == depth:
            node.value = None if evaluate else UNKNOWN
            return node
        rolls: Sequence[tuple[Any, Any]] = rules.chances(state)
        node.kind = "chance" if rolls else "max" if rules.to_move(state) == player else "min"
        for move, probability in rolls or [(move, None) for move in rules.actions(state)]:
            child = sketch(rules.result(state, move), level + 1)
            child.move, child.probability = move, probability
            node.children.append(child)
        return node

    top = sketch(state, 0)
    if evaluate:
        places = [(node, "value" if node.estimate is None else "estimate") for node in top.walk()]
        values = rules.to_show([getattr(node, field) for node, field in places])
        for (node, field), value in zip(places, values, strict=True):
            setattr(node, field, value)
    return assemble(top)


def _check_size(rules: Rules, state: Any, depth: int | None) -> None:
    """Count the nodes, working out the subtree of a position that recurs only once."""
    sizes: dict[tuple[Any, int | None], int] = {}
    total = 1

    def count(state: Any, level: int) -> None:
        nonlocal total
        if level == depth or rules.is_terminal(state):
            return
        if level == MAX_LEVELS:
            raise too_deep()
        key, before = (rules.key(state), None if depth is None else level), total
        if key in sizes:
            total += sizes[key]
        else:
            moves = [roll for roll, _ in rules.chances(state)] or rules.actions(state)
            total += len(moves)
            if level + 1 != depth and total <= MAX_NODES:
                for move in moves:
                    count(rules.result(state, move), level + 1)
            sizes[key] = total - before
        if total > MAX_NODES:
            raise too_many()

    count(state, 0)
