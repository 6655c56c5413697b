"""Turning every probability and moment in some terms into ordinary mathematics."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ptxcheck.decide.calculus.series.dots import with_patterns
from ptxcheck.decide.definitions import expand
from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.folding import minus, plus, times
from ptxcheck.decide.probability.elimination import Solution, solve
from ptxcheck.decide.probability.events import chance, conditional_chance, conditional_mean
from ptxcheck.decide.probability.marginals import folded
from ptxcheck.decide.probability.moments import covariance, mean
from ptxcheck.decide.probability.outcomes import members, sample_space
from ptxcheck.decide.probability.polynomials import unrolled
from ptxcheck.decide.probability.setup import Reading, SetUp
from ptxcheck.decide.terms import ops_in
from ptxcheck.model.chance import ANY_MEMBER, Kind, expect, family_of, prob, variance
from ptxcheck.model.goal import Context
from ptxcheck.model.term import CHANCE_OPS, ONE, Term, num, rel, sym
from ptxcheck.model.text import show
from ptxcheck.model.trees import (
    has_op,
    letters,
    map_args,
    rewrite,
    substitute,
    subterms,
    whole_number,
)

# Alone in a moment, these are constants. Another small letter may be an estimator or have a prior.
_CONSTANTS = frozenset(map(sym, "abcknμσ"))
_LONGEST_UNROLLED = 40
_MOST_GIVENS = 20

Equation = tuple[Term, Term]


class Worked(NamedTuple):
    terms: tuple[Term, ...]
    # The givens that were used contradict one another, so a mismatch shows nothing.
    clashes: bool = False


@lru_cache(maxsize=1 << 8)
def setup_of(context: Context, reading: Reading) -> SetUp:
    return SetUp(context, reading)


def has_chance(term: Term) -> bool:
    return not ops_in(term).isdisjoint(CHANCE_OPS)


def work_out(terms: Sequence[Term], setup: SetUp) -> Worked:
    lowered = [_lowered(_with_moments(term, setup), setup) for term in terms]
    unknown = [part for term in lowered for part in subterms(term) if part.op in CHANCE_OPS]
    if not unknown:
        return Worked(tuple(map(_counted, lowered)))
    solution = solve(_bearing_on(unknown, setup))
    solved = (_filled(term, solution) for term in lowered)
    return Worked(tuple(_as_sequences(_counted(term), setup) for term in solved), solution.clashes)


def _filled(term: Term, solution: Solution) -> Term:
    values = solution.values
    return rewrite(term, lambda part: folded(values[part]) if part in values else part)


def _with_moments(term: Term, setup: SetUp) -> Term:
    """With the μ of μ = E(X), or the F(2) of F(x) = P(X ≤ x), put in."""
    return expand(term, tuple(each for each in setup.definitions if has_op(each.body, *CHANCE_OPS)))


@lru_cache(maxsize=1 << 12)
def _lowered(term: Term, setup: SetUp) -> Term:
    if has_op(term, "dots"):
        term = with_patterns(term)
    if (term.op, term.name) == ("fn", "abs") and (size := _size(term.args[0], setup)):
        return size
    if not has_op(term, *CHANCE_OPS, "fn"):
        return term
    if term.op == "sum" and has_op(term, *CHANCE_OPS):
        ends = tuple(map(setup.resolved, term.args[2:]))
        longest = _LONGEST_UNROLLED if has_op(term, "prob") else 8
        term = unrolled(term._replace(args=term.args[:2] + ends), longest)
    if term.op not in CHANCE_OPS:
        return map_args(term, lambda part: _lowered(part, setup))
    # A letter may stand for another moment, as μ does, and so may a law's parameter.
    inner = [_lowered(setup.resolved(part), setup) for part in term.args]
    return _operator(term._replace(args=tuple(inner)), setup)


def _size(collection: Term, setup: SetUp) -> Term | None:
    if not setup.variables_in(collection) and collection.op == "num":
        return None
    found = members(setup.resolved(collection), sample_space(setup))
    return None if found is None else num(len(found))


def _operator(term: Term, setup: SetUp) -> Term:
    is_constant = letters(term) <= _CONSTANTS or has_op(term.args[0], *CHANCE_OPS)
    if term.op != "prob" and not is_constant and not setup.variables_in(Term("tuple", term.args)):
        return term
    match term:
        case Term("prob", (event,)):
            found = chance(event, setup)
        case Term("prob", (event, condition)):
            found = conditional_chance(event, condition, setup)
        case Term("expect", (body,)):
            found = mean(body, setup)
        case Term("expect", (body, condition)):
            found = conditional_mean(body, condition, setup) or _unsupported()
        case _:
            found = covariance(term.args[0], term.args[-1], setup)
    return _with_event_parameters(found, setup)


def _unsupported() -> Term:
    raise Undecided("conditional-moment")


def _with_event_parameters(found: Term, setup: SetUp) -> Term:
    """An indicator's parameter is the chance of its event, which may be known in turn."""
    laws = (description for _, description in setup.facts if description.op == "call")
    events = {part: part.args[0] for law in laws for part in law.args if part.op == "prob"}
    return substitute(found, {part: chance(event, setup) for part, event in events.items()})


def _givens(setup: SetUp) -> Iterator[Equation]:
    """What the prose gives comes first, then what the formulas say from the oldest on."""
    for subject, values in reversed(list(setup.of_kind(Kind.GIVEN))):
        yield from ((subject, value) for value in values)
    for definition in reversed(setup.context.definitions):
        if definition.head.op in CHANCE_OPS:
            yield definition.head, definition.body
        elif definition.body.op in CHANCE_OPS and definition.head.op == "sym":
            yield definition.body, definition.head
    for subject, (description,) in setup.of_kind(Kind.APPROXIMATELY):
        if (curve := setup.named(description)) and curve.law:
            yield expect(subject), curve.law.mean
            yield variance(subject), curve.law.variance


def _bearing_on(unknown: list[Term], setup: SetUp) -> tuple[Equation, ...]:
    """The givens that share an unknown with these, directly or through one another."""
    mentioned = frozenset[Term]().union(*map(_named_in, unknown))
    wanted = sorted(filter(family_of, mentioned))
    givens = [each for given in _givens(setup) for each in _instances(*given, wanted)]
    givens += [each for given in givens for each in _at_values(*given, unknown)]
    # Most of what is in scope is about other variables, which is quicker to see than to work out.
    near = _connected(
        givens,
        {*mentioned, *filter(None, map(family_of, wanted))},
        lambda given: _subjects(given, setup),
    )
    worked = (_equation(each, setup) for each in near[-_MOST_GIVENS:])
    equations = list(dict.fromkeys(each for each in worked if each and each[0] != each[1]))
    ordered = tuple(_connected(equations, set(unknown), _unknowns))
    return ordered[::-1] if setup.reading.other_source else ordered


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


def _equation(given: Equation, setup: SetUp) -> Equation | None:
    head, value = given
    if has_op(value, "fn"):
        # A root of variances, as in a correlation, is of use only once they are numbers.
        value = substitute(value, {old: new for old, new in _givens(setup) if not letters(new)})
    try:
        left, right = _lowered(head, setup), _lowered(_with_moments(value, setup), setup)
        return _counted(left), _counted(setup.resolved(right))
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


def _at_values(head: Term, value: Term, unknown: list[Term]) -> Iterator[Equation]:
    """A formula for P(X = k) gives P(X = 5). It may well not be meant for 0 or 1."""
    match head:
        case Term("prob", (Term("rel", (variable, Term("sym") as letter), "="),)):
            for part in unknown if letter in letters(value) else ():
                at = part.args[0].args[-1] if part.args[0].args else letter
                if part == prob(rel(variable, "=", at)) and (whole_number(at) or 0) > 1:
                    yield part, substitute(value, {letter: at})


def _counted(term: Term) -> Term:
    """A sum of equal terms as a product."""

    def counted(part: Term) -> Term:
        if part.op != "sum" or len(part.args) != 4 or part.args[1] in subterms(part.args[0]):
            return part
        body, _, low, high = part.args
        return times(high if low == ONE else plus(high, minus(low), ONE), body)

    return rewrite(term, counted)


def _as_sequences(term: Term, setup: SetUp) -> Term:
    """An unknown E(X_k) becomes the kth term of an unknown sequence, so that k can run."""
    if term.op not in CHANCE_OPS:
        return map_args(term, lambda part: _as_sequences(part, setup))
    variables = setup.variables_in(term.args[0])
    if (
        len(variables) != 1
        or family_of(variables[0]) in (None, variables[0])
        or has_op(term, "sum")
    ):
        return term
    letter, place = variables[0].args
    name = Term("word", (), show(substitute(term, {variables[0]: letter})))
    return Term("index", (name, place))
