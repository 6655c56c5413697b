"""An answer to "simplify", "factor" or "evaluate", re-derived from the question."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ptxcheck.meaning.known import is_known, values_of
from ptxcheck.meaning.names import is_derived_name, is_name
from ptxcheck.meaning.passage import Frame, Role, Statement
from ptxcheck.meaning.questions import Question
from ptxcheck.model.claim import Claim
from ptxcheck.model.formula import Side
from ptxcheck.model.term import ZERO, Term
from ptxcheck.model.trees import has_op, letters, whole_number
from ptxcheck.rules.questions import question_rule
from ptxcheck.rules.tasks.asked import expressions_asked
from ptxcheck.rules.tasks.claims import equality_claim
from ptxcheck.rules.tasks.copying.formulas import is_miscopied
from ptxcheck.rules.tasks.replies import (
    bare_answer,
    equates,
    sole_phrase,
    stated_results,
    values_in,
)


@question_rule("answer")
def answer(question: Question) -> Iterator[Claim]:
    r"""The answer to "simplify", "expand", "factor" or "evaluate" equals what was asked.

    The task may stand in the introduction of a list or of a group of exercises, and may give
    functions, or values to substitute. A solution's last sentence may give the answer.

    Wrong:
        <exercise><statement><p>Factor <m>x^2 - x - 12</m>.</p></statement>
        <answer><p><m>(x + 4)(x - 3)</m></p></answer></exercise>

    Right:
        <exercise><statement><p>Factor <m>x^2 - x - 12</m>.</p></statement>
        <answer><p><m>(x - 4)(x + 3)</m></p></answer></exercise>
    """
    asked = expressions_asked(question) if question.replies else []
    if any(side.term and is_derived_name(side.term) for side in asked):
        return
    for reply in question.replies if asked else ():
        for posed, result in _results(asked, reply, question):
            if posed.term and result.term and _is_comparable(question, posed.term, result.term):
                claim = equality_claim(
                    "answer",
                    "this answer does not equal the expression in the question",
                    question.scope,
                    (posed, result),
                    approximate=question.says("rounded-answer"),
                    values_convict=_has_values(question, posed.term),
                )
                yield replace(claim, slip=f"{posed.span} {reply.block.span}")


def _is_comparable(question: Question, posed: Term, result: Term) -> bool:
    """Arrays have a rule of their own, and a conversion must show its degree or percent sign."""
    if is_name(result) or has_op(result, "vector", "matrix", "tuple"):
        return False
    if has_op(posed, "int") and question.says("estimating-method"):
        return False
    if whole_number(posed) is not None and posed.op == result.op == "num":
        # Only a change of base gives a whole number other digits.
        return False
    has_unit = any(has_op(each, "degrees", "percent") for each in (posed, result))
    return has_unit or not question.says("changing-units")


def _results(asked: list[Side], reply: Frame, question: Question) -> list[tuple[Side, Side]]:
    """Each expression with its result, unless another rule is better placed to judge it."""
    if len(asked) > 1:
        phrase = sole_phrase(reply, "bare-answers")
        listed = list(values_in(phrase, "answers")) if phrase else []
        is_named = any(statement.links for statement in reply.statements)
        return (
            [] if is_named or len(listed) != len(asked) else list(zip(asked, listed, strict=True))
        )
    (side,) = asked
    posed = side.term or ZERO
    working = next((s for s in reply.statements if s.links and s.first == posed), None)
    if working and not is_name(posed) and _has_values(question, posed):
        return [(side, each) for each in _substitution(working.chain.sides)]
    first_step = [working.chain.sides[1]] if working and _is_lone_identity(working, posed) else []
    final = [] if _is_a_working(bare_answer(reply), posed) else stated_results(reply)
    return [(side, each) for each in (*first_step, *final) if each.term != posed]


def _is_a_working(answer: Statement | None, posed: Term) -> bool:
    """It is more than a value, or than a new name for one."""
    if answer is None or not answer.links or answer.first is None:
        return False
    is_step = is_known(answer.first, answer.scope) or answer.first == posed
    return is_step or not equates(answer) or is_miscopied(posed, answer.first)


def _is_lone_identity(working: Statement, posed: Term) -> bool:
    """Only the task shows that `posed = ...` is no equation to solve."""
    link = working.links[0]
    used = letters(link.right.term) if link.right.term else frozenset()
    is_plain = link.relation.symbol == "=" and not link.relation.mark
    return is_plain and working.roles[0] != Role.CLAIM and bool(used) and used <= letters(posed)


def _substitution(sides: tuple[Side, ...]) -> list[Side]:
    """The side in which the letters give way to their values."""
    return [side for side in sides if side.term and not letters(side.term)][:1]


def _has_values(question: Question, posed: Term) -> bool:
    """The question gives some letters a value, and none of them two."""
    own = Counter(each.first for each in question.statements if each.links)
    counts = {own[letter] or len(values_of(question.scope, letter)) for letter in letters(posed)}
    return max(counts, default=0) == 1
