"""Wald intervals, at any level."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from ptxcheck.meaning.likelihood.names import estimated_by, without_hats
from ptxcheck.meaning.likelihood.setups import excusing
from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.statistics.levels import central, critical_value, levels_at
from ptxcheck.meaning.statistics.quotes import Interval, bare_reply, intervals_in, quote_of
from ptxcheck.meaning.statistics.story import Story, story_of
from ptxcheck.meaning.statistics.topics import is_about
from ptxcheck.model.claim import Basis, Claim, Origin, Route, guess
from ptxcheck.model.forms.inference import SameInterval, by_hand
from ptxcheck.model.term import Term, add, mul, sub
from ptxcheck.rules.likelihood.fits.claims import Values, fit_claim, of_parameter, standard_error
from ptxcheck.rules.likelihood.fits.errors import errors_in, uses_curvature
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
    if not (named or is_bare):
        return
    intervals = intervals_in(sentence, named[0].found.start() if named else 0)
    # "... while the likelihood interval is" turns to another kind.
    turns = {each.found.end() - 1 for each in sentence.cued("another-interval")}
    intervals[1:] = takewhile(lambda each: each.offset not in turns, intervals[1:])
    story = story_of(sentence)
    asking = story.sentences[-2] if is_bare and len(story.sentences) > 1 else sentence
    is_implied = intervals and uses_curvature(story) and not story.says("other-interval")
    for interval in intervals if asking.says("wald") or is_implied else ():
        claim = _claim(sentence, interval, interval.subject or _target(asking, interval, is_bare))
        # The Wald interval of a proportion needs no likelihood, and has a rule of its own.
        if claim.routes or not is_about(sentence.frame, "confidence"):
            yield claim


def _target(asking: Sentence, interval: Interval, is_bare: bool) -> Term | None:
    """The a of the last "interval for a" before it."""
    told = asking.cued("interval-for")
    starts = {each.found.start(): each for each in told}
    earlier = [start for start in starts if is_bare or start < interval.offset]
    return starts[max(earlier)].term("target") if earlier else None


def _claim(sentence: Sentence, interval: Interval, named: Term | None) -> Claim:
    story, target = story_of(sentence), named and without_hats(named)
    setups, levels = setups_at(sentence), levels_at(story, interval.offset)
    is_plain = not (sentence.says("other-interval") or sentence.says("no-interval"))
    low, high = wald_ends(target, levels)
    claim = fit_claim(
        setups if is_plain else excusing(setups),
        "interval",
        (interval.low, low),
        (interval.high, high),
    )
    printed = tuple(_as_printed(story, target, levels))
    if not printed:
        return claim
    goal = SameInterval(printed, (interval.low.term, interval.high.term))
    if claim.routes:
        return replace(claim, routes=(*claim.routes, guess(goal, Basis.PREVIOUS)))
    message = "the estimate and its standard error give another interval"
    return Claim(
        "fit", claim.span, message, (Route(goal, Basis.PREVIOUS, Origin.stated_if(is_plain)),)
    )


def _as_printed(
    story: Story, target: Term | None, levels: Sequence[Term]
) -> Iterator[tuple[Term, Term]]:
    """From the estimate and the standard error that the text gives, if it gives one of each."""
    stated = {
        parameter: quote.result
        for each in story.statements
        if each.links and (parameter := estimated_by(each.first)) and (quote := quote_of(each))
    }
    meant = {target, None} if len(stated) == 1 else {target}
    centres = [value for parameter, value in stated.items() if target in (parameter, None)]
    errors = {
        each.quote.result
        for sentence in story.sentences
        for each in errors_in(sentence)
        if each.target in meant or (target is None and each.target in stated)
    }
    for level in levels if len(centres) == len(errors) == 1 else ():
        margin = mul(critical_value(central(level)), *errors)
        yield sub(centres[0], margin), add(centres[0], margin)
