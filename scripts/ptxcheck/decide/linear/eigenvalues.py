"""Stated eigenvalues against the matrix."""

from __future__ import annotations

from fractions import Fraction

from ptxcheck.decide.dispatch import decider
from ptxcheck.decide.equality.plus_minus import linked_values
from ptxcheck.decide.libraries import mpmath
from ptxcheck.decide.linear.rows import matrix_of
from ptxcheck.decide.lowering import lower
from ptxcheck.decide.numerals import decimals_in
from ptxcheck.decide.numeric import arrays
from ptxcheck.decide.numeric.numbers import Number, checked, inexact, is_exact
from ptxcheck.decide.numeric.precision import by_mpmath
from ptxcheck.decide.numeric.values import Matrix
from ptxcheck.decide.outcomes import PROVED, TESTED, refuted, undecided
from ptxcheck.decide.readings import under_readings
from ptxcheck.decide.terms import unknowns
from ptxcheck.decide.tolerance import Fit, fit, tolerance_of
from ptxcheck.decide.witness import show_value
from ptxcheck.model.forms.linear import Eigenvalues
from ptxcheck.model.goal import Outcome, Witness
from ptxcheck.model.term import Term, sym
from ptxcheck.model.text import show

_MAX_SIDE = 10
# A repeated eigenvalue is found to only a fraction of the working precision.
_NEAR = 1e-4


@decider(Eigenvalues)
def _decide_eigenvalues(goal: Eigenvalues) -> Outcome:
    return under_readings(goal, _judge)


def _judge(goal: Eigenvalues) -> Outcome:
    source = lower(goal.matrix, goal.context)
    stated = [each for value in goal.values for each in linked_values(lower(value, goal.context))]
    if any(unknowns(term) - {sym("i")} for term in (source, *stated)):
        return undecided("different-letters")
    matrix = matrix_of(source)
    if matrix.shape[0] != matrix.shape[1] or matrix.shape[0] > _MAX_SIDE:
        return undecided("mixed-kinds" if matrix.shape[0] <= _MAX_SIDE else "too-large")
    values = matrix_of(Term("matrix", (Term("vector", tuple(stated)),))).rows[0]
    actual = _spectrum(matrix)
    listing = f"the eigenvalues are {', '.join(show_value(each) for each in actual)}"
    roots = [_is_root(matrix, value) for value in values]
    tolerances = [sum(map(tolerance_of, decimals_in(term)), Fraction(0)) for term in stated]
    for term, value, tolerance, is_root in zip(stated, values, tolerances, roots, strict=True):
        if not is_root and all(fit(each, value, tolerance) is Fit.OFF for each in actual):
            return refuted(Witness(sentence=f"{show(term)} is not one: {listing}"))
    widest = max(Fraction(_NEAR), *tolerances)
    for each in actual if goal.complete else ():
        if not each.imag and all(fit(each, value, widest) is Fit.OFF for value in values):
            return refuted(Witness(sentence=listing))
    return PROVED if all(roots) and all(map(is_exact, values)) else TESTED


def _is_root(matrix: Matrix, value: Number) -> bool:
    shift = arrays.multiply(-value, arrays.identity(matrix.shape[0]))
    return not arrays.determinant(arrays.add([matrix, shift]))


def _spectrum(matrix: Matrix) -> list[Number]:
    entries = [[inexact(entry) for entry in row] for row in matrix.rows]
    if len(entries) == 1:
        return entries[0]

    def eigenvalues(rows: list[list[Number]]) -> list[Number]:
        found = mpmath.eig(mpmath.matrix(rows), left=False, right=False)
        return [mpmath.chop(each, _NEAR / 100) for each in found]

    found = map(checked, by_mpmath(eigenvalues, entries))
    return sorted(found, key=lambda each: (each.real, each.imag))
