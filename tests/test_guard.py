"""A call is stopped at its deadline, and runs untraced until then."""

import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import pytest

import gametree as gt
from gametree.guard import Stopped, run_guarded


def spin():
    while True: pass  # fmt: skip  # noqa: E701


def stubborn():
    while True:
        try:  # noqa: SIM105
            spin()
        except:  # noqa: E722
            pass


def search():
    gt.choose(gt.games.Othello())


def is_stopped(call):
    before = sys.gettrace(), signal.getsignal(signal.SIGINT)
    ending = run_guarded(call, 0.02)
    assert (sys.gettrace(), signal.getsignal(signal.SIGINT)) == before
    return ending.limit == "slow" and isinstance(ending.error, Stopped)


@pytest.mark.parametrize("call", [spin, stubborn, search])
@pytest.mark.parametrize("where", ["here", "as on Windows", "in a thread"])
def test_an_endless_call_is_stopped(call, where, monkeypatch):
    assert gt.choose and gt.games.Othello  # an import must not be stopped half way
    if where == "as on Windows":
        monkeypatch.delattr(signal, "pthread_kill", raising=False)
    if where == "in a thread":
        with ThreadPoolExecutor(1) as pool:
            assert pool.submit(is_stopped, call).result()
    else:
        assert is_stopped(call)


def test_a_sleeper_is_woken():
    assert is_stopped(lambda: time.sleep(3600))


def test_a_call_within_its_time_is_not_traced():
    ending = run_guarded(sys.gettrace, 60)
    assert (ending.result, ending.limit) == (sys.gettrace(), None)


@pytest.mark.parametrize("error", [ValueError, SystemExit, KeyboardInterrupt])
def test_an_error_comes_back_with_the_students_line(error):
    def fail():
        raise error

    ending = run_guarded(fail, 60)
    assert isinstance(ending.error, error) and ending.limit is None
    assert (ending.place.name, ending.place.line) == ("fail", "raise error")


def test_no_interruption_outlives_a_call_that_ends_at_its_deadline():
    for tenths in range(100):
        run_guarded(partial(time.sleep, tenths / 50_000), 0.001)
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_ctrl_c_gets_through_a_player_that_swallows_it():
    def deaf():
        with suppress(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        run_guarded(deaf, 60)
