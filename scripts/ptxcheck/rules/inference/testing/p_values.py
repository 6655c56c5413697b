"""P-values, from the data or from the statistic as it was stated."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from ptxcheck.meaning.statistics.mentions import Mention, Quantity, spelling
from ptxcheck.model.forms.inference import binomial_cdf, by_hand, upper_tail
from ptxcheck.model.term import ONE, ZERO, Term, fn, mul, neg, num, sub
from ptxcheck.model.trees import exact_value
from ptxcheck.rules.inference.estimators import Estimator, freedoms_of
from ptxcheck.rules.inference.sheet import Sheet
from ptxcheck.rules.inference.testing.hypotheses import null_values, tails
from ptxcheck.rules.inference.testing.scores import (
    degrees_of_freedom,
    scores_of,
    statistics_of,
    tested,
)
from ptxcheck.rules.inference.testing.tallies import is_chi_squared


def p_values(sheet: Sheet, *, either_side: bool = True) -> Iterator[Term]:
    stated = [each for each in sheet.mentions if each.quantity is Quantity.STATISTIC]
    if sheet.says("other-test"):
        return
    if is_chi_squared(sheet.story):
        freedoms = sheet.taken(Quantity.FREEDOM, degrees_of_freedom(sheet))
        for statistic, freedom in product(
            sheet.taken(Quantity.STATISTIC, statistics_of(sheet))[:3], freedoms
        ):
            yield upper_tail("chi", by_hand(statistic), freedom)
        return
    derived = [
        _beyond(score, freedom)
        for estimator in tested(sheet)
        for score, freedom in product(scores_of(estimator, sheet), freedoms_of(estimator, sheet))
    ]
    if stated and (sheet.trusting or not derived):
        derived = list(_from_the_statistic(stated[-1], sheet))
    else:
        derived += [each for estimator in tested(sheet) for each in _exact_tails(estimator, sheet)]
    for tail, count in product(derived, tails(sheet)):
        yield mul(num(count), tail)
    # The data may lie on the other side from the one that the alternative names.
    yield from (sub(ONE, tail) for tail in derived if either_side and 1 in tails(sheet))


def _beyond(score: Term, freedom: Term | None) -> Term:
    size = fn("abs", by_hand(score))
    return by_hand(fn("Phi", neg(size)) if freedom is None else upper_tail("t", size, freedom))


def _from_the_statistic(mention: Mention, sheet: Sheet) -> Iterator[Term]:
    name = spelling(mention.symbol).lower()[:1] if mention.symbol else ""
    sizes = [sub(each, ONE) for each in sheet.stated(Quantity.SIZE)]
    freedoms = sheet.taken(Quantity.FREEDOM, degrees_of_freedom(sheet)) or sizes
    if name != "z":
        yield from (_beyond(num(exact_value(mention.quote.result) or 0), each) for each in freedoms)
    if name == "z" or (not name and sheet.says("z-test")):
        yield _beyond(sheet.stated(Quantity.STATISTIC)[-1], None)


def _exact_tails(estimator: Estimator, sheet: Sheet) -> Iterator[Term]:
    trials, centre = estimator.trials, estimator.centre
    for null in null_values(estimator, sheet) if trials and centre else ():
        count, size = mul(centre or ZERO, trials or ONE), trials or ONE
        upper = sub(ONE, binomial_cdf(sub(count, ONE), size, null))
        yield fn("min", binomial_cdf(count, size, null), upper)
