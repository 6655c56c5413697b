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
from queue import Empty, SimpleQueue
from threading import Event, RLock
from typing import TYPE_CHECKING, Any, NamedTuple

from ptxcheck.model.errors import Stale
from ptxcheck.pipeline.messages import DROP, Announce, Failure

if TYPE_CHECKING:
    from ptxcheck.pipeline.worker import Inbox, Worker

_LOOK_SECONDS = 0.05
# One more worker may start each time this passes, for work that is slower than it looked.
_GROWTH_SECONDS = 2.0


class Call(NamedTuple):
    function: Callable[[Any, Announce], object]
    argument: object
    # Is given the result, or a `Failure`. It may add more calls.
    then: Callable[[Any], None]


class Workers:
    """Processes that start on demand, and stay warm from one run to the next until `close`.

    Runs from several threads take turns.

        with contextlib.closing(Workers()) as workers:
            api.check(["notes"], workers=workers)
    """

    def __init__(self) -> None:
        self._inbox: Inbox = SimpleQueue()
        # The latest to finish is last, and is used first.
        self._idle: list[Worker] = []
        self._busy: dict[Worker, Call] = {}
        self._turn = RLock()
        self._last_look = 0.0

    def start(self) -> None:
        """Let a worker load its code ahead of the first run."""
        with self._turn:
            self._idle.append(self._take_worker())

    def close(self) -> None:
        for worker in [*self._idle, *self._busy]:
            worker.stop()
        self._idle, self._busy = [], {}

    def drain(
        self, calls: deque[Call], jobs: int | None, at_once: int = 1, stale: Event | None = None
    ) -> None:
        """Make calls until none is left, on `at_once` workers at first and `jobs` at most.

        Once `stale` is set, the calls end at their next goal, and `Stale` is raised.
        """
        with self._turn:
            started = time.monotonic()
            try:
                while (calls or self._busy) and not (stale and stale.is_set()):
                    grown = at_once + (time.monotonic() - started) // _GROWTH_SECONDS
                    while calls and len(self._busy) < min(grown, max(1, jobs or _cores())):
                        self._hand_out(calls.popleft())
                    self._wait()
                is_finished = not calls and not self._busy
                self._drop_calls()
            except BaseException:
                self.close()
                raise
        if not is_finished:
            raise Stale

    def _hand_out(self, call: Call) -> None:
        try:
            message = pickle.dumps((call.function, call.argument))
        except RecursionError as error:
            call.then(Failure.of(error))
            return
        worker = self._take_worker()
        self._busy[worker] = call
        worker.begin(message)

    def _take_worker(self) -> Worker:
        from ptxcheck.pipeline.worker import Worker

        while self._idle and not self._idle[-1].alive:
            self._idle.pop().stop()
        return self._idle.pop() if self._idle else Worker(self._inbox)

    def _drop_calls(self) -> None:
        for worker, call in self._busy.items():
            self._busy[worker] = call._replace(then=lambda _: None)
            worker.send(DROP)
        while self._busy:
            self._wait()

    def _wait(self) -> None:
        with suppress(Empty):
            self._accept(*self._inbox.get(block=bool(self._busy), timeout=_LOOK_SECONDS))
        if time.monotonic() - self._last_look < _LOOK_SECONDS:
            return
        self._last_look = time.monotonic()
        for worker in list(self._busy):
            # Looks are counted rather than the clock read, as the machine may have been asleep.
            if failure := worker.overrun(_LOOK_SECONDS):
                worker.stop()
                self._busy.pop(worker).then(failure)

    def _accept(self, worker: Worker, message: bytes) -> None:
        # Any other worker died while idle, or was stopped for passing a limit.
        if call := self._busy.pop(worker, None):
            if message:
                self._idle.append(worker)
            call.then(pickle.loads(message) if message else worker.crash())


def _cores() -> int:
    """A container may be allowed only a few of its machine's."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


# For the runs that bring none, so that a caller with many small ones imports SymPy only once.
SHARED_WORKERS = Workers()
atexit.register(SHARED_WORKERS.close)
