"""Data that are one count: k successes in n trials, or k events in a stretch of time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from ptxcheck.meaning.passage import Phrase, Sentence
from ptxcheck.meaning.statistics.quotes import size_of
from ptxcheck.meaning.statistics.story import Story
from ptxcheck.model.source import Span
from ptxcheck.model.term import ZERO, Term, add, mul, num, sub
from ptxcheck.model.trees import exact_value

_OPPOSITES = {"head": "tail", "tail": "head", "success": "failure", "failure": "success"}
_SECONDS = {"sec": 1, "min": 60, "hou": 3600, "hr": 3600, "day": 86400, "dai": 86400, "wee": 604800}
_MONTHS = {"mon": 1, "yea": 12, "ann": 12}


@dataclass(frozen=True, slots=True)
class Count:
    count: Term
    # The number of trials, or the time of watching.
    out_of: Term
    span: Span
    # What was counted, where it is one of a usual pair: "head".
    outcome: str = ""

    @property
    def opposite(self) -> Count:
        rest = sub(self.out_of, self.count)
        whole, part = exact_value(self.out_of), exact_value(self.count)
        count = rest if whole is None or part is None else num(whole - part)
        return replace(self, count=count, outcome=_OPPOSITES.get(self.outcome, ""))


def _whole(phrase: Phrase, slot: str) -> Term | None:
    """A whole number, or a letter that stands for one."""
    term = phrase.term(slot)
    if term is None or term.op == "sym":
        return term if term and term.name.islower() and term.name in "kxynmr" else None
    return term if term.op == "num" and "." not in term.name else None


def _stem(word: str) -> str:
    return next((stem for stem in _OPPOSITES if word.startswith(stem)), "")


def _values(sentence: Sentence, cue: str) -> list[Term]:
    return list(dict.fromkeys(filter(None, (_whole(each, "n") for each in sentence.cued(cue)))))


def trials_in(sentences: Sequence[Sentence]) -> Term | None:
    """From the newest sentence that gives a number of trials, if it gives just one."""
    for sentence in reversed(sentences):
        named = [
            each.last
            for each in sentence.statements
            if each.first and each.first.name == "n" and each.last and each.last.op == "num"
        ]
        if found := _values(sentence, "trials") or named:
            return found[0] if len(found) == 1 else None
    return None


def successes_in(story: Story, trials: Term | None = None) -> list[Count]:
    """The newest first. `trials` is their number according to the model."""
    found: list[Count] = []
    for place, sentence in enumerate(story.sentences, start=1):
        counts = _successes(
            sentence, trials_in(story.sentences[:place]) or trials or trials_in(story.sentences)
        )
        found.extend(each for each in counts if _is_possible(each))
    return found[::-1]


def _successes(sentence: Sentence, trials: Term | None) -> Iterator[Count]:
    if sentence.says("not-observed"):
        return
    for phrase in sentence.cued("flips"):
        heads, tails = (phrase.words().count(side) for side in "ht")
        yield Count(num(heads), num(heads + tails), phrase.span(), "head")
    paired = sentence.cued("so-many-of")
    for phrase in paired:
        count, whole = _whole(phrase, "k"), _whole(phrase, "n")
        if count and whole:
            yield Count(count, whole, phrase.span(), _stem(phrase.words("what")))
    if paired:
        return
    counted = {
        (count, _stem(phrase.words("what"))): phrase
        for phrase in sentence.cued("successes")
        if (count := _whole(phrase, "k")) and (count != trials or phrase.words("what"))
    }
    named = [pair for pair in counted if pair[1]] or list(counted)
    if len(named) == 2 and named[0][1] == _OPPOSITES.get(named[1][1]):
        both = [count for count, _ in named]
        values = [exact_value(each) or Fraction(0) for each in both]
        trials = (
            num(sum(values, Fraction(0))) if all(each.op == "num" for each in both) else add(*both)
        )
        named.pop()
    for count, outcome in named if trials else ():
        yield Count(count, trials or count, counted[count, outcome].span(), outcome)
    for phrase in sentence.cued("share-of-sample") if trials and not named else ():
        share, size = size_of(phrase.term("share") or ZERO), size_of(trials or ZERO)
        if 0 < share < 1 and size and (share * size).denominator == 1:
            yield Count(num(share * size), num(size), phrase.span())


def _is_possible(found: Count) -> bool:
    count, whole = exact_value(found.count), exact_value(found.out_of)
    if count is None or whole is None:
        return count is None and found.count != found.out_of
    return count <= whole and whole > 1


def meant_outcome(story: Story) -> str:
    """Which of a usual pair the parameter is the probability of, if the text says."""
    return next((_stem(each.words("what")) for each in story.cued("chance-of")), "")


def events_in(story: Story) -> list[Count]:
    """Events in a time, in the unit of the rate. Empty unless there is one of each."""
    stretches = {(each.term("t"), each.words("unit")) for each in story.cued("stretch-of-time")}
    counts = {count: each for each in story.cued("events") if (count := _whole(each, "k"))}
    if len(stretches) != 1 or len(counts) != 1:
        return []
    ((length, unit),), ((count, phrase),) = stretches, counts.items()
    wanted = {each.words("unit")[:3] for each in story.cued("unit-of-rate")} or {unit[:3]}
    if length is None or len(wanted) > 1:
        return []
    scale = _conversion(unit[:3], wanted.pop())
    time = length if scale == 1 else mul(length, num(scale or 0))
    return [Count(count, time, phrase.span())] if scale else []


def time_units(story: Story) -> set[str]:
    return {
        each.words("unit")[:3]
        for cue in ("unit-of-time", "unit-of-rate")
        for each in story.cued(cue)
    }


def _conversion(unit: str, wanted: str) -> Fraction | None:
    if not unit or unit == wanted:
        return Fraction(1)
    for sizes in (_SECONDS, _MONTHS):
        if unit in sizes and wanted in sizes:
            return Fraction(sizes[unit], sizes[wanted])
    return None
