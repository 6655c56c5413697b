"""The program that a worker process runs: batches of calls come in, and their results go out.

Pickles pass only between a run and its own workers, over private pipes.
"""

from __future__ import annotations

import gc
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any

from ptxcheck.model.limits import RARE_COLLECTION
from ptxcheck.pipeline.messages import Failure, receive, send


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(*RARE_COLLECTION)
    # A stray print must not land among the results.
    results = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    batches: SimpleQueue[bytes] = SimpleQueue()
    requests = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    # On Windows, loading a library that inspects standard input waits for any read of it to end.
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    threading.Thread(target=_listen, args=(requests, batches), daemon=True).start()
    # The run may have gone, which Windows does not report as a broken pipe.
    with suppress(OSError):
        send(results, b"%d" % os.getpid())
        while True:
            function, arguments = pickle.loads(batches.get())
            if arguments is None:
                # Only a preparation. If it fails, so will the call that needs it, and say why.
                with suppress(Exception):
                    function()
                continue
            for argument in arguments:
                send(results, _call(function, argument))
    os._exit(0)


def _listen(requests: IO[bytes], batches: SimpleQueue[bytes]) -> None:
    """The pipe closes however the run ends, and then this process ends, even in mid-call."""
    while batch := receive(requests):
        batches.put(batch)
    os._exit(0)


def _call(function: Callable[[Any], object], argument: object) -> bytes:
    try:
        return pickle.dumps(function(argument))
    except Exception as error:
        return pickle.dumps(Failure.of(error))


if __name__ == "__main__":
    serve()
