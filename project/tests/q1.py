"""Question 1: minimax."""

from otter.test_files import test_case

import gametree as gt

OK_FORMAT = False
name = "q1"

# In these trees a player moves twice in a row.
TREES = [
    "max(min(min(6, 2), min(7, 5)), min(min(4, 9), min(8, 3)))",
    "max(max(1, min(8, 5)), min(6, min(9, 4), max(2, max(7, 3))))",
]


@test_case(name="minimax: the right value", points=3)
def test_value(minimax):
    assert minimax, "minimax is not defined. Check that its cell runs."
    feedback = gt.check_code(minimax, "minimax", save=False)
    assert feedback.correct, feedback.message


@test_case(name="minimax: any turns", points=1)
def test_any_turns(minimax):
    assert minimax, "minimax is not defined. Check that its cell runs."
    feedback = gt.check_code(minimax, "minimax", trees=TREES, save=False)
    assert feedback.correct, feedback.message
