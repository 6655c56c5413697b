"""The numbers that a problem has had so far, in its words and its formulas."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from ptxcheck.meaning.passage import Frame, Sentence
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


def numbers_in(sentences: Iterable[Sentence]) -> set[Fraction]:
    """Without their signs."""
    return {size for sentence in sentences for _, size in _numbers_of(sentence)}


def sizes_in(term: Term) -> set[Fraction]:
    return {size for size in map(_size, subterms(term)) if size is not None}


@lru_cache(maxsize=2)
def _first_places(setting: Frame) -> dict[Fraction, Span]:
    found = (each for sentence in setting.sentences for each in _numbers_of(sentence))
    return {size: span for span, size in sorted(found, reverse=True)}


@lru_cache(maxsize=256)
def _numbers_of(sentence: Sentence) -> list[tuple[Span, Fraction]]:
    in_words = (each for each in sentence.cued("numeral") if not each.statements())
    sides = (side for statement in sentence.statements for side in statement.chain.sides)
    terms = [*((e.span(), e.term("value")) for e in in_words), *((e.span, e.term) for e in sides)]
    return [(span, size) for span, term in terms if term for size in sizes_in(term)]


def _size(term: Term) -> Fraction | None:
    value = exact_value(term)
    return value and max(value, -value)
