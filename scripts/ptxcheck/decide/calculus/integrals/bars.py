"""Evaluation bars: the letter that one is in, and the antiderivative that it claims."""

from __future__ import annotations

from dataclasses import replace

from ptxcheck.decide.calculus.slips import MISCOPIED
from ptxcheck.decide.comparisons import Proceed
from ptxcheck.decide.outcomes import some
from ptxcheck.decide.terms import variables
from ptxcheck.model.customary_letters import USUAL_VARIABLES
from ptxcheck.model.goal import Equal, Outcome, Status
from ptxcheck.model.term import ONE, Term, mul, neg
from ptxcheck.model.trees import bound_variable, map_args, ops_in, subterms

_MOST_GUESSES = 3


def name_the_variable(goal: Equal, proceed: Proceed) -> Outcome | None:
    """A neighbouring integral tells the letter. Otherwise each likely one is tried."""
    sides = (goal.left, goal.right)
    if not any("bar" in ops_in(side) for side in sides):
        return None
    integrated = [part.args[1] for side in sides for part in subterms(side) if part.op == "int"]
    readings = dict.fromkeys(
        tuple(_named(side, integrated, guess, ()) for side in sides)
        for guess in range(_MOST_GUESSES)
    )
    return some(proceed(replace(goal, left=left, right=right)) for left, right in readings)


def _named(term: Term, integrated: list[Term], guess: int, bound: tuple[Term, ...]) -> Term:
    if (dummy := bound_variable(term)) is not None:
        bound = (*bound, dummy)
    term = map_args(term, lambda part: _named(part, integrated, guess, bound))
    if term.op != "bar" or len(term.args) != 3:
        return term
    body, *ends = term.args
    found = variables([body])
    taken = {*bound, *variables(ends)}
    candidates = [each for each in found if each not in taken]
    if not candidates and found and bound:
        # The body is constant in the inner variable, or that is written as the outer one.
        return term
    candidates = candidates or found
    told = [each for each in candidates if each in integrated]
    candidates = told or [each for each in USUAL_VARIABLES if each in candidates] or candidates
    if not candidates:
        return term
    return Term("bar", (body, candidates[min(guess, len(candidates) - 1)], *ends))


def antiderivative_under_the_bar(goal: Equal, proceed: Proceed) -> Outcome | None:
    """∫ f = F| between the same ends says that F' = f, even if the values happen to agree."""
    pair = _integrand_and_primitive(goal.left, goal.right)
    if pair is None:
        return None
    outcome = proceed(goal)
    if not outcome.holds and outcome.status is not Status.UNDECIDED:
        return outcome
    integrand, primitive, variable = pair
    slopes = proceed(Equal(Term("int", (integrand, variable)), primitive, goal.context))
    if slopes.status is Status.REFUTED:
        return replace(slopes, reason=MISCOPIED)
    return slopes if slopes.status is Status.PROVED and outcome.holds else outcome


def _integrand_and_primitive(left: Term, right: Term) -> tuple[Term, Term, Term] | None:
    """With the factors outside taken in, and inside any outer integrals that the sides share."""
    (integral, factor), (bar, other) = _without_factor(left), _without_factor(right)
    if integral.op != "int" or bar.args[1:] != integral.args[1:] or len(integral.args) != 4:
        return None
    body, primitive = mul(factor, integral.args[0]), mul(other, bar.args[0])
    if bar.op == "int":
        return _integrand_and_primitive(body, primitive)
    return (body, primitive, integral.args[1]) if bar.op == "bar" else None


def _without_factor(term: Term) -> tuple[Term, Term]:
    """The one integral or bar in a product, and what multiplies it."""
    if term.op == "neg":
        inner, factor = _without_factor(term.args[0])
        return inner, neg(factor)
    holding = [each for each in term.args if ops_in(each) & {"int", "bar"}]
    if term.op != "mul" or len(holding) != 1:
        return term, ONE
    inner, factor = _without_factor(holding[0])
    return inner, mul(factor, *(each for each in term.args if each != holding[0]))
