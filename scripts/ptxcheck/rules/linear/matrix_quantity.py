"""Quantities that words name, as in "the rank of A is 2" and "find the norm"."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from ptxcheck.meaning.arrays import free_letters, has_array, has_matrix
from ptxcheck.meaning.facts.linear import dot, projection
from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Frame, Phrase, Sentence
from ptxcheck.meaning.questions import ASKING, Question, questions_in
from ptxcheck.meaning.scope import Scope
from ptxcheck.model.claim import Claim
from ptxcheck.model.forms.linear import Eigenvalues
from ptxcheck.model.formula import Side
from ptxcheck.model.goal import Context, Equal, Goal, Some
from ptxcheck.model.term import ONE, Term, div, fn, mul, neg, power, sub, sym
from ptxcheck.model.trees import has_op, letters
from ptxcheck.rules.linear.claims import claim_about, is_stated
from ptxcheck.rules.registry import frame_rule
from ptxcheck.rules.tasks.replies import sole_phrase

# The keys are the names of the groups in the cues.
_OF_ONE: dict[str, Callable[[Term], Term]] = {
    "determinant": lambda a: fn("det", a),
    "inverse": lambda a: power(a, neg(ONE)),
    "transpose": lambda a: fn("transpose", a),
    "trace": lambda a: fn("trace", a),
    "rank": lambda a: fn("rank", a),
    "nullity": lambda a: fn("nullity", a),
    "reduced_form": lambda a: fn("rref", a),
    "length": lambda u: fn("norm", u),
    "unit_vector": lambda u: div(u, fn("norm", u)),
    # These two have goals of their own.
    "characteristic_polynomial": lambda a: a,
    "spectrum": lambda a: a,
}
_OF_TWO: dict[str, Callable[[Term, Term], Term]] = {
    "dot_product": dot,
    "cross_product": lambda u, v: Term("mul", (u, v), "×"),
    "projection": projection,
    "angle": lambda u, v: fn("arccos", div(dot(u, v), mul(fn("norm", u), fn("norm", v)))),
}
_BY_ARITY: dict[int, Mapping[str, Callable[..., Term]]] = {1: _OF_ONE, 2: _OF_TWO}


@frame_rule("matrix-quantity")
def matrix_quantity(frame: Frame) -> Iterator[Claim]:
    r"""What prose or an answer gives as a determinant, rank, length or the like is right.

    It covers inverses, eigenvalues, products, projections and angles, and the answer to
    "compute AB".

    Wrong:
        <p>The eigenvalues of <m>\begin{bmatrix} 4 \amp 1 \\ 2 \amp 3 \end{bmatrix}</m> are
        <m>3</m> and <m>4</m>.</p>

    Right:
        <p>The eigenvalues of <m>\begin{bmatrix} 4 \amp 1 \\ 2 \amp 3 \end{bmatrix}</m> are
        <m>2</m> and <m>5</m>.</p>
    """
    for sentence in (
        item for item in frame.items if isinstance(item, Sentence) and item.statements
    ):
        for phrase in filter(is_stated, sentence.cued("stated-quantity")):
            scope = (phrase.statements() or sentence.statements)[-1].scope
            operands = _operands(phrase) if phrase.statements("first") else _implied(phrase, scope)
            yield from _of_operands(phrase, operands, phrase, scope)
    for question in questions_in(frame) if frame.tag in ASKING else ():
        for reply in question.replies if question.is_sincere else ():
            if answer := sole_phrase(reply, "bare-answers") or sole_phrase(reply, "bare-answer"):
                yield from _answered(question, answer)


def _operands(phrase: Phrase) -> list[Term]:
    return [*phrase.terms("first"), *phrase.terms("second")]


def _implied(phrase: Phrase, scope: Scope) -> list[Term]:
    """ "The eigenvalues" are those of the problem's matrix, unless it asks about another."""
    setting = phrase.sentence.frame.setting
    is_spectral = phrase.words("spectrum") or phrase.words("characteristic_polynomial")
    if not is_spectral or setting.says("derived-matrix"):
        return []
    asked = (each.first for part in setting.children("statement") for each in part.statements)
    formed = (each for each in asked if each and has_op(each, "pow", "mul", "add"))
    if any(has_matrix(letter, scope) for each in formed for letter in letters(each)):
        return []
    given = (fact.definition for fact in scope.since(setting.scope) if scope.is_firm(fact))
    return sorted({each.head for each in given if each and has_matrix(each.body, scope)})


def _answered(question: Question, answer: Phrase) -> Iterator[Claim]:
    scope = question.scope
    posed = [each for each in question.statements if each.last and has_array(each.last, scope)]
    if phrases := question.cued("asked-quantity"):
        operands = _operands(phrases[0]) or [each.last for each in posed if each.last]
        yield from _of_operands(phrases[0], operands, answer, scope)
    elif question.says("asked-expression") and len(answer.terms("answer")) == 1:
        match [each.last for each in question.statements if not each.links]:
            case [Term() as term] if letters(term) and not is_letter(term):
                if has_array(term, scope) and not free_letters(term, scope):
                    yield from _claims("result", term, answer, scope)


def _of_operands(
    naming: Phrase, operands: list[Term], answer: Phrase, scope: Scope
) -> Iterator[Claim]:
    for quantity, formula in _BY_ARITY.get(len(operands), {}).items():
        if naming.words(quantity) and all(has_array(each, scope) for each in operands):
            yield from _claims(quantity, formula(*operands), answer, scope)


def _claims(quantity: str, formula: Term, answer: Phrase, scope: Scope) -> Iterator[Claim]:
    values, statements = tuple(answer.terms("answer")), answer.statements("answer")[:1]
    if not values:
        return
    formulas, new = [formula], free_letters(values[0], scope) - free_letters(formula, scope)
    if quantity == "characteristic_polynomial" and len(new) == 1:
        # Books differ on the sign.
        shift = mul(*new, sym("I"))
        formulas = [fn("det", sub(formula, shift)), fn("det", sub(shift, formula))]
    elif new or quantity == "characteristic_polynomial":
        return
    approximate = any(link.relation.symbol == "≈" for each in statements for link in each.links)

    def goal(context: Context) -> Goal:
        if quantity == "spectrum":
            return Eigenvalues(formula, values, not answer.words("spectrum"), context)
        return Some(tuple(Equal(each, values[0], context, approximate) for each in formulas))

    said = Side(values[0], answer.span("answer"), "")
    if statements and quantity != "spectrum":
        said = statements[0].chain.sides[-1]
    message = f"this is not the {quantity.replace('_', ' ')}"
    claim = claim_about("matrix-quantity", message, said, scope, (*formulas, *values), goal)
    yield replace(claim, latex=answer.sentence.latex, slip=f"{(statements or [said])[0].span}")
