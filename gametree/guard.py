"""Run a student's function so that it always comes back. `run_guarded` is the only way in.

A thread cannot be stopped, and a notebook's functions cannot be sent to another process. So a trace
function watches the student's lines, and raises once a limit is passed. Tracing makes code several
times slower. If time is the only limit, tracing therefore starts at the deadline, when a thread
interrupts the call as Ctrl-C would. Outside the main thread and in a browser, it runs all along.

This guards against accidents. It is no sandbox.
"""

import dis
import math
import signal
import sys
import sysconfig
import threading
import time
import traceback
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, Literal, NoReturn

MOST_CALLS = 100  # that may be open at once, where lines are counted
_REPEAT_SECONDS = 0.1  # between interruptions, in case one is swallowed
_LIBRARIES = (
    "<frozen",
    str(Path(__file__).parent),
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
)

Limit = Literal["slow", "loop", "recursion"]
OnReturn = Callable[[FrameType, Any], None]


class Stopped(BaseException):
    """The guard ended a call. It is not an Exception, so `except Exception` lets it through."""


@dataclass
class Ending:
    """How a guarded call ended.

    `limit` is the limit that it passed, if any. `error` is what it raised, or `Stopped` if the
    guard ended it; a call that came back too late has a `limit` and no `error`. `place` is the last
    line of the student's own that the error passed through, with its `name`, `lineno` and `line`.
    """

    result: Any = None
    limit: Limit | None = None
    error: BaseException | None = None
    place: traceback.FrameSummary | None = None


def run_guarded(
    call: Callable[[], Any],
    seconds: float = math.inf,
    *,
    most_lines: float = math.inf,
    on_return: OnReturn | None = None,
    home: str = "",
) -> Ending:
    """Make a call, and stop it after some seconds or lines. Only a person's Ctrl-C is raised.

    With `most_lines`, deep recursion is stopped too, and `on_return` is told of each return from
    the student's code. That code is the file `home`, and any other that is not a library's.

    >>> run_guarded(lambda: 1 + 1, seconds=60).result
    2
    >>> run_guarded(lambda: sum(n for n in iter(int, 1)), most_lines=1000).limit
    'loop'
    """
    return _Guard(seconds, most_lines, on_return, home).run(call)


class _Guard:
    """The limits of one call, and the trace functions that enforce them."""

    def __init__(
        self, seconds: float, most_lines: float, on_return: OnReturn | None, home: str
    ) -> None:
        self.seconds = seconds
        self.lines_left = most_lines
        self.calls_left = MOST_CALLS if most_lines < math.inf else math.inf
        self.on_return = on_return
        self.home = home
        self.deadline = math.inf
        self.is_running = False
        self.ending = Ending()

    def run(self, call: Callable[[], Any]) -> Ending:
        """Make the call, under an alarm if that is enough and under the trace function if not."""
        ending = self.ending
        has_alarm = self.lines_left == math.inf and _can_interrupt()
        is_traced = not has_alarm and min(self.lines_left, self.seconds) < math.inf
        usual_trace = sys.gettrace()
        with _alarm(self.seconds, self.on_alarm) if has_alarm else nullcontext():
            try:
                try:
                    self.deadline = time.perf_counter() + self.seconds
                    self.is_running = True
                    if is_traced:
                        sys.settrace(self.on_call)
                    ending.result = call()
                finally:
                    self.is_running = False
                    if is_traced or ending.limit:
                        sys.settrace(usual_trace)
            except BaseException as error:  # sys.exit() must not end the session either
                if isinstance(error, KeyboardInterrupt) and not has_alarm and _can_interrupt():
                    raise  # it may be a person's, and only the alarm could tell
                ending.error = ending.error or error
            if not ending.limit and time.perf_counter() > self.deadline:
                ending.limit = "slow"
        if ending.error is not None:
            ending.place = self.last_own_line(ending.error)
        return ending

    def is_students(self, frame: FrameType) -> bool:
        """Whether a frame runs the student's code. A library's lines are not watched."""
        filename = frame.f_code.co_filename
        return filename == self.home or not filename.startswith(_LIBRARIES)

    def last_own_line(self, error: BaseException) -> traceback.FrameSummary | None:
        """The innermost line of the student's code in an error's traceback."""
        for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
            if self.is_students(frame):
                code = frame.f_code
                return traceback.FrameSummary(code.co_filename, number, code.co_name)
        return None

    def on_alarm(self, frame: FrameType | None) -> None:
        """Stop the call, and trace it from here on in case it catches that."""
        if not self.is_running or time.perf_counter() < self.deadline:
            return
        self.ending.limit = "slow"
        while frame and frame.f_code is not _Guard.run.__code__:
            frame.f_trace = self.on_call(frame) or frame.f_trace
            frame = frame.f_back
        sys.settrace(self.on_call)
        self.stop("slow")

    def on_call(self, frame: FrameType, event: str = "call", arg: object = None) -> Any:
        """The trace function for a new frame. It returns the one for that frame's lines."""
        # A search of ours may be all that a player runs, so any call can meet the deadline.
        if not self.ending.limit and time.perf_counter() > self.deadline:
            self.stop("slow", frame)
        if not self.is_students(frame):
            return None
        self.calls_left -= 1
        if _empty_loops(frame.f_code):
            frame.f_trace_opcodes = True
        return self.on_line

    def on_line(self, frame: FrameType, event: str, arg: object) -> Any:
        """The trace function for the lines of the student's code."""
        if not self.is_running:  # a generator has outlived the call
            return None
        if event == "return":
            self.calls_left += 1
            if self.on_return and not self.ending.limit:
                self.on_return(frame, arg)
        elif event == "line" or (event == "opcode" and frame.f_lasti in _empty_loops(frame.f_code)):
            self.lines_left -= 1
            if self.ending.limit:
                self.stop(self.ending.limit, frame)
            if self.calls_left < 0:
                self.stop("recursion", frame)
            if self.lines_left < 0:
                self.stop("loop", frame)
            if time.perf_counter() > self.deadline:
                self.stop("slow", frame)
        return self.on_line

    def stop(self, limit: Limit, traced_frame: FrameType | None = None) -> NoReturn:
        """Raise `Stopped`, in a way that outlasts a bare `except:`.

        When a trace function raises, Python turns tracing off and then drops `frame.f_trace`.
        Dropping this one turns tracing on again, so the handler's first line is stopped too.
        """
        if traced_frame:
            traced_frame.f_trace = partial(self.on_line)
            weakref.finalize(traced_frame.f_trace, self.resume, traced_frame)
        stopped = Stopped()
        self.ending.limit = limit
        self.ending.error = self.ending.error or stopped
        raise stopped

    def resume(self, frame: FrameType) -> None:
        """Turn tracing on again after a stop."""
        if self.is_running:
            sys.settrace(self.on_call)
            frame.f_trace = self.on_line


@lru_cache(maxsize=256)
def _empty_loops(code: CodeType) -> frozenset[int]:
    """The jumps to themselves, as in `while True: pass`. Python 3.11 reports no line for them."""
    jumps = (step for step in dis.get_instructions(code) if step.opname == "JUMP_BACKWARD")
    return frozenset(jump.offset for jump in jumps if jump.argval == jump.offset)


def _can_interrupt() -> bool:
    """Whether the signal of Ctrl-C can be sent to this thread, and handled here."""
    is_main = threading.current_thread() is threading.main_thread()
    return is_main and sys.platform != "emscripten" and signal.getsignal(signal.SIGINT) is not None


@contextmanager
def _alarm(seconds: float, on_alarm: Callable[[FrameType | None], None]) -> Iterator[None]:
    """Interrupt the block after some seconds, and then again and again until it ends.

    The signal is that of Ctrl-C, which every system has and which ends a sleep. A person's Ctrl-C
    is raised again after the block, because a player may swallow it, as `gt.choose` does.
    """
    usual_handler = signal.getsignal(signal.SIGINT)
    finished = threading.Event()
    has_rung = is_cancelled = False

    def ring() -> None:
        nonlocal has_rung
        wait = min(seconds, threading.TIMEOUT_MAX)
        while not finished.wait(wait):
            has_rung = True
            wait = _REPEAT_SECONDS
            if send := getattr(signal, "pthread_kill", None):
                send(threading.main_thread().ident, signal.SIGINT)
            else:  # Windows
                signal.raise_signal(signal.SIGINT)

    def handle(number: int, frame: FrameType | None) -> None:
        nonlocal is_cancelled
        if has_rung:
            on_alarm(frame)
        elif callable(usual_handler):
            is_cancelled = True
            if not finished.is_set():
                usual_handler(number, frame)

    thread = threading.Thread(target=ring, daemon=True)
    signal.signal(signal.SIGINT, handle)
    try:
        thread.start()
        yield
    finally:
        finished.set()
        thread.join()
        signal.signal(signal.SIGINT, usual_handler)
        if is_cancelled:
            raise KeyboardInterrupt
