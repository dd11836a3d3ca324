"""Adversarial search, taught with pictures that move.

>>> import gametree as gt
>>> gt.alphabeta(gt.build([[3, 12, 8], [2, 4, 6], [14, 5, 2]])).pruned
['L5', 'L6']
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gametree import games
from gametree.engine.choose import choose
from gametree.engine.compare import compare
from gametree.engine.ladder import ladder
from gametree.errors import GameTreeError
from gametree.exercises.code import check_code
from gametree.exercises.generate import random_tree
from gametree.exercises.progress import progress
from gametree.exercises.questions import exercise
from gametree.search.alphabeta import alphabeta
from gametree.search.leaf_x import when_best, when_pruned
from gametree.search.maxn import maxn
from gametree.search.mcts import mcts
from gametree.search.minimax import expectiminimax, minimax
from gametree.search.trace import Trace
from gametree.solving.features import Features
from gametree.solving.learning import fit, self_play
from gametree.solving.matches import match
from gametree.solving.policies import policy, policy_value, strategy
from gametree.solving.solution import solve
from gametree.solving.tournament import tournament
from gametree.trees.build import build, load
from gametree.trees.tree import GameTree
from gametree.wording import spell_out_on_stdout

if TYPE_CHECKING:
    from gametree.draw.dot import to_graphviz
    from gametree.draw.plots import plot
    from gametree.export.save import save
    from gametree.export.worksheet import worksheet
    from gametree.homework.student import assignment
    from gametree.widgets.board.widget import play
    from gametree.widgets.show import show

spell_out_on_stdout()

# These are slow to load, most for their Graphviz, matplotlib or widgets, so they wait to be used.
_LAZY = {
    "to_graphviz": "draw.dot",
    "plot": "draw.plots",
    "save": "export.save",
    "worksheet": "export.worksheet",
    "assignment": "homework.student",
    "play": "widgets.board.widget",
    "show": "widgets.show",
}

__all__ = [
    "Features",
    "GameTree",
    "GameTreeError",
    "Trace",
    "alphabeta",
    "assignment",
    "build",
    "check_code",
    "choose",
    "compare",
    "exercise",
    "expectiminimax",
    "fit",
    "games",
    "ladder",
    "load",
    "match",
    "maxn",
    "mcts",
    "minimax",
    "play",
    "plot",
    "policy",
    "policy_value",
    "progress",
    "random_tree",
    "save",
    "self_play",
    "show",
    "solve",
    "strategy",
    "to_graphviz",
    "tournament",
    "when_best",
    "when_pruned",
    "worksheet",
]


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'gametree' has no attribute {name!r}")
    return getattr(import_module(f"gametree.{_LAZY[name]}"), name)


def __dir__() -> list[str]:
    return __all__
