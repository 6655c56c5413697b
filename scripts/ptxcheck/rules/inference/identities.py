"""The quantities of regression and analysis of variance: from the data, or from one another."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import chain, product, starmap
from statistics import mean, pvariance

from ptxcheck.meaning.statistics.givens import Groups, Points, Quoted, Wording
from ptxcheck.meaning.statistics.problem import Problem, capped
from ptxcheck.meaning.statistics.quantities import Quantity as Q
from ptxcheck.model.forms.inference import by_hand, upper_tail
from ptxcheck.model.term import ONE, TWO, Term, add, div, fn, mul, num, power, sub


def _root(term: Term) -> Term:
    return by_hand(fn("sqrt", term))


def _correlation(products: Term, *squares: Term) -> Term:
    return div(products, _root(mul(*squares)))


def _both_tails(statistic: Term, freedom: Term) -> Term:
    return mul(TWO, upper_tail("t", fn("abs", statistic), freedom))


# A quantity, its formula, and what that takes: quantities, or symbols as they are spelt.
_IDENTITIES: tuple[tuple[str, Callable[..., Term], tuple[str, ...]], ...] = (
    (Q.SLOPE, div, (Q.PRODUCTS, Q.X_SQUARES)),
    (Q.SLOPE, lambda r, y, x: div(mul(r, y), x), (Q.CORRELATION, "s_y", "s_x")),
    (Q.INTERCEPT, lambda y, slope, x: sub(y, mul(slope, x)), ("bar(y)", Q.SLOPE, "bar(x)")),
    (Q.CORRELATION, _correlation, (Q.PRODUCTS, Q.X_SQUARES, Q.TOTAL_SQUARES)),
    (Q.DETERMINATION, lambda r: power(r, TWO), (Q.CORRELATION,)),
    (Q.DETERMINATION, lambda *sums: sub(ONE, div(*sums)), (Q.RESIDUAL_SQUARES, Q.TOTAL_SQUARES)),
    (Q.TOTAL_SQUARES, add, (Q.MODEL_SQUARES, Q.RESIDUAL_SQUARES)),
    (Q.MODEL_SQUARES, sub, (Q.TOTAL_SQUARES, Q.RESIDUAL_SQUARES)),
    (Q.MODEL_SQUARES, mul, (Q.SLOPE, Q.PRODUCTS)),
    (Q.RESIDUAL_SQUARES, sub, (Q.TOTAL_SQUARES, Q.MODEL_SQUARES)),
    (Q.MODEL_FREEDOM, lambda groups: sub(groups, ONE), (Q.GROUPS,)),
    (Q.RESIDUAL_FREEDOM, sub, (Q.OVERALL, Q.GROUPS)),
    (Q.MODEL_MEAN, div, (Q.MODEL_SQUARES, Q.MODEL_FREEDOM)),
    (Q.RESIDUAL_MEAN, div, (Q.RESIDUAL_SQUARES, Q.RESIDUAL_FREEDOM)),
    (Q.ERROR, lambda *parts: _root(div(*parts)), (Q.RESIDUAL_MEAN, Q.X_SQUARES)),
    (Q.ERROR, lambda *parts: _root(div(*parts)), ("s²", Q.X_SQUARES)),
    (Q.ERROR, lambda spread, squares: div(spread, _root(squares)), ("s", Q.X_SQUARES)),
    (Q.STATISTIC, div, (Q.MODEL_MEAN, Q.RESIDUAL_MEAN)),
    (Q.STATISTIC, div, (Q.SLOPE, Q.ERROR)),
    (Q.P_VALUE, lambda *test: upper_tail("F", *test), ("F", Q.MODEL_FREEDOM, Q.RESIDUAL_FREEDOM)),
    (Q.P_VALUE, _both_tails, ("t", Q.RESIDUAL_FREEDOM)),
)


def derived(name: str, problem: Problem, busy: tuple[str, ...] = ()) -> list[Term]:
    """From the data, unless the author's own results are trusted. `busy` are being derived."""
    found = [value for quantity, value in _of_the_data(problem) if quantity == name]
    for quantity, formula, inputs in _IDENTITIES if problem.trusting or not found else ():
        if quantity == name and set(inputs).isdisjoint(busy):
            found += starmap(formula, product(*(known(e, problem, (*busy, name)) for e in inputs)))
    return capped(found)


def known(name: str, problem: Problem, busy: tuple[str, ...] = ()) -> list[Term]:
    """As it was last stated, or else derived."""
    stated = [e.quote.result for e in problem.all(Quoted) if name in (e.quantity, e.name)]
    return stated[-1:] or list(map(by_hand, derived(name, problem, busy)))


def points_in(problem: Problem, response: str = "y") -> list[Points]:
    """The newest first."""
    found = (each for each in problem.all(Points) if each.across != response and len(each.xs) > 2)
    usable = [each for each in found if each.scatter[0] and each.scatter[2]]
    return sorted(usable, key=lambda each: each.span, reverse=True)


def _of_the_data(problem: Problem) -> Iterator[tuple[str, Term]]:
    sizes = problem.stated(Q.SIZE)
    if problem.says("anova") and not problem.says("about-regression"):
        # Lists in a reply are its means or its variances.
        replies = [each.span for each in problem.all(Wording) if each.is_reply]
        listed = (e for e in problem.samples if not any(r.contains(e.span) for r in replies))
        lists = [each.numbers for each in listed if len(each.numbers) > 1]
        lists = [] if problem.says("listing-summaries") else lists
        for groups in [each.samples for each in problem.all(Groups)] or [lists]:
            yield from _of_the_groups(groups) if len(groups) > 1 else ()
        # The size that is given may be that of each group.
        sizes += starmap(mul, product(sizes, problem.stated(Q.GROUPS)))
    else:
        # A table that is read by itself may have any number of groups.
        is_a_line = problem.all(Wording) and not problem.says("other-line")
        yield from [(Q.GROUPS, TWO)] if is_a_line else []
        yield from chain(*map(_of_the_points, points_in(problem)))
    yield from ((Q.OVERALL, each) for each in sizes if len(problem.stated(Q.SIZE)) == 1)


def _of_the_groups(groups: list[list[Fraction]]) -> Iterator[tuple[str, Term]]:
    everyone = list(chain(*groups))
    within = sum(len(each) * pvariance(each) for each in groups)
    total = len(everyone) * pvariance(everyone)
    yield from ((Q.GROUPS, num(len(groups))), (Q.OVERALL, num(len(everyone))))
    yield from ((Q.RESIDUAL_SQUARES, num(within)), (Q.TOTAL_SQUARES, num(total)))
    yield Q.MODEL_SQUARES, num(total - within)


def _of_the_points(points: Points) -> Iterator[tuple[str, Term]]:
    (xx, xy, yy), slope = points.scatter, num(points.line[0])
    x, y = (by_hand(num(mean(each))) for each in (points.xs, points.ys))
    correlation = _correlation(num(xy), num(xx * yy))
    yield from ((Q.X_SQUARES, num(xx)), (Q.PRODUCTS, num(xy)), (Q.TOTAL_SQUARES, num(yy)))
    yield from (("bar(x)", x), ("bar(y)", y), (Q.OVERALL, num(len(points.xs))))
    yield from ((Q.SLOPE, slope), (Q.INTERCEPT, sub(y, mul(by_hand(slope), x))))
    yield from ((Q.CORRELATION, correlation), (Q.DETERMINATION, power(by_hand(correlation), TWO)))
    yield Q.RESIDUAL_SQUARES, num(yy - xy * xy / xx)
