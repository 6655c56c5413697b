"""The contexts that a claim is tried in: from the set-up alone to whatever might excuse it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ptxcheck.meaning.context import Use, select, variables_of
from ptxcheck.meaning.facts.letters import signed
from ptxcheck.meaning.known import firm_values
from ptxcheck.meaning.names import CHANCE, subjects_in
from ptxcheck.meaning.scope import Fact, Scope
from ptxcheck.model.claim import Basis, Origin, Premise, Route
from ptxcheck.model.goal import Context, Definition, Goal
from ptxcheck.model.term import ARRAY_OPS, ONE, ZERO, Term, rel
from ptxcheck.model.trees import differences, letters, subterms


class _Rung(NamedTuple):
    use: Use
    # How many newer values of a name it passes over.
    skip: int = 0


_STATED = (_Rung(Use.NOTHING_MORE), _Rung(Use.VALUES), _Rung(Use.VALUES | Use.RESULTS))
_EXCUSES = (
    _Rung(Use.BOUNDS | Use.GUESSES),
    _Rung(Use.RESULTS),
    _Rung(Use.VALUES | Use.BOUNDS | Use.GUESSES),
    *(_Rung(Use.ALL_KNOWN, skip) for skip in range(3)),
    _Rung(Use.CONSTRAINTS | Use.GUESSES),
)
# Every probability in scope comes along on each rung, which makes the rungs costly and much alike.
_EXCUSES_OF_CHANCE = (_Rung(Use.VALUES | Use.BOUNDS | Use.GUESSES), _Rung(Use.ALL_KNOWN))


def ladder(
    scope: Scope,
    terms: Sequence[Term],
    goal: Callable[[Context], Goal],
    *,
    basis: Basis = Basis.SETUP,
    values_convict: bool = False,
    varying: frozenset[Term] = frozenset(),
    stated_only: bool = False,
    most: int | None = None,
) -> tuple[tuple[Route, ...], tuple[Premise, ...]]:
    """The routes for one goal about `terms`, or the first `most` of them, and the facts they use.

    Stated formulas convict. The values of bare letters change too often to convict, unless the
    rule knows better. The letters in `varying` are given no number, since many a false identity
    holds at x = 0.
    """
    if not any(map(subjects_in, terms)):
        return (Route(goal(Context(conventions=scope.conventions)), basis),), ()
    routes: dict[Context, Route] = {}
    premises: dict[Premise, None] = {}
    for rung in _rungs(scope, terms, stated_only):
        selection = select(scope, terms, rung.use, rung.skip, varying if rung.use else frozenset())
        if rung in _STATED[:2]:
            premises |= dict.fromkeys(selection.premises)
        context = _with_ranges(scope, terms, rung.use, selection.context)
        if context not in routes:
            is_stated = not rung.use or (values_convict and rung in _STATED)
            route = _route(scope, goal(context), selection.facts, basis, is_stated)
            old = (f.definition for f in selection.facts if f.serial < scope.horizon)
            is_luck = any(each and _fits_by_luck(each, terms[-1]) for each in old)
            is_blind = not rung.use and _multiplies_arrays(scope, terms[0], context)
            is_blind = is_blind or _hides_a_power(terms[-1], context)
            routes[context] = route.in_part() if is_blind or (is_luck and not is_stated) else route
        if len(routes) == most:
            break
    return distinct(routes.values()), tuple(premises)


def _multiplies_arrays(scope: Scope, term: Term, context: Context) -> bool:
    """Two factors have been given entries, so it is not enough that it holds for numbers."""
    free = letters(term).difference(each.head for each in context.definitions)

    def is_array(letter: Term) -> bool:
        had = firm_values(letter, scope) if letter.op == "sym" and len(letter.name) == 1 else []
        return bool(had) and had[0].op in ARRAY_OPS

    products = (free.intersection(part.args) for part in subterms(term) if part.op == "mul")
    return any(len(factors) > 1 and sum(map(is_array, factors)) > 1 for factors in products)


def _hides_a_power(result: Term, context: Context) -> bool:
    """With k = 1, a result in `k^2` would pass with any exponent."""
    trivial = {each.head for each in context.definitions if each.body in (ZERO, ONE)}
    bases = (part.args[0] for part in subterms(result) if trivial and part.op == "pow")
    return len(letters(result)) > 1 and not trivial.isdisjoint(bases)


def _fits_by_luck(old: Definition, result: Term) -> bool:
    """Another problem's a = 1 fits a stray letter too often, and its f(t) = 0 any integral of f."""
    is_flat = old.body == ZERO and old.head.op == "call" and bool(letters(old.head.args[-1]))
    return is_flat or (old.head in letters(result) and not old.body.args)


def _rungs(scope: Scope, terms: Sequence[Term], stated_only: bool) -> tuple[_Rung, ...]:
    subjects = {subject for term in terms for subject in subjects_in(term)}
    if CHANCE in subjects:
        return _STATED if stated_only else _STATED + _EXCUSES_OF_CHANCE
    if not any(map(scope.definitions, subjects)):
        # The rungs that differ only in their choice of definitions would all come to one.
        return _STATED[:1] if stated_only else (_STATED[0], _EXCUSES[0], _EXCUSES[-1])
    return _STATED if stated_only else _STATED + _EXCUSES


def _route(scope: Scope, goal: Goal, facts: Sequence[Fact], basis: Basis, is_stated: bool) -> Route:
    rests_on_working = any(fact.derived or not scope.is_firm(fact) for fact in facts)
    is_borrowed = any(fact.serial < scope.horizon for fact in facts)
    origin = Origin.BORROWED if is_borrowed and not is_stated else Origin.stated_if(is_stated)
    return Route(goal, Basis.PREVIOUS if rests_on_working else basis, origin)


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


def _with_ranges(scope: Scope, terms: Sequence[Term], use: Use, context: Context) -> Context:
    """Add what the prose said of letters without naming them: "on [2, 5]", "all are positive"."""
    if Use.BOUNDS not in use:
        return context
    bounded = frozenset[Term]().union(*map(letters, context.assumptions))
    defined = {definition.head for definition in context.definitions}
    free = sorted(frozenset[Term]().union(*map(letters, terms)) - bounded - defined)
    ranges = []
    if signs := scope.facts("all-signed"):
        ranges = [signed(letter, signs[0].term.args[0].name) for letter in free]
    elif len(free) == 1 and (intervals := scope.firm_facts("interval")):
        ranges = [rel(free[0], "∈", intervals[0].term.args[0])]
    return replace(context, assumptions=(*context.assumptions, *ranges))
