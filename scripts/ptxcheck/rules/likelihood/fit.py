"""What a fit reports besides its estimates: its height, its curvature and its intervals."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import permutations, product

from ptxcheck.meaning.context import context_for
from ptxcheck.meaning.likelihood.names import head_named, head_of, without_hats
from ptxcheck.meaning.likelihood.setups import Setup, setups_at
from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.statistics.givens import Condition, Quoted
from ptxcheck.meaning.statistics.problem import problem_at
from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.meaning.statistics.quotes import Interval, Quote, exactly, intervals_in
from ptxcheck.meaning.statistics.wording import is_accounted_for, is_understood
from ptxcheck.model.claim import Basis, Claim, guess
from ptxcheck.model.forms.inference import Precision, by_hand, central, critical_value
from ptxcheck.model.forms.likelihood import (
    BARE_MAXIMUM,
    MAXIMUM,
    Fitted,
    Likelihood,
    covariance,
    curvature,
)
from ptxcheck.model.goal import Equal, Every, Goal, Some
from ptxcheck.model.notation import likeliest
from ptxcheck.model.term import EULER, TWO, Term, add, fn, mul, num, power, sub, sym, unsquared
from ptxcheck.model.trees import substitute
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.inference.claims import is_reporting, reported
from ptxcheck.rules.inference.procedures import levels_at
from ptxcheck.rules.likelihood.claims import with_routes
from ptxcheck.rules.registry import sentence_rule

_HEIGHTS = (MAXIMUM, BARE_MAXIMUM)
_MATRICES = (Quantity.HESSIAN, Quantity.INFORMATION, Quantity.COVARIANCE)
_OF_THE_HEIGHT = (Quantity.HEIGHT, Quantity.AIC, Quantity.BIC, Quantity.AT_THE_PEAK)
_MOST_REORDERED = 3
_STEPS: tuple[Callable[[Term, Term], Term], ...] = (sub, add)


@sentence_rule("fit")
def fit(sentence: Sentence) -> Iterator[Claim]:
    r"""What is quoted from a fit agrees with a new fit of the same model to the same data.

    That is the maximized log-likelihood, the Hessian, standard errors, Wald intervals, AIC, BIC
    and −2 ln Λ. A fit that does not converge, lies on a boundary or is not identified leaves them
    unchecked.

    Wrong:
        <p>The log-likelihood is <m>\ell(\lambda) = 25 \ln\lambda - 5\lambda</m>.
        A 90% Wald interval for <m>\lambda</m> is <m>(3.04, 6.96)</m>.</p>

    Right:
        <p>The log-likelihood is <m>\ell(\lambda) = 25 \ln\lambda - 5\lambda</m>.
        A 95% Wald interval for <m>\lambda</m> is <m>(3.04, 6.96)</m>.</p>
    """
    if not is_reporting(sentence) or sentence.says("other-model"):
        return
    problem = problem_at(sentence)
    # Unless the text works with curvature, a standard error may come from the sample variance.
    heads = filter(None, map(head_of, problem.statements))
    is_curved = problem.says("by-curvature") or any(each.order == 2 for each in heads)
    for each in reported(sentence, (*_MATRICES, *_OF_THE_HEIGHT, Quantity.ERROR)):
        if each.quantity is not Quantity.ERROR or sentence.frame.section.says("about-likelihood"):
            yield from _claims(sentence, each, is_curved)
    nulls = [each.term.args for each in problem.all(Condition) if each.label == "H_0"]
    for each in reported(sentence, [Quantity.STATISTIC]):
        if each.name.startswith("-2l") and len(nulls) == 1 and (quote := each.quote.final):
            claim = Claim("fit", quote.span, "the likelihood ratio is another", slip=quote.slip)
            goal = partial(_deviance, nulls[0][0], nulls[0][1], quote)
            setups = setups_at(sentence, nulls[0][:1])
            claim = with_routes(claim, problem, setups, goal, is_sure=is_accounted_for(problem))
            yield from [claim] if claim.routes else ()
    if sentence.says("wald") or (is_curved and not problem.says("other-interval")):
        for interval in intervals_in(sentence):
            yield from _wald_claims(sentence, interval)


def _claims(sentence: Sentence, quoted: Quoted, is_curved: bool) -> Iterator[Claim]:
    """With nothing to fit, the value is one of the problem's givens."""
    quote, message = quoted.quote, f"a fit of the model gives another {quoted.quantity}"
    setups = setups_at(sentence)
    if quoted.quantity is Quantity.ERROR and not is_curved:
        setups = [each.guessed() if len(each.likelihood.columns) == 1 else each for each in setups]
    is_sure = is_understood(sentence, quote.span, quoted)
    claim = Claim("fit", quote.span, message, slip=quote.slip)
    claim = with_routes(
        claim, problem_at(sentence), setups, partial(fitted, quoted), is_sure=is_sure
    )
    if claim.routes and quoted.quantity is Quantity.AT_THE_PEAK and quoted.symbol:
        # `ℓ(θ̂)` may also be worked out at the estimate as it was printed.
        name, is_rounded = likeliest(quoted.symbol), quote.precision is not Precision.EXACT
        scope = next(each.scope for each in sentence.statements if each.span.contains(quote.span))
        direct = guess(
            Equal(name, quote.term, context_for(scope, name), is_rounded), Basis.PREVIOUS
        )
        claim = replace(claim, routes=(*claim.routes, direct), exclusive=True)
    yield from [claim] if claim.routes else ()


def fitted(quoted: Quoted, setup: Setup) -> Goal | None:
    """That the value is what a fit of this set-up gives, if it gives any such thing."""
    model, quote = setup.likelihood, quoted.quote
    if model.size is not None:
        return None
    if quoted.quantity in _MATRICES:
        return _entries(quoted, model)
    values = _values(quoted, model) if quote.term.op != "matrix" else []
    return Fitted(model, tuple(values), quote.term, quote.precision) if values else None


def _deviance(parameter: Term, null: Term, quote: Quote, setup: Setup) -> Goal | None:
    """Twice the fall in the log-likelihood, from its peak to the one parameter's null value."""
    model = setup.likelihood
    if model.letters != (parameter,) or model.size:
        return None
    chances = (substitute(model.factor, {**row, parameter: exactly(null)}) for row in model.rows)
    height = add(*(fn("ln", each) for each in chances))
    return Fitted(model, (mul(TWO, sub(MAXIMUM, height)),), quote.term, quote.precision)


def _parameter(target: Term | None, model: Likelihood) -> Term | None:
    """With no target, the one parameter is meant."""
    meant = target or (model.letters[0] if len(model.letters) == 1 else None)
    return meant if meant in model.letters else None


def _standard_error(parameter: Term) -> Term:
    return fn("sqrt", covariance(parameter, parameter))


def _values(quoted: Quoted, model: Likelihood) -> Sequence[Term]:
    count, parameter = num(len(model.parameters)), _parameter(quoted.target, model)
    depths = [mul(TWO, by_hand(each)) for each in _HEIGHTS]
    by_size = mul(count, fn("ln", num(len(model.rows))))
    values: dict[Quantity, Sequence[Term]] = {
        Quantity.ESTIMATE: [parameter] if parameter else [],
        Quantity.ERROR: [_standard_error(parameter)] if parameter else [],
        Quantity.PARAMETERS: [count],
        Quantity.HEIGHT: _HEIGHTS if quoted.name != "ℓ" else [],
        Quantity.AIC: [sub(mul(TWO, count), each) for each in depths],
        Quantity.BIC: [sub(by_size, each) for each in depths if len(model.rows) > 1],
    }
    return values[quoted.quantity] if quoted.quantity in values else _at_the_peak(quoted, model)


def _at_the_peak(quoted: Quoted, model: Likelihood) -> list[Term]:
    """`ℓ(θ̂)`, `ℓ''(θ̂)` or `L(θ̂)`."""
    head = quoted.symbol and head_named(quoted.symbol)
    targets = list(map(without_hats, head.arguments)) if head else []
    if not head or set(map(unsquared, targets)) != set(model.letters):
        return []
    if not head.order:
        return [each if head.logarithmic else power(EULER, each) for each in _HEIGHTS]
    along = head.along or targets[0]
    is_curvature = head.order == 2 and head.logarithmic and along in model.letters
    return [curvature(along, along)] if is_curvature else []


def _entries(quoted: Quoted, model: Likelihood) -> Goal | None:
    """A matrix with its parameters in any order, and of either sign unless the words settle it."""
    term, size = quoted.quote.term, len(model.parameters)
    rows = [row.args for row in term.args] if term.op == "matrix" else [(term,)]
    # A normal's matrix may be in σ or in σ², which nothing shows.
    if (
        {len(rows), *map(len, rows)} != {size}
        or size > _MOST_REORDERED
        or sym("σ") in model.letters
    ):
        return None
    entry = covariance if quoted.quantity is Quantity.COVARIANCE else curvature
    signs = [-1] if quoted.quantity is Quantity.INFORMATION else [1, -1]
    shown = [each for row in rows for each in row]

    def arranged(order: Sequence[Term], sign: int) -> Goal:
        values = (mul(num(sign), entry(*pair)) for pair in product(order, order))
        return Every(tuple(Fitted(model, (a,), b) for a, b in zip(values, shown, strict=True)))

    signs = signs[:1] if has_cue("plain-hessian", quoted.lead) else signs
    return Some(tuple(arranged(*each) for each in product(permutations(model.letters), signs)))


def _wald_claims(sentence: Sentence, interval: Interval) -> Iterator[Claim]:
    problem, shown = problem_at(sentence), (interval.low.term, interval.high.term)
    target = interval.subject and without_hats(interval.subject)
    criticals = [critical_value(central(each)) for each in levels_at(problem, interval.low.span)]

    def goal(setup: Setup) -> Goal | None:
        model, parameter = setup.likelihood, _parameter(target, setup.likelihood)
        if parameter is None or model.size or not criticals:
            return None
        margins = [mul(each, by_hand(_standard_error(parameter))) for each in criticals]
        ends = (tuple(step(by_hand(parameter), each) for each in margins) for step in _STEPS)
        return Every(tuple(map(partial(Fitted, model), ends, shown)))

    is_sure = not sentence.says("other-interval") and is_understood(sentence, interval.low.span)
    message = "the estimate and its standard error give another interval"
    claim = Claim("fit", interval.low.span, message, slip=interval.low.slip)
    claim = with_routes(claim, problem_at(sentence), setups_at(sentence), goal, is_sure=is_sure)
    if claim.routes:
        yield claim
    elif not sentence.frame.section.says("confidence"):
        # Otherwise it may be that of a proportion, which has a rule of its own.
        yield replace(claim, obstacle="no-model")
