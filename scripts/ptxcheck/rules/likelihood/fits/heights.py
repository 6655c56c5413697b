"""The height of a fitted likelihood, and what follows from it: AIC, AICc and BIC."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from ptxcheck.meaning.context import context_for
from ptxcheck.meaning.likelihood.names import (
    Head,
    estimated_by,
    head_of,
    unknowns_in,
    unsquared,
    without_hats,
)
from ptxcheck.meaning.likelihood.written import defines_a_function
from ptxcheck.meaning.passage import Sentence, Statement
from ptxcheck.meaning.statistics.quantities import spelling
from ptxcheck.meaning.statistics.quotes import Quote, quote_in, quote_of
from ptxcheck.meaning.statistics.story import story_of
from ptxcheck.model.claim import Basis, Claim, Origin, guess
from ptxcheck.model.forms.inference import Precision, by_hand
from ptxcheck.model.forms.likelihood import Likelihood, curvature
from ptxcheck.model.goal import Equal
from ptxcheck.model.notation import likeliest
from ptxcheck.model.term import EULER, TWO, Term, div, fn, mul, neg, num, power, sub
from ptxcheck.rules.likelihood.fits.claims import HEIGHTS, Values, fit_claim, unnamed_quote
from ptxcheck.rules.likelihood.routes import minding_the_wording, setups_at

_SCORES = ("aic", "aicc", "bic")
_MAXIMA = ("hat(ℓ)", "ℓmax")


def height_claims(sentence: Sentence) -> Iterable[Claim]:
    """A second height or score may be another model's, so its wording counts."""
    claims = list(_claims(sentence))
    if not claims or _tries_a_value(sentence):
        return []
    names = {_name(each) for each in sentence.statements if names_a_height(each)}
    earlier = (each for told in story_of(sentence).sentences[:-1] for each in told.statements)
    is_second = any(_name(each) in names and quote_of(each) for each in earlier)
    return minding_the_wording(sentence, claims) if is_second else claims


def _claims(sentence: Sentence) -> Iterator[Claim]:
    for statement in sentence.statements:
        quote = quote_of(statement) if names_a_height(statement) else None
        if quote and quote.term.op != "matrix":
            yield _named(sentence, statement, quote)
    for phrase in sentence.cued("fitted-height"):
        if quote := unnamed_quote(phrase, "value"):
            values = partial(_heights, bool(phrase.words("negative")))
            yield _height_claim(sentence, "log-likelihood", quote, values)
    for phrase in sentence.cued("fitted-score"):
        if quote := quote_in(phrase, "value"):
            yield _height_claim(sentence, "score", quote, partial(_scores, phrase.words("score")))


def names_a_height(statement: Statement) -> bool:
    if not statement.chain.relations:
        return False
    return _name(statement) in (*_SCORES, *_MAXIMA) or _head_at_the_peak(statement) is not None


def _name(statement: Statement) -> str:
    return spelling(statement.first).replace("_", "").lower() if statement.first else ""


def _head_at_the_peak(statement: Statement) -> Head | None:
    """`ℓ(â, b̂)`, where each argument is an estimate."""
    head = head_of(statement)
    return head if head and all(map(estimated_by, head.arguments)) else None


def _named(sentence: Sentence, statement: Statement, quote: Quote) -> Claim:
    if head := _head_at_the_peak(statement):
        return _at_the_estimate(sentence, statement, head, quote)
    if _name(statement) in _SCORES:
        return _height_claim(sentence, "score", quote, partial(_scores, _name(statement)))
    return _height_claim(sentence, "log-likelihood", quote, lambda _: HEIGHTS)


def _tries_a_value(sentence: Sentence) -> bool:
    """ "At p = 0.5, where the log-likelihood is ..." is not about the maximum."""
    unknowns = unknowns_in(story_of(sentence))
    is_set = any(each.first in unknowns and quote_of(each) for each in sentence.statements)
    return is_set and not sentence.says("mle-is")


def _heights(is_negated: bool, likelihood: Likelihood) -> list[Term]:
    return [neg(each) if is_negated else each for each in HEIGHTS]


def _scores(name: str, likelihood: Likelihood) -> list[Term]:
    count, rows = len(likelihood.parameters), len(likelihood.rows)
    penalty = num(2 * count)
    if name != "aic" and rows <= count + 1:
        return []
    if name == "bic":
        penalty = mul(num(count), fn("ln", num(rows)))
    if name == "aicc":
        penalty = div(num(2 * count * rows), num(rows - count - 1))
    return [sub(penalty, mul(TWO, by_hand(height))) for height in HEIGHTS]


def _height_claim(sentence: Sentence, what: str, quote: Quote, values: Values) -> Claim:
    """A likelihood that is known only up to a constant has no known height."""
    setups = [
        replace(each, origin=Origin.GUESSED)
        if each.is_scaled and each.basis == Basis.SETUP
        else each
        for each in setups_at(sentence)
    ]
    return fit_claim(setups, what, (quote, values))


def _value_at_the_peak(head: Head, likelihood: Likelihood) -> list[Term]:
    targets = list(map(without_hats, head.arguments))
    if set(map(unsquared, targets)) != set(likelihood.letters):
        return []
    if not head.order:
        return [head.signed(each) if head.logarithmic else power(EULER, each) for each in HEIGHTS]
    along = head.along or targets[0]
    is_curvature = head.order == 2 and head.logarithmic and along in likelihood.letters
    return [head.signed(curvature(along, along))] if is_curvature else []


def _at_the_estimate(sentence: Sentence, statement: Statement, head: Head, quote: Quote) -> Claim:
    """`ℓ(θ̂)`, `ℓ''(θ̂)` or `L(θ̂)`, at the true maximum or at the estimate as it was printed."""
    claim = _height_claim(sentence, "value", quote, partial(_value_at_the_peak, head))
    routes = claim.routes
    if routes and statement.first and defines_a_function(statement):
        name = likeliest(statement.first)
        context = context_for(statement.scope, name)
        direct = Equal(name, quote.term, context, quote.precision is not Precision.EXACT)
        routes += (guess(direct, Basis.PREVIOUS),)
    return replace(claim, routes=routes, exclusive=True)
