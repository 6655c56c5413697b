"""A test's statistic and its degrees of freedom, from the sample and the null hypothesis."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.model.forms.inference import HALF, by_hand
from ptxcheck.model.term import Term, div, fn, mul, num, sub
from ptxcheck.rules.inference.estimators import Estimator, errors_of, estimators, proportion_error
from ptxcheck.rules.inference.sheet import Sheet
from ptxcheck.rules.inference.testing.hypotheses import null_values
from ptxcheck.rules.inference.testing.tallies import freedoms_in_words, is_chi_squared, tallies


def tested(sheet: Sheet) -> list[Estimator]:
    """Of a share and its complement, the hypothesis is about the one that was counted."""
    return [each for each in estimators(sheet) if not each.is_complement]


def scores_of(estimator: Estimator, sheet: Sheet) -> Iterator[Term]:
    """The z or t of the estimate, under each null value."""
    centre, trials = estimator.centre, estimator.trials
    if centre is None:
        return
    for null in null_values(estimator, sheet):
        errors = (
            [by_hand(proportion_error(null, trials))] if trials else errors_of(estimator, sheet)
        )
        for error in sheet.taken(Quantity.ERROR, errors):
            yield div(sub(by_hand(centre), null), error)
        if trials:
            # On the scale of counts, where the correction for continuity is made.
            spread = by_hand(mul(trials, proportion_error(null, trials)))
            excess = mul(trials, sub(centre, null))
            yield div(excess, spread)
            yield div(sub(excess, mul(fn("sgn", excess), HALF)), spread)


def statistics_of(sheet: Sheet) -> Iterator[Term]:
    if is_chi_squared(sheet.story):
        yield from (each for tally in tallies(sheet.story) for each in tally.statistics)
        return
    for estimator in tested(sheet):
        for score in scores_of(estimator, sheet):
            yield from (score, fn("abs", score))


def degrees_of_freedom(sheet: Sheet) -> Iterator[Term]:
    if is_chi_squared(sheet.story):
        yield from (num(each) for tally in tallies(sheet.story) for each in tally.freedoms)
        yield from freedoms_in_words(sheet.story)
    else:
        yield from (each.freedom for each in estimators(sheet) if each.freedom)


def expected_count(sheet: Sheet) -> Iterator[Term]:
    """The count that every class shares."""
    lists = (each for tally in tallies(sheet.story) for each in tally.expected)
    return (num(each[0]) for each in lists if len(set(each)) == 1)
