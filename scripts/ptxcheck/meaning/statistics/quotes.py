"""A number or an interval as the text prints it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from ptxcheck.meaning.passage import EQUALITIES, REPLIES, Cell, Phrase, Sentence, Statement
from ptxcheck.model.forms.inference import Precision
from ptxcheck.model.formula import Side
from ptxcheck.model.source import Span
from ptxcheck.model.term import Term, add, mul, sub
from ptxcheck.model.trees import exact_value, has_op, letters


@dataclass(frozen=True, slots=True)
class Quote:
    # The first side that has no unknown in it, and the last.
    term: Term
    result: Term
    span: Span
    precision: Precision
    # The label that the steps of its chain share, so that one slip is reported once.
    slip: str = ""
    result_span: Span | None = None
    # The side before the result.
    working: Term | None = None

    @property
    def final(self) -> Quote:
        """The end of the working, which need only be near the true value."""
        if self.term == self.result:
            return self
        span = self.result_span or self.span
        return replace(self, term=self.result, span=span, precision=Precision.ROUGH)


def without_units(term: Term) -> Term:
    """The 24 of "24 per hour"."""
    if term.op == "mul" and term.args[-1].op in ("word", "unit"):
        return mul(*term.args[:-1])
    return term


def equal_sides(statement: Statement) -> list[Side]:
    """The sides as far as the equalities run."""
    chain = statement.chain
    others = (i for i, relation in enumerate(chain.relations) if relation.symbol not in EQUALITIES)
    return list(chain.sides[: next(others, len(chain.relations)) + 1])


def _closed(side: Side) -> Term | None:
    term = side.term and without_units(side.term)
    return None if term is None or letters(term) or has_op(term, "dots", "sign") else term


def quote_of(statement: Statement) -> Quote | None:
    closed = [(side, term) for side in equal_sides(statement) if (term := _closed(side))]
    if not closed or any(relation.mark for relation in statement.chain.relations):
        return None
    (side, term), (last, result) = closed[0], closed[-1]
    relations = statement.chain.relations[: statement.chain.sides.index(side)]
    is_exact = relations and all(relation.symbol == "=" for relation in relations)
    precision = Precision.EXACT if is_exact else Precision.ROUNDED
    if statement.after.lstrip().startswith(("%", "percent")):
        term, result = (
            Term("percent", (each,)) if each == result else each for each in (term, result)
        )
    working = closed[-2][1] if closed[1:] else None
    return Quote(term, result, side.span, precision, f"{statement.span}", last.span, working)


def quote_in(phrase: Phrase, slot: str) -> Quote | None:
    for statement in phrase.statements(slot):
        return quote_of(statement)
    term = phrase.term(slot)
    return term and Quote(term, term, phrase.span(slot), Precision.ROUNDED)


def quote_at(cell: Cell) -> Quote | None:
    if cell.statements and cell.value is not None:
        return quote_of(cell.statements[0])
    return cell.term and Quote(cell.term, cell.term, cell.span, Precision.ROUNDED)


def number_in(phrase: Phrase, slot: str) -> Term | None:
    """The slot's value, if it is a plain number."""
    quote = quote_in(phrase, slot)
    return quote.result if quote and exact_value(quote.result) is not None else None


def numbers_in(phrase: Phrase, slot: str = "") -> list[Phrase]:
    """Each item of a list, in the slot "value"."""
    start, end = phrase.found.span(slot or 0)
    return [
        each for each in phrase.sentence.cued("any-number") if start <= each.found.start() < end
    ]


def size_of(term: Term | None) -> Fraction:
    """How large a plain number is. Zero for anything else."""
    return abs((term and exact_value(term)) or Fraction(0))


def bare_reply(sentence: Sentence) -> Phrase | None:
    """An answer that is a value and no more, so that the question says what it is the value of."""
    values = sentence.cued("only-a-value")
    reply = sentence.frame.within(REPLIES | {"li"}) if values else None
    if reply is None or reply.tag == "hint" or not reply.within(REPLIES):
        return None
    return values[0] if len(reply.sentences) == 1 else None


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
        low, middle, high = map(_closed, sides)
        if low and high and not middle:
            return Interval(end(low, sides[0]), end(high, sides[2]), sides[1].term)
    subject = statement.first if "∈" in symbols else None
    for side in sides if symbols <= {*EQUALITIES, "∈"} else ():
        match _closed(side):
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
