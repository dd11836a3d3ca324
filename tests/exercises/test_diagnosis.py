"""The first part of the run in benchmarks/diagnosis.py."""

import runpy
from pathlib import Path

BENCHMARK = Path(__file__).parents[2] / "benchmarks" / "diagnosis.py"


def test_marking_and_diagnosis_on_random_trees():
    tally = runpy.run_path(str(BENCHMARK))["measure"](120)
    assert tally["right answers"] > 900 and tally["mistakes shown"] > 3000
    assert tally["right answers marked wrongly"] == tally["wrong answers marked wrongly"] == 0
    assert tally["mistakes not named"] == 0
    assert tally["slips in pruned named"] < 0.15 * tally["slips in pruned"]
