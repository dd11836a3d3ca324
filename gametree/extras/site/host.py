"""What stands in for Jupyter: it carries messages between the browser, widgets and pages.

web/python.js is the other end.
"""

import json
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pkgutil import resolve_name
from typing import Any, Protocol

import comm
from ipywidgets.widgets import widget
from tqdm import tqdm

from gametree.draw import graphviz_layout
from gametree.rewording import reword
from gametree.tree.errors import GameTreeError

_FORMATS = (".svg", ".tex", ".html")  # the others need matplotlib, lxml or pygraphviz
_UNEXPECTED = "Something went wrong inside this page, and that could not be done."


class Controller(Protocol):
    """The Python of one page. It is made with the page's `data`.

    Its script's `call("open", {a: 1})` runs `on_open(a=1)`, which may return a dict as the reply.
    """

    def state(self) -> dict[str, Any]:
        """JSON, which is sent to the page's script whenever a message has changed it."""


class _Link:
    """One widget's line to its model in the browser: as much of a comm as ipywidgets uses."""

    def __init__(self, host: "Host", comm_id: str, data: dict[str, Any]) -> None:
        self._host, self.comm_id = host, comm_id
        if formats := data["state"].get("_formats"):
            data["state"]["_formats"] = [pair for pair in formats if pair[0] in _FORMATS]
        host.post({"kind": "comm_open", "id": comm_id, "data": data})

    def on_msg(self, listener: Callable[[Any], None]) -> None:
        self._host.listeners[self.comm_id] = listener

    def send(self, data: dict[str, Any], buffers: list[bytes] | None = None) -> None:
        self._host.post({"kind": "comm_msg", "id": self.comm_id, "data": data}, buffers)

    def close(self) -> None:
        self._host.listeners.pop(self.comm_id, None)
        self._host.post({"kind": "comm_close", "id": self.comm_id})


class Host:
    def __init__(self, pages: dict[str, Any], send: Callable[..., None], life: int = 1) -> None:
        """`pages` gives each one's `controller` and `data`. `life` counts the starts of Python."""
        self._pages, self._send = pages, send
        self._controllers: dict[str, Controller] = {}
        self.listeners: dict[str, Callable[[Any], None]] = {}
        self._states: dict[str, str] = {}
        # Not random, so that the first page can be worked out beforehand.
        self._ids = (f"site-{life}-{number}" for number in count(1))

    def post(self, message: dict[str, Any], buffers: list[bytes] | None = None) -> None:
        self._send(json.dumps(message, separators=(",", ":")), buffers or [])

    def receive(self, text: str) -> None:
        """Take one message, and give it one reply, whatever happens."""
        message = json.loads(text)
        with self._hosting():
            try:
                reply = self._answer(message) or {}
            except GameTreeError as error:
                reply = {"error": reword(error, {})}
            except Exception:
                traceback.print_exc()
                reply = {"error": _UNEXPECTED}
            for name, controller in self._controllers.items():
                state = controller.state()
                if self._states.get(name) != (said := json.dumps(state)):
                    self._states[name] = said
                    self.post({"kind": "state", "page": name, "data": state})
        buffers = reply.pop("buffers", None)
        self.post({"kind": "reply", "data": reply}, buffers)

    def _answer(self, message: dict[str, Any]) -> Any:
        if "id" in message:
            if listener := self.listeners.get(message["id"]):
                listener({"content": {"data": message["data"]}, "buffers": []})
            return None
        name = message["page"]
        if name not in self._controllers:
            page = self._pages[name]
            self._controllers[name] = resolve_name(page["controller"])(page["data"])
        return getattr(self._controllers[name], f"on_{message['action']}")(**message["given"])

    @contextmanager
    def _hosting(self) -> Iterator[None]:
        def link(*_: Any, **options: Any) -> Any:
            return _Link(self, next(self._ids), options["data"])

        usual, comm.create_comm = comm.create_comm, link
        try:
            yield
        finally:
            comm.create_comm = usual


def start(
    pages: str, life: int, send: Callable[..., None], dot: Callable[[str], str]
) -> Callable[..., None]:
    """The worker calls this once. `dot` lays out DOT, and returns Graphviz's JSON."""

    def coordinates(source: str) -> dict[str, float]:
        nodes = json.loads(dot(source))["objects"]
        return {node["name"]: float(node["pos"].split(",")[0]) for node in nodes}

    graphviz_layout.coordinates = coordinates
    tqdm.monitor_interval = 0  # it would start a thread
    # No trait holds bytes, and looking through a scene for some takes a sixth of an edit's time.
    widget._remove_buffers = lambda state: (state, [], [])
    return Host(json.loads(pages), send, life).receive
