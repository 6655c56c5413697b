"""An exercise's short answer against the result of its worked solution."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ptxcheck.meaning.context import context_for
from ptxcheck.meaning.names import is_name
from ptxcheck.meaning.numbers import echoes, numbers_in
from ptxcheck.meaning.passage import Frame, Role, Statement
from ptxcheck.meaning.questions import Question
from ptxcheck.model.claim import Basis, Claim, Route, guess
from ptxcheck.model.doubt import Cause
from ptxcheck.model.formula import Side
from ptxcheck.model.goal import Equal
from ptxcheck.model.term import ARRAY_OPS, ONE, ZERO
from ptxcheck.model.trees import exact_value, has_op, letters, substitute, subterms
from ptxcheck.rules.questions import question_rule
from ptxcheck.rules.tasks.copies import is_miscopied, magnitude
from ptxcheck.rules.tasks.replies import comparison, equates, sole_phrase, values_in

_MOST_VALUES = 30


@question_rule("answer-and-solution")
def answer_and_solution(question: Question) -> Iterator[Claim]:
    r"""An answer agrees with the result that the solution works out.

    A value that the answer gives a name is compared with the solution's values for that name. Bare
    numbers are compared with the results that the solution ends on.

    Wrong:
        <exercise><statement><p>A disc has radius <m>4</m>. Find its area.</p></statement>
        <answer><p><m>A = 8\pi</m></p></answer>
        <solution><p><m>A = \pi \cdot 4^2 = 16\pi</m></p></solution></exercise>

    Right:
        <exercise><statement><p>A disc has radius <m>4</m>. Find its area.</p></statement>
        <answer><p><m>A = 16\pi</m></p></answer>
        <solution><p><m>A = \pi \cdot 4^2 = 16\pi</m></p></solution></exercise>
    """
    answers, solutions = (
        [reply for reply in question.replies if reply.within({tag})]
        for tag in ("answer", "solution")
    )
    if len(answers) == len(solutions) == 1 and question.is_sincere:
        (answer,), (solution,) = answers, solutions
        pairs = [*_by_name(question, answer, solution), *_in_order(answer, solution)]
        for said, worked in pairs or _at_the_ends(answer, solution):
            yield from _compared(question, said, worked, solution)


def _by_name(
    question: Question, answer: Frame, solution: Frame
) -> Iterator[tuple[Side, Statement]]:
    names = [each.first for each in (*answer.statements, *question.statements) if equates(each)]
    for statement in filter(equates, answer.statements):
        name, said = statement.first, statement.chain.sides[1]
        worked = [each for each in solution.statements if equates(each) and each.first == name]
        if name and is_name(name) and names.count(name) == 1 and worked:
            is_copy = is_miscopied(worked[-1].last or ZERO, said.term or ZERO)
            if len(worked[-1].links) > 1 or (is_copy and exact_value(said.term or ZERO) is None):
                yield said, worked[-1]


def _in_order(answer: Frame, solution: Frame) -> Iterator[tuple[Side, Statement]]:
    """Numbers go with as many results, and a lone numeral with the last of any number of them."""
    phrase = sole_phrase(answer, "counted-answer")
    numbers = [statement.chain.sides[0] for statement in answer.statements]
    numbers = list(values_in(phrase, "answer")) if phrase else numbers
    chains = filter(equates, solution.statements)
    results = [each for each in chains if len(each.links) > 1 or each.roles[0] == Role.CLAIM]
    if len(numbers) == 1 and results and magnitude(numbers[0].term) and magnitude(results[-1].last):
        results = results[-1:]
    terms = [*(each.term for each in numbers), *(each.last for each in results)]
    are_numbers = all(term and not letters(term) for term in terms)
    if are_numbers and len(results) == len(numbers) and not any(s.links for s in answer.statements):
        pairs = zip(numbers, results, strict=True)
        yield from ((said, s) for said, s in pairs if s.math is solution.statements[-1].math)


def _at_the_ends(answer: Frame, solution: Frame) -> Iterator[tuple[Side, Statement]]:
    """Each ends on a number, of which the other has no trace."""
    said, worked = (_closing_value(each) for each in (answer, solution))
    has_one_result = sum(map(equates, answer.statements)) < 2
    if has_one_result and said and worked and said.last and worked.last and equates(worked):
        is_traced = any(
            magnitude(end) and echoes(end, numbers_in(reply.sentences))
            for end, reply in ((said.last, solution), (worked.last, answer))
        )
        if not is_traced and (not said.links or equates(said)):
            yield said.chain.sides[-1], worked


def _closing_value(reply: Frame) -> Statement | None:
    formulas = [
        each
        for each in reply.statements
        if each.links or each.math.display or reply.within({"answer"})
    ]
    last = formulas[-1] if formulas else None
    value = last.last if last else None
    return last if value and not letters(value) and not has_op(value, "pm", *ARRAY_OPS) else None


def _compared(
    question: Question, said: Side, worked: Statement, solution: Frame
) -> Iterator[Claim]:
    value, result = said.term, worked.last
    if value is None or result is None or has_op(value, "dots"):
        return
    said_in, worked_in = ([p for p in subterms(e) if p.op == "unit"] for e in (value, result))
    if magnitude(value) and said_in and said_in == worked_in[: len(said_in)]:
        # A word after the unit is a remark: "130 N, clockwise".
        result = substitute(result, dict.fromkeys(worked_in[len(said_in) :], ONE))
    context = context_for(question.scope, value, result)
    # Many a pair of formulas agrees at t = 0.
    kept = letters(value) & letters(result)
    context = replace(
        context, definitions=tuple(e for e in context.definitions if e.head not in kept)
    )
    approximate = any(relation.symbol == "≈" for relation in worked.chain.relations)
    routes = [Route(Equal(result, value, context, approximate), Basis.PREVIOUS)]
    # The answer may be any value that the solution reaches on its way, though that proves nothing.
    sides = (side.term for each in solution.statements for side in each.chain.sides if side.term)
    reached = [side for side in sides if letters(side) == letters(value)]
    quoted = [value] if any(value in subterms(each) for each in reached) else []
    for other in (*quoted, *reversed(reached[-_MOST_VALUES:])):
        routes.append(guess(Equal(other, value, context, approximate=True)).in_part())
    message = "the answer is not the result of the solution"
    claim = comparison("answer-and-solution", message, worked.chain.sides[-1], said, routes)
    # A count of the other cases may leave the subtraction from the total to the reader.
    ours, others = magnitude(value), magnitude(result)
    is_the_rest = ours and others and ours + others in numbers_in(solution.setting.sentences)
    yield claim.tentative().doubted(Cause.OTHER_SUBJECT, when=is_the_rest)
