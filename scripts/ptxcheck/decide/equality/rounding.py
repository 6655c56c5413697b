"""The decimal rule: when sides that are not equal are right all the same, as roundings."""

from __future__ import annotations

from fractions import Fraction
from functools import cache, partial

from ptxcheck.decide.equality.approximations import means_rounding
from ptxcheck.decide.errors import Undecided, Undefined
from ptxcheck.decide.numerals import (
    ROUNDED_DIGITS,
    Numeral,
    as_numeral,
    decimals_in,
    places,
    rounded_decimals_in,
    significant_digits,
)
from ptxcheck.decide.numeric.agreement import NO_VARIABLES, Measurement, Meter
from ptxcheck.decide.numeric.evaluate import constant, evaluate
from ptxcheck.decide.numeric.numbers import (
    Number,
    difference,
    is_exact,
    is_infinite,
    is_number,
    is_whole,
    order,
    quotient,
    total,
)
from ptxcheck.decide.numeric.sets import paired
from ptxcheck.decide.outcomes import PROVED, TESTED, doubtful, undecided
from ptxcheck.decide.points.survey import Survey
from ptxcheck.decide.terms import is_closed, same_node
from ptxcheck.decide.tolerance import (
    QUOTED_QUANTILES,
    Fit,
    carried_tolerance,
    fit,
    is_round_figure,
    numeral_fit,
    printed_tolerance,
    rounded,
    tolerances_of,
)
from ptxcheck.decide.witness import as_decimal, witness_of
from ptxcheck.model.distributions import END_OF_NORMAL_TABLE
from ptxcheck.model.goal import Equal, Outcome
from ptxcheck.model.term import ARRAY_OPS, ZERO, Term, num
from ptxcheck.model.trees import exact_value, has_op, ops_in, subterms

_ARITHMETIC = frozenset("num add neg mul div".split())
# A result with fewer significant figures is not taken for a rounding unless it says so.
_FEWEST_FIGURES = 2
_POINTS = 4

# Each true value with the numeral that is printed for it and differs from it.
Misses = list[tuple[Number, Numeral]]


def as_rounding(goal: Equal, survey: Survey) -> Outcome | None:
    """The outcome for sides that differ, if rounding has anything to do with it."""
    left, right, approximate = goal.left, goal.right, goal.approximate
    if _rounds(left, right, approximate, whole=True) or _rounds(right, left, approximate):
        return TESTED if survey.first(1)[0].error else PROVED
    if survey.is_closed and (results := _results(left, right)):
        return _near_miss(goal, survey, results) or _within_all_tolerances(goal, survey)
    new = [each for each in rounded_decimals_in(right) if each not in rounded_decimals_in(left)]
    new = [each for each in new if not _is_worked_out(each, left)]
    old = [each for each in rounded_decimals_in(left) if each not in rounded_decimals_in(right)]
    if (new or old) and _could_explain(new or old, survey):
        return TESTED if len(new) == 1 else undecided("rounded-values")
    if approximate and not means_rounding(goal):
        return undecided("approximation")
    if (new and _is_cut_off(left, right)) or (old and _is_cut_off(right, left)):
        return doubtful("truncated", witness_of(survey.first(1)[0], decimals=True))
    return _within_all_tolerances(goal, survey)


def _within_all_tolerances(goal: Equal, survey: Survey) -> Outcome | None:
    """Both sides may be rounded at once: `(500)(35.8) = 17885`, `29.8 - 22.4 = 7.5`."""
    left, right = goal.left, goal.right
    operands = [each for each in rounded_decimals_in(left) if each not in subterms(right)]
    numerals = {part for part in subterms(right) if part.op == "num"}.difference(subterms(left))
    numerals -= {
        each
        for part in subterms(right)
        if part.op == "pow"
        for each in subterms(part.args[1])
        if not places(each)
    }
    is_whole_result = len(numerals) == 1 and len(min(numerals).name) >= ROUNDED_DIGITS
    results = [
        n for n in numerals if (places(n) or is_whole_result) and not _is_worked_out(n, left)
    ]
    measured, printed = survey.first(1)[0], as_numeral(right)
    if not (printed or goal.approximate):
        results = [each for each in results if significant_digits(each) >= _FEWEST_FIGURES]
    if as_numeral(left) or not results or not (operands or has_op(left, "fn", "pow")):
        return None
    if printed and measured.pairs and _is_transposed(measured.pairs[0][0], printed):
        return None
    # A result with more places than its operands, and just as many as they give, came from them.
    is_longer = printed and all(places(each) < places(printed.digits) for each in operands)
    if is_longer and printed and measured.pairs and _has_its_places(measured.pairs[0][0], printed):
        return None
    if _is_within_tolerance(measured, sorted(operands + results), survey.meter):
        return doubtful("rounded-operands", witness_of(measured, decimals=True))
    return None


def _is_worked_out(decimal: Term, source: Term) -> bool:
    """The 1.03 that stands for 1 + 0.06/2 is exact, and has no tolerance to hide a slip in."""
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
        return value is not None and numeral_fit(value, printed) is not Fit.OFF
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
        return numeral_fit(value, printed) in (Fit.ROUNDED, Fit.TRUNCATED)
    if approximate and (whole or printed.is_decimal):
        return numeral_fit(value, printed) is Fit.ROUNDED
    # Nobody shortens 0.25 to 0.3 in the middle of a formula and writes =.
    terminates = is_exact(value) and as_decimal(value) is not None
    is_plausible = significant_digits(printed.digits) >= _FEWEST_FIGURES or not terminates
    if printed.is_decimal and (whole or is_plausible):
        return numeral_fit(value, printed) is Fit.ROUNDED
    return _equal(source, printed.term)


def _as_in_tables(source: Term, shown: Term) -> bool:
    if source.op != "fn" or source.name not in ("Phi", "inverse_Phi"):
        return False
    argument, value = constant(source.args[0]), constant(shown)
    if argument is None or argument.imag:
        return False
    if source.name == "Phi":
        return order(abs(argument), END_OF_NORMAL_TABLE) > 0 and bool(value == int(argument > 0))
    quantile = constant(source)
    quoted = QUOTED_QUANTILES.get(rounded(abs(quantile), 3), ()) if quantile else ()
    return any(value == (each if 2 * argument > 1 else -each) for each in quoted)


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
    if may_be_rounded and all(numeral_fit(*each) is Fit.ROUNDED for each in missed):
        return TESTED if measured.error else PROVED
    if (goal.approximate or as_numeral(goal.left)) and all(_is_rounded_up(*e) for e in missed):
        return undecided("whole-answer")
    doubt = _loose_rounding(goal, missed) if may_be_rounded else _unmarked_rounding(goal, missed)
    if not doubt and (operands := _rounded_operands(goal, missed, may_be_rounded)):
        own = [printed_tolerance(each.term, each.last_place / 2) for each in results]
        if _is_within_tolerance(measured, operands, survey.meter, own):
            doubt = "rounded-operands"
    return doubtful(doubt, witness_of(measured, decimals=True)) if doubt else None


def _loose_rounding(goal: Equal, missed: Misses) -> str:
    """The reason code for digits that come from the right value in a faulty way, if they do."""
    fits = {numeral_fit(*each) for each in missed}
    if Fit.OFF not in fits:
        return (Fit.TRUNCATED if Fit.TRUNCATED in fits else Fit.ROUNDED_TWICE).value
    if all(_is_padded(*each) for each in missed):
        return "padded"
    is_long = all(significant_digits(printed.digits) >= ROUNDED_DIGITS for _, printed in missed)
    is_adjacent = all(numeral_fit(v, p, 2 * p.last_place) is Fit.ROUNDED for v, p in missed)
    is_inexact = not any(is_whole(quotient(v, p.last_place)) for v, p in missed)
    # One short division leaves no step at which a digit could have been gained.
    is_direct = exact_value(goal.left) is not None and not rounded_decimals_in(goal.left)
    return "rounded-up" if is_long and is_adjacent and is_inexact and not is_direct else ""


def _unmarked_rounding(goal: Equal, missed: Misses) -> str:
    """Measurements are rounded under a plain =, but the arithmetic of integers is not."""
    is_measured = decimals_in(goal.left) or not any(is_whole(value) for value, _ in missed)
    is_long = all(len(printed.digits.name) >= _FEWEST_FIGURES for _, printed in missed)
    return "rounded" if is_measured and is_long and all(is_round_figure(*e) for e in missed) else ""


def _rounded_operands(goal: Equal, missed: Misses, may_be_rounded: bool) -> list[Term]:
    """The decimals of the left side that may stand for longer values."""
    if any(printed.digits == ZERO for _, printed in missed):
        # A root has been rounded, and put back into its function.
        inner = (part.args[0] for part in subterms(goal.left) if part.op in ("pow", "fn"))
        return decimals_in(Term("tuple", tuple(inner)))
    if not may_be_rounded or as_numeral(goal.left) or any(_is_transposed(*e) for e in missed):
        return []
    operands = rounded_decimals_in(goal.left)
    fits_exactly = all(_fits_exactly(*each) for each in missed)
    is_off_by_one = all(numeral_fit(v, p, 3 * p.last_place) is Fit.ROUNDED for v, p in missed)
    if is_off_by_one and (goal.approximate or not fits_exactly):
        return operands
    # A rate such as 1.03 is exact. Only a long operand excuses more than the last digit.
    return [each for each in operands if significant_digits(each) > ROUNDED_DIGITS]


def _fits_exactly(value: Number, printed: Numeral) -> bool:
    return is_exact(value) and is_whole(quotient(value, printed.last_place))


def _has_its_places(value: Number, printed: Numeral) -> bool:
    is_shorter = is_whole(quotient(value, 10 * printed.last_place))
    return _fits_exactly(value, printed) and not is_shorter


def _could_explain(decimals: list[Term], survey: Survey) -> bool:
    return all(_is_within_tolerance(each, decimals, survey.meter) for each in survey.first(_POINTS))


def _is_within_tolerance(
    measured: Measurement, decimals: list[Term], meter: Meter, own: list[Number] | None = None
) -> bool:
    """Whether these decimals, with each entry's `own` tolerance, could close every gap."""
    pairs = measured.pairs or []
    if not pairs or not all(is_number(x) and not is_infinite(x) for pair in pairs for x in pair):
        return False

    @cache
    def entries(sides: Term) -> list[tuple[Number, Number]]:
        return paired(*(evaluate(side, meter.env(measured.sample)) for side in sides.args)) or []

    def gap(place: int, sides: Term) -> Number:
        if len(entries(sides)) != len(pairs):
            raise Undefined
        return difference(*entries(sides)[place])

    sides, operands = Term("tuple", tuple(meter.sides)), tolerances_of(decimals)
    for place, pair in enumerate(pairs):
        tolerance = carried_tolerance(sides, operands, partial(gap, place))
        if fit(*pair, total([tolerance, own[place]]) if own else tolerance) is not Fit.ROUNDED:
            return False
    return True


def _is_rounded_up(value: Number, printed: Numeral) -> bool:
    """Whether a plain integer is the next above the value, as a count of buses would be."""
    if printed.is_decimal or printed.term != printed.digits or is_infinite(value) or value.imag:
        return False
    return bool(0 < difference(constant(printed.term), value) < 1)


def _is_transposed(value: Number, printed: Numeral) -> bool:
    """Whether the numeral is right but for two neighbouring digits that have changed places."""
    text = printed.digits.name
    swaps = (
        text[:i] + text[i + 1] + text[i] + text[i + 2 :]
        for i in range(len(text) - 1)
        if text[i : i + 2].isdigit()
    )
    mended = (as_numeral(printed.with_digits(num(each))) for each in swaps if each != text)
    return any(each and numeral_fit(value, each) is Fit.ROUNDED for each in mended)


def _is_padded(value: Number, printed: Numeral) -> bool:
    """Whether zeros have been put after a long rounded decimal, as they are to fill a column."""
    digits = num(printed.digits.name.rstrip("0").removesuffix("."))
    if not printed.is_decimal or significant_digits(digits) < ROUNDED_DIGITS:
        return False
    return numeral_fit(value, printed, Fraction(1, 10 ** places(digits))) is Fit.ROUNDED
