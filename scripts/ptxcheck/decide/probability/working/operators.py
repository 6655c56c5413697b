"""Replacing each probability and moment in a term by what the distributions give for it."""

from __future__ import annotations

from functools import lru_cache

from ptxcheck.decide.calculus.series.dots import with_patterns
from ptxcheck.decide.definitions.expansion import expand
from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.numeric.evaluate import Environment
from ptxcheck.decide.numeric.logic import truth
from ptxcheck.decide.probability.setup import SetUp
from ptxcheck.decide.probability.shapes import folded, unrolled
from ptxcheck.decide.probability.working.events import chance, conditional_chance
from ptxcheck.decide.probability.working.moments import covariance, mean
from ptxcheck.decide.probability.working.outcomes import members, sample_space
from ptxcheck.model.term import CHANCE_OPS, TWO, Term, add, div, mul, num, power, sub, sym
from ptxcheck.model.trees import has_op, letters, map_args, ops_in, substitute

# Alone in a moment, these are constants. Another small letter may be an estimator or have a prior.
_CONSTANTS = frozenset(map(sym, "abcknμσ"))
_MOST_CHANCES_UNROLLED = 40


def with_moments(term: Term, setup: SetUp) -> Term:
    """With the μ of μ = E(X), or the F(2) of F(x) = P(X ≤ x), put in."""
    return expand(term, tuple(each for each in setup.definitions if has_op(each.body, *CHANCE_OPS)))


@lru_cache(maxsize=1 << 12)
def by_distributions(term: Term, setup: SetUp) -> Term:
    if ops_in(term).isdisjoint(("dots", "fn", *CHANCE_OPS)):
        return term
    if has_op(term, "dots"):
        term = with_patterns(term)
    if (term.op, term.name) == ("fn", "abs") and (size := _size(term.args[0], setup)):
        return size
    if term.op == "sum" and has_op(term, *CHANCE_OPS):
        ends = tuple(map(setup.resolved, term.args[2:]))
        term = term._replace(args=term.args[:2] + ends)
        term = unrolled(term, _MOST_CHANCES_UNROLLED) if has_op(term, "prob") else unrolled(term)
    if term.op not in CHANCE_OPS:
        return map_args(term, lambda part: by_distributions(part, setup))
    # A letter may stand for another moment, as μ does, and so may a law's parameter.
    inner = [by_distributions(setup.resolved(part), setup) for part in term.args]
    return _operator(term._replace(args=tuple(inner)), setup)


def _size(collection: Term, setup: SetUp) -> Term | None:
    found = members(setup.resolved(collection), sample_space(setup))
    return None if found is None else num(len(found))


def _operator(term: Term, setup: SetUp) -> Term:
    is_constant = letters(term) <= _CONSTANTS or has_op(term.args[0], *CHANCE_OPS)
    if term.op != "prob" and not is_constant and not setup.variables_in(Term("tuple", term.args)):
        return term
    match term:
        case Term("prob", (event,)):
            return chance(event, setup)
        case Term("prob", (event, condition)):
            return conditional_chance(event, condition, setup)
        case Term("expect", (body,)):
            return mean(body, setup)
        case Term("expect" | "variance", (body, condition)):
            centre = _conditional_mean(body, condition, setup)
            spread = power(sub(body, centre), TWO)
            return centre if term.op == "expect" else _conditional_mean(spread, condition, setup)
    return covariance(term.args[0], term.args[-1], setup)


def _conditional_mean(body: Term, condition: Term, setup: SetUp) -> Term:
    table = setup.finite(setup.variables_in(add(body, condition)))
    if table is None or not letters(condition) <= set(table.variables):
        raise Undecided("conditional-moment")
    rows = table.points()
    met = [(at, weight) for at, weight in rows if truth(substitute(condition, at), Environment())]
    total = add(*(mul(substitute(body, at), weight) for at, weight in met))
    return folded(div(total, add(*(weight for _, weight in met))))
