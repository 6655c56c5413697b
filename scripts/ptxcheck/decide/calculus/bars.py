"""Which letter an evaluation bar is in, when it does not say."""

from __future__ import annotations

from dataclasses import replace

from ptxcheck.decide.calculus.operators import USUAL_VARIABLES
from ptxcheck.decide.comparisons import Proceed, Stage, comparison
from ptxcheck.decide.outcomes import some
from ptxcheck.decide.terms import ops_in, variables
from ptxcheck.model.goal import Equal, Outcome
from ptxcheck.model.term import Term
from ptxcheck.model.trees import bound_variable, map_args, subterms

_MOST_GUESSES = 3


@comparison(Stage.WRITTEN, order=10)
def name_the_variable(goal: Equal, proceed: Proceed) -> Outcome | None:
    """A neighbouring integral tells the letter. Otherwise each likely one is tried."""
    sides = (goal.left, goal.right)
    if not any("bar" in ops_in(side) for side in sides):
        return None
    integrated = [part.args[1] for side in sides for part in subterms(side) if part.op == "int"]
    readings = dict.fromkeys(
        tuple(_named(side, integrated, guess, ()) for side in sides)
        for guess in range(_MOST_GUESSES)
    )
    return some(proceed(replace(goal, left=left, right=right)) for left, right in readings)


def _named(term: Term, integrated: list[Term], guess: int, bound: tuple[Term, ...]) -> Term:
    if (dummy := bound_variable(term)) is not None:
        bound = (*bound, dummy)
    term = map_args(term, lambda part: _named(part, integrated, guess, bound))
    if term.op != "bar" or len(term.args) != 3:
        return term
    body, *ends = term.args
    found = variables([body])
    taken = {*bound, *variables(ends)}
    candidates = [each for each in found if each not in taken]
    if not candidates and found and bound:
        # The body is constant in the inner variable, or that is written as the outer one.
        return term
    candidates = candidates or found
    told = [each for each in candidates if each in integrated]
    candidates = told or [each for each in USUAL_VARIABLES if each in candidates] or candidates
    if not candidates:
        return term
    return Term("bar", (body, candidates[min(guess, len(candidates) - 1)], *ends))
