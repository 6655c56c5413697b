"""Choosing one definition for each name that a goal mentions."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache

from ptxcheck.meaning.context.use import Use, is_usable
from ptxcheck.meaning.known import values_of
from ptxcheck.meaning.names import is_letter, is_value, subject_of, subjects_in
from ptxcheck.meaning.scope import Fact, Scope
from ptxcheck.model.goal import Definition
from ptxcheck.model.term import Term
from ptxcheck.model.trees import letters, subterms

_MOST_DEFINITIONS = 60


def definitions_for(
    scope: Scope, subjects: list[Term], use: Use, skip: int, varying: frozenset[Term]
) -> list[tuple[Fact, Definition]]:
    """What defines the subjects. The letters that those definitions bring in join `subjects`."""
    chosen: dict[Term, tuple[Fact, Definition]] = {}
    for subject in subjects:
        if not scope.definitions(subject):
            continue
        for fact, definition in _candidates(scope, subject, use, skip):
            if definition.head in varying and not letters(definition.body) & varying:
                continue
            if subject in varying and fact.serial < scope.horizon:
                continue
            if _is_turned_round(scope, fact, definition):
                continue
            if len(chosen) < _MOST_DEFINITIONS and not _is_circular(definition, chosen):
                chosen[definition.head] = fact, definition
                mentioned = subjects_in(definition.body)
                bound = definition.parameters
                subjects.extend(
                    new for new in mentioned if new not in subjects and new not in bound
                )
    return list(chosen.values())


@lru_cache(maxsize=1 << 9)
def _candidates(scope: Scope, subject: Term, use: Use, skip: int) -> list[tuple[Fact, Definition]]:
    by_name: dict[Term, list[tuple[Fact, Definition]]] = {}
    for fact in scope.definitions(subject):
        definition = fact.result if fact.result and Use.RESULTS in use else fact.definition
        if definition is None or not (is_usable(scope, fact, use) or _is_only_value(scope, fact)):
            continue
        if Use.VALUES in use or fact.hinted or not is_value(definition):
            head = definition.head
            name = head.args[0] if head.op == "call" and definition.parameters else head
            by_name.setdefault(name, []).append((fact, definition))
        if (
            definition.head.op == "call"
            and definition.parameters
            and _is_plain_formula(scope, fact)
        ):
            # Whatever was said of this letter before was said of another function.
            break
    return [found[min(skip, len(found) - 1)] for found in by_name.values()]


def _is_only_value(scope: Scope, fact: Fact) -> bool:
    """One part of a problem gave a subscripted letter a value, and no other part another."""
    if fact.definition is None or fact.serial < scope.horizon or fact.derived:
        return False
    head = fact.definition.head
    if head.op != "index" or not is_value(fact.definition):
        return False
    newer = (other for other in scope.definitions(subject_of(head)) if other.serial > fact.serial)
    replaced = any(other.definition and other.definition.parameters for other in newer)
    return not replaced and len(values_of(scope, head)) == 1


def _is_plain_formula(scope: Scope, fact: Fact) -> bool:
    """A stated formula for a function itself, which needs no starting values."""
    if fact.definition is None or not scope.is_firm(fact):
        return False
    function = fact.definition.head.args[0]
    return function.op == "sym" and function not in subterms(fact.definition.body)


def _is_turned_round(scope: Scope, fact: Fact, definition: Definition) -> bool:
    """An old `x = u + 1` gives way to a newer `u = x^2`."""
    return is_value(definition) and any(
        newer.serial > fact.serial and definition.head in letters(newer.definition.body)
        for letter in letters(definition.body)
        for newer in scope.definitions(letter)
        if newer.definition and newer.definition.head == letter
    )


def _is_circular(new: Definition, chosen: dict[Term, tuple[Fact, Definition]]) -> bool:
    if not is_value(new):
        return False
    pending, seen = [new.body], set[Term]()
    while pending:
        for letter in letters(pending.pop()) - seen:
            if letter == new.head:
                return True
            seen.add(letter)
            if letter in chosen:
                pending.append(chosen[letter][1].body)
    return False


def as_values(terms: Sequence[Term], definitions: Iterable[Definition]) -> list[Definition]:
    """After `h(t) = 2t`, a bare h in a formula about t stands for 2t."""
    parts = {part for term in terms for part in subterms(term)}
    applied = {p.args[0] for p in parts if p.op in ("call", "prime", "inverse", "diff", "index")}
    return [
        Definition(found.head.args[0], found.body)
        for found in definitions
        if found.head.op == "call" and found.parameters and parts.issuperset(found.parameters)
        if found.head.args[0] in parts - applied and is_letter(found.head.args[0])
    ]
