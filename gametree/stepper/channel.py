"""Python's end of the channel by which a widget's view asks for things. See channel.js."""

from collections.abc import Callable
from typing import Any, NamedTuple

from gametree.tree.errors import GameTreeError

Reply = dict[str, Any] | None  # JSON, but for a list of bytes under "buffers"


class Request(NamedTuple):
    """What a view asks of Python."""

    action: str
    given: dict[str, Any]
    report: Callable[[str], None]  # tells the view how the work is going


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
