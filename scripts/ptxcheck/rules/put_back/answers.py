"""A short answer against a question whose task is known only from the answers around it."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator
from dataclasses import replace

from ptxcheck.meaning.context import Use, context_for
from ptxcheck.meaning.known import is_known
from ptxcheck.meaning.names import is_letter, is_name
from ptxcheck.meaning.numbered import numbered_questions
from ptxcheck.meaning.passage import Frame, Role, Statement
from ptxcheck.meaning.questions import ASKING, Question, questions_in
from ptxcheck.model.claim import Claim, Route, guess
from ptxcheck.model.doubt import Cause
from ptxcheck.model.forms.solving import Follows, Strictness, atoms, is_equation
from ptxcheck.model.goal import Equal, Some
from ptxcheck.model.source import Span
from ptxcheck.model.term import ARRAY_OPS, ZERO, Term, all_of
from ptxcheck.model.trees import has_op, letters
from ptxcheck.rules.put_back.values import assignment, claim_about, satisfied
from ptxcheck.rules.solving.contexts import formulas
from ptxcheck.rules.solving.reading.posed import posed_by
from ptxcheck.rules.solving.reading.runs import unknowns_of
from ptxcheck.rules.solving.reading.solution_sets import joined
from ptxcheck.rules.tasks.answer import expressions_asked
from ptxcheck.rules.tasks.replies import comparison, equates, value_side

_WORD = re.compile(r"[^\W\d]+")
# Room for an "or" and a unit.
_MOST_WORDS = 2


def in_questions(section: Frame) -> Iterator[Claim]:
    first_alike: dict[Hashable, Span] = {}
    for kind, question in _questions(section):
        for reply in question.replies:
            is_short = reply.statements and len(set(_WORD.findall(reply.text))) <= _MOST_WORDS
            for claim in _claims(question, reply) if is_short else ():
                alike = first_alike.setdefault(kind, question.frame.block.span)
                yield claim.doubted(Cause.UNNAMED_TASK, alike)


def _questions(section: Frame) -> Iterator[tuple[Hashable, Question]]:
    """Each after what it shares with those that must have the same task."""
    for frame in (each for each in section.frames() if each.tag in ASKING):
        for question in questions_in(frame):
            is_open = question.replies and question.is_sincere and question.statements
            if is_open and not (expressions_asked(question) or posed_by(question)):
                words = _WORD.findall(" ".join(each.text for each in question.wording))
                yield (question.instructions, *words), question
    yield from numbered_questions(section)


def _claims(question: Question, reply: Frame) -> Iterator[Claim]:
    asked = question.statements
    terms = [each.term for each in asked if each.term]
    if not asked or len(terms) < len(asked) or question.scope.firm_facts("other-arithmetic"):
        return
    subjects = [each for each in asked if not _is_a_datum(each)]
    if len(subjects) == 1 and not subjects[0].links:
        yield from _as_value(question, subjects[0], reply.statements)
    elif len(subjects) == 1 and subjects[0].term:
        yield from _as_roots(question, subjects[0], subjects[0].term, reply)
    elif values := all(map(equates, asked)) and assignment(
        reply.statements, letters(all_of(*terms))
    ):
        routes = (Route(satisfied(all_of(*terms), values)),)
        yield claim_about(reply.statements, "this does not solve the system", routes)


def _is_a_datum(statement: Statement) -> bool:
    """It names a letter, or gives a value to what had none."""
    name = statement.first or ZERO
    is_named = statement.roles == (Role.DEFINITION,) and not is_known(name, statement.scope)
    return is_named or (is_letter(name) and not statement.links)


def _as_value(question: Question, asked: Statement, said: list[Statement]) -> Iterator[Claim]:
    old, side = asked.term, value_side(said[0])
    if (
        len(said) > 1
        or not (old and side.term)
        or (said[0].links and not is_name(said[0].first or old))
    ):
        return
    is_a_conversion = not old.args and not side.term.args
    if old != side.term and not is_a_conversion and not has_op(side.term, "dots"):
        context = context_for(question.scope, old, side.term, use=Use.VALUES | Use.BOUNDS)
        routes = [Route(Equal(old, side.term, context, identity=True))]
        message = "this answer, unlike those around it, does not equal its question"
        yield comparison("put-back", message, asked.chain.sides[0], side, routes)


def _as_roots(question: Question, asked: Statement, problem: Term, reply: Frame) -> Iterator[Claim]:
    unknowns = unknowns_of(problem, question.scope)
    if len(unknowns) != 1 or has_op(problem, "prime", "diff", "int", "lim", *ARRAY_OPS):
        return
    (unknown,) = unknowns
    answer = joined(reply.statements, reply.text, unknown)
    if answer is None or letters(answer) - {unknown} or answer == problem or has_op(answer, "dots"):
        return
    context = formulas(question.scope, (problem,), unknown)
    whole = Follows(problem, answer, Strictness.EXACT, context, unknown)
    message = "put back into the question, this answer does not fit"
    claim = replace(claim_about(reply.statements, message, (Route(whole),)), against=asked.span)
    span = claim.span
    if not (is_equation(problem) and is_equation(answer)):
        yield claim
        return
    # The question may want only some of the roots.
    some = replace(whole, strictness=Strictness.SOME)
    claim = replace(claim, routes=(guess(whole), Route(some).in_part()), slip=f"{span}")
    if len(roots := list(atoms(answer))) > 1 and asked.span < span:
        # If no root fits, it is the question that was mistyped.
        any_root = Some(tuple(replace(some, conclusion=each) for each in roots))
        message = "none of the answers fits this equation"
        routes = (Route(any_root).in_part(),)
        yield replace(
            claim, span=asked.span, message=message, routes=routes, latex=asked.latex, against=span
        )
    yield claim
