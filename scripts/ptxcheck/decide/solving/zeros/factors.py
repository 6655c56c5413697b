"""A term in one variable as a product of powers, with common factors taken out of its sums.

This is what makes a derivative easy to solve: e^x + x e^x is e^x (1 + x), and
p^4 (1 - p)^6 is never multiplied out.
"""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import TypeAlias

from ptxcheck.decide.errors import TooLarge
from ptxcheck.decide.numeric import numbers
from ptxcheck.decide.numeric.evaluate import Environment, number
from ptxcheck.decide.numeric.numbers import Number
from ptxcheck.decide.solving.zeros import polynomials
from ptxcheck.decide.solving.zeros.polynomials import MAX_DEGREE, Polynomial
from ptxcheck.decide.terms import unknowns
from ptxcheck.model.term import Term

# A polynomial, or a term that could not be taken apart.
Base: TypeAlias = Polynomial | Term


@dataclass(frozen=True, slots=True)
class Product:
    coefficient: Number
    exponents: dict[Base, Number]

    def times(self, other: Product) -> Product:
        exponents = dict(self.exponents)
        for base, exponent in other.exponents.items():
            exponents[base] = numbers.total((exponents.get(base, Fraction(0)), exponent))
        kept = {base: exponent for base, exponent in exponents.items() if exponent}
        return Product(numbers.product(self.coefficient, other.coefficient), kept)

    def to_the(self, power: int) -> Product:
        exponents = {base: exponent * power for base, exponent in self.exponents.items()}
        return Product(numbers.raised(self.coefficient, Fraction(power)), exponents)

    def expanded(self) -> Polynomial | None:
        result = polynomials.constant(self.coefficient)
        for base, exponent in self.exponents.items():
            count = numbers.whole(exponent)
            if isinstance(base, Term) or count is None or not 0 <= count <= MAX_DEGREE:
                return None
            try:
                result = reduce(polynomials.multiplied, [base] * count, result)
            except TooLarge:
                return None
        return result


def _power_of(base: Base, exponent: Number = Fraction(1)) -> Product:
    return Product(Fraction(1), {base: exponent})


@dataclass(frozen=True, slots=True)
class Factorer:
    variable: Term
    env: Environment

    def varies(self, term: Term) -> bool:
        return self.variable in unknowns(term)

    def factored(self, term: Term) -> Product:
        if not self.varies(term):
            return Product(number(term, self.env), {})
        self.env.work.spend(10)
        match term:
            case self.variable:
                return _power_of(polynomials.X)
            case Term("neg", (operand,)):
                return Product(Fraction(-1), {}).times(self.factored(operand))
            case Term("mul", parts):
                return reduce(Product.times, map(self.factored, parts))
            case Term("div", (top, bottom)):
                return self.factored(top).times(self.factored(bottom).to_the(-1))
            case Term("add", parts):
                return _sum([self.factored(part) for part in parts]) or _power_of(term)
            case Term("pow", (base, exponent)) if not self.varies(exponent):
                return self._power(base, number(exponent, self.env))
            case Term("fn", (radicand,), "sqrt"):
                return self._power(radicand, Fraction(1, 2))
            case Term("fn", (radicand, index), "root") if not self.varies(index):
                degree = number(index, self.env)
                return self._power(radicand, numbers.quotient(Fraction(1), degree))
        return _power_of(term)

    def _power(self, base: Term, exponent: Number) -> Product:
        factored = self.factored(base)
        if (count := numbers.whole(exponent)) is not None:
            return factored.to_the(count)
        # A root does not pass to each factor: the square root of x^2 is not x.
        return _power_of(factored.expanded() or base, exponent)


def _sum(parts: list[Product]) -> Product | None:
    """The common factors times a polynomial, if that is what is left."""
    parts = [part for part in parts if part.coefficient]
    bases = dict.fromkeys(base for part in parts for base in part.exponents)
    lowest = {
        base: min((part.exponents.get(base, Fraction(0)) for part in parts), key=numbers.inexact)
        for base in bases
    }
    common = Product(Fraction(1), {base: power for base, power in lowest.items() if power})
    remainders = [part.times(common.to_the(-1)).expanded() for part in parts]
    if None in remainders:
        return None
    rest = polynomials.added([each for each in remainders if each is not None])
    if len(rest) > 1:
        return common.times(_power_of(rest))
    return common.times(Product(rest[0], {})) if rest else Product(Fraction(0), {})
