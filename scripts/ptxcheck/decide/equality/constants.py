"""The letters e, π and i, which may be the constants or may be ordinary letters."""

from __future__ import annotations

from dataclasses import replace

from ptxcheck.decide.comparisons import Proceed, Stage, comparison
from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.numeric.evaluate import Scope, number
from ptxcheck.decide.outcomes import some
from ptxcheck.decide.readings import map_terms, terms_of
from ptxcheck.decide.terms import IMAGINARY
from ptxcheck.model.goal import Equal, Outcome
from ptxcheck.model.term import EULER, PI, Term, sym
from ptxcheck.model.trees import letters, substitute, subterms

_I = sym("i")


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
