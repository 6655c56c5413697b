"""Levels of confidence and of significance."""

from __future__ import annotations

from fractions import Fraction
from itertools import chain

from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.statistics.quotes import number_in, size_of
from ptxcheck.meaning.statistics.story import Story
from ptxcheck.model.forms.inference import by_hand, quantile
from ptxcheck.model.term import ONE, TWO, Term, add, div, fn, num, sym
from ptxcheck.model.trees import exact_value

_HALF = Fraction(1, 2)
USUAL_LEVELS = [num(Fraction(each, 100)) for each in (95, 90, 99, 98)]


def _said(sentence: Sentence, cue: str) -> list[tuple[int, Fraction]]:
    """Each share that the cue gives, with its offset."""
    found = []
    for phrase in sentence.cued(cue):
        share = size_of(number_in(phrase, "level")) / (100 if phrase.words("percent") else 1)
        if 0 < share < 1:
            found.append((phrase.found.start(), share))
    return sorted(found)


def significances(story: Story) -> list[Fraction]:
    """The α of the newest sentence that gives one, or each if it gives several."""
    for sentence in reversed(story.sentences):
        named = (each.last for each in sentence.statements if each.first == sym("α") and each.last)
        values = [
            *(value for _, value in _said(sentence, "significance")),
            *map(exact_value, named),
        ]
        if found := [value for value in values if value and value < _HALF]:
            return list(dict.fromkeys(found))
    return []


def levels_at(story: Story, offset: int | None = None) -> list[Term]:
    """The level of confidence just before an offset of the last sentence, or else all so far."""
    said = [[pair for pair in _said(each, "level") if pair[1] >= _HALF] for each in story.sentences]
    own = said[-1] if said else []
    before = [pair for pair in own if offset is not None and pair[0] < offset]
    levels = [level for _, level in before[-1:] or own or chain(*reversed(said))]
    return list(map(num, dict.fromkeys(levels or [1 - each for each in significances(story)])))


def central(level: Term) -> Term:
    """The probability below the upper end of a central interval."""
    return div(add(ONE, level), TWO)


def critical_value(chance: Term, freedom: Term | None = None) -> Term:
    """Of Student's t, or of the normal distribution if there are no degrees of freedom."""
    return by_hand(fn("inverse_Phi", chance) if freedom is None else quantile("t", chance, freedom))
