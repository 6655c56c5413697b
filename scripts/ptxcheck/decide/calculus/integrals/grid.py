"""The value of an integrand at many points at once, in floating point."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import reduce

from gmpy2 import mpfr

from ptxcheck.decide.calculus.integrals.quadrature import Array, smooth_rule
from ptxcheck.decide.errors import TooLarge, Undecided, Undefined
from ptxcheck.decide.libraries import numpy as np
from ptxcheck.decide.numeric.evaluate import Environment, number
from ptxcheck.decide.numeric.numbers import Number, inexact, is_exact, real, whole
from ptxcheck.decide.numeric.precision import with_bits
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
    "add": "add",
    "neg": "negative",
    "mul": "multiply",
    "div": "divide",
    "pow": "power",
    "max": "maximum",
    "min": "minimum",
    "=": "equal",
    "<": "less",
    "≤": "less_equal",
    ">": "greater",
    "≥": "greater_equal",
    "and": "logical_and",
    "or": "logical_or",
}
_RECIPROCALS = {
    "sec": "cos",
    "csc": "sin",
    "cot": "tan",
    "sech": "cosh",
    "csch": "sinh",
    "coth": "tanh",
}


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
        if (result := _at_once(self, term)) is None:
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
                env = env.bind(variable, mpfr(coordinate))
            env.work.spend(20)
            try:
                return as_float(number(term, env))
            except (Undefined, TooLarge):
                return math.nan

        with with_bits(80):
            return np.vectorize(at, otypes=[float])(*self.arrays.values())


def _at_once(grid: Grid, term: Term) -> Array | None:
    """None where NumPy has no such operation."""
    match term:
        case Term("pow", (base, exponent)) if grid.is_constant(exponent):
            return _real_power(grid.values(base), number(exponent, grid.env))
        case Term("fn", (argument,), name) if name in _RECIPROCALS:
            return 1 / getattr(np, _RECIPROCALS[name])(grid.values(argument))
        case Term("fn", (argument, base), "log"):
            return np.log(grid.values(argument)) / np.log(grid.values(base))
        case Term("fn", (argument, index), "root") if grid.is_constant(index):
            degree = number(index, grid.env)
            return _real_power(grid.values(argument), 1 / degree) if degree else None
        case Term("fn", (argument,), "Phi") if len(grid.arrays) == 1:
            return np.vectorize(math.erfc)(-grid.values(argument) / math.sqrt(2)) / 2
        case Term("cases", parts):
            applies = [each == OTHERWISE or grid.values(each) for each in parts[1::2]]
            return np.select(applies, list(map(grid.values, parts[::2])), math.nan)
        case Term("int", (_, _, _, _)):
            return weighted_values(grid, term).sum(axis=-1)
    if ufunc := _NUMPY_NAMES.get(term.name if term.op in ("fn", "rel") else term.op):
        operation, operands = getattr(np, ufunc), list(map(grid.values, term.args))
        return operation(*operands) if operation.nin == 1 else reduce(operation, operands)
    return None


def _real_power(base: Array, exponent: Number) -> Array:
    ratio = exponent if is_exact(exponent) else whole(exponent)
    if ratio is None or ratio.denominator % 2 == 0:
        return np.power(base, as_float(exponent))
    size = np.power(np.abs(base), as_float(exponent))
    return np.copysign(size, base) if ratio.numerator % 2 else size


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
