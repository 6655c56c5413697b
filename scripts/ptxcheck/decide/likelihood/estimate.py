"""Deciding `Estimate`: exactly where there is one parameter, and otherwise by a numerical fit."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ptxcheck.decide.calculus.derivatives.table import derivative
from ptxcheck.decide.dispatch import decide, decider
from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.inference.agreement import value_of
from ptxcheck.decide.likelihood.expected import agrees_roughly, matching_moments
from ptxcheck.decide.likelihood.factors import (
    MOST_ROWS,
    logarithm_of,
    lowered,
    parted,
    product_of,
    split,
)
from ptxcheck.decide.likelihood.general import instances, on_the_data, require_the_data, summed_over
from ptxcheck.decide.lowering import lower
from ptxcheck.decide.numerals import as_numeral, decimals_in, significant_digits
from ptxcheck.decide.numeric.numbers import as_fraction
from ptxcheck.decide.outcomes import TESTED, every
from ptxcheck.decide.readings import under_readings
from ptxcheck.decide.terms import is_closed, variables
from ptxcheck.decide.tolerance import printed_tolerance
from ptxcheck.model.forms.inference import Precision
from ptxcheck.model.forms.likelihood import Estimate, Fitted, Likelihood, Parameter
from ptxcheck.model.forms.solving import Extremum
from ptxcheck.model.goal import Context, Equal, Holds, Outcome, Status, Witness
from ptxcheck.model.term import ZERO, Term, add, all_of, num, rel
from ptxcheck.model.trees import has_op, letters, substitute, subterms

# An estimate that algebra gives came from an optimizer only if it has this many digits.
_PASTED_DIGITS = 5
_MOST_POWERS = 2


@decider(Estimate)
def decide_estimate(goal: Estimate) -> Outcome:
    return under_readings(goal, _judge)


def _judge(written: Estimate) -> Outcome:
    require_the_data(written.shown, written.likelihood)
    if (slope := _slope_at(written)) and (flat := decide(slope)).status is Status.REFUTED:
        return replace(flat, witness=Witness(sentence="the likelihood's slope is not 0 there"))
    goal = replace(written, likelihood=lowered(written.likelihood))
    if goal.likelihood.size is None:
        return _on_data(goal)
    outcome = every(_on_sample(goal, sample) for sample in instances(goal.likelihood))
    return TESTED if outcome.holds else outcome


def _slope_at(goal: Estimate) -> Equal | None:
    """A written likelihood does not say where its data lie, so only its slope can be tried."""
    model, letter = goal.likelihood, goal.target
    if model.letters != (letter,) or goal.by_moments or not (sample := summed_over(model)):
        return None
    factor, place = (lower(on_the_data(e, sample), Context()) for e in (model.factor, goal.shown))
    slope = derivative(logarithm_of(split(factor, [letter]).varying), letter)
    is_at_an_end = any(part.name in ("max", "min", "abs") for part in subterms(add(place, factor)))
    if is_at_an_end or letters(place) != letters(slope) - {letter}:
        return None
    context = Context(assumptions=tuple(rel(ZERO, "<", each) for each in sorted(letters(place))))
    return Equal(substitute(slope, {letter: place}), ZERO, context, identity=True, repair=False)


def _on_sample(goal: Estimate, sample: Likelihood) -> Outcome:
    outcome = _on_data(replace(goal, likelihood=sample))
    if (found := outcome.witness) is None:
        return outcome
    data = ", ".join(f"{float(value_of(each)):g}" for each in sample.columns[0].values)
    told = found.sentence or f"the estimate is {found.left} and this is {found.right}"
    return replace(outcome, witness=Witness(sentence=f"for the data {data}: {told}"))


def _on_data(goal: Estimate) -> Outcome:
    likelihood = goal.likelihood
    shown = on_the_data(goal.shown, likelihood)
    data = [likelihood.factor, *(each.values[0] for each in likelihood.columns)]
    if set(variables([shown])) - (set(variables(data)) - set(likelihood.letters)):
        raise Undecided("different-letters")
    if goal.by_moments:
        return agrees_roughly(
            partial(matching_moments, likelihood, goal.target), shown, goal.precision
        )
    fitted = Fitted(likelihood, (goal.target,), shown, goal.precision)
    if likelihood.letters != (goal.target,) or not _is_small(likelihood):
        return decide(fitted)
    return _of_one_parameter(fitted) if is_closed(shown) else decide(_peak(likelihood, shown))


def _of_one_parameter(goal: Fitted) -> Outcome:
    """A numerical fit is needed only for a near miss, or where algebra finds no maximum."""
    likelihood, shown = goal.likelihood, goal.shown
    exact = decide(_peak(likelihood, num(value_of(shown)) if _is_rational(shown) else shown))
    may_be_rounded = decimals_in(shown) or (as_numeral(shown) and goal.precision != Precision.EXACT)
    if exact.holds or (exact.status is Status.REFUTED and not may_be_rounded):
        return exact
    near, is_pasted = decide(_peak(likelihood, shown)), _digits(shown) >= _PASTED_DIGITS
    if near.holds and _turns_within_rounding(likelihood, shown):
        return near
    if near.status is Status.REFUTED and 0 < 2 * printed_tolerance(shown) < 1 and not is_pasted:
        return near
    rounded = decide(goal)
    if rounded.reason == "optimizer-tolerance" and not is_pasted:
        return replace(rounded, status=Status.REFUTED, reason="")
    return near if rounded.status is Status.UNDECIDED else rounded


def _turns_within_rounding(likelihood: Likelihood, shown: Term) -> bool:
    """It rises half a unit before the printed value, and falls half a unit after."""
    (letter,) = likelihood.letters
    slope = derivative(logarithm_of(parted(likelihood).varying), letter)
    centre, tolerance = value_of(shown), as_fraction(printed_tolerance(shown))
    ends = (centre - tolerance, centre + tolerance)
    before, after = (substitute(slope, {letter: num(end)}) for end in ends)
    return decide(Holds(all_of(rel(before, "≥", ZERO), rel(after, "≤", ZERO)))).holds


def _digits(term: Term) -> int:
    return max(map(significant_digits, decimals_in(term)), default=0)


def _is_rational(term: Term) -> bool:
    return not has_op(term, "fn", "pow", "sym")


def _is_small(likelihood: Likelihood) -> bool:
    """Data with covariates give a slope whose roots no algebra will find."""
    if len(likelihood.rows) > MOST_ROWS:
        return False
    return len(likelihood.columns) <= 1 or len(parted(likelihood).varying) <= _MOST_POWERS


def _peak(likelihood: Likelihood, place: Term) -> Extremum:
    (parameter,) = likelihood.parameters
    letter = parameter.letter
    ends = (*parameter.bounds("≤"), *_inside_support(likelihood, "≤"))
    domain = all_of(*(each for each in ends if letter in letters(each)))
    data = (each for each in _inside_support(likelihood, "<") if letter not in letters(each))
    context = Context(assumptions=tuple(each for each in data if letters(each)))
    # A likelihood that is written out is shown at its own height in a witness.
    is_written = not (likelihood.columns or likelihood.prior)
    function = likelihood.factor if is_written else product_of(parted(likelihood).varying)
    return Extremum(function, letter, place, domain=domain, context=context)


def _inside_support(likelihood: Likelihood, relation: str) -> Iterator[Term]:
    for row in likelihood.rows if likelihood.columns else ():
        low, high = (substitute(end, row) for end in likelihood.support)
        value = row[likelihood.columns[0].letter]
        yield from Parameter(value, low, high).bounds(relation)
