"""Goals that convict by what the author must have meant."""

from __future__ import annotations

from dataclasses import dataclass

from ptxcheck.model.goal import Goal


@dataclass(frozen=True, slots=True)
class NoMisprint(Goal):
    """Refuted, with `sentence` as witness, if the claim holds `mended` but not as `written`.

    Otherwise it is undecided. A formula with a stray letter cannot be evaluated, but it is no
    accident if another letter fits.
    """

    written: Goal
    mended: Goal
    sentence: str
