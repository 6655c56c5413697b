"""The set-ups that a claim may be about, and the routes that they give it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from ptxcheck.meaning.likelihood.setups import Setup, derived_at, excusing
from ptxcheck.meaning.likelihood.trust import has_few_values
from ptxcheck.meaning.likelihood.written import written_in
from ptxcheck.meaning.passage import Sentence, Table
from ptxcheck.meaning.statistics.story import story_of
from ptxcheck.meaning.statistics.wording import is_plainly_put
from ptxcheck.model.claim import Claim, Premise, Route
from ptxcheck.model.goal import Goal
from ptxcheck.model.term import Term
from ptxcheck.rules.routes import distinct


def routes_for(setups: Sequence[Setup], goal: Callable[[Setup], Goal]) -> tuple[Route, ...]:
    return distinct(Route(goal(each), each.basis, each.origin) for each in setups)


def premises_of(setups: Sequence[Setup]) -> tuple[Premise, ...]:
    return tuple(dict.fromkeys(premise for each in setups[:1] for premise in each.premises))


def setups_at(end: Sentence | Table, unknowns: Sequence[Term] = ()) -> list[Setup]:
    """From the model and the data, and then from the formula that the author wrote."""
    story = story_of(end)
    setups = [*derived_at(end, unknowns), *written_in(story, unknowns)]
    return excusing(setups) if has_few_values(story, unknowns) else setups


def minding_the_wording(sentence: Sentence, claims: Iterable[Claim]) -> Iterator[Claim]:
    """After words that the reading does not account for, a set-up can only pass a claim."""
    for claim in claims:
        if claim.routes and not is_plainly_put(sentence, claim.span):
            yield replace(claim, routes=tuple(each.guessed() for each in claim.routes))
        else:
            yield claim
