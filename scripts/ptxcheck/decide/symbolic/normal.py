"""A quick exact test of equality, which settles most steps.

The difference is put over one denominator, and its numerator is multiplied out in SymPy's sparse
polynomials. Their atoms are the letters and whatever is not arithmetic, such as ln x or √(x + 1).
A numerator that comes to nothing is a proof. One that does not says nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, reduce
from typing import Any

from ptxcheck.decide.errors import TooLarge, Undecided
from ptxcheck.decide.libraries import sympy
from ptxcheck.decide.numeric.evaluate import Work, constant
from ptxcheck.decide.numeric.numbers import as_fraction, is_exact
from ptxcheck.decide.symbolic.convert import CONSTANT_NAMES, FUNCTION_NAMES, Expr, Translator
from ptxcheck.decide.symbolic.guard import guarded
from ptxcheck.decide.terms import is_closed, is_variable
from ptxcheck.model.term import EULER, ONE, TWO, Term, add, div, fn, mul, neg, num, power, sub

# A step multiplies two monomials. Making one term of an expression costs many.
_STEPS, _EXPRESSION_STEPS = 50_000, 25
# The steps run out long before this.
_SECONDS = 15.0
# Multiplying out can square a root, which leaves more to multiply out.
_PASSES = 4
_ARITHMETIC = frozenset("num add neg mul div percent degrees".split())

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
    "sqrt": lambda x: power(x, div(ONE, TWO)),
    "root": lambda x, index: power(x, div(ONE, index)),
    "log": lambda x, base=EULER: div(fn("ln", x), fn("ln", base)),
    "factorial": lambda n: fn("Gamma", add(n, ONE)),
    "binom": lambda n, k: div(
        fn("factorial", n), mul(fn("factorial", k), fn("factorial", sub(n, k)))
    ),
}


def normal_forms_agree(left: Term, right: Term, positive: list[Term]) -> bool:
    normaliser = _Normaliser(positive)
    return bool(guarded(lambda: normaliser.quotient(sub(left, right))[0] == 0, _SECONDS))


class _Normaliser(Translator):
    def __init__(self, positive: list[Term]) -> None:
        super().__init__(positive=positive)
        self._work = Work(_STEPS)

    def quotient(self, term: Term) -> tuple[Expr, Expr]:
        """Its numerator, multiplied out, and its denominator."""
        top, bottom = self.convert(term), sympy.S.One
        for _ in range(_PASSES):
            before, below = top.as_numer_denom()
            top, bottom = self._multiplied_out(before), bottom * below
            if top in (0, before):
                break
        return top, bottom

    def convert(self, term: Term) -> Expr:
        match term:
            case _ if term.op in _ARITHMETIC or term in CONSTANT_NAMES:
                return super().convert(term)
            case Term("fn") if is_closed(term) and is_exact(value := constant(term)):
                return self.convert(num(as_fraction(value)))
            case Term("fn", parts, name) if name in _IN_OTHER_WORDS:
                return self.convert(_IN_OTHER_WORDS[name](*parts))
            case Term("pow", (base, exponent)):
                return self._power(base, self._normal(exponent))
            case Term("fn", (argument,), "ln"):
                factors = _factors(self._normal(argument))
                return sympy.Add(*(count * sympy.log(each) for each, count in factors))
            case Term("fn", (argument,), "sin" | "cos" | "abs" as name):
                return getattr(sympy, FUNCTION_NAMES[name])(self._normal(argument))
            case Term("fn", (argument,), "Gamma"):
                # Γ(n + 2) becomes Γ(n) n (n + 1).
                inner = self._normal(argument)
                self._work.spend(_EXPRESSION_STEPS * int(inner.as_coeff_Add()[0]) ** 2)
                return sympy.expand_func(sympy.gamma(inner), deep=False)
            case Term("fn", parts):
                return self.function(term._replace(args=()))(*map(self._normal, parts))
            case Term("call" | "index", (head, *arguments)) if not is_variable(term):
                return self.function(Term(term.op, (head,)))(*map(self._normal, arguments))
            case Term("vector" | "tuple" | "matrix" | "set" | "infinity"):
                raise Undecided("unsupported")
        return self.symbol(term)

    def _normal(self, term: Term) -> Expr:
        """Atoms are the same only if their arguments are written alike."""
        top, bottom = self.quotient(term)
        bottom = self._multiplied_out(bottom)
        return top / bottom if bottom.is_Add else sympy.expand_mul(top / bottom, deep=False)

    def _power(self, base: Term, exponent: Expr) -> Expr:
        """(4x)^(n + 1/2) is 2^2n 2 x^n √x."""
        factors = [(self.convert(base), 1)] if exponent.is_Integer else _factors(self._normal(base))
        powers = [(b, n * e) for b, n in factors for e in sympy.Add.make_args(exponent)]
        for each, count in powers:
            # SymPy works out the power of a number at once.
            if count.is_Rational and each != sympy.E:
                self._work.spend((abs(count.p) + count.q) * _words(each.as_coeff_Mul()[0]) ** 3)
        return sympy.Mul(*(b**e for b, e in powers))

    def _multiplied_out(self, expr: Expr) -> Expr:
        if expr.is_Atom:
            return expr
        atoms = [*dict.fromkeys(_atoms(expr))]
        ring = _ring(len(atoms))
        letters = dict(zip(atoms, ring.gens, strict=True))

        def times(left: Any, right: Any) -> Any:
            self._work.spend(sum(map(_words, left.values())) * sum(map(_words, right.values())))
            return left * right

        def polynomial(part: Expr) -> Any:
            if not (operands := _operands(part)):
                return ring(part) if part.is_Rational else letters[part]
            values = map(polynomial, operands)
            return sum(values) if part.is_Add else reduce(times, values)

        result = polynomial(expr)
        self._work.spend(_EXPRESSION_STEPS * len(result))
        return result.as_expr(*atoms)


def _words(number: Any) -> int:
    """The length of a rational number, by which the work on it grows."""
    return 1 + (abs(int(number.numerator)) | int(number.denominator)).bit_length() // 256


def _operands(expr: Expr) -> Any:
    """Of a sum or a product, where x^(5/2) is x x √x and cos² x is 1 - sin² x. An atom has none."""
    if not (expr.is_Pow and expr.exp.is_Rational and expr.exp > 1):
        return expr.args if expr.is_Add or expr.is_Mul else ()
    base, exponent = expr.args
    if exponent > _STEPS:
        raise TooLarge
    if base.func is sympy.cos and exponent >= 2:
        return [1 - sympy.sin(*base.args) ** 2] * int(exponent / 2) + [base ** (exponent % 2)]
    return [base] * int(exponent) + [base ** (exponent % 1)]


def _atoms(expr: Expr) -> Iterator[Expr]:
    for part in dict.fromkeys(operands := _operands(expr)):
        yield from _atoms(part)
    if not operands and not expr.is_Rational:
        yield expr


def _factors(expr: Expr) -> list[tuple[Expr, Expr]]:
    """A positive product as powers, if it follows that each of their bases is positive."""
    coefficient, parts = expr.as_coeff_mul()
    powers = [each.as_base_exp() for each in parts]
    signed = [count for base, count in powers if not base.is_positive]
    if (
        coefficient <= 0
        or len(signed) > 1
        or any(not n.is_Rational or n.p % 2 == 0 for n in signed)
    ):
        return [(expr, 1)]
    primes = sympy.factorrat(coefficient, limit=100).items()
    return [*((sympy.Integer(prime), count) for prime, count in primes), *powers]


@cache
def _ring(size: int) -> Any:
    return sympy.ring(f"a:{size}", sympy.QQ)[0]
