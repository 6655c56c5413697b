"""Every call ends, whatever its worker does."""

import os
import signal
import subprocess
import sys
from collections import deque
from contextlib import suppress
from functools import partial

import psutil
import pytest

from ptxcheck.model import limits
from ptxcheck.pipeline.pool import Call, Lane, drain, start_spare_worker, stop_spare_workers
from support.faults import act, fail_to_prepare, is_prepared, prepare


def results_of(orders, seconds=30, jobs=1):
    results = [None] * len(orders)
    calls = deque(Call(order, partial(results.__setitem__, n)) for n, order in enumerate(orders))
    drain([Lane(act, seconds, largest_batch=10, calls=calls)], jobs)
    return results


@pytest.mark.parametrize(
    ("order", "limit", "reason", "summary"),
    [
        ("die", {}, "crashed", "exit status was 3"),
        ("raise", {}, "internal-error", "ValueError: first line second line"),
        ("spin", {}, "timeout", "processor time"),
        ("sleep", {"STALL_SECONDS": 1}, "timeout", "standing still"),
        ("hoard", {"WORKER_BYTES": 120 * limits.MEGABYTE}, "crashed", "120 MB of memory"),
    ],
)
def test_a_failure_costs_only_its_own_call(monkeypatch, order, limit, reason, summary):
    stop_spare_workers()
    for name, value in limit.items():
        monkeypatch.setattr(limits, name, value)
    before, failure, *after = results_of(["a", order, "b", "c", "d", "e"], seconds=1.5)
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
    stop_spare_workers()
    file = tmp_path / "python"
    file.write_text(LAUNCHER.format(python=sys.executable))
    file.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(file))
    yield
    stop_spare_workers()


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
        (failure,) = results_of([order], seconds=1)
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


def test_time_spent_waiting_is_not_counted():
    results_of(["start the worker"])
    assert results_of(["nap"], seconds=0.2)[0][0] == "nap"


def prepared_workers(preparations, jobs):
    """One call in each lane, the one after the other, that says how its worker stands."""
    stop_spare_workers()
    results = []
    first, second = (Lane(is_prepared, 30, preparation=each) for each in preparations)

    def go_on(result):
        results.append(result)
        second.calls.append(Call(None, results.append))

    first.calls.append(Call(None, go_on))
    drain([first, second], jobs)
    return results


def test_each_lane_gets_the_worker_that_prepared_for_it():
    assert prepared_workers([None, prepare], jobs=2) == [False, True]


def test_one_job_is_one_worker_for_all_lanes():
    assert prepared_workers([prepare, None], jobs=1) == [True, True]


def test_a_preparation_that_fails_costs_no_call():
    assert prepared_workers([fail_to_prepare, prepare], jobs=2) == [False, True]


def test_a_run_takes_over_the_worker_that_was_started_ahead():
    stop_spare_workers()
    start_spare_worker(prepare)
    results = []
    drain([Lane(is_prepared, 30, calls=deque([Call(None, results.append)]))], 1)
    assert results == [True]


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
    assert len({process for _, process in results_of(["nap"] * 3, jobs=2)}) == 2


RUN_THAT_HANGS = """
import signal, sys
sys.path[:] = sys.argv[1:]
signal.signal(signal.SIGINT, signal.default_int_handler)
from collections import deque
from ptxcheck.pipeline.pool import Call, Lane, drain
from support.faults import act
announce = lambda result: print(result[1], flush=True)
calls = deque(Call(order, announce) for order in ("a", "spin", "b", "c"))
drain([Lane(act, 60, 10, calls)], 1)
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
