"""A text on sequences calls one after another of them a_n."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.learners import learns_from_sentence
from ptxcheck.meaning.names import subject_of
from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.scope import FRESH, Fact
from ptxcheck.model.term import pred


@learns_from_sentence
def another_sequence(sentence: Sentence) -> Iterator[Fact]:
    """Once the prose turns to a sequence by its terms or its name, what was known of a_n lapses."""
    if not sentence.says("another-sequence"):
        return
    defined = (fact.definition.head for fact in sentence.scope.firm_formulas() if fact.definition)
    named = (statement.first for statement in sentence.statements if statement.first)
    members = (each for each in (*defined, *named) if each.op == "index")
    for letter in dict.fromkeys(map(subject_of, members)):
        yield Fact(pred(FRESH, letter), sentence.span)
