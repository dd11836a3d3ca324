"""The core builds, searches, draws and steps through a tree with every other folder deleted."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

import gametree as gt

CORE = ("tree", "search", "draw", "stepper")
LECTURE = """
import json
import gametree as gt

tree = gt.build([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
trace = gt.alphabeta(tree)
stepper = gt.show(trace, labels="window")
try:
    gt.build("max(3, 5)")
except gt.GameTreeError as error:
    refusal = str(error)
print(json.dumps({
    "package": gt.__file__,
    "pruned": trace.pruned,
    "example": gt.expectiminimax(gt.load("bins-coin")).best_move,
    "picture": trace[-1]._repr_mimebundle_()[0],
    "outputs": list(trace._repr_mimebundle_()[0]),
    "state": stepper.get_state(),
    "refusal": refusal,
}))
"""
VIEW = """async (state) => {
  document.head.append(Object.assign(document.createElement("style"), { textContent: state._css }));
  const code = URL.createObjectURL(new Blob([state._esm], { type: "text/javascript" }));
  const model = { get: (key) => state[key], set() {}, save_changes() {}, on() {}, off() {} };
  (await import(code)).default.render({ model, el: document.body });
}"""


@pytest.fixture(scope="module")
def lecture(tmp_path_factory):
    folder = tmp_path_factory.mktemp("core")
    package = shutil.copytree(Path(gt.__file__).parent, folder / "gametree")
    for part in package.iterdir():
        if part.is_dir() and part.name not in CORE:
            shutil.rmtree(part)
    printed = subprocess.check_output(
        [sys.executable, "-c", LECTURE], cwd=folder, env=os.environ | {"PYTHONPATH": str(folder)}
    )
    results = json.loads(printed)
    assert Path(results["package"]).parent == package
    return results


def test_it_builds_searches_and_draws(lecture):
    assert (lecture["pruned"], lecture["example"]) == (["L5", "L6"], "C")
    assert "image/svg+xml" in lecture["picture"]["text/html"]
    assert "A is worth 3" in lecture["picture"]["text/plain"]
    assert "application/vnd.jupyter.widget-view+json" in lecture["outputs"]


def test_it_names_a_feature_that_is_missing(lecture):
    assert "gametree.formats" in lecture["refusal"]


def test_it_steps(lecture, page):
    page.evaluate(VIEW, lecture["state"])
    page.locator(".gt-player").press("End")
    expect(page.locator(".gt-player")).to_contain_text("after reading 7 of 9 leaves")
    expect(page.get_by_role("button", name="Export", include_hidden=True)).to_have_count(0)
