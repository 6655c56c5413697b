"""The decimal rule: when sides that are not equal are right all the same, as roundings."""

from __future__ import annotations

from fractions import Fraction

from ptxcheck.decide.equality.approximations import means_rounding
from ptxcheck.decide.equality.fits import (
    FEWEST_FIGURES,
    Fit,
    fit,
    fits_exactly,
    half_unit,
    is_off_by_one,
    is_padded,
    is_rounded_up,
    is_rounded_whole,
    is_transposed,
    is_whole,
    terminates,
)
from ptxcheck.decide.equality.leeway import could_explain, is_within_leeway
from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.numerals import (
    ROUNDED_DIGITS,
    Numeral,
    as_numeral,
    decimals_in,
    rounded_decimals_in,
    significant_digits,
)
from ptxcheck.decide.numeric.agreement import NO_VARIABLES, Meter
from ptxcheck.decide.numeric.evaluate import constant
from ptxcheck.decide.numeric.numbers import Number, difference, is_infinite, order
from ptxcheck.decide.outcomes import PROVED, TESTED, doubtful, undecided
from ptxcheck.decide.points.survey import Survey
from ptxcheck.decide.terms import is_closed, same_node
from ptxcheck.decide.witness import witness_of
from ptxcheck.model.distributions import END_OF_NORMAL_TABLE
from ptxcheck.model.goal import Equal, Outcome
from ptxcheck.model.term import ARRAY_OPS, ZERO, Term
from ptxcheck.model.trees import ops_in, subterms

_ARITHMETIC = frozenset("num add neg mul div".split())
# Critical values that lie half way between two entries of a table, and are quoted as either.
_QUOTED_QUANTILES = {Fraction("0.95"): Fraction("1.65"), Fraction("0.995"): Fraction("2.575")}

# Each true value with the numeral that is printed for it and differs from it.
Misses = list[tuple[Number, Numeral]]


def as_rounding(goal: Equal, survey: Survey) -> Outcome | None:
    """The outcome for sides that differ, if rounding has anything to do with it."""
    left, right, approximate = goal.left, goal.right, goal.approximate
    if _rounds(left, right, approximate, whole=True) or _rounds(right, left, approximate):
        return TESTED if survey.first(1)[0].error else PROVED
    if survey.is_closed and (results := _results(left, right)):
        return _near_miss(goal, survey, results)
    new = [each for each in rounded_decimals_in(right) if each not in rounded_decimals_in(left)]
    new = [each for each in new if not _is_worked_out(each, left)]
    old = [each for each in rounded_decimals_in(left) if each not in rounded_decimals_in(right)]
    if (new or old) and could_explain(new or old, survey):
        return TESTED if len(new) == 1 else undecided("rounded-values")
    if approximate and not means_rounding(goal):
        return undecided("approximation")
    if (new and _is_cut_off(left, right)) or (old and _is_cut_off(right, left)):
        return doubtful("truncated", witness_of(survey.first(1)[0], decimals=True))
    if approximate and new and old and could_explain(new + old, survey):
        return doubtful("rounded-operands", witness_of(survey.first(1)[0], decimals=True))
    return None


def _is_worked_out(decimal: Term, source: Term) -> bool:
    """The 1.03 that stands for 1 + 0.06/2 is exact, and has no leeway to hide a slip in."""
    parts = (part for part in subterms(source) if part.args and ops_in(part) <= _ARITHMETIC)
    return any(_equal(part, decimal) for part in parts)


def _rounds(source: Term, shown: Term, approximate: bool, *, whole: bool = False) -> bool:
    """Whether `shown` is `source` with numbers in it properly rounded.

    `whole` says that `shown` is a result, which may be rounded to any length.
    """
    if source == shown:
        return True
    if (printed := as_numeral(shown)) and is_closed(source):
        return _as_in_tables(source, shown) or _is_rounding(source, printed, approximate, whole)
    whole = whole and source.op in ARRAY_OPS
    pairs = zip(source.args, shown.args, strict=False)
    if same_node(source, shown) and all(_rounds(*pair, approximate, whole=whole) for pair in pairs):
        return True
    return is_closed(source) and is_closed(shown) and _equal(source, shown)


def _is_cut_off(source: Term, shown: Term) -> bool:
    """Whether `shown` is `source` with numbers in it rounded or cut off."""
    if (printed := as_numeral(shown)) and printed.is_decimal and is_closed(source):
        value = constant(source)
        return value is not None and fit(value, printed) is not Fit.OFF
    return source == shown or (
        same_node(source, shown) and all(map(_is_cut_off, source.args, shown.args))
    )


def _equal(left: Term, right: Term) -> bool:
    try:
        return Meter(left, right).measure(NO_VARIABLES).agrees
    except Undecided:
        return False


def _is_rounding(source: Term, printed: Numeral, approximate: bool, whole: bool) -> bool:
    value = constant(source)
    if value is None:
        return False
    if printed.is_truncated:
        return fit(value, printed) in (Fit.ROUNDED, Fit.TRUNCATED)
    if approximate and (whole or printed.is_decimal):
        return fit(value, printed) is Fit.ROUNDED
    # Nobody shortens 0.25 to 0.3 in the middle of a formula and writes =.
    is_plausible = significant_digits(printed.digits) >= FEWEST_FIGURES or not terminates(value)
    if printed.is_decimal and (whole or is_plausible):
        return fit(value, printed) is Fit.ROUNDED
    return _equal(source, printed.term)


def _as_in_tables(source: Term, shown: Term) -> bool:
    if source.op != "fn" or source.name not in ("Phi", "inverse_Phi"):
        return False
    argument, value = constant(source.args[0]), constant(shown)
    if argument is None or argument.imag:
        return False
    if source.name == "Phi":
        return order(abs(argument), END_OF_NORMAL_TABLE) > 0 and bool(value == int(argument > 0))
    return any(
        (argument, value) in ((chance, quoted), (1 - chance, -quoted))
        for chance, quoted in _QUOTED_QUANTILES.items()
    )


def _results(source: Term, shown: Term) -> list[Numeral] | None:
    """The numerals that a side consists of: one, or the entries of an array."""
    if printed := as_numeral(shown):
        return [printed]
    if shown.op not in ARRAY_OPS:
        return None
    entries = [_results(source, entry) for entry in shown.args]
    return [each for entry in entries for each in entry or ()] if all(entries) else None


def _near_miss(goal: Equal, survey: Survey, results: list[Numeral]) -> Outcome | None:
    """The outcome for a printed result that is not the rounding of the left side as a whole."""
    measured = survey.first(1)[0]
    if measured.pairs is None or len(measured.pairs) != len(results):
        return None
    missed = [
        (value, printed)
        for (value, shown), printed in zip(measured.pairs, results, strict=True)
        if is_infinite(value) or difference(value, shown)
    ]
    may_be_rounded = all(goal.approximate or printed.is_decimal for _, printed in missed)
    if may_be_rounded and all(fit(*each) is Fit.ROUNDED for each in missed):
        return TESTED if measured.error else PROVED
    if (goal.approximate or as_numeral(goal.left)) and all(is_rounded_up(*e) for e in missed):
        return undecided("whole-answer")
    doubt = _loose_rounding(missed) if may_be_rounded else _unmarked_rounding(goal, missed)
    if not doubt and (operands := _rounded_operands(goal, missed, may_be_rounded)):
        slack = [half_unit(printed) for printed in results]
        if is_within_leeway(measured, operands, survey.meter, slack):
            doubt = "rounded-operands"
    return doubtful(doubt, witness_of(measured, decimals=True)) if doubt else None


def _loose_rounding(missed: Misses) -> str:
    """The reason code for digits that come from the right value in a faulty way, if they do."""
    fits = {fit(*each) for each in missed}
    if Fit.OFF not in fits:
        return "truncated" if Fit.TRUNCATED in fits else "rounded-twice"
    return "padded" if all(is_padded(*each) for each in missed) else ""


def _unmarked_rounding(goal: Equal, missed: Misses) -> str:
    """Measurements are rounded under a plain =, but the arithmetic of integers is not."""
    is_measured = decimals_in(goal.left) or not any(is_whole(value) for value, _ in missed)
    return "rounded" if is_measured and all(is_rounded_whole(*each) for each in missed) else ""


def _rounded_operands(goal: Equal, missed: Misses, may_be_rounded: bool) -> list[Term]:
    """The decimals of the left side that may stand for longer values."""
    if any(printed.digits == ZERO for _, printed in missed):
        # A root has been rounded, and put back into its function.
        inner = (part.args[0] for part in subterms(goal.left) if part.op in ("pow", "fn"))
        return decimals_in(Term("tuple", tuple(inner)))
    if not may_be_rounded or as_numeral(goal.left) or any(is_transposed(*e) for e in missed):
        return []
    operands = rounded_decimals_in(goal.left)
    needs_rounding = goal.approximate or not all(fits_exactly(*each) for each in missed)
    if needs_rounding and all(is_off_by_one(*each) for each in missed):
        return operands
    # A rate such as 1.03 is exact. Only a long operand excuses more than the last digit.
    return [each for each in operands if significant_digits(each) > ROUNDED_DIGITS]
