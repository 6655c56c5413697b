"""Finding the differential equations in a text, and what it says solves them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ptxcheck.meaning.passage import EXAMPLES, Frame, Sentence, Voice
from ptxcheck.meaning.questions import ASKING, Question, questions_in
from ptxcheck.model.claim import Claim
from ptxcheck.model.trees import letters
from ptxcheck.rules.calculus.differential_equations.first_order import working
from ptxcheck.rules.calculus.differential_equations.problems import (
    RULE,
    Problem,
    Solution,
    problem_in,
)
from ptxcheck.rules.calculus.differential_equations.solutions import solution_claim, solved_by
from ptxcheck.rules.calculus.differential_equations.trials import (
    characteristic_equation,
    series_put_in,
)
from ptxcheck.rules.calculus.formulas import offered
from ptxcheck.rules.calculus.questions.results import sole_result
from ptxcheck.rules.registry import frame_rule


@frame_rule(RULE, ASKING | {"p"})
def solves(frame: Frame) -> Iterator[Claim]:
    r"""A stated solution satisfies its differential equation or system, and its initial values.

    The lines on the way are checked too: separated and integrated forms, implicit solutions, the
    characteristic equation, and the equation with a power series put into it.

    Wrong:
        <exercise><statement><p>Solve <m>y' + 2y = 6</m>, <m>y(0) = 1</m>.</p></statement>
        <answer><p><m>y = 3 + e^{-2x}</m></p></answer></exercise>

    Right:
        <exercise><statement><p>Solve <m>y' + 2y = 6</m>, <m>y(0) = 1</m>.</p></statement>
        <answer><p><m>y = 3 - 2e^{-2x}</m></p></answer></exercise>
    """
    is_told = frame.tag in EXAMPLES and not frame.children("solution", "answer")
    is_prose = frame.tag == "p" and frame.setting is frame
    if (is_told or is_prose) and frame.voice == Voice.AUTHOR:
        yield from _in_running_text(frame.sentences, _handed_on(frame))
    elif frame.tag != "p":
        for question in questions_in(frame):
            shared = [each for sentence in question.instructions for each in sentence.statements]
            problem = problem_in(question.statements) or problem_in([*shared, *question.statements])
            if problem and question.is_sincere:
                yield from _in_question(question, problem)


def _handed_on(frame: Frame) -> Problem | None:
    """The problem that the paragraph just before poses, if that is all that it does."""
    siblings = frame.parent.children() if frame.parent and frame.tag == "p" else [frame]
    before = siblings[: siblings.index(frame)][-1:]
    if not before or before[0].tag != "p":
        return None
    return problem_in(before[0].statements)


def _in_running_text(sentences: Sequence[Sentence], problem: Problem | None) -> Iterator[Claim]:
    """Each sentence is about the equation that was last written."""
    earlier: list[Problem] = []
    is_solving = False
    for sentence in sentences:
        if found := problem_in(sentence.statements):
            earlier += [problem] if problem else []
            problem, is_solving = found, is_solving and not sentence.says("posing")
        if problem is None:
            continue
        is_solving = is_solving or sentence.says("solving")
        yield from characteristic_equation(sentence, problem)
        yield from _announced(sentence, problem, earlier)
        if problem.is_first_order and (
            sentence.says("homogeneous") or sentence.says("other-equation")
        ):
            is_solving = False
        if is_solving:
            yield from working(problem, [sentence])
    if problem and not earlier:
        yield from series_put_in([s for each in sentences for s in each.statements], problem)
    if problem and is_solving and sentences[-1].says("drawing-the-result"):
        yield from _concluded(sentences[-1], problem, earlier)


def _is_aside(sentence: Sentence) -> bool:
    return any(map(sentence.says, ("other-solution", "another-case", "digressing")))


def _gives_a_part(sentence: Sentence, problem: Problem) -> bool:
    """Beyond the first order, "a particular solution" need not meet the initial values."""
    is_one_of_many = sentence.says("one-of-many") and not problem.is_first_order
    return is_one_of_many or sentence.says("homogeneous")


def _announced(
    sentence: Sentence, problem: Problem, others: list[Problem], *, goes_on: bool = False
) -> Iterator[Claim]:
    """The formulas that a sentence calls a solution, with the rest of their display.

    Where the working goes on, they may solve only the homogeneous equation.
    """
    posed = {each.statement for each in problem.equations}
    phrases = (p for p in sentence.cued("gives-solution") if set(p.statements("equation")) <= posed)
    called = [statement for phrase in phrases for statement in phrase.statements("formulas")]
    if called and not _is_aside(sentence):
        together = [s for s in sentence.statements if any(s.math is each.math for each in called)]
        loosely = goes_on or _gives_a_part(sentence, problem)
        yield from solved_by(together, problem.beside(sentence.statements), others, loosely=loosely)


def _concluded(sentence: Sentence, problem: Problem, others: list[Problem]) -> Iterator[Claim]:
    if not sentence.says("gives-solution") and not _is_aside(sentence):
        results = offered([sentence])[-len(problem.unknowns) :]
        yield from solved_by(results, problem.beside(sentence.statements), others)


def _in_question(question: Question, problem: Problem) -> Iterator[Claim]:
    loosely, verifies = question.says("homogeneous"), question.says("verify-solution")
    if verifies and not any(each.says("other-solution") for each in question.wording):
        yield from solved_by(question.statements, problem, loosely=loosely)
    for reply in question.replies:
        yield from series_put_in([*question.statements, *reply.statements], problem)
        if not verifies and not question.says("not-to-solve"):
            yield from _in_reply(reply, problem, question.says("solve-equation"), loosely)


def _in_reply(reply: Frame, problem: Problem, is_solving: bool, loosely: bool) -> Iterator[Claim]:
    sentences = [each for each in reply.sentences if each.statements]
    others = [found for each in sentences if (found := problem_in(each.statements))]
    if is_solving:
        yield from working(problem, reply.sentences)
    is_short = len(sentences) <= 2 and len(reply.statements) <= 2 * len(problem.unknowns) + 1
    if is_solving and is_short:
        plain = offered(each for each in sentences if not _is_aside(each))
        ends_in_it = problem.is_first_order or any(each.links for each in reply.statements[-1:])
        loosely = loosely or not ends_in_it or any(_gives_a_part(s, problem) for s in sentences)
        yield from solved_by(plain, problem, others, loosely=loosely)
        yield from _bare_answer(reply, problem)
        return
    for sentence in sentences:
        yield from characteristic_equation(sentence, problem)
        goes_on = not problem.is_first_order and sentence is not sentences[-1]
        yield from _announced(sentence, problem, others, goes_on=goes_on)
    if is_solving and sentences:
        yield from _concluded(sentences[-1], problem, others)


def _bare_answer(reply: Frame, problem: Problem) -> Iterator[Claim]:
    result, (unknown, *others) = sole_result(reply), sorted(problem.unknowns)
    if (
        result
        and not others
        and not result.statement.links
        and unknown not in letters(result.value)
    ):
        yield from solution_claim(
            [Solution(unknown, None, result.value, result.statement)], problem
        )
