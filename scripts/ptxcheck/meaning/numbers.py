"""The numbers that a problem has had so far, in its words and its formulas."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from ptxcheck.meaning.passage import Frame
from ptxcheck.model.source import Span
from ptxcheck.model.term import Term
from ptxcheck.model.trees import exact_value, subterms


def numbers_before(setting: Frame, place: Span) -> set[Fraction]:
    """Without their signs."""
    return {value for value, first in _first_places(setting).items() if first.start < place.start}


def echoes(numeral: Term, earlier: set[Fraction]) -> bool:
    """Whether it is one of the earlier numbers, perhaps rounded or as a percentage."""
    digits = next(part.name for part in subterms(numeral) if part.op == "num")
    places = len(digits.partition(".")[2])
    forms = (round(each * scale, places) for each in earlier for scale in (1, 100))
    return _size(numeral) in earlier or Fraction(digits) in forms


@lru_cache(maxsize=2)
def _first_places(setting: Frame) -> dict[Fraction, Span]:
    places: dict[Fraction, Span] = {}
    for span, term in sorted(_terms_in(setting)):
        for size in map(_size, subterms(term)):
            if size is not None:
                places.setdefault(size, span)
    return places


def _terms_in(setting: Frame) -> Iterator[tuple[Span, Term]]:
    for sentence in setting.sentences:
        for phrase in sentence.cued("numeral"):
            if not phrase.statements() and (term := phrase.term("value")):
                yield phrase.span(), term
        sides = (side for statement in sentence.statements for side in statement.chain.sides)
        yield from ((side.span, side.term) for side in sides if side.term)


def _size(term: Term) -> Fraction | None:
    value = exact_value(term)
    return value and max(value, -value)
