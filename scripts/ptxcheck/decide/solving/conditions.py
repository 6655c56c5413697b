"""Conditions on one unknown: putting them in a plain form, and their truth at a point."""

from __future__ import annotations

from fractions import Fraction

from ptxcheck.decide.equality.plus_minus import linked_values
from ptxcheck.decide.errors import Undecided, Undefined
from ptxcheck.decide.numeric.evaluate import Environment, number
from ptxcheck.decide.numeric.logic import ORDERINGS
from ptxcheck.decide.numeric.numbers import Number, difference, inexact, is_exact, order
from ptxcheck.decide.solving.zeros.finder import Finder
from ptxcheck.model.forms.solving import CONNECTIVES, atoms, is_equation
from ptxcheck.model.term import REALS, Term, all_of, any_of, rel, sub
from ptxcheck.model.trees import letters, map_args, ops_in, substitute

_COMPARISONS = frozenset("= ≈ ≠ < ≤ > ≥".split())
# At an irrational point, a value that is dwarfed by the value a step away is zero, and a value
# that dwarfs it is a pole.
_STEP = 1e-12
_DWARFING = 1e7


def plain(condition: Term) -> Term:
    """The condition with no sets and no ± in it."""
    match condition:
        case Term(op) if op in CONNECTIVES:
            return map_args(condition, plain)
        case Term("rel", (member, collection), "∈"):
            return plain(_membership(member, collection))
        case Term("rel", (member, collection), "∉"):
            return Term("not", (plain(_membership(member, collection)),))
        case Term("rel", _, name) if name in _COMPARISONS:
            return (all_of if name == "≠" else any_of)(*linked_values(condition))
        case Term("pred", _, "defined" | "critical"):
            return condition
    raise Undecided("unsupported")


def _membership(member: Term, collection: Term) -> Term:
    parts = (_membership(member, part) for part in collection.args)
    match collection:
        case Term("set", values):
            return any_of(*(rel(member, "=", value) for value in values))
        case Term("tuple", (low, high), "()" | "[]" | "(]" | "[)" as brackets):
            return all_of(
                rel(low, "≤" if brackets[0] == "[" else "<", member),
                rel(member, "≤" if brackets[1] == "]" else "<", high),
            )
        case Term("union"):
            return any_of(*parts)
        case Term("intersection"):
            return all_of(*parts)
        case Term("setminus", (kept, removed)) | Term("add", (kept, Term("neg", (removed,)))):
            return all_of(_membership(member, kept), rel(member, "∉", removed))
        case Term("setbuilder", (Term("rel", (letter, universe), "∈"), condition)):
            return all_of(_membership(member, universe), substitute(condition, {letter: member}))
        case Term("setbuilder", (letter, condition)) if letter in letters(condition):
            # Commas between equations list the members.
            is_list = condition.op == "and" and is_equation(condition)
            return substitute(any_of(*condition.args) if is_list else condition, {letter: member})
    if collection == REALS:
        return all_of()
    raise Undecided("unsupported")


def boundaries(condition: Term, finder: Finder) -> list[Number]:
    """The points at which the truth of a plain condition may change."""
    found = []
    for atom in atoms(condition):
        search = finder.edges if atom.name == "defined" else finder.breakpoints
        found += search(_measure(atom))
    return found


def _measure(atom: Term) -> Term:
    return sub(*atom.args) if atom.op == "rel" else atom.args[0]


def truth_at(condition: Term, variable: Term, point: Number, env: Environment) -> bool | None:
    """None where something that the answer depends on has no value."""
    if condition.op not in CONNECTIVES:
        return _atom_at(condition, variable, point, env)
    parts = [truth_at(part, variable, point, env) for part in condition.args]
    if condition.op == "not":
        return None if parts[0] is None else not parts[0]
    decisive = condition.op == "or"
    return decisive if decisive in parts else None if None in parts else not decisive


def _atom_at(atom: Term, variable: Term, point: Number, env: Environment) -> bool | None:
    value = value_at(_measure(atom), variable, point, env)
    if atom.name == "defined":
        return value is not None
    if atom.name == "critical":
        # The slope of a function given by cases may jump without passing through zero.
        return not value or "cases" in ops_in(atom)
    if value is None:
        return None
    if atom.name in ORDERINGS:
        return order(value, Fraction(0)) in ORDERINGS[atom.name]
    return bool(value) == (atom.name == "≠")


def value_at(term: Term, variable: Term, point: Number, env: Environment) -> Number | None:
    """None if there is none. The error in an irrational point hides no zero and no pole."""
    value = _value(term, env.bind(variable, point))
    if is_exact(point) or not value:
        return value
    step = _STEP * abs(point) or _STEP
    for nearby in (point + step, difference(point, step)):
        if beside := _value(term, env.bind(variable, nearby)):
            ratio = abs(inexact(value) / inexact(beside))
            return None if ratio > _DWARFING else value if ratio > 1 / _DWARFING else Fraction(0)
    return value


def _value(term: Term, env: Environment) -> Number | None:
    try:
        return number(term, env)
    except Undefined:
        return None
