"""The value of a limit, from the values at points that run towards it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeAlias

import gmpy2
from gmpy2 import mpfr

from ptxcheck.decide.calculus.costly import (
    FINE_BITS,
    FINE_STEPS,
    NoLimit,
    Unsettled,
    applies_unknown_function,
    has_unknown_members,
    rationed,
    without_factorials,
)
from ptxcheck.decide.calculus.extrapolation import WORST_ERROR, Estimate, destination, is_monotonic
from ptxcheck.decide.errors import TooLarge, Undecided, Undefined
from ptxcheck.decide.numeric.evaluate import Environment, Work, evaluate, evaluates, number
from ptxcheck.decide.numeric.numbers import Number, inexact, is_infinite, real
from ptxcheck.decide.numeric.precision import with_bits
from ptxcheck.decide.numeric.values import Value, Vector
from ptxcheck.model.term import ZERO, Term, sym
from ptxcheck.model.trees import letters, ops_in, substitute, subterms

# A step at this precision takes as long as this many ordinary ones.
_COST = 5

# The values are taken at distance 2^-rung from the point, or at 2^rung on the way to infinity.
_FAR = (15, 30, 45, 60)
# For exponentials and factorials, which are too large further out.
_NEAR = tuple(range(3, 14))
# For logarithms, which need this long to get anywhere.
_REMOTE = (64, 256, 1024, 4096, 16384, 65536)
# For sums and products, whose every term has to be worked out, and for e^{-x^2}.
_SHORT = tuple(range(1, 8))
# For integrals, which are taken in floating point.
_FLOATING = (6, 12, 18, 24, 30)
# For a difference quotient of integrals, which would be lost in their error any nearer.
_QUOTIENT = tuple(range(3, 12))

# The rungs to try, one series after another.
Ladders: TypeAlias = tuple[tuple[int, ...], ...]
_LADDERS: dict[str, Ladders] = {"sum": (_SHORT,), "prod": (_SHORT,), "int": (_FLOATING,)}

_CONTINUOUS_OPS = frozenset("num sym index add neg mul div pow fn call prime".split())
_CONTINUOUS_FUNCTIONS = frozenset("sin cos exp abs arctan sinh cosh".split())
# A smaller value may be a zero that was rounded, as sin π is.
_CLEAR = 1e-9

_SIDES = {"+": (1,), "-": (-1,), "": (1, -1)}
# These run through the whole numbers on their way to infinity, and other letters through the reals.
_COUNTERS = frozenset(map(sym, "nmkijlℓpKMN"))
# Where the swing of the values is measured, and at how many points.
_SWING_RUNGS = (15, 56)
_SWING_POINTS = 16

# The value at 1/n from the point, or at n on the way to infinity.
Approach: TypeAlias = Callable[[Number], Number]


@evaluates("lim")
@rationed
def _limit(term: Term, env: Environment) -> Value:
    body, variable, target = term.args
    if (value := _by_continuity(term, env)) is not None:
        return value
    if term.name == "joint":
        # No finite number of paths through the point would settle it.
        raise Undecided("unsettled-limit")
    if body.op == "vector":
        parts = (term._replace(args=(part, variable, target)) for part in body.args)
        return Vector(tuple(evaluate(part, env) for part in parts))
    if body.op == "int" and variable in body.args[2:] and variable not in letters(body.args[0]):
        return evaluate(substitute(body, {variable: target}), env)
    is_far = "infinity" in ops_in(target) or not ops_in(body).isdisjoint(_LADDERS)
    if has_unknown_members(term) or (is_far and applies_unknown_function(term)):
        raise Undecided("unknown-function")
    with with_bits(FINE_BITS):
        found = list(_from_each_side(term, env))
    if not found:
        raise Undefined
    (value, error), other = found[0], found[-1]
    if value != other.value and not abs(value - other.value) <= error + other.error:
        raise NoLimit
    if value and not is_infinite(value):
        env.work.blur(float(error / abs(value)))
    return +value


def _by_continuity(limit: Term, env: Environment) -> Number | None:
    """The value at the point, where the body is plainly continuous there."""
    body, inner = limit, env
    try:
        while body is limit or body.name == "joint":
            body, variable, target = body.args
            if "infinity" in ops_in(target):
                return None
            inner = inner.bind(variable, number(target, env))
        if not ops_in(body) <= _CONTINUOUS_OPS:
            return None
        is_clear = all(abs(number(each, inner)) > _CLEAR for each in _not_to_vanish(body))
        return real(number(body, inner)) if is_clear else None
    except Undecided:
        return None


def _not_to_vanish(body: Term) -> Iterator[Term]:
    """The parts at whose zeros the body may jump or blow up; ZERO if it may do so elsewhere."""
    for part in subterms(body):
        match part:
            case Term("div", (_, denominator)):
                yield denominator
            case Term("pow", (base, exponent)) if not exponent.name.isdigit():
                yield base
            case Term("fn", arguments, name) if name not in _CONTINUOUS_FUNCTIONS:
                yield arguments[0] if name in ("ln", "sqrt") else ZERO


def _from_each_side(limit: Term, env: Environment) -> Iterator[Estimate]:
    """Leaving out a side that is outside the domain."""
    body, variable = without_factorials(limit.args[0]), limit.args[1]
    point = inexact(real(number(limit.args[2], env)))
    ladders = next(
        (each for op, each in _LADDERS.items() if op in ops_in(body)), (_FAR, _NEAR, _SHORT)
    )
    if ladders == (_FLOATING,) and not is_infinite(point):
        ladders = (_QUOTIENT,)
    for side in _SIDES["+" if is_infinite(point) else limit.name]:
        with suppress(_OutsideDomain):
            yield _one_sided(body, variable, point, side, env, ladders)


class _OutsideDomain(Exception):
    pass


def _one_sided(
    body: Term, variable: Term, point: Number, side: int, env: Environment, ladders: Ladders
) -> Estimate:
    # What is lost or blurred on the way is measured here, and is not the caller's concern.
    allowance = min(env.work.steps_left, FINE_STEPS)
    work = Work(allowance)
    inner = replace(env, work=work)

    def at(distance: Number) -> Number:
        place = distance * gmpy2.sign(point) if is_infinite(point) else point + side / distance
        # One value's error does not carry into the next.
        worst, work.error = work.error, 0.0
        value = inexact(real(number(body, inner.bind(variable, place))))
        work.blur(worst)
        return value

    is_counting = variable in _COUNTERS or not ops_in(body).isdisjoint(("sum", "prod"))
    try:
        return _settled(at, work, ladders, is_counting and is_infinite(point))
    finally:
        env.work.spend(_COST * (allowance - work.steps_left))


def _settled(at: Approach, work: Work, ladders: Ladders, is_counting: bool) -> Estimate:
    def below(rung: int, count: int) -> list[Number]:
        """Values on the way up to a rung. Powers of 2 alone hide the swing of sin πx or (-1)^n."""
        places = [mpfr(2) ** (rung - mpfr(count - step) / (count + 1)) for step in range(count)]
        whole = [2 * gmpy2.rint_floor(place / 2) + step % 2 for step, place in enumerate(places)]
        return list(map(at, whole if is_counting else places))

    for rungs in ladders:
        try:
            values = [at(mpfr(2) ** rung) for rung in rungs]
        except TooLarge:
            continue
        except Undefined:
            if rungs is not _FAR:
                break
            raise _OutsideDomain from None
        if work.error > WORST_ERROR:
            break
        found = destination(values, work.error)
        if rungs is _FAR and found is None:
            found = _remotely(at, values)
        if found and _agree(below(rungs[-1], 4), values, found.value):
            return found
        if rungs is _FAR and _keeps_swinging(below):
            raise NoLimit
        break
    raise Unsettled("unsettled-limit")


def _remotely(at: Approach, values: Sequence[Number]) -> Estimate | None:
    """Follow a slow and steady trend much further, as a power may yet overtake a logarithm."""
    if not is_monotonic(values):
        return None
    try:
        further = [at(mpfr(2) ** rung) for rung in _REMOTE]
    except (TooLarge, Undefined):
        return None
    if not is_monotonic([*values, *further]):
        return None
    return destination(further)


def _agree(between: Sequence[Number], values: Sequence[Number], limit: Number) -> bool:
    """Whether the values between the last two rungs are heading for the limit too."""
    if is_infinite(limit):
        return set(between) == {limit} or is_monotonic([values[-3], *between, values[-1]])
    gap = max(abs(value - limit) for value in values[-2:]) + 1e-9 * abs(limit)
    return all(abs(each - limit) <= 2 * gap + 1e-12 for each in between)


def _keeps_swinging(below: Callable[[int, int], list[Number]]) -> bool:
    """Whether the values go up and down as widely far out as they do nearby."""
    try:
        runs = [below(rung, _SWING_POINTS) for rung in _SWING_RUNGS]
    except (TooLarge, Undefined):
        return False
    near, far = (max(run) - min(run) for run in runs)
    return not any(map(is_monotonic, runs)) and far > 0.85 * near > WORST_ERROR
