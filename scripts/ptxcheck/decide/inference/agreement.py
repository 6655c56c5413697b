"""Deciding `Agrees` and `SameInterval`: the exact value, or what rounding along the way gives."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice

from ptxcheck.decide.dispatch import decider
from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.lowering import lower
from ptxcheck.decide.numerals import as_numeral, decimals_in, places, significant_digits
from ptxcheck.decide.numeric.evaluate import Environment, evaluates, number
from ptxcheck.decide.numeric.numbers import as_fraction, is_infinite, real
from ptxcheck.decide.numeric.values import Value
from ptxcheck.decide.outcomes import PROVED, TESTED, doubtful, every, refuted, some, undecided
from ptxcheck.decide.readings import under_readings
from ptxcheck.decide.terms import is_closed
from ptxcheck.decide.tolerance import (
    QUOTED_QUANTILES,
    Fit,
    carried_tolerance,
    fit,
    is_round_figure,
    places_for_three_figures,
    printed_tolerance,
    rounded,
    tolerances_of,
)
from ptxcheck.decide.witness import show_value
from ptxcheck.model.forms.inference import BY_HAND, Agrees, Precision, SameInterval
from ptxcheck.model.goal import Context, Outcome, Status, Witness
from ptxcheck.model.term import TWO, Term, add, div, num, sub
from ptxcheck.model.trees import substitute, subterms

_MOST_ROUTES = 400
# The relative error of a value that came from floating point.
_NOISE = Fraction(1, 10**9)
# How far rounding at every step of a long calculation can carry a probability.
_DRIFT_SHARE, _LEAST_DRIFT = Fraction(6, 100), Fraction(1, 1000)
# Nobody writes "= 5" for 5.3, but many write "= 1252" for 1252.3.
_LARGEST_EXACT = 100
_WITNESS_DIGITS = 4
_QUOTED = {**QUOTED_QUANTILES, Fraction("1.96"): [Fraction(2)]}
# Shares of the true width: how far a place may move, and the width change, and still be alike.
_NEAR, _ALIKE = Fraction(1, 10), Fraction(1, 3)


@evaluates("fn", BY_HAND)
def _unrounded(term: Term, env: Environment) -> Value:
    return number(term.args[0], env)


@decider(Agrees)
def decide_agreement(goal: Agrees) -> Outcome:
    return under_readings(goal, _judge)


def value_of(term: Term) -> Fraction:
    if not is_closed(term):
        raise Undecided("different-letters")
    value = real(number(term, Environment()))
    if is_infinite(value):
        raise Undecided("undefined")
    return as_fraction(value)


def _judge(goal: Agrees) -> Outcome:
    shown = lower(goal.shown, Context())
    printed, own = value_of(shown), as_fraction(printed_tolerance(shown))
    is_exact = _is_whole(shown) and goal.precision is Precision.EXACT
    tolerance = _NOISE * max(abs(printed), own)
    tolerance += 0 if is_exact and abs(printed) < _LARGEST_EXACT else own
    truths = [value_of(value) for value in goal.values]
    if any(abs(truth - printed) <= tolerance for truth in truths):
        return PROVED
    if as_numeral(shown) is None:
        tolerance += _carried(shown)
    if goal.precision is Precision.ROUGH:
        tolerance += max(_DRIFT_SHARE * min(abs(printed), abs(1 - printed)), _LEAST_DRIFT)
    for value in goal.values:
        widened = tolerance + _carried(value)
        routes = islice(_hand_routes(value), _MOST_ROUTES)
        if any(abs(route - printed) <= widened for route in routes):
            return TESTED
    return _disagreement(truths, shown, goal.precision)


def _is_whole(shown: Term) -> bool:
    return not decimals_in(shown) and 2 * printed_tolerance(shown) >= 1


def _disagreement(truths: Sequence[Fraction], shown: Term, precision: Precision) -> Outcome:
    """A round figure or a faulty rounding is no plain mistake."""
    numeral, printed, tolerance = as_numeral(shown), value_of(shown), printed_tolerance(shown)
    digits = max(_WITNESS_DIGITS, significant_digits(numeral.digits) + 1 if numeral else 0)
    left, right = (show_value(each, digits, decimals=True) for each in (truths[0], printed))
    witness = Witness(left=left, right=right)
    if numeral and _is_whole(shown) and any(is_round_figure(each, numeral) for each in truths):
        return doubtful("rounded", witness) if precision is Precision.EXACT else TESTED
    fits = {fit(each, printed, tolerance) for each in truths} if 2 * tolerance < 1 else set()
    if Fit.TRUNCATED in fits:
        return PROVED if numeral and numeral.is_truncated else doubtful("truncated", witness)
    return doubtful("rounded-twice", witness) if Fit.ROUNDED_TWICE in fits else refuted(witness)


def _carried(term: Term) -> Fraction:
    """A decimal as short as 0.3 is exact."""
    decimals = (d for d in decimals_in(term) if significant_digits(d) > 1 or places(d) > 1)
    return as_fraction(carried_tolerance(term, tolerances_of(decimals), value_of))


def _hand_routes(term: Term) -> Iterator[Fraction]:
    marked = [part for part in subterms(term) if (part.op, part.name) == ("fn", BY_HAND)]
    if not marked:
        yield value_of(term)
        return
    innermost = marked[-1]
    for each in _roundings(innermost.args[0]):
        yield from _hand_routes(substitute(term, {innermost: num(each)}))


def _roundings(term: Term) -> list[Fraction]:
    """The value itself, and to three significant figures or two to four places."""
    value = value_of(term)
    if not value:
        return [value]
    figures = places_for_three_figures(value)
    lengths = [figures, *(length for length in (2, 3) if length + 2 > figures), 4]
    found = [value, *(rounded(value, length) for length in lengths)]
    if term.name == "inverse_Phi":
        found += _QUOTED.get(rounded(value, 3), [])
    return [each for each in dict.fromkeys(found) if each]


@decider(SameInterval)
def decide_interval(goal: SameInterval) -> Outcome:
    return under_readings(goal, _judge_interval)


def _judge_interval(goal: SameInterval) -> Outcome:
    outcome = some(_both_ends(each, goal.shown) for each in goal.intervals)
    is_unlike = outcome.status is Status.REFUTED and not any(
        _resembles(each, goal.shown) for each in goal.intervals
    )
    return undecided("guessed-context") if is_unlike else outcome


def _both_ends(interval: Sequence[Term], shown: Sequence[Term]) -> Outcome:
    """In `c ± d` the rounding of the centre must not hide a slip in the margin."""
    (low, high), pairs = interval, list(zip(interval, shown, strict=True))
    match shown[1]:
        case Term("add", (centre, margin)) if shown[0] == sub(centre, margin):
            pairs = [(div(add(low, high), TWO), centre), (div(sub(high, low), TWO), margin)]
    return every(decide_agreement(Agrees((end,), printed)) for end, printed in pairs)


def _resembles(interval: Sequence[Term], shown: Sequence[Term]) -> bool:
    low, high = map(value_of, interval)
    its_low, its_high = (value_of(lower(each, Context())) for each in shown)
    below, above, width = its_low - low, its_high - high, high - low
    nearest = min(abs(below), abs(above), abs(below + above) / 2)
    return nearest <= _NEAR * width or abs(above - below) <= _ALIKE * width
