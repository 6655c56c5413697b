"""Differentiation of terms, by a table."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.folding import minus, over, plus, raised, shifted, times
from ptxcheck.decide.terms import is_vector_name
from ptxcheck.model.term import (
    ARRAY_OPS,
    EULER,
    ONE,
    PI,
    TWO,
    ZERO,
    Term,
    add,
    call,
    div,
    fn,
    mul,
    neg,
    power,
    sub,
    unsquared,
)
from ptxcheck.model.trees import letters, map_args, ops_in, substitute


def _square(term: Term) -> Term:
    return power(term, TWO)


def _over_root(term: Term) -> Term:
    return div(ONE, fn("sqrt", term))


# The derivative of each built-in function at its argument.
_SLOPES: dict[str, Callable[[Term], Term]] = {
    "sin": lambda u: fn("cos", u),
    "cos": lambda u: neg(fn("sin", u)),
    "tan": lambda u: _square(fn("sec", u)),
    "cot": lambda u: neg(_square(fn("csc", u))),
    "sec": lambda u: mul(fn("sec", u), fn("tan", u)),
    "csc": lambda u: neg(mul(fn("csc", u), fn("cot", u))),
    "sinh": lambda u: fn("cosh", u),
    "cosh": lambda u: fn("sinh", u),
    "tanh": lambda u: _square(fn("sech", u)),
    "coth": lambda u: neg(_square(fn("csch", u))),
    "sech": lambda u: neg(mul(fn("sech", u), fn("tanh", u))),
    "csch": lambda u: neg(mul(fn("csch", u), fn("coth", u))),
    "arcsin": lambda u: _over_root(sub(ONE, _square(u))),
    "arccos": lambda u: neg(_over_root(sub(ONE, _square(u)))),
    "arctan": lambda u: div(ONE, add(ONE, _square(u))),
    "arccot": lambda u: neg(div(ONE, add(ONE, _square(u)))),
    "arcsec": lambda u: div(_over_root(sub(_square(u), ONE)), fn("abs", u)),
    "arccsc": lambda u: neg(div(_over_root(sub(_square(u), ONE)), fn("abs", u))),
    "arcsinh": lambda u: _over_root(add(_square(u), ONE)),
    "arccosh": lambda u: _over_root(sub(_square(u), ONE)),
    "arctanh": lambda u: div(ONE, sub(ONE, _square(u))),
    "arccoth": lambda u: div(ONE, sub(ONE, _square(u))),
    "arcsech": lambda u: neg(div(_over_root(sub(ONE, _square(u))), u)),
    "arccsch": lambda u: neg(div(_over_root(add(ONE, _square(u))), fn("abs", u))),
    "exp": lambda u: fn("exp", u),
    "ln": lambda u: div(ONE, u),
    # The base is left open, to be read as in the rest of the goal.
    "log": lambda u: div(fn("log", EULER), u),
    "sqrt": lambda u: div(ONE, mul(TWO, fn("sqrt", u))),
    "erf": lambda u: mul(TWO, _over_root(PI), fn("exp", neg(_square(u)))),
    "Phi": lambda u: mul(_over_root(mul(TWO, PI)), fn("exp", neg(div(_square(u), TWO)))),
    "floor": lambda _: ZERO,
    "ceil": lambda _: ZERO,
    "sgn": lambda _: ZERO,
}


def derivative(term: Term, variable: Term, dependents: frozenset[Term] = frozenset()) -> Term:
    """The derivative, with every letter constant but the variable and its `dependents`.

    A dependent `y` leaves `dy/dx`, and a function `f` that is not defined leaves `f'`.
    """
    if (root := unsquared(variable)) != variable:
        return over(derivative(term, root, dependents), times(TWO, root))
    return _Differentiator(variable, dependents | {variable}).of(term)


def _primed(function: Term) -> Term:
    if function.op == "prime":
        return Term("prime", (function.args[0], shifted(function.args[1], 1)))
    return Term("prime", (function, ONE))


def _is_vector(term: Term) -> bool:
    return "vector" in ops_in(term) or any(map(is_vector_name, letters(term)))


@dataclass(frozen=True, slots=True)
class _Differentiator:
    variable: Term
    varying: frozenset[Term]

    def varies(self, term: Term) -> bool:
        return "dots" in ops_in(term) or not self.varying.isdisjoint(letters(term))

    def of(self, term: Term) -> Term:
        if term.op in ARRAY_OPS:
            return map_args(term, self.of)
        if term == self.variable:
            return ONE
        if term in self.varying:
            return Term("diff", (term, self.variable, ONE))
        if term.op == "dots":
            return term
        if not self.varies(term):
            return ZERO
        return self.of_arithmetic(term) or self.of_operator(term)

    def of_arithmetic(self, term: Term) -> Term | None:
        match term:
            case Term("neg" | "pm" | "percent" | "degrees", (operand,)):
                return ZERO if (slope := self.of(operand)) == ZERO else term._replace(args=(slope,))
            case Term("add", parts):
                return plus(*map(self.of, parts))
            case Term("mul"):
                return self.of_product(term)
            case Term("div", (top, bottom)):
                falling = over(times(top, self.of(bottom)), _square(bottom))
                return plus(over(self.of(top), bottom), minus(falling))
            case Term("pow", (base, exponent)):
                growth = times(term, ONE if base == EULER else fn("ln", base), self.of(exponent))
                lowered = raised(base, shifted(exponent, -1))
                return plus(times(exponent, lowered, self.of(base)), growth)
            case Term("fn"):
                return self.of_builtin(term)
        return None

    def of_operator(self, term: Term) -> Term:
        match term:
            case Term("call", (Term("inverse", (function,)), argument)):
                return over(self.of(argument), call(_primed(function), term))
            case Term("call", (function, argument)):
                return times(call(_primed(function), argument), self.of(argument))
            case Term("diff", (body, self.variable, order)):
                return term._replace(args=(body, self.variable, shifted(order, 1)))
            case Term("diff"):
                return term._replace(args=(term, self.variable, ONE))
            case Term("int"):
                return self.of_integral(term)
            case Term("sum" | "prod", (body, index, low, high)) if not self.varies(add(low, high)):
                slope = self.under(index).of(body)
                if term.op == "sum":
                    return Term("sum", (slope, index, low, high))
                return mul(term, Term("sum", (div(slope, body), index, low, high)))
            case Term("cases", parts):
                return self.of_cases(parts)
        raise Undecided("unknown-function" if term.op == "call" else "unsupported")

    def of_cases(self, parts: tuple[Term, ...]) -> Term:
        """The formula at a single point says nothing of the slope there."""
        conditions = parts[1::2]
        is_punctured = any(each.name == "≠" for each in conditions)
        pieces: list[Term] = []
        for value, condition in zip(parts[::2], conditions, strict=True):
            is_a_point = condition.name == "=" or (is_punctured and condition.op == "word")
            pieces += [div(ZERO, ZERO) if is_a_point else self.of(value), condition]
        return Term("cases", tuple(pieces))

    def of_product(self, term: Term) -> Term:
        # The factors keep their order and their sign of multiplication, as they may be vectors.
        products = []
        for place, factor in enumerate(term.args):
            if self.varies(factor) and (slope := self.of(factor)) != ZERO:
                factors = (*term.args[:place], slope, *term.args[place + 1 :])
                products.append(Term("mul", factors, term.name) if term.name else times(*factors))
        return plus(*products)

    def of_builtin(self, term: Term) -> Term:
        match term:
            case Term(_, (inner,), "abs" | "norm"):
                return div(Term("mul", (inner, self.of(inner)), "·"), term)
            case Term(_, (Term("fn", (inner,), "abs"),), "ln") if not _is_vector(inner):
                return over(self.of(inner), inner)
            case Term(_, (inner, base), "log"):
                return self.of(div(fn("ln", inner), fn("ln", base)))
            case Term(_, (inner, index), "root") if self.varies(index):
                return self.of(power(inner, div(ONE, index)))
            case Term(_, (inner, index), "root"):
                return over(self.of(inner), times(index, raised(term, shifted(index, -1))))
            case Term(_, (inner,), name) if name in _SLOPES:
                return times(_SLOPES[name](inner), self.of(inner))
        raise Undecided("unsupported")

    def of_integral(self, term: Term) -> Term:
        body, variable, *ends = term.args
        if not ends:
            if variable in self.varying:
                return times(body, self.of(variable))
            return Term("int", (self.of(body), variable))
        lower, upper = (times(substitute(body, {variable: end}), self.of(end)) for end in ends)
        inside = self.under(variable).of(body)
        spread = ZERO if inside == ZERO else Term("int", (inside, variable, *ends))
        return plus(upper, minus(lower), spread)

    def under(self, dummy: Term) -> _Differentiator:
        """The same differentiation inside an operator that binds `dummy`."""
        if dummy == self.variable:
            return _Differentiator(Term("dots"), frozenset())
        return _Differentiator(self.variable, self.varying - {dummy})
