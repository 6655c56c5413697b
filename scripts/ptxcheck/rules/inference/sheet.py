"""A worksheet for one problem: each statistic as it follows from the data, and as it was stated."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TypeAlias, TypeVar

from ptxcheck.meaning.statistics.counts import count_in
from ptxcheck.meaning.statistics.mentions import Mention, mentions_in
from ptxcheck.meaning.statistics.observations import samples_in
from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.meaning.statistics.quotes import size_of
from ptxcheck.meaning.statistics.story import Story
from ptxcheck.model.source import Span
from ptxcheck.model.term import Term, num
from ptxcheck.model.trees import exact_value
from ptxcheck.prose.cue import has_cue

Value = TypeVar("Value")

_MOST_VALUES = 24


@dataclass(frozen=True, eq=False)
class Sheet:
    story: Story
    # Only what is stated before this place counts.
    until: Span
    # It takes the author's own results in place of what the data give.
    trusting: bool = False

    @cached_property
    def mentions(self) -> list[Mention]:
        found = (each for sentence in self.story.sentences for each in mentions_in(sentence))
        return [each for each in found if each.quote.span.start < self.until.start]

    @cached_property
    def samples(self) -> list[list[Fraction]]:
        """Two numbers side by side are too often something else."""
        return [each.numbers for each in samples_in(self.story) if len(each.numbers) > 2]

    def stated(self, *quantities: Quantity) -> list[Term]:
        """In reading order, and exactly as printed."""
        return results(self.mentions_of(*quantities))

    def taken(self, quantity: Quantity, derived: Iterable[Term]) -> list[Term]:
        """The values to go on with."""
        stated = self.stated(quantity)
        return stated[-1:] if self.trusting and stated else capped(derived) or stated

    @cached_property
    def sizes(self) -> list[Term]:
        """As stated, or else the one number of things in the story: "the pulses of 36 runners"."""
        if stated := self.stated(Quantity.SIZE):
            return stated
        things = {
            count_in(each, "n")
            for each in self.story.cued("so-many-units")
            if not has_cue("no-individual", each.words("unit"))
            if not any(statement.links for statement in each.statements())
        }
        sizes = [each for each in things if each and size_of(each) > 2]
        return sizes if len(sizes) == 1 else []

    def mentions_of(self, *quantities: Quantity) -> list[Mention]:
        return [each for each in self.mentions if each.quantity in quantities]

    def says(self, cue: str) -> bool:
        return self.story.says(cue)


Derivation: TypeAlias = Callable[[Sheet], Iterable[Term]]


def exactly(term: Term) -> Term:
    value = exact_value(term)
    return term if value is None else num(value)


def results(mentions: Iterable[Mention]) -> list[Term]:
    return list(dict.fromkeys(exactly(each.quote.result) for each in mentions))


def capped(values: Iterable[Value]) -> list[Value]:
    return list(dict.fromkeys(values))[:_MOST_VALUES]
