"""A worksheet for one problem: each statistic as it follows from the data, and as it was stated."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import islice
from typing import TypeAlias

from ptxcheck.meaning.passage import Sentence, Voice
from ptxcheck.meaning.statistics.mentions import Mention, Quantity, mentions_in
from ptxcheck.meaning.statistics.observations import samples_in
from ptxcheck.meaning.statistics.quotes import Quote
from ptxcheck.meaning.statistics.story import Story, story_of
from ptxcheck.meaning.statistics.topics import is_about_inference
from ptxcheck.model.claim import Basis, Claim, Route, Verdict
from ptxcheck.model.forms.inference import Agrees, Precision
from ptxcheck.model.goal import Every, Goal
from ptxcheck.model.source import Span
from ptxcheck.model.term import ONE, Term, num
from ptxcheck.model.trees import exact_value, rewrite
from ptxcheck.rules.routes import distinct

_MOST_VALUES = 24
_KNOWN_NUMBERS = """level significance from-to list-of-data trials successes so-many-of classes
estimated-parameters true-share""".split()


@dataclass(frozen=True, eq=False)
class Sheet:
    story: Story
    # Only what is stated before this place counts.
    until: Span
    # It takes the author's own results in place of what the data give.
    trusting: bool = False

    @cached_property
    def mentions(self) -> list[Mention]:
        found = (each for sentence in self.story.sentences for each in mentions_in(sentence))
        return [each for each in found if each.quote.span[1:3] < self.until[1:3]]

    @cached_property
    def samples(self) -> list[list[Fraction]]:
        numeric = (each.values for each in samples_in(self.story) if each.is_numeric)
        return [[exact_value(v) or Fraction(0) for v in each] for each in numeric if len(each) > 2]

    def stated(self, *quantities: Quantity) -> list[Term]:
        """In reading order, and exactly as printed."""
        return results(each for each in self.mentions if each.quantity in quantities)

    def taken(self, quantity: Quantity, derived: Iterable[Term]) -> list[Term]:
        """The values to go on with."""
        stated = self.stated(quantity)
        return stated[-1:] if self.trusting and stated else capped(derived) or stated

    def says(self, cue: str) -> bool:
        return self.story.says(cue)


Derivation: TypeAlias = Callable[[Sheet], Iterable[Term]]


def exactly(term: Term) -> Term:
    value = exact_value(term)
    return term if value is None else num(value)


def results(mentions: Iterable[Mention]) -> list[Term]:
    return list(dict.fromkeys(exactly(each.quote.result) for each in mentions))


def capped(values: Iterable[Term]) -> list[Term]:
    return list(islice(dict.fromkeys(values), _MOST_VALUES))


def mentioned(sentence: Sentence, quantities: Iterable[Quantity]) -> list[Mention]:
    """The results that the author reports. In a question they are givens."""
    if sentence.voice != Voice.AUTHOR or not is_about_inference(sentence.frame):
        return []
    if sentence.frame.tag == "cell":
        return []
    return [each for each in mentions_in(sentence) if each.quantity in quantities]


def sheets(sentence: Sentence, until: Span) -> Iterator[tuple[Sheet, Basis, bool]]:
    """From the set-up, from the lines before, and with the exercise's other parts."""
    story, wide = story_of(sentence), story_of(sentence, with_other_parts=True)
    yield Sheet(story, until), Basis.SETUP, not _may_have_changed(story)
    yield Sheet(story, until, trusting=True), Basis.PREVIOUS, False
    if wide.sentences != story.sentences:
        yield from ((Sheet(wide, until, each), Basis.PREVIOUS, False) for each in (False, True))


def _may_have_changed(story: Story) -> bool:
    numeric = (each for each in story.sentences if each.says("any-number"))
    starts = [each.span for each in story.tables[:1]] + [each.span for each in islice(numeric, 1)]
    return story.says("changed-data") or any(map(story.moves_on, starts))


def derived_claim(
    rule: str,
    sentence: Sentence,
    what: str,
    *pairs: tuple[Quote, Derivation],
    can_fail: bool = True,
) -> Iterator[Claim]:
    """Each quote is what its derivation gives. With nothing to derive it from, it is no claim."""
    quote, derive = pairs[0]

    def agreeing(wanted: Sequence[tuple[Quote, Derivation]], sheet: Sheet) -> Goal | None:
        goals = [Agrees(tuple(capped(d(sheet))), q.term, q.precision) for q, d in wanted]
        return Every(tuple(goals)) if all(each.values for each in goals) else None

    routes = routes_by_sheet(sentence, quote.span, partial(agreeing, pairs))
    if not routes:
        return
    claim = Claim(rule, quote.span, f"the data give another {what}", routes, slip=quote.slip)
    if not (can_fail and any(each.convicts for each in routes)) or has_stray_numbers(sentence):
        yield replace(claim, otherwise=Verdict.GIVEN, if_undecided=Verdict.GIVEN)
        return
    yield claim
    if quote.working is not None and quote.term != quote.result and exact_value(quote.result):
        # With the data in hand, rounded operands are no excuse for a result that fits neither.
        result = replace(quote.final, precision=Precision.ROUNDED)
        routes = routes_by_sheet(sentence, quote.span, partial(agreeing, [(result, derive)]))
        printed = Route(Agrees((rewrite(quote.working, exactly),), result.term), Basis.PREVIOUS)
        yield replace(claim, span=result.span, routes=(*routes, printed))


def has_stray_numbers(sentence: Sentence) -> bool:
    """A number in its words that is no statistic, level or datum may change the question."""
    spans = [each.quote.span for each in mentions_in(sentence)]
    spans += [phrase.span() for cue in _KNOWN_NUMBERS for phrase in sentence.cued(cue)]
    return any(
        exact_value(each.term("value") or ONE) not in (1, 2)
        and not any(span[1:3] <= each.span()[1:3] <= span[3:5] for span in spans)
        for each in sentence.cued("number-in-words")
    )


def routes_by_sheet(
    sentence: Sentence, until: Span, goal: Callable[[Sheet], Goal | None]
) -> tuple[Route, ...]:
    tried = ((goal(sheet), basis, convicts) for sheet, basis, convicts in sheets(sentence, until))
    return distinct(Route(found, basis, convicts) for found, basis, convicts in tried if found)


def one_or_two(values: Sequence[Term]) -> tuple[Term, Term] | None:
    """A value for each of two samples, which may share it."""
    return (values[0], values[-1]) if 0 < len(values) <= 2 else None
