"""Reading and rewording the outcome of a goal that stood in for another."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from ptxcheck.model.goal import Outcome, Status, Witness


def fails(outcome: Outcome) -> bool:
    return outcome.status in (Status.REFUTED, Status.DOUBTFUL)


def reworded(outcome: Outcome, wording: Callable[[Witness], str]) -> Outcome:
    """The values in the witness are not those of the author's sides, so it says what they are."""
    witness = outcome.witness
    if witness is None or witness.sentence:
        return outcome
    place = f"at {witness.point}, " if witness.point else ""
    return replace(outcome, witness=Witness(sentence=place + wording(witness)), repair=None)
