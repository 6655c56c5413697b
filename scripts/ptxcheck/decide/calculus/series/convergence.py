"""Whether a series, an improper integral or a limit has a value."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from itertools import pairwise

import gmpy2
from gmpy2 import mpfr

from ptxcheck.decide.calculus.costly import FINE_BITS, FINE_STEPS, NoLimit, without_factorials
from ptxcheck.decide.dispatch import decider
from ptxcheck.decide.errors import TooLarge, Undecided, Undefined
from ptxcheck.decide.lowering import lower
from ptxcheck.decide.numeric.evaluate import Environment, Work, number
from ptxcheck.decide.numeric.numbers import Number, as_fraction, inexact, is_infinite, real
from ptxcheck.decide.numeric.precision import with_bits
from ptxcheck.decide.outcomes import TESTED, refuted
from ptxcheck.decide.readings import under_readings
from ptxcheck.decide.solving.zeros.finder import Finder
from ptxcheck.decide.terms import is_closed
from ptxcheck.decide.witness import show_value
from ptxcheck.model.forms.calculus import Converges
from ptxcheck.model.goal import Outcome, Witness
from ptxcheck.model.term import INFINITY, Term, num

# The decay of the terms is measured between these powers of 2, as far out as can be evaluated.
_DECAY_SPANS = ((1000, 2000), (25, 50), (10, 13), (4, 7))
# How many terms in a row are looked at, and what the whole measure is charged.
_RUN = 5
_DECAY_STEPS = 10_000


class Behaviour(Enum):
    CONVERGES = auto()
    GROWS = auto()
    FALLS = auto()
    OSCILLATES = auto()
    UNKNOWN = auto()


_SERIES = {
    Behaviour.CONVERGES: (True, "its terms fall fast enough for it to converge"),
    Behaviour.GROWS: (False, "its partial sums go to ∞"),
    Behaviour.FALLS: (False, "its partial sums go to -∞"),
    Behaviour.OSCILLATES: (False, "its terms do not go to 0"),
}


@decider(Converges)
def _convergence(goal: Converges) -> Outcome:
    def judge(reading: Converges) -> Outcome:
        converges, why = _converges(lower(reading.subject, reading.context))
        sentence = f"{goal.place}, {why}" if goal.place else why
        return TESTED if converges == goal.does else refuted(Witness(sentence=sentence))

    return under_readings(goal, judge)


def _converges(subject: Term) -> tuple[bool, str]:
    if not is_closed(subject):
        raise Undecided("parameters")
    if subject.op == "sum" and subject.args[3:] == (INFINITY,):
        if (found := _SERIES.get(behaviour(subject, Environment()))) is None:
            raise Undecided("unsettled-series")
        return found
    if subject.op == "int" and len(subject.args) == 4 and any(map(is_infinite, _pieces(subject))):
        return False, "the integral diverges"
    try:
        value = number(subject, Environment())
    except NoLimit:
        return False, "it tends to no one value"
    return not is_infinite(value), f"it comes to {show_value(value)}"


def _pieces(integral: Term) -> Iterator[Number]:
    """Its values between the poles of its integrand, where infinities cannot cancel."""
    (body, variable, *ends), env = integral.args, Environment()
    with suppress(Undecided):
        low, high = (inexact(real(number(end, env))) for end in ends)
        edges = [mpfr(0), *map(inexact, Finder(variable, env).edges(body))]
        cuts = [num(as_fraction(each)) for each in sorted(set(edges)) if low < each < high]
        for bounds in pairwise([ends[0], *cuts, ends[1]] if cuts else []):
            yield number(Term("int", (body, variable, *bounds)), Environment())


def behaviour(series: Term, env: Environment) -> Behaviour:
    """Whether a series converges, from the power of n at which its terms decay far out."""
    body, index = without_factorials(series.args[0]), series.args[1]
    inner = replace(env, work=Work(FINE_STEPS // 4))
    env.work.spend(_DECAY_STEPS)

    def run_from(rung: int) -> list[Number]:
        places = (mpfr(2) ** rung + offset for offset in range(_RUN))
        return [inexact(real(number(body, inner.bind(index, place)))) for place in places]

    with with_bits(FINE_BITS):
        for near, far in _DECAY_SPANS:
            try:
                earlier, later = run_from(near), run_from(far)
            except (TooLarge, Undefined):
                continue
            if any(earlier) and any(later):
                ratio = max(map(abs, earlier)) / max(map(abs, later))
                decay = float(gmpy2.log2(ratio)) / (far - near)
                return _classified(decay, far, later)
    return Behaviour.UNKNOWN


def _classified(decay: float, far: int, run: Sequence[Number]) -> Behaviour:
    # A logarithm passes for a power this small, and a wave disturbs the measure by as much.
    margin = 5 / far
    if decay > 1 + margin:
        return Behaviour.CONVERGES
    steady = max(map(abs, run)) < 1.1 * min(map(abs, run))
    # Steady terms, measured far out, show even a decay of exactly 1 or 0. Others need the margin.
    tolerance = (1e-6 if far > 20 else 2e-3) if steady and far > 10 else -margin
    if all(each * run[0] > 0 for each in run) and decay < 1 + tolerance:
        return Behaviour.GROWS if run[0] > 0 else Behaviour.FALLS
    if decay < tolerance:
        return Behaviour.OSCILLATES
    alternating = all(before * after < 0 for before, after in pairwise(run))
    if alternating and steady and decay > 1e-4:
        return Behaviour.CONVERGES
    return Behaviour.UNKNOWN
