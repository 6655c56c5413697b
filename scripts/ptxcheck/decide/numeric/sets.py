"""Finite sets and unions of intervals, and when two values are the same."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cmp_to_key, reduce

import mpmath

from ptxcheck.decide.errors import TooLarge, Undecided
from ptxcheck.decide.numeric import arrays
from ptxcheck.decide.numeric.evaluate import Environment, evaluate, evaluates, number
from ptxcheck.decide.numeric.numbers import (
    Number,
    difference,
    inexact,
    is_infinite,
    is_number,
    order,
)
from ptxcheck.decide.numeric.values import Interval, Matrix, Set, Value, Vector
from ptxcheck.model.term import MIRRORED, REALS, Term

MAX_MEMBERS = 500
_INTERVAL_BRACKETS = ("()", "[]", "[)", "(]")
_BY_SIZE = cmp_to_key(order)


def paired(left: Value, right: Value) -> list[tuple[Number, Number]] | None:
    """The numbers that must agree for two values to be the same, or None if none would do."""
    if is_number(left) and is_number(right):
        return [(left, right)]
    if isinstance(left, Set) or isinstance(right, Set):
        first, second = as_set(left), as_set(right)
        return [] if is_subset(first, second) and is_subset(second, first) else None
    if isinstance(left, bool) and isinstance(right, bool):
        return [] if left == right else None
    if _has_entry_missing(left, right):
        return None
    pairs = []
    for one, other in _entries(left, right):
        if (inner := paired(one, other)) is None:
            return None
        pairs += inner
    return pairs


def _has_entry_missing(left: Value, right: Value) -> bool:
    """Whether two vectors in angle brackets differ in length by more than a final zero."""
    if not all(isinstance(each, Vector) and each.brackets == "⟨⟩" for each in (left, right)):
        return False
    shorter, longer = sorted((left.entries, right.entries), key=len)
    return any(longer[len(shorter) :])


def _entries(left: Value, right: Value) -> Iterable[tuple[Value, Value]]:
    match left, right:
        case Matrix(), Matrix() if left.shape == right.shape:
            return zip(sum(left.rows, ()), sum(right.rows, ()), strict=True)
        case Vector(), Vector() if len(left.entries) == len(right.entries):
            if left.brackets != right.brackets and {left.brackets, right.brackets} & {"[)", "(]"}:
                return [(as_set(left), as_set(right))]
            return zip(left.entries, right.entries, strict=True)
        case Matrix(((entry,),)), _ if is_number(right):
            return [(entry, right)]
        case _, Matrix(((entry,),)) if is_number(left):
            return [(left, entry)]
        case Matrix(rows), _ if (is_number(right) and not right) or arrays.is_origin(right):
            return [(entry, Fraction(0)) for row in rows for entry in row]
    return zip(*arrays.aligned((left, right)), strict=True)


def same_number(left: Number, right: Number) -> bool:
    if is_infinite(left) or is_infinite(right):
        return bool(inexact(left) == inexact(right))
    return not difference(left, right)


def same(left: Value, right: Value) -> bool:
    """Whether two values agree to within rounding error. Values of different kinds do not."""
    try:
        pairs = paired(left, right)
    except Undecided:
        return False
    return pairs is not None and all(same_number(*pair) for pair in pairs)


def as_set(value: Value) -> Set:
    """A set, or a pair taken as an interval."""
    match value:
        case Set():
            return value
        case Vector((low, high), brackets) if brackets in _INTERVAL_BRACKETS:
            if _is_real(low) and _is_real(high) and order(low, high) <= 0:
                return make_set((), [Interval(low, high, brackets[0] == "[", brackets[1] == "]")])
    raise Undecided("mixed-kinds")


def make_set(members: Iterable[Value], intervals: Iterable[Interval] = ()) -> Set:
    distinct: list[Value] = []
    for member in members:
        if not any(same(member, other) for other in distinct):
            distinct.append(member)
        if len(distinct) > MAX_MEMBERS:
            raise TooLarge
    if not (spans := list(intervals)):
        return Set(tuple(distinct))
    spans += [Interval(each, each, True, True) for each in distinct if _is_real(each)]
    merged = list(_merge(spans))
    points = [span.low for span in merged if not order(span.low, span.high)]
    others = [each for each in distinct if not _is_real(each)]
    return Set((*points, *others), tuple(span for span in merged if order(span.low, span.high)))


def _merge(spans: list[Interval]) -> Iterator[Interval]:
    current = None
    for span in sorted(map(_open_at_infinity, spans), key=_start):
        gap = order(span.low, span.high)
        if gap > 0 or (gap == 0 and not (span.has_low and span.has_high)):
            continue
        if current is None:
            current = span
        elif (order(span.low, current.high), not (span.has_low or current.has_high)) > (0, False):
            yield current
            current = span
        elif (order(span.high, current.high), span.has_high) > (0, False):
            current = Interval(current.low, span.high, current.has_low, span.has_high)
    if current is not None:
        yield current


def _start(span: Interval) -> tuple[object, bool]:
    return _BY_SIZE(span.low), not span.has_low


def _open_at_infinity(span: Interval) -> Interval:
    has_low = span.has_low and not is_infinite(span.low)
    return Interval(span.low, span.high, has_low, span.has_high and not is_infinite(span.high))


def _is_real(value: Value) -> bool:
    return is_number(value) and type(value) is not mpmath.mpc


def contains(collection: Set, value: Value) -> bool:
    if any(same(value, member) for member in collection.members):
        return True
    return _is_real(value) and any(
        order(span.low, value) < span.has_low and order(value, span.high) < span.has_high
        for span in collection.intervals
    )


def union(left: Set, right: Set) -> Set:
    return make_set(left.members + right.members, left.intervals + right.intervals)


def without(left: Set, right: Set) -> Set:
    members = [member for member in left.members if not contains(right, member)]
    holes = [Interval(each, each, True, True) for each in right.members if _is_real(each)]
    spans = list(left.intervals)
    for hole in (*right.intervals, *holes):
        spans = [piece for span in spans for piece in _around(span, hole)]
    return make_set(members, spans)


def _around(span: Interval, hole: Interval) -> Iterator[Interval]:
    """The parts of `span` below and above `hole`. Either may be empty."""
    below, above = order(hole.low, span.high), order(span.low, hole.high)
    has_high = not hole.has_low and (below < 0 or span.has_high)
    has_low = not hole.has_high and (above < 0 or span.has_low)
    pieces = (
        span if below > 0 else Interval(span.low, hole.low, span.has_low, has_high),
        span if above > 0 else Interval(hole.high, span.high, has_low, span.has_high),
    )
    return _merge(list(pieces))


def intersection(left: Set, right: Set) -> Set:
    return without(left, without(left, right))


def pairs_of(left: Set, right: Set) -> Set:
    """The Cartesian product, in which (A × B) × C has triples for members."""
    if left.intervals or right.intervals:
        raise Undecided("unsupported")
    heads = [each.entries if isinstance(each, Vector) else (each,) for each in left.members]
    return make_set(Vector((*head, last), "()") for head in heads for last in right.members)


def is_subset(left: Set, right: Set) -> bool:
    return without(left, right) == Set()


@evaluates("set")
def _listed(term: Term, env: Environment) -> Value:
    return make_set(evaluate(_as_outcome(member), env) for member in term.args)


def _as_outcome(member: Term) -> Term:
    """HT is a string of letters, and not the product TH."""
    is_string = member.op == "mul" and all(
        part.name.isupper() and not part.args for part in member.args
    )
    return Term("word", (), "".join(part.name for part in member.args)) if is_string else member


@evaluates("union")
@evaluates("intersection")
@evaluates("setminus")
def _combined(term: Term, env: Environment) -> Value:
    operation = {"union": union, "intersection": intersection, "setminus": without}[term.op]
    return reduce(operation, (as_set(evaluate(part, env)) for part in term.args))


@evaluates("setbuilder")
def _built(term: Term, env: Environment) -> Value:
    member, condition = term.args
    if member.op == "rel" and member.name == "∈" and member.args[1] == REALS:
        member = member.args[0]
    return _satisfying(member, condition, env)


def _satisfying(letter: Term, condition: Term, env: Environment) -> Set:
    """The real numbers that meet a condition made of bounds on the letter itself."""
    if condition.op in ("and", "or"):
        parts = (_satisfying(letter, part, env) for part in condition.args)
        return reduce(intersection if condition.op == "and" else union, parts)
    if condition.op != "rel" or condition.name not in MIRRORED or letter not in condition.args:
        raise Undecided("unsupported")
    left, right = condition.args
    relation, other = (
        (condition.name, right) if left == letter else (MIRRORED[condition.name], left)
    )
    bound = number(other, env)
    below = [Interval(-mpmath.inf, bound, False, False)] if relation in "<≤≠" else []
    above = [Interval(bound, mpmath.inf, False, False)] if relation in ">≥≠" else []
    return make_set([bound] if relation in "≤≥=" else [], below + above)
