"""Finite sets and unions of intervals, and when two values are the same."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from functools import cmp_to_key, partial, reduce
from itertools import pairwise, starmap
from operator import and_, gt, or_

import gmpy2
from gmpy2 import mpc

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


def paired(left: Value, right: Value) -> list[tuple[Number, Number]] | None:
    """The numbers that must agree for two values to be the same, or None if none would do."""
    if is_number(left) and is_number(right):
        return [(left, right)]
    if isinstance(left, Set) or isinstance(right, Set):
        first, second = as_set(left), as_set(right)
        return [] if is_subset(first, second) and is_subset(second, first) else None
    if isinstance(left, bool) and isinstance(right, bool):
        return [] if left == right else None
    if all(isinstance(each, Vector) and each.brackets == "⟨⟩" for each in (left, right)):
        # They may differ in length only by a final zero.
        shorter, longer = sorted((left.entries, right.entries), key=len)
        if any(longer[len(shorter) :]):
            return None
    pairs = []
    for one, other in _entries(left, right):
        if (inner := paired(one, other)) is None:
            return None
        pairs += inner
    return pairs


def _entries(left: Value, right: Value) -> Iterable[tuple[Value, Value]]:
    match left, right:
        case Matrix(), Matrix() if left.shape == right.shape:
            return zip(sum(left.rows, ()), sum(right.rows, ()), strict=True)
        case Vector(), Vector() if len(left.entries) == len(right.entries):
            if left.brackets != right.brackets and {left.brackets, right.brackets} & {"[)", "(]"}:
                return [(as_set(left), as_set(right))]
            return zip(left.entries, right.entries, strict=True)
        case (Matrix(((entry,),)), other) | (other, Matrix(((entry,),))) if is_number(other):
            return [(entry, other) if other is right else (other, entry)]
        case Matrix(rows), _ if (is_number(right) and not right) or arrays.is_origin(right):
            return [(entry, Fraction(0)) for row in rows for entry in row]
    return zip(*arrays.aligned((left, right)), strict=True)


def same_number(left: Number, right: Number) -> bool:
    is_finite = not is_infinite(left) and not is_infinite(right)
    return not difference(left, right) if is_finite else bool(inexact(left) == inexact(right))


def same(left: Value, right: Value) -> bool:
    """Whether two values agree to within rounding error. Values of different kinds do not."""
    try:
        pairs = paired(left, right)
    except Undecided:
        return False
    return pairs is not None and all(starmap(same_number, pairs))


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
    """The members and intervals may overlap, and an interval may be empty or a single point."""
    spans = tuple(span for span in intervals if order(span.low, span.high) <= 0)
    return _combined(bool, Set(_distinct(members), spans)) if spans else Set(_distinct(members))


def _distinct(values: Iterable[Value]) -> tuple[Value, ...]:
    distinct: list[Value] = []
    for value in values:
        if not any(same(value, other) for other in distinct):
            distinct.append(value)
        if len(distinct) > MAX_MEMBERS:
            raise TooLarge
    return tuple(distinct)


def _combined(keeps: Callable[..., bool], *sets: Set) -> Set:
    """What `keeps` accepts, when it is told whether each of the sets holds it.

    The members and the ends of the intervals cut the line into stretches, each wholly in or out.
    """

    def holds(point: Value) -> bool:
        return keeps(*(contains(each, point) for each in sets))

    def covers(each: Set, low: Number, high: Number) -> bool:
        return any(order(s.low, low) <= 0 <= order(s.high, high) for s in each.intervals)

    ends = [end for each in sets for span in each.intervals for end in (span.low, span.high)]
    points = _distinct([*(member for each in sets for member in each.members), *ends])
    cuts = sorted(filter(_is_real, points), key=cmp_to_key(order)) if ends else []
    spans: list[Interval] = []
    for low, high in pairwise(cuts):
        if keeps(*(covers(each, low, high) for each in sets)):
            span = Interval(low, high, holds(low), holds(high))
            goes_on = spans and spans[-1].high is low and span.has_low
            spans.append(
                replace(spans.pop(), high=high, has_high=span.has_high) if goes_on else span
            )
    covered = Set((), tuple(spans))
    return Set(tuple(p for p in points if holds(p) and not contains(covered, p)), tuple(spans))


union, intersection, without = (partial(_combined, keeps) for keeps in (or_, and_, gt))


def _is_real(value: Value) -> bool:
    return is_number(value) and type(value) is not mpc


def contains(collection: Set, value: Value) -> bool:
    if any(same(value, member) for member in collection.members):
        return True
    return (
        _is_real(value)
        and not is_infinite(value)
        and any(
            order(span.low, value) < span.has_low and order(value, span.high) < span.has_high
            for span in collection.intervals
        )
    )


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
def _operation(term: Term, env: Environment) -> Value:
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
    below = [Interval(-gmpy2.inf(), bound, False, False)] if relation in "<≤≠" else []
    above = [Interval(bound, gmpy2.inf(), False, False)] if relation in ">≥≠" else []
    return make_set([bound] if relation in "≤≥=" else [], below + above)
