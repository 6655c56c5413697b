"""Goals about the links of a chain."""

from __future__ import annotations

from dataclasses import dataclass

from ptxcheck.model.goal import Equal, Goal


@dataclass(frozen=True, slots=True)
class AmongResidues(Goal):
    """The equality, in a text where a number may have been reduced by some modulus."""

    equality: Equal
