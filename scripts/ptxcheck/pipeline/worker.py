"""One worker process, as the run sees it.

A worker is a fresh interpreter and not a `multiprocessing` child. So it starts the same way on
every system, never imports the caller's main module, and can be stopped in the middle of a call.
"""

from __future__ import annotations

import os
import subprocess
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, TypeAlias, cast

import psutil

from ptxcheck.model import limits
from ptxcheck.pipeline.messages import Failure, receive, send

# An empty message says that the worker has died.
Inbox: TypeAlias = "SimpleQueue[tuple[Worker, bytes]]"

_ENVIRONMENT = {
    # SymPy's course through a proof depends on the order of sets.
    "PYTHONHASHSEED": "0",
    # Every core has a worker already.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


class Worker:
    def __init__(self, inbox: Inbox) -> None:
        self._inbox = inbox
        self._process = subprocess.Popen(
            # -P keeps the working folder, which may hold a stranger's files, off the module path.
            [sys.executable, "-P", "-m", "ptxcheck.pipeline.serve"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **_ENVIRONMENT, "PYTHONPATH": os.pathsep.join(sys.path)},
            # Ctrl-C goes to the run alone, which then stops its workers.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        # On Windows a virtual environment's python.exe only launches the interpreter, so that
        # gives its own id as its first message.
        self._interpreter: psutil.Process | None = None
        self._requests = cast(IO[bytes], self._process.stdin)
        # What the call in hand last announced.
        self._goal = 0
        # The goal at the latest look, and the processor time at the first look at that goal.
        self._first_seen: tuple[int, float] | None = None
        self._last_seen = 0.0
        self._stalled = 0.0
        threading.Thread(target=self._listen, daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def begin(self, call: bytes) -> None:
        self._goal, self._first_seen, self._stalled = 0, None, 0.0
        self.send(call)

    def send(self, message: bytes) -> None:
        # If the worker has died, `_listen` says so.
        with suppress(OSError):
            send(self._requests, message)

    def overrun(self, since_last_look: float) -> Failure | None:
        """The limit that the call in hand has passed, if any."""
        goal = self._goal
        try:
            process = self._interpreter or psutil.Process(self._process.pid)
            used, memory = sum(process.cpu_times()[:2]), process.memory_info().rss
        except psutil.Error:
            return None
        if self._first_seen is None or self._first_seen[0] != goal:
            self._first_seen = goal, used
        self._stalled = self._stalled + since_last_look if used == self._last_seen else 0.0
        self._last_seen = used
        seconds = limits.GOAL_SECONDS if goal else limits.READING_SECONDS
        if memory > limits.WORKER_BYTES:
            limit = f"{limits.WORKER_BYTES // limits.MEGABYTE} MB of memory"
            return Failure("crashed", f"stopped at the limit of {limit}", goal=goal)
        if used - self._first_seen[1] > seconds:
            limit = f"{seconds:g} s of processor time"
            return Failure("timeout", f"stopped at the limit of {limit}", goal=goal)
        if self._stalled > limits.STALL_SECONDS:
            limit = f"{limits.STALL_SECONDS:g} s"
            return Failure("timeout", f"stopped after standing still for {limit}", goal=goal)
        return None

    def crash(self) -> Failure:
        """What stands for the result, once the process has died in a call."""
        return Failure("crashed", f"its exit status was {self.stop()}", goal=self._goal)

    def stop(self) -> int:
        """End the process, and return its exit status."""
        if self._interpreter:
            with suppress(psutil.Error):
                self._interpreter.kill()
        self._process.kill()
        with suppress(OSError):
            self._requests.close()
        return self._process.wait()

    def _listen(self) -> None:
        with cast(IO[bytes], self._process.stdout) as results:
            with suppress(psutil.Error):
                if process_id := receive(results):
                    self._interpreter = psutil.Process(int(process_id))
            while message := receive(results):
                if message.isdigit():
                    self._goal = int(message)
                else:
                    self._inbox.put((self, message))
        self._inbox.put((self, b""))
