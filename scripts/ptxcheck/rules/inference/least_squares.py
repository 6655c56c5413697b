"""A least-squares line, its correlation and its sums of squares."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import product
from statistics import mean
from typing import NamedTuple

from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import PROBLEMS, Sentence, Statement, Voice
from ptxcheck.meaning.statistics.givens import Points
from ptxcheck.meaning.statistics.problem import Problem, is_statistical, problem_at
from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.meaning.statistics.quotes import bare_reply, exactly, size_of
from ptxcheck.meaning.statistics.results import RESIDUALS
from ptxcheck.meaning.statistics.wording import is_intact
from ptxcheck.model.claim import Claim, Origin, Route
from ptxcheck.model.forms.inference import Agrees, by_hand
from ptxcheck.model.goal import Every, Goal
from ptxcheck.model.notation import likeliest, undress
from ptxcheck.model.term import ONE, ZERO, Term, add, div, mul, neg, num, sub
from ptxcheck.model.trees import exact_value, has_decimals
from ptxcheck.rules.inference.claims import derived_claims, reported
from ptxcheck.rules.inference.identities import derived, points_in
from ptxcheck.rules.registry import sentence_rule

_RULE = "least-squares"
# A whole coefficient smaller than this is meant exactly.
_SMALL = 10
_OF_THE_LINE = (Quantity.SLOPE, Quantity.INTERCEPT, Quantity.CORRELATION, Quantity.DETERMINATION)
_SUMS = (Quantity.X_SQUARES, Quantity.PRODUCTS, Quantity.TOTAL_SQUARES)
_QUANTITIES = (*_OF_THE_LINE, *_SUMS, *RESIDUALS, *RESIDUALS.values())


class Line(NamedTuple):
    slope: Term
    intercept: Term
    # The letter on the left, in lower case.
    response: str
    is_hatted: bool


@sentence_rule(_RULE)
def least_squares(sentence: Sentence) -> Iterator[Claim]:
    r"""A least-squares line, its r and r², and its sums of squares are those of the points.

    So are the sums of squares and mean squares of a one-way analysis of variance.
    Work that follows correctly from a wrong line is not reported again.

    Wrong:
        <p>For the points <m>(0, 1)</m>, <m>(1, 1)</m> and <m>(2, 4)</m>, the least-squares line is
        <m>y = 1.5x + 1</m>.</p>

    Right:
        <p>For the points <m>(0, 1)</m>, <m>(1, 1)</m> and <m>(2, 4)</m>, the least-squares line is
        <m>y = 1.5x + 0.5</m>.</p>
    """
    if sentence.voice == Voice.SHOWN or not is_statistical(sentence.frame):
        return
    problem = problem_at(sentence)
    can_fail = not problem.says("other-line")
    lines = [(each, line) for each in sentence.statements if (line := line_in(each))]
    if len(lines) == 1 and can_fail and not sentence.text.endswith("?"):
        asking = problem if lines[0][1].is_hatted or bare_reply(sentence) else sentence
        if asking.says("least-squares"):
            yield from _line_claims(sentence, *lines[0])
    can_fail &= not problem.says("other-design")
    is_about = problem.says("about-regression") or problem.says("anova")
    for each in reported(sentence, [*_QUANTITIES, Quantity.VARIANCE]) if is_about else ():
        if each.quantity in _QUANTITIES or (each.name == "s²" and not problem.says("anova")):
            quantity = each.quantity if each.quantity in _QUANTITIES else Quantity.RESIDUAL_MEAN
            derive = partial(_derive, quantity)
            yield from derived_claims(_RULE, sentence, each, derive, can_fail=can_fail)


def line_in(statement: Statement) -> Line | None:
    """`y = 1.5x - 2`, in either order."""
    name, body = statement.first and likeliest(statement.first), statement.last
    if name is None or body is None or body.op != "add" or len(body.args) != 2:
        return None
    name = name.args[0] if name.op in ("call", "index") else name
    constants = [each for each in body.args if exact_value(each) is not None]
    slopes = [found for each in body.args if (found := _coefficient(each))]
    if statement.links and is_letter(name) and len(constants) == len(slopes) == 1:
        accent, letter = undress(name.name)
        return Line(slopes[0], constants[0], letter.lower(), accent == "hat")
    return None


def _coefficient(term: Term) -> Term | None:
    match term:
        case Term("neg", (operand,)) if inner := _coefficient(operand):
            return neg(inner)
        case Term("mul", (number, letter)) if is_letter(letter) and exact_value(number) is not None:
            return number
    return ONE if is_letter(term) else None


def _line_claims(sentence: Sentence, statement: Statement, line: Line) -> Iterator[Claim]:
    """The table of the points may follow the line, in the same statement."""
    problem = problem_at(sentence)
    block = sentence.frame.within({"statement", "introduction", *PROBLEMS}) or sentence
    found = points_in(problem, line.response) or points_in(problem_at(block), line.response)

    def agrees(coefficient: Term, *values: Term) -> Goal:
        is_small = size_of(coefficient) < _SMALL and not has_decimals(coefficient)
        # As a sum it is no longer a printed number that may have been rounded.
        is_exact = is_small and statement.chain.relations[-1].symbol == "="
        return Agrees(values, add(coefficient, ZERO) if is_exact else coefficient)

    def route(points: Points) -> Route:
        # The intercept may go with the slope as it was printed.
        slope, x, y = (by_hand(num(e)) for e in (points.line[0], mean(points.xs), mean(points.ys)))
        intercepts = (sub(y, mul(each, x)) for each in (slope, exactly(line.slope)))
        goal = Every((agrees(line.slope, num(points.line[0])), agrees(line.intercept, *intercepts)))
        return Route(goal, origin=Origin.stated_if(is_intact(problem)))

    if found:
        span, message = statement.chain.sides[-1].span, "this is not the least-squares line"
        yield Claim(_RULE, span, message, tuple(map(route, found)), slip=f"{statement.span}")


def _derive(quantity: Quantity, problem: Problem) -> Iterator[Term]:
    """The residuals may also be those about a line that the text gives."""
    yield from derived(quantity, problem)
    lines = [tuple(map(exact_value, e[:2])) for e in map(line_in, problem.statements) if e]
    for points, (slope, intercept) in product(points_in(problem), lines):
        pairs = zip(points.xs, points.ys, strict=True)
        misfit = num(sum((y - (slope or 0) * x - (intercept or 0)) ** 2 for x, y in pairs))
        share = sub(ONE, div(misfit, num(points.scatter[2])))
        yield from {Quantity.RESIDUAL_SQUARES: [misfit], Quantity.DETERMINATION: [share]}.get(
            quantity, ()
        )
