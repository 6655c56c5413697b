"""From what a worksheet derives to a claim, which can fail only if the set-up was understood."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator
from dataclasses import replace
from functools import partial

from ptxcheck.meaning.passage import REPLIES, Sentence, Voice
from ptxcheck.meaning.statistics.counts import successes_in
from ptxcheck.meaning.statistics.mentions import Mention, mentions_in
from ptxcheck.meaning.statistics.observations import samples_in
from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.meaning.statistics.quotes import Quote, size_of
from ptxcheck.meaning.statistics.story import story_of
from ptxcheck.meaning.statistics.topics import is_about_inference
from ptxcheck.meaning.statistics.wording import asks_anew, is_plainly_put
from ptxcheck.model.claim import Basis, Claim, Origin, Route, guess
from ptxcheck.model.doubt import Cause
from ptxcheck.model.forms.inference import Agrees, Precision
from ptxcheck.model.goal import Goal
from ptxcheck.model.source import Span
from ptxcheck.model.trees import exact_value, rewrite
from ptxcheck.rules.inference.sheet import Derivation, Sheet, capped, exactly
from ptxcheck.rules.routes import distinct

# The cues that account for a number which is no statistic.
_ACCOUNTING = """level significance from-to list-of-data trials successes so-many-of classes
estimated-parameters true-share a-result""".split()


def is_reporting(sentence: Sentence) -> bool:
    """The author reports results of inference in it. In a question they would be givens."""
    is_prose = sentence.frame.tag != "cell"
    return is_prose and is_about_inference(sentence.frame) and sentence.voice == Voice.AUTHOR


def mentioned(sentence: Sentence, quantities: Container[Quantity]) -> list[Mention]:
    mentions = mentions_in(sentence) if is_reporting(sentence) else ()
    return [each for each in mentions if each.quantity in quantities]


def routes_by_sheet(
    sentence: Sentence, until: Span, goal: Callable[[Sheet], Goal | None]
) -> tuple[Route, ...]:
    """From the set-up, from the lines before, and with the exercise's other parts."""
    story, wide = story_of(sentence), story_of(sentence, with_other_parts=True)
    sheet = Sheet(story, until)
    own = goal(sheet)
    excusing = [Sheet(story, until, trusting=True)]
    if wide.sentences != story.sentences:
        excusing += [Sheet(wide, until), Sheet(wide, until, trusting=True)]
    excuses = [guess(each, Basis.PREVIOUS) for each in map(goal, excusing) if each]
    return distinct(
        [Route(own, origin=Origin.stated_if(not _may_have_changed(sheet))), *excuses]
        if own
        else excuses
    )


def _may_have_changed(sheet: Sheet) -> bool:
    story = sheet.story
    tables = [each.span for each in story.tables]
    opening = [each.span for each in story.sentences if each.says("any-number")][:1]
    if story.says("changed-data") or any(map(story.moves_on, (*tables[:1], *opening))):
        return True
    centres = sheet.mentions_of(Quantity.MEAN, Quantity.SOME_MEAN, Quantity.PROPORTION)
    data = [each.quote.span for each in centres if not each.sentence.frame.within(REPLIES)]
    data += [each.span for each in samples_in(story)] + [each.span for each in successes_in(story)]
    return any(asks_anew(story, each) for each in sorted([*tables, *data] or opening)[-1:])


def sheet_claim(
    rule: str,
    sentence: Sentence,
    what: str,
    quote: Quote,
    goal: Callable[[Sheet], Goal | None],
    *,
    can_fail: bool = True,
) -> Claim | None:
    """With nothing to derive it from, a value is no claim."""
    routes = routes_by_sheet(sentence, quote.span, goal)
    if not routes:
        return None
    claim = Claim(rule, quote.span, f"the data give another {what}", routes, slip=quote.slip)
    is_understood = routes[0].is_stated and is_plainly_put(sentence, quote.span)
    if can_fail and is_understood and not has_stray_numbers(sentence):
        return claim
    return claim.doubted(Cause.OTHER_SUBJECT).doubted(Cause.PREMISE)


def derived_claims(
    rule: str,
    sentence: Sentence,
    what: str,
    quote: Quote,
    derive: Derivation,
    *,
    can_fail: bool = True,
) -> Iterator[Claim]:
    """The quote is what its derivation gives, and so is the result that its working ends in."""

    def agreeing(shown: Quote, sheet: Sheet) -> Goal | None:
        values = tuple(capped(derive(sheet)))
        return Agrees(values, shown.term, shown.precision) if values else None

    claim = sheet_claim(rule, sentence, what, quote, partial(agreeing, quote), can_fail=can_fail)
    if claim is None:
        return
    yield claim
    is_worked_out = quote.term != quote.result and exact_value(quote.result)
    if not claim.doubts and quote.working and is_worked_out:
        # With the data in hand, rounded operands are no excuse for a result that fits neither.
        result = replace(quote.final, precision=Precision.ROUNDED)
        routes = routes_by_sheet(sentence, quote.span, partial(agreeing, result))
        printed = Route(Agrees((rewrite(quote.working, exactly),), result.term), Basis.PREVIOUS)
        yield replace(claim, span=result.span, routes=(*routes, printed))


def has_stray_numbers(sentence: Sentence) -> bool:
    """A number in its words that is no statistic, level or datum may change the question."""
    numbers = sentence.cued("number-in-words")
    places = [each.span() for each in numbers if size_of(each.term("value")) not in (1, 2)]
    if not places:
        return False
    known = [each.quote.span for each in mentions_in(sentence)]
    known += [each.span for each in successes_in(story_of(sentence))]
    known += [phrase.span() for cue in _ACCOUNTING for phrase in sentence.cued(cue)]
    return not all(any(each.contains(place) for each in known) for place in places)
