"""A time limit for SymPy, whose running time cannot be counted in advance."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable
from typing import TypeVar

from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.libraries import sympy

T = TypeVar("T")

PROOF_SECONDS = 2.0
# SymPy swallows exceptions in places, so the alarm repeats until it gets through.
_REPEAT_SECONDS = 0.05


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
        if in_main_thread and not signal.getitimer(signal.ITIMER_VIRTUAL)[0]:
            return _timed(compute, seconds)
        return compute()
    except gave_up:
        return None


def _timed(compute: Callable[[], T], seconds: float) -> T | None:
    previous = signal.signal(signal.SIGVTALRM, _interrupt)
    try:
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, seconds, _REPEAT_SECONDS)
            return compute()
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    except _OutOfTime:
        return None
    finally:
        signal.signal(signal.SIGVTALRM, previous)


def _interrupt(*_: object) -> None:
    raise _OutOfTime
