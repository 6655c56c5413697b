"""The usual model of coins, arrivals and waiting times, which a text need not name."""

from __future__ import annotations

from ptxcheck.meaning.likelihood.models import model_of
from ptxcheck.meaning.likelihood.names import CHANCES
from ptxcheck.meaning.likelihood.pairing import Pairing, pairings
from ptxcheck.meaning.statistics.arrivals import events_in
from ptxcheck.meaning.statistics.story import Story
from ptxcheck.model.laws import Law, law
from ptxcheck.model.term import ONE, Term, sub, sym
from ptxcheck.model.trees import has_op, letters

_RATES = frozenset(map(sym, "λr"))


def implied_pairings(story: Story, unknown: Term) -> list[Pairing]:
    named = _usual_law(story, unknown)
    is_unread = any(each.last is None for each in story.statements)
    if named is None or is_unread or _has_own_formula(story, unknown):
        return []
    if story.says("unusual-parameter"):
        return []
    found = pairings(model_of(named, story.sentences[0].span), story)
    return [each for each in found if not (each.size and each.model.family == "Bernoulli")]


def _usual_law(story: Story, unknown: Term) -> Law | None:
    if unknown in CHANCES and story.says("until-the-first"):
        return law("geometric", unknown, row=1 if story.says("counting-failures") else 0)
    if unknown in CHANCES:
        return law("Bernoulli", unknown)
    if unknown not in _RATES or not story.says("rate-of-events"):
        return None
    if events_in(story):
        return law("Poisson", unknown)
    return law("exponential", unknown) if story.says("waiting") else None


def _has_own_formula(story: Story, parameter: Term) -> bool:
    """The chance of something is a function of the parameter, so no usual model can be assumed."""
    chances = (
        each.last
        for each in story.statements
        if not each.links or (len(each.links) == 1 and each.first and has_op(each.first, "prob"))
    )
    return any(
        parameter in letters(each) and each.op not in ("call", "choice", "tuple")
        for each in filter(None, chances)
        if each not in (parameter, sub(ONE, parameter))
    )
