"""Data that are one count of events in a stretch of time."""

from __future__ import annotations

from ptxcheck.meaning.passage import Phrase
from ptxcheck.meaning.statistics.counts import Count, count_in
from ptxcheck.meaning.statistics.story import Story
from ptxcheck.model.term import Term, mul, num
from ptxcheck.prose.units import unit_named, unit_ratio


def events_in(story: Story) -> list[Count]:
    """Each count of events with its time, in the unit of the rate. Empty if one is unaccounted."""
    stretches = {(each.term("t"), _unit(each)) for each in story.cued("stretch-of-time")}
    phrases = {each.span("k"): each for each in story.cued("events")[::-1] if count_in(each, "k")}
    if len(stretches) == len({each.term("k") for each in phrases.values()}) == 1:
        timed = [(phrases.popitem()[1], *stretches.pop())]
    else:
        timed = [(each, each.term("t"), _unit(each)) for each in phrases.values()]
        timed = timed if stretches == {each[1:] for each in timed} else []
    units = set(map(_unit, story.cued("unit-of-rate"))) or {unit for *_, unit in timed}
    if len(units) != 1:
        return []
    counts = [_in_units(*each, *units) for each in timed]
    return list(filter(None, counts)) if all(counts) else []


def _in_units(phrase: Phrase, length: Term | None, unit: str, wanted: str) -> Count | None:
    count, scale = count_in(phrase, "k"), unit_ratio(unit or wanted, wanted)
    if not (count and length and scale):
        return None
    return Count(count, length if scale == 1 else mul(length, num(scale)), phrase)


def time_units(story: Story) -> set[str]:
    return set(map(_unit, (*story.cued("unit-of-time"), *story.cued("unit-of-rate"))))


def _unit(phrase: Phrase) -> str:
    return unit_named(phrase.words("unit"))
