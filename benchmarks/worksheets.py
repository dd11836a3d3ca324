"""The usual worksheets and keys: python benchmarks/worksheets.py [STUDENTS…]

It gives the time and peak memory of a worksheet and of an exam of four questions, for classes of
50, 250 and 1,000. Then it shows how alike 100 variants are. It needs Linux or macOS.
"""

import csv
import resource
import sys
import tempfile
import time
import warnings
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path

import gametree as gt
from gametree.exercises.mistakes import MISTAKES
from gametree.extras.homework.assign import assign

COMMONEST = ["no_deep_cuts", "cuts_only_at_min", "cuts_only_at_max"]
EXAM = """seed = 7
question = [
    { ask = ["value", "pruned"], points = 6, like = "3-12-8" },
    { ask = "window", points = 4, like = "exam" },
    { ask = ["values", "best_move"], points = 6, like = "exam-chance" },
    { ask = "order", points = 4, random = { branching = 2, depth = 3 } },
]
"""


def worksheet(folder, students):
    gt.worksheet(folder / "a.pdf", variants=students)


def exam(folder, students):
    (folder / "a.toml").write_text(EXAM, encoding="utf-8")
    with warnings.catch_warnings(action="ignore"):  # that such small trees hide some mistakes
        assign(folder / "a.toml", folder / "a.pdf", students, "a4")


def measure(write, students):
    """Seconds of CPU, peak megabytes, and the megabytes of the two PDFs."""
    with tempfile.TemporaryDirectory() as folder:
        cpu = time.process_time()
        write(Path(folder), students)
        cpu = time.process_time() - cpu
        size = sum(path.stat().st_size for path in Path(folder).glob("*.pdf"))
    unit = 1 if sys.platform == "darwin" else 1024
    return cpu, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6, size / 1e6


def alike(seed):
    with tempfile.TemporaryDirectory() as folder:
        key = gt.worksheet(Path(folder, "a.pdf"), variants=100, seed=seed, ask="value")[1]
        rows = csv.DictReader(key.with_suffix(".csv").read_text("utf-8-sig").splitlines())
    traces = [gt.alphabeta(gt.load(row["code"])) for row in rows]
    move = max(Counter(trace.best_child for trace in traces).values())
    cuts = max(Counter(tuple(trace.pruned) for trace in traces).values())
    apart = max(abs(len(trace.evaluated) - len(traces[0].evaluated)) for trace in traces)
    tested = sum(all(MISTAKES[m].shows(t.tree, t.settings) for m in COMMONEST) for t in traces)
    return f"{seed:4} {move:13}% {cuts:14}% {apart:12} {tested:16}%"


def main():
    print("           students  CPU seconds  peak MB  PDFs MB")
    for write, students in product((worksheet, exam), map(int, sys.argv[1:] or (50, 250, 1000))):
        with ProcessPoolExecutor(1) as fresh:  # a process's peak can never be reset
            cpu, peak, size = fresh.submit(measure, write, students).result()
        print(f"{write.__name__:10} {students:8} {cpu:12.1f} {peak:8.0f} {size:8.1f}", flush=True)
    if not sys.argv[1:]:
        print("seed  one best move  one pruned set  reads apart  expose all three")
        for seed in range(3):
            print(alike(seed), flush=True)


if __name__ == "__main__":
    main()
