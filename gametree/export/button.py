"""The stepper's Export button. The file goes to the browser, so that it works on JupyterHub too."""

import re
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import traitlets

from gametree.draw.options import Look
from gametree.export.painters import FORMATS, FileOptions, paint
from gametree.export.storyboard import Search, search_storyboard
from gametree.files import to_zip
from gametree.search.trace import Trace
from gametree.stepper.channel import Reply, Request
from gametree.stepper.front_end import STEPPER_SCRIPT, front_end
from gametree.stepper.widget import Stepper
from gametree.tree.errors import check_choice

EXPORT_FILES = [Path(__file__).with_name(name) for name in ("exporting.js", "exporting.css")]
_MENU = [(suffix, f"{format.name} ({suffix})") for suffix, format in FORMATS.items()]
_REPORT_EVERY = 0.3  # seconds


class ExportingStepper(Stepper):
    """A stepper with the Export button, which saves the search as the view now shows it."""

    _esm, _css = front_end("renderStepper", STEPPER_SCRIPT, *EXPORT_FILES)
    _formats = traitlets.List(_MENU).tag(sync=True)

    def _answer(self, request: Request) -> Reply:
        if request.action != "export":
            return super()._answer(request)
        request.report("Exporting…")
        given, suffix = request.given, request.given["suffix"]
        check_choice("suffix", suffix, FORMATS)
        searches = self._searches_to_export(given)
        look = self._look_to_export(given, searches)
        zooms = FORMATS[suffix].zooms
        story = search_storyboard(searches, look, zooms=zooms, toggled=self._toggled)
        stem = _file_stem(searches[0].trace)
        options = FileOptions(partial(_report_progress, request))
        files, warnings = paint(story, Path(stem + suffix), options)
        if len(files) > 1:
            archive = to_zip({path.name: content for path, content in files.items()})
            return {"name": f"{stem}.zip", "warnings": warnings, "buffers": [archive]}
        return {"name": stem + suffix, "warnings": warnings, "buffers": list(files.values())}

    def _searches_to_export(self, given: dict[str, Any]) -> list[Search]:
        """The `pane` that was asked for, or both; with a `stop`, only its frame."""
        panes = range(len(self._traces)) if given["pane"] is None else [given["pane"]]
        if given.get("stop") is None:
            return [Search(self._traces[pane]) for pane in panes]
        return [
            Search(self._traces[pane], frame=self._frames(pane, given["steps"])[given["stop"]])
            for pane in panes
        ]

    def _look_to_export(self, given: dict[str, Any], searches: list[Search]) -> Look:
        """The stepper's look, with the switches of the view that asked."""
        code = given.get("showCode", False) and any(search.trace.is_searched for search in searches)
        look = replace(self._look, hide_unread=given["hideUnread"], code=code, width=None)
        if searches[0].frame:
            look = replace(look, steps="fine")
        elif given["steps"] != "chosen":
            look = replace(look, steps=given["steps"])
        if given["pane"] is not None and isinstance(look.title, tuple):
            look = replace(look, title=look.title[given["pane"]])
        return look


def _report_progress(request: Request, steps: Any) -> Iterator[Any]:
    last_report = time.monotonic()
    for done, step in enumerate(steps):
        if time.monotonic() - last_report > _REPORT_EVERY:
            request.report(f"Step {done} of {len(steps)}…")
            last_report = time.monotonic()
        yield step


def _file_stem(trace: Trace) -> str:
    words = re.findall(r"\w+", trace.tree.graph.get("title", "").lower())
    return "-".join(words)[:60] or trace.settings.algorithm or "tree"
