"""The points at which a term in one variable may change sign or cease to have a value."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from gmpy2 import mpc

from ptxcheck.decide.errors import Undecided, Undefined
from ptxcheck.decide.numeric.evaluate import Environment, number
from ptxcheck.decide.numeric.numbers import Number, is_infinite, whole
from ptxcheck.decide.solving.zeros import polynomials
from ptxcheck.decide.solving.zeros.factors import Factorer
from ptxcheck.decide.solving.zeros.scan import scanned_zeros
from ptxcheck.model.term import EULER, ONE, TWO, ZERO, Term, add, div, fn, mul, neg, power, sub
from ptxcheck.model.trees import substitute, subterms

# Steps and counts have no zeros that could be found, or are meant only at whole numbers.
_DISCRETE = frozenset("floor ceil mod factorial binom perm gcd lcm".split())
_CONTINUOUS_OPS = frozenset("add neg mul div pow fn cases rel and or".split())
# Each function, and the function whose zeros are its poles.
_POLES = {"tan": "cos", "sec": "cos", "cot": "sin", "csc": "sin"}
_EDGED_AT_ZERO = frozenset("sqrt root ln log abs sgn".split())
_EDGED_AT_ONE = frozenset("arcsin arccos arcsec arccsc arctanh arccosh".split())
_MOST_BARS = 3


@dataclass(slots=True)
class Finder:
    """Finds more points than it has to rather than fewer, so each still has to be tried."""

    variable: Term
    env: Environment
    # Nothing was left to a numerical search, so no point has been missed.
    is_complete: bool = True
    # Rounded zeros that the text gives, around which a search is closer.
    expected: tuple[Number, ...] = ()

    @property
    def _factorer(self) -> Factorer:
        return Factorer(self.variable, self.env)

    def breakpoints(self, term: Term) -> list[Number]:
        return [*self.edges(term), *self.zeros(term)]

    def edges(self, term: Term) -> list[Number]:
        """Where the term may cease to have a value, or change its formula."""
        guards = dict.fromkeys(
            guard for part in self._varying(term) for guard in self._guards(part)
        )
        return [zero for guard in guards for zero in self.zeros(guard)]

    def zeros(self, term: Term) -> list[Number]:
        found: list[Number] = []
        # A constant in it may have no value, as the square root of -4 has none.
        with suppress(Undefined):
            for base in self._factorer.factored(term).exponents:
                found += (
                    self._unfactored(base) if isinstance(base, Term) else polynomials.roots(base)
                )
        finite = (zero for zero in found if not is_infinite(zero))
        return [zero for zero in finite if self.env.allow_complex or type(zero) is not mpc]

    def _varying(self, term: Term) -> Iterator[Term]:
        if term == self.variable or not self._factorer.varies(term):
            return
        if term.op not in _CONTINUOUS_OPS or (term.op == "fn" and term.name in _DISCRETE):
            raise Undecided("unsupported")
        yield term
        for part in term.args:
            yield from self._varying(part)

    def _guards(self, term: Term) -> list[Term]:
        match term:
            case Term("div", (_, bottom)):
                return [bottom]
            case Term("pow", (base, exponent)) if not self._is_count(exponent):
                return [base]
            case Term("rel", (left, right)):
                return [sub(left, right)]
            case Term("fn", (argument, *_), name) if name in _EDGED_AT_ZERO:
                return [argument]
            case Term("fn", (argument,), name) if name in _EDGED_AT_ONE:
                return [sub(argument, ONE), add(argument, ONE)]
            case Term("fn", (argument,), name) if name in _POLES:
                return [fn(_POLES[name], argument)]
        return []

    def _is_count(self, exponent: Term) -> bool:
        return not self._factorer.varies(exponent) and (whole(number(exponent, self.env)) or 0) > 0

    def _unfactored(self, term: Term) -> list[Number]:
        varies = self._factorer.varies
        if (simpler := self._undone(term, ZERO)) is not None:
            return [zero for each in simpler for zero in self.zeros(each)]
        bars = [part for part in subterms(term) if part.name == "abs" and varies(part)]
        if 0 < len(bars) <= _MOST_BARS:
            (inside,) = bars[0].args
            cases = (substitute(term, {bars[0]: each}) for each in (inside, neg(inside)))
            return [zero for case in cases for zero in self.zeros(case)]
        if self.env.allow_complex:
            raise Undecided("unsupported")
        self.is_complete = False
        return list(scanned_zeros(term, self.variable, self.env, self.expected))

    def _undone(self, term: Term, target: Term) -> list[Term] | None:
        """Simpler terms, one of which is zero wherever `term` equals the constant `target`."""
        varying = [part for part in term.args if self._factorer.varies(part)]
        if len(varying) != 1:
            return None
        (inner,) = varying
        others = [part for part in term.args if part is not inner]
        match term.op:
            case "add":
                return self._undone(inner, sub(target, add(*others)))
            case "neg":
                return self._undone(inner, neg(target))
            case "mul":
                return self._undone(inner, div(target, mul(*others)))
            case "div" if inner is term.args[0]:
                return self._undone(inner, mul(target, *others))
        preimages = self._preimages(term, inner, target)
        return None if preimages is None else [sub(inner, each) for each in preimages]

    def _preimages(self, term: Term, inner: Term, target: Term) -> list[Term] | None:
        """The values of `inner` that can give a power or a function the value `target`."""
        match term:
            case Term("div", (top, _)):
                return [div(top, target)]
            case Term("pow", (base, exponent)) if base is inner:
                root = power(fn("abs", target), div(ONE, exponent))
                return [root, neg(root)]
            case Term("pow", (base, _)):
                return self._logarithm(target, base)
            case Term("fn", _, "exp"):
                return self._logarithm(target, EULER)
            case Term("fn", (argument, *given), "sqrt" | "root") if argument is inner:
                return [power(target, given[0] if given else TWO)]
            case Term("fn", (argument, *given), "ln" | "log") if argument is inner:
                return [power(given[0] if given else EULER, target)]
            case Term("fn", _, "abs"):
                return [target, neg(target)]
        return None

    def _logarithm(self, target: Term, base: Term) -> list[Term]:
        value = number(target, self.env)
        return [fn("log", target, base)] if not value.imag and value.real > 0 else []
