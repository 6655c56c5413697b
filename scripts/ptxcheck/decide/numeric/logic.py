"""The truth of a proposition at a point, and values given by cases."""

from __future__ import annotations

import mpmath

from ptxcheck.decide.errors import Undecided, Undefined
from ptxcheck.decide.numeric import arrays, sets
from ptxcheck.decide.numeric.evaluate import Scope, evaluate, evaluates, integer, number
from ptxcheck.decide.numeric.numbers import is_exact, order, whole
from ptxcheck.decide.numeric.values import Matrix, Value
from ptxcheck.decide.terms import NUMBER_SETS, OTHERWISE
from ptxcheck.model.term import Term

# The results of `order` that make each relation true.
ORDERINGS = {"<": (-1,), "≤": (-1, 0), ">": (1,), "≥": (0, 1)}


def truth(proposition: Term, scope: Scope) -> bool:
    value = evaluate(proposition, scope)
    if not isinstance(value, bool):
        raise Undecided("unsupported")
    return value


@evaluates("and")
@evaluates("or")
def _connective(term: Term, scope: Scope) -> Value:
    return (all if term.op == "and" else any)(truth(part, scope) for part in term.args)


@evaluates("not")
def _negation(term: Term, scope: Scope) -> Value:
    return not truth(term.args[0], scope)


@evaluates("rel", *ORDERINGS)
def _inequality(term: Term, scope: Scope) -> Value:
    return order(*(number(side, scope) for side in term.args)) in ORDERINGS[term.name]


@evaluates("rel", "=", "≠")
def _equation(term: Term, scope: Scope) -> Value:
    pairs = sets.paired(*(evaluate(side, scope) for side in term.args))
    equal = pairs is not None and all(sets.same_number(*pair) for pair in pairs)
    return equal == (term.name == "=")


@evaluates("rel", "∈", "∉")
def _membership(term: Term, scope: Scope) -> Value:
    member, collection = term.args
    if collection in NUMBER_SETS:
        inside = _is_kind(number(member, scope), NUMBER_SETS[collection])
    else:
        inside = sets.contains(sets.as_set(evaluate(collection, scope)), evaluate(member, scope))
    return inside == (term.name == "∈")


def _is_kind(value: Value, kind: str) -> bool:
    if kind in "RC":
        return kind == "C" or type(value) is not mpmath.mpc
    count = whole(value)
    if kind == "Q":
        if count is None and not is_exact(value):
            raise Undecided("unsupported")
        return True
    if kind == "N" and count == 0:
        # Books differ on whether 0 is a natural number.
        raise Undefined
    return count is not None and (kind == "Z" or count > 0)


@evaluates("rel", "⊂", "⊆", "⊃", "⊇")
def _inclusion(term: Term, scope: Scope) -> Value:
    """⊂ allows equality, as it does in many books."""
    left, right = (sets.as_set(evaluate(side, scope)) for side in term.args)
    return sets.is_subset(left, right) if term.name in "⊂⊆" else sets.is_subset(right, left)


@evaluates("rel", "∣")
def _divisibility(term: Term, scope: Scope) -> Value:
    divisor, dividend = (integer(side, scope) for side in term.args)
    return dividend % divisor == 0 if divisor else dividend == 0


@evaluates("rel", "⊥", "∥")
def _directions(term: Term, scope: Scope) -> Value:
    left, right = arrays.aligned([evaluate(side, scope) for side in term.args])
    if term.name == "⊥":
        return not arrays.dot(left, right)
    return not any(arrays.reduced(Matrix((left, right))).rows[1])


@evaluates("cases")
def _by_cases(term: Term, scope: Scope) -> Value:
    for value, condition in zip(term.args[::2], term.args[1::2], strict=False):
        if condition == OTHERWISE or truth(condition, scope):
            return evaluate(value, scope)
    raise Undefined
