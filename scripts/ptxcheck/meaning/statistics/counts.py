"""Data that are one count: k successes in n trials, and which outcome is the success."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from ptxcheck.meaning.passage import Phrase, Sentence
from ptxcheck.meaning.statistics.mentions import mentions_in
from ptxcheck.meaning.statistics.quotes import size_of
from ptxcheck.meaning.statistics.story import Story
from ptxcheck.meaning.statistics.wording import roots
from ptxcheck.model.source import Span
from ptxcheck.model.term import Term, add, neg, num, sym
from ptxcheck.model.trees import exact_value, whole_number
from ptxcheck.prose.cue import has_cue

_OPPOSITES = {"head": "tail", "tail": "head", "success": "failure", "failure": "success"}
_CLAUSE_END = re.compile(r"[,;.] | and | but ")
_COUNTING_LETTERS = frozenset("kxynmr")
_FILLERS = roots(
    """a an the it its he she they we you his her their who which that of is are was were be will
    has have all any each given single one randomly chosen selected unknown true"""
)


@dataclass(frozen=True, slots=True)
class Count:
    count: Term
    # The number of trials, or the time of watching.
    out_of: Term
    phrase: Phrase
    # What was counted, where it is one of a usual pair: "head".
    outcome: str = ""

    @property
    def span(self) -> Span:
        return self.phrase.span()

    @property
    def is_numeric(self) -> bool:
        return self.count.op == self.out_of.op == "num"

    @property
    def opposite(self) -> Count:
        rest = _folded(self.out_of, neg(self.count))
        return replace(self, count=rest, outcome=_OPPOSITES.get(self.outcome, ""))


def _folded(*terms: Term) -> Term:
    """Their sum, as one number if it can be."""
    values = [value for each in terms if (value := whole_number(each)) is not None]
    return num(sum(values)) if len(values) == len(terms) else add(*terms)


def count_in(phrase: Phrase, slot: str) -> Term | None:
    """A whole number, or a letter that stands for one."""
    term = phrase.term(slot)
    if term is None:
        return None
    is_whole = term.op == "num" and term.name.isdigit()
    return term if is_whole or (term.op == "sym" and term.name in _COUNTING_LETTERS) else None


def _outcome_in(phrase: Phrase) -> str:
    return next((each for each in _OPPOSITES if phrase.words("what").startswith(each)), "")


def trials_in(sentences: Sequence[Sentence]) -> Term | None:
    """From the newest sentence that gives a number of trials, if it gives just one."""
    found = next(filter(None, map(_trials, reversed(sentences))), [])
    return found[0] if len(found) == 1 else None


def _trials(sentence: Sentence) -> list[Term]:
    worded = filter(None, (count_in(each, "n") for each in sentence.cued("trials")))
    named = (each.last for each in sentence.statements if each.first == sym("n"))
    return list(dict.fromkeys(worded)) or [each for each in named if each and each.op == "num"]


@lru_cache(maxsize=8)
def successes_in(story: Story, modelled: Term | None = None) -> tuple[Count, ...]:
    """The newest first. `modelled` is the number of trials according to the model."""
    found: list[Count] = []
    for end, sentence in enumerate(story.sentences, start=1):
        if sentence.cued("not-observed"):
            continue
        told = story.sentences[:end]
        trials = trials_in(told) or modelled or trials_in(story.sentences)
        counts = _with_their_trials(sentence) or _of_the_trials(sentence, trials)
        # The count may wait for the sentence after the trials.
        if trials and not counts and any(map(_trials, told[-1 if found else -2 :])):
            counts = _only_other_number(sentence, trials)
        found.extend(filter(_is_possible, counts))
    return tuple(reversed(found))


def _with_their_trials(sentence: Sentence) -> list[Count]:
    """ "7 heads in 10 flips", or the flips themselves."""
    found = {}
    for phrase in sentence.cued("flips"):
        heads, tails = (phrase.words().count(side) for side in "ht")
        found[phrase.span()] = Count(num(heads), num(heads + tails), phrase, "head")
    for phrase in sentence.cued("so-many-of"):
        count, trials = count_in(phrase, "k"), count_in(phrase, "n")
        if count and trials:
            found.setdefault(phrase.span("k"), Count(count, trials, phrase, _outcome_in(phrase)))
    return list(found.values())


def _of_the_trials(sentence: Sentence, trials: Term | None) -> list[Count]:
    """ "We see 7 heads", or "35% agree". The counts of both outcomes need no number of trials."""
    counted = {
        (count, _outcome_in(phrase)): phrase
        for phrase in sentence.cued("successes")
        if (count := count_in(phrase, "k")) and (count != trials or phrase.words("what"))
    }
    named = [pair for pair in counted if pair[1]] or list(counted)
    if len(named) == 2 and named[0][1] == _OPPOSITES.get(named[1][1]):
        trials = _folded(named[0][0], named.pop()[0])
    if trials is None:
        return []
    counts = [Count(count, trials, counted[count, outcome], outcome) for count, outcome in named]
    return counts or list(_shares_of(sentence, trials))


def _shares_of(sentence: Sentence, trials: Term) -> Iterator[Count]:
    for phrase in sentence.cued("share-of-sample"):
        share = size_of(phrase.term("share"))
        count = share * size_of(trials)
        if count and share < 1 and count.denominator == 1:
            yield Count(num(count), trials, phrase)


def _only_other_number(sentence: Sentence, trials: Term) -> list[Count]:
    """Beside the trials, a lone number that is a subject or an object counts some of them.

    No list could hold all the verbs of "220 back the measure" or "lands point up 14 times".
    """
    statistics = {each.quote.span for each in mentions_in(sentence)}
    found = [
        Count(count, trials, phrase)
        for phrase in sentence.cued("a-tally")
        if (count := count_in(phrase, "k")) and count.op == "num" and count != trials
        if phrase.span("k") not in statistics
        if not any(each.chain.relations for each in phrase.statements())
    ]
    return found if len(found) == 1 else []


def _is_possible(found: Count) -> bool:
    count, trials = exact_value(found.count), exact_value(found.out_of)
    if count is None or trials is None:
        return count is None and found.count != found.out_of
    return count <= trials and trials > 1


def meanings_of(count: Count, story: Story) -> list[Count]:
    """The count of successes that the parameter is about, or each that it may be about."""
    meant = next(map(_outcome_in, story.cued("chance-of")), "")
    if meant and count.outcome:
        return [count.opposite if count.opposite.outcome == meant else count]
    if count.outcome in ("head", "success") or _is_described(count, story):
        return [count]
    return [count, count.opposite]


def _is_described(count: Count, story: Story) -> bool:
    """The words for the parameter are those of the count: "18 sprout", "chance of sprouting"."""
    text, end = count.phrase.sentence.text, count.phrase.found.end()
    report = text[:end] + _CLAUSE_END.split(text[end:])[0]
    clause = _CLAUSE_END.split(report)[-1]
    described = [each.words("what") for each in story.cued("parameter-described")]
    if not described or any(has_cue("negating", each) for each in (clause, *described)):
        return False
    meant = ([root for root in roots(each) if root not in _FILLERS] for each in described)
    return all(
        each and set(each) <= set(roots(report)) and each[-1] in roots(clause) for each in meant
    )
