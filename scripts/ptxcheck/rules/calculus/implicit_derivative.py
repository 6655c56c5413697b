"""The slope of a curve that is given by an equation."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ptxcheck.meaning.passage import Frame, Statement
from ptxcheck.meaning.questions import ASKING
from ptxcheck.model.claim import Claim, Route, guess
from ptxcheck.model.customary_letters import X, Y
from ptxcheck.model.forms.calculus import Satisfies
from ptxcheck.model.goal import Context
from ptxcheck.model.term import ONE, Term, add
from ptxcheck.model.trees import letters
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.calculus.formulas import first_sides, offered
from ptxcheck.rules.calculus.questions.task import sole_result, tasks_in
from ptxcheck.rules.calculus.slopes import SlopeField
from ptxcheck.rules.registry import frame_rule


@frame_rule("implicit-derivative", ASKING)
def implicit_derivative(frame: Frame) -> Iterator[Claim]:
    r"""Each equation in dy/dx holds along the curve that the question gives.

    Wrong:
        <example><statement><p>Find <m>dy/dx</m> if <m>xy + y^3 = 4</m>.</p></statement>
        <solution><p>Differentiating, <m>y + xy' + 3y^2 = 0</m>.</p></solution></example>

    Right:
        <example><statement><p>Find <m>dy/dx</m> if <m>xy + y^3 = 4</m>.</p></statement>
        <solution><p>Differentiating, <m>y + xy' + 3y^2 y' = 0</m>.</p></solution></example>
    """
    for task in tasks_in(frame):
        if (curve := task.givens.curve) is None:
            continue
        if any(each.first == Term("prime", (X, ONE)) for each in task.reply.statements):
            # Then x' and y' are new coordinates, or rates in time.
            continue
        field = SlopeField.of_curve(curve, X, Y)
        for statement in offered(task.reply.sentences):
            sides = first_sides(statement)
            if sides and _is_general(sides, field, statement):
                yield _slope_claim(sides, field, curve, statement)
        rates, result = set(filter(field.order, task.givens.names)), sole_result(task.reply)
        is_asked = len(rates) == 1 and not task.givens.numbers
        if is_asked and result and not result.statement.links and letters(result.value):
            yield _slope_claim((rates.pop(), result.value), field, curve, result.statement)


def _is_general(sides: tuple[Term, Term], field: SlopeField, statement: Statement) -> bool:
    """It relates dy/dx to x and y all along the curve, and not just at chosen points."""
    whole = add(*sides)
    found = letters(replace(field, slope=ONE).along(whole))
    picks = has_cue("picking-points", statement.before)
    return field.has_rate(whole) and bool(found) and found <= {X, Y} and not picks


def _slope_claim(
    sides: tuple[Term, Term], field: SlopeField, curve: Term, statement: Statement
) -> Claim:
    left, right = map(field.along, sides)
    return Claim(
        "implicit-derivative",
        statement.chain.sides[min(1, len(statement.chain.relations))].span,
        "this does not hold along the curve",
        (
            guess(Satisfies(left, right)),
            Route(Satisfies(left, right, Context(assumptions=(curve,)))),
        ),
        latex=statement.latex,
        slip=f"along {curve}",
    )
