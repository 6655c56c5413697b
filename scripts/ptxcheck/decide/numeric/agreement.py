"""Whether two terms have the same value at a point, beyond any doubt from rounding error."""

from __future__ import annotations

from collections.abc import Mapping

import gmpy2

from ptxcheck.decide.errors import TooLarge, Undefined
from ptxcheck.decide.numeric.evaluate import ERROR_MARGIN, Environment, Work, evaluate
from ptxcheck.decide.numeric.numbers import Number, inexact, is_exact, is_infinite
from ptxcheck.decide.numeric.precision import WORKING_BITS, bits, with_bits
from ptxcheck.decide.numeric.sets import paired
from ptxcheck.decide.numeric.values import Value
from ptxcheck.decide.terms import IMAGINARY, is_closed
from ptxcheck.model.record import record
from ptxcheck.model.term import Term
from ptxcheck.model.trees import ops_in, subterms

MAX_PRECISION_BITS = 20_000
# How many of the last bits two equal values may differ in.
_TOLERANCE_BITS = 44
# The working precision sees a term that is this many bits smaller than its neighbour.
_SAFE_SPREAD = 48
_ARITHMETIC = frozenset("num add neg mul div pow fn".split())


@record()
class Sample:
    """Values for the variables, and the seed of the generic functions."""

    point: Mapping[Term, Value]
    seed: int = 0


NO_VARIABLES = Sample({})


@record()
class Measurement:
    sample: Sample
    left: Value
    right: Value
    # The numbers that have to agree, or None where the values differ in another way.
    pairs: list[tuple[Number, Number]] | None
    agrees: bool
    # The accuracy of the least accurate method used, or 0.
    error: float

    @property
    def is_exact(self) -> bool:
        return not self.error and all(is_exact(a) and is_exact(b) for a, b in self.pairs or ())


class Meter:
    """Compares two terms at one sample after another, within one allowance of work."""

    def __init__(self, left: Term, right: Term) -> None:
        self.sides = left, right
        self._work = Work()
        self._allow_complex = _is_complex(left, right)

    def env(self, sample: Sample) -> Environment:
        return Environment(sample.point, self._work, sample.seed, self._allow_complex)

    def measure(self, sample: Sample) -> Measurement:
        """Raises Undefined where a side has no value, or none that more precision confirms."""
        latest = self._at_precision(sample, WORKING_BITS)
        spread = self._work.spread
        if latest.error or (spread <= _SAFE_SPREAD and latest.agrees):
            return latest
        if latest.pairs and latest.is_exact:
            return latest
        if spread > MAX_PRECISION_BITS:
            raise TooLarge
        for count in (2 * WORKING_BITS + spread, 4 * WORKING_BITS + 2 * spread):
            coarse, latest = latest, self._at_precision(sample, count)
            if latest.agrees or _same_gaps(coarse, latest):
                return latest
        raise Undefined("unstable")

    def _at_precision(self, sample: Sample, count: int) -> Measurement:
        work, env = self._work, self.env(sample)
        work.spread, work.error = 0, 0.0
        with with_bits(count):
            left, right = (evaluate(side, env) for side in self.sides)
            pairs = paired(left, right)
            agrees = pairs is not None and all(_close(*pair, env) for pair in pairs)
        return Measurement(sample, left, right, pairs, agrees, work.error)


def _is_complex(*sides: Term) -> bool:
    """Whether there is an i, or arithmetic in which a square root of a negative number is meant."""
    parts = [part for side in sides for part in subterms(side)]
    functions = {part.name for part in parts if part.op == "fn"}
    is_arithmetic = all(ops_in(side) <= _ARITHMETIC and is_closed(side) for side in sides)
    return IMAGINARY in parts or (is_arithmetic and functions == {"sqrt"})


def _close(left: Number, right: Number, env: Environment) -> bool:
    error = env.work.error
    if is_exact(left) and is_exact(right) and not error:
        return bool(left == right)
    left, right = inexact(env.rounding(left)), inexact(env.rounding(right))
    if (is_same := bool(left == right)) or is_infinite(left) or is_infinite(right):
        return is_same
    size = max(abs(left), abs(right))
    allowed = gmpy2.div_2exp(size, bits() - _TOLERANCE_BITS)
    if error:
        allowed = max(allowed, ERROR_MARGIN * error * max(size, 1e-3))
    return bool(abs(left - right) <= allowed)


def _same_gaps(coarse: Measurement, fine: Measurement) -> bool:
    """Whether a difference stays put when the precision is raised, as rounding error does not."""
    if coarse.pairs is None or fine.pairs is None:
        return coarse.pairs is fine.pairs
    for before, after in zip(coarse.pairs, fine.pairs, strict=True):
        if any(map(is_infinite, after)):
            if inexact(after[0]) != inexact(after[1]):
                return True
            continue
        with with_bits(2 * MAX_PRECISION_BITS):
            old, new = (inexact(left) - inexact(right) for left, right in (before, after))
        if new and abs(old - new) < abs(new) / 1000:
            return True
    return False
