"""Adversarial search, taught with pictures that move.

>>> import gametree as gt
>>> gt.alphabeta(gt.build([[3, 12, 8], [2, 4, 6], [14, 5, 2]])).pruned
['L5', 'L6']
"""

import lazy_loader

import gametree.search.alphabeta  # each search registers itself when it is imported
import gametree.search.maxn
import gametree.search.minimax  # noqa: F401
from gametree.console import spell_out_on_stdout
from gametree.tree.hooks import HOOKS

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)  # see __init__.pyi
spell_out_on_stdout()

# What the features add to the core. See tree/hooks.py.
HOOKS.update(
    coordinates="gametree.draw.graphviz_layout:coordinates",
    read_tree="gametree.formats.read:read_tree",
    load_tree="gametree.formats.read:load_tree",
    is_name="gametree.formats.read:is_name",
    read_theme="gametree.formats.theme:read_theme",
    merged_graph="gametree.extras.games.merged_graph:merged_graph",
    board_in_dot="gametree.extras.games.merged_graph:board_in_dot",
    to_png="gametree.export.typeset:preview_png",
    exporting_stepper="gametree.export.button:ExportingStepper",
    editing_stepper="gametree.extras.editor.widget:EditableStepper",
    is_game="gametree.extras.games.adapters:is_game",
    grow="gametree.extras.games.grow:grow",
    draw_board="gametree.extras.games.board_picture:board_in_node",
)
