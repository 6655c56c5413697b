"""Sums of monomials with rational coefficients and exponents, and quotients of them."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from ptxcheck.decide.errors import Undefined
from ptxcheck.decide.numeric.evaluate import Work

Exponent = int | Fraction
# Pairs of an atom's number and its exponent, in order of atom.
Monomial = tuple[tuple[int, Exponent], ...]
Polynomial = dict[Monomial, Fraction]

UNIT: Polynomial = {(): Fraction(1)}


class Ratio(NamedTuple):
    top: Polynomial
    bottom: Polynomial = UNIT

    @property
    def constant(self) -> Fraction | None:
        is_constant = self.bottom == UNIT and not any(self.top)
        return self.top.get((), Fraction(0)) if is_constant else None


def from_number(value: Fraction | int) -> Ratio:
    return Ratio({(): Fraction(value)} if value else {})


def from_atom(atom: int, exponent: Exponent = 1) -> Ratio:
    return Ratio({((atom, exponent),): Fraction(1)})


class Arithmetic:
    """The operations, within an allowance of work."""

    def __init__(self, steps: int) -> None:
        self._work = Work(steps)

    def add(self, left: Ratio, right: Ratio) -> Ratio:
        if left.bottom == right.bottom:
            return Ratio(_sum(left.top, right.top), left.bottom)
        top = _sum(self._times(left.top, right.bottom), self._times(right.top, left.bottom))
        return Ratio(top, self._times(left.bottom, right.bottom))

    def subtract(self, left: Ratio, right: Ratio) -> Ratio:
        return self.add(left, self.multiply(from_number(-1), right))

    def multiply(self, left: Ratio, right: Ratio) -> Ratio:
        return Ratio(self._times(left.top, right.top), self._times(left.bottom, right.bottom))

    def divide(self, left: Ratio, right: Ratio) -> Ratio:
        return self.multiply(left, self.power(right, -1))

    def power(self, base: Ratio, exponent: int) -> Ratio:
        if exponent < 0:
            base = self._reciprocal(base)
        self._work.spend(abs(exponent))
        result = from_number(1)
        for _ in range(abs(exponent)):
            result = self.multiply(result, base)
        return result

    def _reciprocal(self, ratio: Ratio) -> Ratio:
        if not ratio.top:
            raise Undefined
        if len(ratio.top) > 1:
            return Ratio(ratio.bottom, ratio.top)
        ((monomial, coefficient),) = ratio.top.items()
        inverse = {tuple((atom, -exponent) for atom, exponent in monomial): 1 / coefficient}
        return Ratio(self._times(ratio.bottom, inverse))

    def _times(self, left: Polynomial, right: Polynomial) -> Polynomial:
        if left is UNIT or right is UNIT:
            return right if left is UNIT else left
        self._work.spend(len(left) * len(right))
        result: Polynomial = {}
        for first, a in left.items():
            for second, b in right.items():
                monomial = _merged(first, second)
                result[monomial] = result[monomial] + a * b if monomial in result else a * b
        return {monomial: each for monomial, each in result.items() if each}


def _sum(left: Polynomial, right: Polynomial) -> Polynomial:
    result = dict(left)
    for monomial, coefficient in right.items():
        result[monomial] = result.get(monomial, 0) + coefficient
    return {monomial: each for monomial, each in result.items() if each}


def _merged(left: Monomial, right: Monomial) -> Monomial:
    if not left or not right:
        return left or right
    exponents = dict(left)
    for atom, exponent in right:
        exponents[atom] = exponents.get(atom, 0) + exponent
    return tuple(sorted(pair for pair in exponents.items() if pair[1]))
