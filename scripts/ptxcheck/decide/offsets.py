"""The rational part of a term: all of `6/4`, and the 1 of `n + 2 - 1`."""

from __future__ import annotations

from fractions import Fraction

from ptxcheck.decide.numeric.evaluate import constant
from ptxcheck.decide.numeric.numbers import as_fraction, is_exact, magnitude
from ptxcheck.decide.terms import is_closed
from ptxcheck.model.term import Term, add, num

# A longer number is left as the term that it came from.
_MAX_FOLDED_BITS = 4000


def exact(term: Term) -> Fraction | None:
    """The value of a term with no unknowns, if it is rational and of a size to write out."""
    value = constant(term) if is_closed(term) else None
    if value is None or not is_exact(value):
        return None
    fits = value.denominator.bit_length() + abs(magnitude(value)) < _MAX_FOLDED_BITS
    return as_fraction(value) if fits else None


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
