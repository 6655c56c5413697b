"""Notation that an equality may be using loosely: i and e, degrees, and percentages."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from ptxcheck.decide.comparisons import Proceed, Stage, comparison
from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.numerals import as_numeral
from ptxcheck.decide.numeric.evaluate import Scope, constant, number
from ptxcheck.decide.outcomes import some, undecided
from ptxcheck.decide.readings import map_terms, terms_of
from ptxcheck.decide.terms import IMAGINARY, is_closed, ops_in, unknowns
from ptxcheck.model.goal import Equal, Outcome, Status
from ptxcheck.model.term import EULER, ONE, PI, Op, Term, div, mul, num, sym
from ptxcheck.model.trees import letters, rewrite, substitute, subterms

_I = sym("i")
_HUNDRED = num(100)
_TRIGONOMETRIC = frozenset("sin cos tan cot sec csc".split())
_ONE_DEGREE = Term("degrees", (ONE,))


def excused(outcome: Outcome, others: Iterator[Equal], proceed: Proceed) -> Outcome:
    """The outcome, unless the goal holds under a less likely reading."""
    if outcome.holds:
        return outcome
    return next((each for each in map(proceed, others) if each.holds), outcome)


@comparison(Stage.WRITTEN, order=10)
def _letter_or_constant(goal: Equal, proceed: Proceed) -> Outcome | None:
    """A value given to e or π may have been meant for another e, or as an approximation."""
    definitions = goal.context.definitions
    kept = tuple(each for each in definitions if each.head not in (EULER, PI))
    if len(kept) == len(definitions):
        return None
    as_constant = replace(goal, context=replace(goal.context, definitions=kept))
    return some(map(proceed, (goal, as_constant)))


@comparison(Stage.WRITTEN, order=11)
def _letter_or_imaginary(goal: Equal, proceed: Proceed) -> Outcome | None:
    if not any(_I in letters(term) for term in terms_of(goal)):
        return None
    as_letter = proceed(goal)
    if as_letter.holds:
        return as_letter
    definitions = tuple(each for each in goal.context.definitions if each.head != _I)
    undefined = replace(goal, context=replace(goal.context, definitions=definitions))
    imaginary: Equal = map_terms(undefined, lambda term: substitute(term, {_I: IMAGINARY}))
    outcome = proceed(imaginary)
    if outcome.holds:
        return outcome
    is_letter = definitions != goal.context.definitions or _is_solved_for(imaginary)
    if is_letter or any(_is_subscript(side) for side in (goal.left, goal.right)):
        return as_letter
    return outcome


def _is_subscript(term: Term) -> bool:
    return any(part.op == "index" and _I in part.args[1:] for part in subterms(term))


def _is_solved_for(goal: Equal) -> bool:
    """Whether a side with no i in it is real and the other is not, as in (1 + i)^2 = 1.21."""
    if all(IMAGINARY in subterms(side) for side in (goal.left, goal.right)):
        return False
    try:
        values = [number(side, Scope(allow_complex=True)) for side in (goal.left, goal.right)]
    except Undecided:
        return not any(
            part.name == "sqrt" for part in subterms(Term("and", (goal.left, goal.right)))
        )
    return bool(values[0].imag) != bool(values[1].imag)


@comparison(Stage.EXPANDED, order=70)
def _loose_notation(goal: Equal, proceed: Proceed) -> Outcome | None:
    outcome = excused(proceed(goal), _other_readings(goal), proceed)
    if outcome.status is Status.REFUTED and _counts_edges(goal):
        return undecided("different-letters")
    return outcome


def _counts_edges(goal: Equal) -> bool:
    """Whether e is only added and multiplied, to give an exact number that Euler's e could not."""
    plain = ops_in(goal.left) <= {"sym", "num", "add", "neg", "mul", "div"}
    exact = ops_in(goal.right) <= {"num", "neg"} and "." not in repr(goal.right)
    return plain and exact and not goal.approximate and EULER in subterms(goal.left)


def _other_readings(goal: Equal) -> Iterator[Equal]:
    def both(change: Callable[[Term], Term]) -> Equal:
        return replace(goal, left=rewrite(goal.left, change), right=rewrite(goal.right, change))

    sides = (goal.left, goal.right)
    candidates = []
    if any("fn" in ops_in(side) for side in sides) and not any(map(unknowns, sides)):
        candidates.append(both(_in_degrees))
    if any("degrees" in ops_in(side) for side in sides):
        candidates.append(both(_without("degrees")))
    if not all(map(as_numeral, sides)):
        if sum("percent" in ops_in(side) for side in sides) == 1:
            candidates.append(both(_without("percent")))
        if sum(_HUNDRED in subterms(side) for side in sides) == 1 and not as_numeral(goal.right):
            candidates.append(replace(goal, right=_without_hundred(goal.right)))
    return (each for each in candidates if each != goal)


def _in_degrees(term: Term) -> Term:
    if term.op != "fn":
        return term
    if term.name.removeprefix("arc") in _TRIGONOMETRIC and term.name.startswith("arc"):
        return div(term, _ONE_DEGREE)
    angle = term.args[0]
    is_bare = is_closed(angle) and PI not in subterms(angle) and constant(angle) is not None
    if term.name in _TRIGONOMETRIC and is_bare:
        return term._replace(args=(Term("degrees", (angle,)),))
    return term


def _without(sign: Op) -> Callable[[Term], Term]:
    return lambda term: term.args[0] if term.op == sign else term


def _without_hundred(term: Term) -> Term:
    return mul(*(each for each in term.args if each != _HUNDRED)) if term.op == "mul" else term
