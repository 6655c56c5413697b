"""The chance of an event.

Where no distribution gives it, it is a sum of chances of intersections, such as P(A) + P(B) -
P(A ∩ B). Those are independent unknowns, so the laws of probability become plain identities.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import chain, combinations

from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.folding import minus, over, plus, times
from ptxcheck.decide.numeric.evaluate import Environment
from ptxcheck.decide.numeric.logic import truth
from ptxcheck.decide.offsets import exact
from ptxcheck.decide.probability.setup import SetUp
from ptxcheck.decide.probability.shapes import Curve, folded, unrolled
from ptxcheck.decide.probability.working.intervals import chance_under_curve
from ptxcheck.decide.probability.working.outcomes import chance_of_outcomes
from ptxcheck.decide.probability.working.polynomials import (
    Polynomial,
    added,
    multiplied,
    negated,
)
from ptxcheck.decide.terms import is_closed
from ptxcheck.model.chance import SAMPLE_SPACES, Kind, is_capital, prob
from ptxcheck.model.term import MIRRORED, ONE, ZERO, Op, Term, all_of, rel, sym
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


def _not(event: Term) -> Term:
    return Term("not", (event,))


def _as_logic(event: Term, setup: SetUp) -> Term:
    """With and, or and not for every way of combining events."""

    def each(parts: Sequence[Term]) -> tuple[Term, ...]:
        return tuple(_as_logic(part, setup) for part in parts)

    match event:
        case Term(op, parts) if op in _CONNECTIVES:
            joined = _CONNECTIVES[op]
            flat = (part.args if part.op == joined != "not" else [part] for part in each(parts))
            return Term(joined, tuple(chain.from_iterable(flat)))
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
        case Term("sym" | "index") if meant := setup.details(Kind.EVENT, event):
            return _as_logic(meant[0], setup)
        case Term("set", (Term("rel" | "and") as inner,)):
            return _as_logic(inner, setup)
        case Term("rel", (Term("fn", (inner,), "abs"), bound), "<" | "≤" as sign):
            return all_of(rel(minus(bound), sign, inner), rel(inner, sign, bound))
        case Term("rel", (Term("fn", _, "abs") as size, bound), ">" | "≥" as sign):
            return _not(*each([rel(size, _OPPOSITES[sign], bound)]))
    return event


def _from_distribution(event: Term, setup: SetUp) -> Term | None:
    by_outcomes = chance_of_outcomes(event, setup)
    if by_outcomes or not _is_comparisons(event):
        return by_outcomes
    variables = setup.variables_in(event)
    has_curve = len(variables) == 1 and isinstance(setup.law_of(variables[0]), Curve)
    if (has_curve or setup.reading.normal) and (found := chance_under_curve(event, setup)):
        return found
    event = unrolled(event)
    table = None if has_op(event, "sum") else setup.finite(setup.variables_in(event))
    cases = [(substitute(event, at), weight) for at, weight in table.points()] if table else []
    if cases and all(is_closed(case) for case, _ in cases):
        return folded(plus(*(weight for case, weight in cases if truth(case, Environment()))))
    return chance_under_curve(event, setup)


def _is_comparisons(event: Term) -> bool:
    is_compound = event.op in ("and", "or", "not")
    return all(map(_is_comparisons, event.args)) if is_compound else event.op == "rel"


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
    groups = setup.groups(Kind.DISJOINT)
    return any({first, second} <= each for each in groups)
