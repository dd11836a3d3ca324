"""`ladder`: opponents of rising strength, against which to measure a player."""

from collections.abc import Callable
from functools import partial
from typing import Any

from gametree.extras.games.protocol import Game
from gametree.extras.games.rules import Evaluation, Rules, check_evaluation
from gametree.extras.players.engine.choose import choose
from gametree.tree.errors import GameTreeError

DEPTHS = (1, 2, 4, 6)


def ladder(
    game: Game, *, evaluate: Evaluation | None = None
) -> dict[str, str | Callable[..., Any]]:
    """Five opponents by name, the weakest first: a random player, then ever deeper searches.

    They search with `evaluate`, by default the game's own. None of them looks at the clock, so
    each is as strong on one computer as on another.

    >>> import gametree as gt
    >>> list(gt.ladder(gt.games.Othello()))
    ['random', 'depth 1', 'depth 2', 'depth 4', 'depth 6']
    """
    rules = Rules(game)
    evaluate = getattr(rules, "evaluate", None) if evaluate is None else evaluate
    if evaluate is None:
        raise GameTreeError(
            f"{rules.name} has no evaluation of its own. Give one: gt.ladder(game, evaluate=…)."
        )
    check_evaluation(evaluate)
    searches = {f"depth {n}": partial(choose, depth=n, evaluate=evaluate) for n in DEPTHS}
    return {"random": "random", **searches}
