"""The real line, cut at some points into stretches on which nothing changes."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from fractions import Fraction

from ptxcheck.decide.numerals import as_numeral, decimals_in, places
from ptxcheck.decide.numeric.evaluate import constant
from ptxcheck.decide.numeric.numbers import Number, as_fraction, inexact, is_exact
from ptxcheck.model.term import ONE, Term, add, num
from ptxcheck.model.trees import substitute, subterms

# Two points that agree to this share of their size were found in two ways, and are one.
_SAME = 1e-22
_MOST_DECIMALS = 8


def distance(first: Number, second: Number) -> Number:
    return abs(inexact(first) - inexact(second))


def is_same(first: Number, second: Number) -> bool:
    if is_exact(first) and is_exact(second):
        return bool(first == second)
    return bool(distance(first, second) <= _SAME * (abs(inexact(first)) + _SAME**0.5))


def distinct(points: Iterable[Number]) -> list[Number]:
    """From left to right. Of two that are the same, the exact one is kept."""
    kept: list[Number] = []
    for point in sorted(points, key=lambda each: not is_exact(each)):
        if not any(is_same(point, other) for other in kept):
            kept.append(point)
    return sorted(kept, key=lambda each: as_fraction(each.real))


def inside(low: Number | None, high: Number | None) -> Fraction:
    """A simple number between two points, where None is an end of the line."""
    if low is None or high is None:
        if low is not None:
            return Fraction(math.floor(as_fraction(low.real)) + 1)
        return Fraction(1 if high is None else math.ceil(as_fraction(high.real)) - 1)
    start, end = as_fraction(low.real), as_fraction(high.real)
    middle = (start + end) / 2
    roundings = (round(middle, digits) for digits in range(8))
    return next((each for each in roundings if start < each < end), middle)


def last_places(shown: Term, exact: Term) -> dict[Term, Fraction]:
    """The numerals of `shown` that may be rounded, each with half a unit of its last place."""
    known = set(decimals_in(exact)) if not _is_approximate(exact) else set()
    new = [each for each in decimals_in(shown) if each not in known or _is_approximate(shown)]
    errors = {each: Fraction(1, 2 * 10 ** places(each)) for each in new[:_MOST_DECIMALS]}
    for part in subterms(shown):
        for side in part.args if part.name == "≈" else ():
            if (printed := as_numeral(side)) and constant(printed.with_digits(ONE)):
                errors[printed.digits] = printed.last_place / 2
    return errors


def _is_approximate(term: Term) -> bool:
    return any(part.name == "≈" for part in subterms(term))


def leeway(
    term: Term,
    errors: dict[Term, Fraction],
    points: list[Number],
    find: Callable[[Term], list[Number]],
) -> list[Number]:
    """How far each of a term's points could move if its numerals were off by these errors."""
    reach = [inexact(Fraction(0))] * len(points)
    for digits, error in errors.items():
        moved = find(substitute(term, {digits: add(digits, num(error))}))
        for place, point in enumerate(points):
            reach[place] += min((distance(point, each) for each in moved), default=0)
    return reach
