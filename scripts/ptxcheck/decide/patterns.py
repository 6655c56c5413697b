"""Matching a term against the head of a definition."""

from __future__ import annotations

from fractions import Fraction

from ptxcheck.decide.numeric.evaluate import constant
from ptxcheck.decide.numeric.numbers import is_exact, magnitude
from ptxcheck.decide.terms import is_closed
from ptxcheck.model.goal import Definition
from ptxcheck.model.term import Term, add, num

Bindings = dict[Term, Term]

# A longer number is left as the term that it came from.
_MAX_FOLDED_BITS = 4000


def exact(term: Term) -> Fraction | None:
    """The value of a term with no unknowns, if it is rational and of a size to write out."""
    value = constant(term) if is_closed(term) else None
    if not is_exact(value):
        return None
    assert isinstance(value, Fraction)
    fits = value.denominator.bit_length() + abs(magnitude(value)) < _MAX_FOLDED_BITS
    return value if fits else None


def split_offset(term: Term) -> tuple[Term | None, Fraction]:
    """n + 2 - 1 as (n, 1), and 5 as (None, 5)."""
    if (value := exact(term)) is not None:
        return None, value
    if term.op != "add":
        return term, Fraction(0)
    parts = [split_offset(part) for part in term.args]
    return add(*(rest for rest, _ in parts if rest)), sum((each for _, each in parts), Fraction(0))


def shifted(term: Term, by: Fraction | int = 0) -> Term:
    """`term + by`, with its constant terms gathered."""
    rest, offset = split_offset(term)
    if rest is None:
        return num(offset + by)
    return add(rest, num(offset + by)) if offset + by else rest


def match(definition: Definition, term: Term) -> Bindings | None:
    """What the parameters must be for the head to be this term."""
    bindings: Bindings = {}
    return bindings if _match(definition.head, term, definition.parameters, bindings) else None


def _match(pattern: Term, term: Term, parameters: tuple[Term, ...], bindings: Bindings) -> bool:
    if pattern in parameters:
        return bindings.setdefault(pattern, term) == term
    if pattern == term and not parameters:
        return True
    if pattern.op in ("add", "num", "neg", "div"):
        rest, offset = split_offset(pattern)
        if rest is None:
            return exact(term) == offset
        if rest in parameters:
            return _match(rest, shifted(term, -offset), parameters, bindings)
    if (pattern.op, pattern.name, len(pattern.args)) != (term.op, term.name, len(term.args)):
        return False
    pairs = zip(pattern.args, term.args, strict=True)
    return all(_match(part, other, parameters, bindings) for part, other in pairs)
