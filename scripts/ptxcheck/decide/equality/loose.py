"""Notation that an equality may be using loosely, such as degrees and percentages."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from ptxcheck.decide.comparisons import Proceed
from ptxcheck.decide.numerals import as_numeral, decimals_in
from ptxcheck.decide.numeric.evaluate import constant
from ptxcheck.decide.numeric.numbers import order
from ptxcheck.decide.outcomes import doubtful
from ptxcheck.decide.terms import is_closed
from ptxcheck.model.goal import Equal, Outcome, Status
from ptxcheck.model.term import ONE, PI, TRIGONOMETRIC, TWO, Op, Term, add, div, mul, neg, num, sub
from ptxcheck.model.trees import exact_value, ops_in, rewrite, subterms

_HUNDRED = num(100)
_FEW_DEGREES = 10
_GROUPED = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_FULL_TURN = mul(TWO, PI)
_OTHER_BRANCHES: dict[str, Callable[[Term], Term]] = {
    "arcsec": lambda angle: sub(_FULL_TURN, angle),
    "arccsc": lambda angle: sub(PI, angle),
    "arccot": lambda angle: sub(angle, PI),
}
_ONE_DEGREE = Term("degrees", (ONE,))


def loose_notation(goal: Equal, proceed: Proceed) -> Outcome:
    if goal.context.conventions.angle_unit == "degrees":
        left, right = (rewrite(side, surely_in_degrees) for side in (goal.left, goal.right))
        goal = replace(goal, left=left, right=right)
    outcome = proceed(goal)
    if outcome.holds:
        return outcome
    for reading, left, right in _readings(goal):
        other = replace(goal, left=left, right=right)
        if other != goal and (held := proceed(other)).holds:
            return replace(held, reading=reading)
    turned = (replace(goal, left=add(goal.left, turn)) for turn in _turns(goal.left, goal.right))
    if outcome.status is Status.REFUTED and any(proceed(each).holds for each in turned):
        return doubtful("other-quadrant", outcome.witness)
    return outcome


def _readings(goal: Equal) -> Iterator[tuple[str, Term, Term]]:
    """The other ways to read the sides, each with its description."""
    left, right = goal.left, goal.right
    for reading, change in _changes(goal):
        yield reading, rewrite(left, change), rewrite(right, change)
    if right.op == "mul" and _HUNDRED not in subterms(left):
        # 3/8 = 0.375 · 100
        factors = (each for each in right.args if each != _HUNDRED)
        yield "the 100 making a percentage", left, mul(*factors)
    match left:
        case Term("add", (amount, rate)) if "percent" in ops_in(rate) - ops_in(amount):
            # 80 - 25% = 60, as on a calculator.
            yield "the percentage taken of the amount before it", mul(amount, add(ONE, rate)), right


def _changes(goal: Equal) -> Iterator[tuple[str, Callable[[Term], Term]]]:
    """For each reading that treats both sides alike, what it does to a node."""
    sides = goal.left, goal.right
    counts = Counter(op for side in sides for op in ops_in(side))
    if counts["fn"]:
        if all(map(is_closed, sides)) and _may_be_in_degrees(goal):
            yield "angles in degrees", _in_degrees
        yield "another branch of the inverse function", _other_branch
    has_ratio = any(part.name in TRIGONOMETRIC for side in sides for part in subterms(side))
    if counts["degrees"] and not has_ratio:
        # 180° - 40 = 140°
        yield "every angle in degrees", partial(_without, "degrees")
    if counts["percent"] == 1 and not all(map(_is_a_proportion, sides)):
        # 20 + 5 = 25%
        yield "every number as a percentage", partial(_without, "percent")
    decimals = [each for side in sides for each in decimals_in(side)]
    if decimals and not counts["fn"] and all(_GROUPED.fullmatch(each.name) for each in decimals):
        # 2.000 + 300 = 2.300
        yield (
            "a point that groups the digits",
            lambda term: num(term.name.replace(".", "")) if term in decimals else term,
        )


def _without(sign: Op, term: Term) -> Term:
    return term.args[0] if term.op == sign else term


def _is_a_proportion(term: Term) -> bool:
    """A numeral, or a part over its whole. Neither `0.25` nor `12/48` is 0.25%."""
    is_a_share = term.op == "div" and (not decimals_in(term) or term.args[0].op == "add")
    is_of_counts = is_a_share and _HUNDRED not in subterms(term.args[0])
    value = constant(term) if is_of_counts and "mul" not in ops_in(term) else None
    return bool(as_numeral(term)) or (value is not None and order(abs(value), 1) < 0)


def _may_be_in_degrees(goal: Equal) -> bool:
    """Not where the text says radians, nor in `arcsin(sin 2)`, which is set to test the branch."""
    inverses = (part for part in subterms(goal.left) if part.name.startswith("arc"))
    undone = (inner for part in inverses for inner in part.args if inner.name in TRIGONOMETRIC)
    return goal.context.conventions.angle_unit != "radians" and all(map(_has_large_angle, undone))


def _has_large_angle(term: Term) -> bool:
    """A numeral that nobody would mean in radians, or an angle that is no numeral."""
    value = exact_value(term.args[0])
    return value is None or not -_FEW_DEGREES < value < _FEW_DEGREES


def _turns(left: Term, right: Term) -> tuple[Term, ...]:
    """arctan(-1) = 135° is the direction of a point on the left, and 350° + 25° = 15° a bearing."""
    if not is_closed(left) or not is_closed(right):
        return ()
    if (left.op, left.name) == ("fn", "arctan") and left.args[0].name != "tan":
        return PI, neg(PI), _FULL_TURN
    return (_FULL_TURN, neg(_FULL_TURN)) if "degrees" in ops_in(left) & ops_in(right) else ()


def _other_branch(term: Term) -> Term:
    """Books differ on arcsec, arccsc and arccot of a negative number."""
    branch = _OTHER_BRANCHES.get(term.name) if term.op == "fn" else None
    value = constant(term.args[0]) if branch else None
    return branch(term) if branch and value and not value.imag and value < 0 else term


def _in_degrees(term: Term) -> Term:
    """sin 30 = 1/2."""
    if term.op != "fn" or term.name.removeprefix("arc") not in TRIGONOMETRIC:
        return term
    if term.name.startswith("arc"):
        return div(term, _ONE_DEGREE)
    angle = term.args[0]
    is_bare = is_closed(angle) and PI not in subterms(angle) and constant(angle) is not None
    return term._replace(args=(Term("degrees", (angle,)),)) if is_bare else term


def surely_in_degrees(term: Term) -> Term:
    """A problem in degrees may still have a `sin 2` in radians, but hardly a `sin 20`."""
    is_plain = term.op == "fn" and term.name in TRIGONOMETRIC and term.args[0].op == "num"
    return _in_degrees(term) if is_plain and _has_large_angle(term) else term
