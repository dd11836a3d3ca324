"""The stepper beside the usual way: an ipywidgets slider that has Graphviz redraw each step.

Run it with `python benchmarks/stepping.py`. It needs the test extra, Chromium and `dot`.
"""

import gc
import random
import statistics
import sys
import time
import tracemalloc
from itertools import pairwise
from pathlib import Path

import gametree as gt

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from lab import open_browser, open_lab
from players import holding, press

PRESSES = 20
SET_UP = """
import random, graphviz, ipywidgets, gametree as gt
from IPython.display import SVG, display
random.seed(1)
trace = gt.alphabeta(gt.build([random.randrange(100) for _ in range(3**{depth})], branching=3))
"""
# The steps are worked out beforehand, so that the usual way pays only for drawing.
USUAL = """
steps = [trace[i] for i in range(24)]
def draw(step):
    graph = graphviz.Digraph(graph_attr={"ordering": "out", "label": f"step {step}."})
    for node, data in steps[step].nodes(data=True):
        shape = {"max": "triangle", "min": "invtriangle", "leaf": "box"}[data["kind"]]
        graph.node(node, str(data.get("value", "")), shape=shape)
    graph.edges(steps[step].edges)
    display(SVG(graph.pipe("svg")))
ipywidgets.interact(draw, step=ipywidgets.IntSlider(0, 0, 23));
"""
# From the key going down to the frame after the one in which the page holds the new step.
WATCH = """([holder, selector, wanted]) => {
  window.timing = new Promise((resolve, reject) => window.addEventListener("keydown", (event) => {
    setTimeout(reject, 30000, Error(`Never painted: ${wanted}`));
    const look = () => {
      const found = holder.querySelector(selector);
      const text = found?.src?.slice(0, 1500).replaceAll("%20", " ") ?? found?.textContent;
      if (!text?.includes(wanted)) return requestAnimationFrame(look);
      setTimeout(() => resolve(performance.now() - event.timeStamp));
    };
    requestAnimationFrame(look);
  }, { once: true, capture: true }));
}"""


def key_to_paint(notebook, cell, focus, selector, wanted):
    output, times = notebook.output(cell), []
    output.locator(focus).scroll_into_view_if_needed()
    output.locator(focus).focus()
    for step in range(1, PRESSES + 1):
        notebook.page.wait_for_timeout(200)
        notebook.page.evaluate(WATCH, [output.element_handle(), selector, wanted.format(step)])
        notebook.page.keyboard.press("ArrowRight")
        times.append(notebook.page.evaluate("window.timing"))
    return statistics.median(times)


def race():
    print("Key press to paint, median of", PRESSES)
    with open_lab() as lab:
        for depth, view in ((2, "whole"), (6, "whole"), (6, "line")):
            shown = f"gt.show(trace, steps='fine', view='{view}')"
            cells = [SET_UP.format(depth=depth), shown, USUAL]
            notebook = lab.open(cells, size=(1280, 720), fresh=True)
            usual = key_to_paint(notebook, 2, ".noUi-handle", "img", "step {}.")
            # With the kernel asleep, a step that needed it would never be painted.
            notebook.page.evaluate(
                "void jupyterapp.shell.currentWidget.sessionContext.session.kernel"
                ".requestExecute({code: 'import time; time.sleep(600)'})"
            )
            ours = key_to_paint(notebook, 1, ".gt-player", ".gt-position", "{} /")
            print(
                f"{(3 ** (depth + 1) - 1) // 2:>6,} nodes, view={view}: "
                f"stepper {ours:.0f} ms (kernel busy), "
                f"slider and dot {usual:.0f} ms, {usual / ours:.1f} times faster"
            )
            lab.reset()


def work_per_step():
    """CPU time of the page's own thread, which other work on the machine hardly changes."""
    print("Script, layout and paint for a step at 1,093 nodes, as a share of a 60 Hz frame")
    random.seed(1)
    trace = gt.alphabeta(gt.build([random.randrange(100) for _ in range(3**6)], branching=3))
    with open_browser() as browser:
        for view in ("whole", "line"):
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.set_content(holding(gt.show(trace, steps="fine", view=view, step=500)))
            session, used = page.context.new_cdp_session(page), []
            session.send("Performance.enable", {"timeDomain": "threadTicks"})
            for _ in range(102):
                press(page, "ArrowRight")
                metrics = session.send("Performance.getMetrics")["metrics"]
                used += [each["value"] for each in metrics if each["name"] == "TaskDuration"]
            shares = sorted(60 * (after - before) for before, after in pairwise(used[1:]))
            print(f"view={view}: median {shares[50]:.2f}, 95th of 100 {shares[94]:.2f}")


def growth():
    print("To trace and show a tree with every node drawn, then as it starts by default")
    gt.show(gt.alphabeta(gt.load("bins")))._repr_mimebundle_()
    for name, options in (("unfolded", {"fold": 9, "view": "whole"}), ("default", {})):
        costs = []
        for branching in ([10, 10, 9], [10, 10, 10, 9]):
            random.seed(1)
            leaves = [random.randrange(100) for _ in range(9 * 10 ** (len(branching) - 1))]
            tree = gt.build(leaves, branching=branching)

            def work(tree=tree, options=options):
                gc.collect()
                start = time.process_time()
                gt.show(gt.minimax(tree), **options).close()
                return time.process_time() - start

            seconds = min(work() for _ in range(3))
            tracemalloc.start()
            work()
            costs.append((len(tree), seconds, tracemalloc.get_traced_memory()[1] / 1e6))
            tracemalloc.stop()
            print("{:>9}: {:>6,} nodes, {:.2f} s, {:.0f} MB".format(name, *costs[-1]))
        ratios = (big / small for small, big in zip(*costs, strict=True))
        print(
            "{:>9}: {:.1f} × the nodes, {:.1f} × the time, {:.1f} × the memory".format(
                name, *ratios
            )
        )


if __name__ == "__main__":
    race()
    work_per_step()
    growth()
