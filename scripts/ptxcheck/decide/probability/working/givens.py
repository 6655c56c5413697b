"""Choosing the given probabilities and moments that bear on some unknown ones."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache

from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.probability.setup import SetUp
from ptxcheck.decide.probability.working.elimination import Equation
from ptxcheck.decide.probability.working.operators import by_distributions, with_moments
from ptxcheck.decide.probability.working.polynomials import counted
from ptxcheck.model.chance import ANY_MEMBER, Kind, expect, family_of, variance
from ptxcheck.model.goal import Context
from ptxcheck.model.term import CHANCE_OPS, Term
from ptxcheck.model.trees import letters, substitute, subterms

_MOST_GIVENS = 20


def bearing_on(unknown: list[Term], context: Context, setup: SetUp) -> tuple[Equation, ...]:
    """The givens that share an unknown with these, directly or through one another."""
    mentioned = frozenset[Term]().union(*map(_named_in, unknown))
    wanted = sorted(filter(family_of, mentioned))
    givens = [each for given in _givens(context, setup) for each in _instances(*given, wanted)]
    # Most of what is in scope is about other variables, which is quicker to see than to work out.
    near = _connected(
        givens,
        {*mentioned, *filter(None, map(family_of, wanted))},
        lambda given: _subjects(given, setup),
    )
    worked = (_equation(*given, setup) for given in near[-_MOST_GIVENS:])
    equations = list(dict.fromkeys(each for each in worked if each and each[0] != each[1]))
    ordered = tuple(_connected(equations, set(unknown), _unknowns))
    return ordered[::-1] if setup.reading.other_source else ordered


def _givens(context: Context, setup: SetUp) -> Iterator[Equation]:
    """What the prose gives comes first, then what the formulas say from the oldest on."""
    for subject, values in reversed(list(setup.of_kind(Kind.GIVEN))):
        yield from ((subject, value) for value in values)
    for definition in reversed(context.definitions):
        if definition.head.op in CHANCE_OPS:
            yield definition.head, definition.body
        elif definition.body.op in CHANCE_OPS and definition.head.op == "sym":
            yield definition.body, definition.head
    for subject, (description,) in setup.of_kind(Kind.APPROXIMATELY):
        if (curve := setup.named(description)) and curve.law:
            yield expect(subject), curve.law.mean
            yield variance(subject), curve.law.variance


def _named_in(term: Term) -> frozenset[Term]:
    """The letters, and the outcomes of P(3) that stand in for them."""
    outcomes = (part.args[0] for part in subterms(term) if part.op == "prob")
    return letters(term).union(each for each in outcomes if not letters(each))


def _connected(
    equations: list[Equation], reached: set[Term], parts: Callable[[Equation], set[Term]]
) -> list[Equation]:
    waiting = {each: parts(each) for each in equations}
    while more := [each for each, own in waiting.items() if reached & own]:
        reached.update(*map(waiting.pop, more))
    return [each for each in equations if each not in waiting]


def _subjects(given: Equation, setup: SetUp) -> set[Term]:
    found = _named_in(given[0]) | _named_in(given[1])
    inner = (_named_in(each.body) for each in setup.definitions if each.head in found)
    return {alias for each in found.union(*inner) for alias in (each, family_of(each)) if alias}


@lru_cache(maxsize=1 << 10)
def _equation(head: Term, value: Term, setup: SetUp) -> Equation | None:
    try:
        left, right = (by_distributions(each, setup) for each in (head, with_moments(value, setup)))
        return counted(left), counted(setup.resolved(right))
    except Undecided:
        return None


def _unknowns(pair: Equation) -> set[Term]:
    return {part for side in pair for part in subterms(side) if part.op in CHANCE_OPS}


def _instances(head: Term, value: Term, wanted: list[Term]) -> Iterator[Equation]:
    """E(X_i) = μ is said of every member."""
    general = [
        each for each in sorted(letters(head)) if family_of(each) and each.args[1] in ANY_MEMBER
    ]
    if len(general) != 1:
        yield head, value
        return
    for member in wanted:
        if family_of(member) == family_of(general[0]):
            place = {general[0].args[1]: member.args[1]}
            yield substitute(head, place), substitute(value, place)
