"""The givens of a cited problem that hold in the one that cites it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ptxcheck.meaning.scope import Fact
from ptxcheck.meaning.statistics import givens
from ptxcheck.meaning.statistics.givens import Given
from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.prose.cue import has_cue


def cited_givens(cited: Sequence[Fact], own: Sequence[Fact]) -> Iterator[Fact]:
    """Its model and data, where the citing text has none or adds to them; not its question."""
    rivals = [fact.reading for fact in own if isinstance(fact.reading, Given)]
    if any(isinstance(e, givens.Wording) and has_cue("adding-data", e.text) for e in rivals):
        rivals = [each for each in rivals if not isinstance(each, givens.DATA)]
    for fact in cited:
        given = fact.reading
        if not isinstance(given, Given) or _is_asked(given):
            continue
        if not any(_displaces(rival, given) for rival in rivals):
            yield replace(fact, reading=replace(given, cited_at=fact.cited_at))


def tells_model_or_data(fact: Fact) -> bool:
    return isinstance(fact.reading, (*givens.DATA, givens.Modelled))


def _is_asked(given: Given) -> bool:
    match given:
        case givens.Wording(text=text):
            return has_cue("posing-a-question", text)
        case givens.Quoted(quantity=quantity):
            return quantity in (Quantity.LEVEL, Quantity.ALPHA)
    return isinstance(given, givens.Condition) and bool(given.label)


def _displaces(own: Given, cited: Given) -> bool:
    if isinstance(own, givens.DATA):
        return isinstance(cited, (*givens.DATA, givens.Quoted, givens.Stretch))
    if isinstance(own, givens.Quoted):
        return isinstance(cited, givens.Quoted) and own.quantity is cited.quantity
    is_a_law = isinstance(own, givens.Modelled | givens.Belief | givens.Joint)
    return is_a_law and type(own) is type(cited)
