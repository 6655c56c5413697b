"""Levels of confidence and of significance."""

from __future__ import annotations

from fractions import Fraction

from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.statistics.quotes import number_in
from ptxcheck.meaning.statistics.story import Story
from ptxcheck.model.forms.inference import by_hand
from ptxcheck.model.term import ONE, TWO, Term, add, div, fn, num, sym
from ptxcheck.model.trees import exact_value

_HALF = Fraction(1, 2)
USUAL_LEVELS = [num(Fraction(each, 100)) for each in (95, 90, 99, 98)]


def _said(sentence: Sentence, cue: str) -> list[tuple[int, Fraction]]:
    found = []
    for phrase in sentence.cued(cue):
        value = exact_value(number_in(phrase, "level") or ONE) or Fraction(1)
        share = value / 100 if phrase.words("percent") else value
        found.extend([(phrase.found.start(), share)] if 0 < share < 1 else [])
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
    before = [level for start, level in own if offset is not None and start < offset]
    levels = before[-1:] or [
        level for _, level in own or [pair for each in said[::-1] for pair in each]
    ]
    return [
        num(each) for each in dict.fromkeys(levels or [1 - each for each in significances(story)])
    ]


def central(level: Term) -> Term:
    """The probability below the upper end of a central interval."""
    return div(add(ONE, level), TWO)


def normal_critical(level: Term) -> Term:
    return by_hand(fn("inverse_Phi", central(level)))
