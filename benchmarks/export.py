"""All coarse steps of the 27-leaf tree in each format, against running `dot` once a step.

    python benchmarks/export.py [FOLDER]

With the FOLDER of another checkout, such as the last release, it is measured against that instead.

Times are CPU seconds, `dot`'s own included, and the least of up to five runs. Ours cover the
search, layout, narration, the embedded font and writing. Only imports and prepared fonts
carry over between runs. `dot` is handed finished source, with the nodes already placed.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

import gametree as gt

RUNS, PATIENCE = 5, 5  # slow formats stop after this many seconds
FORMATS = (".pptx", ".pdf", ".tex", ".html", ".svg", ".png", ".gif", ".dot")


def forget():
    """Empty the package's caches of results. Those with no size limit hold files and fonts."""
    for name, module in list(sys.modules.items()):
        for member in vars(module).values() if name.startswith("gametree") else ():
            if isinstance(member, type(cache(int))) and member.cache_info().maxsize:
                member.cache_clear()
    if typeset := sys.modules.get("gametree.export.typeset"):  # an older checkout has none
        typeset.free_memory()


def clock():
    if os.name == "nt":  # Windows does not count a child's time
        return time.perf_counter()
    return time.process_time() + sum(os.times()[2:4])


def seconds(work):
    times = []
    while len(times) < RUNS and sum(times) < PATIENCE:
        forget()
        start = clock()
        work()
        times.append(clock() - start)
    return min(times)


def fresh_trace():
    return gt.alphabeta(gt.load("16-of-27"))


def save(folder, suffix):
    return lambda: gt.save(fresh_trace(), Path(folder, "ours" + suffix), steps="coarse")


def every_format():
    with tempfile.TemporaryDirectory() as folder:
        return {suffix: seconds(save(folder, suffix)) for suffix in FORMATS}


def against(checkout):
    command = [sys.executable, __file__, "--json"]
    other = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": checkout})
    ours = every_format()
    for suffix, theirs in json.loads(other).items():
        print(
            f"{suffix:6}{ours[suffix]:7.3f} s {ours[suffix] / theirs:5.2f} × that checkout's time"
        )


def against_dot():
    dot = shutil.which("dot") or sys.exit("This needs Graphviz's dot program on PATH.")
    trace = fresh_trace()
    sources = [gt.to_graphviz(trace[step]).source.encode() for step in trace.coarse]
    with tempfile.TemporaryDirectory() as folder:

        def run_dot():
            for step, source in enumerate(sources):
                command = [dot, "-Tsvg", "-o", Path(folder, f"dot{step}.svg")]
                subprocess.run(command, input=source, check=True)

        baseline = seconds(run_dot)
        times = {}
        print(f"{len(sources)} steps\n{'dot -Tsvg, once a step':24}{baseline:7.3f} s")
        for suffix in FORMATS:
            taken = times[suffix] = seconds(save(folder, suffix))
            print(
                f"{'gt.save to ' + suffix:24}{taken:7.3f} s {baseline / taken:6.1f} × dot's speed"
            )
    print(f"The PDF takes {times['.pdf'] / times['.svg']:.1f} times as long as the SVGs.")


if __name__ == "__main__":
    if sys.argv[1:] == ["--json"]:
        print(json.dumps(every_format()))
    else:
        against(sys.argv[1]) if sys.argv[1:] else against_dot()
