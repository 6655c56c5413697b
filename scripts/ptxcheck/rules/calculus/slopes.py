"""Equations in x, y and dy/dx, read along curves whose slope is known."""

from __future__ import annotations

from dataclasses import dataclass

from ptxcheck.model.customary_letters import X, Y
from ptxcheck.model.term import ONE, Term, add, div, mul, neg, sub
from ptxcheck.model.trees import map_args, subterms, whole_number
from ptxcheck.rules.calculus.terms import derivative_in


def direction(curve: Term, x: Term = X, y: Term = Y) -> tuple[Term, Term]:
    """The run and the rise of the curve that an equation gives."""
    gap = sub(*curve.args)
    return derivative_in(gap, y), neg(derivative_in(gap, x))


@dataclass(frozen=True, slots=True)
class SlopeField:
    x: Term
    y: Term
    slope: Term

    @classmethod
    def of_curve(cls, curve: Term, x: Term, y: Term) -> SlopeField:
        run, rise = direction(curve, x, y)
        return cls(x, y, div(rise, run))

    def order(self, term: Term) -> int | None:
        """Which derivative of y with respect to x this is, if it is the first or the second."""
        if term.op == "call" and term.args[1:] == (self.x,):
            return self.order(term.args[0])
        is_rate = term.op == "prime" or (term.op == "diff" and term.args[1] == self.x)
        order = whole_number(term.args[-1]) if is_rate and term.args[0] == self.y else None
        return order if order in (1, 2) else None

    def has_rate(self, term: Term) -> bool:
        return any(map(self.order, subterms(term)))

    def total(self, body: Term) -> Term:
        """The derivative along the curves."""
        return add(derivative_in(body, self.x), mul(self.slope, derivative_in(body, self.y)))

    def along(self, term: Term) -> Term:
        """The term in x and y alone. Differentials are taken per unit of x."""
        if order := self.order(term):
            return self.slope if order == 1 else self.total(self.slope)
        match term:
            case Term("call", (function, argument)) if self.y in (function, *function.args[:1]):
                factors = (function,) if argument == self.x else term.args
                return mul(*map(self.along, factors))
            case Term("differential", (letter,)) if letter in (self.x, self.y):
                return ONE if letter == self.x else self.slope
            case Term("diff", (body, self.x, times), "") if times == ONE:
                return self.total(self.along(body))
            case Term("prime", (body, times)) if times == ONE and body.op in ("mul", "div", "add"):
                return self.total(self.along(body))
        return map_args(term, self.along)

    def differentiated(self, side: Term) -> Term:
        """The derivative of a side whose terms may be indefinite integrals in x or in y."""
        if side.op in ("add", "neg"):
            return map_args(side, self.differentiated)
        if side.op == "int" and len(side.args) == 2:
            return self.along(mul(side.args[0], Term("differential", side.args[1:])))
        if side.op == "mul" and side.args[-1].op == "int":
            return mul(*side.args[:-1], self.differentiated(side.args[-1]))
        return self.total(self.along(side))
