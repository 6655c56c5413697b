"""Data that are one count of events in a stretch of time."""

from __future__ import annotations

from fractions import Fraction

from ptxcheck.meaning.passage import Phrase
from ptxcheck.meaning.statistics.counts import Count, count_in
from ptxcheck.meaning.statistics.story import Story
from ptxcheck.model.term import mul, num

_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800}

_MONTHS = {"month": 1, "year": 12}
_SYNONYMS = {"sec": "second", "min": "minute", "hr": "hour", "dai": "day", "annual": "year"}


def events_in(story: Story) -> list[Count]:
    """Events in a time, in the unit of the rate. Empty unless there is one of each."""
    stretches = {(each.term("t"), _unit(each)) for each in story.cued("stretch-of-time")}
    counts = {count: each for each in story.cued("events") if (count := count_in(each, "k"))}
    wanted = set(map(_unit, story.cued("unit-of-rate")))
    if len(stretches) != 1 or len(counts) != 1 or len(wanted) > 1:
        return []
    (length, unit), (count, phrase) = stretches.pop(), counts.popitem()
    scale = _conversion(unit, next(iter(wanted), unit))
    if length is None or scale is None:
        return []
    return [Count(count, length if scale == 1 else mul(length, num(scale)), phrase)]


def time_units(story: Story) -> set[str]:
    return set(map(_unit, (*story.cued("unit-of-time"), *story.cued("unit-of-rate"))))


def _unit(phrase: Phrase) -> str:
    word = phrase.words("unit").removesuffix("ly")
    return _SYNONYMS.get(word, word)


def _conversion(unit: str, wanted: str) -> Fraction | None:
    if not unit or unit == wanted:
        return Fraction(1)
    for sizes in (_SECONDS, _MONTHS):
        if unit in sizes and wanted in sizes:
            return Fraction(sizes[unit], sizes[wanted])
    return None
