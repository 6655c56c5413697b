"""The value of an integral, a limit or a sum, or the answer that it has none."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.passage import Frame, Phrase
from ptxcheck.meaning.questions import ASKING, Question
from ptxcheck.model.claim import Claim
from ptxcheck.model.term import INFINITY, Term
from ptxcheck.model.trees import has_op, letters
from ptxcheck.rules.calculus.convergence import NOUNS, verdict_claim
from ptxcheck.rules.calculus.questions.givens import Givens
from ptxcheck.rules.calculus.questions.results import answered, equals, result_of, sole_result
from ptxcheck.rules.calculus.questions.series import sequence_of
from ptxcheck.rules.registry import frame_rule


def _subject(givens: Givens) -> Term | None:
    if sequence := sequence_of(givens):
        return Term("lim", (sequence.body, sequence.variable, INFINITY))
    expression = givens.expression
    return expression if expression and has_op(expression, "int", "sum", "lim", "dots") else None


@frame_rule("calculus-answer", ASKING)
def calculus_answer(frame: Frame) -> Iterator[Claim]:
    r"""The value of an integral, limit or sum is as answered, and so is whether it converges.

    Wrong:
        <exercise><statement><p>Does <m>\sum_{n=0}^\infty \frac{2}{5^n}</m> converge?</p>
        </statement><answer><p>Converges to <m>\frac{1}{2}</m>.</p></answer></exercise>

    Right:
        <exercise><statement><p>Does <m>\sum_{n=0}^\infty \frac{2}{5^n}</m> converge?</p>
        </statement><answer><p>Converges to <m>\frac{5}{2}</m>.</p></answer></exercise>
    """
    for question, givens in answered(frame):
        if (subject := _subject(givens)) is None:
            continue
        for reply in question.replies:
            verdicts = (phrase for each in reply.sentences for phrase in each.cued("verdict"))
            if phrase := next((each for each in verdicts if _is_about(subject, each, reply)), None):
                if not letters(subject) and subject.op in ("int", "sum", "lim"):
                    yield verdict_claim("calculus-answer", subject, phrase, question.scope)
            elif question.says("work-out") and not question.says("not-the-value"):
                yield from _value(question, givens, subject, reply)


def _is_about(subject: Term, verdict: Phrase, reply: Frame) -> bool:
    """It opens or closes the reply. One in between may be about a part or a comparison."""
    is_at_an_end = verdict.sentence in (reply.sentences[0], reply.sentences[-1])
    return is_at_an_end and NOUNS.get(verdict.words("noun"), subject.op) == subject.op


def _value(question: Question, givens: Givens, subject: Term, reply: Frame) -> Iterator[Claim]:
    result = sole_result(reply)
    if result is None and letters(subject) and reply.statements and subject.op != "int":
        # A derivation may end in its closed form, standing alone in a display.
        last = reply.statements[-1]
        ending = result_of(last) if last.math.display and not last.chain.relations else None
        result = ending if ending and letters(ending.value) == letters(subject) else None
    if result is None or givens.values or givens.points or has_op(result.value, "int", "lim"):
        return
    if result.statement.first == result.value != subject:
        yield equals("calculus-answer", "the value asked for", question, subject, result)
