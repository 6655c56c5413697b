"""Data that are one count of events in a stretch of time."""

from __future__ import annotations

from fractions import Fraction

from ptxcheck.meaning.statistics.counts import Count, count_in
from ptxcheck.meaning.statistics.story import Story
from ptxcheck.model.term import mul, num

# Units go by their first three letters, so that "daily" and "days" need two rows.
_SECONDS = {"sec": 1, "min": 60, "hou": 3600, "hr": 3600, "day": 86400, "dai": 86400, "wee": 604800}

_MONTHS = {"mon": 1, "yea": 12, "ann": 12}


def events_in(story: Story) -> list[Count]:
    """Events in a time, in the unit of the rate. Empty unless there is one of each."""
    stretches = {(each.term("t"), each.words("unit")) for each in story.cued("stretch-of-time")}
    counts = {count: each for each in story.cued("events") if (count := count_in(each, "k"))}
    if len(stretches) != 1 or len(counts) != 1:
        return []
    ((length, unit),), ((count, phrase),) = stretches, counts.items()
    wanted = {each.words("unit")[:3] for each in story.cued("unit-of-rate")} or {unit[:3]}
    if length is None or len(wanted) > 1:
        return []
    scale = _conversion(unit[:3], wanted.pop())
    time = length if scale == 1 else mul(length, num(scale or 0))
    return [Count(count, time, phrase)] if scale else []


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
