"""A solution that quotes one of the question's givens with a number or a sign changed."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ptxcheck.meaning.names import is_name
from ptxcheck.meaning.passage import Frame, Role, Sentence, Statement, Voice
from ptxcheck.meaning.questions import ASKING, Question, questions_in
from ptxcheck.model.claim import Claim, Route, Verdict
from ptxcheck.model.formula import Side
from ptxcheck.model.goal import Equal
from ptxcheck.model.term import Term
from ptxcheck.model.trees import exact_value, subterms
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.registry import frame_rule
from ptxcheck.rules.tasks.copies import is_miscopied, size

# A formula with no name needs this many parts to be known again.
_DISTINCTIVE = 9


class _Quote(NamedTuple):
    """The side that a statement opens with, or the one that it gives to a name."""

    name: Term | None
    term: Term
    side: Side
    statement: Statement


@frame_rule("restated", ASKING)
def restated(frame: Frame) -> Iterator[Claim]:
    r"""A solution quotes the question's functions, matrices and values as they were given.

    It is wrong if it has one of them but for a number or a sign, and nowhere has the original.

    Wrong:
        <example><statement><p>Sketch <m>g(t) = t^2 - 6t + 1</m>.</p></statement>
        <solution><p>The graph of <m>g(t) = t^2 - 8t + 1</m> opens upward.</p></solution></example>

    Right:
        <example><statement><p>Sketch <m>g(t) = t^2 - 6t + 1</m>.</p></statement>
        <solution><p>The graph of <m>g(t) = t^2 - 6t + 1</m> opens upward.</p></solution></example>
    """
    for question in questions_in(frame):
        if question.is_sincere:
            for reply in question.replies:
                yield from _miscopies(question, reply)


def _quotes(sentences: list[Sentence]) -> list[_Quote]:
    found = []
    for statement in (each for sentence in sentences for each in sentence.statements):
        first, *rest = statement.chain.sides
        named = (
            rest
            and first.term
            and is_name(first.term)
            and statement.links[0].relation.symbol == "="
        )
        side = rest[0] if named else first
        if side.term is not None:
            found.append(_Quote(first.term if named else None, side.term, side, statement))
    return found


def _parts(statements: list[Statement]) -> set[Term]:
    sides = (side.term for statement in statements for side in statement.chain.sides)
    return {part for side in sides if side for part in subterms(side)}


def _miscopies(question: Question, reply: Frame) -> Iterator[Claim]:
    setting = [*question.wording, *question.instructions]
    givens = _quotes(setting)
    posed = _parts([each for sentence in setting for each in sentence.statements])
    worked = _parts(reply.statements)
    quotes = _quotes([each for each in reply.sentences if each.voice == Voice.AUTHOR])
    for given in _quotes(list(question.wording)):
        if given.term in worked or (given.name and not _is_fixed(given)):
            continue
        if given.name and sum(other.name == given.name for other in givens) > 1:
            continue
        namesakes = [quote for quote in quotes if given.name and quote.name == given.name]
        nameless = [quote for quote in quotes if size(given.term) >= _DISTINCTIVE]
        for quote in namesakes[:1] or nameless:
            is_tail = given.term.op == "sum" and given.term.args[:1] == quote.term.args[:1]
            if (
                is_miscopied(given.term, quote.term)
                and not (quote.term in posed or is_tail)
                and _is_a_citation(quote)
            ):
                yield _claim(given, quote)
                break


def _is_fixed(given: _Quote) -> bool:
    """It is no value to compare with, or to solve for."""
    return given.statement.roles[0] == Role.DEFINITION


def _is_a_citation(quote: _Quote) -> bool:
    """A lone number may be a new result, unless the words before it say that it is known."""
    return exact_value(quote.term) is None or has_cue("citing", quote.statement.before)


def _claim(given: _Quote, quote: _Quote) -> Claim:
    return Claim(
        "restated",
        quote.side.span,
        "the question has a different number or sign here",
        (Route(Equal(given.term, quote.term, identity=True)),),
        if_undecided=Verdict.GIVEN,
        latex=f"{given.side.latex} = {quote.side.latex}",
        against=given.side.span,
        parts=((quote.term, quote.side.span), *quote.side.parts),
    )
