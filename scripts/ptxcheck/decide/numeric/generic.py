"""Values for letters, and for functions and sequences that the text has not defined.

An undefined function is a smooth one chosen by the seed, so what is true of every f holds.
"""

from __future__ import annotations

from functools import lru_cache
from hashlib import blake2b
from operator import mul

import gmpy2
from gmpy2 import mpc, mpfr, mpq

from ptxcheck.decide.errors import Undecided, Undefined
from ptxcheck.decide.numeric.evaluate import Environment, evaluate, evaluates, integer
from ptxcheck.decide.numeric.numbers import (
    Number,
    checked,
    inexact,
    is_exact,
    is_infinite,
    is_number,
    magnitude,
)
from ptxcheck.decide.numeric.values import Interval, Set, Value, Vector
from ptxcheck.decide.terms import IMAGINARY, NUMBER_SETS, ZERO_VECTOR, is_variable, is_vector_name
from ptxcheck.model.term import EULER, PI, REALS, UNIT_VECTORS, Term, num

_WAVES = 3
# What one value of a generic function costs.
_STEPS = 25
_REAL_LINE = Set((), (Interval(-gmpy2.inf(), gmpy2.inf(), False, False),))


@lru_cache(maxsize=1 << 12)
def seeded(*key: object) -> int:
    """A large number that depends on the key alone, unlike `hash`."""
    return int.from_bytes(blake2b(repr(key).encode(), digest_size=8).digest())


def _between_0_and_1(*key: object) -> Number:
    return mpq(seeded(*key) % 997 + 5, 1009)


@evaluates("word")
@evaluates("prob")
@evaluates("expect")
@evaluates("variance")
@evaluates("covariance")
def opaque(term: Term, env: Environment) -> Value:
    """The value of a term that is taken as one unknown."""
    if (value := env.point.get(term)) is not None:
        return value
    if is_vector_name(term):
        return Vector(tuple(_between_0_and_1(env.seed, term, axis) for axis in range(3)))
    return _between_0_and_1(env.seed, term)


@evaluates("sym")
def _symbol(term: Term, env: Environment) -> Value:
    if (value := env.point.get(term)) is not None:
        return value
    if term in (PI, EULER):
        return gmpy2.const_pi() if term == PI else gmpy2.exp(1)
    if term == IMAGINARY:
        return mpc(0, 1)
    if term in UNIT_VECTORS or term == ZERO_VECTOR:
        return Vector(tuple(mpq(term == axis) for axis in UNIT_VECTORS), "ijk")
    if term == REALS:
        return _REAL_LINE
    if term in NUMBER_SETS:
        raise Undecided("unsupported")
    return opaque(term, env)


@evaluates("index")
def _member(term: Term, env: Environment) -> Value:
    if term.args[0].op not in ("sym", "word"):
        raise Undecided("unsupported")
    if is_variable(term) or term in env.point:
        return opaque(term, env)
    subscripts = (_key(part, env) for part in term.args[1:])
    return opaque(Term("index", (term.args[0], *subscripts), term.name), env)


def _key(subscript: Term, env: Environment) -> Term:
    """A subscript by its value. One that is no number, such as an interval, is a label."""
    value = evaluate(subscript, env)
    if not is_number(value):
        return subscript
    if not is_exact(value) or abs(value) > 10**9:
        raise Undefined
    return num(value)


@evaluates("call")
def _application(term: Term, env: Environment) -> Value:
    function, order = term.args[0], 0
    while function.op == "prime":
        function, order = function.args[0], order + integer(function.args[1], env)
    if function.op not in ("sym", "word", "index", "inverse") or not 0 <= order < 100:
        raise Undecided("unsupported")
    values = [evaluate(argument, env) for argument in term.args[1:]]
    flat = [each for v in values for each in (v.entries if isinstance(v, Vector) else (v,))]
    if not flat or not all(map(is_number, flat)):
        raise Undecided("unknown-function")
    if any(is_infinite(each) or (each and magnitude(each) > 40) for each in flat):
        raise Undefined
    arguments = [inexact(each) for each in flat]
    if is_vector_name(function):
        return Vector(
            tuple(_smooth((env.seed, function, i), arguments, order, env) for i in range(3))
        )
    return _smooth((env.seed, function), arguments, order, env)


def _smooth(key: object, arguments: list[Number], order: int, env: Environment) -> Number:
    """A constant plus a few waves, differentiated `order` times in the first argument."""
    env.work.spend(_STEPS)
    level, waves = _shape(key, len(arguments))
    result, shift = (mpfr(0), order * gmpy2.const_pi() / 2) if order else (level, None)
    for phase, *rates in waves:
        angle = sum(map(mul, rates, arguments), phase)
        result += gmpy2.sin(angle + shift) * rates[0] ** order if order else gmpy2.sin(angle)
    return checked(result)


@lru_cache(maxsize=1 << 8)
def _shape(key: object, arity: int) -> tuple[Number, list[list[Number]]]:
    """The constant, and each wave's phase and rates. All are exact in binary."""

    def draw(*part: int) -> Number:
        return mpfr(seeded(key, *part) % 1000 + 24) / 512

    level = _WAVES + draw()
    waves = [[draw(wave, place) for place in range(arity + 1)] for wave in range(_WAVES)]
    return -level if seeded(key) % 4 == 0 else level, waves
