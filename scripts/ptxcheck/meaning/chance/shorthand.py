"""What names stand for in a text on probability: `μ_X`, `SD(X)`, `b(k; n, p)`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from ptxcheck.meaning.scope import Scope
from ptxcheck.model.chance import expect, prob, variance
from ptxcheck.model.distributions import DISTRIBUTIONS
from ptxcheck.model.formula import Chain
from ptxcheck.model.laws import Law, laws_named
from ptxcheck.model.term import Term, div, fn, mul, sym


def _sd(variable: Term) -> Term:
    return fn("sqrt", variance(variable))


def _correlation(first: Term, second: Term) -> Term:
    spread = fn("sqrt", mul(variance(first), variance(second)))
    return div(Term("covariance", (first, second)), spread)


# What a name means before a bracket, or with variables as its subscript, by how many it takes.
APPLIED: dict[tuple[str, int], Callable[..., Term]] = {
    ("P", 1): prob,
    ("E", 1): expect,
    ("V", 1): variance,
    **{(name, 1): _sd for name in ("SD", "sd", "σ")},
    **{(name, 2): _correlation for name in ("Corr", "corr", "Cor", "cor", "ρ")},
}
SUBSCRIPTED: dict[tuple[str, int], Callable[..., Term]] = {
    ("μ", 1): expect,
    ("σ", 1): _sd,
    ("ρ", 2): _correlation,
}


def has_law(name: str, scope: Scope, text: str) -> bool:
    descriptions = (fact.term.args[1] for fact in scope.facts("~"))
    laws = (each for term in descriptions for each in laws_named(term, scope.conventions))
    return name.lower() in text.lower() or any(each.distribution.name == name for each in laws)


def shorthand_laws(
    function: Term, parameters: tuple[Term, ...], scope: Scope, text: str
) -> list[Law]:
    """What the letter of `g(k; p)` can stand for. Only b is the same in every course."""
    rows = (row for row in DISTRIBUTIONS if row.shorthand and row.shorthand == function.name)
    name = next((row.name for row in rows), None)
    if name is None or not (name == "binomial" or has_law(name, scope, text)):
        return []
    return laws_named(Term("call", (sym(name), *parameters)), scope.conventions)


def with_sides(chain: Chain, change: Callable[[Term], Term]) -> Chain:
    sides = (replace(side, term=change(side.term)) if side.term else side for side in chain.sides)
    return replace(chain, sides=tuple(sides))
