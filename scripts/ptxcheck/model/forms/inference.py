"""Goals about a statistic that is quoted to a few digits."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

from ptxcheck.model.goal import Goal
from ptxcheck.model.term import ONE, TWO, Term, add, div, fn

BY_HAND = "by_hand"
HALF = div(ONE, TWO)


def by_hand(term: Term) -> Term:
    """An intermediate value, which someone with a calculator and tables may have rounded."""
    return fn(BY_HAND, term)


def quantile(law: str, chance: Term, *freedoms: Term) -> Term:
    """The value with `chance` below it, where `law` is "t", "F" or "chi" for χ²."""
    return fn(f"{law}_quantile", chance, *freedoms)


def critical_value(chance: Term, freedom: Term | None = None) -> Term:
    """Of Student's t, or of the normal distribution if there are no degrees of freedom."""
    return by_hand(fn("inverse_Phi", chance) if freedom is None else quantile("t", chance, freedom))


def central(level: Term) -> Term:
    """The probability below the upper end of a central interval."""
    return div(add(ONE, level), TWO)


def upper_tail(law: str, value: Term, *freedoms: Term) -> Term:
    return fn(f"{law}_tail", value, *freedoms)


def binomial_cdf(count: Term, trials: Term, chance: Term) -> Term:
    return fn("binomial_cdf", count, trials, chance)


class Precision(Enum):
    # It follows `=`, so a whole number is meant exactly.
    EXACT = auto()
    ROUNDED = auto()
    # It ends working whose steps are checked apart, so only a different set-up counts against it.
    ROUGH = auto()


@dataclass(frozen=True, slots=True)
class Agrees(Goal):
    """`shown` is one of the `values`, of which the first is the usual one. All are closed.

    A decimal in a value, or in a `shown` that is more than a number, stands for whatever rounds
    to it. So data that are exact must be given as fractions.
    """

    values: tuple[Term, ...]
    shown: Term
    precision: Precision = Precision.ROUNDED


@dataclass(frozen=True, slots=True)
class SameInterval(Goal):
    """`shown` has both ends of one of the `intervals`, each as `Agrees` would have it.

    It is refuted only if it shares an end, its centre or its width with one of them, as it would
    after a slip. Otherwise it is probably the interval of something else.
    """

    intervals: tuple[tuple[Term, Term], ...]
    shown: tuple[Term, Term]
