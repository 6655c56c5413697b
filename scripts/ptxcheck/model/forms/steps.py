"""Goals about the links of a chain."""

from __future__ import annotations

from dataclasses import dataclass

from ptxcheck.model.goal import Equal, Goal


@dataclass(frozen=True, slots=True)
class EqualInEveryPart(Equal):
    """And the context turns no factor of the right side into 0, which would hide the others."""


@dataclass(frozen=True, slots=True)
class Congruent(Goal):
    """The sides are numbers or arrays that agree modulo a number. A fraction is an inverse."""

    equality: Equal
    # Left out, it is whichever modulus would make one side the remainder of the other.
    modulus: int | None = None
