"""The working of an equation of the first order: each line holds along its solutions."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.passage import Statement
from ptxcheck.model.claim import Claim, Origin, Route, guess
from ptxcheck.model.doubt import Cause, doubt
from ptxcheck.model.forms.calculus import Satisfies
from ptxcheck.model.goal import Context, Every
from ptxcheck.model.term import ONE, ZERO, Term, div, neg, rel, sub
from ptxcheck.model.trees import has_op, letters, substitute, subterms
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.calculus.differential_equation.problems import (
    RULE,
    Problem,
    is_arbitrary,
    solution_in,
    variable_in,
)
from ptxcheck.rules.calculus.formulas import first_sides, looks_rounded
from ptxcheck.rules.calculus.slopes import SlopeField
from ptxcheck.rules.calculus.terms import at

# How many characters before a line the words stand that pick out some of its points.
_JUST_BEFORE = 30


def working(statement: Statement, problem: Problem) -> Iterator[Claim]:
    """A separated or integrated form, an implicit solution, or the equation rearranged."""
    sides, equation, before = first_sides(statement), problem.equations[0], statement.before
    is_posed = statement is equation.statement or has_cue("naming-an-equation", before)
    if sides is None or is_posed or has_cue("picking-points", before[-_JUST_BEFORE:]):
        return
    if (field := _field(problem)) is None:
        return
    found = {each for side in sides for each in letters(side) if not is_arbitrary(each)}
    axes = {field.x, field.y}
    fits = field.y in found and found - axes == letters(equation.whole) - axes
    if fits and (routes := _routes(statement, sides, field, problem)):
        yield Claim(
            RULE,
            statement.chain.sides[1].span,
            "this does not follow from the differential equation",
            routes,
            may_be_given=True,
            doubts=doubt(Cause.OTHER_SUBJECT, when=looks_rounded(*sides)),
            latex=statement.latex,
            slip=problem.label,
        )


def _field(problem: Problem) -> SlopeField | None:
    """The slope that the equation gives, if it is linear in the first derivative."""
    (equation, *others), variable = problem.equations, variable_in(problem.equations, ())
    rates = [part for part in subterms(equation.whole) if part.op in ("prime", "diff")]
    if others or variable is None or len(rates) != 1 or rates[0].args[-1] != ONE:
        return None
    nonlinear = (part for part in subterms(equation.whole) if part.op in ("pow", "fn"))
    if any(rates[0] in subterms(part) for part in nonlinear):
        return None
    (unknown,) = problem.unknowns
    gap = sub(equation.left, equation.right)
    flat, steep = (SlopeField(variable, unknown, slope).along(gap) for slope in (ZERO, ONE))
    return SlopeField(variable, unknown, neg(div(flat, sub(steep, flat))))


def _routes(
    statement: Statement, sides: tuple[Term, Term], field: SlopeField, problem: Problem
) -> tuple[Route, ...]:
    whole = rel(sides[0], "=", sides[1])
    if has_op(whole, "pm", "sum", "lim", "at", "bar") or _has_other_call(whole, field):
        return ()
    integrals = [part for part in subterms(whole) if part.op == "int"]
    if integrals:
        plain = all(_is_outermost(part, sides) for part in integrals)
        left, right = map(field.differentiated, sides)
        return (Route(Satisfies(left, right)),) if plain else ()
    if has_op(whole, "prime", "diff", "differential"):
        left, right = map(field.along, sides)
        # With a constant in it, it is about one solution, as when that is being checked.
        general = not any(map(is_arbitrary, letters(whole))) and len(statement.links) == 1
        has_value = all(letters(side) or field.has_rate(side) for side in sides)
        return (Route(Satisfies(left, right), origin=Origin.stated_if(general and has_value)),)
    if field.x not in letters(whole) or len(statement.links) > 1:
        return ()
    return _implicit_solution(statement, field.along(whole), field, problem)


def _has_other_call(term: Term, field: SlopeField) -> bool:
    calls = (part for part in subterms(term) if part.op == "call")
    return any(not letters(each.args[1]) or field.y not in letters(each.args[0]) for each in calls)


def _is_outermost(integral: Term, sides: tuple[Term, Term]) -> bool:
    """It is an indefinite integral that is a term of a side, but for a constant factor."""
    terms = [each for side in sides for each in (side.args if side.op == "add" else (side,))]
    terms = [each.args[0] if each.op == "neg" else each for each in terms]
    scaled = (each for each in terms if each.op == "mul" and each.args[-1] == integral)
    alone = integral in terms or any(not any(map(letters, each.args[:-1])) for each in scaled)
    return alone and len(integral.args) == 2


def _implicit_solution(
    statement: Statement, curve: Term, field: SlopeField, problem: Problem
) -> tuple[Route, ...]:
    constants = [each for each in letters(curve) if is_arbitrary(each)]
    is_one_of_two = statement.before.endswith("or ") or statement.after.startswith(" or ")
    if not constants and (is_one_of_two or not problem.initial_values):
        return ()
    slopes = SlopeField.of_curve(curve, field.x, field.y).slope, field.slope
    starts = [
        Satisfies(
            substitute(sub(*curve.args), {field.x: each.left.args[1], field.y: each.right}), ZERO
        )
        for each in problem.initial_values
        if not constants and each.left.args[0] == field.y
    ]
    if explicit := solution_in(statement, problem.unknowns):
        given, wanted = (at(each, field.y, explicit.formula) for each in slopes)
        return (Route(Every((*starts, Satisfies(given, wanted)))),)
    return (
        guess(Every((*starts, Satisfies(*slopes)))),
        Route(Every((*starts, Satisfies(slopes[0], slopes[1], Context(assumptions=(curve,)))))),
    )
