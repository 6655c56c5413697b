"""Events and variables that are said to be independent or disjoint."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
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
from ptxcheck.model.chance import Kind, described, family_of, group, is_capital
from ptxcheck.model.source import Span
from ptxcheck.model.term import Term


@learns_from_sentence
def related_in_words(sentence: Sentence) -> Iterator[Fact]:
    for kind in (Kind.DISJOINT, Kind.INDEPENDENT) if sentence.statements else ():
        for phrase in sentence.cued(kind.value):
            subjects = subjects_listed([*phrase.statements("names"), *phrase.statements("others")])
            has_family = any(family_of(each) == each for each in subjects)
            if kind is Kind.INDEPENDENT:
                is_stated = (has_family or len(subjects) > 1) and not qualifies_independence(
                    sentence
                )
            else:
                is_stated = len(subjects) > 1 and not has_family
            if is_stated and all(map(is_capital, subjects)):
                yield _related(subjects, kind, phrase.span())


@learns_from_sentence
def related_in_symbols(sentence: Sentence) -> Iterator[Fact]:
    for statement in sentence.statements:
        match statement.term:
            case Term("rel", pair, "⊥") if all(map(is_capital, pair)):
                if not qualifies_independence(sentence):
                    yield _related(pair, Kind.INDEPENDENT, statement.span)
            case Term("rel", (Term("intersection", pair), Term("set", ())), "=") if len(pair) == 2:
                if sentence.scope.facts(ABOUT_CHANCE):
                    yield _related(pair, Kind.DISJOINT, statement.span)


def _related(subjects: Sequence[Term], kind: Kind, span: Span) -> Fact:
    """Events that were disjoint and are then independent are two cases of a question."""
    together = group(*subjects)
    return replace(detail_fact(together, kind, span), topic=described(together, Kind.INDEPENDENT))
