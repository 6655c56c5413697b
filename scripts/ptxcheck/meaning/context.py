"""Choosing, from all that is in scope, the facts that one goal needs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Flag, auto
from functools import lru_cache

from ptxcheck.meaning.names import CHANCE, is_letter, subject_of, subjects_in
from ptxcheck.meaning.scope import FRESH, Fact, Scope
from ptxcheck.model.chance import LAW_KINDS, kind_of
from ptxcheck.model.claim import Premise
from ptxcheck.model.goal import Context, Definition
from ptxcheck.model.term import CHANCE_OPS, ZERO, Term
from ptxcheck.model.trees import letters, subterms

BOUND_KINDS = ("<", "≤", ">", "≥", "∈", "")
# Kinds of fact that steer the reading and mean nothing to the decider.
_READING_KINDS = frozenset(
    [FRESH, "function", "other-arithmetic", "interval", "all-signed", "special", "in-pieces"]
)
_MOST_DEFINITIONS = 60
_MOST_CONSTRAINTS = 2


class Use(Flag):
    """Which facts to take, beyond stated formulas for functions, models and hints."""

    NOTHING_MORE = 0
    # What bare letters stand for: `r = 2`, `u = x^2`.
    VALUES = auto()
    # The last side of each defining chain in place of its first, and worked-out restatements.
    RESULTS = auto()
    # Inequalities and memberships.
    BOUNDS = auto()
    # Equations that are no definitions.
    CONSTRAINTS = auto()
    # Facts that are guessed or left behind.
    GUESSES = auto()


@dataclass(frozen=True, slots=True)
class Selection:
    context: Context
    facts: tuple[Fact, ...]

    @property
    def premises(self) -> tuple[Premise, ...]:
        return tuple(Premise(fact.term, fact.span) for fact in self.facts)


def select(
    scope: Scope,
    terms: Sequence[Term],
    use: Use = Use.VALUES,
    skip: int = 0,
    varying: frozenset[Term] = frozenset(),
) -> Selection:
    """The facts that bear on the terms, directly or through one another.

    Where a name has been given several values, `skip` passes over that many of the newest.
    The letters in `varying` are given no value, except in terms of one another, and none from an
    earlier problem.
    """
    subjects = list(dict.fromkeys(subject for term in terms for subject in subjects_in(term)))
    models = _models(scope, subjects, use)
    for fact in models:
        subjects.extend(new for new in subjects_in(fact.term) if new not in subjects)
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
    assumed = [*models, *_bounds(scope, set(subjects), use), *_constraints(scope, terms, use)]
    # Particular values come before general formulas, so that a recurrence meets its base case.
    ordered = sorted(chosen.values(), key=lambda pair: bool(pair[1].parameters))
    definitions = [definition for _, definition in ordered]
    if Use.VALUES in use and any(definition.parameters for definition in definitions):
        definitions += _as_values(terms, definitions)
    context = Context(
        tuple(definitions),
        tuple(dict.fromkeys(fact.term for fact in assumed)),
        scope.conventions,
    )
    return Selection(context, (*(fact for fact, _ in ordered), *assumed))


def context_for(scope: Scope, *terms: Term, use: Use = Use.VALUES) -> Context:
    return select(scope, terms, use).context


def variables_of(scope: Scope, term: Term) -> frozenset[Term]:
    """The letters of a term, and those of the formulas that its letters stand for."""
    found = letters(term)
    found = found.union(
        *(letters(s) for part in found if part.op == "index" for s in part.args[1:])
    )
    for definition in select(scope, [term], Use.VALUES | Use.GUESSES).context.definitions:
        if is_value(definition):
            found |= letters(definition.body)
    return found


def is_value(definition: Definition) -> bool:
    """It gives a bare letter a value, which in most texts lasts only a moment."""
    return is_letter(definition.head) and not definition.parameters


def _usable(scope: Scope, fact: Fact, use: Use) -> bool:
    if fact.derived:
        return Use.RESULTS in use and (Use.GUESSES in use or fact.serial >= scope.horizon)
    return scope.is_firm(fact) or (Use.GUESSES in use and not _is_of_another_variable(scope, fact))


def _is_of_another_variable(scope: Scope, fact: Fact) -> bool:
    """Every exercise calls its variable X, so an earlier one's law or mean excuses nothing."""
    if fact.serial >= scope.horizon or fact.term.op != "rel":
        return False
    about = fact.term.args[0]
    if fact.kind != "~" and about.op not in CHANCE_OPS:
        return False
    return not _variables_with_laws(scope).isdisjoint(letters(about))


@lru_cache(maxsize=16)
def _variables_with_laws(scope: Scope) -> frozenset[Term]:
    laws = (law.term for law in scope.firm_facts("~") if kind_of(law.term.args[1]) in LAW_KINDS)
    return frozenset[Term]().union(*(letters(law.args[0]) for law in laws))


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


def _is_turned_round(scope: Scope, fact: Fact, definition: Definition) -> bool:
    """An old `x = u + 1` gives way to a newer `u = x^2`."""
    return is_value(definition) and any(
        newer.serial > fact.serial and definition.head in letters(newer.definition.body)
        for letter in letters(definition.body)
        for newer in scope.definitions(letter)
        if newer.definition and newer.definition.head == letter
    )


def values_of(scope: Scope, letter: Term) -> set[Term]:
    """All the values that a letter has been given in the present problem."""
    return {
        (fact.result or fact.definition).body
        for fact in scope.definitions(subject_of(letter))
        if fact.definition and fact.definition.head == letter and fact.serial >= scope.horizon
    }


def _as_values(terms: Sequence[Term], definitions: Iterable[Definition]) -> list[Definition]:
    """After `h(t) = 2t`, a bare h in a formula about t stands for 2t."""
    parts = {part for term in terms for part in subterms(term)}
    applied = {p.args[0] for p in parts if p.op in ("call", "prime", "inverse", "diff", "index")}
    return [
        Definition(found.head.args[0], found.body)
        for found in definitions
        if found.head.op == "call" and found.parameters and parts.issuperset(found.parameters)
        if found.head.args[0] in parts - applied and is_letter(found.head.args[0])
    ]


@lru_cache(maxsize=1 << 9)
def _candidates(scope: Scope, subject: Term, use: Use, skip: int) -> list[tuple[Fact, Definition]]:
    by_name: dict[Term, list[tuple[Fact, Definition]]] = {}
    for fact in scope.definitions(subject):
        definition = fact.result if fact.result and Use.RESULTS in use else fact.definition
        if definition is None or not (_usable(scope, fact, use) or _is_only_value(scope, fact)):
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


def _is_plain_formula(scope: Scope, fact: Fact) -> bool:
    """A stated formula for a function itself, which needs no starting values."""
    if fact.definition is None or not scope.is_firm(fact):
        return False
    function = fact.definition.head.args[0]
    return function.op == "sym" and function not in subterms(fact.definition.body)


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


@lru_cache(maxsize=1 << 6)
def _usable_models(scope: Scope, use: Use) -> list[Fact]:
    """Distributions and predicates, newest first."""
    kinds = [k for k in scope.kinds() if k == "~" or (k[:1].isalpha() and k not in _READING_KINDS)]
    facts = [fact for kind in kinds for fact in scope.facts(kind) if _usable(scope, fact, use)]
    return sorted(facts, key=lambda fact: -fact.serial)


def _models(scope: Scope, subjects: list[Term], use: Use) -> list[Fact]:
    """Any distribution or predicate may bear on a probability or a moment."""
    if not (facts := _usable_models(scope, use)):
        return []
    if CHANCE in subjects or any(_is_defined_by_chance(scope, subject) for subject in subjects):
        return facts
    wanted = set(subjects)
    return [f for f in facts if f.kind != "~" and wanted.intersection(subjects_in(f.term))]


def _is_defined_by_chance(scope: Scope, subject: Term) -> bool:
    return any(CHANCE in subjects_in(fact.term) for fact in scope.firm_definitions(subject))


@lru_cache(maxsize=1 << 6)
def _usable_bounds(scope: Scope, use: Use) -> list[Fact]:
    """Newest first."""
    wanted = Use.BOUNDS in use
    found = [
        fact
        for kind in (*BOUND_KINDS, "=")
        for fact in scope.facts(kind)
        if (fact.hinted and fact.stated) or (wanted and kind != "=" and _usable(scope, fact, use))
    ]
    return sorted(found, key=lambda fact: -fact.serial)


def _bounds(scope: Scope, subjects: set[Term], use: Use) -> list[Fact]:
    """Only the newest bound on a letter counts, as cases such as x > 0 and x < 0 follow in turn."""
    newest: dict[object, Fact] = {}
    for fact in _usable_bounds(scope, use):
        if not subjects.isdisjoint(subjects_in(fact.term)):
            topic = fact.term if fact.hinted else (letters(fact.term), fact.kind == "∈")
            newest.setdefault(topic, fact)
    return list(newest.values())


def _constraints(scope: Scope, terms: Sequence[Term], use: Use) -> list[Fact]:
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
