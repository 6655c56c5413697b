"""Which terms are vectors or matrices, and whether the text has fixed their entries."""

from __future__ import annotations

from ptxcheck.meaning.names import subject_of
from ptxcheck.meaning.scope import Scope
from ptxcheck.model.term import UNIT_VECTORS, Term, sym
from ptxcheck.model.trees import has_op, letters, subterms

# These need no definition.
_STANDARD = frozenset([*UNIT_VECTORS, sym("I"), sym("O"), sym("vec(0)"), sym("i")])
_DEEPEST = 6


def value_of(letter: Term, scope: Scope) -> Term | None:
    """What the newest definition in force gives as the letter's value."""
    for fact in scope.firm_definitions(subject_of(letter)):
        if fact.definition and fact.definition.head == letter and not fact.definition.parameters:
            return fact.definition.body
    return None


def spelt_out(term: Term, scope: Scope) -> list[Term]:
    """The term, and the values of the letters that it rests on."""
    found = layer = [term]
    for _ in range(_DEEPEST):
        named = dict.fromkeys(each for part in layer for each in sorted(letters(part)))
        layer = [value for each in named if (value := value_of(each, scope)) and value not in found]
        found = found + layer
    return found


def has_matrix(term: Term, scope: Scope) -> bool:
    return any(has_op(part, "matrix") for part in spelt_out(term, scope))


def has_array(term: Term, scope: Scope) -> bool:
    """It is built from vectors or matrices with entries. A tuple counts if it is named as one."""
    parts = [part for each in spelt_out(term, scope) for part in subterms(each)]
    if any(part.op in ("matrix", "vector") or part in UNIT_VECTORS for part in parts):
        return True
    is_marked = any(part.name.startswith("vec(") for part in parts)
    return is_marked and any(part.op == "tuple" for part in parts)


def free_letters(term: Term, scope: Scope) -> frozenset[Term]:
    """The letters that are left once every value in force has been put in."""
    used = (each for part in spelt_out(term, scope) for each in letters(part))
    return frozenset(
        each for each in used if subject_of(each) not in _STANDARD and not value_of(each, scope)
    )
