"""What the text shows of itself: that it is about chance, and how it writes and works."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.chance.known import (
    ABOUT_CHANCE,
    detail_fact,
    is_about_chance,
    law_fact,
    names_related,
    text_before,
)
from ptxcheck.meaning.chance.laws_in_words import normal_spread
from ptxcheck.meaning.learners import learns_from_sentence, learns_from_statement
from ptxcheck.meaning.passage import Sentence, Statement
from ptxcheck.meaning.scope import Fact
from ptxcheck.model.chance import CORRECTION, NORMAL_SPREAD, Kind
from ptxcheck.model.laws import law, laws_named
from ptxcheck.model.term import ONE, ZERO, pred, sym
from ptxcheck.model.trees import letters
from ptxcheck.prose.cue import has_cue

_Z = sym("Z")


@learns_from_sentence
def subject_matter(sentence: Sentence) -> Iterator[Fact]:
    scope = sentence.scope
    if scope.facts(ABOUT_CHANCE):
        return
    named = (s.last for s in sentence.statements if s.last and s.term and s.term.name == "~")
    if is_about_chance(scope, sentence.text) or any(
        laws_named(each, scope.conventions) for each in named
    ):
        yield Fact(pred(ABOUT_CHANCE), sentence.span, stated=False)


@learns_from_sentence
def standard_normal(sentence: Sentence) -> Iterator[Fact]:
    """Among words on the normal, a Z that is only compared with numbers is the standard one."""
    firsts = (each.first for each in sentence.statements)
    events = [first.args[0] for first in firsts if first and first.op == "prob"]
    if not any(letters(event) == {_Z} for event in events):
        return
    scope = sentence.scope
    is_taken = scope.firm_definitions(_Z) or _Z in names_related(sentence)
    is_taken = is_taken or any(_Z in letters(fact.term.args[0]) for fact in scope.firm_facts("~"))
    if not is_taken and has_cue("about-z", f"{text_before(sentence.frame)} {sentence.text}"):
        yield law_fact(_Z, law("normal", ZERO, ONE).term, sentence.span)


@learns_from_sentence
def continuity_correction(sentence: Sentence) -> Iterator[Fact]:
    if sentence.says("without-correction"):
        yield detail_fact(CORRECTION, Kind.CONVENTION, sentence.span)
    elif sentence.says("with-correction"):
        yield detail_fact(CORRECTION, Kind.CONVENTION, sentence.span, ONE)


@learns_from_statement
def spread_convention(statement: Statement) -> Iterator[Fact]:
    is_a_pair = statement.last and statement.last.op == "call" and len(statement.last.args) == 3
    if is_a_pair and (shown := normal_spread(statement)):
        yield detail_fact(NORMAL_SPREAD, Kind.CONVENTION, statement.span, sym(shown))
