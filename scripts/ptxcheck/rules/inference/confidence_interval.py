"""Confidence intervals for a mean or a proportion, and what they are made of."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from itertools import product

from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.statistics.problem import Problem, capped, problem_at
from ptxcheck.meaning.statistics.quantities import Quantity, spelling
from ptxcheck.meaning.statistics.quotes import Interval, intervals_in, put_another_way
from ptxcheck.meaning.statistics.wording import is_understood
from ptxcheck.model.claim import Basis, Claim, Route
from ptxcheck.model.forms.inference import (
    HALF,
    SameInterval,
    by_hand,
    central,
    critical_value,
    quantile,
)
from ptxcheck.model.goal import Goal
from ptxcheck.model.source import Span
from ptxcheck.model.term import ONE, ZERO, Term, add, div, fn, mul, num, sub
from ptxcheck.rules.inference.claims import derived_claims, is_reporting, reported, routes_to
from ptxcheck.rules.inference.procedures import (
    Estimator,
    estimators,
    freedoms_of,
    levels_at,
    lone_samples,
    null_values,
    pooled_variance,
    proportion_error,
    proportions,
    two_groups,
)
from ptxcheck.rules.registry import sentence_rule

_RULE = "confidence-interval"
# The usual letters of a mean, a proportion, a slope and a spread.
_ESTIMATED = "μpθπβσ"
_USUAL_LEVELS = [num(Fraction(each, 100)) for each in (95, 90, 99, 98)]
Limits = Iterator[tuple[Term, Term]]


@sentence_rule(_RULE)
def confidence_interval(sentence: Sentence) -> Iterator[Claim]:
    r"""A confidence interval, its margin and its standard error follow from the sample.

    With an estimated spread, z and t are both accepted unless the text asks for t. Values along
    the way may be rounded as on a calculator.

    Wrong:
        <p>We flip a coin 400 times and see 80 heads.
        A 99% confidence interval for the proportion is <m>(0.161, 0.239)</m>.</p>

    Right:
        <p>We flip a coin 400 times and see 80 heads.
        A 95% confidence interval for the proportion is <m>(0.161, 0.239)</m>.</p>
    """
    if not is_reporting(sentence):
        return
    problem = problem_at(sentence)
    # The model of a fit may give an error that the sample's spread does not.
    is_fitted = (problem.says("about-likelihood") and problem.lists) or problem.says("by-curvature")
    can_fail = not (is_fitted or problem.says("other-interval"))
    can_fail &= not (problem.says("of-the-slope") and sentence.says("beside-the-slope"))
    for each in reported(sentence, _PARTS):
        derive = partial(_PARTS[each.quantity], each.span)
        yield from derived_claims(_RULE, sentence, each, derive, can_fail=can_fail)
    for centred, (low, high, _) in put_another_way(sentence):
        ends = SameInterval(((centred.low.term, centred.high.term),), (low.term, high.term))
        message = "these are not the ends of the interval before"
        yield Claim(_RULE, low.span, message, (Route(ends, Basis.PREVIOUS),), slip=low.slip)
    is_meant = problem.says("confidence") or problem.quoted(Quantity.LEVEL)
    for interval in intervals_in(sentence) if is_meant else ():
        letter = spelling(interval.subject)[0] if interval.subject else ""
        is_of_a_spread = letter == "σ" or (not letter and problem.says("of-the-spread"))
        if letter not in _ESTIMATED:
            continue
        goal = partial(_same, _limits_of_a_spread if is_of_a_spread else _limits, interval)
        low = interval.low
        is_sure = can_fail and is_understood(sentence, low.span)
        if routes := routes_to(sentence, low.span, goal, is_sure=is_sure):
            yield Claim(_RULE, low.span, "the data give another interval", routes, slip=low.slip)


def _errors(_: Span, problem: Problem) -> Iterator[Term]:
    for estimator in estimators(problem):
        if estimator.error not in problem.stated(Quantity.ERROR):
            yield estimator.error
        if trials := estimator.trials:
            yield from (proportion_error(each, trials) for each in null_values(estimator, problem))


def _margins_of(estimator: Estimator, claim: Span, problem: Problem) -> Iterator[Term]:
    choices = product(levels_at(problem, claim) or _USUAL_LEVELS, freedoms_of(estimator, problem))
    derived = (critical_value(central(level), freedom) for level, freedom in choices)
    errors = problem.taken(Quantity.ERROR, [by_hand(estimator.error)])
    for critical, error in product(problem.taken(Quantity.CRITICAL, derived), errors):
        yield mul(fn("abs", critical), error)


def _margins(claim: Span, problem: Problem) -> Iterator[Term]:
    for estimator in estimators(problem):
        yield from _margins_of(estimator, claim, problem)
        if estimator.trials:
            # Pollsters quote the margin at its widest.
            widest = estimator._replace(error=proportion_error(HALF, estimator.trials))
            yield from _margins_of(widest, claim, problem)


def _limits(claim: Span, problem: Problem) -> Limits:
    """A proportion's interval may be cut off at 0 and 1, or be for the other outcome."""
    for estimator in estimators(problem):
        margins = problem.taken(Quantity.MARGIN, _margins_of(estimator, claim, problem))
        for centre, margin in product(map(by_hand, filter(None, [estimator.centre])), margins):
            low, high = sub(centre, margin), add(centre, margin)
            yield low, high
            if estimator.trials:
                yield fn("max", low, ZERO), fn("min", high, ONE)
                yield sub(ONE, high), sub(ONE, low)


def _limits_of_a_spread(claim: Span, problem: Problem) -> Limits:
    """By χ², for the variance of one normal sample or for its standard deviation."""
    for group, level in product(lone_samples(problem)[:1], levels_at(problem, claim)):
        freedom, tails = sub(group.size, ONE), (central(level), sub(ONE, central(level)))
        cuts = (by_hand(quantile("chi", each, freedom)) for each in tails)
        low, high = (div(mul(freedom, by_hand(group.variance)), each) for each in cuts)
        yield from ((low, high), (fn("sqrt", by_hand(low)), fn("sqrt", by_hand(high))))


def _same(
    derive: Callable[[Span, Problem], Limits], interval: Interval, problem: Problem
) -> Goal | None:
    limits = tuple(capped(derive(interval.low.span, problem)))
    return SameInterval(limits, (interval.low.term, interval.high.term)) if limits else None


_PARTS: dict[Quantity, Callable[[Span, Problem], Iterator[Term]]] = {
    Quantity.ERROR: _errors,
    Quantity.MARGIN: _margins,
    Quantity.PROPORTION: lambda _, problem: iter(proportions(problem)),
    Quantity.POOLED: lambda _, problem: map(pooled_variance, filter(None, [two_groups(problem)])),
    Quantity.LOWER: lambda claim, problem: (low for low, _ in _limits(claim, problem)),
    Quantity.UPPER: lambda claim, problem: (high for _, high in _limits(claim, problem)),
}
