"""The mean, median, variance and standard deviation of a sample."""

from __future__ import annotations

import statistics
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.statistics.counts import time_units
from ptxcheck.meaning.statistics.mentions import Mention, Quantity, spelling
from ptxcheck.meaning.statistics.observations import samples_in
from ptxcheck.meaning.statistics.series import layouts
from ptxcheck.meaning.statistics.story import story_of
from ptxcheck.meaning.statistics.topics import section_of
from ptxcheck.model.claim import Claim
from ptxcheck.model.forms.inference import by_hand
from ptxcheck.model.term import ONE, TWO, Term, add, div, fn, mul, neg, num, power, sub, sym
from ptxcheck.model.trees import letters, subterms
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.inference.sheet import Sheet, derived_claim, has_stray_numbers, mentioned
from ptxcheck.rules.registry import sentence_rule

_VAGUE = (Quantity.SOME_MEAN, Quantity.SOME_VARIANCE, Quantity.SOME_DEVIATION, Quantity.MEDIAN)


@sentence_rule("sample-statistic")
def sample_statistic(sentence: Sentence) -> Iterator[Claim]:
    r"""A sample's mean, median, variance or standard deviation is that of its data.

    The sample variance divides by n − 1, unless the notes define it otherwise.

    Wrong:
        <p>The data are 2, 4 and 9. The sample variance is <m>26/3</m>.</p>

    Right:
        <p>The data are 2, 4 and 9. The sample variance is <m>26/2</m>.</p>
    """
    for mention in mentioned(sentence, _FORMULAS):
        if mention.quantity in _VAGUE and not _is_of_the_data(mention):
            continue
        pair = (mention.quote, partial(_derive, mention))
        # A second value of one statistic is probably of changed data.
        sheet = Sheet(story_of(sentence), mention.quote.span)
        is_first = not any(
            each.quantity is mention.quantity and each.letter == mention.letter
            for each in sheet.mentions
        )
        can_fail = is_first and _has_plain_data(mention, sheet)
        yield from derived_claim(
            "sample-statistic", sentence, mention.quantity, pair, can_fail=can_fail
        )


def _has_plain_data(mention: Mention, sheet: Sheet) -> bool:
    """A second list may hold weights or pairs, and a regression has an s of its own."""
    story = sheet.story
    if story.says("about-regression") and not mention.letter:
        return False
    if len(sheet.samples) > 1 or story.says("reworked-data") or len(time_units(story)) > 1:
        return False
    named = {each.letter for each in (*sheet.mentions, mention)} - {""}
    if len(named) > 1 and not story.tables:
        return False
    data = max((each.span[1:3] for each in samples_in(story)), default=mention.quote.span[1:3])
    later = (each for each in story.sentences if each.span[1:3] > data)
    return not any(each.says("another-owner") or has_stray_numbers(each) for each in later)


def _is_of_the_data(mention: Mention) -> bool:
    """A plain "mean" may be that of a distribution, or of some other numbers."""
    is_plain = not mention.lead or has_cue("plainly-of-the-data", mention.lead)
    return is_plain and not story_of(mention.sentence).says("beyond-the-data")


def _derive(mention: Mention, sheet: Sheet) -> Iterator[Term]:
    columns = (each for table in sheet.story.tables for layout in layouts(table) for each in layout)
    named = [
        each.values
        for each in columns
        if each.is_whole and each.letter and each.letter.name.lower() == mention.letter
    ]
    either_divisor = mention.quantity in _VAGUE or _divides_by_n(sheet)
    for data in (*sheet.samples, *named):
        yield from _FORMULAS[mention.quantity](data, sheet, 1)
        yield from _FORMULAS[mention.quantity](data, sheet, 0) if either_divisor else ()


def _divides_by_n(sheet: Sheet) -> bool:
    """The notes say so, or give a formula for s² that has n and no n − 1."""
    formulas = [
        each.last
        for each in section_of(sheet.story.sentences[-1].frame).statements
        if len(each.links) == 1 and each.first and spelling(each.first).lower() == "s²"
    ]
    return sheet.says("biased-variance") or any(
        each and sym("n") in letters(each) and neg(ONE) not in subterms(each) for each in formulas
    )


def _mean(data: list[Fraction], sheet: Sheet, lost: int) -> Iterator[Term]:
    yield num(statistics.mean(data))


def _median(data: list[Fraction], sheet: Sheet, lost: int) -> Iterator[Term]:
    yield num(statistics.median(data))


def _variance(data: list[Fraction], sheet: Sheet, lost: int) -> Iterator[Term]:
    """By deviations from a mean that may be rounded, and by the shortcut through Σx²."""
    size, mean = num(len(data)), num(statistics.mean(data))
    squares, divisor = num(statistics.pvariance(data) * len(data)), num(len(data) - lost)
    yield div(squares, divisor)
    for used in (
        sheet.stated(Quantity.MEAN, Quantity.SOME_MEAN)[-1:] if sheet.trusting else [by_hand(mean)]
    ):
        yield div(add(squares, mul(size, power(sub(used, mean), TWO))), divisor)
        yield div(
            sub(num(sum(each * each for each in data) or 0), mul(size, power(used, TWO))), divisor
        )


def _deviation(data: list[Fraction], sheet: Sheet, lost: int) -> Iterator[Term]:
    stated = sheet.stated(Quantity.VARIANCE, Quantity.SOME_VARIANCE)[-1:] if sheet.trusting else []
    for variance in stated or [next(_variance(data, sheet, lost))]:
        yield fn("sqrt", by_hand(variance))


# Each is given the data, the sheet, and what to take from n for the divisor of a variance.
_FORMULAS: dict[Quantity, Callable[[list[Fraction], Sheet, int], Iterator[Term]]] = {
    Quantity.MEAN: _mean,
    Quantity.SOME_MEAN: _mean,
    Quantity.MEDIAN: _median,
    Quantity.VARIANCE: _variance,
    Quantity.SOME_VARIANCE: _variance,
    Quantity.DEVIATION: _deviation,
    Quantity.SOME_DEVIATION: _deviation,
}
