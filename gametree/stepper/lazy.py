"""When a widget reaches the browser, and when it leaves."""

import inspect
from types import FrameType
from typing import Any

import ipywidgets

_VIEW = "application/vnd.jupyter.widget-view+json"


class LazyWidget(ipywidgets.DOMWidget):  # type: ignore[misc]
    """A widget that is sent once it is shown, so that no view meets it half made.

    One that a call of an `interact` function makes and shows is closed when later calls replace it.
    """

    _ipython_display_ = None  # ipywidgets 7 would show the widget by this, with no still

    def __init__(self, *args: Any, **traits: Any) -> None:
        self._made_in = _interact_call()
        super().__init__(*args, **traits)

    def open(self) -> None:
        """ipywidgets calls this too early. `model_id` opens the widget instead."""

    @property
    def model_id(self) -> str:
        if self.comm is None:
            self.layout.open()
            super().open()
        return str(self.comm.comm_id)

    def release(self) -> None:
        """Close the widget and its parts. If someone has kept it, it can be shown again."""
        _release(self)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        if self._made_in is not None and self._made_in is _interact_call():
            _replace_in_output(self, self._made_in)
        self._made_in = None
        own = getattr(super(), "_repr_mimebundle_", dict)(**options)
        metadata = own[1] if isinstance(own, tuple) else {}  # Colab's, from anywidget
        return {"text/plain": repr(self), _VIEW: view}, metadata


class LazyBox(LazyWidget, ipywidgets.VBox):  # type: ignore[misc]
    """Widgets, one above the other."""


def _release(widget: Any) -> None:
    if widget.comm is None:
        return
    parts = [getattr(widget, name) for name in ("layout", "style") if widget.has_trait(name)]
    widget.close()
    vars(widget).pop("_repr_mimebundle_", None)  # closing has set it to None
    for part in (*getattr(widget, "children", ()), *parts):
        _release(part)


def _interact_call() -> FrameType | None:
    """The running call, by `interact` or `interactive_output`, of someone's function."""
    frame = inspect.currentframe()
    while frame is not None:
        is_theirs = frame.f_globals.get("__name__") == ipywidgets.interactive.__module__
        if is_theirs and frame.f_code.co_name in ("update", "observer"):
            return frame
        frame = frame.f_back
    return None


def _replace_in_output(widget: LazyWidget, call: FrameType) -> None:
    """Close what older calls showed. The last one's stays on screen until this one's arrives."""
    owner = call.f_locals.get("self")
    if not getattr(owner, "clear_output", True):
        return
    output = call.f_locals["out"] if owner is None else owner.out
    shown: dict[FrameType, list[LazyWidget]] = vars(output).setdefault("_gametree_shown", {})
    shown.setdefault(call, []).append(widget)
    for older in list(shown)[:-2]:
        for replaced in shown.pop(older):
            replaced.release()
