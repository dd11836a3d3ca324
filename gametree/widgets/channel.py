"""Python's end of the channel by which a widget's view asks for things. See channel.js."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from gametree.draw.player import script, stylesheet
from gametree.errors import GameTreeError

_HERE = Path(__file__).parent
_SHARED = ("channel.js", "channel.css", "saved_stills.js", "initialize.js")
Reply = dict[str, Any] | None  # JSON, but for a list of bytes under "buffers"


class Request(NamedTuple):
    action: str
    given: dict[str, Any]
    report: Callable[[str], None]  # tells the view how the work is going


def front_end(render: str, *names: str) -> tuple[str, str]:
    """A widget's module and styles, from files in this folder. `render` names its function."""
    files = [_HERE / name for name in (*_SHARED, *names)]
    code, styles = ([file for file in files if file.suffix == kind] for kind in (".js", ".css"))
    exports = f"export default {{ initialize: initializeWidget, render: {render} }};"
    return f"{script(*code)}\n{exports}\n", stylesheet(*styles)


def listen(widget: Any, answer: Callable[[Request], Reply]) -> None:
    """Give each request from the widget's views one reply, whatever happens in `answer`."""

    def receive(_: object, message: dict[str, Any], __: object) -> None:
        def send(buffers: list[bytes] | None = None, **content: Any) -> None:
            widget.send(content | {"ticket": message["ticket"]}, buffers)

        try:
            request = Request(message["action"], message["given"], lambda text: send(progress=text))
            send(**answer(request) or {})
        except GameTreeError as error:
            send(error=str(error))
        except KeyboardInterrupt:
            send(error="Python was interrupted before it had finished.")
        except BaseException as error:
            send(error=f"{type(error).__name__}: {error}")
            raise  # for the traceback in Jupyter's log

    widget.on_msg(receive)
