"""Working out some terms: from the distributions first, and then from the givens."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ptxcheck.decide.probability.reading import PLAINLY, Reading
from ptxcheck.decide.probability.setup import SetUp, setup_of
from ptxcheck.decide.probability.shapes import folded
from ptxcheck.decide.probability.working.elimination import Solution, solve
from ptxcheck.decide.probability.working.givens import bearing_on
from ptxcheck.decide.probability.working.operators import by_distributions, with_moments
from ptxcheck.decide.probability.working.polynomials import counted
from ptxcheck.model.chance import family_of
from ptxcheck.model.goal import Context
from ptxcheck.model.term import CHANCE_OPS, Term
from ptxcheck.model.text import show
from ptxcheck.model.trees import has_op, map_args, rewrite, substitute, subterms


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
    return Worked(tuple(_as_sequences(counted(term), setup) for term in solved), solution.clashes)


def _filled(term: Term, solution: Solution) -> Term:
    values = solution.values
    return rewrite(term, lambda part: folded(values[part]) if part in values else part)


def _as_sequences(term: Term, setup: SetUp) -> Term:
    """An unknown E(X_k) becomes the kth term of an unknown sequence, so that k can run."""
    if term.op not in CHANCE_OPS:
        return map_args(term, lambda part: _as_sequences(part, setup))
    variables = setup.variables_in(term.args[0])
    if (
        len(variables) != 1
        or family_of(variables[0]) in (None, variables[0])
        or has_op(term, "sum")
    ):
        return term
    letter, place = variables[0].args
    name = Term("word", (), show(substitute(term, {variables[0]: letter})))
    return Term("index", (name, place))
