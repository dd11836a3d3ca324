"""Adversarial search, taught with pictures that move.

>>> import gametree as gt
>>> gt.alphabeta(gt.build([[3, 12, 8], [2, 4, 6], [14, 5, 2]])).pruned
['L5', 'L6']
"""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from gametree.console import spell_out_on_stdout
from gametree.search.alphabeta import alphabeta
from gametree.search.maxn import maxn
from gametree.search.minimax import expectiminimax, minimax
from gametree.search.trace import Trace
from gametree.tree.build import build, load
from gametree.tree.errors import GameTreeError
from gametree.tree.game_tree import GameTree
from gametree.tree.hooks import HOOKS

if TYPE_CHECKING:  # for editors and type checkers, which cannot follow _LAZY
    from gametree.exercises.code import check_code
    from gametree.exercises.generate import random_tree
    from gametree.exercises.progress import progress
    from gametree.exercises.questions import exercise
    from gametree.export.digraph import to_graphviz
    from gametree.export.save import save
    from gametree.extras import games
    from gametree.extras.editor.leaf_x import when_best, when_pruned
    from gametree.extras.editor.plots import plot
    from gametree.extras.homework.student import assignment
    from gametree.extras.homework.worksheet import worksheet
    from gametree.extras.mcts.search import mcts
    from gametree.extras.players.engine.choose import choose
    from gametree.extras.players.engine.compare import compare
    from gametree.extras.players.engine.ladder import ladder
    from gametree.extras.players.matches.match import match
    from gametree.extras.players.matches.tournament import tournament
    from gametree.extras.players.play.widget import play
    from gametree.extras.players.policies.features import Features
    from gametree.extras.players.policies.learning import fit, self_play
    from gametree.extras.players.policies.policy import policy, policy_value, strategy
    from gametree.extras.players.solving.solution import solve
    from gametree.stepper.show import show

spell_out_on_stdout()

# The module of each name that is loaded only when it is first used.
_LAZY = {
    "games": "extras",
    "save": "export.save",
    "to_graphviz": "export.digraph",
    "exercise": "exercises.questions",
    "progress": "exercises.progress",
    "random_tree": "exercises.generate",
    "check_code": "exercises.code",
    "when_best": "extras.editor.leaf_x",
    "when_pruned": "extras.editor.leaf_x",
    "plot": "extras.editor.plots",
    "mcts": "extras.mcts.search",
    "assignment": "extras.homework.student",
    "worksheet": "extras.homework.worksheet",
    "choose": "extras.players.engine.choose",
    "compare": "extras.players.engine.compare",
    "ladder": "extras.players.engine.ladder",
    "Features": "extras.players.policies.features",
    "fit": "extras.players.policies.learning",
    "self_play": "extras.players.policies.learning",
    "match": "extras.players.matches.match",
    "policy": "extras.players.policies.policy",
    "policy_value": "extras.players.policies.policy",
    "strategy": "extras.players.policies.policy",
    "solve": "extras.players.solving.solution",
    "tournament": "extras.players.matches.tournament",
    "play": "extras.players.play.widget",
    "show": "stepper.show",
}

# What the features add to the core. See tree/hooks.py.
HOOKS.update(
    coordinates="gametree.draw.graphviz_layout:coordinates",
    read_tree="gametree.formats.read:read_tree",
    load_tree="gametree.formats.read:load_tree",
    is_name="gametree.formats.read:is_name",
    read_theme="gametree.formats.theme:read_theme",
    merged_graph="gametree.extras.games.merged_graph:merged_graph",
    board_in_dot="gametree.extras.games.merged_graph:board_in_dot",
    to_png="gametree.export.mpl:to_png",
    exporting_stepper="gametree.export.button:ExportingStepper",
    editing_stepper="gametree.extras.editor.widget:EditableStepper",
    is_game="gametree.extras.games.adapters:is_game",
    grow="gametree.extras.games.grow:grow",
    draw_board="gametree.extras.games.board_picture:board_in_node",
)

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
    place = "gametree.extras.games" if name == "games" else f"gametree.{_LAZY[name]}:{name}"
    globals()[name] = resolve_name(place)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
