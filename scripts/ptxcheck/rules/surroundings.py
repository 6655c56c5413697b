"""Doubts that come from where a claim stands and where its facts stand, whatever its rule."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ptxcheck.meaning.names import subject_of
from ptxcheck.meaning.passage import REPLIES, Sentence, Statement, Voice
from ptxcheck.meaning.scope import Fact, Scope
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.doubt import Cause, Doubt
from ptxcheck.model.goal import Definition, context_of
from ptxcheck.model.term import Term


def with_surroundings(claim: Claim, sentence: Sentence) -> Claim:
    if not claim.routes or claim.has(Cause.NOT_ASSERTED):
        return claim
    begun = (each for each in reversed(sentence.statements) if each.span.start <= claim.span.start)
    statement = next(begun, None)
    routes = tuple(_with_origins(route, sentence, statement) for route in claim.routes)
    return replace(claim, routes=routes, doubts=(*claim.doubts, *_of_voice(sentence)))


def _of_voice(sentence: Sentence) -> Iterator[Doubt]:
    """Options, exercises and questions show in the markup and the punctuation of any language."""
    frame = sentence.frame
    if frame.within(REPLIES):
        return
    if sentence.voice is not Voice.AUTHOR:
        yield Doubt(Cause.IN_A_QUESTION, frame.block.span)
    item = frame.within({"li"})
    if item and item.parent and not any(map(str.isalpha, item.text)):
        yield Doubt(Cause.LISTED, item.parent.block.span)
    later = frame.items[frame.items.index(sentence) :][:2]
    if asking := next((s for s in later if isinstance(s, Sentence) and s.text.endswith("?")), None):
        yield Doubt(Cause.QUESTIONED, asking.span)


def _with_origins(route: Route, sentence: Sentence, statement: Statement | None) -> Route:
    """A definition from outside the claim's own sentence may have lapsed."""
    if not route.is_stated or not (definitions := context_of(route.goal).definitions):
        return route
    scope = statement.scope if statement else sentence.scope
    doubts: list[Doubt] = []
    for definition in definitions:
        facts = scope.definitions(subject_of(definition.head))
        fact = next((each for each in facts if definition in (each.definition, each.result)), None)
        if fact is None or fact.hinted:
            continue
        if rival := next((each for each in facts if _rivals(each, fact, scope)), None):
            doubts.append(Doubt(Cause.RIVAL_FACT, rival.span))
        if not sentence.span.contains(fact.span):
            doubts.append(Doubt(Cause.STALE_FACT, fact.span))
    return replace(route, doubts=tuple(doubts))


def _rivals(other: Fact, fact: Fact, scope: Scope) -> bool:
    """The same problem gives the same name another meaning."""
    mine, theirs = fact.definition, other.definition
    if mine is None or theirs is None or other.derived or other.serial < scope.horizon:
        return False
    return _name(mine) == _name(theirs) and mine.body != theirs.body


def _name(definition: Definition) -> Term:
    head = definition.head
    return head.args[0] if head.op == "call" and definition.parameters else head
