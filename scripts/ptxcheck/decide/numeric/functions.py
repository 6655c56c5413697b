"""The values of the built-in functions of numbers."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from functools import cmp_to_key, lru_cache

import mpmath

from ptxcheck.decide.errors import TooLarge, Undecided, Undefined
from ptxcheck.decide.numeric import arrays
from ptxcheck.decide.numeric.evaluate import Environment, evaluate, evaluates, integer, number
from ptxcheck.decide.numeric.numbers import (
    Number,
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
from ptxcheck.decide.numeric.values import Matrix, Set, Value
from ptxcheck.model.term import Term
from ptxcheck.model.trees import ops_in

MAX_FACTORIAL = 20_000
# No function is applied to a number beyond 2 to this power, except a logarithm or a root.
MAX_ARGUMENT_BITS = 64

_ONE = Fraction(1)
Function = Callable[[Number], Number]


@lru_cache(maxsize=1 << 10, typed=True)
def _waves(angle: Number, precision: int) -> list[Number]:
    """Cosine and sine, which cost no more than one, with a true zero at a rounded root."""
    values = map(checked, mpmath.cos_sin(angle))
    return [mpmath.mpf(0) if is_noise(value, angle) else value for value in values]


def _cos(angle: Number) -> Number:
    return _waves(angle, mpmath.mp.prec)[0]


def _sin(angle: Number) -> Number:
    return _waves(angle, mpmath.mp.prec)[1]


@lru_cache(maxsize=1 << 8, typed=True)
def _inverse_phi(chance: Number, precision: int) -> Number:
    if not 0 < real(chance) < 1:
        raise Undefined
    return mpmath.sqrt(2) * mpmath.erfinv(2 * chance - 1)


def _within_one(function: Function) -> Function:
    """An inverse function whose domain ends at ±1, where rounding error must not leave it."""
    return lambda x: function(mpmath.nint(x) if whole(x) in (1, -1) else x)


_ANALYTIC: dict[str, Function] = {
    "sin": _sin,
    "cos": _cos,
    "tan": lambda x: quotient(_sin(x), _cos(x)),
    "cot": lambda x: quotient(_cos(x), _sin(x)),
    "sec": lambda x: quotient(_ONE, _cos(x)),
    "csc": lambda x: quotient(_ONE, _sin(x)),
    "sinh": mpmath.sinh,
    "cosh": mpmath.cosh,
    "tanh": mpmath.tanh,
    "coth": lambda x: quotient(_ONE, mpmath.tanh(x)),
    "sech": mpmath.sech,
    "csch": lambda x: quotient(_ONE, mpmath.sinh(x)),
    "arcsin": _within_one(mpmath.asin),
    "arccos": _within_one(mpmath.acos),
    "arctan": mpmath.atan,
    "arccot": lambda x: mpmath.pi / 2 - mpmath.atan(x),
    "arcsec": _within_one(lambda x: mpmath.acos(quotient(_ONE, x))),
    "arccsc": _within_one(lambda x: mpmath.asin(quotient(_ONE, x))),
    "arcsinh": mpmath.asinh,
    "arccosh": _within_one(mpmath.acosh),
    "arctanh": mpmath.atanh,
    "arccoth": lambda x: mpmath.atanh(quotient(_ONE, x)),
    "arcsech": _within_one(lambda x: mpmath.acosh(quotient(_ONE, x))),
    "arccsch": lambda x: mpmath.asinh(quotient(_ONE, x)),
    "exp": mpmath.exp,
    "erf": mpmath.erf,
    "Gamma": lambda x: quotient(_ONE, mpmath.rgamma(x if whole(x) is None else whole(x))),
    "Phi": lambda z: mpmath.ncdf(real(z)),
    "inverse_Phi": lambda chance: _inverse_phi(chance, mpmath.mp.prec),
}


_EXACT: dict[str, Callable[..., Number]] = {
    "floor": lambda x: _floor(real(x)),
    "ceil": lambda x: -_floor(-real(x)),
    "sgn": lambda x: Fraction(order(x, Fraction(0))),
    "Re": lambda z: z.real,
    "Im": lambda z: Fraction(0) if is_exact(z) else z.imag,
    "gcd": lambda *integers: Fraction(math.gcd(*integers)),
    "lcm": lambda *integers: checked(Fraction(math.lcm(*integers))),
}


@evaluates("fn", *_ANALYTIC)
def _analytic(term: Term, env: Environment) -> Value:
    argument = env.rounding(number(term.args[0], env))
    if argument and not is_infinite(argument) and magnitude(argument) > MAX_ARGUMENT_BITS:
        raise TooLarge
    value = checked(_ANALYTIC[term.name](inexact(argument)))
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
        return mpmath.mpf(0)
    value = checked(mpmath.log(inexact(env.rounding(argument))))
    return value if env.allow_complex else real(value)


@evaluates("fn", "sqrt", "root")
def _root(term: Term, env: Environment) -> Value:
    index = number(term.args[1], env) if len(term.args) > 1 else Fraction(2)
    radicand = env.rounding(number(term.args[0], env))
    return raised(radicand, quotient(_ONE, index), allow_complex=env.allow_complex)


@evaluates("fn", "abs", "norm")
def _size(term: Term, env: Environment) -> Value:
    value = evaluate(term.args[0], env)
    if is_number(value):
        return abs(value)
    if isinstance(value, Set) and not value.intervals:
        return Fraction(len(value.members))
    if isinstance(value, Matrix) and term.name == "abs" and 1 not in value.shape:
        return arrays.determinant(value)
    return arrays.length(value)


@evaluates("fn", *_EXACT)
def _exact(term: Term, env: Environment) -> Value:
    read = integer if term.name in ("gcd", "lcm") else number
    return _EXACT[term.name](*(read(part, env) for part in term.args))


def _floor(value: Number) -> Fraction:
    if is_exact(value):
        return Fraction(math.floor(value))
    if is_infinite(value) or (value and magnitude(value) > MAX_ARGUMENT_BITS):
        raise TooLarge
    nearest = whole(value)
    return Fraction(int(mpmath.floor(value)) if nearest is None else nearest)


@evaluates("fn", "factorial", "binom", "perm")
def _selections(term: Term, env: Environment) -> Value:
    count = integer(term.args[-1], env)
    size = number(term.args[0], env) if term.args[1:] else Fraction(count)
    if count < 0 and term.name == "factorial":
        raise Undefined
    if count < 0:
        return Fraction(0)
    if term.name != "binom":
        return _falling(size, count, env)
    if (items := whole(size)) is not None and count <= items:
        count = min(count, items - count)
    return quotient(_falling(size, count, env), _falling(Fraction(count), count, env))


def _falling(start: Number, count: int, env: Environment) -> Number:
    """start (start - 1) ... with `count` factors."""
    if count > MAX_FACTORIAL:
        raise TooLarge
    if is_exact(start) and start.denominator == 1 and 0 <= start < 2**MAX_ARGUMENT_BITS:
        env.work.spend(count // 10)
        return checked(Fraction(math.perm(int(start), count)))
    env.work.spend(10 * count)
    result = _ONE
    for step in range(count):
        result = product(result, difference(start, Fraction(step)))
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
        return Fraction(_residue(dividend, base, env))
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
