"""The letters e, π and i, which may be the constants or may be ordinary letters."""

from __future__ import annotations

from dataclasses import replace

from ptxcheck.decide.comparisons import Proceed
from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.numerals import decimals_in
from ptxcheck.decide.numeric.evaluate import Environment, number
from ptxcheck.decide.outcomes import some, undecided
from ptxcheck.decide.readings import map_terms, terms_of
from ptxcheck.decide.terms import IMAGINARY
from ptxcheck.model.goal import Equal, Outcome, Status
from ptxcheck.model.term import EULER, PI, Term, sym
from ptxcheck.model.trees import letters, ops_in, substitute, subterms

_I, _J = sym("i"), sym("j")


def letter_or_constant(goal: Equal, proceed: Proceed) -> Outcome | None:
    """A value given to e or π may have been meant for another e, or as an approximation."""
    definitions = goal.context.definitions
    kept = tuple(each for each in definitions if each.head not in (EULER, PI))
    if len(kept) == len(definitions):
        return None
    as_constant = replace(goal, context=replace(goal.context, definitions=kept))
    return some(map(proceed, (goal,) if _counts_edges(goal) else (goal, as_constant)))


def letter_or_imaginary(goal: Equal, proceed: Proceed) -> Outcome | None:
    if not any(_I in letters(term) for term in terms_of(goal)):
        return None
    as_letter = proceed(goal)
    if as_letter.holds:
        return as_letter
    definitions = tuple(each for each in goal.context.definitions if each.head != _I)
    undefined = replace(goal, context=replace(goal.context, definitions=definitions))
    imaginary = _with(undefined, _I, IMAGINARY)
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
        values = [number(side, Environment(allow_complex=True)) for side in (goal.left, goal.right)]
    except Undecided:
        return not any(p.name == "sqrt" for side in (goal.left, goal.right) for p in subterms(side))
    return bool(values[0].imag) != bool(values[1].imag)


def stand_ins(goal: Equal, proceed: Proceed) -> Outcome:
    """A refutation may come from an e that counts edges, or an engineer's j."""
    outcome = proceed(goal)
    if outcome.status is not Status.REFUTED:
        return outcome
    if _counts_edges(goal):
        return undecided("different-letters")
    if {_J, IMAGINARY} <= {*subterms(goal.left)}:
        # Beside i, the j is a quaternion's.
        return undecided("non-scalar")
    if _J in subterms(goal.left) and (other := proceed(_with(goal, _J, IMAGINARY))).holds:
        return other
    return outcome


def _with(goal: Equal, letter: Term, value: Term) -> Equal:
    changed: Equal = map_terms(goal, lambda term: substitute(term, {letter: value}))
    return changed


def _counts_edges(goal: Equal) -> bool:
    """Whether e is only added and multiplied, and is gone from an exact right side."""
    plain = ops_in(goal.left) | ops_in(goal.right) <= {"sym", "num", "add", "neg", "mul", "div"}
    exact = not goal.approximate and not decimals_in(goal.right)
    return plain and exact and EULER in subterms(goal.left) and EULER not in subterms(goal.right)
