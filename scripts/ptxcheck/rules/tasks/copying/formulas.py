"""Telling a faulty copy of a formula from another formula."""

from __future__ import annotations

from collections.abc import Iterable

from ptxcheck.meaning.passage import Statement
from ptxcheck.model.term import Term
from ptxcheck.model.trees import differences, is_small_change, size, subterms

# A formula with this many parts is still known again after two changes.
_LONG = 12


def parts_of(statements: Iterable[Statement]) -> set[Term]:
    sides = (side.term for statement in statements for side in statement.chain.sides)
    return {part for side in sides if side for part in subterms(side)}


def is_miscopied(original: Term, copy: Term) -> bool:
    """The two differ in one or two numerals or signs, and in nothing else."""
    pairs = list(differences(original, copy))
    # A numeral that is changed wherever it stands is one slip, but each sign is its own.
    numerals = {pair for pair in pairs if pair[0].op == pair[1].op}
    changed = [*numerals, *(pair for pair in pairs if pair not in numerals)]
    allowed = 1 if size(original) < _LONG else 2
    return 0 < len(changed) <= allowed and all(is_small_change(*pair) for pair in changed)
