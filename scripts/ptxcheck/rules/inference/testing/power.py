"""The power of a test against a stated alternative."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.model.forms.inference import HALF, binomial_cdf
from ptxcheck.model.term import ONE, ZERO, Term, add, div, fn, mul, neg, num, sub
from ptxcheck.model.trees import exact_value
from ptxcheck.rules.inference.estimators import asks_for_t, proportion_error
from ptxcheck.rules.inference.sheet import Sheet
from ptxcheck.rules.inference.testing.hypotheses import alphas, null_values, tails, true_values
from ptxcheck.rules.inference.testing.scores import tested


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
