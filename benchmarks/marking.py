"""Marking a simulated class: python benchmarks/marking.py [STUDENTS [TREES…]]

It counts the planted misconceptions that are found, and those that are invented, with one to three
trees in the assignment. The students' answers come from tests/simulated_class.py.
"""

import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

import simulated_class
from gametree.extras.homework.mark import mark


def measure(students, trees, folder):
    text = simulated_class.assignment(trees)
    (folder / "in").mkdir()
    (folder / "hw.toml").write_text(text)
    planted = simulated_class.hand_in(text, folder / "in", students)
    start = time.process_time()
    marks, _ = mark(folder / "hw.toml", folder / "in", folder / "marks.csv", None, None)
    seconds, tally, missed = time.process_time() - start, Counter(), Counter()
    for result in marks.results:
        idea, slipped = planted[result.student]
        if idea:
            tally.update(["planted"])
            tally["found"] += idea in result.counted
            tally["shown as possible"] += idea in result.possible
            tally["taken for another"] += bool(set(result.counted) - {idea})
            missed[idea] += idea not in result.counted
        elif slipped:
            tally.update(["only slipped"])
            tally["invented"] += bool(result.counted)
    print(f"{students} students, {trees} trees, {seconds:.1f} CPU seconds: {dict(tally)}")
    print(f"    not counted: {dict(+missed)}", flush=True)


if __name__ == "__main__":
    students, *counts = map(int, sys.argv[1:] or [250])
    for trees in counts or (1, 2, 3):
        with tempfile.TemporaryDirectory() as folder:
            measure(students, trees, Path(folder))
