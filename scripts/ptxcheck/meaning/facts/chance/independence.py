"""Events and variables that are said to be independent, disjoint or a partition."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ptxcheck.meaning.chance.known import (
    ABOUT_CHANCE,
    detail_fact,
    qualifies_independence,
    subjects_listed,
)
from ptxcheck.meaning.learners import learns_from_sentence
from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.scope import Fact
from ptxcheck.model.chance import (
    Kind,
    described,
    family_of,
    group,
    is_capital,
)
from ptxcheck.model.term import Term


@learns_from_sentence
def independence(sentence: Sentence) -> Iterator[Fact]:
    if not sentence.statements:
        return
    kinds = {"disjoint": Kind.DISJOINT, "partition": Kind.PARTITION}
    if not qualifies_independence(sentence):
        kinds["independent"] = Kind.INDEPENDENT
    for cue, kind in kinds.items():
        for phrase in sentence.cued(cue):
            subjects = subjects_listed([*phrase.statements("names"), *phrase.statements("others")])
            is_family = any(family_of(each) == each for each in subjects)
            is_whole = kind is Kind.INDEPENDENT or not is_family
            if (
                subjects
                and is_whole
                and all(map(is_capital, subjects))
                and (subjects[1:] or is_family)
            ):
                fact = detail_fact(group(*subjects), kind, phrase.span())
                # Events that were disjoint and are then independent are two cases of a question.
                yield replace(fact, topic=described(group(*subjects), Kind.INDEPENDENT))
    for statement in sentence.statements:
        match statement.term:
            case Term("rel", pair, "⊥") if all(map(is_capital, pair)) and "independent" in kinds:
                yield detail_fact(group(*pair), Kind.INDEPENDENT, statement.span)
            case Term("rel", (Term("intersection", pair), Term("set", ())), "=") if len(pair) == 2:
                if sentence.scope.facts(ABOUT_CHANCE):
                    yield detail_fact(group(*pair), Kind.DISJOINT, statement.span)
