"""Moving a sample point onto the equations that are assumed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from ptxcheck.decide.errors import Undefined
from ptxcheck.decide.numeric.evaluate import Environment, number
from ptxcheck.decide.numeric.numbers import (
    Number,
    difference,
    inexact,
    quotient,
    real,
)
from ptxcheck.decide.numeric.precision import WORKING_BITS, with_bits
from ptxcheck.decide.numeric.roots import sign_change
from ptxcheck.decide.numeric.values import Value
from ptxcheck.decide.terms import variables
from ptxcheck.model.term import Term, sub

Function = Callable[[Number], Number]

# A root has to stay a root when a comparison is confirmed at higher precision.
_ROOT_BITS = 4 * WORKING_BITS
_STEPS = [Fraction(step) for step in "0.013 0.29 0.71 1.13 1.9 3.1 5.3 11 31 101".split()]
_GRID = [*(-step for step in reversed(_STEPS)), *_STEPS]


def solved(env: Environment, equations: Sequence[Term]) -> dict[Term, Value]:
    """The point with one variable changed for each equation. Raises Undefined if none will do."""
    point = dict(env.point)
    settled: set[Term] = set()
    for equation in sorted(equations, key=lambda each: len(variables([each]))):
        free = [each for each in variables([equation]) if each not in settled]
        with with_bits(_ROOT_BITS):
            point = _solve(sub(*equation.args), free[::-1], replace(env, point=point))
        settled.update(free)
    return point


def _solve(gap: Term, free: list[Term], env: Environment) -> dict[Term, Value]:
    for method in (_linear_root, _bracketed_root):
        for variable in free:

            def function(value: Number, variable: Term = variable) -> Number:
                return real(number(gap, env.bind(variable, value)))

            try:
                return {**env.point, variable: method(function, env.seed)}
            except Undefined:
                continue
    if number(gap, env):
        raise Undefined
    return dict(env.point)


def _linear_root(function: Function, seed: int) -> Number:
    start, end = function(Fraction(1)), function(Fraction(2))
    root = difference(Fraction(1), quotient(start, difference(end, start)))
    # The third value tells a line from a curve that happens to cross zero at the same place.
    if function(root) or difference(difference(function(Fraction(3)), end), difference(end, start)):
        raise Undefined
    return root


def _bracketed_root(function: Function, seed: int) -> Number:
    signs = []
    for place in _GRID:
        try:
            signs.append((place, function(place) > 0))
        except Undefined:
            continue
    brackets = [(a, b) for (a, first), (b, second) in pairwise(signs) if first != second]
    if not brackets:
        raise Undefined
    root = sign_change(function, *map(inexact, brackets[seed % len(brackets)]))
    if abs(function(root)) > 2.0 ** (-_ROOT_BITS // 2):
        raise Undefined
    return root
