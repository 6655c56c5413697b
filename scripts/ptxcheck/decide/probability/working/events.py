"""The chance of an event.

Where no distribution gives it, it is a sum of chances of intersections, such as P(A) + P(B) -
P(A ∩ B). Those are independent unknowns, so the laws of probability become plain identities.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import combinations

from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.folding import minus, over, plus, times
from ptxcheck.decide.numeric.evaluate import Environment
from ptxcheck.decide.numeric.logic import truth
from ptxcheck.decide.offsets import exact
from ptxcheck.decide.probability.setup import SetUp
from ptxcheck.decide.probability.shapes import Curve, Finite, folded
from ptxcheck.decide.probability.working.intervals import atoms_of, chance_under_curve
from ptxcheck.decide.probability.working.outcomes import chance_of_outcomes
from ptxcheck.decide.probability.working.polynomials import (
    Polynomial,
    added,
    multiplied,
    negated,
    unrolled,
)
from ptxcheck.decide.terms import is_closed
from ptxcheck.model.chance import SAMPLE_SPACES, Kind, is_capital, prob, spelt_out
from ptxcheck.model.term import MIRRORED, ONE, ZERO, Op, Term, all_of, any_of, rel, sym
from ptxcheck.model.trees import has_op, substitute

_CERTAIN: Polynomial = {(): ONE}
_CONNECTIVES: dict[Op, Op] = {
    "and": "and",
    "intersection": "and",
    "or": "or",
    "union": "or",
    "not": "not",
    "complement": "not",
}
_OPPOSITES = {">": "≤", "≥": "<", "≠": "="}
_MARKS_OF_COMPLEMENT = frozenset(map(sym, "cC∁"))


@lru_cache(maxsize=1 << 10)
def chance(event: Term, setup: SetUp) -> Term:
    event = _as_logic(event, setup)
    known = _from_distribution(event, setup)
    if known is not None:
        return known
    parts = _indicator(event, setup).items()
    return folded(plus(*(times(weight, _chance_of_all(atoms, setup)) for atoms, weight in parts)))


def conditional_chance(event: Term, condition: Term, setup: SetUp) -> Term:
    base = chance(condition, setup)
    if base == ZERO:
        raise Undecided("null-condition")
    return folded(over(chance(all_of(event, condition), setup), base))


def conditional_mean(body: Term, condition: Term, setup: SetUp) -> Term:
    event = _as_logic(condition, setup)
    table = setup.finite(setup.variables_in(Term("tuple", (body, event))))
    if table is None or (rows := _rows_where(event, table)) is None:
        raise Undecided("conditional-moment")
    total = plus(*(weight for _, weight in rows.rows))
    return folded(over(rows.mean_of(body), total))


def _not(event: Term) -> Term:
    return Term("not", (event,))


def _as_logic(event: Term, setup: SetUp) -> Term:
    """With and, or and not for every way of combining events."""

    def each(parts: Sequence[Term]) -> tuple[Term, ...]:
        return tuple(_as_logic(part, setup) for part in parts)

    match event:
        case Term(op, parts) if op in _CONNECTIVES:
            return Term(_CONNECTIVES[op], each(parts))
        case Term("setminus", (kept, gone)) | Term("add", (kept, Term("neg", (gone,)))):
            return all_of(*each([kept, _not(gone)]))
        case Term("prime", (inner, _)):
            return _not(*each([inner]))
        case Term("pow", (inner, mark)) if mark in _MARKS_OF_COMPLEMENT:
            return _not(*each([inner]))
        case Term("sym", _, name) if name.startswith("bar("):
            return _not(*each([setup.resolved(sym(name.removeprefix("bar(").removesuffix(")")))]))
        case Term("word", _, name) if name.startswith("not ") and is_capital(sym(name[4:])):
            return _not(*each([setup.resolved(sym(name[4:]))]))
        case Term("mul", parts) if _are_events(parts) and not chance_of_outcomes(event, setup):
            return all_of(*each(parts))
        case Term("sym" | "index") if meant := setup.details(Kind.EVENT, event):
            return _as_logic(meant[0], setup)
        case Term("sym") if isinstance(setup.law_of(event), Finite):
            # An event along the side of a table.
            return rel(event, "=", ONE)
        case Term("set", (Term("rel" | "and") as inner,)):
            return _as_logic(inner, setup)
        case Term("rel"):
            return _plain_comparison(event)
    return event


def _are_events(parts: Sequence[Term]) -> bool:
    """AB is an intersection, but HT and HHT are outcomes."""
    named = all(is_capital(part) or part.op in ("complement", "set") for part in parts)
    return (
        named
        and len(set(parts)) == len(parts)
        and set(parts) not in ({*map(sym, "HT")}, {*map(sym, "SF")})
    )


def _plain_comparison(event: Term) -> Term:
    left, right = event.args
    match event.name, left, right:
        case "∉", _, _:
            return _not(_plain_comparison(rel(left, "∈", right)))
        case "∈", _, Term("set", listed) if values := spelt_out(listed):
            return any_of(*(rel(left, "=", value) for value in values))
        case "∈", _, Term("tuple", (low, high), brackets):
            signs = ["≤" if bracket in "[]" else "<" for bracket in brackets]
            return all_of(rel(low, signs[0], left), rel(left, signs[-1], high))
        case "<" | "≤" as sign, Term("fn", (inner,), "abs"), _:
            return all_of(rel(minus(right), sign, inner), rel(inner, sign, right))
        case ">" | "≥" as sign, Term("fn", (_,), "abs"), _:
            return _not(_plain_comparison(rel(left, _OPPOSITES[sign], right)))
    return event


def _from_distribution(event: Term, setup: SetUp) -> Term | None:
    by_outcomes = chance_of_outcomes(event, setup)
    if by_outcomes or any(atom.op != "rel" for atom in atoms_of(event)):
        return by_outcomes
    variables = setup.variables_in(event)
    has_curve = len(variables) == 1 and isinstance(setup.law_of(variables[0]), Curve)
    if (has_curve or setup.reading.normal) and (found := chance_under_curve(event, setup)):
        return found
    event = unrolled(event)
    table = None if has_op(event, "sum") else setup.finite(setup.variables_in(event))
    if table is not None and (rows := _rows_where(event, table)) is not None:
        return folded(plus(*(weight for _, weight in rows.rows)))
    return chance_under_curve(event, setup)


def _rows_where(event: Term, table: Finite) -> Finite | None:
    cases = [substitute(event, at) for at, _ in table.points()]
    if not all(map(is_closed, cases)):
        return None
    kept = (row for row, case in zip(table.rows, cases, strict=True) if truth(case, Environment()))
    return Finite(table.variables, tuple(kept))


def _indicator(event: Term, setup: SetUp) -> Polynomial:
    """The variable that is 1 on the event, as a polynomial in those of its atoms."""

    def opposite(polynomial: Polynomial) -> Polynomial:
        return added([_CERTAIN, negated(polynomial)])

    def both(left: Polynomial, right: Polynomial) -> Polynomial:
        product = multiplied(left, right).items()
        return added({tuple(sorted(set(atoms))): weight} for atoms, weight in product)

    match event:
        case Term("not", (inner,)):
            return opposite(_indicator(inner, setup))
        case Term("and", parts):
            return reduce(both, (_indicator(part, setup) for part in parts))
        case Term("or", parts):
            return opposite(reduce(both, (opposite(_indicator(part, setup)) for part in parts)))
        case Term("rel", (left, right), sign) if sign in MIRRORED:
            if not setup.variables_in(left) and setup.variables_in(right):
                left, sign, right = right, MIRRORED[sign], left
            atom: Polynomial = {(rel(left, _OPPOSITES.get(sign, sign), folded(right)),): ONE}
            return opposite(atom) if sign in _OPPOSITES else atom
        case Term("set", ()):
            return {}
    if event == SAMPLE_SPACES[0]:
        return _CERTAIN
    for *others, last in map(sorted, setup.groups(Kind.PARTITION)):
        if event == last:
            return opposite(added({(other,): ONE} for other in others))
    return {(event,): ONE}


def _chance_of_all(atoms: tuple[Term, ...], setup: SetUp) -> Term:
    if any(_exclude_each_other(*pair, setup) for pair in combinations(atoms, 2)):
        return ZERO
    groups = [all_of(*sorted(each)) for each in setup.independent_groups(atoms)]
    return times(*(_from_distribution(each, setup) or _unknown(each) for each in groups))


def _unknown(event: Term) -> Term:
    is_named = event.op == "and" and all(part.op != "rel" for part in event.args)
    return prob(Term("intersection", event.args) if is_named else event)


def _exclude_each_other(first: Term, second: Term, setup: SetUp) -> bool:
    if first.name == second.name == "=" and first.args[0] == second.args[0]:
        return None not in (exact(first.args[1]), exact(second.args[1]))
    groups = setup.groups(Kind.DISJOINT) + setup.groups(Kind.PARTITION)
    return any({first, second} <= each for each in groups)
