"""Variables that are tied to a population in words: one member's value, and a sample's mean."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.chance.known import (
    detail_fact,
    earlier_sentences,
    firm_law,
    law_fact,
    meaning_facts,
    meanings,
    sole,
    without_clashes,
)
from ptxcheck.meaning.chance.laws_in_words import as_given, law_in_words, moments_in_words
from ptxcheck.meaning.learners import learns_from_sentence
from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.scope import Fact
from ptxcheck.model.chance import Kind, expect, is_capital, variance
from ptxcheck.model.term import Term, div, sym
from ptxcheck.prose.cue import has_cue

_SAMPLE_MEANS = (sym("bar(X)"), sym("bar(x)"))


@learns_from_sentence
def population(sentence: Sentence) -> Iterator[Fact]:
    if not sentence.says("about-populations"):
        return
    known = meanings(sentence.scope)
    told = without_clashes(dict(_details(sentence)), known)
    yield from meaning_facts(told, sentence.span)
    details = known | told
    if details.get("population"):
        for name in _members(sentence):
            yield law_fact(name, details["population"][0], sentence.span)
    if told and all(details.get(each) for each in ("population moments", "sample size")):
        (mean, spread), (size,) = details["population moments"], details["sample size"]
        for name in details.get("sample mean", _SAMPLE_MEANS):
            yield detail_fact(expect(name), Kind.GIVEN, sentence.span, mean)
            yield detail_fact(variance(name), Kind.GIVEN, sentence.span, div(spread, size))


def _details(sentence: Sentence) -> Iterator[tuple[str, tuple[Term, ...]]]:
    laws = [
        law_in_words(each) for each in sentence.cued("population-law") if not each.words("roughly")
    ]
    if laws:
        yield "population", sole(laws)
    for phrase in sentence.cued("population-moments"):
        moments, start = moments_in_words(phrase), phrase.found.start("rest")
        if not has_cue("of-a-sample", sentence.text[:start]):
            labels = [each for each in sentence.cued("parameter") if each.found.start() >= start]
            is_one = "mean" in moments and len(moments) == len(labels) == 2
            is_one &= not any(s.says("population-moments") for s in earlier_sentences(sentence))
            values = tuple(as_given(_SAMPLE_MEANS[0], *each)[1] for each in moments.items())
            yield "population moments", values if is_one else ()
    sizes = {size for phrase in sentence.cued("sample-size") if (size := phrase.term("count"))}
    if sizes:
        yield "sample size", sole(sizes)
    for phrase in sentence.cued("sample-mean"):
        name = phrase.statements("name")[0].term
        yield "sample mean", (name,) if name and is_letter(name) else ()


def _members(sentence: Sentence) -> Iterator[Term]:
    """The X of "let X be the height of a student"."""
    for phrase in sentence.cued("one-of-population"):
        name = phrase.term("name")
        is_of_several = has_cue("aggregate", sentence.text[phrase.found.start("what") :])
        if name and is_capital(name) and not is_of_several and not firm_law(sentence.scope, name):
            yield name
