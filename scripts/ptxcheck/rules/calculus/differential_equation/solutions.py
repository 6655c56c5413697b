"""The claim that formulas for the unknowns solve a problem in differential equations."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ptxcheck.meaning.context import Use, select
from ptxcheck.meaning.passage import Statement
from ptxcheck.model.claim import Claim, Origin, Route, guess
from ptxcheck.model.doubt import Cause, doubt
from ptxcheck.model.forms.calculus import Satisfies
from ptxcheck.model.goal import Context, Every, Goal
from ptxcheck.model.notation import likeliest
from ptxcheck.model.term import ZERO, add, sub, sym
from ptxcheck.model.trees import has_op, letters
from ptxcheck.rules.calculus.differential_equation.problems import (
    RULE,
    Equation,
    Problem,
    Solution,
    filled,
    is_arbitrary,
    solution_in,
    variable_in,
)
from ptxcheck.rules.calculus.formulas import looks_rounded
from ptxcheck.rules.routes import distinct


def solved_by(
    statements: Sequence[Statement], problem: Problem, others: Sequence[Problem], *, is_final: bool
) -> Iterator[Claim]:
    """The claims that the formulas for the unknowns solve the problem, or one of the `others`.

    Only a final answer that stands alone must meet the initial values. One that is not final, or
    has a label such as y_h, may solve the homogeneous equation.
    """
    found = list(filter(None, (solution_in(each, problem.unknowns) for each in statements)))
    is_system = len(problem.unknowns) > 1
    if is_system and sorted(each.unknown for each in found) != sorted(problem.unknowns):
        return
    for solutions in [found] if is_system else ([each] for each in found):
        is_part = not is_final or any(each.is_labelled for each in solutions)
        posed = replace(problem, initial_values=()) if is_part or solutions != found else problem
        excuses = [each.equations for each in others if _is_alternative(each, problem)]
        excuses += [tuple(map(_homogeneous, problem.equations))] if is_part else []
        yield from solution_claim(solutions, posed, excuses)


def solution_claim(
    solutions: Sequence[Solution], problem: Problem, excuses: Sequence[Sequence[Equation]] = ()
) -> Iterator[Claim]:
    formulas = {each.unknown: each.formula for each in solutions}
    everything, statement = add(*formulas.values()), solutions[0].statement
    variable = variable_in(problem.equations, solutions)
    if variable is None or variable not in letters(everything):
        return

    def goal(equations: Sequence[Equation], context: Context) -> Goal:
        sides = ((filled(side, formulas, variable) for side in each[:2]) for each in equations)
        return Every(tuple(Satisfies(left, right, context) for left, right in sides))

    fixed = {variable, *problem.unknowns}
    parameters = letters(add(*(each.whole for each in problem.equations))) - fixed
    constants = letters(everything) - parameters - fixed
    starts = () if constants else problem.initial_values
    wanted = (*problem.equations, *starts)
    known = select(statement.scope, sorted(parameters | constants), Use.VALUES).context
    definitions = tuple(each for each in known.definitions if not letters(each.head) & fixed)
    known = replace(known, definitions=definitions)
    # A parameter that is missing from the solution has been given a value somewhere.
    is_complete = parameters <= letters(everything) and all(map(is_arbitrary, constants))
    # A function with no formula, such as a unit step, is not just any function.
    is_complete = is_complete and not has_op(likeliest(everything), "call")
    routes = [
        Route(goal(wanted, Context()), origin=Origin.stated_if(is_complete)),
        *(guess(goal(each, known)) for each in (wanted, *excuses)),
    ]
    rounded = looks_rounded(everything)
    yield Claim(
        RULE,
        statement.chain.sides[min(1, len(statement.links))].span,
        f"this does not solve the {'initial value problem' if starts else 'differential equation'}",
        distinct(routes),
        doubts=doubt(Cause.ROUNDED_VALUES, when=rounded),
        latex=r", \quad ".join(dict.fromkeys(each.statement.latex for each in solutions)),
        slip=problem.label,
    )


def _is_alternative(other: Problem, problem: Problem) -> bool:
    """Not a line that only says what the derivative of a formula is, as a check of it does."""
    restates = any(
        not letters(each.right) & other.unknowns and each.left.op != "add"
        for each in other.equations
    )
    return other.unknowns == problem.unknowns and other != problem and not restates


def _homogeneous(equation: Equation) -> Equation:
    """The equation without the terms that are free of the unknown."""
    gap = sub(equation.left, equation.right)
    forcing = filled(gap, dict.fromkeys(equation.unknowns, ZERO), sym("□"))
    return equation._replace(left=gap, right=forcing)
