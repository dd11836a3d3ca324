"""Progress bars that appear only when work is slow, and leave nothing behind."""

import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any, TypeVar

from tqdm import tqdm

T = TypeVar("T")
_PATIENCE = 0.5  # seconds before a bar appears


class _OutputLine(io.TextIOBase):
    """One line of a notebook's output, which each write replaces.

    tqdm's own notebook bar is a widget, and a saved notebook would keep it as "model not found".
    """

    encoding = "utf-8"

    def __init__(self) -> None:
        self._display: Any = None

    def write(self, text: str) -> int:
        line = {"text/plain": text.strip()} if text.strip() else {}
        if self._display:
            self._display.update(line, raw=True)
        elif line:
            self._display = sys.modules["IPython.display"].display(line, raw=True, display_id=True)
        return len(text)


def with_bar(items: Iterable[T], label: str, unit: str, wanted: bool = True) -> Iterator[T]:
    """The items, counted off in a notebook or a terminal; in a log or a pipe, silently."""
    shell = sys.modules["IPython"].get_ipython() if "IPython.display" in sys.modules else None
    where: dict[str, Any] = {"disable": None}
    if hasattr(shell, "kernel"):
        where = {"file": _OutputLine(), "ncols": 80}
    if not wanted:
        where = {"disable": True}
    with closing(tqdm(items, label, unit=f" {unit}", leave=False, delay=_PATIENCE, **where)) as bar:
        yield from bar
