"""What names stand for in a text on probability: `μ_X`, `SD(X)`, `b(k; n, p)`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from ptxcheck.meaning.chance.known import meanings, sole
from ptxcheck.meaning.likelihood.names import estimated_by, without_hats
from ptxcheck.meaning.names import subject_of
from ptxcheck.meaning.scope import Scope
from ptxcheck.model.chance import expect, prob, variance
from ptxcheck.model.distributions import DISTRIBUTIONS
from ptxcheck.model.formula import Chain
from ptxcheck.model.laws import Law, laws_named
from ptxcheck.model.term import TWO, Term, add, div, fn, mul, power, sub, sym
from ptxcheck.model.trees import letters, rewrite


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


def estimand(estimator: Term, scope: Scope) -> Term | None:
    """What the words say is estimated, or the θ of θ̂, or the one parameter of the model."""
    said = meanings(scope).get("estimand", ())
    laws = (
        law
        for fact in scope.firm_facts("~")
        for law in laws_named(fact.term.args[1], scope.conventions)
    )
    free = {each for law in laws for each in letters(add(*law.arguments))} - {sym("n")}
    hatted = rewrite(estimator, lambda part: part.args[0] if part.op == "index" else part)
    return next(iter([*filter(None, [estimated_by(hatted)]), *said, *sole(free)]), None)


def of_an_estimator(function: Term, estimator: Term, scope: Scope) -> Term | None:
    """`Bias(T)` or `MSE(T)`, in moments."""
    name = subject_of(function).name.lower()
    is_named = name in ("bias", "mse") or (name == "b" and estimator != without_hats(estimator))
    target = estimand(estimator, scope) if is_named and letters(estimator) else None
    bias = target and sub(expect(estimator), target)
    return add(variance(estimator), power(bias, TWO)) if bias and name == "mse" else bias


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
