"""Turning every probability and moment in some terms into ordinary mathematics."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ptxcheck.decide.calculus.folding import minus, plus, times
from ptxcheck.decide.calculus.progressions import with_patterns
from ptxcheck.decide.definitions import expand
from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.probability.elimination import solve
from ptxcheck.decide.probability.events import chance, conditional_chance, conditional_mean
from ptxcheck.decide.probability.marginals import folded
from ptxcheck.decide.probability.moments import covariance, mean
from ptxcheck.decide.probability.outcomes import members, sample_space
from ptxcheck.decide.probability.polynomials import unrolled
from ptxcheck.decide.probability.setup import Reading, SetUp
from ptxcheck.model.chance import ANY_MEMBER, OPERATORS, Kind, expect, family_of, variance
from ptxcheck.model.goal import Context
from ptxcheck.model.term import ONE, Term, num, sym
from ptxcheck.model.text import show
from ptxcheck.model.trees import has_op, letters, map_args, rewrite, substitute, subterms

# Alone in a moment, these are constants. Another small letter may be an estimator or have a prior.
_CONSTANTS = frozenset(map(sym, "abcknμσ"))
_LONGEST_UNROLLED = 40


class Worked(NamedTuple):
    terms: tuple[Term, ...]
    # The givens that were used contradict one another, so a mismatch shows nothing.
    clashes: bool = False


@lru_cache(maxsize=1 << 8)
def setup_of(context: Context, reading: Reading) -> SetUp:
    return SetUp(context, reading)


def work_out(terms: Sequence[Term], setup: SetUp) -> Worked:
    by_chance = tuple(each for each in setup.definitions if has_op(each.body, *OPERATORS))
    lowered = [_lowered(expand(term, by_chance), setup) for term in terms]
    unknown = [part for term in lowered for part in subterms(term) if part.op in OPERATORS]
    if not unknown:
        return Worked(tuple(map(_counted, lowered)))
    solution = solve(_bearing_on(unknown, setup))
    solved = (
        rewrite(
            term,
            lambda part: folded(solution.values.get(part, part)) if part.op in OPERATORS else part,
        )
        for term in lowered
    )
    return Worked(tuple(_as_sequences(_counted(term), setup) for term in solved), solution.clashes)


@lru_cache(maxsize=1 << 12)
def _lowered(term: Term, setup: SetUp) -> Term:
    if has_op(term, "dots"):
        term = with_patterns(term)
    if (term.op, term.name) == ("fn", "abs") and (size := _size(term.args[0], setup)):
        return size
    if not has_op(term, *OPERATORS, "fn"):
        return term
    if term.op == "sum" and has_op(term, *OPERATORS):
        ends = tuple(map(setup.resolved, term.args[2:]))
        longest = _LONGEST_UNROLLED if has_op(term, "prob") else 8
        term = unrolled(term._replace(args=term.args[:2] + ends), longest)
    if term.op not in OPERATORS:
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
    is_constant = letters(term) <= _CONSTANTS or has_op(term.args[0], *OPERATORS)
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
    return rewrite(
        found,
        lambda part: (
            chance(part.args[0], setup) if part.op == "prob" and len(part.args) == 1 else part
        ),
    )


def _givens(setup: SetUp) -> Iterator[tuple[Term, Term]]:
    """What the prose gives comes first, then what the formulas say from the oldest on."""
    for subject, values in reversed(list(setup.of_kind(Kind.GIVEN))):
        yield from ((subject, value) for value in values)
    for definition in reversed(setup.context.definitions):
        if definition.head.op in OPERATORS:
            yield definition.head, definition.body
        elif definition.body.op in OPERATORS and definition.head.op == "sym":
            yield definition.body, definition.head
    for subject, (description,) in setup.of_kind(Kind.APPROXIMATELY):
        if (curve := setup.named(description)) and curve.law:
            yield expect(subject), curve.law.mean
            yield variance(subject), curve.law.variance


def _bearing_on(unknown: list[Term], setup: SetUp) -> tuple[tuple[Term, Term], ...]:
    """The givens that share an unknown with these, directly or through one another."""
    wanted = sorted({each for part in unknown for each in letters(part) if family_of(each)})
    equations = []
    for given in _givens(setup):
        for head, value in _instances(*given, wanted):
            try:
                left, right = (
                    _counted(
                        _lowered(setup.resolved(each) if each.op not in OPERATORS else each, setup)
                    )
                    for each in (head, value)
                )
            except Undecided:
                continue
            if left != right:
                equations.append((left, right))
    reached, found = set(unknown), set[tuple[Term, Term]]()
    while more := {pair for pair in equations if pair not in found and reached & _unknowns(pair)}:
        found |= more
        reached.update(*map(_unknowns, more))
    ordered = tuple(pair for pair in dict.fromkeys(equations) if pair in found)
    return ordered[::-1] if setup.reading.other_source else ordered


def _unknowns(pair: tuple[Term, Term]) -> set[Term]:
    return {part for side in pair for part in subterms(side) if part.op in OPERATORS}


def _instances(head: Term, value: Term, wanted: list[Term]) -> Iterator[tuple[Term, Term]]:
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
    if term.op not in OPERATORS:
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
