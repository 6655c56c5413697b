"""Two matrices are row equivalent when they have the same reduced form."""

from __future__ import annotations

from ptxcheck.decide.dispatch import decider
from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.lowering import lower
from ptxcheck.decide.numerals import decimals_in, rounded_decimals_in
from ptxcheck.decide.numeric.arrays import reduced
from ptxcheck.decide.numeric.evaluate import Environment, evaluate
from ptxcheck.decide.numeric.numbers import is_exact
from ptxcheck.decide.numeric.sets import same
from ptxcheck.decide.numeric.values import Matrix
from ptxcheck.decide.outcomes import PROVED, TESTED, refuted, undecided
from ptxcheck.decide.readings import under_readings
from ptxcheck.decide.terms import IMAGINARY, unknowns
from ptxcheck.decide.witness import show_value
from ptxcheck.model.forms.linear import RowEquivalent
from ptxcheck.model.goal import Outcome, Witness
from ptxcheck.model.term import Term, sym
from ptxcheck.model.trees import substitute

_COPIES = 4


@decider(RowEquivalent)
def _decide_row_equivalence(goal: RowEquivalent) -> Outcome:
    return under_readings(goal, _judge)


def matrix_of(term: Term, seed: int = 0) -> Matrix:
    """The value of a lowered term, with generic values for its letters and i imaginary."""
    value = evaluate(
        substitute(term, {sym("i"): IMAGINARY}), Environment(seed=seed, allow_complex=True)
    )
    if not isinstance(value, Matrix):
        raise Undecided("mixed-kinds")
    return value


def _has_general_constants(left: Term, right: Term) -> bool:
    """Whether both have the same letters, in the last column alone.

    The operations then cannot depend on the letters, so one sequence of them must serve for all
    values. At a single value that column would only be one more pivot.
    """
    if left.op != "matrix" or not unknowns(left) or unknowns(left) != unknowns(right):
        return False
    return not any(unknowns(entry) for row in left.args for entry in row.args[:-1])


def _repeated(term: Term, copies: int) -> Matrix:
    """Copies of a matrix side by side, with other values for the letters in each."""
    rows = zip(*(matrix_of(term, seed).rows for seed in range(copies)), strict=True)
    return Matrix(tuple(sum(parts, ()) for parts in rows))


def _judge(goal: RowEquivalent) -> Outcome:
    left, right = (lower(side, goal.context) for side in (goal.left, goal.right))
    copies = _COPIES if _has_general_constants(left, right) else 1
    first, second = (reduced(_repeated(side, copies)) for side in (left, right))
    if first.shape[1] != second.shape[1]:
        return undecided("mixed-kinds")
    rows = [[row for row in each.rows if any(row)] for each in (first, second)]
    letters = unknowns(left) | unknowns(right)
    if rows[0] == rows[1] or (all(rows) and same(*(Matrix(tuple(each)) for each in rows))):
        exact = all(is_exact(entry) for row in rows[0] for entry in row)
        return PROVED if exact and not letters else TESTED
    if letters - {sym("i")} and (copies == 1 or len(rows[1]) < len(rows[0])):
        # A row vanishes when the letter is an eigenvalue, or has another value that is meant.
        return undecided("partial-domain")
    if rounded_decimals_in(left) or set(decimals_in(right)) - set(decimals_in(left)):
        return undecided("rounded-values")
    if letters - {sym("i")}:
        return refuted(Witness(sentence="the two matrices have different reduced forms"))
    forms = f"the first reduces to {show_value(first)} and the second to {show_value(second)}"
    return refuted(Witness(sentence=forms))
