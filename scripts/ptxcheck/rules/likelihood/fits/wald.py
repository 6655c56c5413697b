"""Wald intervals, at any level."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from ptxcheck.meaning.likelihood.names import without_hats
from ptxcheck.meaning.likelihood.setup import excusing
from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.statistics.intervals import intervals_in
from ptxcheck.meaning.statistics.levels import central, critical_value, levels_at
from ptxcheck.meaning.statistics.quotes import bare_reply
from ptxcheck.meaning.statistics.story import story_of
from ptxcheck.meaning.statistics.topics import is_about
from ptxcheck.model.claim import Claim
from ptxcheck.model.forms.inference import by_hand
from ptxcheck.model.term import Term, add, mul, sub
from ptxcheck.rules.likelihood.fits.claims import Values, fit_claim, of_parameter, standard_error
from ptxcheck.rules.likelihood.routes import setups_at


def wald_ends(target: Term | None, levels: Sequence[Term]) -> tuple[Values, Values]:
    def ends(is_upper: bool, parameter: Term) -> list[Term]:
        margins = (
            mul(critical_value(central(each)), by_hand(standard_error(parameter)))
            for each in levels
        )
        return [(add if is_upper else sub)(by_hand(parameter), each) for each in margins]

    return of_parameter(target, partial(ends, False)), of_parameter(target, partial(ends, True))


def wald_intervals(sentence: Sentence) -> Iterator[Claim]:
    named, is_bare = sentence.cued("an-interval"), bare_reply(sentence) is not None
    start = named[0].found.start() if named else 0
    intervals = intervals_in(sentence, start) if named or is_bare else []
    if not intervals:
        return
    story = story_of(sentence)
    asking = story.sentences[-2] if is_bare and len(story.sentences) > 1 else sentence
    is_implied = story.says("by-curvature") and not story.says("other-interval")
    if not (asking.says("wald") or is_implied):
        return
    setups = setups_at(sentence)
    if sentence.says("other-interval") or sentence.says("no-interval"):
        setups = excusing(setups)
    for low, high, subject, offset in intervals:
        told = [
            each for each in asking.cued("interval-for") if is_bare or each.found.start() < offset
        ]
        target = subject or (told[-1].term("target") or told[-1].term("other") if told else None)
        ends = wald_ends(target and without_hats(target), levels_at(story, offset))
        claim = fit_claim(setups, "interval", (low, ends[0]), (high, ends[1]))
        # The Wald interval of a proportion needs no likelihood, and has a rule of its own.
        if claim.routes or not is_about(sentence.frame, "confidence"):
            yield claim
