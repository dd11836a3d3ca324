"""The tools that other tests lean on."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

COUNTER = '''
import anywidget, traitlets
class Counter(anywidget.AnyWidget):
    _esm = """export default { render({model, el}) {
        const button = el.appendChild(document.createElement("button"));
        const paint = () => button.textContent = `count ${model.get("count")}`;
        button.onclick = () => { model.set("count", model.get("count") + 1); model.save_changes() };
        button.ondblclick = () => { throw Error("broken on purpose") };
        model.on("change:count", paint);
        paint();
    }}"""
    count = traitlets.Int().tag(sync=True)
counter = Counter()
counter
'''


def test_an_error_in_a_widget_is_noticed_in_notebook_7(lab):
    notebook = lab.open([COUNTER], app="notebook")
    notebook.output(0).get_by_role("button", name="count").dblclick()
    notebook.wait_for("counter.count", "2")
    with pytest.raises(AssertionError, match="broken on purpose"):
        lab.reset()
    assert lab.server.request("GET", "api/kernels") == []


SKIPPERS = """
def test_program(program): program("no-such-program")
def test_browser(browser): pass
def test_shared(shared): pass
"""


@pytest.mark.parametrize(
    ("ci", "summary"), [("", "3 skipped"), ("true", "1 failed, 1 skipped, 1 e")]
)
def test_in_ci_only_the_outside_cases_may_be_missing(tmp_path, ci, summary):
    tests = tmp_path / "checkout" / "tests"
    tests.mkdir(parents=True)
    for name in ("conftest.py", "lab.py"):
        shutil.copy(Path(__file__).parents[1] / name, tests)
    (tests / "test_skippers.py").write_text(SKIPPERS)
    environment = os.environ | {"CI": ci, "GAMETREE_BROWSER": "no-such-browser"}
    command = [sys.executable, "-m", "pytest", "-q"]
    done = subprocess.run(command, cwd=tests, env=environment, capture_output=True, text=True)
    assert summary in done.stdout.splitlines()[-1]
