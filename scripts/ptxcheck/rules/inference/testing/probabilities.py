"""The probabilities of a test: its p-value, and its power against a stated alternative."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from ptxcheck.meaning.statistics.mentions import Mention
from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.model.forms.inference import HALF, binomial_cdf, by_hand, upper_tail
from ptxcheck.model.term import ONE, ZERO, Term, add, div, fn, mul, neg, num, sub
from ptxcheck.model.trees import exact_value
from ptxcheck.rules.inference.estimators import Estimator, asks_for_t, freedoms_of, proportion_error
from ptxcheck.rules.inference.sheet import Sheet, exactly
from ptxcheck.rules.inference.testing.hypotheses import alphas, null_values, tails, true_values
from ptxcheck.rules.inference.testing.scores import (
    degrees_of_freedom,
    scores_of,
    statistics_of,
    tested,
)
from ptxcheck.rules.inference.testing.tallies import is_chi_squared

# Further ways of rounding a χ² statistic hardly move its tail.
_MOST_STATISTICS = 3


def p_values(sheet: Sheet, *, either_side: bool = True) -> Iterator[Term]:
    """With `either_side`, the data may lie on the other side from the one-tailed alternative."""
    if sheet.says("other-test"):
        return
    if is_chi_squared(sheet.story):
        statistics = sheet.taken(Quantity.STATISTIC, statistics_of(sheet))[:_MOST_STATISTICS]
        freedoms = sheet.taken(Quantity.FREEDOM, degrees_of_freedom(sheet))
        yield from (upper_tail("chi", by_hand(s), f) for s, f in product(statistics, freedoms))
        return
    smaller, counts = _smaller_tails(sheet), tails(sheet)
    yield from (mul(num(count), tail) for tail, count in product(smaller, counts))
    if either_side and 1 in counts:
        yield from (sub(ONE, tail) for tail in smaller)


def _smaller_tails(sheet: Sheet) -> list[Term]:
    stated, estimators = sheet.mentions_of(Quantity.STATISTIC), tested(sheet)
    derived = [
        _beyond(score, freedom)
        for each in estimators
        for score, freedom in product(scores_of(each, sheet), freedoms_of(each, sheet))
    ]
    if stated and (sheet.trusting or not derived):
        return list(_from_the_statistic(stated[-1], sheet))
    return derived + [tail for each in estimators for tail in _exact_tails(each, sheet)]


def _beyond(score: Term, freedom: Term | None) -> Term:
    size = fn("abs", by_hand(score))
    return by_hand(fn("Phi", neg(size)) if freedom is None else upper_tail("t", size, freedom))


def _from_the_statistic(mention: Mention, sheet: Sheet) -> Iterator[Term]:
    letter, score = mention.name.removeprefix("abs")[:1].lower(), exactly(mention.quote.result)
    sizes = [sub(each, ONE) for each in sheet.stated(Quantity.SIZE)]
    if letter != "z":
        freedoms = sheet.taken(Quantity.FREEDOM, degrees_of_freedom(sheet)) or sizes
        yield from (_beyond(score, each) for each in freedoms)
    if letter == "z" or (not letter and sheet.says("z-test")):
        yield _beyond(score, None)


def _exact_tails(estimator: Estimator, sheet: Sheet) -> Iterator[Term]:
    """The smaller tail of the binomial distribution itself."""
    trials, centre = estimator.trials, estimator.centre
    if trials is None or centre is None:
        return
    count = mul(centre, trials)
    for null in null_values(estimator, sheet):
        upper = sub(ONE, binomial_cdf(sub(count, ONE), trials, null))
        yield fn("min", binomial_cdf(count, trials, null), upper)


def powers(sheet: Sheet) -> Iterator[Term]:
    yield from (sub(ONE, each) for each in sheet.stated(Quantity.MISS))
    for estimator in tested(sheet):
        values = product(
            null_values(estimator, sheet),
            true_values(estimator, sheet),
            alphas(sheet),
            tails(sheet),
        )
        for null, truth, alpha, count in values:
            critical = fn("inverse_Phi", sub(ONE, div(alpha, num(count))))
            if estimator.trials:
                yield from _binomial_powers(estimator.trials, null, truth, critical)
            elif estimator.error and not asks_for_t(sheet):
                shift = div(fn("abs", sub(truth, null)), estimator.error)
                far = fn("Phi", neg(add(shift, critical))) if count == 2 else ZERO
                yield add(fn("Phi", sub(shift, critical)), far)


def _binomial_powers(trials: Term, null: Term, truth: Term, critical: Term) -> Iterator[Term]:
    """The cut-off may be kept as it is, or moved to a whole count with or without a correction."""
    if (exact_value(truth) or 0) < (exact_value(null) or 0):
        null, truth = sub(ONE, null), sub(ONE, truth)
    cut = mul(trials, add(null, mul(critical, proportion_error(null, trials))))
    counts = [fn("ceil", cut), fn("ceil", add(cut, HALF))]
    for edge in (cut, add(cut, HALF), *counts, *(sub(each, HALF) for each in counts)):
        yield fn("Phi", div(sub(truth, div(edge, trials)), proportion_error(truth, trials)))
    yield from (sub(ONE, binomial_cdf(sub(each, ONE), trials, truth)) for each in counts)
