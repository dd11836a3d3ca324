"""Stopping a player whose time is up, without slowing one whose time is not.

The guard's trace function makes code several times slower. So here it starts only at the
deadline, when a thread interrupts the player as Ctrl-C would, on any system. Where that cannot be
done (outside the main thread, or in a browser) it runs all along, and slows all players alike.
"""

import math
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from types import FrameType
from typing import Any

from gametree.guard import Guard, Stopped

_AGAIN = 0.1  # seconds between interruptions, in case one is swallowed


class TimedGuard(Guard):
    """Watches one call, and raises `Stopped` in it after some seconds, which may be infinite."""

    def __init__(self, seconds: float) -> None:
        super().__init__("", 0, lambda frame, result: None)
        self._seconds = min(seconds, threading.TIMEOUT_MAX)
        self._deadline = math.inf
        self._is_due = self._is_cancelled = False
        self.raised: BaseException | None = None  # by the call; a person's Ctrl-C is raised anew

    def run(self, call: Callable[[], Any]) -> Any:
        """Afterwards `tripped` is set if the call took too long, even if it did come back."""
        if not _can_interrupt():
            timed = partial(self._timed, call)
            return timed() if self._seconds == threading.TIMEOUT_MAX else super().run(timed)
        before = sys.gettrace()
        with self._alarm():
            try:
                self._running = True
                return self._timed(call)
            finally:
                self._running = False
                if self.tripped:
                    sys.settrace(before)

    def _timed(self, call: Callable[[], Any]) -> Any:
        self._deadline = time.perf_counter() + self._seconds
        try:
            answer = call()
        except KeyboardInterrupt as error:
            self.raised = error
            raise
        if time.perf_counter() > self._deadline:
            self.tripped = "slow"
        return answer

    @contextmanager
    def _alarm(self) -> Iterator[None]:
        usual, done = signal.getsignal(signal.SIGINT), threading.Event()

        def ring() -> None:
            wait = self._seconds
            while not done.wait(wait):
                self._is_due, wait = True, _AGAIN
                _interrupt()

        def answer(number: int, frame: FrameType | None) -> None:
            if self._is_due:
                self._stop(frame)
            elif callable(usual):  # a person's Ctrl-C
                self._is_cancelled = True
                if self._running:
                    usual(number, frame)

        thread = threading.Thread(target=ring, daemon=True)
        signal.signal(signal.SIGINT, answer)
        try:
            thread.start()
            yield
        finally:
            done.set()
            thread.join()
            signal.signal(signal.SIGINT, usual)
            if self._is_cancelled:  # a player may swallow it, as gt.choose does
                raise KeyboardInterrupt

    def _stop(self, frame: FrameType | None) -> None:
        """Raise in the player, and trace it from here on, in case it catches that."""
        if not self._running or time.perf_counter() < self._deadline:
            return
        self.tripped = "slow"
        while frame and frame.f_code is not TimedGuard.run.__code__:
            if (step := super()._enter(frame, "call", None)) is not None:
                frame.f_trace = step
            frame = frame.f_back
        sys.settrace(super()._enter)
        raise Stopped

    def _enter(self, frame: FrameType, event: str, arg: object) -> Any:
        # A search of ours may be all that a player runs, and its lines are not watched.
        if not self.tripped and self._is_over(frame):
            self._come_back_to(frame)
            raise Stopped
        return super()._enter(frame, event, arg)

    def _is_over(self, frame: FrameType) -> bool:
        if time.perf_counter() > self._deadline:
            self.tripped = "slow"
        return bool(self.tripped)


def _can_interrupt() -> bool:
    is_main = threading.current_thread() is threading.main_thread()
    return is_main and sys.platform != "emscripten" and signal.getsignal(signal.SIGINT) is not None


def _interrupt() -> None:
    """Send the main thread the signal of Ctrl-C, which also wakes it from a sleep."""
    if send := getattr(signal, "pthread_kill", None):
        send(threading.main_thread().ident, signal.SIGINT)
    else:  # Windows
        signal.raise_signal(signal.SIGINT)
