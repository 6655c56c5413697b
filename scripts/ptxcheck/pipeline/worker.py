"""One worker process, as the run sees it.

A worker is a fresh interpreter and not a `multiprocessing` child. So it starts the same way on
every system, never imports the caller's main module, and can be stopped in the middle of a call.
"""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, TypeAlias, cast

import psutil

from ptxcheck.model import limits
from ptxcheck.pipeline.messages import Failure, receive, send

# An empty message says that the worker has died.
Inbox: TypeAlias = "SimpleQueue[tuple[Worker, bytes]]"
# Loads what later calls will need, and gives no answer.
Preparation: TypeAlias = Callable[[], None]

_ENVIRONMENT = {
    # SymPy's course through a proof depends on the order of sets.
    "PYTHONHASHSEED": "0",
    # Every core has a worker already.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


class Worker:
    def __init__(self, inbox: Inbox, preparation: Preparation | None = None) -> None:
        self.inbox = inbox
        self.preparation = preparation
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
        # Processor time at the first and at the latest look at the call in hand.
        self._first_seen: float | None = None
        self._last_seen = 0.0
        self._stalled = 0.0
        threading.Thread(target=self._listen, daemon=True).start()
        if preparation:
            self.send(pickle.dumps((preparation, None)))

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def send(self, batch: bytes) -> None:
        # If the worker has died, `_listen` says so.
        with suppress(OSError):
            send(self._requests, batch)

    def reset_clock(self) -> None:
        self._first_seen = None
        self._stalled = 0.0

    def overrun(self, seconds: float, since_last_look: float) -> Failure | None:
        """The limit that the call in hand has passed, if any."""
        try:
            process = self._interpreter or psutil.Process(self._process.pid)
            used, memory = sum(process.cpu_times()[:2]), process.memory_info().rss
        except psutil.Error:
            return None
        if self._first_seen is None:
            self._first_seen = used
        self._stalled = self._stalled + since_last_look if used == self._last_seen else 0.0
        self._last_seen = used
        if memory > limits.WORKER_BYTES:
            megabytes = limits.WORKER_BYTES // limits.MEGABYTE
            return Failure("crashed", f"stopped at the limit of {megabytes} MB of memory")
        if used - self._first_seen > seconds:
            return Failure("timeout", f"stopped at the limit of {seconds:g} s of processor time")
        if self._stalled > limits.STALL_SECONDS:
            return Failure(
                "timeout", f"stopped after standing still for {limits.STALL_SECONDS:g} s"
            )
        return None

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
                self.inbox.put((self, message))
        self.inbox.put((self, b""))
