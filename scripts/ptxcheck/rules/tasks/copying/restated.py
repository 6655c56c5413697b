"""A solution that quotes one of the question's givens with a number or a sign changed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ptxcheck.meaning.names import is_name
from ptxcheck.meaning.passage import Frame, Role, Sentence, Statement, Voice
from ptxcheck.meaning.questions import Question
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.doubt import Cause, doubt
from ptxcheck.model.formula import Side
from ptxcheck.model.goal import Equal
from ptxcheck.model.term import Term
from ptxcheck.model.trees import differences, exact_value, letters, size
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.questions import question_rule
from ptxcheck.rules.tasks.asked import expressions_asked
from ptxcheck.rules.tasks.copying.formulas import is_miscopied, parts_of
from ptxcheck.rules.tasks.replies import equates

# A formula with no name needs this many parts to be known again.
_DISTINCTIVE = 7
# Or this many, if it is what the first working starts from.
_SHORT = 4


class _Quote(NamedTuple):
    """The side that a statement opens with, or the one that it gives to a name."""

    name: Term | None
    term: Term
    side: Side
    statement: Statement


@question_rule("restated")
def restated(question: Question) -> Iterator[Claim]:
    r"""A solution quotes the question's functions, matrices and values as they were given.

    It is wrong if it has one of them but for a number or a sign, and nowhere has the original.

    Wrong:
        <example><statement><p>Sketch <m>g(t) = t^2 - 6t + 1</m>.</p></statement>
        <solution><p>The graph of <m>g(t) = t^2 - 8t + 1</m> opens upward.</p></solution></example>

    Right:
        <example><statement><p>Sketch <m>g(t) = t^2 - 6t + 1</m>.</p></statement>
        <solution><p>The graph of <m>g(t) = t^2 - 6t + 1</m> opens upward.</p></solution></example>
    """
    for reply in question.replies:
        if not question.says("altering"):
            yield from _miscopies(question, reply)


def _quotes(sentences: Iterable[Sentence]) -> Iterator[_Quote]:
    for statement in (each for sentence in sentences for each in sentence.statements):
        first, *rest = statement.chain.sides
        symbols = [relation.symbol for relation in statement.chain.relations]
        name = first.term if symbols[:1] == ["="] and first.term and is_name(first.term) else None
        sides = rest[:1] if name else [first] if "=" in symbols else [first, *rest]
        for side in sides:
            if side.term is not None:
                yield _Quote(name, side.term, side, statement)
            if side.term is not None and side.term.op == "diff":
                yield _Quote(None, side.term.args[0], side, statement)


def _keeps_to_the_question(sentence: Sentence) -> bool:
    departs = sentence.says("altering") or sentence.says("another-case")
    return sentence.voice == Voice.AUTHOR and not departs


def _first_for_each_name(sentences: Iterable[Sentence]) -> Iterator[_Quote]:
    """Once a name has been worked on, a later formula for it is no copy from the question."""
    seen: set[Term] = set()
    for quote in _quotes(sentences):
        if quote.name not in seen:
            yield quote
        if quote.name:
            seen.add(quote.name)


def _miscopies(question: Question, reply: Frame) -> Iterator[Claim]:
    posing = [*question.wording, *question.instructions]
    worked = parts_of(reply.statements)
    unused = [e for e in _quotes(posing) if e.term not in worked and _is_to_be_used(e, question)]
    if not unused:
        return
    posed = parts_of(each for sentence in posing for each in sentence.statements)
    plain = filter(_keeps_to_the_question, reply.sentences)
    quotes = [quote for quote in _first_for_each_name(plain) if quote.term not in posed]
    opening = next((each for each in reply.statements if each.links), None)
    for given in unused:
        # In an argument, k may well stand for n. In an expression to work out, it may not.
        is_asked = given.side in expressions_asked(question)
        lost = letters(given.term) - worked if is_asked else frozenset()
        for quote in quotes:
            if _is_meant_for(given, quote, opening) and (
                is_miscopied(given.term, quote.term) or _is_relettered(given, quote, lost, posed)
            ):
                yield _claim(given, quote)
                break


def _is_to_be_used(given: _Quote, question: Question) -> bool:
    """It is a datum, and not something to be judged, shown or imitated."""
    if not question.is_sincere and given.term.op not in ("int", "sum"):
        return False
    if given.name:
        # Several formulas for one name are options to choose from.
        rivals = sum(each.name == given.name for each in _quotes(question.wording))
        return given.statement.roles[0] != Role.CLAIM and rivals < 2
    # Points and code words often differ in one entry.
    return given.term.op != "tuple" and not has_cue("as-a-model", given.statement.before)


def _is_meant_for(given: _Quote, quote: _Quote, opening: Statement | None) -> bool:
    """A lone number may be a new result, a bare formula the answer, and a series another's tail."""
    if quote.term.op == "sum" and given.term.args[:1] == quote.term.args[:1]:
        return False
    if exact_value(quote.term) is not None and not has_cue("citing", quote.statement.before):
        return False
    if _may_be_the_result(quote):
        return False
    if given.name and quote.name:
        return given.name == quote.name
    if _is_an_equation(given) and _goes_on(quote) and quote.statement.last != given.statement.last:
        # Both sides have changed, which is a step of solving.
        return False
    opens_the_work = _goes_on(quote) and quote.statement is opening and bool(letters(given.term))
    return size(given.term) >= (_SHORT if opens_the_work else _DISTINCTIVE)


def _may_be_the_result(quote: _Quote) -> bool:
    """It stands alone, or is drawn from something, and no more is done with it."""
    before, after = quote.statement.before, quote.statement.after.strip(". ")
    return not _goes_on(quote) and (not (before or after) or has_cue("drawing", before))


def _is_an_equation(given: _Quote) -> bool:
    return not given.name and equates(given.statement) and given.statement.last is not None


def _goes_on(quote: _Quote) -> bool:
    return quote.side is not quote.statement.chain.sides[-1]


def _is_relettered(given: _Quote, quote: _Quote, lost: frozenset[Term], posed: set[Term]) -> bool:
    """The working has a new letter throughout for one that the reply never uses."""
    changes = set(differences(given.term, quote.term))
    is_swap = len(changes) == 1 and all(
        old in lost and new.op == "sym" and new not in posed for old, new in changes
    )
    return is_swap and _goes_on(quote) and not quote.name


def _claim(given: _Quote, quote: _Quote) -> Claim:
    return Claim(
        "restated",
        quote.side.span,
        "the question has a different number, sign or letter here",
        (Route(Equal(given.term, quote.term, identity=True)),),
        doubts=doubt(Cause.PREMISE),
        latex=f"{given.side.latex} = {quote.side.latex}",
        against=given.side.span,
        parts=((quote.term, quote.side.span), *quote.side.parts),
        slip=f"{quote.statement.span}",
    )
