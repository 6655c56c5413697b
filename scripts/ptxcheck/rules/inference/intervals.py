"""Confidence intervals for a mean or a proportion, and what they are made of."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product

from ptxcheck.meaning.passage import Sentence, Voice
from ptxcheck.meaning.statistics.levels import USUAL_LEVELS, central, levels_at, normal_critical
from ptxcheck.meaning.statistics.mentions import Quantity, spelling
from ptxcheck.meaning.statistics.quotes import Quote, bare_reply, intervals_in, size_of
from ptxcheck.meaning.statistics.story import Story, story_of
from ptxcheck.meaning.statistics.topics import is_about_inference
from ptxcheck.model.claim import Claim
from ptxcheck.model.forms.inference import by_hand, quantile
from ptxcheck.model.term import Term, add, div, fn, mul, num, sub
from ptxcheck.rules.inference.estimators import Estimator, errors_of, estimators, freedoms_of
from ptxcheck.rules.inference.sheet import Derivation, Sheet, derived_claim, mentioned
from ptxcheck.rules.inference.testing.hypotheses import null_errors
from ptxcheck.rules.registry import sentence_rule

_RULE = "confidence-interval"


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
    if sentence.voice != Voice.AUTHOR or not is_about_inference(sentence.frame):
        return
    parts: dict[Quantity, Derivation] = {
        Quantity.ERROR: _standard_errors,
        Quantity.MARGIN: _margins,
        Quantity.LOWER: partial(_ends, False, None),
        Quantity.UPPER: partial(_ends, True, None),
    }
    claimed: list[tuple[str, list[tuple[Quote, Derivation]]]] = [
        (each.quantity, [(each.quote, parts[each.quantity])]) for each in mentioned(sentence, parts)
    ]
    for offset, low, high in _intervals(sentence):
        ends = (partial(_ends, is_upper, offset) for is_upper in (False, True))
        claimed.append(("interval", list(zip((low, high), ends, strict=True))))
    story = story_of(sentence) if claimed else None
    if story and not (story.says("by-curvature") and story.says("likelihood")):
        # A second interval at the same level is for something else, or in other units.
        can_fail = not (story.says("other-interval") or _repeats_a_level(sentence, story))
        # The model of a fit may give an error that the sample's spread does not.
        can_fail &= not (story.says("mle") and Sheet(story, sentence.span).samples)
        for what, pairs in claimed:
            shares = [(_as_a_share(quote, sentence), derive) for quote, derive in pairs]
            yield from derived_claim(_RULE, sentence, what, *shares, can_fail=can_fail)


def _repeats_a_level(sentence: Sentence, story: Story) -> bool:
    levels = {each.term("level") for each in sentence.cued("level")}
    earlier = (each for each in story.sentences[:-1] if _intervals(each))
    return any(phrase.term("level") in levels for each in earlier for phrase in each.cued("level"))


def _intervals(sentence: Sentence) -> list[tuple[int, Quote, Quote]]:
    if named := sentence.cued("an-interval"):
        found = intervals_in(sentence, named[0].found.start())
        is_meant = sentence.says("level") or (found and story_of(sentence).says("confidence"))
        targets = (each.term("target") for each in sentence.cued("interval-for"))
        is_other = any(each and spelling(each)[0] not in "μpθπ" for each in targets)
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


def _margins_of(estimator: Estimator, sheet: Sheet, offset: int | None) -> Iterator[Term]:
    criticals = (
        normal_critical(level)
        if freedom is None
        else by_hand(quantile("t", central(level), freedom))
        for level, freedom in product(
            levels_at(sheet.story, offset) or USUAL_LEVELS, freedoms_of(estimator, sheet)
        )
    )
    for critical, error in product(
        sheet.taken(Quantity.CRITICAL, criticals), errors_of(estimator, sheet)
    ):
        yield mul(critical if critical.op == "fn" else fn("abs", critical), error)


def _margins(sheet: Sheet) -> Iterator[Term]:
    for estimator in estimators(sheet):
        yield from _margins_of(estimator, sheet, None)
        if estimator.trials:
            # Pollsters quote the margin at its widest.
            widest = fn("sqrt", div(num(1), mul(num(4), estimator.trials)))
            yield from _margins_of(replace(estimator, error=widest), sheet, None)


def _ends(is_upper: bool, offset: int | None, sheet: Sheet) -> Iterator[Term]:
    for estimator in estimators(sheet):
        for margin in sheet.taken(Quantity.MARGIN, _margins_of(estimator, sheet, offset)):
            if estimator.centre is not None:
                end = (add if is_upper else sub)(by_hand(estimator.centre), margin)
                yield end
                if estimator.trials:
                    yield fn("min", end, num(1)) if is_upper else fn("max", end, num(0))
