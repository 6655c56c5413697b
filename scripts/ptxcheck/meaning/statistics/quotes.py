"""A number or an interval as the text prints it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from ptxcheck.meaning.passage import EQUALITIES, REPLIES, Cell, Phrase, Sentence, Statement
from ptxcheck.model.forms.inference import Precision
from ptxcheck.model.formula import Side
from ptxcheck.model.source import Span
from ptxcheck.model.term import ZERO, Term, add, mul, num, sub
from ptxcheck.model.trees import exact_value, has_op, letters
from ptxcheck.prose.cue import has_cue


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
    opening = statement.chain.opening
    # The 0.05 of "the p-value is `< 0.05`" is a bound.
    is_bound = opening and opening.symbol not in EQUALITIES
    if not closed or is_bound or any(relation.mark for relation in statement.chain.relations):
        return None
    (side, term), (last, result) = closed[0], closed[-1]
    relations = statement.chain.relations[: statement.chain.sides.index(side)]
    is_exact = relations and all(relation.symbol == "=" for relation in relations)
    precision = Precision.EXACT if is_exact else Precision.ROUNDED
    if statement.after.lstrip().startswith(("%", "percent")):
        term, result = (
            Term("percent", (each,)) if each == result else each for each in (term, result)
        )
    return Quote(term, result, side.span, precision, f"{statement.span}", last.span)


def quote_in(phrase: Phrase, slot: str) -> Quote | None:
    for statement in phrase.statements(slot):
        return quote_of(statement)
    term = phrase.term(slot)
    return term and Quote(term, term, phrase.span(slot), Precision.ROUNDED)


def quote_at(cell: Cell) -> Quote | None:
    if cell.statements and cell.value is not None:
        return quote_of(cell.statements[0])
    return cell.term and Quote(cell.term, cell.term, cell.span, Precision.ROUNDED)


def numbers_in(phrase: Phrase, slot: str = "") -> list[Phrase]:
    """Each item of a list, in the slot "value"."""
    start, end = phrase.found.span(slot or 0)
    return [each for each in phrase.sentence.cued("numeral") if start <= each.found.start() < end]


def size_of(term: Term | None) -> Fraction:
    """How large a plain number is. Zero for anything else."""
    return abs((term and exact_value(term)) or Fraction(0))


def exactly(term: Term) -> Term:
    """A printed number as a fraction, which no longer stands for whatever rounds to it."""
    value = exact_value(term)
    return term if value is None else num(value)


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


def _interval_of(statement: Statement) -> Interval | None:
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


def _every_interval(sentence: Sentence) -> list[Interval]:
    found = list(filter(None, map(_interval_of, sentence.statements)))
    for phrase in sentence.cued("from-to"):
        low, high = quote_in(phrase, "low"), quote_in(phrase, "high")
        found += [Interval(low, high)] if low and high else []
    return sorted(found, key=lambda each: each.low.span)


def put_another_way(sentence: Sentence) -> Iterator[tuple[Interval, Interval]]:
    """`c ± d`, "that is", and its two ends."""
    found = _every_interval(sentence)
    for first, second in pairwise(sentence.cued("numeral") if found[1:] else ()):
        between = sentence.text[first.found.end() : second.found.start()]
        pair = [e for at in (first, second) for e in found if at.span().contains(e.low.span)]
        is_centred = len(pair) == 2 and has_op(first.term("value") or ZERO, "pm")
        if is_centred and has_cue("put-another-way", between):
            yield pair[0], pair[1]


def _closes_on_request(sentence: Sentence) -> bool:
    """It ends the solution of a problem that asks for one interval, and no other has been given."""
    reply, (*earlier, last) = sentence.frame.within(REPLIES), sentence.frame.setting.sentences
    asked = sum(len(e.cued("an-interval")) for e in earlier if not e.frame.within(REPLIES))
    is_last = reply and last is sentence and asked == 1
    return bool(is_last) and not any(_every_interval(e) for e in earlier if e.frame.within(REPLIES))


def intervals_in(sentence: Sentence) -> list[Interval]:
    """Those after the word "interval", each with what it is for, or else the one that answers."""
    named, found = sentence.cued("an-interval"), _every_interval(sentence)
    is_meant = found and (named or bare_reply(sentence) or _closes_on_request(sentence))
    if not is_meant or sentence.says("no-interval"):
        return []
    found = [each for each in found if not named or each.low.span > named[0].span()]
    targets = [each.term("target") for each in sentence.cued("interval-for")]
    # With nothing to tell them apart, a second interval is of another kind.
    count = max(1, len(targets), len(sentence.cued("gives-confidence level")))
    return [
        each._replace(subject=each.subject or next(iter(targets[place:] or targets), None))
        for place, each in enumerate(found)
        if place < count or each.subject
    ]
