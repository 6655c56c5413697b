"""Goals about convergence, and about equations that a formula is put into."""

from __future__ import annotations

from dataclasses import dataclass

from ptxcheck.model.goal import Context, Goal
from ptxcheck.model.term import Term


@dataclass(frozen=True, slots=True)
class Converges(Goal):
    """A series, an improper integral or a limit has a finite value, or, if not `does`, has none."""

    subject: Term
    does: bool = True
    context: Context = Context()
    # Where the subject was taken, for the witness: "at x = 3".
    place: str = ""


@dataclass(frozen=True, slots=True)
class Satisfies(Goal):
    """The two sides of an equation, into which something has been put, agree identically."""

    left: Term
    right: Term
    context: Context = Context()


@dataclass(frozen=True, slots=True)
class BetweenCrossings(Goal):
    """The integral of `body` from the first zero of `gap` to the last has the given value."""

    body: Term
    variable: Term
    gap: Term
    value: Term
    approximate: bool = False
