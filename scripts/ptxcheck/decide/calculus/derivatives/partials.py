"""Partial derivatives written as f_x and f_{xy}(1, 2), and gradient, divergence and curl."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from ptxcheck.decide.calculus.derivatives.table import derivative
from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.lowering import lower
from ptxcheck.decide.terms import variables
from ptxcheck.model.customary_letters import SURFACE_NAMES, X, Y, Z
from ptxcheck.model.goal import Context
from ptxcheck.model.term import Term, add, call, sub
from ptxcheck.model.trees import map_args, ops_in, substitute, subterms

_AXES = (X, Y, Z)


def subscripts_as_partials(term: Term, context: Context) -> Term:
    if not context.definitions:
        return term
    function, arguments = (term.args[0], term.args[1:]) if term.op == "call" else (term, ())
    arguments = tuple(subscripts_as_partials(each, context) for each in arguments)
    if function.op == "index" and (found := _partial(function, arguments, context)):
        return found
    return map_args(term, lambda part: subscripts_as_partials(part, context))


def _partial(name: Term, arguments: tuple[Term, ...], context: Context) -> Term | None:
    base, *subscripts = name.args
    order = [each for part in subscripts for each in (part.args if part.op == "mul" else (part,))]
    formula = _formula_of(base, context)
    if formula is None or not set(order) <= set(formula[1]):
        return None
    body, parameters = formula
    if len(arguments) not in (0, len(parameters)) or _is_stated(name, arguments, context):
        return None
    body = _in_general(body, parameters, context, [base])
    for variable in order:
        body = derivative(body, variable)
    return substitute(body, dict(zip(parameters, arguments, strict=False)))


def vector_operators(term: Term, context: Context) -> Term:
    if not any(part.name in _OPERATORS for part in subterms(term)):
        return term
    term = map_args(
        term, lambda part: part if part is _head(term) else vector_operators(part, context)
    )
    operator = _head(term)
    if operator.op != "fn" or operator.name not in _OPERATORS:
        return term
    operand, arguments = operator.args[0], term.args[1:] if term.op == "call" else ()
    if operand.op == "call":
        operand, arguments = operand.args[0], operand.args[1:]
    body, axes = _formula_of(operand, context) or (operand, ())
    body = _in_general(body, axes or _AXES, context, [operand] if axes else [])
    found = set(variables([body]))
    if "call" in ops_in(body) or not found <= set(axes or _AXES):
        raise Undecided("unknown-function")
    axes = axes or _AXES[: len(body.args) if body.op == "vector" else 2 + (Z in found)]
    is_field = body.op == "vector" and len(body.args) == len(axes)
    if is_field == (operator.name == "grad") or len(arguments) not in (0, len(axes)):
        raise Undecided("unsupported")
    result = _OPERATORS[operator.name](body, axes)
    return substitute(result, dict(zip(axes, arguments, strict=False)))


def _head(term: Term) -> Term:
    return term.args[0] if term.op == "call" else term


def _curl(field: Term, axes: tuple[Term, ...]) -> Term:
    """That of a plane field is a number."""

    def turning(first: int, second: int) -> Term:
        parts = field.args
        return sub(derivative(parts[second], axes[first]), derivative(parts[first], axes[second]))

    if len(axes) == 2:
        return turning(0, 1)
    return Term("vector", (turning(1, 2), turning(2, 0), turning(0, 1)))


_OPERATORS: dict[str, Callable[[Term, tuple[Term, ...]], Term]] = {
    "grad": lambda body, axes: Term("vector", tuple(derivative(body, axis) for axis in axes)),
    "div": lambda field, axes: add(*map(derivative, field.args, axes)),
    "curl": _curl,
}


def _is_stated(name: Term, arguments: tuple[Term, ...], context: Context) -> bool:
    written = call(name, *arguments) if arguments else name
    return any(each.head == written for each in context.definitions)


def _formula_of(function: Term, context: Context) -> tuple[Term, tuple[Term, ...]] | None:
    """The body and the variables of a function of several variables."""
    for each in context.definitions:
        if len(each.parameters) > 1 and each.head == call(function, *each.parameters):
            return each.body, each.parameters
        if each.head == function and function in SURFACE_NAMES:
            found = tuple(variables([each.body]))
            return (each.body, found) if len(found) > 1 else None
    return None


def _in_general(body: Term, axes: Sequence[Term], context: Context, itself: Sequence[Term]) -> Term:
    """The lowered body, with no value for a coordinate and no formula for the function itself."""
    others = (
        each
        for each in context.definitions
        if each.head not in axes and not any(part in itself for part in subterms(each.head))
    )
    return lower(body, replace(context, definitions=tuple(others)))
