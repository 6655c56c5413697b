"""Deciding `Agrees` and `SameInterval`: the exact value, or what rounding along the way gives."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice

import mpmath

from ptxcheck.decide.dispatch import decider
from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.lowering import lower
from ptxcheck.decide.numerals import as_numeral, decimals_in, places, significant_digits
from ptxcheck.decide.numeric.evaluate import Environment, evaluates, number
from ptxcheck.decide.numeric.numbers import as_fraction, inexact, is_infinite, real
from ptxcheck.decide.numeric.values import Value
from ptxcheck.decide.outcomes import PROVED, TESTED, doubtful, every, refuted, some, undecided
from ptxcheck.decide.readings import under_readings
from ptxcheck.decide.terms import is_closed
from ptxcheck.decide.witness import show_value
from ptxcheck.model.forms.inference import BY_HAND, Agrees, Precision, SameInterval
from ptxcheck.model.goal import Context, Outcome, Status, Witness
from ptxcheck.model.term import Term, num
from ptxcheck.model.trees import substitute, subterms

_MOST_ROUTES = 400
# The relative error of a value that came from floating point.
_NOISE = Fraction(1, 10**9)
# How far rounding at every step of a long calculation can carry a probability.
_DRIFT_SHARE, _LEAST_DRIFT = Fraction(6, 100), Fraction(1, 1000)
# Nobody writes "= 5" for 5.3, but many write "= 1252" for 1252.3.
_LARGEST_EXACT = 100
# The moves of several decimals do not quite add up.
_CURVING = Fraction(101, 100)
_WITNESS_DIGITS = 4
# Critical values as they are also quoted.
_QUOTED = {"1.645": ("1.65",), "1.96": ("2",), "2.576": ("2.575", "2.57")}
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


def last_unit(shown: Term) -> Fraction:
    """What one in the last digit of a printed number is worth. Zero for anything else."""
    printed = as_numeral(shown)
    if printed is None:
        return Fraction(0)
    return abs(value_of(printed.with_digits(num(Fraction(1, 10 ** places(printed.digits))))))


def _judge(goal: Agrees) -> Outcome:
    shown = lower(goal.shown, Context())
    printed, room = value_of(shown), _room(shown, goal.precision)
    truths = [value_of(value) for value in goal.values]
    if any(abs(truth - printed) <= room for truth in truths):
        return PROVED
    if as_numeral(shown) is None:
        room += _leeway(shown)
    if goal.precision is Precision.ROUGH:
        room += max(_DRIFT_SHARE * min(abs(printed), abs(1 - printed)), _LEAST_DRIFT)
    for value in goal.values:
        reach = room + _leeway(value)
        routes = islice(_hand_routes(value), _MOST_ROUTES)
        if any(abs(route - printed) <= reach for route in routes):
            return TESTED
    return _disagreement(truths, shown, goal.precision)


def _room(shown: Term, precision: Precision) -> Fraction:
    """How far from the truth a correctly rounded value can be."""
    size, unit = abs(value_of(shown)), last_unit(shown)
    is_exact = _is_whole(shown) and precision is Precision.EXACT and size < _LARGEST_EXACT
    return (0 if is_exact else unit / 2) + _NOISE * max(size, unit)


def _is_whole(shown: Term) -> bool:
    numeral = as_numeral(shown)
    return numeral is not None and not numeral.is_decimal and last_unit(shown) >= 1


def _disagreement(truths: Sequence[Fraction], shown: Term, precision: Precision) -> Outcome:
    """A round figure or a truncation is no plain mistake."""
    numeral, printed, unit = as_numeral(shown), value_of(shown), last_unit(shown)
    digits = max(_WITNESS_DIGITS, significant_digits(numeral.digits) + 1 if numeral else 0)
    left, right = (show_value(each, digits, decimals=True) for each in (truths[0], printed))
    witness = Witness(left=left, right=right)
    if _is_whole(shown) and any(_is_round_figure(truth, shown) for truth in truths):
        return doubtful("rounded", witness) if precision is Precision.EXACT else TESTED
    outwards = -1 if printed < 0 else 1
    if unit < 1 and any(0 < (truth - printed) * outwards < unit for truth in truths):
        return PROVED if numeral and numeral.is_truncated else doubtful("truncated", witness)
    return refuted(witness)


def _is_round_figure(truth: Fraction, shown: Term) -> bool:
    """5 for 5.3, or 2400 for 2437, but not 100 for 140."""
    numeral, printed = as_numeral(shown), value_of(shown)
    unit = min(numeral.last_place, max(abs(printed) / 10, Fraction(1))) if numeral else 0
    return bool(printed) and abs(truth - printed) <= Fraction(unit) / 2


def _leeway(term: Term) -> Fraction:
    """How far the value moves if each decimal moves by half a unit of its last place."""
    centre, reach = value_of(term), Fraction(0)
    for decimal in decimals_in(term):
        if significant_digits(decimal) > 1 or places(decimal) > 1:
            moved = num(Fraction(decimal.name) + Fraction(1, 2 * 10 ** places(decimal)))
            reach += abs(value_of(substitute(term, {decimal: moved})) - centre)
    return reach * _CURVING


def _hand_routes(term: Term) -> Iterator[Fraction]:
    marked = [part for part in subterms(term) if (part.op, part.name) == ("fn", BY_HAND)]
    if not marked:
        yield value_of(term)
        return
    innermost = marked[-1]
    for rounded in _roundings(innermost.args[0]):
        yield from _hand_routes(substitute(term, {innermost: num(rounded)}))


def _roundings(term: Term) -> list[Fraction]:
    """The value itself, and to three significant figures or two to four places."""
    value = value_of(term)
    if not value:
        return [value]
    leading = int(mpmath.floor(mpmath.log10(inexact(abs(value)))))
    lengths = [2 - leading, *(length for length in (2, 3) if length + leading > 0), 4]
    sign, half = (1 if value > 0 else -1), Fraction(1, 2)
    scales = (Fraction(10) ** length for length in lengths)
    found = [value, *(sign * int(abs(value) * scale + half) / scale for scale in scales)]
    if term.name == "inverse_Phi":
        found += [Fraction(q) for key, qs in _QUOTED.items() if Fraction(key) in found for q in qs]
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
    pairs = zip(interval, shown, strict=True)
    return every(decide_agreement(Agrees((end,), printed)) for end, printed in pairs)


def _resembles(interval: Sequence[Term], shown: Sequence[Term]) -> bool:
    low, high = map(value_of, interval)
    its_low, its_high = (value_of(lower(each, Context())) for each in shown)
    below, above, width = its_low - low, its_high - high, high - low
    nearest = min(abs(below), abs(above), abs(below + above) / 2)
    return nearest <= _NEAR * width or abs(above - below) <= _ALIKE * width
