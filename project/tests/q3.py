"""Question 3: expectiminimax."""

from otter.test_files import test_case

import gametree as gt

OK_FORMAT = False
name = "q3"

# In these trees a player moves twice in a row.
TREES = [
    "max(min(min(6, 2), chance(1/4: 8, 3/4: 4)), chance(1/2: max(1, 9), 1/2: min(3, 5)))",
    "max(1, chance(1/3: chance(2, 10), 2/3: min(7, min(9, 4))))",
]


@test_case(name="expectiminimax: the right value", points=3)
def test_value(expectiminimax):
    assert expectiminimax, "expectiminimax is not defined. Check that its cell runs."
    feedback = gt.check_code(expectiminimax, "expectiminimax", save=False)
    assert feedback.correct, feedback.message


@test_case(name="expectiminimax: any turns", points=1)
def test_any_turns(expectiminimax):
    assert expectiminimax, "expectiminimax is not defined. Check that its cell runs."
    feedback = gt.check_code(expectiminimax, "expectiminimax", trees=TREES, save=False)
    assert feedback.correct, feedback.message
