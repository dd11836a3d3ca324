"""Fixtures for the whole suite: outside programs, a browser, and a real JupyterLab."""

import os
import shutil
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from lab import find_browser, open_browser, open_lab

SHARED = Path(__file__).resolve().parents[2] / "shared"
NO_SHARED = "The optional folder of outside cases, ../shared, is absent."

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
# A run in the background starts with Ctrl+C ignored, and some tests press it.
signal.signal(signal.SIGINT, signal.default_int_handler)


def _fail_a_skip_in_ci(report):
    if os.environ.get("CI", "").lower() not in ("true", "1"):
        return report
    if report.skipped and not hasattr(report, "wasxfail"):
        reason = report.longrepr[2]
        if NO_SHARED not in reason:  # no clone has that folder, so nothing can install it
            report.outcome = "failed"
            report.longrepr = f"In CI a skip is a failure. {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _fail_a_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _fail_a_skip_in_ci((yield))


@pytest.fixture(scope="session")
def shared():
    """The folder of outside cases beside the checkout."""
    if not SHARED.is_dir():
        pytest.skip(NO_SHARED)
    return SHARED


@pytest.fixture(scope="session")
def program():
    """`program("pdflatex")` is that program's path. Without it, the test is skipped."""

    def find(name):
        return shutil.which(name) or pytest.skip(f"This test needs the program {name} on PATH.")

    return find


@pytest.fixture(scope="session")
def browser():
    """Playwright's handle on the Chromium, Chrome or Edge of this machine."""
    if not find_browser():
        pytest.skip("This test needs Chromium, Chrome or Edge, on PATH or in GAMETREE_BROWSER.")
    with open_browser() as browser:
        yield browser


@pytest.fixture
def page(browser):
    """A blank page. An uncaught error in its scripts fails the test."""
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        context.set_default_timeout(60_000)
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        yield page
    assert not errors, "\n".join(errors)


@pytest.fixture(scope="session")
def _lab_server(browser):
    with open_lab(browser) as lab:
        yield lab


@pytest.fixture
def lab(_lab_server):
    """A real JupyterLab (see lab.py). An uncaught error in a widget fails the test."""
    yield _lab_server
    _lab_server.reset()
