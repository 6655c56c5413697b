"""The numbers of a test: its statistic, degrees of freedom, critical value, p-value and power."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.statistics.levels import significances
from ptxcheck.meaning.statistics.mentions import Mention
from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.meaning.statistics.quotes import Quote, size_of
from ptxcheck.meaning.statistics.story import Story, story_of
from ptxcheck.model.claim import Claim
from ptxcheck.model.forms.inference import Precision
from ptxcheck.rules.inference.claims import derived_claims, is_reporting, mentioned
from ptxcheck.rules.inference.sheet import Derivation, Sheet, exactly
from ptxcheck.rules.inference.testing.criticals import critical_values
from ptxcheck.rules.inference.testing.probabilities import p_values, powers
from ptxcheck.rules.inference.testing.scores import (
    degrees_of_freedom,
    expected_count,
    statistics_of,
)
from ptxcheck.rules.inference.testing.tallies import is_chi_squared
from ptxcheck.rules.registry import sentence_rule


@sentence_rule("test")
def hypothesis_test(sentence: Sentence) -> Iterator[Claim]:
    r"""A test's statistic, degrees of freedom, critical value, p-value and power fit its set-up.

    It covers z and t tests of means and proportions, and χ² tests of a table. Where the text does
    not say how many tails there are, or whether to correct for continuity, either passes.

    Wrong:
        <p>In a two-tailed test the statistic is <m>z = 1.75</m>, so the p-value is 0.0401.</p>

    Right:
        <p>In a two-tailed test the statistic is <m>z = 1.75</m>, so the p-value is 0.0802.</p>
    """
    if not is_reporting(sentence):
        return
    named = mentioned(sentence, [*_DERIVATIONS, Quantity.CRITICAL])
    for each in (*named, *_thresholds(sentence)):
        if each.quantity is Quantity.STATISTIC and not _is_the_statistic(each):
            continue
        derive = _DERIVATIONS.get(each.quantity) or partial(critical_values, each)
        yield from derived_claims(
            "test", sentence, each.quantity, _as_checked(each), derive, can_fail=_can_fail(each)
        )


def _thresholds(sentence: Sentence) -> Iterator[Mention]:
    """What a χ² statistic is compared with is its critical value."""
    for left, relation, right in (link for each in sentence.statements for link in each.links):
        value, threshold = left.term, right.term
        if relation.symbol not in "<≤>≥" or not (value and threshold and "." in threshold.name):
            continue
        sheet = Sheet(story_of(sentence), right.span)
        is_new = exactly(threshold) not in sheet.stated(Quantity.CRITICAL)
        is_compared = exactly(value) in sheet.stated(Quantity.STATISTIC)
        if is_new and is_compared and size_of(threshold) > 1 and is_chi_squared(sheet.story):
            quote = Quote(threshold, threshold, right.span, Precision.ROUNDED)
            yield Mention(Quantity.CRITICAL, quote, sentence)


def _is_the_statistic(mention: Mention) -> bool:
    """It is a z, a t or a χ², and no critical value, time or score on the way to a power."""
    story, working = story_of(mention.sentence), mention.quote.term
    if not mention.name and not is_chi_squared(story):
        # A whole number may be the count itself, and a formula of another shape is another test's.
        chains = (
            each for each in mention.sentence.statements if each.span.contains(mention.quote.span)
        )
        shapes = (each.first.op for each in chains if each.first and each.links)
        return not working.name.isdigit() and all(each == "div" for each in shapes)
    if mention.name[:1] in ("", "χ") or "statistic" in mention.lead:
        return True
    is_worked = working.op == "div" or mention.sentence.says("names-p-value")
    return is_worked and story.says("testing") and not story.says("about-power")


def _can_fail(mention: Mention) -> bool:
    """A second statistic or critical value with no level of its own is another test's."""
    sentence = mention.sentence
    earlier = Sheet(story_of(sentence), mention.quote.span).mentions_of(mention.quantity)
    has_level = bool(significances(Story((sentence,), ()))) or sentence.says("level")
    if mention.quantity in (Quantity.CRITICAL, Quantity.STATISTIC) and earlier and not has_level:
        return False
    # A power always rests on a supposition.
    return mention.quantity is Quantity.POWER or not sentence.says("supposed-value")


def _as_checked(mention: Mention) -> Quote:
    """A probability is judged at the end of its working, and `±1.96` by its size."""
    quote = mention.quote
    if mention.quantity is Quantity.POWER:
        return replace(quote.final, precision=Precision.ROUGH)
    if mention.quantity is Quantity.P_VALUE:
        return quote.final
    return replace(quote, term=quote.term.args[0]) if quote.term.op == "pm" else quote


_DERIVATIONS: dict[Quantity, Derivation] = {
    Quantity.STATISTIC: statistics_of,
    Quantity.FREEDOM: degrees_of_freedom,
    Quantity.P_VALUE: p_values,
    Quantity.POWER: powers,
    Quantity.EXPECTED: expected_count,
}
