"""Setting questions, for the tests of exercises."""

import gametree as gt

ASKS = ["value", "values", "best_move", "pruned", "order", "window", "windows", "bound", "reorder"]
ASKS += ["x_pruned", "x_best", "next_step", "construct"]


def ask(tree, what, **options):
    """An exercise that is not saved, on a tree or on anything that `gt.build` reads."""
    tree = tree if isinstance(tree, gt.GameTree) else gt.build(tree)
    return gt.exercise(tree, what, save=False, **options)
