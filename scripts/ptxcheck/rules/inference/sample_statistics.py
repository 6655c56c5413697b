"""The mean, median, variance and standard deviation of a sample."""

from __future__ import annotations

import statistics
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from itertools import product

from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.statistics.arrivals import time_units
from ptxcheck.meaning.statistics.mentions import Mention
from ptxcheck.meaning.statistics.observations import samples_in
from ptxcheck.meaning.statistics.quantities import Quantity, spelling
from ptxcheck.meaning.statistics.series import all_series
from ptxcheck.meaning.statistics.story import story_of
from ptxcheck.meaning.statistics.topics import section_of
from ptxcheck.model.claim import Claim
from ptxcheck.model.forms.inference import by_hand
from ptxcheck.model.term import ONE, TWO, Term, add, div, fn, mul, neg, num, power, sub, sym
from ptxcheck.model.trees import letters, subterms
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.inference.claims import derived_claims, has_stray_numbers, mentioned
from ptxcheck.rules.inference.sheet import Sheet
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
    for mention in mentioned(sentence, _STATISTICS):
        if mention.quantity in _VAGUE and not _is_of_the_data(mention):
            continue
        yield from derived_claims(
            "sample-statistic",
            sentence,
            mention.quantity,
            mention.quote,
            partial(_derive, mention),
            can_fail=_has_plain_data(mention),
        )


def _is_of_the_data(mention: Mention) -> bool:
    """A plain "mean" may be that of a distribution, or of some other numbers."""
    is_plain = not mention.lead or has_cue("plainly-of-the-data", mention.lead)
    return is_plain and not story_of(mention.sentence).says("beyond-the-data")


def _has_plain_data(mention: Mention) -> bool:
    """There is one list, nothing was done to it, and this statistic of it is not yet known."""
    story = story_of(mention.sentence)
    sheet, samples = Sheet(story, mention.quote.span), samples_in(story)
    named = {each.letter for each in (*sheet.mentions, mention)} - {""}
    later = story.after(samples[0].span) if samples else []
    doubts = (
        any(each.letter == mention.letter for each in sheet.mentions_of(mention.quantity)),
        # A second list may hold weights or pairs.
        len(sheet.samples) > 1 or (len(named) > 1 and not story.tables),
        story.says("reworked-data") or len(time_units(story)) > 1,
        # A regression has an s of its own.
        story.says("about-regression") and not mention.letter,
        any(map(has_stray_numbers, later)),
    )
    return not any(doubts)


def _derive(mention: Mention, sheet: Sheet) -> Iterator[Term]:
    named = [
        each.values
        for each in all_series(sheet.story.tables)
        if each.is_whole and each.letter and each.letter.name.lower() == mention.letter
    ]
    for data in (*sheet.samples, *named):
        if mention.quantity in _CENTRES:
            yield num(_CENTRES[mention.quantity](data))
            continue
        either_divisor = mention.quantity in _VAGUE or _divides_by_n(sheet)
        for divisor in (len(data) - 1, len(data)) if either_divisor else (len(data) - 1,):
            yield from _SPREADS[mention.quantity](data, num(divisor), sheet)
    if not (sheet.samples or named):
        yield from _from_the_sums(mention.quantity, sheet)


def _from_the_sums(quantity: Quantity, sheet: Sheet) -> Iterator[Term]:
    """The sample is given only by n, Σx and Σx²."""
    for size, total in product(sheet.stated(Quantity.SIZE), sheet.stated(Quantity.TOTAL)):
        if quantity is Quantity.MEAN:
            yield div(total, size)
        mean = sheet.taken(Quantity.MEAN, [by_hand(div(total, size))])[0]
        divisors = [sub(size, ONE), size] if _divides_by_n(sheet) else [sub(size, ONE)]
        for squares, divisor in product(sheet.stated(Quantity.SQUARES), divisors):
            variance = div(sub(squares, mul(size, power(mean, TWO))), divisor)
            if quantity is Quantity.VARIANCE:
                yield variance
            elif quantity is Quantity.DEVIATION:
                yield fn("sqrt", by_hand(variance))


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


def _variances(data: list[Fraction], divisor: Term, sheet: Sheet) -> Iterator[Term]:
    """By deviations from a mean that may be rounded, and by the shortcut through Σx²."""
    size, mean = num(len(data)), num(statistics.mean(data))
    scatter = num(statistics.pvariance(data) * len(data))
    squares = num(sum((each * each for each in data), Fraction(0)))
    yield div(scatter, divisor)
    stated = sheet.stated(Quantity.MEAN, Quantity.SOME_MEAN)[-1:]
    for used in stated if sheet.trusting else [by_hand(mean)]:
        yield div(add(scatter, mul(size, power(sub(used, mean), TWO))), divisor)
        yield div(sub(squares, mul(size, power(used, TWO))), divisor)


def _deviations(data: list[Fraction], divisor: Term, sheet: Sheet) -> Iterator[Term]:
    stated = sheet.stated(Quantity.VARIANCE, Quantity.SOME_VARIANCE)[-1:] if sheet.trusting else []
    for variance in stated or [next(_variances(data, divisor, sheet))]:
        yield fn("sqrt", by_hand(variance))


_CENTRES: dict[Quantity, Callable[[list[Fraction]], Fraction]] = {
    Quantity.MEAN: statistics.mean,
    Quantity.SOME_MEAN: statistics.mean,
    Quantity.MEDIAN: statistics.median,
}
_SPREADS = {
    Quantity.VARIANCE: _variances,
    Quantity.SOME_VARIANCE: _variances,
    Quantity.DEVIATION: _deviations,
    Quantity.SOME_DEVIATION: _deviations,
}
_STATISTICS = frozenset([*_CENTRES, *_SPREADS])
