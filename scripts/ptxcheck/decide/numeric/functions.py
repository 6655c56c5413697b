"""The values of the built-in functions of numbers."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cmp_to_key, lru_cache

import gmpy2
from gmpy2 import mpfr, mpq

from ptxcheck.decide.errors import TooLarge, Undecided, Undefined
from ptxcheck.decide.libraries import mpmath
from ptxcheck.decide.numeric import arrays
from ptxcheck.decide.numeric.evaluate import Environment, evaluate, evaluates, integer, number
from ptxcheck.decide.numeric.numbers import (
    Number,
    applied,
    checked,
    difference,
    inexact,
    is_exact,
    is_infinite,
    is_noise,
    is_number,
    magnitude,
    order,
    product,
    quotient,
    raised,
    real,
    whole,
)
from ptxcheck.decide.numeric.precision import bits, by_mpmath
from ptxcheck.decide.numeric.values import Matrix, Set, Value
from ptxcheck.model.term import Term
from ptxcheck.model.trees import ops_in

MAX_FACTORIAL = 20_000
# No function is applied to a number beyond 2 to this power, except a logarithm or a root.
MAX_ARGUMENT_BITS = 64

_ONE = mpq(1)
Function = Callable[[Number], Number]


def _wave(value: Number, angle: Number) -> Number:
    """A sine or cosine has a true zero at a rounded root."""
    return mpfr(0) if is_noise(checked(value), angle) else value


def _cos(angle: Number) -> Number:
    return _wave(gmpy2.cos(angle), angle)


def _sin(angle: Number) -> Number:
    return _wave(gmpy2.sin(angle), angle)


@lru_cache(maxsize=1 << 8, typed=True)
def _inverse_phi(chance: Number, precision: int) -> Number:
    if not 0 < real(chance) < 1:
        raise Undefined
    return gmpy2.sqrt(2) * by_mpmath(mpmath.erfinv, 2 * chance - 1)


def _gamma(value: Number) -> Number:
    if (nearest := whole(value)) is not None and nearest <= 0:
        raise Undefined
    return by_mpmath(mpmath.gamma, value)


def _within_one(function: Function) -> Function:
    """An inverse function whose domain ends at ±1, where rounding error must not leave it."""
    return lambda x: function(gmpy2.rint(x) if whole(x) in (1, -1) else x)


_ANALYTIC: dict[str, Function] = {
    "sin": _sin,
    "cos": _cos,
    "tan": lambda x: quotient(_sin(x), _cos(x)),
    "cot": lambda x: quotient(_cos(x), _sin(x)),
    "sec": lambda x: quotient(_ONE, _cos(x)),
    "csc": lambda x: quotient(_ONE, _sin(x)),
    "sinh": gmpy2.sinh,
    "cosh": gmpy2.cosh,
    "tanh": gmpy2.tanh,
    "coth": lambda x: quotient(_ONE, gmpy2.tanh(x)),
    "sech": lambda x: quotient(_ONE, gmpy2.cosh(x)),
    "csch": lambda x: quotient(_ONE, gmpy2.sinh(x)),
    "arcsin": _within_one(gmpy2.asin),
    "arccos": _within_one(gmpy2.acos),
    "arctan": gmpy2.atan,
    "arccot": lambda x: gmpy2.const_pi() / 2 - gmpy2.atan(x),
    "arcsec": _within_one(lambda x: gmpy2.acos(quotient(_ONE, x))),
    "arccsc": _within_one(lambda x: gmpy2.asin(quotient(_ONE, x))),
    "arcsinh": gmpy2.asinh,
    "arccosh": _within_one(gmpy2.acosh),
    "arctanh": gmpy2.atanh,
    "arccoth": lambda x: gmpy2.atanh(quotient(_ONE, x)),
    "arcsech": _within_one(lambda x: gmpy2.acosh(quotient(_ONE, x))),
    "arccsch": lambda x: gmpy2.asinh(quotient(_ONE, x)),
    "exp": gmpy2.exp,
    "erf": lambda x: by_mpmath(mpmath.erf, x),
    "Gamma": _gamma,
    "Phi": lambda z: gmpy2.erfc(-real(z) / gmpy2.sqrt(2)) / 2,
    "inverse_Phi": lambda chance: _inverse_phi(chance, bits()),
}


_EXACT: dict[str, Callable[..., Number]] = {
    "floor": lambda x: _floor(real(x)),
    "ceil": lambda x: -_floor(-real(x)),
    "sgn": lambda x: mpq(order(x, mpq(0))),
    "Re": lambda z: z if is_exact(z) else z.real,
    "Im": lambda z: mpq(0) if is_exact(z) else z.imag,
    "gcd": lambda *integers: mpq(math.gcd(*integers)),
    "lcm": lambda *integers: checked(mpq(math.lcm(*integers))),
}


@evaluates("fn", *_ANALYTIC)
def _analytic(term: Term, env: Environment) -> Value:
    argument = env.rounding(number(term.args[0], env))
    if argument and not is_infinite(argument) and magnitude(argument) > MAX_ARGUMENT_BITS:
        raise TooLarge
    value = applied(_ANALYTIC[term.name], inexact(argument))
    if is_infinite(value) and not is_infinite(argument):
        raise Undefined
    return value if env.allow_complex else real(value)


@evaluates("fn", "ln", "log")
def _logarithm(term: Term, env: Environment) -> Value:
    """A `log` whose base no reading has filled in is natural."""
    logs = [_natural_log(number(part, env), env) for part in term.args]
    return quotient(*logs) if len(logs) == 2 else logs[0]


def _natural_log(argument: Number, env: Environment) -> Number:
    if not argument:
        raise Undefined
    if not is_infinite(argument) and not difference(argument, _ONE):
        return mpfr(0)
    value = applied(gmpy2.log, inexact(env.rounding(argument)))
    return value if env.allow_complex else real(value)


@evaluates("fn", "sqrt", "root")
def _root(term: Term, env: Environment) -> Value:
    index = number(term.args[1], env) if len(term.args) > 1 else mpq(2)
    radicand = env.rounding(number(term.args[0], env))
    return raised(radicand, quotient(_ONE, index), allow_complex=env.allow_complex)


@evaluates("fn", "abs", "norm")
def _size(term: Term, env: Environment) -> Value:
    value = evaluate(term.args[0], env)
    if is_number(value):
        return abs(value)
    if isinstance(value, Set) and not value.intervals:
        return mpq(len(value.members))
    if isinstance(value, Matrix) and term.name == "abs" and 1 not in value.shape:
        return arrays.determinant(value)
    return arrays.length(value)


@evaluates("fn", *_EXACT)
def _exact(term: Term, env: Environment) -> Value:
    read = integer if term.name in ("gcd", "lcm") else number
    return _EXACT[term.name](*(read(part, env) for part in term.args))


def _floor(value: Number) -> Number:
    if is_exact(value):
        return mpq(math.floor(value))
    if is_infinite(value) or (value and magnitude(value) > MAX_ARGUMENT_BITS):
        raise TooLarge
    nearest = whole(value)
    return mpq(int(gmpy2.floor(value)) if nearest is None else nearest)


@evaluates("fn", "factorial", "binom", "perm")
def _selections(term: Term, env: Environment) -> Value:
    count = integer(term.args[-1], env)
    size = number(term.args[0], env) if term.args[1:] else mpq(count)
    if count < 0 and term.name == "factorial":
        raise Undefined
    if count < 0:
        return mpq(0)
    if term.name != "binom":
        return _falling(size, count, env)
    if (items := whole(size)) is not None and count <= items:
        count = min(count, items - count)
    return quotient(_falling(size, count, env), _falling(mpq(count), count, env))


def _falling(start: Number, count: int, env: Environment) -> Number:
    """start (start - 1) ... with `count` factors."""
    if count > MAX_FACTORIAL:
        raise TooLarge
    if is_exact(start) and start.denominator == 1 and 0 <= start < 2**MAX_ARGUMENT_BITS:
        env.work.spend(count // 10)
        return checked(mpq(math.perm(int(start), count)))
    env.work.spend(10 * count)
    result = _ONE
    for step in range(count):
        result = product(result, difference(start, mpq(step)))
    return result


@evaluates("fn", "min", "max")
def _extreme(term: Term, env: Environment) -> Value:
    values = [evaluate(part, env) for part in term.args]
    if len(values) == 1 and isinstance(values[0], Set) and not values[0].intervals:
        values = list(values[0].members)
    elif len(values) == 1:
        values = list(arrays.components(values[0]))
    if not values or not all(map(is_number, values)):
        raise Undecided("mixed-kinds")
    return (min if term.name == "min" else max)(values, key=cmp_to_key(order))


@evaluates("fn", "mod")
def _remainder(term: Term, env: Environment) -> Value:
    dividend, divisor = term.args
    modulus = real(number(divisor, env))
    if (base := whole(modulus)) and "pow" in ops_in(dividend):
        return mpq(_residue(dividend, base, env))
    value = real(number(dividend, env))
    return difference(value, product(modulus, _floor(quotient(value, modulus))))


def _residue(term: Term, modulus: int, env: Environment) -> int:
    """Reducing at every step keeps a large power small, and makes a^{-1} the modular inverse."""
    if term.op == "pow":
        base, exponent = _residue(term.args[0], modulus, env), integer(term.args[1], env)
        if exponent < 0 and math.gcd(base, modulus) != 1:
            raise Undefined
        return pow(base, exponent, modulus)
    if term.op not in ("add", "mul", "neg"):
        return integer(term, env) % modulus
    parts = [_residue(part, modulus, env) for part in term.args]
    if term.op == "neg":
        return -parts[0] % modulus
    return (math.prod(parts) if term.op == "mul" else sum(parts)) % modulus
