"""Choosing the models, bounds and constraints that bear on a goal."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from ptxcheck.meaning.context.use import Use, is_usable
from ptxcheck.meaning.names import CHANCE, subjects_in
from ptxcheck.meaning.scope import ANGLE_UNIT, BOUND_KINDS, FRESH, LOG_BASE, Fact, Scope
from ptxcheck.model.chance import only_steers_reading
from ptxcheck.model.term import ZERO, Term
from ptxcheck.model.trees import letters, subterms

# Kinds of fact that steer the reading and mean nothing to the decider.
_READING_KINDS = {
    *(FRESH, "function", "in-pieces", "interval", "all-signed", "special", "described"),
    *("other-arithmetic", "other-operations", "changed", "by-parts", LOG_BASE, ANGLE_UNIT),
}
_MOST_CONSTRAINTS = 2


def models_for(scope: Scope, subjects: list[Term], use: Use) -> list[Fact]:
    """Any distribution or predicate may bear on a probability or a moment."""
    if not (facts := _usable_models(scope, use)):
        return []
    if CHANCE in subjects or any(_is_defined_by_chance(scope, subject) for subject in subjects):
        return facts
    wanted = set(subjects)
    return [f for f in facts if f.kind != "~" and wanted.intersection(subjects_in(f.term))]


@lru_cache(maxsize=1 << 6)
def _usable_models(scope: Scope, use: Use) -> list[Fact]:
    """Distributions and predicates, newest first."""
    kinds = [k for k in scope.kinds() if k == "~" or (k[:1].isalpha() and k not in _READING_KINDS)]
    facts = [fact for kind in kinds for fact in scope.facts(kind) if is_usable(scope, fact, use)]
    meant = (fact for fact in facts if not only_steers_reading(fact.term))
    return sorted(meant, key=lambda fact: -fact.serial)


def _is_defined_by_chance(scope: Scope, subject: Term) -> bool:
    return any(CHANCE in subjects_in(fact.term) for fact in scope.firm_definitions(subject))


def bounds_for(scope: Scope, subjects: set[Term], use: Use) -> list[Fact]:
    """Only the newest bound on a letter counts, as cases such as x > 0 and x < 0 follow in turn."""
    newest: dict[object, Fact] = {}
    for fact in _usable_bounds(scope, use):
        if not subjects.isdisjoint(subjects_in(fact.term)):
            topic = fact.term if fact.hinted else (letters(fact.term), fact.kind == "∈")
            newest.setdefault(topic, fact)
    return list(newest.values())


@lru_cache(maxsize=1 << 6)
def _usable_bounds(scope: Scope, use: Use) -> list[Fact]:
    """Newest first."""
    wanted = Use.BOUNDS in use
    found = [
        fact
        for kind in (*BOUND_KINDS, "=")
        for fact in scope.facts(kind)
        if (fact.hinted and fact.stated) or (wanted and kind != "=" and is_usable(scope, fact, use))
    ]
    return sorted(found, key=lambda fact: -fact.serial)


def constraints_for(scope: Scope, terms: Sequence[Term], use: Use) -> list[Fact]:
    """Equations that tie the terms' letters together, or of which the terms quote a side.

    Any other equation is being solved, and only singles out some points, where a slip may vanish.
    """
    if Use.CONSTRAINTS not in use:
        return []
    present = frozenset[Term]().union(*map(letters, terms))
    parts = {part for term in terms for inner in term.args for part in subterms(inner)}
    found = [
        fact
        for fact in scope.facts("=")
        if fact.serial >= scope.horizon and not set(terms).issuperset(fact.term.args)
        if (len(letters(fact.term) & present) > 1 and ZERO not in fact.term.args)
        or any(side in parts and letters(side) for side in fact.term.args)
    ]
    return found[:_MOST_CONSTRAINTS]
