"""Notation that an equality may be using loosely, such as degrees and percentages."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from ptxcheck.decide.comparisons import Proceed, Stage, comparison
from ptxcheck.decide.numerals import as_numeral
from ptxcheck.decide.numeric.evaluate import constant
from ptxcheck.decide.outcomes import undecided
from ptxcheck.decide.terms import is_closed, ops_in, unknowns
from ptxcheck.model.goal import Equal, Outcome, Status
from ptxcheck.model.term import EULER, ONE, PI, Op, Term, div, mul, num
from ptxcheck.model.trees import rewrite, subterms

_HUNDRED = num(100)
_TRIGONOMETRIC = frozenset("sin cos tan cot sec csc".split())
_ONE_DEGREE = Term("degrees", (ONE,))


def excused(outcome: Outcome, others: Iterator[Equal], proceed: Proceed) -> Outcome:
    """The outcome, unless the goal holds under a less likely reading."""
    if outcome.holds:
        return outcome
    return next((each for each in map(proceed, others) if each.holds), outcome)


@comparison(Stage.EXPANDED, order=70)
def _loose_notation(goal: Equal, proceed: Proceed) -> Outcome | None:
    outcome = excused(proceed(goal), _other_readings(goal), proceed)
    if outcome.status is Status.REFUTED and _counts_edges(goal):
        return undecided("different-letters")
    return outcome


def _counts_edges(goal: Equal) -> bool:
    """Whether e is only added and multiplied, to give an exact number that Euler's e could not."""
    plain = ops_in(goal.left) <= {"sym", "num", "add", "neg", "mul", "div"}
    exact = ops_in(goal.right) <= {"num", "neg"} and "." not in repr(goal.right)
    return plain and exact and not goal.approximate and EULER in subterms(goal.left)


def _other_readings(goal: Equal) -> Iterator[Equal]:
    def both(change: Callable[[Term], Term]) -> Equal:
        return replace(goal, left=rewrite(goal.left, change), right=rewrite(goal.right, change))

    sides = (goal.left, goal.right)
    candidates = []
    if any("fn" in ops_in(side) for side in sides) and not any(map(unknowns, sides)):
        candidates.append(both(_in_degrees))
    if any("degrees" in ops_in(side) for side in sides):
        candidates.append(both(_without("degrees")))
    if not all(map(as_numeral, sides)):
        if sum("percent" in ops_in(side) for side in sides) == 1:
            candidates.append(both(_without("percent")))
        if sum(_HUNDRED in subterms(side) for side in sides) == 1 and not as_numeral(goal.right):
            candidates.append(replace(goal, right=_without_hundred(goal.right)))
    return (each for each in candidates if each != goal)


def _in_degrees(term: Term) -> Term:
    if term.op != "fn":
        return term
    if term.name.removeprefix("arc") in _TRIGONOMETRIC and term.name.startswith("arc"):
        return div(term, _ONE_DEGREE)
    angle = term.args[0]
    is_bare = is_closed(angle) and PI not in subterms(angle) and constant(angle) is not None
    if term.name in _TRIGONOMETRIC and is_bare:
        return term._replace(args=(Term("degrees", (angle,)),))
    return term


def _without(sign: Op) -> Callable[[Term], Term]:
    return lambda term: term.args[0] if term.op == sign else term


def _without_hundred(term: Term) -> Term:
    return mul(*(each for each in term.args if each != _HUNDRED)) if term.op == "mul" else term
