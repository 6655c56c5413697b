"""A variable that is introduced again.

Learners run in the order of their files, so a law from the same sentence comes after this.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ptxcheck.meaning.chance.known import firm_law, law_fact
from ptxcheck.meaning.learners import learns_from_sentence
from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.scope import Fact
from ptxcheck.model.chance import Kind
from ptxcheck.model.laws import laws_named
from ptxcheck.model.term import pred, sym


@learns_from_sentence
def introduced_afresh(sentence: Sentence) -> Iterator[Fact]:
    """After "let X be ...", X no longer has its old law, whether or not a new one is understood."""
    written = {statement.first for statement in sentence.statements if statement.chain.relations}
    for phrase in sentence.cued("introducing-variable") if sentence.statements else ():
        name = phrase.term("name")
        # Nor is a Z that is described in other words the standard normal.
        is_other_z = name == sym("Z") and not sentence.says("about-normal")
        if name and name not in written and (is_other_z or firm_law(sentence.scope, name)):
            yield law_fact(name, pred(Kind.UNKNOWN.value), phrase.span())


@learns_from_sentence
def unsettled_by_a_question(sentence: Sentence) -> Iterator[Fact]:
    """A listed part may change the set-up for its reply, and a count's window may be another."""
    is_changed = sentence.frame.within({"li"}) and sentence.says("changing-the-model")
    has_window = sentence.says("stretch-of-time") and not sentence.says("introducing-variable")
    written = {statement.first for statement in sentence.statements if statement.chain.relations}
    for fact in sentence.scope.facts("~") if is_changed or has_window else ():
        name, description = fact.term.args
        if name in written or fact != firm_law(replace(sentence.scope, horizon=0), name):
            continue
        laws = laws_named(description, sentence.scope.conventions)
        is_a_count = (
            sentence.scope.is_firm(fact) and laws and laws[0].distribution.name == "Poisson"
        )
        if is_a_count or (is_changed and fact.serial >= sentence.frame.scope.horizon):
            yield law_fact(name, pred(Kind.UNKNOWN.value), sentence.span)
