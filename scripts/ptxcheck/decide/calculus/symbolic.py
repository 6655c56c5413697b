"""The SymPy forms of integrals, limits and sums.

The numbers have spoken by the time a proof is looked for, so only those are offered that SymPy
settles in a moment. The rest stay `tested`.
"""

from __future__ import annotations

from ptxcheck.decide.calculus.integrals.components import in_components
from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.libraries import sympy
from ptxcheck.decide.symbolic.convert import Expr, Translator, converts
from ptxcheck.model.term import INFINITY, Term

# A sum of no more terms than this is written out.
_MOST_TERMS = 40


@converts("prime")
@converts("differential")
def _unknown(term: Term, translator: Translator) -> Expr:
    return translator.symbol(term)


@converts("int")
def _integral(term: Term, translator: Translator) -> Expr:
    if (written_out := in_components(term)) != term:
        return translator.convert(written_out)
    body, variable, *ends = translator.arguments(term)
    if not ends or body.is_Matrix or not body.is_polynomial(variable):
        raise Undecided("unsupported")
    lower, upper = ends
    primitive = sympy.Poly(body, variable).integrate().as_expr()
    return primitive.subs(variable, upper) - primitive.subs(variable, lower)


@converts("lim")
def _limit(term: Term, translator: Translator) -> Expr:
    body, variable, point = translator.arguments(term)
    if term.name == "joint" or body.is_Matrix or not body.is_rational_function(variable):
        raise Undecided("unsupported")
    lowest = sympy.cancel(body)
    if point.is_finite is not False and sympy.denom(lowest).subs(variable, point) != 0:
        return lowest.subs(variable, point)
    return sympy.limit(lowest, variable, point, term.name or "+")


@converts("sum")
@converts("prod")
def _sum_or_product(term: Term, translator: Translator) -> Expr:
    if len(term.args) != 4 or term.args[3] == INFINITY:
        raise Undecided("unsupported")
    body, index, lower, upper = translator.arguments(term)
    count = upper - lower + 1
    if count.is_Integer and 0 <= count <= _MOST_TERMS:
        members = (body.subs(index, lower + step) for step in range(count))
        return (sympy.Add if term.op == "sum" else sympy.Mul)(*members)
    if term.op == "sum" and body.is_polynomial(index):
        return sympy.summation(body, (index, lower, upper))
    return _taken_apart(term.op, body, index, lower, upper)


def _taken_apart(op: str, body: Expr, index: Expr, lower: Expr, upper: Expr) -> Expr:
    """What is constant is taken out, and each part that is left is one unknown."""
    dummy = sympy.Symbol("index", integer=True)
    body = body.subs(index, dummy)
    if body.has(sympy.Function("sum"), sympy.Function("prod")):
        raise Undecided("unsupported")
    if op == "prod":
        return sympy.Function(op)(body, lower, upper)
    parts = (
        each.as_independent(dummy, as_Add=False) for each in sympy.Add.make_args(body.expand())
    )
    count = upper - lower + 1
    unknown = sympy.Function(op)
    return sum(
        factor * (count if rest == 1 else unknown(rest, lower, upper)) for factor, rest in parts
    )
