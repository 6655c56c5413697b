"""Confidence intervals for a mean or a proportion, and what they are made of."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product

from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.statistics.levels import USUAL_LEVELS, central, critical_value, levels_at
from ptxcheck.meaning.statistics.quantities import Quantity, spelling
from ptxcheck.meaning.statistics.quotes import Interval, Quote, bare_reply, intervals_in, size_of
from ptxcheck.meaning.statistics.story import Story, story_of
from ptxcheck.model.claim import Claim
from ptxcheck.model.forms.inference import HALF, SameInterval, by_hand
from ptxcheck.model.goal import Goal
from ptxcheck.model.term import ONE, ZERO, Term, add, fn, mul, sub
from ptxcheck.rules.inference.claims import derived_claims, is_reporting, mentioned, sheet_claim
from ptxcheck.rules.inference.estimators import (
    Estimator,
    errors_of,
    estimators,
    freedoms_of,
    proportion_error,
)
from ptxcheck.rules.inference.sheet import Derivation, Sheet, capped
from ptxcheck.rules.inference.testing.hypotheses import null_errors
from ptxcheck.rules.registry import sentence_rule

_RULE = "confidence-interval"
# The usual letters of a mean and of a proportion.
_ESTIMATED = "μpθπ"


@sentence_rule(_RULE)
def confidence_interval(sentence: Sentence) -> Iterator[Claim]:
    r"""A confidence interval, its margin and its standard error follow from the sample.

    With an estimated spread, z and t are both accepted unless the text asks for t. Values along
    the way may be rounded as on a calculator.

    Wrong:
        <p>We flip a coin 400 times and see 80 heads.
        A 99% confidence interval for its bias is <m>(0.161, 0.239)</m>.</p>

    Right:
        <p>We flip a coin 400 times and see 80 heads.
        A 95% confidence interval for its bias is <m>(0.161, 0.239)</m>.</p>
    """
    if not is_reporting(sentence):
        return
    mentions, intervals = mentioned(sentence, _PARTS), _intervals(sentence)
    if not (mentions or intervals):
        return
    story = story_of(sentence)
    if story.says("by-curvature") and story.says("likelihood"):
        return
    can_fail = _is_the_usual_interval(sentence, story)
    for each in mentions:
        quote, derive = _as_a_share(each.quote, sentence), _PARTS[each.quantity]
        yield from derived_claims(_RULE, sentence, each.quantity, quote, derive, can_fail=can_fail)
    for interval in intervals:
        goal = partial(_same_interval, interval)
        if claim := sheet_claim(_RULE, sentence, "interval", interval.low, goal, can_fail=can_fail):
            yield claim


def _is_the_usual_interval(sentence: Sentence, story: Story) -> bool:
    # A second interval at the same level is for something else, or in other units.
    levels = {each.term("level") for each in sentence.cued("level")}
    earlier = (
        phrase for each in story.sentences[:-1] if _intervals(each) for phrase in each.cued("level")
    )
    is_repeated = any(each.term("level") in levels for each in earlier)
    # The model of a fit may give an error that the sample's spread does not.
    is_fitted = story.says("about-likelihood") and Sheet(story, sentence.span).samples
    return not (is_repeated or is_fitted or story.says("other-interval"))


def _intervals(sentence: Sentence) -> list[Interval]:
    """Those that it gives as confidence intervals, or as the answer to a question for one."""
    if named := sentence.cued("an-interval"):
        found = intervals_in(sentence, named[0].found.start())
        is_meant = found and (sentence.says("level") or story_of(sentence).says("confidence"))
        targets = [each.term("target") for each in sentence.cued("interval-for")]
        targets += [each.subject for each in found]
        is_other = any(each and spelling(each)[0] not in _ESTIMATED for each in targets)
        if not is_meant or is_other or sentence.says("no-interval"):
            return []
        return found[: max(1, len(sentence.cued("level")))]
    found = intervals_in(sentence) if bare_reply(sentence) else []
    asked = story_of(sentence).cued("confidence") if found else []
    return found if any(each.sentence.says("asking") for each in asked) else []


def _as_a_share(quote: Quote, sentence: Sentence) -> Quote:
    """The 3 of "3 percentage points"."""
    is_points = sentence.says("percentage-points") and size_of(quote.term) >= 1
    return replace(quote, term=Term("percent", (quote.term,))) if is_points else quote


def _standard_errors(sheet: Sheet) -> Iterator[Term]:
    for estimator in estimators(sheet):
        if estimator.error and estimator.error not in sheet.stated(Quantity.ERROR):
            yield estimator.error
            yield from null_errors(estimator, sheet)


def _margins_of(estimator: Estimator, sheet: Sheet, offset: int | None = None) -> Iterator[Term]:
    choices = product(levels_at(sheet.story, offset) or USUAL_LEVELS, freedoms_of(estimator, sheet))
    derived = (critical_value(central(level), freedom) for level, freedom in choices)
    criticals = sheet.taken(Quantity.CRITICAL, derived)
    for critical, error in product(criticals, errors_of(estimator, sheet)):
        yield mul(fn("abs", critical), error)


def _margins(sheet: Sheet) -> Iterator[Term]:
    for estimator in estimators(sheet):
        yield from _margins_of(estimator, sheet)
        if estimator.trials:
            # Pollsters quote the margin at its widest.
            widest = proportion_error(HALF, estimator.trials)
            yield from _margins_of(replace(estimator, error=widest), sheet)


def _limits(sheet: Sheet, offset: int | None = None) -> Iterator[tuple[Term, Term]]:
    for estimator in estimators(sheet):
        if estimator.centre is None:
            continue
        centre = by_hand(estimator.centre)
        for margin in sheet.taken(Quantity.MARGIN, _margins_of(estimator, sheet, offset)):
            low, high = sub(centre, margin), add(centre, margin)
            yield low, high
            if estimator.trials:
                yield fn("max", low, ZERO), fn("min", high, ONE)


def _same_interval(interval: Interval, sheet: Sheet) -> Goal | None:
    limits = tuple(capped(_limits(sheet, interval.offset)))
    return SameInterval(limits, (interval.low.term, interval.high.term)) if limits else None


_PARTS: dict[Quantity, Derivation] = {
    Quantity.ERROR: _standard_errors,
    Quantity.MARGIN: _margins,
    Quantity.LOWER: lambda sheet: (low for low, _ in _limits(sheet)),
    Quantity.UPPER: lambda sheet: (high for _, high in _limits(sheet)),
}
