"""Notation that an equality may be using loosely, such as degrees and percentages."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from ptxcheck.decide.comparisons import Proceed, Stage, comparison
from ptxcheck.decide.numerals import as_numeral, decimals_in
from ptxcheck.decide.numeric.evaluate import constant
from ptxcheck.decide.outcomes import doubtful
from ptxcheck.decide.terms import is_closed
from ptxcheck.model.goal import Equal, Outcome, Status
from ptxcheck.model.term import ONE, PI, TRIGONOMETRIC, TWO, Op, Term, add, div, mul, neg, num, sub
from ptxcheck.model.trees import ops_in, rewrite, subterms

_HUNDRED = num(100)
_GROUPED = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_FULL_TURN = mul(TWO, PI)
_OTHER_BRANCHES: dict[str, Callable[[Term], Term]] = {
    "arcsec": lambda angle: sub(_FULL_TURN, angle),
    "arccsc": lambda angle: sub(PI, angle),
    "arccot": lambda angle: sub(angle, PI),
}
_ONE_DEGREE = Term("degrees", (ONE,))


@comparison(Stage.EXPANDED, order=70)
def _loose_notation(goal: Equal, proceed: Proceed) -> Outcome:
    outcome = proceed(goal)
    if outcome.holds:
        return outcome
    readings = (read(goal) for read in _READINGS)
    outcomes = (proceed(other) for other in readings if other and other != goal)
    if held := next((each for each in outcomes if each.holds), None):
        return held
    turned = (replace(goal, left=add(goal.left, turn)) for turn in _turns(goal))
    if outcome.status is Status.REFUTED and any(proceed(each).holds for each in turned):
        return doubtful("other-quadrant", outcome.witness)
    return outcome


def _turns(goal: Equal) -> tuple[Term, ...]:
    """arctan(-1) = 135° is the direction of a point on the left, and 350° + 25° = 15° a bearing."""
    if not _is_arithmetic(goal):
        return ()
    if (goal.left.op, goal.left.name) == ("fn", "arctan"):
        return PI, neg(PI), _FULL_TURN
    return (_FULL_TURN, neg(_FULL_TURN)) if _count(goal, "degrees") == 2 else ()


def _rewritten(goal: Equal, change: Callable[[Term], Term]) -> Equal:
    return replace(goal, left=rewrite(goal.left, change), right=rewrite(goal.right, change))


def _count(goal: Equal, op: Op) -> int:
    """How many of the sides have this operation."""
    return (op in ops_in(goal.left)) + (op in ops_in(goal.right))


def _is_arithmetic(goal: Equal) -> bool:
    return is_closed(goal.left) and is_closed(goal.right)


def _angles_in_degrees(goal: Equal) -> Equal | None:
    """sin 30 = 1/2."""
    return _rewritten(goal, _in_degrees) if _count(goal, "fn") and _is_arithmetic(goal) else None


def _in_degrees(term: Term) -> Term:
    if term.op != "fn" or term.name.removeprefix("arc") not in TRIGONOMETRIC:
        return term
    if term.name.startswith("arc"):
        return div(term, _ONE_DEGREE)
    angle = term.args[0]
    is_bare = is_closed(angle) and PI not in subterms(angle) and constant(angle) is not None
    return term._replace(args=(Term("degrees", (angle,)),)) if is_bare else term


def _other_branches(goal: Equal) -> Equal | None:
    """Books differ on arcsec, arccsc and arccot of a negative number."""

    def moved(term: Term) -> Term:
        branch = _OTHER_BRANCHES.get(term.name) if term.op == "fn" else None
        value = constant(term.args[0]) if branch else None
        return branch(term) if branch and value and not value.imag and value < 0 else term

    return _rewritten(goal, moved) if _count(goal, "fn") else None


def _degrees_as_label(goal: Equal) -> Equal | None:
    """180° - 40 = 140°."""
    return _rewritten(goal, _without("degrees")) if _count(goal, "degrees") else None


def _percent_as_label(goal: Equal) -> Equal | None:
    """20 + 5 = 25%."""
    is_label = _count(goal, "percent") == 1 and not all(map(as_numeral, (goal.left, goal.right)))
    return _rewritten(goal, _without("percent")) if is_label else None


def _without(sign: Op) -> Callable[[Term], Term]:
    return lambda term: term.args[0] if term.op == sign else term


def _hundred_as_percent(goal: Equal) -> Equal | None:
    """3/8 = 0.375 · 100, on the way to a percentage."""
    right = goal.right
    if right.op != "mul" or _HUNDRED in subterms(goal.left):
        return None
    return replace(goal, right=mul(*(each for each in right.args if each != _HUNDRED)))


def _percent_of_the_first(goal: Equal) -> Equal | None:
    """80 - 25% = 60, as on a calculator."""
    match goal.left:
        case Term("add", (amount, change)) if "percent" in ops_in(change) - ops_in(amount):
            return replace(goal, left=mul(amount, add(ONE, change)))
    return None


def _points_as_groups(goal: Equal) -> Equal | None:
    """2.000 + 300 = 2.300, where a point groups the digits."""
    decimals = [*decimals_in(goal.left), *decimals_in(goal.right)]
    if not all(_GROUPED.fullmatch(each.name) for each in decimals):
        return None
    whole = {each: num(each.name.replace(".", "")) for each in decimals}
    return _rewritten(goal, lambda term: whole.get(term, term))


_READINGS = (
    _angles_in_degrees,
    _other_branches,
    _degrees_as_label,
    _percent_as_label,
    _hundred_as_percent,
    _percent_of_the_first,
    _points_as_groups,
)
