"""The posterior, derived again from the prior, the model and the data."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product, starmap
from typing import NamedTuple

from ptxcheck.meaning.likelihood.names import PARAMETERS, believed_of
from ptxcheck.meaning.likelihood.notation import Notation
from ptxcheck.meaning.likelihood.setups import Setup, beliefs_at
from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.stance.assertion import is_asserted
from ptxcheck.meaning.statistics.givens import Belief, Grid
from ptxcheck.meaning.statistics.problem import Problem, is_bayesian, problem_at
from ptxcheck.meaning.statistics.quantities import Quantity, Whose
from ptxcheck.meaning.statistics.quotes import Interval, Quote, intervals_in, quote_of
from ptxcheck.meaning.statistics.wording import is_accounted_for, is_intact
from ptxcheck.model.claim import Basis, Claim, Route
from ptxcheck.model.distributions import VALUE
from ptxcheck.model.forms.inference import Agrees, Precision, central
from ptxcheck.model.forms.likelihood import (
    TOTAL,
    Estimate,
    Expected,
    IsLikelihood,
    Likelihood,
    Parameter,
    quantile_of,
)
from ptxcheck.model.goal import Every, Goal, Some
from ptxcheck.model.notation import likeliest
from ptxcheck.model.source import Span
from ptxcheck.model.term import ONE, ZERO, Term, add, mul, num, sub, sym
from ptxcheck.model.trees import has_decimals, has_op, letters, substitute, subterms
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.inference.claims import is_reporting, not_derived, reported
from ptxcheck.rules.inference.procedures import levels_at
from ptxcheck.rules.likelihood.claims import SUMMARIES, after_its_working, with_routes
from ptxcheck.rules.registry import sentence_rule
from ptxcheck.rules.tasks.replies import equates

_ELSE = Term("word", (), "otherwise")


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
    # The mean of `1/λ`, or of the odds, is not that of the parameter.
    named = (e.term or ONE for e in sentence.statements if e.before.endswith((" of ", " for ")))
    is_derived = any(letters(each) and each.op not in ("sym", "index", "rel") for each in named)
    is_plain = is_intact(problem) and not (is_derived or sentence.says("of-another"))
    is_plain &= "Bayes estim" not in sentence.text or problem.says("squared-loss")
    is_sure = is_plain and is_accounted_for(problem) and not sentence.says("roughly")
    for what, span, goal, whose, slip in _asserted(sentence, problem):
        claim = Claim("posterior", span, f"the {whose.name.lower()} has another {what}", slip=slip)
        is_other = sentence.says("roughly") or problem.says("other-credible")
        can_fail = is_sure and not (what == "interval" and is_other)
        setups = beliefs_at(sentence, whose, span)
        if what == "shape":
            # A second kernel may have taken in more data.
            setups = (e.guessed() if e.basis is Basis.PREVIOUS else e for e in setups)
        claim = with_routes(claim, problem, setups, goal, is_sure=can_fail)
        if claim.routes:
            yield after_its_working(claim, sentence)
        elif whose is Whose.POSTERIOR and what not in ("law", "shape"):
            yield not_derived("posterior", sentence, span)
    yield from _totals(sentence, problem)
    for quote, truths in _from_a_table(sentence, problem) if is_plain else ():
        routes, message = (Route(Agrees((*truths,), quote.term)),), "the table gives another value"
        yield Claim("posterior", quote.span, message, routes, slip=quote.slip)


def _totals(sentence: Sentence, problem: Problem) -> Iterator[Claim]:
    """After `=` alone, a posterior has its constant."""
    for each, belief in product(sentence.statements, problem.all(Belief)):
        model, is_whole = belief.models[0], equates(each) and believed_of(each)
        is_plain = letters(model.density) == {VALUE} and not has_decimals(model.density)
        if each.span == belief.span and is_whole and is_plain and "proportional" not in each.before:
            letter = sym("θ")
            prior = substitute(model.density, {VALUE: letter})
            whole = Likelihood(ONE, (Parameter(letter, *model.support),), prior=prior)
            routes = (Route(Expected(whole, TOTAL, ONE, Precision.EXACT)).in_part(),)
            span, message = each.chain.sides[-1].span, "this density does not total 1"
            yield Claim("posterior", span, message, routes, slip=f"{each.span}").tentative()


def _from_a_table(sentence: Sentence, problem: Problem) -> Iterator[tuple[Quote, list[Term]]]:
    """The mean, the mode and the chances of a posterior that is listed."""
    layouts = [each.layout for each in problem.all(Grid) if len(each.layout) > 1]
    for values, *others, chances in layouts[-1:]:
        is_posterior = chances.says("heads-posterior") or not (others or problem.says("a-prior"))
        if not (is_posterior and values.letter and sum(chances.values) == 1):
            return
        rows = list(zip(map(num, values.values), map(num, chances.values), strict=False))
        modes = [x for x, p in rows if p == num(max(chances.values))]
        derived = {Quantity.MEAN: [add(*starmap(mul, rows))], Quantity.MODE: modes}
        told = (e for e in reported(sentence, derived) if e.whose is Whose.POSTERIOR)
        yield from ((each.quote, derived[each.quantity]) for each in told)
        for each in sentence.statements:
            match each.first, quote_of(each):
                case Term("prob", (Term("rel", (name, _)) as event, _)), Quote() as quote:
                    parts = ((p, substitute(event, {name: x}), ZERO, _ELSE) for x, p in rows)
                    if name in (values.letter, *letters(chances.name or ONE)):
                        yield quote, [add(*(Term("cases", part) for part in parts))]


class _Asserted(NamedTuple):
    what: str
    span: Span
    goal: Callable[[Setup], Goal | None]
    whose: Whose = Whose.POSTERIOR
    slip: str = ""


def _asserted(sentence: Sentence, problem: Problem) -> Iterator[_Asserted]:
    for belief in problem.all(Belief):
        is_named = belief.whose is Whose.POSTERIOR and belief.models[0].law
        if is_named and sentence.span.contains(belief.span):
            densities = [each.density for each in belief.models]
            yield _Asserted("law", belief.span, partial(_shaped, densities, problem))
    for statement in sentence.statements:
        is_a_posterior = Whose.POSTERIOR in (believed_of(statement) or ())
        sides = statement.chain.sides[not has_cue("before-a-kernel", statement.before) :]
        for side in sides if is_a_posterior else ():
            term = side.term or ONE
            if letters(term) & PARAMETERS and not has_op(likeliest(term), "prob", "int"):
                goal = partial(_shaped, [term], problem)
                yield _Asserted("shape", side.span, goal, slip=f"{statement.span}")
    for each in reported(sentence, [*SUMMARIES, Quantity.MODE]):
        if each.whose in (Whose.PRIOR, Whose.POSTERIOR):
            summary = partial(_summary, each.quantity, each.quote)
            yield _Asserted(each.quantity, each.span, summary, each.whose, each.quote.slip)
    is_credible = (sentence if problem.says("confidence") else problem).says("credible")
    for interval in intervals_in(sentence) if is_credible else ():
        for level in levels_at(problem, interval.low.span)[:1]:
            yield _Asserted("interval", interval.low.span, partial(_ends, interval, level))


def _shaped(densities: list[Term], problem: Problem, setup: Setup) -> Goal:
    model = setup.likelihood
    notation = Notation(model, problem, letters(model.prior or ONE))
    shown = (notation.meant(substitute(each, {VALUE: model.letters[0]})) for each in densities)
    return Some(tuple(IsLikelihood(model, each, any_constant=True) for each in shown))


def _summary(quantity: Quantity, quote: Quote, setup: Setup) -> Goal | None:
    model, (letter,) = setup.likelihood, setup.likelihood.letters
    if setup.basis is Basis.PREVIOUS and quote.term in subterms(model.prior or ONE):
        # The law as last stated was made from this very number.
        return None
    if quantity is Quantity.MODE:
        return Estimate(model, letter, quote.term, quote.precision)
    return Expected(model, SUMMARIES[quantity](letter), quote.term, quote.precision)


def _ends(interval: Interval, level: Term, setup: Setup) -> Goal:
    model, (letter,) = setup.likelihood, setup.likelihood.letters
    tails = ((sub(ONE, central(level)), interval.low), (central(level), interval.high))
    return Every(tuple(Expected(model, quantile_of(letter, p), end.term) for p, end in tails))
