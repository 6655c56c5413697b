"""Comparisons in which an integral, a sum or a limit binds a variable."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from ptxcheck.decide.calculus.outcomes import fails
from ptxcheck.decide.calculus.series.centre import centre_of
from ptxcheck.decide.comparisons import Proceed
from ptxcheck.decide.dispatch import decide
from ptxcheck.decide.numeric.evaluate import constant
from ptxcheck.decide.numeric.numbers import is_infinite
from ptxcheck.decide.offsets import exact
from ptxcheck.decide.outcomes import doubtful, refuted, undecided
from ptxcheck.decide.terms import is_closed, unknowns, variables
from ptxcheck.model.forms.calculus import Converges
from ptxcheck.model.goal import Equal, Outcome, Status, Witness
from ptxcheck.model.term import INFINITY, INTEGERS, Term, div, num, rel
from ptxcheck.model.trees import (
    bound_variable,
    letters,
    map_args,
    ops_in,
    rewrite,
    substitute,
    subterms,
)

_BINDERS = ("int", "sum", "lim")
# The relative error that a rule such as the trapezoid's may leave.
_ESTIMATE_ERROR = 0.025
# How far to the right of its centre a power series is tried.
_OFFSETS = (Fraction(2, 100), Fraction(12, 100))


def binders_in(goal: Equal) -> list[Term]:
    sides = (side for side in (goal.left, goal.right) if not ops_in(side).isdisjoint(_BINDERS))
    parts = (part for side in sides for part in subterms(side))
    return [part for part in parts if part.op in _BINDERS and bound_variable(part)]


class Merged(NamedTuple):
    """A side as one operator: `frame` is that operator without its body."""

    frame: Term
    body: Term


def equal_bodies(goal: Equal, proceed: Proceed) -> Outcome | None:
    """Equal bodies under one operator prove the goal. Unequal ones say nothing."""
    binders = binders_in(goal)
    if not binders:
        return None
    goal = _with_one_dummy(goal, binders[0].args[1])
    binders = binders_in(goal)
    left, right = merged(goal.left), merged(goal.right)
    alike = left is not None and right is not None and left.frame == right.frame
    if left and right and alike:
        context = replace(
            goal.context, assumptions=(*goal.context.assumptions, *_range_of(left.frame))
        )
        if (bodies := proceed(Equal(left.body, right.body, context))).status is Status.PROVED:
            return bodies
    if _families(goal.left) != _families(goal.right) and not goal.identity:
        return undecided("different-letters")
    outcome = _near_the_centre(goal, binders, proceed) or proceed(goal)
    if fails(outcome) and not goal.identity and _may_be_special(binders, alike):
        return undecided("unknown-function")
    return outcome


def _families(side: Term) -> set[Term]:
    """The unknown functions and sequences."""
    heads = (each.args[0] for each in unknowns(side) if each.op in ("call", "index"))
    return {letter for head in heads for letter in letters(head)}


def _with_one_dummy(goal: Equal, dummy: Term) -> Equal:
    """The outermost operators all in one letter, where that letter is not otherwise in use."""

    def renamed(term: Term) -> Term:
        if term.op not in _BINDERS or bound_variable(term) is None:
            return map_args(term, renamed)
        body, old, *ends = term.args
        if dummy in subterms(body):
            return term
        return term._replace(args=(substitute(body, {old: dummy}), dummy, *ends))

    return replace(goal, left=renamed(goal.left), right=renamed(goal.right))


def merged(term: Term) -> Merged | None:
    """Sums and constant multiples of operators with the same ends, taken inside."""
    if term.op in _BINDERS and bound_variable(term):
        return Merged(term._replace(args=term.args[1:]), term.args[0])
    if term.op not in ("add", "neg", "mul", "div"):
        return None
    parts = [merged(part) for part in term.args]
    found = [part for part in parts if part]
    if not found or any(part.frame != found[0].frame for part in found):
        return None
    outside = [each for each, part in zip(term.args, parts, strict=True) if not part]
    linear = not outside if term.op == "add" else len(found) == 1
    if not linear or (term.op == "div" and not parts[0]):
        return None
    if any(found[0].frame.args[0] in letters(each) for each in outside):
        return None
    bodies = (part.body if part else each for each, part in zip(term.args, parts, strict=True))
    return Merged(found[0].frame, term._replace(args=tuple(bodies)))


def _range_of(frame: Term) -> tuple[Term, ...]:
    dummy = frame.args[0]
    if frame.op == "sum" and frame.args[1:]:
        return (rel(dummy, "∈", INTEGERS), rel(frame.args[1], "≤", dummy))
    return ()


def _near_the_centre(goal: Equal, binders: list[Term], proceed: Proceed) -> Outcome | None:
    """A power series is compared where it is sure to converge, and fast."""
    bounds = []
    for series in (each for each in binders if each.op == "sum" and INFINITY in each.args[3:]):
        body, index = series.args[:2]
        powers = [p for p in subterms(body) if p.op == "pow" and index in letters(p.args[1])]
        for variable in variables(each.args[0] for each in powers):
            if variable != index and (centre := exact(centre_of(powers, variable))) is not None:
                low, high = (num(centre + each) for each in _OFFSETS)
                bounds += [rel(low, "<", variable), rel(variable, "<", high)]
    if not bounds:
        return None
    assumptions = tuple(dict.fromkeys((*goal.context.assumptions, *bounds)))
    outcome = proceed(replace(goal, context=replace(goal.context, assumptions=assumptions)))
    return None if outcome.status is Status.UNDECIDED else outcome


def _may_be_special(binders: list[Term], alike: bool) -> bool:
    """An unknown function may be even, say, and unknown coefficients may obey a recurrence."""
    for binder in binders:
        unknown = any(each.op in ("call", "index") and each.args for each in _varying(binder))
        endless = binder.op == "sum" and binder.args[3:] in ((), (INFINITY,))
        if unknown and (endless or (binder.op == "int" and not alike)):
            return True
    return False


def _varying(binder: Term) -> list[Term]:
    return [each for each in unknowns(binder.args[0]) if binder.args[1] in subterms(each)]


def numerical_estimate(goal: Equal, proceed: Proceed) -> Outcome | None:
    """After an integral or a limit, ≈ and a near miss is often what a numerical method gave."""
    if not goal.approximate or not any(each.op != "sum" for each in binders_in(goal)):
        return None
    outcome = proceed(goal)
    ratio = constant(div(goal.right, goal.left)) if outcome.status is Status.REFUTED else None
    is_near = ratio is not None and abs(ratio - 1) < _ESTIMATE_ERROR
    return doubtful("estimate", outcome.witness) if is_near else outcome


def without_a_value(goal: Equal, proceed: Proceed) -> Outcome | None:
    """A number for what diverges refutes an identity. A value that neither side has refutes any."""
    if not (binders := binders_in(goal)):
        return None
    outcome = proceed(goal)
    if goal.identity and outcome.status is Status.UNDECIDED and goal.left in binders:
        value = constant(goal.right) if ops_in(goal.right).isdisjoint(_BINDERS) else None
        is_a_number = value is not None and not is_infinite(value)
        if is_a_number and fails(existence := decide(Converges(goal.left))):
            return existence
    if outcome.reason != "no-limit":
        return outcome

    def one_sided(side: str) -> Outcome:
        def change(part: Term) -> Term:
            return part._replace(name=part.name or side) if part.op == "lim" else part

        return proceed(
            replace(goal, left=rewrite(goal.left, change), right=rewrite(goal.right, change))
        )

    above, below = one_sided("+"), one_sided("-")
    swings = goal.left.op == "lim" and above.reason == below.reason == "no-limit"
    if swings and len(binders) == 1 and is_closed(goal.left) and exact(goal.right) is not None:
        return refuted(Witness(sentence="the values keep swinging, so there is no limit"))
    return above if above.status is below.status is Status.REFUTED else outcome
