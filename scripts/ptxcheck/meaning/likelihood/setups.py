"""One likelihood that a claim may be about."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ptxcheck.model.claim import Basis, Premise
from ptxcheck.model.forms.likelihood import Likelihood


@dataclass(frozen=True, slots=True)
class Setup:
    likelihood: Likelihood
    convicts: bool
    premises: tuple[Premise, ...] = ()
    # The author's own formula is a line of the working.
    basis: Basis = Basis.SETUP
    # Its constant factor is not known.
    is_scaled: bool = False


def excusing(setups: Sequence[Setup]) -> list[Setup]:
    return [replace(each, convicts=False) for each in setups]
