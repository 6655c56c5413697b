"""Notation that an equality may be using loosely, such as degrees and percentages."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from ptxcheck.decide.comparisons import Proceed
from ptxcheck.decide.numerals import as_numeral, decimals_in
from ptxcheck.decide.numeric.evaluate import constant
from ptxcheck.decide.outcomes import doubtful
from ptxcheck.decide.terms import is_closed
from ptxcheck.model.goal import Equal, Outcome, Status
from ptxcheck.model.term import ONE, PI, TRIGONOMETRIC, TWO, Term, add, div, mul, neg, num, sub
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


def loose_notation(goal: Equal, proceed: Proceed) -> Outcome:
    outcome = proceed(goal)
    if outcome.holds:
        return outcome
    for left, right in _readings(goal.left, goal.right):
        other = replace(goal, left=left, right=right)
        if other != goal and (held := proceed(other)).holds:
            return held
    turned = (replace(goal, left=add(goal.left, turn)) for turn in _turns(goal.left, goal.right))
    if outcome.status is Status.REFUTED and any(proceed(each).holds for each in turned):
        return doubtful("other-quadrant", outcome.witness)
    return outcome


def _readings(left: Term, right: Term) -> Iterator[tuple[Term, Term]]:
    """The other ways to read the sides."""
    for change in _changes(left, right):
        yield rewrite(left, change), rewrite(right, change)
    if right.op == "mul" and _HUNDRED not in subterms(left):
        # 3/8 = 0.375 · 100, on the way to a percentage.
        yield left, mul(*(each for each in right.args if each != _HUNDRED))
    match left:
        case Term("add", (amount, rate)) if "percent" in ops_in(rate) - ops_in(amount):
            # 80 - 25% = 60, as on a calculator.
            yield mul(amount, add(ONE, rate)), right


def _changes(*sides: Term) -> Iterator[Callable[[Term], Term]]:
    """For each reading that treats both sides alike, what it does to a node."""
    counts = Counter(op for side in sides for op in ops_in(side))
    if counts["fn"]:
        yield from [_in_degrees, _other_branch] if all(map(is_closed, sides)) else [_other_branch]
    if counts["degrees"]:
        # 180° - 40 = 140°
        yield lambda term: term.args[0] if term.op == "degrees" else term
    if counts["percent"] == 1 and not all(map(as_numeral, sides)):
        # 20 + 5 = 25%
        yield lambda term: term.args[0] if term.op == "percent" else term
    decimals = [each for side in sides for each in decimals_in(side)]
    if decimals and all(_GROUPED.fullmatch(each.name) for each in decimals):
        # 2.000 + 300 = 2.300, where a point groups the digits.
        yield lambda term: num(term.name.replace(".", "")) if term in decimals else term


def _turns(left: Term, right: Term) -> tuple[Term, ...]:
    """arctan(-1) = 135° is the direction of a point on the left, and 350° + 25° = 15° a bearing."""
    if not is_closed(left) or not is_closed(right):
        return ()
    if (left.op, left.name) == ("fn", "arctan"):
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
