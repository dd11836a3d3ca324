"""What stands in for Jupyter: it carries messages between the browser, widgets and pages.

web/python.js is the other end.
"""

import json
import traceback
from collections.abc import Callable
from itertools import count
from pkgutil import resolve_name
from typing import Any

import comm
from tqdm import tqdm

from gametree.rewording import reword
from gametree.tree.errors import GameTreeError
from gametree.tree.hooks import HOOKS

_FORMATS = (".svg", ".tex", ".html")  # the others need Typst, lxml or pygraphviz


class _Comm:
    """One widget's line to its model in the browser: as much of a comm as ipywidgets uses."""

    def __init__(self, host: "Host", comm_id: str) -> None:
        self._host, self.comm_id = host, comm_id

    def on_msg(self, listener: Callable[[Any], None]) -> None:
        self._host.listeners[self.comm_id] = listener

    def send(self, data: dict[str, Any], buffers: list[bytes] | None = None) -> None:
        self._host.post("comm_msg", self.comm_id, data, buffers)

    def close(self) -> None:
        self._host.listeners.pop(self.comm_id, None)
        self._host.post("comm_close", self.comm_id, {})


class Host:
    """The Python of a whole site. It makes each page's controller when that is first called.

    A controller is made with its page's `data`. The script's `call("open", {a: 1})` runs its
    `on_open(a=1)`, which may return a dict. Its `state()` is sent whenever that has changed.
    """

    def __init__(self, pages: dict[str, Any], send: Callable[..., None], life: int = 1) -> None:
        """`pages` gives each page's `controller` and `data`. `life` counts the starts of Python."""
        self._pages, self._send = pages, send
        self.controllers: dict[str, Any] = {}
        self.listeners: dict[str, Callable[[Any], None]] = {}
        self._states: dict[str, str] = {}  # the latest of each page, as JSON
        # The ids are not random, so that the first page can be worked out while a site is built.
        self._ids = (f"site-{life}-{number}" for number in count(1))

    def post(self, kind: str, to: str, data: Any, buffers: list[bytes] | None = None) -> None:
        """Send a message to the browser. `to` is a widget's id or a page's name."""
        text = json.dumps({"kind": kind, "to": to, "data": data}, separators=(",", ":"))
        self._send(text, buffers or [])

    def receive(self, text: str) -> None:
        """Take one message from the browser, and give it one reply, whatever happens."""
        # This is how the comm package lets a kernel say where new widgets are to connect.
        usual, comm.create_comm = comm.create_comm, self._open_comm
        try:
            reply = self._reply_to(json.loads(text))
            for name, controller in self.controllers.items():
                state = controller.state()
                if state and json.dumps(state) != self._states.get(name):
                    self._states[name] = json.dumps(state)
                    self.post("state", name, state)
        finally:
            comm.create_comm = usual
        self.post("reply", "", reply or {})

    def _reply_to(self, message: dict[str, Any]) -> Any:
        try:
            return self._deliver(message)
        except GameTreeError as error:
            return {"error": reword(error, {})}
        except Exception:
            traceback.print_exc()
            return {"error": "Something went wrong inside this page, and that could not be done."}

    def _deliver(self, message: dict[str, Any]) -> Any:
        if "id" in message:
            if listener := self.listeners.get(message["id"]):
                listener({"content": {"data": message["data"]}, "buffers": []})
            return None
        name = message["page"]
        if name not in self.controllers:
            page = self._pages[name]
            self.controllers[name] = resolve_name(page["controller"])(page["data"])
        return getattr(self.controllers[name], f"on_{message['action']}")(**message["given"])

    def _open_comm(self, *_: Any, **options: Any) -> Any:
        traits = options["data"]["state"]
        if "_formats" in traits:  # the menu of an Export button
            traits["_formats"] = [item for item in traits["_formats"] if item[0] in _FORMATS]
        line = _Comm(self, next(self._ids))
        self.post("comm_open", line.comm_id, traits)
        return line


def coordinates(source: str) -> dict[str, float]:
    """The x of each node of a graph in DOT, from the Graphviz that web/worker.js has loaded."""
    nodes = json.loads(resolve_name("graphviz_js:layout")(source))["objects"]
    return {node["name"]: float(node["pos"].split(",")[0]) for node in nodes}


def start(pages: str, life: int, send: Callable[..., None]) -> Callable[[str], None]:
    """The worker calls this once, and then gives each message to the function that it returns."""
    HOOKS["coordinates"] = f"{__name__}:coordinates"
    tqdm.monitor_interval = 0  # or it would start a thread
    return Host(json.loads(pages), send, life).receive
