"""Words that end a variable's law or take it up again. One from the same sentence comes later."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ptxcheck.meaning.chance.known import firm_law, is_poisson, lost_law, names_related
from ptxcheck.meaning.learners import learns_from_sentence
from ptxcheck.meaning.passage import EXAMPLES, Frame, Sentence
from ptxcheck.meaning.scope import Fact
from ptxcheck.model.term import sym

_CHANGES = ("changing-the-model", "new-circumstance", "unexplained-measure")


@learns_from_sentence
def introduced_afresh(sentence: Sentence) -> Iterator[Fact]:
    """After "let X be ...", X no longer has its old law, whether or not a new one is understood."""
    for phrase in sentence.cued("introducing-variable") if sentence.statements else ():
        name = phrase.term("name")
        if name is None or name in names_related(sentence):
            continue
        # Nor is a Z that is described in other words the standard normal.
        if firm_law(sentence.scope, name) or (
            name == sym("Z") and not sentence.says("about-normal")
        ):
            yield lost_law(name, phrase.span())


@learns_from_sentence
def changed_in_one_part(sentence: Sentence) -> Iterator[Fact]:
    """A listed part that changes the set-up does so for the item that replies to it as well."""
    if sentence.scope.facts("~") and sentence.frame.within({"li"}):
        for fact in _laws(sentence) if any(map(sentence.says, _CHANGES)) else ():
            if fact.serial >= sentence.frame.scope.horizon:
                yield lost_law(fact.term.args[0], sentence.span)


@learns_from_sentence
def counted_in_another_window(sentence: Sentence) -> Iterator[Fact]:
    """Authors keep the letter of a Poisson count when they ask about another length of time."""
    scope = sentence.scope
    if not scope.firm_facts("~") or not sentence.says("stretch-of-time"):
        return
    for fact in () if sentence.says("introducing-variable") else _laws(sentence):
        if scope.is_firm(fact) and is_poisson(fact, scope):
            yield lost_law(fact.term.args[0], sentence.span)


def _laws(sentence: Sentence) -> Iterator[Fact]:
    """Each variable's latest law, though left behind, unless the sentence gives it another."""
    scope, written = replace(sentence.scope, horizon=0), names_related(sentence)
    for fact in scope.facts("~"):
        name = fact.term.args[0]
        if name not in written and fact == firm_law(scope, name):
            yield fact


@learns_from_sentence
def continued_example(sentence: Sentence) -> Iterator[Fact]:
    """An example that says that it carries on from the one before has that one's model."""
    if not sentence.scope.facts("~") or not sentence.says("continuing"):
        return
    own = sentence.frame.within(EXAMPLES)
    siblings = own.parent.items if own and own.parent else []
    earlier = [each for each in siblings if isinstance(each, Frame) and each.tag in EXAMPLES]
    written = names_related(sentence)
    for previous in earlier[-1:] if not sentence.says("with-a-change") else ():
        for fact in previous.closing.since(previous.scope):
            if fact.kind == "~" and fact.stated and fact.term.args[0] not in written:
                yield fact
