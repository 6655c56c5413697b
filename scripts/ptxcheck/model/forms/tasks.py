"""Goals that convict by what the author must have meant."""

from __future__ import annotations

from dataclasses import dataclass

from ptxcheck.model.goal import Equal, Goal


@dataclass(frozen=True, slots=True)
class NoMisprint(Goal):
    """Refuted, with `sentence` as witness, if the claim holds `mended` but not as `written`.

    Otherwise it is undecided. A formula with a stray letter cannot be evaluated, but it is no
    accident if another letter fits.
    """

    written: Goal
    mended: Goal
    sentence: str


@dataclass(frozen=True, slots=True)
class NoSlippedLetter(Goal):
    """Refuted if the sides differ, but are equal once a letter is retyped in one place.

    It may also have been dropped, or have changed places with another. Otherwise it is undecided.
    """

    written: Equal
    # The mended sides may lack the letter that was retyped.
    may_lose_it: bool = False
