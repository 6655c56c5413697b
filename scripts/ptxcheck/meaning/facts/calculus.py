"""The notation of calculus: the d of dy/dx, the general term of a series, and transforms."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.learners import learns_from_statement, notation
from ptxcheck.meaning.passage import Statement
from ptxcheck.meaning.scope import Fact, Scope
from ptxcheck.model.goal import Definition
from ptxcheck.model.term import EULER, INFINITY, ZERO, Term, mul, neg, power, rel, sym
from ptxcheck.model.trees import has_op, letters, map_args

_D, _T, _LAPLACE = sym("d"), sym("t"), sym("cal(L)")
_COEFFICIENTS = frozenset(map(sym, "abc"))


@notation
def leibniz(term: Term, scope: Scope) -> Term:
    """The d is the differential, unless the text uses d as a letter."""
    settled = _as_differentials(term)
    if settled == term or _D in letters(settled):
        return term
    if has_op(settled, "diff"):
        return settled
    # A lone dx may be a term of a polynomial such as ax^4 + bx^3 + cx^2 + dx + e.
    is_letter = scope.firm_definitions(_D) or len(_COEFFICIENTS & letters(settled)) > 1
    return term if is_letter else settled


def _as_differentials(term: Term) -> Term:
    if term.op == "choice" and term.name == "leibniz":
        return _as_differentials(term.args[0])
    return map_args(term, _as_differentials)


@learns_from_statement
def general_terms(statement: Statement) -> Iterator[Fact]:
    """{a_n} = {1/n} defines a_n, and the terms of a series are likely to be called a_n."""
    match [side.term for side in statement.chain.sides[:2]]:
        case [Term("set", (Term("index", (_, index)) as head,)), Term("set", (body,))]:
            stated = True
        case [Term("sum", (body, index, _, upper)), *_] if upper == INFINITY:
            head, stated = Term("index", (sym("a"), index)), False
        case _:
            return
    if index.op == "sym" and index in letters(body) and not has_op(body, "index"):
        definition = Definition(head, body, (index,))
        yield Fact(rel(head, "=", body), statement.span, stated, definition)


@notation
def laplace_transform(term: Term, scope: Scope) -> Term:
    """ℒ[f] is the integral of e^{-st} f, if f is a formula in t and so no likelihood."""
    call = term.args[0] if term.op == "choice" else term
    if call.op == "call" and call.args[0] == _LAPLACE and len(call.args) == 2:
        body = call.args[1]
        if _T in letters(body) and body != _T and not has_op(body, "call", "prime", "diff"):
            damped = mul(power(EULER, neg(mul(sym("s"), _T))), body)
            return Term("int", (damped, _T, ZERO, INFINITY))
    if _LAPLACE not in letters(term):
        return term
    return map_args(term, lambda part: laplace_transform(part, scope))
