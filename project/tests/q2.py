"""Question 2: alpha-beta."""

from otter.test_files import test_case

import gametree as gt

OK_FORMAT = False
name = "q2"

# In these trees a player moves twice in a row.
TREES = [
    "max(min(min(6, 2), min(7, 5)), min(min(4, 9), min(8, 3)))",
    "max(max(1, min(8, 5)), min(6, min(9, 4), max(2, max(7, 3))))",
]


@test_case(name="alphabeta: the right value, with some pruning", points=2)
def test_value(alphabeta):
    assert alphabeta, "alphabeta is not defined. Check that its cell runs."
    feedback = gt.check_code(alphabeta, "alphabeta", save=False)
    assert feedback.score >= 0.5, feedback.message


@test_case(name="alphabeta: exactly the right leaves", points=3)
def test_leaves(alphabeta):
    assert alphabeta, "alphabeta is not defined. Check that its cell runs."
    feedback = gt.check_code(alphabeta, "alphabeta", save=False)
    assert feedback.correct, feedback.message


@test_case(name="alphabeta: any turns", points=1)
def test_any_turns(alphabeta):
    assert alphabeta, "alphabeta is not defined. Check that its cell runs."
    feedback = gt.check_code(alphabeta, "alphabeta", trees=TREES, save=False)
    assert feedback.correct, feedback.message
