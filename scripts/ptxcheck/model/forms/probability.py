"""Goals about probability that are no plain equality."""

from __future__ import annotations

from dataclasses import dataclass

from ptxcheck.model.chance import Kind
from ptxcheck.model.goal import Context, Goal
from ptxcheck.model.term import Term


@dataclass(frozen=True, slots=True)
class Independence(Goal):
    """Two events or variables are independent."""

    first: Term
    second: Term
    context: Context


@dataclass(frozen=True, slots=True)
class IsDistribution(Goal):
    """A density, mass function or cdf gives nonnegative probabilities that total 1."""

    description: Term
    # Otherwise a cdf may start with a jump.
    continuous: bool
    context: Context


@dataclass(frozen=True, slots=True)
class Describes(Goal):
    """A formula in `argument` is the variable's density, mass function or cdf, on its support."""

    kind: Kind
    variable: Term
    formula: Term
    argument: Term
    context: Context


@dataclass(frozen=True, slots=True)
class TotalsOne(Goal):
    """A sum of printed probabilities, each perhaps rounded, is 1."""

    total: Term
    context: Context


@dataclass(frozen=True, slots=True)
class Denied(Goal):
    """A goal is false. If it holds after all, `witness` says so."""

    goal: Goal
    witness: str
