"""The truth of a proposition at a point, and values given by cases."""

from __future__ import annotations

from gmpy2 import mpc

from ptxcheck.decide.errors import Undecided, Undefined
from ptxcheck.decide.numeric import arrays, sets
from ptxcheck.decide.numeric.evaluate import Environment, evaluate, evaluates, integer, number
from ptxcheck.decide.numeric.numbers import is_exact, order, whole
from ptxcheck.decide.numeric.values import Matrix, Value
from ptxcheck.decide.terms import NUMBER_SETS, OTHERWISE
from ptxcheck.model.term import Term

# The results of `order` that make each relation true.
ORDERINGS = {"<": (-1,), "≤": (-1, 0), ">": (1,), "≥": (0, 1)}


def truth(proposition: Term, env: Environment) -> bool:
    value = evaluate(proposition, env)
    if not isinstance(value, bool):
        raise Undecided("unsupported")
    return value


@evaluates("and")
@evaluates("or")
def _connective(term: Term, env: Environment) -> Value:
    return (all if term.op == "and" else any)(truth(part, env) for part in term.args)


@evaluates("not")
def _negation(term: Term, env: Environment) -> Value:
    return not truth(term.args[0], env)


@evaluates("rel", *ORDERINGS)
def _inequality(term: Term, env: Environment) -> Value:
    return order(*(number(side, env) for side in term.args)) in ORDERINGS[term.name]


@evaluates("rel", "=", "≠")
def _equation(term: Term, env: Environment) -> Value:
    pairs = sets.paired(*(evaluate(side, env) for side in term.args))
    equal = pairs is not None and all(sets.same_number(*pair) for pair in pairs)
    return equal == (term.name == "=")


@evaluates("rel", "∈", "∉")
def _membership(term: Term, env: Environment) -> Value:
    member, collection = term.args
    if collection in NUMBER_SETS:
        inside = _is_kind(number(member, env), NUMBER_SETS[collection])
    else:
        inside = sets.contains(sets.as_set(evaluate(collection, env)), evaluate(member, env))
    return inside == (term.name == "∈")


def _is_kind(value: Value, kind: str) -> bool:
    if kind in "RC":
        return kind == "C" or type(value) is not mpc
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
def _inclusion(term: Term, env: Environment) -> Value:
    """⊂ allows equality, as it does in many books."""
    left, right = (sets.as_set(evaluate(side, env)) for side in term.args)
    return sets.is_subset(left, right) if term.name in "⊂⊆" else sets.is_subset(right, left)


@evaluates("rel", "∣")
def _divisibility(term: Term, env: Environment) -> Value:
    divisor, dividend = (integer(side, env) for side in term.args)
    return dividend % divisor == 0 if divisor else dividend == 0


@evaluates("rel", "⊥", "∥")
def _directions(term: Term, env: Environment) -> Value:
    left, right = arrays.aligned([evaluate(side, env) for side in term.args])
    if term.name == "⊥":
        return not arrays.dot(left, right)
    return not any(arrays.reduced(Matrix((left, right))).rows[1])


@evaluates("cases")
def _by_cases(term: Term, env: Environment) -> Value:
    for value, condition in zip(term.args[::2], term.args[1::2], strict=False):
        if condition == OTHERWISE or truth(condition, env):
            return evaluate(value, env)
    raise Undefined
