"""The precision of inexact numbers, and the way to mpmath for what gmpy2 cannot do."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, cast

import gmpy2
from gmpy2 import mpc, mpfr

from ptxcheck.decide.libraries import mpmath

WORKING_BITS = 128


def bits() -> int:
    return cast(int, gmpy2.get_context().precision)


def with_bits(count: int) -> AbstractContextManager[object]:
    return cast(AbstractContextManager[object], gmpy2.context(precision=count))


def by_mpmath(function: Callable[..., Any], *arguments: Any) -> Any:
    """A call of mpmath at the present precision. Lists and functions may pass both ways."""
    with mpmath.workprec(bits()):
        return _ours(function(*map(_theirs, arguments)))


def _theirs(value: Any) -> Any:
    if type(value) is mpc:
        return mpmath.mpc(_theirs(value.real), _theirs(value.imag))
    if type(value) is mpfr:
        is_regular = gmpy2.is_regular(value)
        return mpmath.mpf(tuple(map(int, value.as_mantissa_exp())) if is_regular else float(value))
    if callable(value):
        return lambda point: _theirs(value(_ours(point)))
    return list(map(_theirs, value)) if isinstance(value, list) else value


def _ours(value: Any) -> Any:
    if isinstance(value, mpmath.mpc):
        return mpc(_ours(value.real), _ours(value.imag))
    if isinstance(value, mpmath.mpf):
        sign, mantissa, exponent, _ = value._mpf_
        return (
            (-1) ** sign * mpfr(mantissa) * mpfr(2) ** exponent if mantissa else mpfr(float(value))
        )
    return list(map(_ours, value)) if isinstance(value, list) else value
