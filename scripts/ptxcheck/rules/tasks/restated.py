"""A solution that quotes one of the question's givens with a number or a sign changed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from ptxcheck.meaning.names import is_name
from ptxcheck.meaning.numbers import numbers_in, sizes_in
from ptxcheck.meaning.passage import Frame, Role, Sentence, Statement, Voice
from ptxcheck.meaning.questions import Question
from ptxcheck.model.claim import Claim, Route, guess
from ptxcheck.model.forms.tasks import NoMisprint
from ptxcheck.model.formula import Side
from ptxcheck.model.goal import Equal
from ptxcheck.model.term import Term
from ptxcheck.model.text import show
from ptxcheck.model.trees import exact_value, letters, size, subterms
from ptxcheck.prose.cue import MATH, has_cue
from ptxcheck.rules.questions import question_rule
from ptxcheck.rules.tasks.answer import expressions_asked
from ptxcheck.rules.tasks.copies import (
    is_miscopied,
    is_misprint,
    is_mistyped,
    magnitude,
    quoted_in,
)
from ptxcheck.rules.tasks.options import lettered_option
from ptxcheck.rules.tasks.replies import comparison, equates

# A formula with no name needs this many parts to be known again.
_DISTINCTIVE = 7
# Or this many, if it is what the first working starts from.
_SHORT = 4
# Room for a unit and a full stop.
_CLOSING_WORDS = 3


class _Quote(NamedTuple):
    """The side that a statement opens with, or the one that it gives to a name."""

    name: Term | None
    term: Term
    side: Side
    statement: Statement


@question_rule("restated")
def restated(question: Question) -> Iterator[Claim]:
    r"""A solution quotes the question's expressions, functions and values as they were given.

    It is wrong if it has one of them but for a few characters, and nowhere has the original. The
    finding is at the copy that the working does not use. An answer such as "C. x = 3" must have
    the formula of that option.

    Wrong:
        <example><statement><p>Sketch <m>g(t) = t^2 - 6t + 1</m>.</p></statement>
        <solution><p>The graph of <m>g(t) = t^2 - 8t + 1</m> opens upward.</p></solution></example>

    Right:
        <example><statement><p>Sketch <m>g(t) = t^2 - 6t + 1</m>.</p></statement>
        <solution><p>The graph of <m>g(t) = t^2 - 6t + 1</m> opens upward.</p></solution></example>
    """
    options = [claim for reply in question.replies for claim in lettered_option(question, reply)]
    yield from options
    pictures = (each for frame in question.frame.frames() for each in frame.pictures)
    for reply in (*question.replies, *pictures):
        if not (options or question.says("altering")):
            yield from _miscopied_formulas(question, reply)
        if question.is_sincere and reply.statements and reply.parent:
            yield from _misprinted_number(question, reply)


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


def _miscopied_formulas(question: Question, reply: Frame) -> Iterator[Claim]:
    posing = [*question.wording, *question.instructions]
    posed, worked = _parts_of(posing), _parts_of(reply.sentences)
    unused = [e for e in _quotes(posing) if e.term not in worked and _is_to_be_used(e, question)]
    own = (each for each in reply.sentences if unused and each.voice is Voice.AUTHOR)
    quotes = list(_quotes(s for s in own if not s.says("altering") and not s.says("another-case")))
    # Once a name has been worked on, a later formula for it is no copy from the question.
    firsts = {each.name: each for each in reversed(quotes)}
    # A part of the question is side work, unless the reply works on nothing else.
    is_all = len(reply.statements) == 1 and any(e.name is None for e in unused)
    new = (e for e in quotes if e.term not in posed or (is_all and size(e.term) >= _DISTINCTIVE))
    quotes = [e for e in new if not e.name or firsts[e.name] is e]
    for given in unused:
        near = (each for each in quotes if _is_near(given, each, question, reply))
        if quote := next((e for e in near if _is_meant_for(given, e, question, reply)), None):
            yield from _claims(given, quote, question, reply)


def _is_near(given: _Quote, quote: _Quote, question: Question, reply: Frame) -> bool:
    """More may differ where the two have one name, or the working opens with the only formula."""
    is_alone = question.statements == [given.statement] and not given.statement.links
    opens_the_work = is_alone and quote.statement is reply.statements[0]
    end = given.statement.last
    is_equation = given.statement.links and end and end == quote.statement.last
    is_tied = given.name == quote.name and (
        given.name or (opens_the_work and quote.statement.links) or is_equation
    )
    return is_miscopied(given.term, quote.term) or bool(
        is_tied and is_mistyped(given.term, quote.term)
    )


def _claims(given: _Quote, quote: _Quote, question: Question, reply: Frame) -> Iterator[Claim]:
    """The copy to point at is the one that the working does not use."""
    routes = [Route(Equal(given.term, quote.term, identity=True))]
    if given.side in expressions_asked(question) and (end := reply.statements[-1].last):
        # It was side work, if the reply still comes to the right result.
        routes.append(guess(Equal(given.term, end)))
    sides, slip = quote.statement.chain.sides, f"{quote.statement.span}"
    message = "the question has something else here"
    claim = comparison("restated", message, given.side, quote.side, routes)
    following = next((each.term for each in sides[sides.index(quote.side) + 1 :]), None)
    is_used = any(given.term in _parts_of(each.sentences) for each in question.replies)
    if following and not is_used and given.side.span < quote.side.span:
        asked, used = (Equal(each.term, following, repair=False) for each in (given, quote))
        goal = NoMisprint(asked, used, f"the working is for {show(quote.term)}")
        message = "the solution works with another formula than this"
        in_question = comparison(
            "restated", message, quote.side, given.side, [Route(goal), *routes[1:]]
        )
        yield replace(in_question, slip=slip).tentative()
    yield replace(claim, slip=slip).or_given()


def _parts_of(sentences: list[Sentence]) -> set[Term]:
    sides = (side.term for s in sentences for each in s.statements for side in each.chain.sides)
    return {part for side in sides if side for part in subterms(side)}


def _is_to_be_used(given: _Quote, question: Question) -> bool:
    """It is a datum, and not something to be judged, shown or imitated."""
    is_a_datum = given.term.op in ("int", "sum") or given.statement.roles == (Role.DEFINITION,)
    if not question.is_sincere and not (is_a_datum and (not given.name or _is_long(given))):
        return False
    if given.name:
        # Several formulas for one name are options to choose from.
        rivals = sum(each.name == given.name for each in _quotes(question.wording))
        return given.statement.roles[0] != Role.CLAIM and rivals < 2
    # Points and code words often differ in one entry.
    return given.term.op != "tuple" and not has_cue("as-a-model", given.statement.before)


def _is_long(given: _Quote) -> bool:
    """No answer comes so close to a name's formula by chance."""
    return given.name is not None and size(given.term) >= 3 * _DISTINCTIVE


def _is_meant_for(given: _Quote, quote: _Quote, question: Question, reply: Frame) -> bool:
    """A lone number may be a new result, a bare formula the answer, and a series another's tail."""
    statement, before = quote.statement, quote.statement.before
    goes_on = quote.side is not statement.chain.sides[-1]
    is_result = not (before or statement.after.strip(". ")) or has_cue("drawing", before)
    is_tail = quote.term.op == "sum" and given.term.args[:1] == quote.term.args[:1]
    is_a_number = exact_value(quote.term) is not None and not has_cue("citing", before)
    # Closing words may say how to get from side work to the result.
    is_worked_out = goes_on and len(reply.text.rpartition(MATH)[2].split()) <= _CLOSING_WORDS
    if is_worked_out and [given.side] == expressions_asked(question):
        return True
    if is_tail or is_a_number or (is_result and not goes_on and not _is_long(given)):
        return False
    if given.name and quote.name:
        return given.name == quote.name
    is_an_equation = not given.name and equates(given.statement) and given.statement.last
    if is_an_equation and goes_on and statement.last != given.statement.last:
        # Both sides have changed, which is a step of solving.
        return False
    opens_the_work = goes_on and statement is next(s for s in reply.statements if s.links)
    if given.term.op == "matrix" and not opens_the_work:
        # Row operations and basis vectors give matrices that are much alike.
        return False
    return size(given.term) >= (_SHORT if opens_the_work and letters(given.term) else _DISTINCTIVE)


def _misprinted_number(question: Question, reply: Frame) -> Iterator[Claim]:
    side = reply.statements[0].chain.sides[-1]
    match side.term:
        case Term("matrix") | Term("call", (Term("word"), *_)) as model:
            quoted = (each.term for sentence in question.wording for each in quoted_in(sentence))
            unused = set(filter(None, map(magnitude, quoted))) - _with_complements(reply.sentences)
            problem = reply.setting.sentences
            known = _with_complements(problem[: problem.index(reply.sentences[0])])
            pairs = product(unused if len(unused) == 1 else (), sorted(sizes_in(model) - known))
            for meant, value in [pair for pair in pairs if is_misprint(*pair, known)][:1]:
                message = f"the question gives {float(meant):g}, and nothing gives {float(value):g}"
                yield Claim("restated", side.span, message, latex=side.latex)


def _with_complements(sentences: list[Sentence]) -> set[Fraction]:
    """To give or use a share of 0.03 is also to give or use 0.97."""
    numbers = numbers_in(sentences)
    return numbers | {1 - number for number in numbers if 0 < number < 1}
