"""Whether a reading of the model and the data is sure enough to show a claim to be wrong."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import takewhile

from ptxcheck.meaning.likelihood.names import head_of
from ptxcheck.meaning.likelihood.pairing import Pairing
from ptxcheck.meaning.statistics.arrivals import time_units
from ptxcheck.meaning.statistics.quotes import equal_sides, size_of
from ptxcheck.meaning.statistics.story import Story
from ptxcheck.meaning.statistics.wording import asks_anew
from ptxcheck.model.distributions import VALUE
from ptxcheck.model.term import Term
from ptxcheck.model.trees import subterms

# With no more values than this, the data may be a misread part of some other kind of report.
_FEW = 2


def is_trusted(paired: Sequence[Pairing], story: Story) -> bool:
    """The first pairing is what the words report, with nothing left over."""
    first = paired[0]
    if story.says("unusual-data") or _mixes_units(first, story) or _is_left_behind(first, story):
        return False
    if first.size or len(first.observations) > _FEW:
        return True
    may_end_a_list = len(first.observations) == 1 and any(
        len(each.observations) > _FEW and each.columns[0].letter != VALUE for each in paired
    )
    return not may_end_a_list and _explains_every_number(paired, story)


def _is_left_behind(pairing: Pairing, story: Story) -> bool:
    """Later words turn to other data. The sentence that gives the model is still the set-up."""
    has_more = any(each.says("more-data") for each in story.after(pairing.span))
    end = max(pairing.span, pairing.model.span)
    return has_more or story.moves_on(end) or asks_anew(story, pairing.span)


def _windows(story: Story) -> set[Fraction]:
    return {size_of(each.term("t")) for each in story.cued("stretch-of-time")}


def _mixes_units(pairing: Pairing, story: Story) -> bool:
    """Waits in minutes, or counts in windows of two hours, do not estimate an hourly rate."""
    if pairing.model.family == "exponential":
        return len(time_units(story)) > 1
    is_plain_list = len(pairing.columns) == 1 and (pairing.size or len(pairing.observations) > _FEW)
    if pairing.model.family != "Poisson" or not is_plain_list:
        return False
    # "In five hours" may be the five counts themselves.
    return len(time_units(story)) > 1 or not _windows(story) <= {1, len(pairing.observations)}


def _explains_every_number(paired: Sequence[Pairing], story: Story) -> bool:
    """Each number in words, as far as the sentence after the data, is a part of some pairing."""
    terms = (term for each in paired for term in (each.model.density, *each.observations))
    used = {size_of(part) for term in terms for part in subterms(term)}
    explained = {1, 2, *used, *(whole - part for whole in used for part in used)}
    if paired[0].model.family == "Poisson":
        explained |= _windows(story)
    unread = story.after(paired[0].span)[1:]
    told = (each for each in story.sentences if each not in unread)
    numbers = (phrase.term("value") for each in told for phrase in each.cued("number-in-words"))
    return all(size_of(each) in explained for each in numbers)


def has_few_values(story: Story, unknowns: Sequence[Term]) -> bool:
    """The maximum over a list of values, or over whole numbers, is not found by calculus."""
    given = {each.last for each in story.statements if each.links and each.first in unknowns}
    if story.says("whole-parameter") or any(
        each.op == "set" or each.name in ("bb(Z)", "bb(N)") for each in filter(None, given)
    ):
        return True
    # Values that the question itself gives the parameter are those to choose from.
    told = takewhile(lambda each: not any(map(head_of, each.statements)), story.sentences[:-1])
    offered = {
        (each.first, each.last)
        for sentence in told
        for each in sentence.statements
        if each.first in unknowns and len(equal_sides(each)) > 1
    }
    return len(offered) > len({letter for letter, _ in offered})
