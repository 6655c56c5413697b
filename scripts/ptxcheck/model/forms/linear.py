"""Goals about matrices that are not equalities."""

from __future__ import annotations

from dataclasses import dataclass

from ptxcheck.model.goal import Context, Goal
from ptxcheck.model.term import Term


@dataclass(frozen=True, slots=True)
class RowEquivalent(Goal):
    """Row operations lead from one matrix to the other. Rows of zeros may be dropped."""

    left: Term
    right: Term
    context: Context = Context()


@dataclass(frozen=True, slots=True)
class Eigenvalues(Goal):
    """Each value, perhaps rounded, is an eigenvalue. If `complete`, no real one is left out."""

    matrix: Term
    values: tuple[Term, ...]
    complete: bool = False
    context: Context = Context()
