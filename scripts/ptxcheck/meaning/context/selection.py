"""Choosing, from all that is in scope, the facts that one goal needs."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from ptxcheck.meaning.context.assumptions import bounds_for, constraints_for, models_for
from ptxcheck.meaning.context.definitions import as_values, definitions_for
from ptxcheck.meaning.context.use import Use
from ptxcheck.meaning.names import is_value, subjects_in
from ptxcheck.meaning.scope import Fact, Scope
from ptxcheck.model.claim import Premise
from ptxcheck.model.goal import Context
from ptxcheck.model.record import record
from ptxcheck.model.term import Term
from ptxcheck.model.trees import letters


@record()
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
    models = models_for(scope, subjects, use)
    for fact in models:
        subjects.extend(new for new in subjects_in(fact.term) if new not in subjects)
    chosen = definitions_for(scope, subjects, use, skip, varying)
    assumed = [*models, *bounds_for(scope, set(subjects), use), *constraints_for(scope, terms, use)]
    # Particular values come before general formulas, so that a recurrence meets its base case.
    ordered = sorted(chosen, key=lambda pair: bool(pair[1].parameters))
    definitions = [definition for _, definition in ordered]
    if Use.VALUES in use and any(definition.parameters for definition in definitions):
        definitions += as_values(terms, definitions)
    context = Context(
        tuple(definitions),
        tuple(dict.fromkeys(fact.term for fact in assumed)),
        scope.conventions,
    )
    return Selection(context, (*(fact for fact, _ in ordered), *assumed))


def context_for(scope: Scope, *terms: Term, use: Use = Use.VALUES) -> Context:
    return select(scope, terms, use).context


@lru_cache(maxsize=1 << 6)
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
