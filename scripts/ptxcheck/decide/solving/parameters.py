"""Readying a goal in one unknown: lowering its terms, and fixing its other letters."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice

from ptxcheck.decide.errors import Undecided, Undefined
from ptxcheck.decide.numeric.agreement import Sample
from ptxcheck.decide.numeric.evaluate import Environment
from ptxcheck.decide.outcomes import TESTED, attempt, undecided
from ptxcheck.decide.points.domain import domain_of
from ptxcheck.decide.points.sampling import Sampler
from ptxcheck.decide.terms import OPAQUE, variables
from ptxcheck.decide.witness import show_point
from ptxcheck.model.goal import Context, Outcome, Status
from ptxcheck.model.term import Term
from ptxcheck.model.text import show
from ptxcheck.model.trees import letters, ops_in

_REGIONS = ((1.6, 3.1), (0, 1), (4.8, 12), (1, 1.5), (10, 40), (0, 0.1), (-5, -1), (100, 2000))
_ATTEMPTS = 3
_SAMPLES = 3
_SIMPLE_SAMPLES = 4


def freed(context: Context, unknown: Term) -> Context:
    """The context without the values and bounds that it has for the unknown."""
    return replace(
        context,
        definitions=tuple(each for each in context.definitions if each.head != unknown),
        assumptions=tuple(each for each in context.assumptions if unknown not in letters(each)),
    )


def for_all_parameters(
    terms: Sequence[Term], unknown: Term, context: Context, judge: Callable[[Environment], Outcome]
) -> Outcome:
    """The outcome at a few values of the other letters, which must all agree for it to count.

    `judge` raises `Undefined` for values that tell nothing.
    """
    parameters = [each for each in variables(terms) if each != unknown]
    if not parameters:
        return judge(Environment())

    def at(sample: Sample) -> Outcome:
        return attempt(judge, Environment(sample.point, seed=sample.seed))

    domain = domain_of(terms, freed(context, unknown))
    domain.ranges.pop(unknown, None)
    sampler = Sampler(terms, domain)
    samples = (sample for region in _REGIONS * _ATTEMPTS for sample in sampler.within(region))
    tried = map(at, islice(samples, len(_REGIONS)))
    outcomes = list(islice((each for each in tried if each.reason != "undefined"), _SAMPLES))
    if not outcomes:
        raise Undefined
    if all(each.holds for each in outcomes):
        return TESTED
    if all(each.status is Status.REFUTED for each in outcomes) and not domain.is_doubtful:
        simple = map(at, islice(sampler.simple(), _SIMPLE_SAMPLES))
        return next((each for each in simple if each.status is Status.REFUTED), outcomes[0])
    return undecided(next((each.reason for each in outcomes if each.reason), "partial-domain"))


def require_formulas(*terms: Term) -> None:
    """A function with no formula would be given a generic one, of which nothing is known."""
    if any(ops_in(term) & (OPAQUE | {"call", "inverse"}) for term in terms):
        raise Undecided("unknown-function")


def show_place(variable: Term, value: str, env: Environment) -> str:
    """As in "x = 3 (with a = 2)"."""
    parameters = show_point(Sample(dict(env.point), env.seed))
    place = f"{show(variable)} = {value}"
    return f"{place} (with {parameters})" if parameters else place
