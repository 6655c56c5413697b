"""The numbers of a test: its statistic, degrees of freedom, critical value, p-value and power."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ptxcheck.meaning.passage import Sentence, Voice
from ptxcheck.meaning.statistics.mentions import Mention, Quantity, spelling
from ptxcheck.meaning.statistics.quotes import Quote, size_of
from ptxcheck.meaning.statistics.story import story_of
from ptxcheck.meaning.statistics.topics import is_about_inference
from ptxcheck.model.claim import Claim
from ptxcheck.model.forms.inference import Precision
from ptxcheck.rules.inference.sheet import Derivation, Sheet, derived_claim, exactly, mentioned
from ptxcheck.rules.inference.testing.criticals import critical_values
from ptxcheck.rules.inference.testing.p_values import p_values
from ptxcheck.rules.inference.testing.power import powers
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
    named = mentioned(sentence, [*_DERIVATIONS, Quantity.CRITICAL])
    for mention in (*named, *_thresholds(sentence)):
        quote = mention.quote
        derive = _DERIVATIONS.get(mention.quantity) or partial(critical_values, mention)
        if mention.quantity is Quantity.STATISTIC and not _is_the_statistic(mention):
            continue
        if mention.quantity in (Quantity.P_VALUE, Quantity.POWER):
            quote = quote.final
        if mention.quantity is Quantity.POWER:
            quote = replace(quote, precision=Precision.ROUGH)
        if quote.term.op == "pm":
            quote = replace(quote, term=quote.term.args[0])
        can_fail = not sentence.says("supposed-value")
        yield from derived_claim(
            "test", sentence, mention.quantity, (quote, derive), can_fail=can_fail
        )


def _thresholds(sentence: Sentence) -> Iterator[Mention]:
    """What a χ² statistic is compared with is its critical value."""
    links = [link for each in sentence.statements for link in each.links]
    for link in links if sentence.voice == Voice.AUTHOR else ():
        value, threshold = link.left.term, link.right.term
        if link.relation.symbol not in "<≤>≥" or not (
            value and threshold and is_about_inference(sentence.frame)
        ):
            continue
        sheet = Sheet(story_of(sentence), link.right.span)
        is_compared = exactly(value) in sheet.stated(Quantity.STATISTIC) and "." in threshold.name
        if is_compared and size_of(threshold) > 1 and is_chi_squared(sheet.story):
            quote = Quote(threshold, threshold, link.right.span, Precision.ROUNDED)
            if size_of(threshold) not in map(size_of, sheet.stated(Quantity.CRITICAL)):
                yield Mention(Quantity.CRITICAL, quote, sentence)


def _is_the_statistic(mention: Mention) -> bool:
    """A z or a t is also a critical value, a time, and a score on the way to a power."""
    name = spelling(mention.symbol) if mention.symbol else ""
    if mention.quote.term.op == "num" and mention.quote.term.name.isdigit() and not name:
        # A whole number may be the count itself.
        return is_chi_squared(story_of(mention.sentence))
    if name[:1] in ("", "χ") or "statistic" in mention.lead:
        return True
    story = story_of(mention.sentence)
    is_worked = mention.quote.term.op == "div" or mention.sentence.says("names-p-value")
    return is_worked and story.says("testing") and not story.says("about-power")


_DERIVATIONS: dict[Quantity, Derivation] = {
    Quantity.STATISTIC: statistics_of,
    Quantity.FREEDOM: degrees_of_freedom,
    Quantity.P_VALUE: p_values,
    Quantity.POWER: powers,
    Quantity.EXPECTED: expected_count,
}
