"""Deciding `MeetsSystem`, for linear equations with one solution."""

from __future__ import annotations

from fractions import Fraction

from ptxcheck.decide.dispatch import decide, decider
from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.lowering import lower
from ptxcheck.decide.numeric import arrays
from ptxcheck.decide.numeric.evaluate import Environment, number
from ptxcheck.decide.numeric.numbers import Number, is_exact
from ptxcheck.decide.numeric.values import Matrix
from ptxcheck.decide.outcomes import refuted
from ptxcheck.decide.readings import under_readings
from ptxcheck.decide.solving.parameters import require_formulas
from ptxcheck.decide.terms import variables
from ptxcheck.model.forms.solving import MeetsSystem
from ptxcheck.model.goal import Context, Holds, Outcome, Status, Witness
from ptxcheck.model.term import Term, num, rel, sub
from ptxcheck.model.text import show
from ptxcheck.model.trees import substitute

_MOST_UNKNOWNS = 6
# The seeds of generic points, at which only a linear term agrees with its coefficients.
_SEEDS = (1, 2)


@decider(MeetsSystem)
def decide_meets_system(goal: MeetsSystem) -> Outcome:
    return under_readings(goal, _judge)


def _judge(goal: MeetsSystem) -> Outcome:
    gaps = [lower(sub(*equation.args), Context()) for equation in goal.equations]
    require_formulas(*gaps)
    solution = _solution(gaps, variables(gaps))
    if not set(variables([goal.conclusion])) <= solution.keys():
        raise Undecided("different-letters")
    outcome = decide(Holds(substitute(goal.conclusion, solution)))
    if outcome.status is not Status.REFUTED:
        return outcome
    values = ", ".join(show(rel(letter, "=", value)) for letter, value in solution.items())
    return refuted(Witness(sentence=f"the solution of the system is {values}"))


def _solution(gaps: list[Term], unknowns: list[Term]) -> dict[Term, Term]:
    size = len(unknowns)
    if not 0 < size <= min(len(gaps), _MOST_UNKNOWNS):
        raise Undecided("no-single-solution")
    rows = arrays.reduced(Matrix(tuple(_row(gap, unknowns) for gap in gaps))).rows
    has_pivots = all(rows[place][place] == 1 for place in range(size))
    if not has_pivots or any(any(row) for row in rows[size:]):
        raise Undecided("no-single-solution")
    return {letter: num(-row[-1]) for letter, row in zip(unknowns, rows, strict=False)}


def _row(gap: Term, unknowns: list[Term]) -> tuple[Number, ...]:
    """The coefficient of each unknown, and then the constant term."""
    origin = dict.fromkeys(unknowns, Fraction(0))
    constant = number(gap, Environment(origin))
    at_units = [number(gap, Environment(origin | {each: Fraction(1)})) for each in unknowns]
    if not all(map(is_exact, (constant, *at_units))):
        raise Undecided("unsupported")
    slopes = [value - constant for value in at_units]
    for env in (Environment(seed=seed) for seed in _SEEDS):
        pairs = zip(slopes, unknowns, strict=True)
        if number(gap, env) != constant + sum(m * number(each, env) for m, each in pairs):
            raise Undecided("unsupported")
    return (*slopes, constant)
