"""A letter that is used again, and so loses its law. A law in the same sentence is learnt later."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.chance.known import firm_law, is_poisson, lost_law, names_related
from ptxcheck.meaning.learners import learns_from_sentence
from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.scope import Fact
from ptxcheck.model.chance import is_capital
from ptxcheck.model.term import sym

_CHANGES = ("changing-the-model", "unexplained-measure")


@learns_from_sentence
def introduced_again(sentence: Sentence) -> Iterator[Fact]:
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
def in_another_case(sentence: Sentence) -> Iterator[Fact]:
    """Authors keep the letter of a Poisson count when they ask about another length of time.

    And a listed part that changes the set-up does so for the item that replies to it as well.
    """
    frame = sentence.frame
    if not sentence.scope.facts("~"):
        return
    is_new_window = sentence.says("stretch-of-time") and not sentence.says("introducing-variable")
    is_new_part = frame.within({"li"}) and any(map(sentence.says, _CHANGES))
    for fact in (frame.scope if is_new_part else sentence.scope).firm_facts("~"):
        name = fact.term.args[0]
        is_lost = is_new_part or (is_new_window and is_poisson(fact, sentence.scope))
        if is_lost and is_capital(name) and name not in names_related(sentence):
            yield lost_law(name, sentence.span)
