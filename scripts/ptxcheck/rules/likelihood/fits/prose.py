"""What a fit reports besides its estimates: its height, its curvature and its intervals."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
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
from ptxcheck.meaning.likelihood.setup import excusing
from ptxcheck.meaning.likelihood.written import defines_a_function
from ptxcheck.meaning.passage import Phrase, Sentence, Statement, Voice
from ptxcheck.meaning.statistics.quantities import spelling
from ptxcheck.meaning.statistics.quotes import Quote, numbers_in, quote_in, quote_of
from ptxcheck.meaning.statistics.story import story_of
from ptxcheck.meaning.statistics.topics import is_about
from ptxcheck.model.claim import Basis, Claim, Route
from ptxcheck.model.forms.inference import Precision, by_hand
from ptxcheck.model.forms.likelihood import Likelihood, curvature
from ptxcheck.model.goal import Equal
from ptxcheck.model.notation import likeliest, undress
from ptxcheck.model.term import EULER, TWO, Term, div, fn, mul, neg, num, power, sub
from ptxcheck.model.trees import letters
from ptxcheck.rules.likelihood.fits.claims import (
    HEIGHTS,
    Values,
    fit_claim,
    of_parameter,
    standard_error,
)
from ptxcheck.rules.likelihood.fits.matrices import matrix_claims
from ptxcheck.rules.likelihood.fits.wald import wald_intervals
from ptxcheck.rules.likelihood.routes import setups_at
from ptxcheck.rules.registry import sentence_rule


@sentence_rule("fit")
def fit(sentence: Sentence) -> Iterator[Claim]:
    r"""What is quoted from a fit agrees with a new fit of the same model to the same data.

    That is the maximized log-likelihood, the Hessian, standard errors, Wald intervals, AIC and BIC.
    A fit that does not converge, lies on a boundary or is not identified leaves them unchecked.

    Wrong:
        <p>The log-likelihood is <m>\ell(\lambda) = 25 \ln\lambda - 5\lambda</m>.
        A 90% Wald interval for <m>\lambda</m> is <m>(3.04, 6.96)</m>.</p>

    Right:
        <p>The log-likelihood is <m>\ell(\lambda) = 25 \ln\lambda - 5\lambda</m>.
        A 95% Wald interval for <m>\lambda</m> is <m>(3.04, 6.96)</m>.</p>
    """
    is_ours = is_about(sentence.frame, "about-likelihood") or any(
        map(_names_a_result, sentence.statements)
    )
    if not is_ours or sentence.frame.tag == "cell" or sentence.says("other-model"):
        return
    if sentence.voice == Voice.AUTHOR or not sentence.says("tentative"):
        named = (claim for each in sentence.statements for claim in _named(sentence, each))
        # With nothing to fit, such a value is one of the problem's givens.
        yield from (claim for claim in (*named, *_in_words(sentence)) if claim.routes)
    yield from wald_intervals(sentence)


def _names_a_result(statement: Statement) -> bool:
    name = statement.first
    return name is not None and bool(_score_named(name) or _estimates_in(head_of(statement)))


def _estimates_in(head: Head | None) -> list[Term]:
    """The parameters of `ℓ(â, b̂)`. Empty unless each argument is an estimate."""
    found = [each for part in head.arguments if (each := estimated_by(part))] if head else []
    return found if head and len(found) == len(head.arguments) else []


def _score_named(name: Term) -> str:
    spelt = spelling(name).replace("_", "").lower()
    return spelt if spelt in ("aic", "aicc", "bic") else ""


def _error_target(name: Term) -> list[Term] | None:
    """The θ of `SE(θ̂)` or `SE_θ`. Empty for a bare SE, and None for any other name."""
    label, *rest = name.args if name.op in ("call", "index") else (name,)
    if undress(label.name)[1].lower().replace(".", "") != "se" or len(rest) > 1:
        return None
    return [without_hats(each) for each in rest]


def _named(sentence: Sentence, statement: Statement) -> Iterator[Claim]:
    name, quote = statement.first and likeliest(statement.first), quote_of(statement)
    if name is None or quote is None:
        return
    if quote.term.op == "matrix":
        yield from matrix_claims(sentence, name, quote)
    elif not statement.chain.relations:
        return
    elif (targets := _error_target(name)) is not None:
        yield _error_claim(sentence, next(iter(targets), None), quote)
    elif score := _score_named(name):
        yield _height_claim(sentence, "score", quote, partial(_scores, score))
    elif name.name == "hat(ℓ)" or [each.name for each in name.args] == ["ℓ", "max"]:
        yield _height_claim(sentence, "log-likelihood", quote, lambda _: HEIGHTS)
    elif (head := head_of(statement)) and _estimates_in(head):
        yield _at_the_estimate(sentence, statement, head, quote)


def _in_words(sentence: Sentence) -> Iterator[Claim]:
    for phrase in sentence.cued("fitted-height"):
        if (quote := _unnamed(phrase, "value")) and not _tries_a_value(sentence):
            values = partial(_heights, bool(phrase.words("negative")))
            yield _height_claim(sentence, "log-likelihood", quote, values)
    for phrase in sentence.cued("fitted-score"):
        if quote := quote_in(phrase, "value"):
            yield _height_claim(sentence, "score", quote, partial(_scores, phrase.words("score")))
    for phrase in sentence.cued("scalar-information"):
        if (quote := quote_in(phrase, "value")) and quote.term.op != "matrix":
            information = of_parameter(None, lambda each: [neg(curvature(each, each))])
            yield fit_claim(setups_at(sentence), "information", (quote, information))
    for phrase in sentence.cued("fitted-error"):
        quotes = [_unnamed(each, "value") for each in numbers_in(phrase, "values")]
        targets = _targets_of_errors(phrase, len(quotes))
        for target, quote in zip(targets, quotes, strict=False):
            if quote and len(targets) == len(quotes):
                yield _error_claim(sentence, target, quote)


def _targets_of_errors(phrase: Phrase, count: int) -> Sequence[Term | None]:
    """Those that the phrase names. Several errors may go with the estimates just before them."""
    if named := phrase.statements("targets"):
        return [each.first and without_hats(each.first) for each in named]
    if count == 1:
        return [None]
    recent = (each for told in story_of(phrase.sentence).sentences[-2:] for each in told.statements)
    return list(dict.fromkeys(filter(None, (estimated_by(each.first) for each in recent))))


def _tries_a_value(sentence: Sentence) -> bool:
    """ "At p = 0.5, where the log-likelihood is ..." is not about the maximum."""
    unknowns = unknowns_in(story_of(sentence))
    return any(each.first in unknowns and each.links for each in sentence.statements)


def _unnamed(phrase: Phrase, slot: str) -> Quote | None:
    """A value that has a symbol is read by that symbol."""
    has_symbol = any(each.first and letters(each.first) for each in phrase.statements(slot))
    return None if has_symbol else quote_in(phrase, slot)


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
        replace(each, convicts=False) if each.is_scaled and each.basis == Basis.SETUP else each
        for each in setups_at(sentence)
    ]
    return fit_claim(setups, what, (quote, values))


def _error_claim(sentence: Sentence, target: Term | None, quote: Quote) -> Claim:
    """Unless the text works with curvature, a standard error may come from the sample variance."""
    setups, story = setups_at(sentence), story_of(sentence)
    bends = (head.order == 2 for each in story.statements if (head := head_of(each)))
    is_plain_sample = any(len(each.likelihood.columns) == 1 for each in setups)
    if is_plain_sample and not (story.says("by-curvature") or any(bends)):
        setups = excusing(setups)
    values = of_parameter(target, lambda each: [standard_error(each)])
    return fit_claim(setups, "standard error", (quote, values))


def _value_at_the_peak(head: Head, likelihood: Likelihood) -> list[Term]:
    targets = _estimates_in(head)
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
        routes += (Route(direct, Basis.PREVIOUS, convicts=False),)
    return replace(claim, routes=routes, exclusive=True)
