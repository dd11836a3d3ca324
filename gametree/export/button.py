"""The stepper's Export button. The file goes to the browser, so that it works on JupyterHub too."""

import re
import time
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import traitlets

from gametree.draw.options import Look
from gametree.draw.scene import Frame
from gametree.export.save import FORMATS, files_of, numbered
from gametree.export.storyboard import Storyboard
from gametree.files import to_zip
from gametree.search.trace import Trace
from gametree.stepper.channel import Reply, Request
from gametree.stepper.front_end import STEPPER_SCRIPT, front_end
from gametree.stepper.widget import Stepper
from gametree.tree.errors import check_choice

MENU = [(suffix, f"{kind.name} ({suffix})") for suffix, kind in FORMATS.items()]
_REPORT_EVERY = 0.3  # seconds
EXPORT_FILES = [Path(__file__).with_name(name) for name in ("exporting.js", "exporting.css")]


class ExportingStepper(Stepper):
    """A stepper with the Export button."""

    _esm, _css = front_end("renderStepper", STEPPER_SCRIPT, *EXPORT_FILES)
    _formats = traitlets.List(MENU).tag(sync=True)

    def _answer(self, request: Request) -> Reply:
        if request.action != "export":
            return super()._answer(request)
        given = request.given
        panes = range(len(self._traces)) if given["pane"] is None else [given["pane"]]
        stop = given.get("stop")
        shown = [self._frames(pane, given["steps"])[stop] for pane in panes if stop is not None]
        traces = [self._traces[pane] for pane in panes]
        return answer_export(request, traces, self._look, self._toggled, shown)


def answer_export(
    request: Request,
    traces: Sequence[Trace],
    look: Look,
    toggled: Collection[str],
    shown: Sequence[Frame],
) -> Reply:
    """The file that was asked for, as the view that asked now shows the searches.

    `shown` is the frame on screen of each, if only that step is wanted.
    """

    def counted(steps: Sequence[Any]) -> Iterator[Any]:
        reported = time.monotonic()
        for done, step in enumerate(steps):
            if time.monotonic() - reported > _REPORT_EVERY:
                request.report(f"Step {done} of {len(steps)}…")
                reported = time.monotonic()
            yield step

    request.report("Exporting…")
    given = request.given
    check_choice("suffix", given["suffix"], FORMATS)
    steps = look.steps if given["steps"] == "chosen" else given["steps"]
    code = given.get("showCode", False) and any(trace.is_searched for trace in traces)
    look = replace(look, steps=steps, hide_unread=given["hideUnread"], code=code, width=None)
    if shown:
        look = replace(look, steps="fine")
    if given["pane"] is not None and isinstance(look.title, tuple):
        look = replace(look, title=look.title[given["pane"]])
    first, second = traces[0], traces[1] if len(traces) > 1 else None
    story = Storyboard(first, look, toggled=toggled, counted=counted, beside=second, shown=shown)
    name, content = _download(story, given["suffix"])
    return {"name": name, "warnings": story.warnings, "buffers": [content]}


def _download(story: Storyboard, suffix: str) -> tuple[str, bytes]:
    words = re.findall(r"\w+", story.trace.tree.graph.get("title", "").lower())
    stem = "-".join(words)[:60] or story.trace.settings.algorithm or "tree"
    files = files_of(story, suffix)
    if len(files) == 1:
        return stem + suffix, files[0]
    named = numbered(Path(stem + suffix), files)
    return f"{stem}.zip", to_zip({path.name: content for path, content in named.items()})
