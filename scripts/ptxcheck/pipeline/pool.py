"""Calls spread over worker processes. Every call ends, with its result or with a `Failure`."""

from __future__ import annotations

import atexit
import os
import pickle
import sys
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from typing import Any

from ptxcheck.pipeline.messages import Failure
from ptxcheck.pipeline.worker import Inbox, Preparation, Worker

_LOOK_SECONDS = 0.05
# One more worker may start each time this passes, so a short run pays for few.
_GROWTH_SECONDS = 0.3
# Or at once, for each so many waiting calls.
_CALLS_FOR_A_WORKER = 24

# A worker for each lane outlives its run, so a caller with many small runs imports SymPy only once.
_spare: list[Worker] = []


@dataclass(frozen=True, slots=True)
class Call:
    argument: object
    # Is given the result, or a `Failure`. It may add more calls.
    then: Callable[[Any], None]


@dataclass(frozen=True, slots=True)
class Lane:
    """The waiting calls of one function."""

    function: Callable[[Any], object]
    # The processor time that one call may take.
    seconds: float
    largest_batch: int = 1
    calls: deque[Call] = field(default_factory=deque)
    preparation: Preparation | None = None


@dataclass(frozen=True, slots=True)
class _Batch:
    lane: Lane
    # The first is the call in hand.
    calls: deque[Call]


def drain(lanes: list[Lane], jobs: int | None) -> None:
    """Make calls until none is left, on `jobs` workers or one a core. Earlier lanes go first."""
    pool = _Pool(lanes, max(1, jobs or _cores()))
    try:
        pool.drain()
    finally:
        pool.stop()


def _cores() -> int:
    """A container may be allowed only a few of its machine's."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def start_spare_worker(preparation: Preparation) -> None:
    """Let a worker load its code while the run finds out whether there is anything for it to do."""
    if not _spare:
        _spare.append(Worker(SimpleQueue(), preparation))


@atexit.register
def stop_spare_workers() -> None:
    while _spare:
        _spare.pop().stop()


class _Pool:
    def __init__(self, lanes: list[Lane], jobs: int) -> None:
        self._lanes = lanes
        self._jobs = jobs
        self._inbox: Inbox = SimpleQueue()
        self._idle: list[Worker] = []
        self._busy: dict[Worker, _Batch] = {}
        self._started = self._last_look = time.monotonic()

    def drain(self) -> None:
        self._gather_workers()
        while True:
            self._hand_out()
            if not self._busy:
                break
            with suppress(Empty):
                self._accept(*self._inbox.get(timeout=_LOOK_SECONDS))
            self._enforce_limits()
        for lane in self._lanes:
            if self._idle and len(_spare) < len(self._lanes):
                _spare.append(self._take_idle(lane))

    def stop(self) -> None:
        for worker in [*self._idle, *self._busy]:
            worker.stop()

    def _gather_workers(self) -> None:
        """If there is room, each lane has its own, which prepares while the others work."""
        while _spare and len(self._idle) < self._jobs:
            worker = _spare.pop()
            worker.inbox = self._inbox
            if worker.alive:
                self._idle.append(worker)
            else:
                worker.stop()
        for lane in self._lanes:
            is_served = any(worker.preparation is lane.preparation for worker in self._idle)
            if not is_served and len(self._idle) < min(self._jobs, len(self._lanes)):
                self._idle.append(Worker(self._inbox, lane.preparation))

    def _hand_out(self) -> None:
        by_time = int((time.monotonic() - self._started) / _GROWTH_SECONDS)
        by_work = sum(len(lane.calls) for lane in self._lanes) // _CALLS_FOR_A_WORKER
        allowed = min(self._jobs, 1 + max(by_time, by_work))
        while len(self._busy) < allowed:
            lane = next((lane for lane in self._lanes if lane.calls), None)
            if lane is None:
                return
            # Batches shrink as the work runs out, so that the workers finish together.
            size = min(lane.largest_batch, 1 + len(lane.calls) // (2 * self._jobs))
            self._start(_Batch(lane, deque(lane.calls.popleft() for _ in range(size))))

    def _start(self, batch: _Batch) -> None:
        try:
            message = pickle.dumps((batch.lane.function, [call.argument for call in batch.calls]))
        except RecursionError as error:
            for call in batch.calls:
                call.then(Failure.of(error))
            return
        worker = self._take_idle(batch.lane) if self._idle else Worker(self._inbox)
        self._busy[worker] = batch
        worker.send(message)

    def _take_idle(self, lane: Lane) -> Worker:
        worker = max(self._idle, key=lambda worker: worker.preparation is lane.preparation)
        self._idle.remove(worker)
        return worker

    def _accept(self, worker: Worker, message: bytes) -> None:
        if worker in self._idle:
            self._idle.remove(worker)
            worker.stop()
        elif worker not in self._busy:
            # It was stopped for passing a limit, and its call has been answered.
            return
        elif not message:
            self._give_up(worker, Failure("crashed", f"its exit status was {worker.stop()}"))
        else:
            calls = self._busy[worker].calls
            call = calls.popleft()
            worker.reset_clock()
            if not calls:
                self._idle.append(worker)
                del self._busy[worker]
            call.then(pickle.loads(message))

    def _enforce_limits(self) -> None:
        now = time.monotonic()
        if now - self._last_look < _LOOK_SECONDS:
            return
        self._last_look = now
        for worker, batch in list(self._busy.items()):
            # Looks are counted rather than the clock read, as the machine may have been asleep.
            if failure := worker.overrun(batch.lane.seconds, _LOOK_SECONDS):
                worker.stop()
                self._give_up(worker, failure)

    def _give_up(self, worker: Worker, failure: Failure) -> None:
        """Fail the call in hand, and leave the rest of its batch to another worker."""
        batch = self._busy.pop(worker)
        call = batch.calls.popleft()
        batch.lane.calls.extendleft(reversed(batch.calls))
        call.then(failure)
