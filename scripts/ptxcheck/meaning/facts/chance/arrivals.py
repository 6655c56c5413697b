"""The law of the number of arrivals in a window of time, from the rate of a Poisson process."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from ptxcheck.meaning.chance.known import (
    Details,
    detail_fact,
    earlier_sentences,
    law_fact,
    meaning_facts,
    meanings,
    names_related,
    without_clashes,
)
from ptxcheck.meaning.learners import learns_from_sentence
from ptxcheck.meaning.passage import Phrase, Sentence
from ptxcheck.meaning.scope import Fact
from ptxcheck.meaning.statistics.wording import roots
from ptxcheck.model.chance import Kind, is_capital, word
from ptxcheck.model.laws import law
from ptxcheck.model.term import ONE, Term, div, mul, num
from ptxcheck.prose.units import unit_named, unit_ratio

_HALF = num(Fraction(1, 2))


@learns_from_sentence
def arrivals(sentence: Sentence) -> Iterator[Fact]:
    if not sentence.says("poisson-process") and not sentence.scope.facts("~"):
        return
    if sentence.says("poisson-process"):
        yield detail_fact(word("poisson"), Kind.MEANS, sentence.span)
    elif "poisson" not in meanings(sentence.scope, firm=False):
        return
    # Once a section has Poisson processes, its examples give only a rate and a window.
    known, told = meanings(sentence.scope), _details(sentence)
    merged = without_clashes(told, known)
    yield from meaning_facts(merged, sentence.span)
    details, written = known | merged, names_related(sentence)
    if not details.get("rate") or "some" in details:
        return
    for phrase in sentence.cued("counts-arrivals"):
        name = phrase.term("name")
        # A window that the phrase leaves unsaid is the problem's only one.
        window = told.get("window") or (None if phrase.words("windowed") else details.get("window"))
        is_free = name not in written and _counts_all(phrase)
        if window and name and is_capital(name) and is_free:
            (rate, unit), (length, its_unit) = details["rate"], window
            if ratio := unit_ratio(its_unit.name, unit.name):
                mean = mul(rate, length, num(ratio))
                yield law_fact(name, law("Poisson", mean).term, phrase.span())


def _counts_all(phrase: Phrase) -> bool:
    """What it counts has been spoken of. The girls among the births have another rate."""
    before = [each.text for each in earlier_sentences(phrase.sentence)]
    told = " ".join([*before, phrase.sentence.text[: phrase.found.start()], "event arrival"])
    return set(roots(phrase.words("what"))) <= set(roots(told))


def _details(sentence: Sentence) -> Details:
    """The rate and the window, each as a number and a unit, and whether only some are counted."""
    told: Details = {"some": ()} if sentence.says("only-some") else {}
    for name, cue in (("rate", "arrival-rate"), ("window", "window")):
        if found := set(map(_measure, sentence.cued(cue))):
            told[name] = found.pop() if len(found) == 1 else ()
    return told


def _measure(phrase: Phrase) -> tuple[Term, ...]:
    size = phrase.term("value") if phrase.words("value") else _HALF if phrase.words("half") else ONE
    if size is None or phrase.words("more"):
        return ()
    per = phrase.term("per")
    return div(size, per) if per else size, word(unit_named(phrase.words("unit")))
