"""Finding the differential equations in a text, and what it says solves them."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.passage import EXAMPLES, Frame, Sentence, Statement, Voice
from ptxcheck.meaning.questions import ASKING, Question, questions_in
from ptxcheck.model.claim import Claim
from ptxcheck.model.trees import letters
from ptxcheck.rules.calculus.differential_equation.first_order import working
from ptxcheck.rules.calculus.differential_equation.problems import (
    RULE,
    Problem,
    Solution,
    problem_in,
)
from ptxcheck.rules.calculus.differential_equation.solutions import solution_claim, solved_by
from ptxcheck.rules.calculus.differential_equation.trials import (
    characteristic_equation,
    series_put_in,
)
from ptxcheck.rules.calculus.formulas import offered
from ptxcheck.rules.calculus.questions.task import sole_result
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
        yield from _walk(frame, None, is_solving=False)
    elif frame.tag != "p":
        for question in questions_in(frame):
            shared = [each for sentence in question.instructions for each in sentence.statements]
            problem = problem_in(question.statements) or problem_in([*shared, *question.statements])
            if problem and question.is_sincere:
                yield from _in_question(question, problem)


def _in_question(question: Question, problem: Problem) -> Iterator[Claim]:
    verifies, is_solving = question.says("verify-solution"), question.says("solve-equation")
    if verifies and not any(each.says("other-solution") for each in question.wording):
        is_final = not question.says("homogeneous")
        yield from solved_by(question.statements, problem, (), is_final=is_final)
    for reply in question.replies:
        yield from series_put_in([*question.statements, *reply.statements], problem)
        if verifies or question.says("not-to-solve") or question.says("homogeneous"):
            continue
        result, (unknown, *others) = sole_result(reply), problem.unknowns
        is_bare = result and not result.statement.links and unknown not in letters(result.value)
        if result and is_bare and is_solving and not others:
            bare = Solution(unknown, None, result.value, result.statement)
            yield from solution_claim([bare], problem)
        yield from _walk(reply, problem, is_solving=is_solving)


def _walk(frame: Frame, posed: Problem | None, *, is_solving: bool) -> Iterator[Claim]:
    """Each sentence is about the problem that was posed, or else the one that was last written."""
    sentences = [each for each in frame.sentences if not each.frame.within({"aside", "fn"})]
    problem, written, has_strayed = posed, list[Problem](), False
    for sentence in sentences:
        if found := problem_in(sentence.statements):
            written.append(found)
            if posed is None:
                problem, is_solving = found, is_solving and not sentence.says("posing")
        if problem is None:
            continue
        is_solving = is_solving or (posed is None and sentence.says("solving"))
        has_strayed = has_strayed or sentence.says("homogeneous") or sentence.says("other-equation")
        problem = problem.beside(sentence.statements)
        yield from characteristic_equation(sentence, problem)
        if sentence.says("another-case"):
            continue
        for statement in offered([sentence]) if is_solving and not has_strayed else ():
            yield from working(statement, problem)
        is_last = sentence is sentences[-1]
        concludes = is_last and (len(sentences) == 1 or sentence.says("drawing-the-result"))
        if not sentence.says("other-solution") and not sentence.says("digressing"):
            results = offered([sentence]) if is_solving and concludes else []
            is_drawn = sentence.says("drawing-the-result") and not has_strayed
            is_part = sentence.says("homogeneous") or sentence.says("one-of-many")
            statements = _announced(sentence, problem) or results
            is_final = (is_last or is_drawn) and not is_part
            yield from solved_by(statements, problem, written, is_final=is_final)


def _announced(sentence: Sentence, problem: Problem) -> list[Statement]:
    """The formulas that a sentence calls a solution, with the rest of their display."""
    posed = {each.statement for each in problem.equations}
    phrases = (p for p in sentence.cued("gives-solution") if set(p.statements("equation")) <= posed)
    called = [statement for phrase in phrases for statement in phrase.statements("formulas")]
    return [s for s in sentence.statements if any(s.math is each.math for each in called)]
