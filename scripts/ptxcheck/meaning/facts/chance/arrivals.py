"""The law of the number of arrivals in a window of time, from the rate of a Poisson process."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from ptxcheck.meaning.chance.known import (
    detail_fact,
    law_fact,
    meanings,
    names_related,
)
from ptxcheck.meaning.learners import learns_from_sentence
from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.scope import Fact
from ptxcheck.model.chance import Kind, is_capital, word
from ptxcheck.model.laws import law
from ptxcheck.model.term import ONE, mul, num

_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800}
_MONTHS = {"month": 1, "year": 12}


@learns_from_sentence
def arrivals(sentence: Sentence) -> Iterator[Fact]:
    if not sentence.says("poisson-process") and not sentence.scope.facts("~"):
        return
    if sentence.says("poisson-process"):
        yield detail_fact(word("poisson"), Kind.MEANS, sentence.span)
    elif "poisson" not in meanings(sentence.scope, firm=False):
        return
    # Once a section has Poisson processes, its examples give only a rate and a window.
    details = meanings(sentence.scope)
    rates = [
        (rate, word(p.words("unit")))
        for p in sentence.cued("arrival-rate")
        if (rate := p.term("value"))
    ]
    if rates:
        details["rate"] = rates[0] if len(rates) == 1 and "rate" not in details else ()
        yield detail_fact(word("rate"), Kind.MEANS, sentence.span, *details["rate"])
    written = names_related(sentence)
    for phrase in sentence.cued("counts-arrivals") if details.get("rate") else ():
        (rate, unit), name = details["rate"], phrase.term("name")
        ratio = _ratio(phrase.words("unit"), unit.name)
        if name and is_capital(name) and name not in written and ratio:
            mean = mul(rate, phrase.term("length") or ONE, num(ratio))
            yield law_fact(name, law("Poisson", mean).term, phrase.span())


def _ratio(unit: str, other: str) -> Fraction | None:
    scales = (scale for scale in (_SECONDS, _MONTHS) if unit in scale and other in scale)
    return next((Fraction(scale[unit], scale[other]) for scale in scales), None)
