"""Results that were worked by hand: z to two places, Φ from a table, terms rounded one by one."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache, partial
from itertools import product
from typing import Literal, TypeAlias

import mpmath

from ptxcheck.decide.numerals import as_numeral, decimals_in, places, significant_digits
from ptxcheck.decide.numeric.numbers import Number, as_fraction, inexact
from ptxcheck.decide.probability.shapes import value_of
from ptxcheck.model.distributions import END_OF_NORMAL_TABLE
from ptxcheck.model.term import ONE, ZERO, Term, fn, neg, num, sub
from ptxcheck.model.trees import has_op, map_args, rewrite, substitute, subterms

_SdRounding: TypeAlias = Literal["three figures", "two places"] | None
_SD_ROUNDINGS: tuple[_SdRounding, ...] = (None, "three figures", "two places")

_PLACES_OF_Z, _PLACES_OF_TABLE = 2, 4
# With fewer places, rounding term by term would excuse too much.
_FEWEST_PLACES_BY_TERM = 3
# The 68-95-99.7 rule.
_RULE_OF_THUMB = {1: Fraction("0.84"), 2: Fraction("0.975"), 3: Fraction("0.9985")}
_HALF = num("0.5")
_NOISE = 1e-13
# Rounding down moves a quotient a little further than rounding up does.
_LOPSIDED = 1.001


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
    reach = _reach(shown, decimals) + _NOISE
    is_by_terms = len(decimals) == len(scores(source)) > 1
    return any(
        abs(_value(route) - _value(shown)) <= reach for route in _routes(source, shown)
    ) and (not is_by_terms or all(_is_an_area(each, source) for each in decimals))


def _is_an_area(decimal: Term, source: Term) -> bool:
    """It is the area below one of the scores, above it, or from 0 to it."""
    belows = (_value(each) for z in scores(source) for each in _routes(fn("Phi", z), decimal))
    areas = (area for below in belows for area in (below, 1 - below, abs(below - 0.5)))
    return any(abs(area - _value(decimal)) <= _reach(decimal, [decimal]) + _NOISE for area in areas)


def _value(term: Term) -> Number:
    value = value_of(term)
    return mpmath.nan if value is None else inexact(value)


def _rounded(term: Term, digits: int) -> Term:
    value = value_of(term)
    if value is None or not mpmath.isfinite(inexact(value)):
        return term
    size = abs(as_fraction(value)) * 10**digits
    nearest = Fraction(int(size + Fraction(1, 2)), 10**digits)
    return num(nearest if value > 0 else -nearest)


def _reach(term: Term, decimals: list[Term]) -> Number:
    """How far the value can move when each of these decimals moves by half its last place."""

    def moved(decimal: Term) -> Term:
        nudged = Fraction(decimal.name) + Fraction(1, 2 * 10 ** places(decimal))
        return substitute(term, {decimal: num(nudged)})

    return sum(abs(_value(moved(decimal)) - _value(term)) for decimal in decimals)


def _each_phi(term: Term, change: Callable[[Term], Term]) -> Term:
    return rewrite(term, lambda p: change(p.args[0]) if (p.op, p.name) == ("fn", "Phi") else p)


def _with_rounded_sd(score: Term, rounding: _SdRounding) -> Term:
    if rounding is None or score.op != "div" or not (sd := _value(score.args[1])) > 0:
        return score
    three_figures = max(2 - int(mpmath.floor(mpmath.log10(sd))), 0)
    digits = three_figures if rounding == "three figures" else 2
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
    quoted = _RULE_OF_THUMB.get(int(abs(z))) if mpmath.isint(z) else None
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
    rounded = decimals_in(inner)
    if inner.op == "div":
        below = decimals_in(inner.args[1])
        rounded = [each for each in rounded if each in below or significant_digits(each) > 2]
    return bool(abs(_value(true) - _value(shown)) <= _LOPSIDED * _reach(shown, rounded) + _NOISE)
