"""The contexts that a claim is tried in: from the set-up alone to whatever might excuse it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from ptxcheck.meaning.context import Selection, Use, select, variables_of
from ptxcheck.meaning.facts.letters import signed
from ptxcheck.meaning.names import CHANCE, subjects_in
from ptxcheck.meaning.scope import Scope
from ptxcheck.model.claim import Basis, Premise, Route
from ptxcheck.model.goal import Context, Goal
from ptxcheck.model.term import Term, rel
from ptxcheck.model.trees import differences, letters

_ALL_KNOWN = Use.VALUES | Use.RESULTS | Use.GUESSES
# Which facts each rung takes, and how many newer values of a name it passes over.
_EXCUSES = (
    (Use.BOUNDS | Use.GUESSES, 0),
    (Use.RESULTS, 0),
    (Use.VALUES | Use.BOUNDS | Use.GUESSES, 0),
    (_ALL_KNOWN, 0),
    (_ALL_KNOWN, 1),
    (_ALL_KNOWN, 2),
    (Use.CONSTRAINTS | Use.GUESSES, 0),
)
# Every probability in scope comes along on each rung, which makes the rungs costly and much alike.
_EXCUSES_OF_CHANCE = ((Use.VALUES | Use.BOUNDS | Use.GUESSES, 0), (_ALL_KNOWN, 0))


def ladder(
    scope: Scope,
    terms: Sequence[Term],
    goal: Callable[[Context], Goal],
    *,
    basis: Basis = Basis.SETUP,
    values_convict: bool = False,
    varying: frozenset[Term] = frozenset(),
    stated_only: bool = False,
) -> tuple[tuple[Route, ...], tuple[Premise, ...]]:
    """The routes for one goal about `terms`, and the facts that they use.

    Stated formulas convict. The values of bare letters change too often to convict, unless the
    rule knows better. The letters in `varying` are given no number, since many a false identity
    holds at x = 0.
    """
    if not any(map(subjects_in, terms)):
        return (Route(goal(Context(conventions=scope.conventions)), basis),), ()
    rungs = [
        (select(scope, terms, Use.NOTHING_MORE), True),
        (select(scope, terms, Use.VALUES, 0, varying), values_convict),
        (select(scope, terms, Use.VALUES | Use.RESULTS, 0, varying), values_convict),
    ]
    about_chance = any(CHANCE in subjects_in(term) for term in terms)
    for use, skip in () if stated_only else _EXCUSES_OF_CHANCE if about_chance else _EXCUSES:
        selection = select(scope, terms, use, skip, varying)
        rungs.append((_with_ranges(scope, terms, use, selection), False))
    routes = []
    for selection, convicts in rungs:
        rests_on_working = any(fact.derived or not scope.is_firm(fact) for fact in selection.facts)
        footing = Basis.PREVIOUS if rests_on_working else basis
        borrowed = any(fact.serial < scope.horizon for fact in selection.facts)
        routes.append(Route(goal(selection.context), footing, convicts, borrowed))
    premises = (premise for selection, _ in rungs[:2] for premise in selection.premises)
    return distinct(routes), tuple(dict.fromkeys(premises))


def varying_letters(scope: Scope, left: Term, right: Term) -> frozenset[Term]:
    """The letters that both sides keep, unless the step visibly puts a number in for some."""
    if not letters(left) or not letters(right):
        return frozenset()
    kept = variables_of(scope, left) & variables_of(scope, right)
    replaced = {old for old, new in differences(left, right) if not letters(new)}
    return kept - replaced


def distinct(routes: Iterable[Route]) -> tuple[Route, ...]:
    """The first route to each goal."""
    first: dict[Goal, Route] = {}
    for route in routes:
        first.setdefault(route.goal, route)
    return tuple(first.values())


def _with_ranges(scope: Scope, terms: Sequence[Term], use: Use, selection: Selection) -> Selection:
    """Add what the prose said of letters without naming them: "on [2, 5]", "all are positive"."""
    if Use.BOUNDS not in use:
        return selection
    context = selection.context
    bounded = frozenset[Term]().union(*map(letters, context.assumptions))
    defined = {definition.head for definition in context.definitions}
    free = sorted(frozenset[Term]().union(*map(letters, terms)) - bounded - defined)
    ranges = []
    if signs := scope.facts("all-signed"):
        ranges = [signed(letter, signs[0].term.args[0].name) for letter in free]
    elif len(free) == 1 and (intervals := scope.firm_facts("interval")):
        ranges = [rel(free[0], "∈", intervals[0].term.args[0])]
    return replace(selection, context=replace(context, assumptions=(*context.assumptions, *ranges)))
