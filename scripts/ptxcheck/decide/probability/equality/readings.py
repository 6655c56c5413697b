"""The ways in which a set-up can be taken: by convention, exactly, or as roughly normal."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.decide.numerals import decimals_in
from ptxcheck.decide.probability.equality.by_hand import scores
from ptxcheck.decide.probability.reading import Normal, Reading, convention_picks, named_laws
from ptxcheck.decide.probability.setup import has_chance
from ptxcheck.decide.probability.working.intervals import STANDARD_LETTERS, stand_in_for
from ptxcheck.model.goal import Equal
from ptxcheck.model.term import Term
from ptxcheck.model.trees import letters, ops_in, subterms


def likely_readings(goal: Equal) -> Iterator[Reading]:
    """The goal is false only if it is so under all of these."""
    is_normal = _shows_normal(goal)
    for convention in convention_picks(goal.context):
        for normal in Normal if is_normal and has_chance(goal.left) else [None]:
            yield Reading(convention, standard_z=is_normal, normal=normal)


def unlikely_readings(goal: Equal) -> Iterator[Reading]:
    """These can only excuse it."""
    is_normal = _shows_normal(goal)
    has_events = "prob" in ops_in(goal.left) | ops_in(goal.right)
    laws = (each for meanings in named_laws(goal.context) for each in meanings)
    if has_events and any(stand_in_for(each) != each for each in laws):
        yield Reading(stand_in=True)
    for convention in convention_picks(goal.context):
        yield Reading(convention, other_source=True, standard_z=is_normal or _mentions_z(goal.left))
        for normal in Normal if has_events and (is_normal or goal.approximate) else ():
            yield Reading(convention, other_source=is_normal, standard_z=True, normal=normal)


def _shows_normal(goal: Equal) -> bool:
    """It is plainly a step with the standard normal: it has Φ, or it brings in or keeps Z."""
    if scores(goal.left) or scores(goal.right):
        return True
    if not _mentions_z(goal.right) or not has_chance(goal.left):
        return False
    # A Z that is only compared with whole numbers may be a count.
    has_scores = bool(decimals_in(goal.right)) or not ops_in(goal.right).isdisjoint(["div", "neg"])
    return goal.approximate or has_scores or not _mentions_z(goal.left)


def _mentions_z(term: Term) -> bool:
    events = (part for part in subterms(term) if part.op == "prob")
    return any(not letters(event).isdisjoint(STANDARD_LETTERS) for event in events)
