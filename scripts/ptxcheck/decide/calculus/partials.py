"""Partial derivatives written with subscripts, as f_x and f_{xy}(1, 2)."""

from __future__ import annotations

from dataclasses import replace

from ptxcheck.decide.calculus.derivative import derivative
from ptxcheck.decide.lowering import lower, lowering
from ptxcheck.decide.terms import variables
from ptxcheck.model.goal import Context
from ptxcheck.model.term import Term, call, sym
from ptxcheck.model.trees import map_args, substitute

# With any other name, z = ..., a subscript is as likely to be a component or a label.
_SURFACE_NAMES = frozenset(map(sym, "zwfF"))


@lowering("index", order=-20)
def _subscripts_as_partials(term: Term, context: Context) -> Term:
    if not context.definitions:
        return term
    function, arguments = (term.args[0], term.args[1:]) if term.op == "call" else (term, ())
    arguments = tuple(_subscripts_as_partials(each, context) for each in arguments)
    if function.op == "index" and (found := _partial(function, arguments, context)):
        return found
    return map_args(term, lambda part: _subscripts_as_partials(part, context))


def _partial(name: Term, arguments: tuple[Term, ...], context: Context) -> Term | None:
    base, *subscripts = name.args
    order = [each for part in subscripts for each in (part.args if part.op == "mul" else (part,))]
    formula = formula_of(base, context)
    if formula is None or not set(order) <= set(formula[1]):
        return None
    body, parameters = formula
    if len(arguments) not in (0, len(parameters)) or _is_stated(name, arguments, context):
        return None
    body = in_general(body, parameters, context)
    for variable in order:
        body = derivative(body, variable)
    return substitute(body, dict(zip(parameters, arguments, strict=False)))


def _is_stated(name: Term, arguments: tuple[Term, ...], context: Context) -> bool:
    written = call(name, *arguments) if arguments else name
    return any(each.head == written for each in context.definitions)


def formula_of(function: Term, context: Context) -> tuple[Term, tuple[Term, ...]] | None:
    """The body and the variables of a function of several variables."""
    for each in context.definitions:
        if len(each.parameters) > 1 and each.head == call(function, *each.parameters):
            return each.body, each.parameters
        if each.head == function and function in _SURFACE_NAMES:
            found = tuple(variables([each.body]))
            return (each.body, found) if len(found) > 1 else None
    return None


def in_general(body: Term, parameters: tuple[Term, ...], context: Context) -> Term:
    """The lowered body, in which the parameters have kept no value that the text gives them."""
    others = tuple(each for each in context.definitions if each.head not in parameters)
    return lower(body, replace(context, definitions=others))
