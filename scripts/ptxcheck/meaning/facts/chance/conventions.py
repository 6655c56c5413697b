"""What the text shows of itself: that it is about chance, and how it writes and works."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.chance.known import (
    ABOUT_CHANCE,
    detail_fact,
)
from ptxcheck.meaning.learners import learns_from_sentence, learns_from_statement
from ptxcheck.meaning.passage import Sentence, Statement
from ptxcheck.meaning.scope import Fact
from ptxcheck.model.chance import (
    CORRECTION,
    NORMAL_SPREAD,
    Kind,
)
from ptxcheck.model.laws import laws_named, spread_shown
from ptxcheck.model.term import ONE, Term, pred, sym
from ptxcheck.model.trees import letters


@learns_from_sentence
def subject_matter(sentence: Sentence) -> Iterator[Fact]:
    if sentence.scope.facts(ABOUT_CHANCE):
        return
    named = (s.last for s in sentence.statements if s.last and s.term and s.term.name == "~")
    if sentence.says("about-chance") or any(
        laws_named(n, sentence.scope.conventions) for n in named
    ):
        yield Fact(pred(ABOUT_CHANCE), sentence.span, stated=False)


@learns_from_sentence
def continuity_correction(sentence: Sentence) -> Iterator[Fact]:
    if "correct" not in sentence.text:
        return
    if sentence.says("without-correction"):
        yield detail_fact(CORRECTION, Kind.CONVENTION, sentence.span)
    elif sentence.says("with-correction"):
        yield detail_fact(CORRECTION, Kind.CONVENTION, sentence.span, ONE)


@learns_from_statement
def spread_convention(statement: Statement) -> Iterator[Fact]:
    """Whoever writes N(μ, σ) means a standard deviation by the 9 of N(50, 9)."""
    match statement.last:
        case Term("call", (_, _, second)) as written if sym("σ") in letters(second):
            laws = laws_named(written, statement.scope.conventions)
            if laws and laws[0].distribution.name == "normal" and (shown := spread_shown(second)):
                yield detail_fact(NORMAL_SPREAD, Kind.CONVENTION, statement.span, sym(shown))
