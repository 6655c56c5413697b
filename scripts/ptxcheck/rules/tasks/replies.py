"""The result that a reply gives, and the claim that it is what stands elsewhere."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ptxcheck.meaning.names import is_name
from ptxcheck.meaning.passage import EQUALITIES, Frame, Phrase, Sentence, Statement
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.formula import Side
from ptxcheck.prose.cue import find_cue
from ptxcheck.prose.numbers import read_number
from ptxcheck.rules.routes import distinct


def prose_of(reply: Frame) -> list[Sentence]:
    return [sentence for sentence in reply.sentences if sentence.frame.tag != "title"]


def sole_phrase(reply: Frame, cue: str) -> Phrase | None:
    """The cue, in a reply that is one sentence long."""
    sentences = prose_of(reply)
    return next(iter(sentences[0].cued(cue)), None) if len(sentences) == 1 else None


def equates(statement: Statement) -> bool:
    """It is a chain of plain equalities."""
    relations = statement.chain.relations
    return bool(relations) and all(r.symbol in EQUALITIES and not r.mark for r in relations)


def value_side(statement: Statement) -> Side:
    """The first side that is more than a name."""
    sides = statement.chain.sides
    return next((side for side in sides if not (side.term and is_name(side.term))), sides[-1])


def values_in(phrase: Phrase, slot: str) -> Iterator[Side]:
    """The slot's formulas, and its numbers that are written as plain text."""
    sentence, offset = phrase.sentence, phrase.found.start(slot)
    for found in find_cue("numeral", phrase.found[slot]):
        start, end = (offset + place for place in found.span())
        if statements := sentence.statements_in(start, end):
            yield value_side(statements[0])
        else:
            yield Side(read_number(found[0]), sentence.span_of(start, end), found[0])


def stated_results(reply: Frame) -> list[Side]:
    """A bare answer, or what the last sentence of a solution calls the result."""
    closing = [phrase for last in prose_of(reply)[-1:] for phrase in last.cued("final-result")]
    phrase = sole_phrase(reply, "bare-answer") or next(iter(closing), None)
    phrase = phrase or _restricted_answer(reply)
    return list(values_in(phrase, "answer")) if phrase else []


def _restricted_answer(reply: Frame) -> Phrase | None:
    """A formula, and then the values that its letters cannot take."""
    phrase = sole_phrase(reply, "restricted-answer")
    after = phrase.statements("restrictions") if phrase else ()
    return phrase if all(each.term and each.term.name == "≠" for each in after) else None


def comparison(rule: str, message: str, old: Side, new: Side, routes: Iterable[Route]) -> Claim:
    """The claim, standing at `new`, that it equals `old`."""
    parts = ((new.term, new.span), *new.parts) if new.term else ()
    latex = f"{old.latex} = {new.latex}"
    return Claim(
        rule, new.span, message, distinct(routes), latex=latex, against=old.span, parts=parts
    )
