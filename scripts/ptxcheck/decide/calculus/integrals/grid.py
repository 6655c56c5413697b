"""The value of an integrand at many points at once, in floating point."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce

import mpmath

from ptxcheck.decide.calculus.integrals.quadrature import Array, smooth_rule
from ptxcheck.decide.errors import TooLarge, Undecided, Undefined
from ptxcheck.decide.libraries import numpy as np
from ptxcheck.decide.numeric.evaluate import Environment, number
from ptxcheck.decide.numeric.numbers import Number, inexact, is_exact, real, whole
from ptxcheck.decide.terms import OTHERWISE
from ptxcheck.model.term import Term
from ptxcheck.model.trees import letters, ops_in

# Array entries that take as long as one step of the evaluator.
_ENTRIES_PER_STEP = 1000

_NUMPY_NAMES = {
    **{name: name for name in "sin cos tan sinh cosh tanh exp sqrt abs floor ceil log".split()},
    **{f"arc{name}": f"arc{name}" for name in "sin cos tan sinh cosh tanh".split()},
    "ln": "log",
    "sgn": "sign",
}
_RECIPROCALS = {
    "sec": "cos",
    "csc": "sin",
    "cot": "tan",
    "sech": "cosh",
    "csch": "sinh",
    "coth": "tanh",
}
_COMPARISONS = {"<": "less", "≤": "less_equal", ">": "greater", "≥": "greater_equal"}


def as_float(value: Number) -> float:
    return float(inexact(real(value)))


@dataclass(frozen=True, slots=True)
class Grid:
    """Arrays of values for the variables of integration. Where there is no value there is nan."""

    env: Environment
    # How many nodes an inner integral takes.
    nodes: int
    arrays: Mapping[Term, Array] = field(default_factory=dict)

    def along(self, variable: Term, points: Array) -> Grid:
        return replace(self, arrays={**self.arrays, variable: points})

    def values(self, term: Term) -> Array:
        if term in self.arrays:
            return self.arrays[term]
        if self.is_constant(term) and "int" not in ops_in(term):
            return np.float64(as_float(number(term, self.env)))
        rule = _RULES.get(term.op)
        result = rule(self, term) if rule else None
        if result is None:
            return self._one_by_one(term)
        self.env.work.spend(1 + np.size(result) // _ENTRIES_PER_STEP)
        return result

    def is_constant(self, term: Term) -> bool:
        # A subscript that holds the variable hides it from `letters`.
        return self.arrays.keys().isdisjoint(letters(term)) and not any(
            not self.is_constant(part)
            for each in letters(term)
            if each.op == "index"
            for part in each.args[1:]
        )

    def _one_by_one(self, term: Term) -> Array:
        if len(self.arrays) > 1 or not ops_in(term).isdisjoint(("sum", "prod", "lim")):
            raise Undecided("unsupported")

        def at(*coordinates: float) -> float:
            env = self.env
            for variable, coordinate in zip(self.arrays, coordinates, strict=True):
                env = env.bind(variable, mpmath.mpf(coordinate))
            env.work.spend(20)
            try:
                return as_float(number(term, env))
            except (Undefined, TooLarge):
                return math.nan

        with mpmath.workprec(80):
            return np.vectorize(at, otypes=[float])(*self.arrays.values())


def _power(grid: Grid, term: Term) -> Array:
    base, exponent = term.args
    if not grid.is_constant(exponent):
        return np.power(grid.values(base), grid.values(exponent))
    return _real_power(grid.values(base), number(exponent, grid.env))


def _real_power(base: Array, exponent: Number) -> Array:
    ratio = exponent if is_exact(exponent) else whole(exponent)
    if ratio is None or ratio.denominator % 2 == 0:
        return np.power(base, as_float(exponent))
    size = np.power(np.abs(base), as_float(exponent))
    return np.copysign(size, base) if ratio.numerator % 2 else size


def _function(grid: Grid, term: Term) -> Array | None:
    match term:
        case Term(_, (argument,), name) if name in _NUMPY_NAMES:
            return getattr(np, _NUMPY_NAMES[name])(grid.values(argument))
        case Term(_, (argument,), name) if name in _RECIPROCALS:
            return 1 / getattr(np, _RECIPROCALS[name])(grid.values(argument))
        case Term(_, (argument, base), "log"):
            return np.log(grid.values(argument)) / np.log(grid.values(base))
        case Term(_, (argument, index), "root") if grid.is_constant(index):
            degree = number(index, grid.env)
            return _real_power(grid.values(argument), 1 / degree) if degree else None
    return None


def _comparison(grid: Grid, term: Term) -> Array | None:
    name = _COMPARISONS.get(term.name)
    return getattr(np, name)(*map(grid.values, term.args)) if name else None


def _by_cases(grid: Grid, term: Term) -> Array:
    result = np.float64(math.nan)
    for value, condition in reversed(list(zip(term.args[::2], term.args[1::2], strict=False))):
        applies = True if condition == OTHERWISE else grid.values(condition)
        result = np.where(applies, grid.values(value), result)
    return result


def _inner_integral(grid: Grid, term: Term) -> Array | None:
    return None if len(term.args) != 4 else weighted_values(grid, term).sum(axis=-1)


def weighted_values(grid: Grid, integral: Term) -> Array:
    """The contribution of each node to an integral, along a new last axis."""
    body, variable, *ends = integral.args
    lower, upper = (np.expand_dims(grid.values(end), -1) for end in ends)
    nodes, weights = smooth_rule(grid.nodes)
    if np.isinf(lower).any() or np.isinf(upper).any():
        start, end = np.arctan(lower), np.arctan(upper)
        points = np.tan(start + (end - start) * nodes)
        weights = weights * (end - start) * (1 + points**2)
    else:
        points, weights = lower + (upper - lower) * nodes, weights * (upper - lower)
    grid.env.work.spend(grid.nodes ** (len(grid.arrays) + 1) // _ENTRIES_PER_STEP * 10)
    outer = {each: np.expand_dims(array, -1) for each, array in grid.arrays.items()}
    return replace(grid, arrays=outer).along(variable, points).values(body) * weights


_RULES: dict[str, Callable[[Grid, Term], Array | None]] = {
    "add": lambda grid, term: reduce(np.add, map(grid.values, term.args)),
    "neg": lambda grid, term: -grid.values(term.args[0]),
    "mul": lambda grid, term: reduce(np.multiply, map(grid.values, term.args)),
    "div": lambda grid, term: np.divide(*map(grid.values, term.args)),
    "pow": _power,
    "fn": _function,
    "rel": _comparison,
    "and": lambda grid, term: reduce(np.logical_and, map(grid.values, term.args)),
    "or": lambda grid, term: reduce(np.logical_or, map(grid.values, term.args)),
    "cases": _by_cases,
    "int": _inner_integral,
}
