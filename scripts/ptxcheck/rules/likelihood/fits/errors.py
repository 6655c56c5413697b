"""Standard errors and the observed information, from the curvature at the maximum."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ptxcheck.meaning.likelihood.names import estimated_by, head_of, without_hats
from ptxcheck.meaning.likelihood.setups import excusing
from ptxcheck.meaning.passage import Phrase, Sentence, Statement
from ptxcheck.meaning.statistics.quotes import Quote, numbers_in, quote_in, quote_of
from ptxcheck.meaning.statistics.story import Story, story_of
from ptxcheck.model.claim import Claim
from ptxcheck.model.forms.likelihood import curvature
from ptxcheck.model.notation import likeliest, undress
from ptxcheck.model.term import Term, neg
from ptxcheck.rules.likelihood.fits.claims import (
    fit_claim,
    of_parameter,
    standard_error,
    unnamed_quote,
)
from ptxcheck.rules.likelihood.routes import setups_at


class StatedError(NamedTuple):
    # None where the text does not say of which parameter it is.
    target: Term | None
    quote: Quote


def error_claims(sentence: Sentence) -> Iterator[Claim]:
    for each in errors_in(sentence):
        yield _error_claim(sentence, each)
    for phrase in sentence.cued("scalar-information"):
        if (quote := quote_in(phrase, "value")) and quote.term.op != "matrix":
            information = of_parameter(None, lambda each: [neg(curvature(each, each))])
            yield fit_claim(setups_at(sentence), "information", (quote, information))


def errors_in(sentence: Sentence) -> Iterator[StatedError]:
    yield from filter(None, map(_by_symbol, sentence.statements))
    for phrase in sentence.cued("fitted-error"):
        quotes = [unnamed_quote(each, "value") for each in numbers_in(phrase, "values")]
        targets = _targets_of_errors(phrase, len(quotes))
        if len(targets) == len(quotes):
            pairs = zip(targets, quotes, strict=True)
            yield from (StatedError(target, quote) for target, quote in pairs if quote)


def _by_symbol(statement: Statement) -> StatedError | None:
    """`SE(θ̂)`, `SE_θ` or a bare SE."""
    if statement.first is None or not statement.chain.relations:
        return None
    name = likeliest(statement.first)
    label, *rest = name.args if name.op in ("call", "index") else (name,)
    is_error = undress(label.name)[1].lower().replace(".", "") == "se" and len(rest) <= 1
    quote = quote_of(statement) if is_error else None
    return StatedError(without_hats(rest[0]) if rest else None, quote) if quote else None


def _targets_of_errors(phrase: Phrase, count: int) -> Sequence[Term | None]:
    """Those that the phrase names. Several errors may go with the estimates just before them."""
    if named := phrase.statements("targets"):
        return [each.first and without_hats(each.first) for each in named]
    if count == 1:
        return [None]
    recent = (each for told in story_of(phrase.sentence).sentences[-2:] for each in told.statements)
    return list(dict.fromkeys(filter(None, (estimated_by(each.first) for each in recent))))


def _error_claim(sentence: Sentence, stated: StatedError) -> Claim:
    """Unless the text works with curvature, a standard error may come from the sample variance."""
    setups = setups_at(sentence)
    is_plain_sample = any(len(each.likelihood.columns) == 1 for each in setups)
    if is_plain_sample and not uses_curvature(story_of(sentence)):
        setups = excusing(setups)
    values = of_parameter(stated.target, lambda each: [standard_error(each)])
    return fit_claim(setups, "standard error", (stated.quote, values))


def uses_curvature(story: Story) -> bool:
    heads = filter(None, map(head_of, story.statements))
    return story.says("by-curvature") or any(each.order == 2 for each in heads)
