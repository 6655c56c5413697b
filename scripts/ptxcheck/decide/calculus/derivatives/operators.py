"""Carrying out derivatives and evaluation bars, so that only values are left to compare."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from ptxcheck.decide.calculus.derivatives.table import derivative
from ptxcheck.decide.errors import TooLarge, Undecided, Undefined
from ptxcheck.decide.numeric.evaluate import Environment, constant, evaluate, evaluates
from ptxcheck.decide.numeric.generic import opaque
from ptxcheck.decide.terms import is_variable, variables
from ptxcheck.model.customary_letters import USUAL_VARIABLES
from ptxcheck.model.goal import Context
from ptxcheck.model.term import Term, mul, sub, sym, unsquared
from ptxcheck.model.text import show
from ptxcheck.model.trees import (
    letters,
    map_args,
    ops_in,
    rewrite,
    size,
    substitute,
    subterms,
    whole_number,
)

_MOST_ORDER = 12
_MOST_SIZE = 20_000

OFTEN_VARYING = frozenset([*USUAL_VARIABLES, *map(sym, "fghAVP")])

evaluates("prime")(opaque)
evaluates("differential")(opaque)


def carry_out(term: Term, context: Context) -> Term:
    return carried_out(term)


@lru_cache(maxsize=1 << 8)
def carried_out(term: Term, dependents: frozenset[Term] = frozenset()) -> Term:
    """The term with no operator left, and with each unknown rate such as dy/dx as one letter."""

    def step(part: Term) -> Term:
        match part:
            case Term("diff", (body, variable, order)):
                return _differentiated(part, body, variable, order, dependents)
            case Term("at", (body, _, value)) if is_variable(value) and "diff" in ops_in(body):
                # An unknown rate is one letter, which would be the same at every point.
                raise Undecided("unknown-function")
            case Term("at", (body, variable, value)):
                return _at(named_rates(body), variable, value)
            case Term("bar", (body, lower, upper)):
                return _between(body, likeliest_variable([body], besides=(lower, upper)), part)
            case Term("bar", (body, variable, _, _)):
                return _between(named_rates(body), variable, part)
        return part

    return named_rates(rewrite(term, step))


def named_rates(term: Term) -> Term:
    return sym(show(term)) if term.op == "diff" else map_args(term, named_rates)


def likeliest_variable(terms: Iterable[Term], besides: Iterable[Term] = ()) -> Term:
    """The letter that the terms are functions of, if at all possible not one in `besides`."""
    found = variables(terms)
    found = [each for each in found if each not in variables(besides)] or found
    usual = [each for each in USUAL_VARIABLES if each in found]
    if len(found) > 1 and not usual:
        raise Undecided("unknown-variable")
    return (usual or found or USUAL_VARIABLES)[0]


def _differentiated(
    term: Term, body: Term, variable: Term, order: Term, dependents: frozenset[Term]
) -> Term:
    if is_variable(body) and body != variable and (body in dependents or not dependents):
        return term
    inside = set(variables([body]))
    if not term.name and inside & OFTEN_VARYING and inside.isdisjoint({variable, *dependents}):
        # As in dV/dt with V = h^2: it is not meant to be 0.
        raise Undecided("dependent-variable")
    count = whole_number(order)
    if count is None or not is_variable(unsquared(variable)):
        raise Undecided("unsupported")
    for _ in range(min(count, _MOST_ORDER)):
        body = derivative(body, variable, dependents - {variable})
        if size(body) > _MOST_SIZE or count > _MOST_ORDER:
            raise TooLarge
    return body


def _at(body: Term, variable: Term, value: Term) -> Term:
    def changed(part: Term) -> Term:
        if part.op == "int" and part.args[1:] == (variable,):
            if not variables([value]):
                raise Undecided("indefinite-integral")
            new = likeliest_variable([value])
            return Term("int", (mul(part.args[0], derivative(value, new)), new))
        return part

    return substitute(rewrite(body, changed), {variable: value})


def _between(body: Term, variable: Term, bar: Term) -> Term:
    lower, upper = bar.args[-2:]
    ends = [end for end in map(constant, (lower, upper)) if end is not None and not end.imag]
    falls = len(ends) == 2 and float(ends[0].real) > float(ends[1].real)
    start, end = "-+" if falls else "+-"
    return sub(_reached(body, variable, upper, end), _reached(body, variable, lower, start))


def _reached(body: Term, variable: Term, end: Term, side: str) -> Term:
    """The value at an end, or the limit there if it has none, as x ln x has none at 0."""
    limit = Term("lim", (body, variable, end), side)
    if "infinity" in ops_in(end):
        return limit
    value = _at(body, variable, end)
    if not letters(end) and not any(each.op in ("int", "sum") for each in subterms(body)):
        try:
            evaluate(value, Environment(allow_complex=True))
        except Undefined:
            return limit
        except Undecided:
            return value
    return value
