"""The web site's weight, its start beside bare Pyodide's, and an edit beside JupyterLab's.

Run it with `python benchmarks/site.py`. It needs the test extra, Chromium and npm.
"""

import gzip
import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from gametree.extras.site.build import write_site
from gametree.extras.site.pages import usual_pages
from gametree.extras.site.runtime import CDN, PINNED, fetch_runtime

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from lab import open_browser, open_lab
from sites import serving, settle

STARTS, EDITS = 5, 20
BARE = """<script>
const code = `import("${location.origin}/npm/PACKAGE/pyodide.mjs")
  .then(({ loadPyodide }) => loadPyodide()).then((python) => postMessage(python.runPython("1")))`;
new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })), { type: "module" })
  .onmessage = () => document.body.append(document.createElement("hr"));
</script><body>"""
LEAF = 'text[data-node="L1"][data-role$="value"] >> visible=true'
# From Enter going down to the frame after the one in which the leaf holds the new number.
WATCH = """(wanted) => {
  window.timing = new Promise((resolve) => addEventListener("keydown", (event) => {
    const look = () => {
      const texts = [...document.querySelectorAll('text[data-node="L1"]')];
      if (!texts.some((text) => text.textContent === wanted)) return requestAnimationFrame(look);
      setTimeout(() => resolve(performance.now() - event.timeStamp));
    };
    requestAnimationFrame(look);
  }, { once: true, capture: true }));
}"""


def build(www):
    """Both kinds of site, and a page of bare Pyodide. A folder stands in for the CDN."""
    for key, content in fetch_runtime().items():
        file = www / "npm" / PINNED[key].package / PINNED[key].path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    (www / "bare.html").write_text(BARE.replace("PACKAGE", PINNED["loader"].package))
    write_site(www / "copied", usual_pages())
    index = write_site(www / "cdn", usual_pages(), copies_runtime=False).paths[0]
    index.write_bytes(index.read_bytes().replace(CDN.encode(), b"/npm/"))


def first_visit(browser, url):
    """Seconds to the first picture, and until an edit that was made at once is painted."""
    with browser.new_context() as context:
        context.set_default_timeout(300_000)
        page = context.new_page()
        began = time.perf_counter()
        page.goto(url)
        page.wait_for_selector("hr, .gt-player", state="attached")
        shown = time.perf_counter() - began
        if "bare" not in url:
            page.locator(LEAF).click()
            page.keyboard.type("77\n")
            page.wait_for_selector('text[data-node="L1"]:text-is("77")', state="attached")
        return shown, time.perf_counter() - began


def megabytes(www, paths):
    """What a host that compresses its files would send for these requests."""
    total = 0
    for path in paths:
        file = www / path[1:] / "index.html" if path.endswith("/") else www / path[1:]
        if file.is_file():
            content = file.read_bytes()
            total += len(content if file.suffix == ".gz" else gzip.compress(content, 6))
    return total / 1e6


def edit_to_paint(page, value):
    page.bring_to_front()
    page.locator(LEAF).click()
    page.keyboard.type(value)
    page.wait_for_timeout(200)
    page.evaluate(WATCH, value)
    page.keyboard.press("Enter")
    return page.evaluate("window.timing")


def main():
    with TemporaryDirectory() as folder, serving(folder) as server, open_browser() as browser:
        build(www := Path(folder))
        times, weights = {"bare.html": [], "copied/": [], "cdn/": []}, {}
        for _ in range(STARTS):
            for path, own in times.items():
                server.asked = []
                own.append(first_visit(browser, f"{server.url}/{path}"))
                weights[path] = megabytes(www, server.asked)
        for path, own in times.items():
            shown, live = map(statistics.median, zip(*own, strict=True))
            pairs = zip(own, times["bare.html"], strict=True)
            ratio = statistics.median(mine[1] / bare[1] for mine, bare in pairs)
            print(
                f"{path:10} {weights[path]:.1f} MB gzipped, shows in {shown:.2f} s, "
                f"live in {live:.2f} s, {ratio:.2f} of bare Pyodide's start"
            )
        with open_lab(browser) as lab:
            cell = "import gametree as gt\ngt.show(gt.alphabeta(gt.load('3-12-8')))"
            notebook, site = lab.open([cell]), browser.new_page()
            site.goto(f"{server.url}/copied/#tree=3-12-8")
            settle(site)
            pages = (site, notebook.page)
            edits = [[edit_to_paint(page, str(20 + n)) for page in pages] for n in range(EDITS)]
        here, there = map(statistics.median, zip(*edits, strict=True))
        print(f"An edit paints in {here:.0f} ms; in JupyterLab, {there:.0f} ms: {here / there:.2f}")


if __name__ == "__main__":
    main()
