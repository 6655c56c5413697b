"""Goals that convict by what the author must have meant."""

from __future__ import annotations

from dataclasses import dataclass

from ptxcheck.model.goal import Goal


@dataclass(frozen=True, slots=True)
class NoMisprint(Goal):
    """Refuted, with `sentence` as witness, if the `mended` claim holds. Otherwise undecided.

    A formula with a stray letter cannot be evaluated, but is no accident if another letter fits.
    """

    mended: Goal
    sentence: str
