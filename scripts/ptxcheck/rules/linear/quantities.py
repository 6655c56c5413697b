"""Quantities that the prose names, as in "the rank of A is 2" and "find the norm"."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ptxcheck.meaning.arrays import free_letters, has_array, has_matrix
from ptxcheck.meaning.facts.linear import dot, projection
from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Phrase, Sentence
from ptxcheck.meaning.questions import Question
from ptxcheck.meaning.scope import Scope
from ptxcheck.model.claim import Claim
from ptxcheck.model.goal import Context, Equal, Goal, Some
from ptxcheck.model.term import ONE, Term, div, fn, mul, neg, num, power, sub, sym
from ptxcheck.model.trees import has_op, letters
from ptxcheck.rules.linear.claims import (
    Said,
    claim_about,
    implied_matrix,
    is_given,
    is_stated,
    said_by,
    said_in,
    scope_after,
)
from ptxcheck.rules.questions import question_rule
from ptxcheck.rules.registry import sentence_rule
from ptxcheck.rules.tasks.replies import bare_answer


class Quantity(NamedTuple):
    name: str
    operands: int
    formula: Callable[..., Term]


def _norm(vector: Term) -> Term:
    return fn("norm", vector)


# By the names of the groups in the cues.
_QUANTITIES = {
    "determinant": Quantity("determinant", 1, lambda a: fn("det", a)),
    "inverse": Quantity("inverse", 1, lambda a: power(a, neg(ONE))),
    "transpose": Quantity("transpose", 1, lambda a: fn("transpose", a)),
    "trace": Quantity("trace", 1, lambda a: fn("trace", a)),
    "rank": Quantity("rank", 1, lambda a: fn("rank", a)),
    "nullity": Quantity("nullity", 1, lambda a: fn("nullity", a)),
    "reduced": Quantity("reduced row echelon form", 1, lambda a: fn("rref", a)),
    "characteristic": Quantity("characteristic polynomial", 1, lambda a: a),
    "length": Quantity("length", 1, _norm),
    "direction": Quantity("unit vector", 1, lambda u: div(u, _norm(u))),
    "dot": Quantity("dot product", 2, dot),
    "cross": Quantity("cross product", 2, lambda u, v: Term("mul", (u, v), "×")),
    "projection": Quantity("projection", 2, projection),
    "angle": Quantity(
        "angle", 2, lambda u, v: fn("arccos", div(dot(u, v), mul(_norm(u), _norm(v))))
    ),
}


@sentence_rule("matrix-quantity")
def matrix_quantity(sentence: Sentence) -> Iterator[Claim]:
    r"""A determinant, inverse, rank, length, product or angle that the prose states is right.

    So is a statement that two given vectors are orthogonal.

    Wrong:
        <p>The determinant of <m>\begin{bmatrix} 4 \amp 3 \\ 2 \amp 5 \end{bmatrix}</m> is
        <m>26</m>.</p>

    Right:
        <p>The determinant of <m>\begin{bmatrix} 4 \amp 3 \\ 2 \amp 5 \end{bmatrix}</m> is
        <m>14</m>.</p>
    """
    if not sentence.statements:
        return
    for phrase in filter(is_stated, sentence.cued("stated-quantity")):
        if said := said_in(phrase, "value"):
            operands = [*phrase.terms("first"), *phrase.terms("second")]
            yield from _claims("matrix-quantity", phrase, operands, said, scope_after(phrase))
    for phrase in sentence.cued("implied-quantity"):
        if (
            _is_about_the_matrix(phrase)
            and (matrix := implied_matrix(phrase))
            and (said := said_in(phrase, "value"))
        ):
            yield from _claims("matrix-quantity", phrase, [matrix], said, scope_after(phrase))
    for phrase in filter(is_stated, sentence.cued("orthogonal")):
        yield from _orthogonality(phrase)


@question_rule("matrix-answer")
def matrix_answer(question: Question) -> Iterator[Claim]:
    r"""The answer to "find the inverse", "compute AB" or the like follows from the entries given.

    Wrong:
        <exercise><statement><p>Find the length of <m>\langle 2, -3, 6 \rangle</m>.</p></statement>
        <answer><p><m>\sqrt{31}</m></p></answer></exercise>

    Right:
        <exercise><statement><p>Find the length of <m>\langle 2, -3, 6 \rangle</m>.</p></statement>
        <answer><p><m>7</m></p></answer></exercise>
    """
    answers = (bare_answer(reply) for reply in question.replies if question.is_sincere)
    for said in filter(None, (said_by(each) for each in answers if each)):
        if phrases := question.cued("asked-quantity"):
            operands = [*phrases[0].terms("first"), *phrases[0].terms("second")]
            operands = operands or arrays_posed(question)
            yield from _claims("matrix-answer", phrases[0], operands, said, question.scope)
        elif expression := _expression_posed(question):
            message = "this answer does not follow from the entries given"
            yield _claim("matrix-answer", message, [expression], said, question.scope)


def _is_about_the_matrix(phrase: Phrase) -> bool:
    """No other matrix has been written out or formed since the one that was given."""
    statements = phrase.sentence.frame.setting.statements
    earlier = statements[: statements.index(phrase.statements("value")[0])]
    written = sum(
        has_op(each.last, "matrix")
        or (has_matrix(each.last, each.scope) and not is_letter(each.last))
        for each in earlier
        if each.last is not None
    )
    return is_stated(phrase) and (written == 1 or bool(phrase.words("characteristic")))


def arrays_posed(question: Question) -> list[Term]:
    terms = (statement.last for statement in question.statements)
    return [term for term in terms if term is not None and has_array(term, question.scope)]


def _expression_posed(question: Question) -> Term | None:
    """The one expression in named arrays that the question asks to have worked out."""
    posed = [each.first for each in question.statements if not each.chain.relations]
    if len(posed) != 1 or (term := posed[0]) is None or is_letter(term) or not letters(term):
        return None
    return term if is_given(term, question.scope) and question.says("asked-expression") else None


def _claims(
    rule: str, phrase: Phrase, operands: Sequence[Term], said: Said, scope: Scope
) -> Iterator[Claim]:
    key = next(key for key in _QUANTITIES if phrase.words(key))
    quantity = _QUANTITIES[key]
    if len(operands) != quantity.operands or not all(has_array(each, scope) for each in operands):
        return
    formulas = [quantity.formula(*operands)]
    if key == "characteristic":
        formulas = _characteristic_polynomials(operands[0], said.term, scope)
    if formulas and free_letters(said.term, scope) <= free_letters(formulas[0], scope):
        yield _claim(rule, f"this is not the {quantity.name}", formulas, said, scope)


def _characteristic_polynomials(matrix: Term, stated: Term, scope: Scope) -> list[Term]:
    """Books differ on the sign."""
    variables = free_letters(stated, scope) - free_letters(matrix, scope)
    if len(variables) != 1 or not has_matrix(matrix, scope):
        return []
    shift = mul(*variables, sym("I"))
    return [fn("det", sub(matrix, shift)), fn("det", sub(shift, matrix))]


def _claim(rule: str, message: str, formulas: Sequence[Term], said: Said, scope: Scope) -> Claim:
    relations = said.statement.chain.relations if said.statement else ()
    approximate = any(relation.symbol == "≈" for relation in relations)

    def goal(context: Context) -> Goal:
        return Some(tuple(Equal(each, said.term, context, approximate) for each in formulas))

    return claim_about(rule, message, said, scope, (formulas[0], said.term), goal)


def _orthogonality(phrase: Phrase) -> Iterator[Claim]:
    first, second, scope = phrase.term("first"), said_in(phrase, "second"), scope_after(phrase)
    if first and second and is_given(first, scope) and is_given(second.term, scope):
        yield claim_about(
            "matrix-quantity",
            "these vectors are not orthogonal",
            second._replace(span=phrase.span()),
            scope,
            (dot(first, second.term),),
            lambda context: Equal(dot(first, second.term), num(0), context),
        )
