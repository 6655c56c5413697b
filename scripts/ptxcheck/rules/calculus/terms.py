"""The terms for what a calculus task asks: slopes, lengths, areas and approximating sums."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ptxcheck.model.term import ONE, TWO, Term, add, div, fn, mul, num, power, sub
from ptxcheck.model.trees import substitute


class GivenFunction(NamedTuple):
    # The f of f(x) = ..., or the y of y = ...; None for a bare expression.
    name: Term | None
    variable: Term
    body: Term

    def at(self, place: Term) -> Term:
        return substitute(self.body, {self.variable: place})


class Interval(NamedTuple):
    low: Term
    high: Term


def derivative_in(body: Term, variable: Term, order: int = 1) -> Term:
    """The derivative with every other letter held constant."""
    # Adding 0 keeps a lone letter from being read as one that depends on the variable.
    return Term("diff", (add(body, num(0)), variable, num(order)), "partial")


def derivative(function: GivenFunction, order: int = 1) -> Term:
    return derivative_in(function.body, function.variable, order)


def at(body: Term, variable: Term, place: Term) -> Term:
    return Term("at", (body, variable, place))


def integral(body: Term, variable: Term, interval: Interval) -> Term:
    return Term("int", (body, variable, *interval))


def speed(*slopes: Term) -> Term:
    return fn("sqrt", add(*(power(slope, TWO) for slope in slopes)))


def taylor_polynomial(function: GivenFunction, centre: Term, degree: int) -> Term:
    def term(order: int) -> Term:
        slope = at(derivative(function, order), function.variable, centre)
        distance = power(sub(function.variable, centre), num(order))
        return mul(div(slope, fn("factorial", num(order))), distance)

    return add(function.at(centre), *map(term, range(1, degree + 1)))


def _simpson(count: int) -> list[tuple[Term, Term]]:
    weights = [1, *(4 if step % 2 else 2 for step in range(1, count)), 1]
    return [(num(step), div(num(weight), num(3))) for step, weight in enumerate(weights)]


def _trapezoid(count: int) -> list[tuple[Term, Term]]:
    return [(num(step), ONE if 0 < step < count else div(ONE, TWO)) for step in range(count + 1)]


# By the name of its cue: each node, in steps from the left end, with its weight.
METHODS: dict[str, Callable[[int], list[tuple[Term, Term]]]] = {
    "simpson": _simpson,
    "trapezoid": _trapezoid,
    "midpoint": lambda count: [(div(num(2 * step + 1), TWO), ONE) for step in range(count)],
    "left-sum": lambda count: [(num(step), ONE) for step in range(count)],
    "right-sum": lambda count: [(num(step + 1), ONE) for step in range(count)],
}


def approximation(method: str, definite: Term, count: int) -> Term:
    """The sum that a method gives for a definite integral, on `count` subintervals."""
    body, variable, low, high = definite.args
    width = div(sub(high, low), num(count))
    nodes = ((add(low, mul(steps, width)), weight) for steps, weight in METHODS[method](count))
    return mul(width, add(*(mul(weight, at(body, variable, node)) for node, weight in nodes)))
