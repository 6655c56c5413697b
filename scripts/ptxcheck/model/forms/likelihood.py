"""Goals about a likelihood: its formula, where it is greatest, and what a fit gives."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace

from ptxcheck.model.distributions import VALUE
from ptxcheck.model.forms.inference import Precision
from ptxcheck.model.goal import Goal
from ptxcheck.model.laws import Law
from ptxcheck.model.term import INFINITY, Term, neg, pred, rel
from ptxcheck.model.trees import has_op


@dataclass(frozen=True, slots=True)
class Model:
    """The distribution of one observation."""

    # The pmf or pdf at VALUE.
    density: Term
    support: tuple[Term, Term]
    discrete: bool
    law: Law | None = None

    @staticmethod
    def of(law: Law) -> Model:
        return Model(law.density(VALUE), law.support, law.distribution.discrete, law)

    @property
    def family(self) -> str:
        return self.law.distribution.name if self.law else ""


@dataclass(frozen=True, slots=True)
class Parameter:
    letter: Term
    low: Term = neg(INFINITY)
    high: Term = INFINITY

    def bounds(self, relation: str) -> tuple[Term, ...]:
        """Its finite ends as propositions, such as `0 < p` and `p < 1`."""
        ends = (rel(self.low, relation, self.letter), rel(self.letter, relation, self.high))
        return tuple(each for each in ends if not has_op(each, "infinity"))


@dataclass(frozen=True, slots=True)
class Column:
    letter: Term
    values: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Likelihood:
    """The product of `factor` over the rows of the data. With no columns, it is `factor` itself."""

    factor: Term
    parameters: tuple[Parameter, ...]
    # The first holds the observations, and the others what each was observed under.
    columns: tuple[Column, ...] = ()
    # Where an observation can lie.
    support: tuple[Term, Term] = (neg(INFINITY), INFINITY)
    discrete: bool = False
    # The n of `x_1, ..., x_n`. The one column then has no values.
    size: Term | None = None
    # A density of the parameters, which makes them random and the whole a posterior. The joint
    # density of some variables is a prior with no data.
    prior: Term | None = None
    # Where a joint density is positive.
    region: tuple[Term, ...] = ()

    @property
    def letters(self) -> tuple[Term, ...]:
        return tuple(parameter.letter for parameter in self.parameters)

    def as_function_of(self, names: Collection[Term]) -> Likelihood:
        """With its other parameters held fixed."""
        kept = tuple(each for each in self.parameters if each.letter in names)
        return replace(self, parameters=kept)

    @property
    def rows(self) -> list[dict[Term, Term]]:
        names = [column.letter for column in self.columns]
        rows = zip(*(column.values for column in self.columns), strict=True)
        return [dict(zip(names, row, strict=True)) for row in rows] if names else [{}]


@dataclass(frozen=True, slots=True)
class IsLikelihood(Goal):
    """`shown` is the likelihood or its logarithm, whole or with its constant factors left out."""

    likelihood: Likelihood
    shown: Term
    logarithmic: bool = False
    # Any constant will do, as after ∝.
    any_constant: bool = False
    # The parameter of each differentiation of the logarithm.
    along: tuple[Term, ...] = ()
    # The likelihood's own constant is not known, so another one neither passes nor fails.
    is_scaled: bool = False


@dataclass(frozen=True, slots=True)
class Estimate(Goal):
    """Where the likelihood is greatest, `target`, a parameter or a function of them, is `shown`."""

    likelihood: Likelihood
    target: Term
    shown: Term
    precision: Precision = Precision.ROUNDED
    # The place is instead where the model has the moments of the data.
    by_moments: bool = False


@dataclass(frozen=True, slots=True)
class Expected(Goal):
    """`shown` is `value`, once the probabilities and moments in both are worked out.

    They are of the parameters if the model has a prior, and otherwise of the observations. A `prob`
    named `DENSITY` is one, and `TOTAL` and `quantile` may be used too.
    """

    model: Likelihood
    value: Term
    shown: Term
    precision: Precision = Precision.ROUNDED


DENSITY = "density"
# The integral of the prior as it is written.
TOTAL = Term("prob", (), "total")


def quantile_of(variable: Term, chance: Term) -> Term:
    return Term("prob", (variable, chance), "quantile")


@dataclass(frozen=True, slots=True)
class Fitted(Goal):
    """`shown` is one of the `values` at the maximum that a numerical fit finds.

    A value is made of the parameters, `MAXIMUM`, `BARE_MAXIMUM`, `curvature` and `covariance`.
    """

    likelihood: Likelihood
    values: tuple[Term, ...]
    shown: Term
    precision: Precision = Precision.ROUNDED


# The maximized log-likelihood, with and without the terms that hold no parameter.
MAXIMUM = pred("maximum")
BARE_MAXIMUM = pred("bare maximum")


def curvature(first: Term, second: Term) -> Term:
    """An entry of the log-likelihood's Hessian."""
    return pred("curvature", first, second)


def covariance(first: Term, second: Term) -> Term:
    """An entry of the inverse of minus the Hessian."""
    return pred("covariance", first, second)
