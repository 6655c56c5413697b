"""The sign of a function at a test point, factor by factor."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ptxcheck.meaning.context import Use, context_for
from ptxcheck.meaning.names import is_application, subject_of
from ptxcheck.meaning.passage import Sentence, Statement
from ptxcheck.model.claim import Basis, Claim, Route
from ptxcheck.model.forms.solving import Corroborated
from ptxcheck.model.goal import Definition, Equal, Every, Holds
from ptxcheck.model.term import ONE, ZERO, Term, neg, rel
from ptxcheck.model.trees import has_op, letters, rewrite, substitute, subterms
from ptxcheck.rules.registry import sentence_rule
from ptxcheck.rules.solving.contexts import routes_in


@sentence_rule("sign-chart")
def sign_chart(sentence: Sentence) -> Iterator[Claim]:
    r"""The signs at a test point are those of the factors, and multiply to the function's sign.

    Wrong:
        <p>Let <m>f(x) = (x + 1)(x - 4)</m>. Then <m>f(2) = (+)(+) = (+)</m>.</p>

    Right:
        <p>Let <m>f(x) = (x + 1)(x - 4)</m>. Then <m>f(2) = (+)(-) = (-)</m>.</p>
    """
    for statement in sentence.statements:
        for left, relation, right in statement.links:
            if relation.symbol == "=" and left.term and right.term and _is_signs(right.term):
                claim = Claim(
                    "sign-chart", right.span, "", exclusive=True, slip=f"{statement.span}"
                )
                for message, routes in _checks(statement, left.term, right.term):
                    yield replace(claim, message=message, routes=routes)


def _checks(
    statement: Statement, value: Term, signs: Term
) -> Iterator[tuple[str, tuple[Route, ...]]]:
    if _is_signs(value):
        product = _has_sign(_as_number(value), signs)
        yield "the signs do not multiply to this", (Route(product, Basis.PREVIOUS),)
        return
    goal = _has_sign(value, signs)
    routes = routes_in(statement.scope, [value], None, lambda each: replace(goal, context=each))
    yield "the value here has the other sign", routes
    if factors := _by_factor(statement, value, signs):
        yield "a factor has the other sign here", (Route(factors, Basis.PREVIOUS),)


def _is_signs(term: Term) -> bool:
    is_arithmetic = all(
        part.op in ("sign", "mul", "div", "pow", "neg", "num") for part in subterms(term)
    )
    return is_arithmetic and has_op(term, "sign")


def _as_number(signs: Term) -> Term:
    def unit(part: Term) -> Term:
        return part if part.op != "sign" else ONE if part.name == "+" else neg(ONE)

    return rewrite(signs, unit)


def _has_sign(value: Term, signs: Term) -> Holds:
    return Holds(rel(value, "<" if _is_negative(signs) else ">", ZERO))


def _is_negative(sign: Term) -> bool:
    match sign:
        case Term("neg", (operand,)):
            return not _is_negative(operand)
        case Term("pow", (base, exponent)):
            return _is_negative(base) and exponent.name[-1:] in tuple("13579")
        case Term("mul" | "div"):
            return sum(map(_is_negative, sign.args)) % 2 == 1
    return sign.name == "-"


def _factors(term: Term) -> list[Term]:
    if term.op in ("mul", "div"):
        return [factor for part in term.args for factor in _factors(part)]
    return [term]


def _by_factor(statement: Statement, value: Term, signs: Term) -> Corroborated | None:
    """Each sign against the last factorisation, which counts only if it is itself right."""
    formula = _last_form(statement, value)
    if formula is None:
        return None
    shown = _factors(signs)
    factors = _factors(formula.body)
    if len(factors) != len(shown):
        factors = [factor for factor in factors if letters(factor)]
    if len(factors) != len(shown) or len(shown) < 2:
        return None
    point = {formula.parameters[0]: value.args[1]}
    pairs = zip(factors, shown, strict=True)
    each_sign = Every(tuple(_has_sign(substitute(factor, point), sign) for factor, sign in pairs))
    context = context_for(statement.scope, formula.head, use=Use.NOTHING_MORE)
    return Corroborated(each_sign, (Equal(formula.head, formula.body, context),))


def _last_form(statement: Statement, value: Term) -> Definition | None:
    if not is_application(value) or len(value.args) != 2:
        return None
    for fact in statement.scope.definitions(subject_of(value)):
        formula = fact.result or fact.definition
        if formula and formula.parameters and formula.head.args[0] == value.args[0]:
            return formula if letters(formula.body) == set(formula.parameters) else None
    return None
