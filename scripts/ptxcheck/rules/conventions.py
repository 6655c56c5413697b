"""Readings of a claim by a convention: a value for π, a modulus, or rounding to whole numbers.

Where the text states the convention, such a reading passes the claim. Elsewhere it raises a doubt.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import EQUALITIES, PROBLEMS, Frame
from ptxcheck.meaning.stance.shapes import is_integer
from ptxcheck.meaning.stance.topics import Topic, is_about, moduli_of, ring_named_near
from ptxcheck.model.claim import Claim, Origin, Route
from ptxcheck.model.doubt import Cause
from ptxcheck.model.forms.solving import Corroborated, Follows
from ptxcheck.model.forms.steps import Congruent
from ptxcheck.model.goal import Equal, Goal
from ptxcheck.model.term import CIRCULAR_FUNCTIONS, PI, Term, div, num
from ptxcheck.model.trees import (
    exact_value,
    has_decimals,
    has_op,
    letters,
    rewrite,
    substitute,
    subterms,
)

_NEAR = 0.95
_SCHOOL_PI = (div(num(22), num(7)), num("3.14"), num("3.142"), num("3.1416"))


_IRRATIONAL = frozenset([*CIRCULAR_FUNCTIONS, *"arcsin arccos arctan exp ln log sqrt root".split()])


def with_conventions(claim: Claim, frame: Frame) -> Claim:
    stated = [each for each in claim.routes if each.is_stated]
    if not stated or claim.has(Cause.NOT_ASSERTED):
        return claim
    # Of the routes that ask the same question, the last has the most facts.
    route = [each for each in stated if _sides(each.goal) == _sides(stated[0].goal)][-1]
    others = [*_with_school_pi(route, frame), *_to_whole_numbers(route, frame)]
    if is_about(frame, Topic.RESIDUES) and claim.rule == "step":
        others += _by_a_modulus(route, frame)
    elif is_about(frame, Topic.RESIDUES) and (ring := ring_named_near(frame)):
        others += _by_a_modulus(route, frame)
        claim = claim.doubted(Cause.OTHER_ARITHMETIC, ring.span)
    if not others:
        return claim
    first = (each for each in others if each.is_stated)
    last = sorted((each for each in others if not each.is_stated), key=_is_customary)
    return replace(claim, routes=(*first, *claim.routes, *last))


def _sides(goal: Goal) -> object:
    return (goal.left, goal.right) if isinstance(goal, Equal) else goal


def _is_customary(route: Route) -> bool:
    return route.origin is Origin.CUSTOMARY


def _reading(route: Route, goal: Goal, *, is_said: bool) -> Route:
    return replace(route, goal=goal, origin=Origin.GUESSED if is_said else Origin.CUSTOMARY)


def _with_school_pi(route: Route, frame: Frame) -> Iterator[Route]:
    goal = route.goal
    if not isinstance(goal, Equal) or PI not in subterms(goal.left) or PI in subterms(goal.right):
        return
    if goal.left == PI or has_op(goal.left, "degrees"):
        return
    for value in _SCHOOL_PI:
        school = replace(goal, left=substitute(goal.left, {PI: value}))
        if value in subterms(goal.right):
            yield replace(route, goal=school)
        elif has_decimals(goal.right) or is_integer(goal.right) or has_op(goal.right, "unit"):
            is_said = value in _values_of_pi(frame.section)
            yield _reading(route, replace(school, repair=False), is_said=is_said)


@lru_cache(maxsize=1)
def _values_of_pi(section: Frame) -> set[Term]:
    """What the section sets π equal to, or visibly puts in its place."""
    return {
        part
        for statement in section.statements
        for left, relation, right in statement.links
        if left.term and right.term and relation.symbol in EQUALITIES and PI in subterms(left.term)
        for part in subterms(right.term)
        if part in _SCHOOL_PI
    }


def _to_whole_numbers(route: Route, frame: Frame) -> Iterator[Route]:
    """`=` before a whole number, after working that does not come out even."""
    goal = route.goal.goal if isinstance(route.goal, Corroborated) else route.goal
    rounded: Goal = goal
    if isinstance(goal, Equal) and _may_be_rounded(goal.left, goal.right):
        rounded = replace(goal, approximate=True, repair=False)
    elif isinstance(goal, Follows) and _is_uneven(goal.premise):
        rounded = replace(goal, conclusion=rewrite(goal.conclusion, _as_rounded))
    if rounded != goal:
        problems = (each for each in frame.lineage() if each.tag in PROBLEMS)
        wording = (part for each in problems for part in each.children("introduction"))
        is_said = any(each.says("rounding-to-whole") for each in (frame.setting, *wording))
        if is_said or not (isinstance(goal, Equal) and _is_far_off(goal.left, goal.right)):
            yield _reading(route, rounded, is_said=is_said)


def _may_be_rounded(working: Term, result: Term) -> bool:
    if result.op == "percent":
        return is_integer(result.args[0]) and has_op(working, "div")
    return is_integer(_without_units(result)) and _is_uneven(working)


def _is_far_off(quotient: Term, result: Term) -> bool:
    """Unless it is asked for, nobody gives `1/0.6` as 2."""
    value, shown = exact_value(quotient), exact_value(result)
    return bool(value and shown and not _NEAR < value / shown < 1 / _NEAR)


def _is_uneven(term: Term) -> bool:
    return (has_decimals(term) and has_op(term, "div", "pow", "rel")) or any(
        part.name in _IRRATIONAL for part in subterms(term)
    )


def _as_rounded(term: Term) -> Term:
    if term.op != "rel" or term.name != "=" or not is_letter(term.args[0]):
        return term
    return term._replace(name="≈") if is_integer(_without_units(term.args[1])) else term


def _without_units(value: Term) -> Term:
    has_unit = value.op == "mul" and all(has_op(each, "unit") for each in value.args[1:])
    return value.args[0] if has_unit else value


def _by_a_modulus(route: Route, frame: Frame) -> Iterator[Route]:
    goal = route.goal
    if isinstance(goal, Equal) and not letters(goal.right):
        if any(part.name == "mod" for part in subterms(goal.left)):
            return
        plain = replace(goal, repair=False)
        for modulus in moduli_of(frame.setting):
            yield _reading(route, Congruent(plain, modulus), is_said=True)
        if not (goal.right.op == "num" and has_decimals(goal.right)):
            yield _reading(route, Congruent(plain), is_said=False)
