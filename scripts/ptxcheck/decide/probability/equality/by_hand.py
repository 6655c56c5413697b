"""Results that were worked by hand: z to two places, Φ from a table, terms rounded one by one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import lru_cache, partial
from itertools import product
from typing import Literal, TypeAlias

import gmpy2

from ptxcheck.decide.numerals import as_numeral, decimals_in, places, significant_digits
from ptxcheck.decide.numeric.numbers import Number, inexact, is_infinite
from ptxcheck.decide.probability.shapes import value_of
from ptxcheck.decide.tolerance import (
    carried_tolerance,
    places_for_three_figures,
    rounded,
    tolerances_of,
)
from ptxcheck.model.distributions import END_OF_NORMAL_TABLE
from ptxcheck.model.term import ONE, ZERO, Term, fn, neg, num, sub
from ptxcheck.model.trees import has_op, map_args, rewrite, subterms

_SdRounding: TypeAlias = Literal["three figures", "two places"] | None
_SD_ROUNDINGS: tuple[_SdRounding, ...] = (None, "three figures", "two places")

_PLACES_OF_Z, _PLACES_OF_TABLE = 2, 4
# With fewer places, rounding term by term would excuse too much.
_FEWEST_PLACES_BY_TERM = 3
# The 68-95-99.7 rule.
_RULE_OF_THUMB = {1: Fraction("0.84"), 2: Fraction("0.975"), 3: Fraction("0.9985")}
_HALF = num("0.5")
_NOISE = 1e-13


def scores(term: Term) -> list[Term]:
    """The arguments of Φ."""
    return [part.args[0] for part in subterms(term) if (part.op, part.name) == ("fn", "Phi")]


def is_printed_result(term: Term) -> bool:
    """A number, or a sum of numbers and their whole multiples, as in 1 - 2(0.1587)."""
    if as_numeral(term):
        return True
    if term.op == "mul":
        return len(decimals_in(term)) <= 1 and all(map(is_printed_result, term.args))
    return term.op in ("add", "neg") and all(map(is_printed_result, term.args))


@lru_cache(maxsize=1 << 8)
def agrees_by_hand(source: Term, shown: Term) -> bool:
    """Both terms are closed."""
    if scores(shown):
        return _agrees_in_scores(source, shown)
    if not is_printed_result(shown):
        return False
    decimals = [each for each in decimals_in(shown) if each != _HALF]
    is_by_terms = len(decimals) == len(scores(source)) > 1
    return _stands_for(shown, decimals, map(_value, _routes(source, shown))) and (
        not is_by_terms or all(_is_an_area(each, source) for each in decimals)
    )


def _stands_for(shown: Term, decimals: list[Term], values: Iterable[Number]) -> bool:
    """Whether `shown` is one of the values, if these decimals in it are rounded."""
    tolerance = inexact(carried_tolerance(shown, tolerances_of(decimals), _value)) + _NOISE
    return any(abs(value - _value(shown)) <= tolerance for value in values)


def _is_an_area(decimal: Term, source: Term) -> bool:
    """It is the area below one of the scores, above it, or from 0 to it."""
    belows = (_value(each) for z in scores(source) for each in _routes(fn("Phi", z), decimal))
    areas = (area for below in belows for area in (below, 1 - below, abs(below - 0.5)))
    return _stands_for(decimal, [decimal], areas)


def _value(term: Term) -> Number:
    value = value_of(term)
    return gmpy2.nan() if value is None else inexact(value)


def _rounded(term: Term, digits: int) -> Term:
    value = value_of(term)
    return term if value is None or is_infinite(value) else num(rounded(value, digits))


def _each_phi(term: Term, change: Callable[[Term], Term]) -> Term:
    return rewrite(term, lambda p: change(p.args[0]) if (p.op, p.name) == ("fn", "Phi") else p)


def _with_rounded_sd(score: Term, rounding: _SdRounding) -> Term:
    if rounding is None or score.op != "div" or not (sd := _value(score.args[1])) > 0:
        return score
    digits = max(places_for_three_figures(sd), 0) if rounding == "three figures" else 2
    return score._replace(args=(score.args[0], _rounded(score.args[1], digits)))


def _routes(source: Term, shown: Term) -> Iterator[Term]:
    """The source as it is, and as each way of working by hand would have it."""
    yield source
    if scores(source):
        for habits in product(_SD_ROUNDINGS, (False, True), (False, True)):
            yield _each_phi(source, partial(_looked_up, *habits))
        yield _each_phi(source, _by_rule_of_thumb)
    elif source.op == "add" and as_numeral(shown) and not has_op(source, "int"):
        digits = max(map(places, decimals_in(shown)), default=0)
        if digits >= _FEWEST_PLACES_BY_TERM:
            yield map_args(source, lambda part: _rounded(part, digits))


def _looked_up(sd_rounding: _SdRounding, rounds_z: bool, from_table: bool, score: Term) -> Term:
    z = _with_rounded_sd(score, sd_rounding)
    z = _rounded(z, _PLACES_OF_Z) if rounds_z else z
    return _rounded(_beyond_table(z), _PLACES_OF_TABLE) if from_table else fn("Phi", z)


def _beyond_table(score: Term) -> Term:
    z = _value(score)
    return (ONE if z > 0 else ZERO) if abs(z) > float(END_OF_NORMAL_TABLE) else fn("Phi", score)


def _by_rule_of_thumb(score: Term) -> Term:
    z = _value(score)
    quoted = _RULE_OF_THUMB.get(int(abs(z))) if z.is_integer() else None
    return fn("Phi", score) if quoted is None else num(quoted) if z > 0 else sub(ONE, num(quoted))


def _agrees_in_scores(source: Term, shown: Term) -> bool:
    """Each score that is shown is one of the true ones, rounded, and they are combined alike."""

    def true_score(score: Term) -> Term:
        for true in scores(source):
            for signed, flip in ((score, true), (neg(score), neg(true))):
                if any(
                    _is_rounding(_with_rounded_sd(true, each), signed) for each in _SD_ROUNDINGS
                ):
                    return fn("Phi", flip)
        return fn("Phi", score)

    mended = _each_phi(shown, true_score)
    trimmed = (_each_phi(side, _beyond_table) for side in (source, mended))
    return bool(abs(_value(sub(source, mended))) < _NOISE or abs(_value(sub(*trimmed))) < _NOISE)


def _is_rounding(true: Term, shown: Term) -> bool:
    """In (x - μ)/σ a short decimal on top was copied from the set-up, so it must be exact."""
    inner = shown
    while inner.op == "neg":
        inner = inner.args[0]
    decimals = decimals_in(inner)
    if inner.op == "div":
        below = decimals_in(inner.args[1])
        decimals = [each for each in decimals if each in below or significant_digits(each) > 2]
    return _stands_for(shown, decimals, [_value(true)])
