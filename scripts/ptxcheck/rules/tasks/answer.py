"""An answer to "simplify", "factor" or "evaluate", re-derived from the question."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from ptxcheck.meaning.known import is_known, values_of
from ptxcheck.meaning.names import is_derived_name, is_name
from ptxcheck.meaning.passage import Frame, Role, Statement
from ptxcheck.meaning.questions import Question
from ptxcheck.model.claim import Claim
from ptxcheck.model.document import BLANK
from ptxcheck.model.formula import Side
from ptxcheck.model.goal import Equal
from ptxcheck.model.term import ARRAY_OPS, Term
from ptxcheck.model.trees import has_op, letters
from ptxcheck.prose.cue import MATH
from ptxcheck.rules.questions import question_rule
from ptxcheck.rules.routes import ladder, varying_letters
from ptxcheck.rules.tasks.copies import is_miscopied
from ptxcheck.rules.tasks.replies import comparison, equates, sole_phrase, stated_results, values_in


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
    for reply in question.replies if asked else ():
        for posed, result in _results(asked, reply, question):
            if posed.term and result.term and _is_comparable(question, posed.term, result.term):
                yield _claim(question, reply, (posed, result), posed.term, result.term)


@lru_cache(maxsize=16)
def expressions_asked(question: Question) -> list[Side]:
    """Those to evaluate, simplify or factor. None if any other formula is more than a given."""
    if not question.is_sincere or question.says("other-than-value"):
        return []
    subjects = _subjects(question)
    sides = [side for side in map(_expression, subjects) if side and side.term]
    is_understood = all(each in subjects or _is_given(each) for each in question.statements)
    is_plain = is_understood and not question.scope.firm_facts("other-arithmetic")
    return sides if is_plain and len(sides) == len(subjects) else []


def _subjects(question: Question) -> tuple[Statement, ...]:
    named = question.cued("rewrite-this")
    if own := [phrase for phrase in named if phrase.sentence in question.wording]:
        return own[0].statements("subjects") if len(own) == 1 else ()
    alone = tuple(
        sentence.statements[0]
        for sentence in question.wording
        if sentence.text.strip(f" .{BLANK}") == MATH and not _is_given(sentence.statements[0])
    )
    if alone:
        return alone if len(alone) == 1 and question.says("rewrite-each") else ()
    # The instructions say "Find f(g(x))", and each item gives its own f and g.
    return named[0].statements("subjects") if len(named) == 1 and question.statements else ()


def _expression(statement: Statement) -> Side | None:
    """An expression alone, before a blank, or as the formula of a name."""
    side, *rest = statement.chain.sides
    if statement.roles == (Role.DEFINITION,) and rest[0].term and letters(rest[0].term):
        return rest[0]
    return side if all(not other.latex.strip() for other in rest) else None


def _is_given(statement: Statement) -> bool:
    """It gives a name its value, or bounds a letter."""
    is_bound = statement.links and all(r.symbol in "<≤>≥≠" for r in statement.chain.relations)
    has_name = any(side.term and is_name(side.term) for side in statement.chain.sides)
    return bool(
        statement.term and (statement.roles == (Role.DEFINITION,) or (is_bound and has_name))
    )


def _results(asked: list[Side], reply: Frame, question: Question) -> list[tuple[Side, Side]]:
    """Each expression with its result, unless another rule is better placed to judge it."""
    (side, *others), posed = asked, asked[0].term
    if others or posed is None:
        phrase = sole_phrase(reply, "bare-answers")
        is_bare = not any(statement.links for statement in reply.statements)
        listed = list(values_in(phrase, "answer")) if phrase and is_bare else []
        return list(zip(asked, listed, strict=True)) if len(listed) == len(asked) else []
    working = next((s for s in reply.statements if equates(s) and s.first == posed), None)
    if working and not is_name(posed) and _has_values(question, posed):
        # The side in which the letters give way to their values.
        return [(side, s) for s in working.chain.sides if s.term and not letters(s.term)][:1]
    is_working = len(reply.statements) == 1 and _is_a_working(reply.statements[0], posed)
    results = [] if is_working else stated_results(reply)
    if working and working.roles[0] != Role.CLAIM:
        # Only the task shows that `posed = ...` is no equation to solve.
        step = working.chain.sides[1]
        results += [step] if step.term and set() < letters(step.term) <= letters(posed) else []
    return [(side, each) for each in results if each.term != posed]


def _is_a_working(answer: Statement, posed: Term) -> bool:
    """It is more than a value, or than a new name for one."""
    if not answer.links or answer.first is None:
        return False
    is_step = is_known(answer.first, answer.scope) or answer.first == posed
    return is_step or not equates(answer) or is_miscopied(posed, answer.first)


def _is_comparable(question: Question, posed: Term, result: Term) -> bool:
    """Derivatives and arrays have their own rules. Only a conversion gives a numeral new digits."""
    if is_derived_name(posed) or is_name(result) or has_op(result, *ARRAY_OPS):
        return False
    is_estimated = has_op(posed, "int") and question.says("estimating-method")
    return not is_estimated and not posed.op == result.op == "num"


def _has_values(question: Question, posed: Term) -> bool:
    """The question gives some letters a value, and none of them two."""
    own = Counter(each.first for each in question.statements if each.links)
    counts = {own[letter] or len(values_of(question.scope, letter)) for letter in letters(posed)}
    return max(counts, default=0) == 1


def _claim(
    question: Question, reply: Frame, sides: tuple[Side, Side], old: Term, new: Term
) -> Claim:
    routes, premises = ladder(
        question.scope,
        (old, new),
        lambda context: Equal(old, new, context, question.says("rounded-answer")),
        values_convict=_has_values(question, old),
        varying=varying_letters(question.scope, old, new),
    )
    message = "this answer does not equal the expression in the question"
    claim = comparison("answer", message, *sides, routes)
    return replace(claim, premises=premises, slip=f"{sides[0].span} {reply.block.span}")
