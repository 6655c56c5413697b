"""A sample that is reported only by its size and its mean or total."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from ptxcheck.meaning.statistics.mentions import mentions_in
from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.meaning.statistics.story import Story
from ptxcheck.model.source import Span
from ptxcheck.model.trees import exact_value


class Summary(NamedTuple):
    size: int
    mean: Fraction
    span: Span


def size_and_mean(story: Story) -> Summary | None:
    """None, unless the story gives one size and one mean."""
    mentions = [each for sentence in story.sentences for each in mentions_in(sentence)]

    def values(quantity: Quantity) -> dict[Fraction, Span]:
        quotes = (each.quote for each in mentions if each.quantity is quantity)
        return {value: quote.span for quote in quotes if (value := exact_value(quote.result))}

    sizes = list(values(Quantity.SIZE))
    if len(sizes) != 1 or sizes[0].denominator != 1 or sizes[0] <= 1:
        return None
    totals = {total / sizes[0]: span for total, span in values(Quantity.TOTAL).items()}
    means = totals or values(Quantity.MEAN) or values(Quantity.SOME_MEAN)
    return Summary(int(sizes[0]), *means.popitem()) if len(means) == 1 else None
