"""How far a point that is printed in decimals may be from the true one."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum, auto
from fractions import Fraction

from ptxcheck.decide.numerals import as_numeral, decimals_in, places, significant_digits
from ptxcheck.decide.numeric.numbers import Number, inexact
from ptxcheck.decide.solving.real_line import distance, is_same
from ptxcheck.model.term import Term, add, num
from ptxcheck.model.trees import substitute, subterms

_MOST_DECIMALS = 8
# A leeway is found by moving one way only, so it is itself a little inexact.
_MARGIN = 1.001


class Slack(Enum):
    """How a printed number may differ from the true one."""

    NONE = auto()
    ROUNDED = auto()
    TRUNCATED = auto()
    # It was worked out from longer values than the ones printed on the line before.
    CARRIED = auto()


def last_places(shown: Term, exact: Term) -> dict[Term, Fraction]:
    """The numerals of `shown` that may be rounded, each with half a unit of its last place.

    Those are the decimals that `exact` lacks, unless short and inside a formula, as in 1/0.3.
    """
    relations = [part for part in subterms(shown) if part.op == "rel"]
    sides = [(side, each.name) for each in relations for side in each.args] or [(shown, "=")]
    numerals = [(printed, name) for side, name in sides if (printed := as_numeral(side))]
    alone = {printed.digits for printed, _ in numerals}
    known = [] if _is_approximate(shown) or _is_approximate(exact) else decimals_in(exact)
    new = [each for each in decimals_in(shown) if each not in known][:_MOST_DECIMALS]
    rounded = (each for each in new if each in alone or significant_digits(each) > 1)
    errors = {each: Fraction(1, 2 * 10 ** places(each)) for each in rounded}
    return errors | {each.digits: each.last_place / 2 for each, name in numerals if name == "≈"}


def is_printed_as(actual: Number, printed: Number, reach: Number, slack: Slack) -> bool:
    """`reach` is how far a rounding can move the number."""
    gap = distance(actual, printed)
    is_cut = slack is Slack.TRUNCATED and abs(inexact(printed)) < abs(inexact(actual))
    return is_same(actual, printed) or bool(gap <= reach * (2 / _MARGIN if is_cut else _MARGIN))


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
