"""An answer to "simplify", "factor" or "evaluate", re-derived from the question."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.names import is_name
from ptxcheck.meaning.passage import Frame
from ptxcheck.meaning.questions import ASKING, Question, questions_in
from ptxcheck.model.claim import Claim
from ptxcheck.model.formula import Side
from ptxcheck.model.goal import Equal
from ptxcheck.model.term import Term
from ptxcheck.rules.registry import frame_rule
from ptxcheck.rules.routes import ladder, varying_letters
from ptxcheck.rules.tasks.subjects import bare_answer, expression_to_rewrite, is_miscopied


@frame_rule("answer", ASKING)
def answer(frame: Frame) -> Iterator[Claim]:
    r"""The answer to "simplify", "expand", "factor" or "evaluate" equals what was asked.

    The task may stand in the introduction of a list or of a group of exercises.

    Wrong:
        <exercise><statement><p>Factor <m>x^2 - x - 12</m>.</p></statement>
        <answer><p><m>(x + 4)(x - 3)</m></p></answer></exercise>

    Right:
        <exercise><statement><p>Factor <m>x^2 - x - 12</m>.</p></statement>
        <answer><p><m>(x - 4)(x + 3)</m></p></answer></exercise>
    """
    for question in questions_in(frame):
        asked = expression_to_rewrite(question)
        if asked is None or asked.term is None:
            continue
        for reply in question.replies:
            statement = bare_answer(reply)
            if statement is None or statement.first in (None, asked.term):
                continue
            result = statement.chain.sides[0]
            if result.term is None or is_name(result.term):
                continue
            if not (statement.chain.relations and is_miscopied(asked.term, result.term)):
                yield _claim(question, asked, asked.term, result, result.term)


def _claim(question: Question, asked: Side, posed: Term, result: Side, value: Term) -> Claim:
    routes, premises = ladder(
        question.scope,
        (posed, value),
        lambda context: Equal(posed, value, context),
        varying=varying_letters(question.scope, posed, value),
    )
    return Claim(
        "answer",
        result.span,
        "this answer does not equal the expression in the question",
        routes,
        latex=f"{asked.latex} = {result.latex}",
        against=asked.span,
        parts=((value, result.span), *result.parts),
        premises=premises,
    )
