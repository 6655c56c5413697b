"""A quick exact test of equality, which settles most steps without SymPy.

A term becomes a quotient of polynomials in atoms: letters, and whatever is not arithmetic, such as
sin x or √(x + 1). Every rewriting is an identity wherever the term is defined, so a difference that
comes to nothing is a proof. One that does not says nothing.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce

from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.numeric.arithmetic import numeral
from ptxcheck.decide.numeric.evaluate import constant
from ptxcheck.decide.numeric.numbers import order
from ptxcheck.decide.symbolic.polynomials import (
    UNIT,
    Arithmetic,
    Exponent,
    Ratio,
    from_atom,
    from_number,
)
from ptxcheck.decide.terms import IMAGINARY, is_closed, is_variable
from ptxcheck.model.term import EULER, ONE, PI, TWO, Term, add, div, fn, mul, neg, num, power, sub

_STEPS = 30_000
_SMALL_PRIMES = [n for n in range(2, 100) if all(n % d for d in range(2, n))]
_HALF = Fraction(1, 2)
# 4 sin² of an angle in half turns.
_FOUR_SINES_SQUARED = {Fraction(twelfths, 12): n for n, twelfths in enumerate((0, 2, 3, 4, 6))}

# Functions that are written with others.
_IN_OTHER_WORDS: dict[str, Callable[..., Term]] = {
    "tan": lambda x: div(fn("sin", x), fn("cos", x)),
    "cot": lambda x: div(fn("cos", x), fn("sin", x)),
    "sec": lambda x: div(ONE, fn("cos", x)),
    "csc": lambda x: div(ONE, fn("sin", x)),
    "sinh": lambda x: div(sub(power(EULER, x), power(EULER, neg(x))), TWO),
    "cosh": lambda x: div(add(power(EULER, x), power(EULER, neg(x))), TWO),
    "tanh": lambda x: div(fn("sinh", x), fn("cosh", x)),
    "coth": lambda x: div(fn("cosh", x), fn("sinh", x)),
    "sech": lambda x: div(ONE, fn("cosh", x)),
    "csch": lambda x: div(ONE, fn("sinh", x)),
    "exp": lambda x: power(EULER, x),
    "sqrt": lambda x: power(x, num(_HALF)),
    "root": lambda x, index: power(x, div(ONE, index)),
    "log": lambda x, base=EULER: div(fn("ln", x), fn("ln", base)),
    "binom": lambda n, k: div(
        fn("factorial", n), mul(fn("factorial", k), fn("factorial", sub(n, k)))
    ),
}


@dataclass(slots=True)
class _Atom:
    kind: Hashable
    arguments: tuple[Ratio, ...]
    is_positive: bool = False
    # The atom to the power `degree` is `value`. A degree of 0 says that nothing is known.
    degree: int = 0
    value: Ratio = Ratio(UNIT)
    # Its natural logarithm, where that is not a new atom.
    logarithm: Ratio | None = None


def normal_forms_agree(left: Term, right: Term, positive: list[Term]) -> bool:
    normaliser = _Normaliser(positive)
    try:
        return normaliser.equal(normaliser.of(left), normaliser.of(right))
    except Undecided:
        return False


class _Normaliser(Arithmetic):
    def __init__(self, positive: list[Term]) -> None:
        super().__init__(_STEPS)
        self._positive = {*positive, PI}
        self._atoms: list[_Atom] = []
        self._done: dict[Term, Ratio] = {}
        self._euler = self._intern(_Atom(EULER, (), True, logarithm=from_number(1)))

    def equal(self, left: Ratio, right: Ratio) -> bool:
        if left == right:
            return True
        rest = self.subtract(left, right).top
        for index in reversed(range(len(self._atoms))):
            if rest and self._atoms[index].degree:
                rest = self._reduce(Ratio(rest), index).top
        return not rest

    def _reduce(self, ratio: Ratio, index: int) -> Ratio:
        """A multiple of a polynomial in which an atom's powers are below its degree."""
        atom = self._atoms[index]
        times = {each: dict(each).get(index, 0) // atom.degree for each in ratio.top}
        least, result = min(times.values()), from_number(0)
        for count in sorted(set(times.values())):
            part = Ratio({each: ratio.top[each] for each in times if times[each] == count})
            if count:
                part = self.multiply(part, from_atom(index, -count * atom.degree))
            result = self.add(result, self.multiply(part, self.power(atom.value, count - least)))
        return result

    def _intern(self, new: _Atom) -> int:
        for index, atom in enumerate(self._atoms):
            if (atom.kind, len(atom.arguments)) == (new.kind, len(new.arguments)) and all(
                map(self.equal, atom.arguments, new.arguments)
            ):
                return index
        self._atoms.append(new)
        return len(self._atoms) - 1

    def _atom(self, new: _Atom, exponent: Exponent = 1) -> Ratio:
        return from_atom(self._intern(new), exponent)

    def of(self, term: Term) -> Ratio:
        if term not in self._done:
            self._done[term] = self._normal(term)
        return self._done[term]

    def _normal(self, term: Term) -> Ratio:
        match term:
            case Term("num", _, digits):
                return from_number(numeral(digits))
            case Term("add", parts):
                return reduce(self.add, map(self.of, parts))
            case Term("mul", parts):
                return reduce(self.multiply, map(self.of, parts))
            case Term("neg", (operand,)):
                return self.multiply(from_number(-1), self.of(operand))
            case Term("div", (top, bottom)):
                return self.divide(self.of(top), self.of(bottom))
            case Term("percent", (operand,)):
                return self.of(div(operand, num(100)))
            case Term("degrees", (operand,)):
                return self.of(div(mul(operand, PI), num(180)))
            case Term("pow", (base, exponent)):
                return self._raise(self.of(base), self.of(exponent))
            case Term("fn"):
                return self._function(term)
            case Term("call" | "index", (head, *arguments)) if not is_variable(term):
                return self._atom(_Atom((term.op, head), tuple(map(self.of, arguments))))
        return self._whole(term)

    def _whole(self, term: Term) -> Ratio:
        if term == EULER:
            return from_atom(self._euler)
        if term == IMAGINARY:
            return self._atom(_Atom(term, (), degree=2, value=from_number(-1)))
        if term.op in ("vector", "tuple", "matrix", "set", "infinity"):
            raise Undecided("unsupported")
        return self._atom(_Atom(term, (), term in self._positive))

    def _function(self, term: Term) -> Ratio:
        if is_closed(term) and isinstance(value := constant(term), Fraction):
            return from_number(value)
        if term.name in _IN_OTHER_WORDS:
            return self.of(_IN_OTHER_WORDS[term.name](*term.args))
        arguments = tuple(map(self.of, term.args))
        if term.name in ("sin", "cos"):
            return self._wave(term.name, arguments[0])
        if term.name == "ln":
            return self._logarithm(arguments[0])
        if term.name == "factorial":
            return self._factorial(arguments[0])
        if (
            term.name == "abs"
            and is_closed(term)
            and (inner := constant(term.args[0])) is not None
            and not inner.imag
        ):
            return self.multiply(from_number(order(inner, Fraction(0))), arguments[0])
        return self._atom(_Atom(term.name, arguments))

    def _wave(self, name: str, angle: Ratio) -> Ratio:
        turns = self.divide(angle, self.of(PI)).constant
        if turns is not None and (known := _special_sine(turns + _HALF * (name == "cos"))):
            return self.of(known)
        sine = self._atom(_Atom("sin", (angle,)))
        if name == "sin":
            return sine
        square = self.subtract(from_number(1), self.power(sine, 2))
        return self._atom(_Atom("cos", (angle,), degree=2, value=square))

    def _factorial(self, argument: Ratio) -> Ratio:
        """(n + 2)! is n! (n + 1)(n + 2)."""
        shift = argument.top.get((), Fraction(0)) if argument.bottom == UNIT else Fraction(0)
        steps = int(shift) if abs(shift) < 20 else 0
        base = self.subtract(argument, from_number(steps))
        result = self._atom(_Atom("factorial", (base,), True))
        for step in range(min(steps, 0) + 1, max(steps, 0) + 1):
            factor = self.add(base, from_number(step))
            result = self.multiply(result, factor) if steps > 0 else self.divide(result, factor)
        return result

    def _factors(self, ratio: Ratio) -> list[tuple[int, Exponent]] | None:
        """A positive monomial as powers of atoms, of which at most one may be negative."""
        if ratio.bottom != UNIT or len(ratio.top) != 1:
            return None
        ((monomial, coefficient),) = ratio.top.items()
        signed = [exponent for atom, exponent in monomial if not self._atoms[atom].is_positive]
        if coefficient < 0 or len(signed) > 1 or any(each.numerator % 2 == 0 for each in signed):
            return None
        primes = [
            (self._intern(_Atom(prime, (), True, 1, from_number(prime))), count)
            for prime, count in _prime_powers(coefficient)
        ]
        return [*primes, *monomial]

    def _logarithm(self, argument: Ratio) -> Ratio:
        factors = self._factors(argument)
        if factors is None:
            return self._atom(_Atom("ln", (argument,)))
        result = from_number(0)
        for index, exponent in factors:
            each = self._atoms[index].logarithm or self._atom(_Atom(("ln", index), ()))
            result = self.add(result, self.multiply(from_number(exponent), each))
        return result

    def _raise(self, base: Ratio, exponent: Ratio) -> Ratio:
        fixed = exponent.constant
        if fixed is not None and fixed.denominator == 1:
            return self.power(base, int(fixed))
        if not base.top:
            return base
        factors = self._factors(base)
        if factors is None:
            factors = [(self._intern(_Atom("base", (base,), degree=1, value=base)), 1)]
        result = from_number(1)
        for index, count in factors:
            scaled = self.multiply(from_number(count), exponent)
            result = self.multiply(result, self._raise_atom(index, scaled))
        return result

    def _raise_atom(self, index: int, exponent: Ratio) -> Ratio:
        """b^(2x + 3) is (b^x)^2 b^3."""
        base = self._atoms[index]
        terms = exponent.top.items() if exponent.bottom == UNIT else [(None, Fraction(1))]
        result = from_number(1)
        for monomial, coefficient in terms:
            if monomial == ():
                result = self.multiply(result, from_atom(index, coefficient))
                continue
            part = exponent if monomial is None else Ratio({monomial: Fraction(1)})
            logarithm = base.logarithm and self.multiply(part, base.logarithm)
            atom = _Atom(("power", index), (part,), base.is_positive, logarithm=logarithm)
            result = self.multiply(result, self._atom(atom, coefficient))
        return result


def _prime_powers(number: Fraction) -> list[tuple[int, int]]:
    """Small primes with their exponents, and whatever is left over as if it were a prime."""
    powers = []
    for rest, sign in ((number.numerator, 1), (number.denominator, -1)):
        for prime in _SMALL_PRIMES:
            count = 0
            while rest % prime == 0:
                rest, count = rest // prime, count + sign
            powers += [(prime, count)] if count else []
        root = math.isqrt(rest)
        powers += [] if rest == 1 else [(root, 2 * sign) if root**2 == rest else (rest, sign)]
    return powers


def _special_sine(half_turns: Fraction) -> Term | None:
    """The sine of a multiple of π/6 or π/4."""
    within = half_turns % 1
    quarters = _FOUR_SINES_SQUARED.get(min(within, 1 - within))
    if quarters is None:
        return None
    value = div(fn("sqrt", num(quarters)), TWO)
    return neg(value) if half_turns % 2 > 1 else value
