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

    >>> import gametree as gt
    >>> len(grow(gt.games.Halving(4)))
    19
    """
    if depth is not None:
        check_count("depth", depth)
    rules = Rules(game, state)
    state = rules.start(state)
    evaluate = rules.evaluation(evaluate)
    player = rules.mover(state)
    # Counting is far quicker than building, and a tree that is too big must be refused at once.
    _check_size(rules, state, depth)

    def sketch(state: Any, level: int, move: Any = None, probability: Any = None) -> Sketch:
        node = sketch_state(rules, state, move)
        node.probability = probability
        if rules.is_terminal(state):
            node.value = rules.utility(state, player)
            return node
        if evaluate:
            node.estimate = evaluate(state, player)
        if level == depth:
            node.value = None if evaluate else UNKNOWN
            return node
        branches: Sequence[tuple[Any, Any]] = rules.chances(state)
        node.kind = "chance"
        if not branches:
            node.kind = "max" if rules.to_move(state) == player else "min"
            branches = [(action, None) for action in rules.actions(state)]
        for action, chance in branches:
            node.children.append(sketch(rules.result(state, action), level + 1, action, chance))
        return node

    top = sketch(state, 0)
    if evaluate:
        fields = {node: "value" if node.estimate is None else "estimate" for node in top.walk()}
        values = rules.to_show([getattr(node, field) for node, field in fields.items()])
        for node, value in zip(fields, values, strict=True):
            setattr(node, fields[node], value)
    return assemble(top)


def sketch_state(rules: Rules, state: Any, move: Any) -> Sketch:
    """A node that holds a state and its picture, and has no value yet."""
    return Sketch(move=move, extra={"state": state, "board": board_of(rules.game, state)})


def _check_size(rules: Rules, start: Any, depth: int | None) -> None:
    """Count the nodes. The subtree of a position that recurs is worked out only once."""
    sizes: dict[tuple[Any, int | None], int] = {}

    def count_below(state: Any, level: int) -> int:
        if level == depth or rules.is_terminal(state):
            return 0
        if level == MAX_LEVELS:
            raise too_deep()
        key = rules.key(state), None if depth is None else level
        if key not in sizes:
            moves = [roll for roll, _ in rules.chances(state)] or rules.actions(state)
            size = len(moves)
            for move in moves:
                if level + 1 != depth:
                    size += count_below(rules.result(state, move), level + 1)
                if size >= MAX_NODES:
                    raise too_many()
            sizes[key] = size
        return sizes[key]

    count_below(start, 0)
