"""An exercise's short answer against the result of its worked solution."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.context import context_for
from ptxcheck.meaning.names import is_name
from ptxcheck.meaning.passage import REPLIES, Frame, Role, Statement
from ptxcheck.meaning.questions import Question
from ptxcheck.model.claim import Basis, Claim, Route, guess
from ptxcheck.model.doubt import Cause, doubt
from ptxcheck.model.formula import Side
from ptxcheck.model.goal import Equal
from ptxcheck.model.term import Term
from ptxcheck.model.trees import exact_value, letters, subterms
from ptxcheck.rules.questions import question_rule
from ptxcheck.rules.routes import distinct
from ptxcheck.rules.tasks.copying.formulas import is_miscopied, parts_of
from ptxcheck.rules.tasks.copying.numbers import magnitude, numbers_in
from ptxcheck.rules.tasks.replies import equates, sole_phrase, value_side, values_in

_MOST_VALUES = 30


@question_rule("answer-and-solution")
def answer_and_solution(question: Question) -> Iterator[Claim]:
    r"""An answer agrees with the result that the solution works out.

    A value that the answer gives a name is compared with the solution's values for that name. Bare
    numbers are compared where the solution has just as many results.

    Wrong:
        <exercise><statement><p>A disc has radius <m>4</m>. Find its area.</p></statement>
        <answer><p><m>A = 8\pi</m></p></answer>
        <solution><p><m>A = \pi \cdot 4^2 = 16\pi</m></p></solution></exercise>

    Right:
        <exercise><statement><p>A disc has radius <m>4</m>. Find its area.</p></statement>
        <answer><p><m>A = 16\pi</m></p></answer>
        <solution><p><m>A = \pi \cdot 4^2 = 16\pi</m></p></solution></exercise>
    """
    answers, solutions = _replies(question, "answer"), _replies(question, "solution")
    if len(answers) == 1 and len(solutions) == 1 and question.is_sincere:
        yield from _named_values(question, answers[0], solutions[0])
        yield from _bare_numbers(question, answers[0], solutions[0])
        yield from _odd_one_out(question, answers[0], solutions[0])


def _replies(question: Question, tag: str) -> list[Frame]:
    within = ((reply, reply.within(REPLIES)) for reply in question.replies)
    return [reply for reply, whole in within if whole and whole.tag == tag]


def _named_values(question: Question, answer: Frame, solution: Frame) -> Iterator[Claim]:
    named = [s for s in answer.statements if equates(s) and s.first and is_name(s.first)]
    given = {statement.first for statement in question.statements if equates(statement)}
    for statement in named:
        name = statement.first
        worked = [s for s in solution.statements if equates(s) and s.first == name]
        only = sum(other.first == name for other in named) == 1
        if worked and only and name not in given and len(worked[-1].chain.relations) > 1:
            yield from _compared(question, statement.chain.sides[1], worked[-1], solution)


def _bare_numbers(question: Question, answer: Frame, solution: Frame) -> Iterator[Claim]:
    if any(statement.links for statement in answer.statements):
        return
    numbers = [statement.chain.sides[0] for statement in answer.statements]
    if phrase := sole_phrase(answer, "counted-answer"):
        numbers = list(values_in(phrase, "answer"))
    if any(number.term is None or letters(number.term) for number in numbers):
        return
    results = [s for s in solution.statements if equates(s) and _is_computed(s)]
    if len(results) == len(numbers) and all(s.last and not letters(s.last) for s in results):
        for number, result in zip(numbers, results, strict=True):
            if result.math is solution.statements[-1].math:
                yield from _compared(question, number, result, solution)


def _odd_one_out(question: Question, answer: Frame, solution: Frame) -> Iterator[Claim]:
    """The answer lacks a result of the solution, and has just one value that the solution lacks."""
    known = parts_of([*solution.statements, *question.statements])
    values = (value_side(each) for each in answer.statements if not each.links or equates(each))
    new = [side for side in values if side.term not in known]
    if len(new) != 1 or (value := new[0].term) is None:
        return
    quoted = parts_of(answer.statements)
    for worked in reversed(solution.statements):
        result = worked.last
        if result is None or result in quoted or not equates(worked):
            continue
        is_final = worked is solution.statements[-1] and _is_computed(worked)
        are_numbers = exact_value(result) is not None and exact_value(value) is not None
        if is_final if are_numbers else is_miscopied(result, value):
            yield from _compared(question, new[0], worked, solution)
            return


def _is_computed(result: Statement) -> bool:
    return len(result.links) > 1 or result.roles[0] == Role.CLAIM


def _compared(
    question: Question, said: Side, worked: Statement, solution: Frame
) -> Iterator[Claim]:
    value, result = said.term, worked.last
    if value is None or result is None:
        return
    context = context_for(question.scope, value, result)
    # The answer may be any value that the solution reaches on its way.
    excuses = (
        guess(Equal(other, value, context, approximate=True), Basis.PREVIOUS)
        for other in _values_in(solution, value)
    )
    approximate = any(relation.symbol == "≈" for relation in worked.chain.relations)
    yield Claim(
        "answer-and-solution",
        said.span,
        "the answer is not the result of the solution",
        distinct([Route(Equal(result, value, context, approximate), Basis.PREVIOUS), *excuses]),
        doubts=doubt(Cause.PREMISE)
        + doubt(Cause.OTHER_SUBJECT, when=_is_left_to_do(value, result, solution)),
        latex=f"{worked.chain.sides[-1].latex} = {said.latex}",
        against=worked.chain.sides[-1].span,
    )


def _is_left_to_do(answer: Term, result: Term, solution: Frame) -> bool:
    """A count of the other cases may leave the subtraction from the total to the reader."""
    value, others = magnitude(answer), magnitude(result)
    return bool(value and others and value + others in numbers_in(solution.setting.sentences))


def _values_in(solution: Frame, like: Term) -> list[Term]:
    sides = (side.term for s in solution.statements for side in s.chain.sides if side.term)
    values = [side for side in sides if letters(side) == letters(like)]
    quoted = [like] if any(like in subterms(value) for value in values) else []
    return [*quoted, *reversed(values[-_MOST_VALUES:])]
