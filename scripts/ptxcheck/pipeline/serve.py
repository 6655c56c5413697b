"""The program that a worker process runs: calls come in, and their results go out.

Pickles pass only between a run and its own workers, over private pipes.
"""

from __future__ import annotations

import gc
import os
import pickle
import signal
import sys
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO

from ptxcheck.model.errors import Stale
from ptxcheck.model.limits import RARE_COLLECTION, STEADY_COLLECTION
from ptxcheck.pipeline.messages import DROP, Announce, Failure, receive, send
from ptxcheck.pipeline.stages import preparations

_IDLE_SECONDS = 0.25
_dropped = threading.Event()


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(*RARE_COLLECTION)
    # A stray print must not land among the results.
    results = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    calls: SimpleQueue[bytes] = SimpleQueue()
    requests = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    # On Windows, loading a library that inspects standard input waits for any read of it to end.
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    threading.Thread(target=_listen, args=(requests, calls), daemon=True).start()

    def announce(goal: int) -> None:
        if _dropped.is_set():
            raise Stale
        send(results, b"%d" % goal)

    # The run may have gone, which Windows does not report as a broken pipe.
    with suppress(OSError):
        send(results, b"%d" % os.getpid())
        # The run is still loading its document. If a step fails, so will the call that needs it.
        with suppress(Exception):
            for _ in preparations():
                if not calls.empty():
                    break
        while True:
            send(results, _answer(_next_call(calls), announce))
    os._exit(0)


def _next_call(calls: SimpleQueue[bytes]) -> bytes:
    """Between an editor's calls there is time to collect garbage, which keeps memory flat."""
    with suppress(Empty):
        return calls.get(timeout=_IDLE_SECONDS)
    if gc.get_count()[0] > STEADY_COLLECTION[0] or gc.get_count()[1]:
        gc.collect()
    return calls.get()


def _listen(requests: IO[bytes], calls: SimpleQueue[bytes]) -> None:
    """The pipe closes however the run ends, and then this process ends, even in mid-call."""
    while message := receive(requests):
        if message == DROP:
            _dropped.set()
        else:
            _dropped.clear()
            calls.put(message)
    os._exit(0)


def _answer(call: bytes, announce: Announce) -> bytes:
    try:
        function, argument = pickle.loads(call)
        return pickle.dumps(function(argument, announce))
    except Exception as error:
        return pickle.dumps(Failure.of(error))


if __name__ == "__main__":
    serve()
