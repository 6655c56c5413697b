"""Searching and rewriting terms."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache

from ptxcheck.model.term import CHANCE_OPS, EULER, PI, Op, Term


@lru_cache(maxsize=1 << 13)
def subterms(term: Term) -> tuple[Term, ...]:
    """The term and everything in it, outermost and leftmost first."""
    found, pending = [], [term]
    while pending:
        found.append(current := pending.pop())
        pending += current.args[::-1]
    return tuple(found)


@lru_cache(maxsize=1 << 15)
def ops_in(term: Term) -> frozenset[Op]:
    return frozenset([part.op for part in subterms(term)])


def size(term: Term) -> int:
    return len(subterms(term))


def has_op(term: Term, *ops: Op) -> bool:
    return not ops_in(term).isdisjoint(ops)


def is_call_or_product(term: Term) -> bool:
    """Whether this is an `a(b)` that is still open."""
    return term.op == "choice" and term.name.startswith("call:")


def has_decimals(term: Term) -> bool:
    return any(part.op == "num" and "." in part.name for part in subterms(term))


def map_args(term: Term, change: Callable[[Term], Term]) -> Term:
    if not term.args or (changed := tuple(map(change, term.args))) == term.args:
        return term
    return Term(term.op, changed, term.name)


def rewrite(term: Term, change: Callable[[Term], Term]) -> Term:
    """Apply `change` to every node, from the leaves up."""
    return change(map_args(term, lambda part: rewrite(part, change)) if term.args else term)


def bound_variable(term: Term) -> Term | None:
    """The dummy variable of this node, which has no meaning outside its first argument."""
    if term.op in ("lim", "at") or (term.op in ("sum", "prod") and len(term.args) > 1):
        return term.args[1]
    if term.op in ("int", "bar") and len(term.args) == 4:
        return term.args[1]
    return None


def substitute(term: Term, values: Mapping[Term, Term]) -> Term:
    """Replace subterms, all at once. Dummy variables and the letter of `x_1` are left alone."""
    if term in values:
        return values[term]
    if term.op == "index":
        subscripts = (substitute(part, values) for part in term.args[1:])
        return Term("index", (term.args[0], *subscripts), term.name)
    if (dummy := bound_variable(term)) is not None:
        inside = {old: new for old, new in values.items() if dummy not in subterms(old)}
        limits = (substitute(part, values) for part in term.args[2:])
        return Term(term.op, (substitute(term.args[0], inside), dummy, *limits), term.name)
    return map_args(term, lambda part: substitute(part, values))


@lru_cache(maxsize=1 << 15)
def letters(term: Term) -> frozenset[Term]:
    """The free symbols and words, with function names and without π and e.

    A subscripted letter counts whole, as `x_1`. If the subscript runs over a dummy variable, the
    bare letter stands for the family.
    """
    if term.op in ("sym", "word"):
        return frozenset() if term in (PI, EULER) else frozenset([term])
    if term.op == "index":
        return frozenset([term])
    if (dummy := bound_variable(term)) is not None:
        body = letters(term.args[0]) - {dummy}
        families = {part.args[0] if dummy in subterms(part) else part for part in body}
        return frozenset(families).union(*map(letters, term.args[2:]))
    return frozenset[Term]().union(*map(letters, term.args))


def factors_in_letters(term: Term) -> list[Term]:
    """At any depth, with numerators and bases: x + 1 and y, for `2(x + 1) + y^2`."""
    products = (part for part in subterms(term) if part.op in ("mul", "div", "pow"))
    factors = (each for part in products for each in part.args[: None if part.op == "mul" else 1])
    return [each for each in dict.fromkeys(factors) if letters(each) and each.op not in CHANCE_OPS]


def differences(first: Term, second: Term) -> Iterator[tuple[Term, Term]]:
    """The smallest pairs of parts in which two terms differ."""
    if first == second:
        return
    same_shape = (first.op, len(first.args)) == (second.op, len(second.args))
    if first.args and same_shape and (first.name == second.name or first.op == "mul"):
        for pair in zip(first.args, second.args, strict=True):
            yield from differences(*pair)
    else:
        yield first, second


def is_small_change(old: Term, new: Term) -> bool:
    """One numeral for another, or a change of sign."""
    signed = [term.args[0] if term.op == "neg" else term for term in (old, new)]
    return signed[0] == signed[1] or all(term.op == "num" for term in signed)


def differ_in_one_place(left: Term, right: Term) -> bool:
    """One is the other but for a numeral or a sign, so no work can have led from it."""
    changes = list(differences(left, right))
    return len(changes) == 1 and is_small_change(*changes[0])


def whole_number(term: Term) -> int | None:
    value = exact_value(term)
    return value.numerator if value is not None and value.denominator == 1 else None


@lru_cache(maxsize=1 << 13)
def exact_value(term: Term) -> Fraction | None:
    """The value of a numeral, a percentage or a quotient of them, with its sign."""
    match term:
        case Term("num", _, digits):
            return Fraction(digits)
        case Term("neg", (operand,)) if (value := exact_value(operand)) is not None:
            return -value
        case Term("percent", (operand,)) if (value := exact_value(operand)) is not None:
            return value / 100
        case Term("div", (top, bottom)):
            numerator, denominator = exact_value(top), exact_value(bottom)
            return numerator / denominator if numerator is not None and denominator else None
    return None
