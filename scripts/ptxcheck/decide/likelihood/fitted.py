"""Deciding `Fitted`: a number that was pasted from a program, against our own fit."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from ptxcheck.decide.dispatch import decider
from ptxcheck.decide.inference.agreement import decide_agreement, value_of
from ptxcheck.decide.likelihood.optimizer import Fit, fit
from ptxcheck.decide.outcomes import TESTED, doubtful
from ptxcheck.decide.readings import under_readings
from ptxcheck.decide.tolerance import printed_tolerance
from ptxcheck.model.forms.inference import Agrees
from ptxcheck.model.forms.likelihood import BARE_MAXIMUM, MAXIMUM, Fitted, covariance, curvature
from ptxcheck.model.goal import Outcome, Status
from ptxcheck.model.term import Term, num
from ptxcheck.model.trees import substitute

# How far from the truth an ordinary optimizer stops: in standard errors for an estimate, in units
# for the log-likelihood, and as a share for a Hessian by finite differences.
_ESTIMATE_TOLERANCE = 0.003
_HEIGHT_TOLERANCE = 1e-4
_HESSIAN_TOLERANCE = 0.01


@decider(Fitted)
def decide_fitted(goal: Fitted) -> Outcome:
    return under_readings(goal, _judge)


def _results(found: Fit, names: tuple[Term, ...]) -> Iterator[tuple[Term, float, float]]:
    """Each thing that a fit gives, with its value and its tolerance."""
    yield MAXIMUM, found.height + found.constant, _HEIGHT_TOLERANCE
    yield BARE_MAXIMUM, found.height, _HEIGHT_TOLERANCE
    yield from zip(names, found.estimates, _ESTIMATE_TOLERANCE * found.errors, strict=True)
    for entry, matrix in ((curvature, found.hessian), (covariance, found.covariance)):
        for (row, first), (column, second) in product(enumerate(names), repeat=2):
            value = matrix[row, column]
            yield entry(first, second), value, _HESSIAN_TOLERANCE * value


def _judge(goal: Fitted) -> Outcome:
    results = list(_results(fit(goal.likelihood), goal.likelihood.letters))
    exact = {name: num(Fraction(value)) for name, value, _ in results}
    values = tuple(substitute(value, exact) for value in goal.values)
    outcome = decide_agreement(Agrees(values, goal.shown, goal.precision))
    if outcome.holds:
        return TESTED
    own = printed_tolerance(goal.shown)
    if outcome.status is not Status.REFUTED or not own:
        return outcome
    moved = [{**exact, name: num(Fraction(at + tolerance))} for name, at, tolerance in results]
    for formula, value in zip(goal.values, map(value_of, values), strict=True):
        carried = sum(abs(value_of(substitute(formula, each)) - value) for each in moved)
        if abs(value_of(goal.shown) - value) <= carried + own:
            return doubtful("optimizer-tolerance", outcome.witness)
    return outcome
