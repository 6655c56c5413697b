"""Goals about where a condition holds, and where a function is greatest or least."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from ptxcheck.model.goal import Context, Goal
from ptxcheck.model.term import TRIGONOMETRIC, Term, any_of, pred

# The condition that nothing meets, as in "there is no solution".
NEVER = any_of()
CONNECTIVES = ("and", "or", "not")
# An equation in one of these has no end of roots.
PERIODIC = frozenset(TRIGONOMETRIC)


def defined(term: Term) -> Term:
    """The condition that a term has a real value."""
    return pred("defined", term)


def critical(term: Term) -> Term:
    """The condition that a term is zero or has no value, so that its sign may change."""
    return pred("critical", term)


def atoms(condition: Term) -> Iterator[Term]:
    """The relations that a condition is made of."""
    if condition.op not in CONNECTIVES:
        yield condition
        return
    for part in condition.args:
        yield from atoms(part)


def is_equation(condition: Term) -> bool:
    return all(atom.name in ("=", "≈") for atom in atoms(condition))


class Strictness(StrEnum):
    """How the values that meet a conclusion may differ from those that meet its premise."""

    # They are the same values.
    EXACT = "exact"
    # Some may be left out.
    SOME = "some"
    # Some may be added.
    ALL = "all"
    # One step of solving. An equation may gain roots, as by squaring, or have some discarded.
    STEP = "step"


@dataclass(frozen=True, slots=True)
class Follows(Goal):
    """Two conditions hold for the same values of an unknown, whatever the other letters are.

    A condition is made of relations, `∈`, `and`, `or`, `not`, `defined` and `critical`. Decimals
    that are new in the conclusion may be rounded.
    """

    premise: Term
    conclusion: Term
    strictness: Strictness = Strictness.STEP
    context: Context = Context()
    # Left out, it is whichever letter is the easiest to solve for.
    unknown: Term | None = None


@dataclass(frozen=True, slots=True)
class MeetsSystem(Goal):
    """A conclusion holds at the one solution of some linear equations."""

    equations: tuple[Term, ...]
    conclusion: Term


@dataclass(frozen=True, slots=True)
class Extremum(Goal):
    """`function`, an expression in `variable`, is greatest at `place`, where it is `value`.

    One of the two may be left out, and either may be rounded. Other letters are parameters, and
    are positive unless the context's assumptions say otherwise.
    """

    function: Term
    variable: Term
    place: Term | None = None
    value: Term | None = None
    # A condition on the variable, such as `0 < p` or `p ∈ [0, 1]`.
    domain: Term | None = None
    context: Context = Context()
    least: bool = False
    local: bool = False


@dataclass(frozen=True, slots=True)
class Corroborated(Goal):
    """`goal`, which can fail only if some of the `evidence` shows that it was meant."""

    goal: Goal
    evidence: tuple[Goal, ...]
