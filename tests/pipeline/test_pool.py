"""Every call ends, whatever its worker does."""

import os
import signal
import subprocess
import sys
from collections import deque
from contextlib import suppress
from functools import partial
from threading import Event, Timer

import psutil
import pytest

from ptxcheck.model import limits
from ptxcheck.model.errors import Stale
from ptxcheck.pipeline.pool import SHARED_WORKERS, Call
from support.faults import act


def results_of(orders, jobs=1, **options):
    results = [None] * len(orders)
    calls = (Call(act, order, partial(results.__setitem__, n)) for n, order in enumerate(orders))
    SHARED_WORKERS.drain(deque(calls), jobs, **options)
    return results


@pytest.mark.parametrize(
    ("order", "limit", "reason", "summary"),
    [
        ("die", {}, "crashed", "exit status was 3"),
        ("raise", {}, "internal-error", "ValueError: first line second line"),
        ("spin", {"READING_SECONDS": 2}, "timeout", "processor time"),
        ("sleep", {"STALL_SECONDS": 1}, "timeout", "standing still"),
        ("hoard", {"WORKER_BYTES": 120 * limits.MEGABYTE}, "crashed", "120 MB of memory"),
    ],
)
def test_a_failure_costs_only_its_own_call(monkeypatch, order, limit, reason, summary):
    SHARED_WORKERS.close()
    for name, value in limit.items():
        monkeypatch.setattr(limits, name, value)
    before, failure, *after = results_of(["a", order, "b", "c", "d", "e"])
    assert failure.reason == reason
    assert summary in failure.summary
    assert [result[0] for result in (before, *after)] == ["a", "b", "c", "d", "e"]


LAUNCHER = """#!/bin/sh
"{python}" "$@"
exit $?
"""


@pytest.fixture
def launcher(tmp_path, monkeypatch):
    """As in a virtual environment on Windows, `sys.executable` starts Python as its child."""
    SHARED_WORKERS.close()
    file = tmp_path / "python"
    file.write_text(LAUNCHER.format(python=sys.executable))
    file.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(file))
    yield
    SHARED_WORKERS.close()


@pytest.mark.posix
@pytest.mark.parametrize(
    ("order", "megabytes", "summary"),
    [("spin", 1000, "processor time"), ("hoard", 120, "120 MB"), ("grip", 1000, "processor time")],
)
def test_the_interpreter_behind_a_launcher_is_measured_and_stopped(
    launcher, monkeypatch, order, megabytes, summary
):
    monkeypatch.setattr(limits, "WORKER_BYTES", megabytes * limits.MEGABYTE)
    monkeypatch.setattr(limits, "STALL_SECONDS", 5)
    interpreter = psutil.Process(results_of(["a"])[0][1])
    assert interpreter.ppid() != os.getpid()
    try:
        monkeypatch.setattr(limits, "READING_SECONDS", 1)
        (failure,) = results_of([order])
        assert summary in failure.summary
        with suppress(psutil.TimeoutExpired):
            interpreter.wait(5)
        assert has_ended(interpreter)
    finally:
        with suppress(psutil.Error):
            interpreter.kill()


def has_ended(process):
    """An orphan that nothing reaps stays listed, with no memory."""
    return not process.is_running() or not process.memory_info().rss


def test_a_worker_keeps_its_requests_off_standard_input():
    assert results_of(["read"])[0][0] == "read"


def test_time_spent_waiting_is_not_counted(monkeypatch):
    results_of(["start the worker"])
    monkeypatch.setattr(limits, "READING_SECONDS", 0.2)
    assert results_of(["nap"])[0][0] == "nap"


def test_each_goal_has_its_own_time(monkeypatch):
    monkeypatch.setattr(limits, "GOAL_SECONDS", 0.3)
    assert results_of(["toil"])[0][0] == "toil"
    (failure,) = results_of(["count"])
    assert (failure.reason, failure.goal) == ("timeout", 1)


def test_a_stale_call_is_dropped_and_its_worker_kept():
    before, stale = results_of(["a"]), Event()
    Timer(0.1, stale.set).start()
    with pytest.raises(Stale):
        results_of(["count", "spin"], stale=stale)
    assert results_of(["a"]) == before


def test_a_run_takes_over_the_worker_that_was_started_ahead():
    SHARED_WORKERS.close()
    SHARED_WORKERS.start()
    started = {child.pid for child in psutil.Process().children()}
    worker = psutil.Process(results_of(["a"])[0][1])
    assert started & {worker.pid, worker.ppid()}


def test_a_worker_that_died_while_idle_costs_no_call():
    worker = psutil.Process(results_of(["a"])[0][1])
    worker.kill()
    worker.wait()
    assert results_of(["b"])[0][0] == "b"


def test_a_stray_print_does_no_harm():
    assert [order for order, _ in results_of(["print", "a"])] == ["print", "a"]


def test_the_traceback_is_shown_on_request(monkeypatch):
    (failure,) = results_of(["raise"])
    monkeypatch.delenv("PTXCHECK_DEBUG", raising=False)
    assert "Traceback" not in failure.detail
    monkeypatch.setenv("PTXCHECK_DEBUG", "1")
    assert "faults.py" in failure.detail


def test_small_runs_share_one_worker_and_long_ones_use_more():
    assert results_of(["a"], jobs=8) == results_of(["a"], jobs=8)
    assert len({process for _, process in results_of(["nap"] * 2, jobs=2, at_once=2)}) == 2


RUN_THAT_HANGS = """
import signal, sys
sys.path[:] = sys.argv[1:]
signal.signal(signal.SIGINT, signal.default_int_handler)
from collections import deque
from ptxcheck.pipeline.pool import Call, Workers
from support.faults import act
announce = lambda result: print(result[1], flush=True)
calls = deque(Call(act, order, announce) for order in ("a", "spin", "b", "c"))
Workers().drain(calls, 1)
"""


@pytest.mark.posix
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_no_worker_outlives_an_interrupted_run(ending):
    command = [sys.executable, "-c", RUN_THAT_HANGS, *sys.path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        worker = psutil.Process(int(run.stdout.readline()))
        run.send_signal(ending)
        # The worker shares the run's stderr, so this returns only once both have ended.
        run.communicate(timeout=30)
    assert run.returncode != 0
    assert has_ended(worker)
