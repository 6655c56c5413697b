"""The posterior, derived again from the prior, the model and the data."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from ptxcheck.meaning.likelihood.names import PARAMETERS
from ptxcheck.meaning.likelihood.notation import Notation
from ptxcheck.meaning.likelihood.setups import Setup, beliefs_at
from ptxcheck.meaning.passage import Sentence, Statement
from ptxcheck.meaning.stance.assertion import is_asserted
from ptxcheck.meaning.statistics.givens import Belief
from ptxcheck.meaning.statistics.problem import Problem, is_bayesian, problem_at
from ptxcheck.meaning.statistics.quantities import Quantity, Whose
from ptxcheck.meaning.statistics.quotes import Interval, Quote, intervals_in
from ptxcheck.meaning.statistics.wording import is_accounted_for, is_intact
from ptxcheck.model.chance import expect, variance
from ptxcheck.model.claim import Claim
from ptxcheck.model.distributions import VALUE
from ptxcheck.model.forms.inference import HALF, central
from ptxcheck.model.forms.likelihood import Estimate, Expected, IsLikelihood, quantile_of
from ptxcheck.model.goal import Every, Goal, Some
from ptxcheck.model.notation import likeliest
from ptxcheck.model.source import Span
from ptxcheck.model.term import ONE, Term, fn, sub
from ptxcheck.model.trees import has_op, letters, substitute
from ptxcheck.rules.inference.claims import is_reporting, not_derived, reported
from ptxcheck.rules.inference.procedures import levels_at
from ptxcheck.rules.likelihood.claims import after_its_working, with_routes
from ptxcheck.rules.registry import sentence_rule

_LIKELIHOODS = ("L", "ℓ", "l", "cal(L)")
_SUMMARIES: dict[Quantity, Callable[[Term], Term]] = {
    Quantity.MEAN: expect,
    Quantity.VARIANCE: variance,
    Quantity.DEVIATION: lambda letter: fn("sqrt", variance(letter)),
    Quantity.MEDIAN: lambda letter: quantile_of(letter, HALF),
}


@sentence_rule("posterior")
def posterior(sentence: Sentence) -> Iterator[Claim]:
    r"""A posterior is the prior times the likelihood, and has the summaries that are quoted.

    That is its law or its kernel, its mean, variance, median and mode, and a credible interval with
    equal tails. The prior need not be conjugate.

    Wrong:
        <p>The prior for <m>p</m> is <m>\operatorname{Beta}(3, 3)</m>, and we see 4 heads
        in 10 flips. The posterior is <m>\operatorname{Beta}(7, 13)</m>.</p>

    Right:
        <p>The prior for <m>p</m> is <m>\operatorname{Beta}(3, 3)</m>, and we see 4 heads
        in 10 flips. The posterior is <m>\operatorname{Beta}(7, 9)</m>.</p>
    """
    if not (is_reporting(sentence) and is_bayesian(sentence.frame) and is_asserted(sentence)):
        return
    problem = problem_at(sentence)
    is_sure = is_intact(problem) and is_accounted_for(problem) and not sentence.says("roughly")
    # The mean of `1/λ`, or of the odds, is not that of the parameter.
    named = (e.term or ONE for e in sentence.statements if e.before.endswith((" of ", " for ")))
    is_derived = any(letters(each) and each.op not in ("sym", "rel") for each in named)
    is_sure &= not (is_derived or sentence.says("of-another"))
    for what, span, goal, whose, slip in _asserted(sentence, problem):
        claim = Claim("posterior", span, f"the {whose.name.lower()} has another {what}", slip=slip)
        can_fail = is_sure and not (what == "interval" and sentence.says("other-credible"))
        setups = beliefs_at(sentence, whose, span)
        claim = with_routes(claim, problem, setups, goal, is_sure=can_fail)
        if claim.routes:
            yield after_its_working(claim, sentence)
        elif whose is Whose.POSTERIOR and what not in ("law", "shape"):
            yield not_derived("posterior", sentence, span)


class _Asserted(NamedTuple):
    what: str
    span: Span
    goal: Callable[[Setup], Goal]
    whose: Whose = Whose.POSTERIOR
    slip: str = ""


def _asserted(sentence: Sentence, problem: Problem) -> Iterator[_Asserted]:
    for belief in problem.all(Belief):
        if belief.whose is Whose.POSTERIOR and sentence.span.contains(belief.span):
            densities = [each.density for each in belief.models]
            yield _Asserted("law", belief.span, partial(_shaped, densities, problem))
    for statement in filter(_is_a_posterior, sentence.statements):
        for side in statement.chain.sides[1:]:
            term = side.term or ONE
            if letters(term) & PARAMETERS and not has_op(likeliest(term), "prob", "int"):
                goal = partial(_shaped, [term], problem)
                yield _Asserted("shape", side.span, goal, slip=f"{statement.span}")
    for each in reported(sentence, [*_SUMMARIES, Quantity.MODE]):
        if each.whose in (Whose.PRIOR, Whose.POSTERIOR):
            goal = partial(_summary, each.quantity, each.quote)
            yield _Asserted(each.quantity, each.span, goal, each.whose, each.quote.slip)
    for interval in intervals_in(sentence) if sentence.says("credible") else ():
        for level in levels_at(problem, interval.low.span)[:1]:
            yield _Asserted("interval", interval.low.span, partial(_ends, interval, level))


def _is_a_posterior(statement: Statement) -> bool:
    """It opens with `π(θ | x)`, and goes on by = and ∝."""
    match statement.first:
        case Term("call", (function, letter, *_), ";") if function.name not in _LIKELIHOODS:
            pass
        case Term("prob", (letter, _)):
            pass
        case _:
            return False
    return letter in PARAMETERS and all(e.symbol in "=∝" for e in statement.chain.relations)


def _shaped(densities: list[Term], problem: Problem, setup: Setup) -> Goal:
    model = setup.likelihood
    notation = Notation(model, problem, letters(model.prior or ONE))
    shown = (notation.meant(substitute(each, {VALUE: model.letters[0]})) for each in densities)
    return Some(tuple(IsLikelihood(model, each, any_constant=True) for each in shown))


def _summary(quantity: Quantity, quote: Quote, setup: Setup) -> Goal:
    model, (letter,) = setup.likelihood, setup.likelihood.letters
    if quantity is Quantity.MODE:
        return Estimate(model, letter, quote.term, quote.precision)
    return Expected(model, _SUMMARIES[quantity](letter), quote.term, quote.precision)


def _ends(interval: Interval, level: Term, setup: Setup) -> Goal:
    model, (letter,) = setup.likelihood, setup.likelihood.letters
    tails = ((sub(ONE, central(level)), interval.low), (central(level), interval.high))
    return Every(tuple(Expected(model, quantile_of(letter, p), end.term) for p, end in tails))
