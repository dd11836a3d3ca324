"""A player is stopped at its deadline, and runs untraced until then."""

import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

import gametree as gt
from gametree.extras.players.matches.clock import TimedGuard
from gametree.guard import Stopped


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
    guard, before = TimedGuard(0.02), (sys.gettrace(), signal.getsignal(signal.SIGINT))
    with pytest.raises(Stopped):
        guard.run(call)
    assert (sys.gettrace(), signal.getsignal(signal.SIGINT)) == before
    return guard.tripped == "slow"


@pytest.mark.parametrize("call", [spin, stubborn, search])
@pytest.mark.parametrize("where", ["here", "as on Windows", "in a thread"])
def test_an_endless_call_is_stopped(call, where, monkeypatch):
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
    guard = TimedGuard(60)
    assert guard.run(sys.gettrace) is sys.gettrace()
    assert not guard.tripped


def test_no_interruption_outlives_a_call_that_ends_at_its_deadline():
    for tenths in range(100):
        with suppress(Stopped):
            TimedGuard(0.001).run(lambda pause=tenths / 50_000: time.sleep(pause))
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_ctrl_c_gets_through_a_player_that_swallows_it():
    def deaf():
        with suppress(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        TimedGuard(60).run(deaf)
