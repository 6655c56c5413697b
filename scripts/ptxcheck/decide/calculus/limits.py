"""The value of a limit, from the values at points that run towards it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeAlias

import mpmath
from mpmath import mpf

from ptxcheck.decide.calculus.memory import Unsettled, remembered
from ptxcheck.decide.errors import TooLarge, Undecided, Undefined
from ptxcheck.decide.numeric.evaluate import Scope, Work, evaluate, evaluates, number
from ptxcheck.decide.numeric.numbers import Number, inexact, is_infinite, real
from ptxcheck.decide.numeric.values import Value, Vector
from ptxcheck.decide.terms import is_variable, ops_in
from ptxcheck.model.term import ONE, ZERO, Term, add, div, fn, mul, num, power, sub, sym
from ptxcheck.model.trees import letters, rewrite, substitute, subterms

# Enough to survive cancellation in a quotient of seventh powers at the last rung of `_FAR`.
BITS = 576
MOST_STEPS = 20_000
# A step at this precision takes as long as this many ordinary ones.
_COST = 5

# The values are taken at distance 2^-rung from the point, or at 2^rung on the way to infinity.
_FAR = (15, 30, 45, 60)
# For exponentials and factorials, which are too large further out.
_NEAR = tuple(range(3, 14))
# For logarithms, which need this long to get anywhere.
_REMOTE = (64, 256, 1024, 4096, 16384, 65536)
# For sums and products, whose every term has to be worked out.
_SHORT = tuple(range(1, 8))
# For integrals, which are taken in floating point.
_FLOATING = (6, 12, 18, 24, 30)

# The rungs to try, one series after another.
Ladders: TypeAlias = tuple[tuple[int, ...], ...]
_LADDERS: dict[str, Ladders] = {"sum": (_SHORT,), "prod": (_SHORT,), "int": (_FLOATING,)}

_SIDES = {"+": (1,), "-": (-1,), "": (1, -1)}
# The rate and the degree at which each coordinate moves.
_PATHS = (((2, 1), (3, 1), (5, 1)), ((3, 1), (-1, 2), (2, 1)), ((1, 2), (2, 1), (-3, 2)))
_ALONG = sym("□")
_WORST_ERROR = 1e-5

# The value at 1/n from the point, or at n on the way to infinity.
Approach: TypeAlias = Callable[[Number], Number]


class NoLimit(Undefined):
    """The two sides of a point lead to different values, or an integral meets a pole."""

    def __init__(self) -> None:
        super().__init__("no-limit")


@evaluates("lim")
@remembered
def _limit(term: Term, scope: Scope) -> Value:
    body, variable, target = term.args
    if term.name == "joint":
        return _joint_limit(term, scope)
    if body.op == "vector":
        parts = (term._replace(args=(part, variable, target)) for part in body.args)
        return Vector(tuple(_limit(part, scope) for part in parts))
    if body.op == "int" and variable in body.args[2:] and variable not in letters(body.args[0]):
        return evaluate(substitute(body, {variable: target}), scope)
    body = without_factorials(body)
    far = "infinity" in ops_in(target) or not ops_in(body).isdisjoint(_LADDERS)
    if has_unknown_members(term) or (far and applies_unknown_function(term)):
        raise Undecided("unknown-function")
    ladders = next((each for op, each in _LADDERS.items() if op in ops_in(body)), (_FAR, _NEAR))
    if ladders == (_FLOATING,) and "infinity" not in ops_in(target):
        # A difference quotient of integrals would be lost in their error any nearer.
        ladders = (_NEAR[:9],)
    with mpmath.workprec(BITS):
        point = inexact(real(number(target, scope)))
        sides = _SIDES["+"] if is_infinite(point) else _SIDES[term.name]
        found = []
        for side in sides:
            try:
                found.append(_one_sided(body, variable, point, side, scope, ladders))
            except _OutsideDomain:
                continue
    if not found:
        raise Undefined
    (value, error), (other, other_error) = found[0], found[-1]
    if value != other and not abs(value - other) <= error + other_error:
        raise NoLimit
    if value and not is_infinite(value):
        scope.work.blur(float(error / abs(value)))
    return +value


def _joint_limit(term: Term, scope: Scope) -> Value:
    """A limit in several variables, if a few lines and curves through the point all agree."""
    body, coordinates = term, []
    while body.op == "lim" and body.name == "joint":
        coordinates.append(body.args[1:])
        body = body.args[0]
    values = []
    for path in _PATHS:
        moved = {
            variable: add(target, mul(num(rate), power(_ALONG, num(degree))))
            for (variable, target), (rate, degree) in zip(coordinates, path, strict=False)
        }
        values.append(number(Term("lim", (substitute(body, moved), _ALONG, ZERO)), scope))
    if any(not abs(each - values[0]) <= _WORST_ERROR * abs(each) for each in values):
        raise NoLimit
    return values[0]


def applies_unknown_function(term: Term) -> bool:
    """A stand-in for such a function is too slow to integrate or to add up without end."""
    return "call" in ops_in(term.args[0])


def has_unknown_members(term: Term) -> bool:
    """Whether the body has the a_n of a sequence that is not defined."""
    members = (part for part in subterms(term.args[0]) if part.op == "index")
    return any(not is_variable(each) for each in members)


def without_factorials(term: Term) -> Term:
    """n! as Γ(n + 1), which is not worked out to its last digit."""

    def gamma(count: Term) -> Term:
        return fn("Gamma", add(count, ONE))

    def changed(part: Term) -> Term:
        match part:
            case Term("fn", (count,), "factorial"):
                return gamma(count)
            case Term("fn", (size, count), "binom"):
                return div(gamma(size), mul(gamma(count), gamma(sub(size, count))))
        return part

    return rewrite(term, changed)


class _OutsideDomain(Exception):
    pass


def _one_sided(
    body: Term, variable: Term, point: Number, side: int, scope: Scope, ladders: Ladders
) -> tuple[Number, Number]:
    """The limit and its absolute error."""
    # What is lost or blurred on the way is measured here, and is not the caller's concern.
    allowance = min(scope.work.steps_left, MOST_STEPS)
    work = Work(allowance)
    inner = replace(scope, work=work)

    def at(distance: Number) -> Number:
        place = distance * mpmath.sign(point) if is_infinite(point) else point + side / distance
        # One value's error does not carry into the next.
        worst, work.error = work.error, 0.0
        value = inexact(real(number(body, inner.bind(variable, place))))
        work.blur(worst)
        return value

    try:
        return _settled(at, work, ladders)
    finally:
        scope.work.spend(_COST * (allowance - work.steps_left))


def _settled(at: Approach, work: Work, ladders: Ladders) -> tuple[Number, Number]:
    for rungs in ladders:
        try:
            values = [at(mpf(2) ** rung) for rung in rungs]
        except TooLarge:
            continue
        except Undefined:
            if rungs is not _FAR:
                break
            raise _OutsideDomain from None
        if work.error > _WORST_ERROR:
            break
        found = _extrapolated(values, work.error) or _unbounded(values)
        if rungs is _FAR and found is None:
            found = _remotely(at, values)
        if found and _neighbours_agree(at, mpf(2) ** rungs[-1], values, found[0]):
            return found
        break
    raise Unsettled("unsettled-limit")


def _extrapolated(values: Sequence[Number], blur: float) -> tuple[Number, Number] | None:
    """Where the values are heading, if each step is clearly shorter than the one before."""
    if any(map(is_infinite, values)):
        return (values[-1], mpf(0)) if len(set(values)) == 1 else None
    steps = [abs(after - before) for before, after in pairwise(values)]
    last = values[-1]
    floor = max(100 * blur, mpf(2) ** -100) * abs(last)
    if max(steps[-2:]) <= floor:
        return last, floor
    if not (steps[-1] < 0.8 * steps[-2] and steps[-2] < 0.8 * steps[-3]):
        return None
    shrinking = all(abs(after) < 0.8 * abs(before) for before, after in pairwise(values[-4:]))
    # Each longer run removes one more term of the error, until it begins to magnify noise.
    runs = ((values[-size - 1 : -1], values[-size:]) for size in range(1, len(values), 2))
    pairs = (tuple(map(_accelerated, each)) for each in runs)
    error, estimate = min((10 * abs(later - earlier), later) for earlier, later in pairs)
    error = max(error, floor)
    if abs(estimate) <= error:
        vanishes = shrinking and error < 1e-2 * max(map(abs, values))
        return (mpf(0), error) if vanishes or error < 1e-9 else None
    return (estimate, error) if error < _WORST_ERROR * abs(estimate) else None


def _accelerated(values: Sequence[Number]) -> Number:
    """Shanks's transformation, which removes errors that fall geometrically."""
    table = mpmath.shanks(list(values)) if len(values) > 1 else []
    rows = [row for row in table if len(row) % 2 == 0]
    return rows[-1][-1] if rows else values[-1]


def _unbounded(values: Sequence[Number]) -> tuple[Number, Number] | None:
    """±∞, if the steps keep their direction and their growth shows no sign of flagging."""
    steps = [after - before for before, after in pairwise(values[-4:])]
    if not all(steps):
        return None
    earlier, later = (after / before for before, after in pairwise(steps))
    growing = min(earlier, later) > 0.999 and later > 0.95 * earlier
    return (mpmath.inf * mpmath.sign(steps[-1]), mpf(0)) if growing else None


def _remotely(at: Approach, values: Sequence[Number]) -> tuple[Number, Number] | None:
    """Follow a slow and steady trend much further, as a power may yet overtake a logarithm."""
    if not _is_monotonic(values):
        return None
    try:
        further = [at(mpf(2) ** rung) for rung in _REMOTE]
    except (TooLarge, Undefined):
        return None
    if not _is_monotonic([*values, *further]):
        return None
    return _extrapolated(further, 0.0) or _unbounded(further)


def _is_monotonic(values: Sequence[Number]) -> bool:
    return all((after - before) * (values[1] - values[0]) > 0 for before, after in pairwise(values))


def _neighbours_agree(at: Approach, last: Number, values: Sequence[Number], limit: Number) -> bool:
    """Whether the next whole numbers are as near, unlike those of (-1)^n or n sin n."""
    neighbours = [at(last + offset) for offset in (1, 2, 3, 5)]
    if is_infinite(limit):
        return all(
            (each - values[-3]) * mpmath.sign(limit) > 0 or each == limit for each in neighbours
        )
    gap = max(abs(value - limit) for value in values[-2:]) + 1e-9 * abs(limit)
    return all(abs(each - limit) <= 2 * gap + 1e-12 for each in neighbours)
