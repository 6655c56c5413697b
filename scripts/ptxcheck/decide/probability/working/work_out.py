"""Working out some terms: from the distributions first, and then from the givens."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ptxcheck.decide.probability.reading import PLAINLY, Reading
from ptxcheck.decide.probability.setup import setup_of
from ptxcheck.decide.probability.shapes import folded
from ptxcheck.decide.probability.working.elimination import Solution, solve
from ptxcheck.decide.probability.working.givens import bearing_on
from ptxcheck.decide.probability.working.operators import by_distributions, with_moments
from ptxcheck.decide.probability.working.polynomials import counted
from ptxcheck.model.goal import Context
from ptxcheck.model.term import CHANCE_OPS, Term
from ptxcheck.model.trees import rewrite, subterms


class Worked(NamedTuple):
    terms: tuple[Term, ...]
    # The givens that were used contradict one another, so a mismatch shows nothing.
    clashes: bool = False


def work_out(terms: Sequence[Term], context: Context, reading: Reading = PLAINLY) -> Worked:
    setup = setup_of(context, reading)
    lowered = [by_distributions(with_moments(term, setup), setup) for term in terms]
    unknown = [part for term in lowered for part in subterms(term) if part.op in CHANCE_OPS]
    if not unknown:
        return Worked(tuple(map(counted, lowered)))
    solution = solve(bearing_on(unknown, context, setup))
    solved = (_filled(term, solution) for term in lowered)
    return Worked(tuple(map(counted, solved)), solution.clashes)


def _filled(term: Term, solution: Solution) -> Term:
    values = solution.values
    return rewrite(term, lambda part: folded(values[part]) if part in values else part)
