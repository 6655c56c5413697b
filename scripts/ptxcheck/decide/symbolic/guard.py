"""A time limit for SymPy, whose running time cannot be counted in advance."""

from __future__ import annotations

import _thread
import signal
import threading
import time
from collections.abc import Callable
from functools import cache
from typing import TypeVar

from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.libraries import sympy

T = TypeVar("T")

PROOF_SECONDS = 2.0
# SymPy swallows exceptions in places, so the alarm repeats until it gets through.
_REPEAT_SECONDS = 0.2
# Only simulated, never sent. Any signal would do that every platform has and nothing else handles.
_ALARM = signal.SIGABRT

# The processor time at which the guarded call in hand must end, while there is one.
_deadline: list[float] = []


class _OutOfTime(BaseException):
    pass


def guarded(compute: Callable[[], T], seconds: float = PROOF_SECONDS) -> T | None:
    """`compute()`, or None if it gives up or uses more than `seconds` of processor time.

    None must never lead to a refutation: it may only weaken a proof to a test. SymPy gives up
    with exceptions of many types, so keep everything but calls to it out of `compute`.
    Only the main thread can be interrupted, and an inner guard runs on the outer one's clock.
    """
    gave_up = (
        Undecided,
        ArithmeticError,
        NotImplementedError,
        RecursionError,
        TypeError,
        ValueError,
        sympy.PoleError,
        sympy.polys.polyerrors.BasePolynomialError,
    )
    in_main_thread = threading.current_thread() is threading.main_thread()
    try:
        if in_main_thread and not _deadline:
            return _timed(compute, seconds)
        return compute()
    except gave_up:
        return None


def _timed(compute: Callable[[], T], seconds: float) -> T | None:
    _start_watching()
    previous = signal.signal(_ALARM, _interrupt)
    try:
        try:
            _deadline.append(time.process_time() + seconds)
            return compute()
        finally:
            _deadline.clear()
    except _OutOfTime:
        return None
    finally:
        _deadline.clear()
        signal.signal(_ALARM, previous)


@cache
def _start_watching() -> None:
    """A thread stands in for `setitimer`, which Windows lacks."""
    threading.Thread(target=_watch, daemon=True).start()


def _watch() -> None:
    while True:
        time.sleep(_REPEAT_SECONDS)
        if _is_late():
            _thread.interrupt_main(_ALARM)


def _is_late() -> bool:
    return any(time.process_time() > each for each in _deadline)


def _interrupt(*_: object) -> None:
    if _is_late():
        raise _OutOfTime
