"""Whether a probability is that of what was counted, or of the rest of the trials."""

from __future__ import annotations

import re

from ptxcheck.meaning.statistics.counts import Count, outcome_in
from ptxcheck.meaning.statistics.story import Story
from ptxcheck.prose.cue import has_cue

# So many letters tell "germinate" and "germination" for one word.
_STEM = 4
_FILLERS = frozenset(
    """a an the it its he she they we you his her their who which that of is are was were be will
    has have all any each given single one randomly chosen selected unknown true""".split()
)


def meanings_of(count: Count, story: Story) -> list[Count]:
    """The count of successes that the parameter is about, or each that it may be about."""
    meant = next(map(outcome_in, story.cued("chance-of")), "")
    if meant and count.outcome:
        return [count.opposite if count.opposite.outcome == meant else count]
    if count.outcome in ("head", "success") or _is_described(count, story):
        return [count]
    return [count, count.opposite]


def _is_described(count: Count, story: Story) -> bool:
    """The words for the parameter are those of the count: "18 sprout", "chance of sprouting"."""
    text, end = count.phrase.sentence.text, count.phrase.found.end()
    report = re.split(r"[,;.] | and | but ", text[end:], maxsplit=1)[0]
    report = text[:end] + report
    clause = re.split(r"[,;] | and | but ", report)[-1]
    described = [each.words("what") for each in story.cued("parameter-described")]
    if not described or any(has_cue("negating", each) for each in (clause, *described)):
        return False
    return all(
        stems and set(stems) <= set(_stems(report)) and stems[-1] in _stems(clause)
        for stems in map(_stems, described)
    )


def _stems(words: str) -> list[str]:
    return [each[:_STEM] for each in re.findall("[a-z]+", words.lower()) if each not in _FILLERS]
