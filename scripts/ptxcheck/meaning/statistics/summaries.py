"""A sample that is reported only by its size and its mean or total."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from ptxcheck.meaning.statistics.mentions import Quantity, mentions_in
from ptxcheck.meaning.statistics.story import Story
from ptxcheck.model.source import Span
from ptxcheck.model.trees import exact_value


def size_and_mean(story: Story) -> Iterator[tuple[int, Fraction, Span]]:
    """Nothing, unless the story gives one size and one mean."""
    mentions = [each for sentence in story.sentences for each in mentions_in(sentence)]

    def values(*quantities: Quantity) -> dict[Fraction, Span]:
        quotes = (each.quote for each in mentions if each.quantity in quantities)
        return {value: quote.span for quote in quotes if (value := exact_value(quote.result))}

    sizes = list(values(Quantity.SIZE))
    if len(sizes) == 1 and sizes[0].denominator == 1 and sizes[0] > 1:
        totals = {total / sizes[0]: span for total, span in values(Quantity.TOTAL).items()}
        means = totals or values(Quantity.MEAN) or values(Quantity.SOME_MEAN)
        if len(means) == 1:
            yield int(sizes[0]), *means.popitem()
