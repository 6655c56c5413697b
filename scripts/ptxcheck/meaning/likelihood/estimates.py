"""The estimates that a sentence states: under a hat, in words, or as a bare answer."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ptxcheck.meaning.likelihood.names import estimated_by, without_hats
from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Phrase, Sentence, Statement
from ptxcheck.meaning.statistics.quotes import (
    Quote,
    bare_reply,
    equal_sides,
    quote_in,
    quote_of,
    without_units,
)
from ptxcheck.meaning.statistics.story import story_of
from ptxcheck.meaning.statistics.topics import is_about
from ptxcheck.model.forms.inference import Precision
from ptxcheck.model.term import Term
from ptxcheck.model.trees import has_op, letters
from ptxcheck.prose.cue import has_cue


class StatedEstimate(NamedTuple):
    # None where the words do not say what is estimated.
    target: Term | None
    quote: Quote
    # The statement that gives it a hat. None if words call it the MLE.
    hatted: Statement | None = None


def estimates_in(sentence: Sentence) -> list[StatedEstimate]:
    hatted = [each for statement in sentence.statements for each in _hatted(statement)]
    if hatted or not is_about(sentence.frame, "about-likelihood"):
        return hatted
    return list(_unhatted(sentence))


def _hatted(statement: Statement) -> list[StatedEstimate]:
    """`θ̂ = 2`, or `(â, b̂) = (1, 2)`."""
    first = statement.first if statement.chain.relations else None
    names = first.args if first and first.op == "tuple" else (first,)
    targets = list(map(estimated_by, names))
    if not (targets and all(targets)) or has_cue("denying-estimate", statement.before):
        return []
    if len(targets) == 1:
        return [StatedEstimate(targets[0], each, statement) for each in _quotes(statement, 1)]
    quote = quote_of(statement)
    if quote is None or quote.term.op != "tuple" or len(quote.term.args) != len(targets):
        return []
    return [
        StatedEstimate(target, replace(quote, term=value, result=value), statement)
        for target, value in zip(targets, quote.term.args, strict=True)
    ]


def _unhatted(sentence: Sentence) -> Iterator[StatedEstimate]:
    for phrase in sentence.cued("mle-is"):
        yield from _in_words(phrase, phrase)
    if (reply := bare_reply(sentence)) and (asked := story_of(sentence).sentences[-2:-1]):
        for question in asked[0].cued("asks-mle"):
            yield from _in_words(reply, question)


def _in_words(giving: Phrase, naming: Phrase) -> Iterator[StatedEstimate]:
    """The value of one phrase, as the estimate of what the other names."""
    named = naming.term("target") or naming.term("named")
    target, statements = named and without_hats(named), giving.statements("value")
    if not statements and (quote := quote_in(giving, "value")):
        yield StatedEstimate(target, quote)
    for each in statements:
        if each.first and is_letter(each.first):
            # "The MLE is θ = 2" names its own target.
            yield from (StatedEstimate(without_hats(each.first), q) for q in _quotes(each, 1))
        elif len(statements) == 1:
            yield from (StatedEstimate(target, quote) for quote in _quotes(each, 0))


def _quotes(statement: Statement, start: int) -> Iterator[Quote]:
    """The general formula on the side at `start`, and the first number that the chain comes to."""
    for side in equal_sides(statement)[start : start + 1]:
        term = side.term and without_units(side.term)
        if term and letters(term) and not has_op(term, "call", "prob"):
            yield Quote(term, term, side.span, Precision.EXACT, f"{statement.span}")
    if quote := quote_of(statement):
        yield quote
