"""An interval as the text prints it."""

from __future__ import annotations

from typing import NamedTuple

from ptxcheck.meaning.passage import EQUALITIES, Sentence, Statement
from ptxcheck.meaning.statistics.quotes import Quote, closed_term, quote_in
from ptxcheck.model.forms.inference import Precision
from ptxcheck.model.formula import Side
from ptxcheck.model.term import Term, add, sub


class Interval(NamedTuple):
    low: Quote
    high: Quote
    # The μ of `a < μ < b` or `μ ∈ (a, b)`.
    subject: Term | None = None
    # Where it begins in its sentence's text.
    offset: int = 0


def interval_of(statement: Statement) -> Interval | None:
    """`(a, b)`, `c ± d` or `a < μ < b`."""

    def end(term: Term, side: Side) -> Quote:
        return Quote(term, term, side.span, Precision.ROUNDED, f"{statement.span}")

    sides, symbols = statement.chain.sides, {each.symbol for each in statement.chain.relations}
    if len(sides) == 3 and symbols <= {"<", "≤"}:
        low, middle, high = map(closed_term, sides)
        if low and high and not middle:
            return Interval(end(low, sides[0]), end(high, sides[2]), sides[1].term)
    subject = statement.first if "∈" in symbols else None
    for side in sides if symbols <= {*EQUALITIES, "∈"} else ():
        match closed_term(side):
            case Term("tuple", (first, second)):
                return Interval(end(first, side), end(second, side), subject)
            case Term("add", (centre, Term("pm", (margin,)))):
                ends = sub(centre, margin), add(centre, margin)
                return Interval(end(ends[0], side), end(ends[1], side), subject)
    return None


def intervals_in(sentence: Sentence, start: int = 0) -> list[Interval]:
    """In reading order, from an offset on."""
    found = []
    for phrase in sentence.cued("any-formula"):
        if interval := interval_of(phrase.statements()[0]):
            found.append(interval._replace(offset=phrase.found.start()))
    for phrase in sentence.cued("from-to"):
        low, high = quote_in(phrase, "low"), quote_in(phrase, "high")
        if low and high:
            found.append(Interval(low, high, offset=phrase.found.start()))
    return sorted((each for each in found if each.offset >= start), key=lambda each: each.offset)
