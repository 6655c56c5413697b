"""Means, variances and covariances: by linearity, and by independence where it is stated.

What cannot be worked out is left as the mean of a monomial, such as E(XY).
"""

from __future__ import annotations

from ptxcheck.decide.folding import minus, plus, times
from ptxcheck.decide.probability.setup import SetUp
from ptxcheck.decide.probability.shapes import Curve, folded
from ptxcheck.decide.probability.working.polynomials import (
    Monomial,
    as_term,
    counted,
    multiplied_out,
)
from ptxcheck.model.chance import Kind, expect, family_of
from ptxcheck.model.distributions import VALUE
from ptxcheck.model.term import ZERO, Term
from ptxcheck.model.trees import has_op, substitute


def mean(body: Term, setup: SetUp) -> Term:
    parts = multiplied_out(body, setup).items()
    return folded(plus(*(times(weight, _moment(monomial, setup)) for monomial, weight in parts)))


def covariance(first: Term, second: Term, setup: SetUp) -> Term:
    terms = (
        times(weight, other_weight, _covariance(one, other, setup))
        for one, weight in multiplied_out(first, setup).items()
        for other, other_weight in multiplied_out(second, setup).items()
        if one and other
    )
    return folded(plus(*terms))


def _covariance(one: Monomial, other: Monomial, setup: SetUp) -> Term:
    first, second = as_term(one), as_term(other)
    if len(setup.independent_groups([first, second])) == 2:
        return ZERO
    if (within := _covariance_of_sums(first, second, setup)) is not None:
        return within
    law = setup.law_of(first) if first == second and first.op in ("sym", "index") else None
    if isinstance(law, Curve) and law.law is not None:
        return folded(law.law.variance)
    joint = _moment(tuple(sorted(one + other)), setup)
    return folded(plus(joint, minus(times(_moment(one, setup), _moment(other, setup)))))


def _covariance_of_sums(first: Term, second: Term, setup: SetUp) -> Term | None:
    """In a sum over an independent family, each member varies with itself alone."""
    if (
        not first.op == second.op == "sum"
        or len(first.args) != 4
        or first.args[1:] != second.args[1:]
    ):
        return None
    members = setup.variables_in(first) + setup.variables_in(second)
    families = {family_of(each) for each in members}
    if len(members) != 2 or not any(families <= each for each in setup.groups(Kind.INDEPENDENT)):
        return None
    each_with_itself = covariance(first.args[0], second.args[0], setup)
    return counted(first._replace(args=(each_with_itself, *first.args[1:])))


def _moment(monomial: Monomial, setup: SetUp) -> Term:
    groups = setup.independent_groups(monomial)
    return times(*(_joint_moment(tuple(sorted(each)), setup) for each in groups))


def _joint_moment(monomial: Monomial, setup: SetUp) -> Term:
    body = as_term(monomial)
    if body.op == "sum" and len(body.args) == 4:
        return counted(body._replace(args=(mean(body.args[0], setup), *body.args[1:])))
    if len(monomial) == 2:
        first, second = monomial
        if (within := _covariance_of_sums(first, second, setup)) is not None:
            return plus(within, times(mean(first, setup), mean(second, setup)))
    variables = setup.variables_in(body)
    if has_op(body, "sum", "prod", "dots"):
        return expect(body)
    law = setup.law_of(variables[0]) if len(variables) == 1 else None
    if isinstance(law, Curve):
        return law.mean_of(substitute(body, {variables[0]: VALUE}))
    if table := setup.finite(variables):
        return table.mean_of(body)
    if len(variables) == 1 and setup.details(Kind.IDENTICAL, family_of(variables[0])) is not None:
        return expect(substitute(body, {variables[0]: family_of(variables[0]) or body}))
    return expect(body)
