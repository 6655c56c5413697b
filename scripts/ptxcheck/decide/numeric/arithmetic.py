"""The values of numerals, sums, products and powers, of numbers and of arrays alike."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache, reduce

import gmpy2
from gmpy2 import mpfr, mpq

from ptxcheck.decide.errors import TooLarge, Undecided, Undefined
from ptxcheck.decide.numeric import arrays, numbers, sets
from ptxcheck.decide.numeric.evaluate import (
    ERROR_MARGIN,
    Environment,
    evaluate,
    evaluates,
    integer,
    number,
)
from ptxcheck.decide.numeric.numbers import (
    NUMBER_TYPES,
    Number,
    is_exact,
    is_infinite,
    is_number,
    magnitude,
    whole,
)
from ptxcheck.decide.numeric.values import Matrix, Set, Value
from ptxcheck.model.term import Term

MAX_DIGITS = 4000


@lru_cache(maxsize=1 << 12)
def numeral(digits: str) -> Number:
    if len(digits) > MAX_DIGITS:
        raise TooLarge
    return mpq(Fraction(digits))


evaluates("num")(lambda term, _: numeral(term.name))
evaluates("infinity")(lambda *_: gmpy2.inf())


@evaluates("truncated")
@evaluates("percent")
@evaluates("degrees")
def _marked(term: Term, env: Environment) -> Value:
    value = number(term.args[0], env)
    if term.op == "degrees":
        return numbers.product(value, gmpy2.const_pi() / 180)
    return numbers.quotient(value, Fraction(100)) if term.op == "percent" else value


@evaluates("neg")
def _negative(term: Term, env: Environment) -> Value:
    value = evaluate(term.args[0], env)
    return -value if is_number(value) else arrays.multiply(Fraction(-1), value)


@evaluates("add")
def _sum(term: Term, env: Environment) -> Value:
    first = evaluate(term.args[0], env)
    if isinstance(first, Set) and all(part.op == "neg" for part in term.args[1:]):
        taken = (sets.as_set(evaluate(part.args[0], env)) for part in term.args[1:])
        return reduce(sets.without, taken, first)
    return add_values([first, *[evaluate(part, env) for part in term.args[1:]]], env)


def add_values(values: Sequence[Value], env: Environment) -> Value:
    """The sum of numbers or of arrays, noting if a small term may have been lost in it."""
    if not NUMBER_TYPES.issuperset(map(type, values)):
        return arrays.add(values)
    result = numbers.total(values)
    if is_exact(result) or is_infinite(result):
        return result
    work = env.work
    sizes = [magnitude(value) for value in values if value]
    work.spread = max(work.spread, max(sizes, default=0) - min(sizes, default=0))
    if work.error and result:
        # An inexact method's error is in proportion to the largest term, however much cancels.
        error = work.error * float(max(abs(numbers.inexact(each) / result) for each in values))
        if error >= 1 / ERROR_MARGIN:
            return mpfr(0)
        work.blur(error)
    return result


@evaluates("mul")
def _product(term: Term, env: Environment) -> Value:
    result = evaluate(term.args[0], env)
    for part in term.args[1:]:
        factor = evaluate(part, env)
        if type(result) in NUMBER_TYPES and type(factor) in NUMBER_TYPES:
            result = numbers.checked(result * factor)
        elif isinstance(result, Set) and isinstance(factor, Set) and term.name == "×":
            result = sets.pairs_of(result, factor)
        else:
            result = arrays.multiply(result, factor, term.name)
    return result


@evaluates("div")
def _quotient(term: Term, env: Environment) -> Value:
    top, bottom = evaluate(term.args[0], env), number(term.args[1], env)
    if is_number(top):
        return numbers.quotient(top, bottom)
    return arrays.multiply(numbers.quotient(Fraction(1), bottom), top)


@evaluates("pow")
def _power(term: Term, env: Environment) -> Value:
    base = evaluate(term.args[0], env)
    if isinstance(base, Matrix):
        return arrays.power(base, integer(term.args[1], env))
    if not is_number(base):
        raise Undecided("mixed-kinds")
    exponent = number(term.args[1], env)
    if not base and not exponent and term.args[1].op == "num":
        # In a series x^n is 1 at x = n = 0, but a written x^0 is about other values of x.
        raise Undefined
    if whole(exponent) is None:
        base, exponent = env.rounding(base), env.rounding(exponent)
    return numbers.raised(base, exponent, allow_complex=env.allow_complex)
