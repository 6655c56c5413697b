"""Tangent and normal lines, and the slope of a curve that is given by an equation."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ptxcheck.meaning.passage import Frame, Statement
from ptxcheck.meaning.questions import ASKING, Question
from ptxcheck.model.claim import Claim, Route, Verdict
from ptxcheck.model.forms.calculus import Satisfies
from ptxcheck.model.goal import Context, Equal
from ptxcheck.model.term import ONE, Term, add, div, fn, mul, neg, sub, sym
from ptxcheck.model.trees import has_op, letters, substitute, subterms
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.calculus.differential_equations.problems import first_sides, is_rounded
from ptxcheck.rules.calculus.questions.givens import Function, Setup, X, Y
from ptxcheck.rules.calculus.questions.results import POSING, answered, context_of, sole_result
from ptxcheck.rules.calculus.slopes import SlopeField, direction
from ptxcheck.rules.calculus.terms import at, derivative
from ptxcheck.rules.registry import frame_rule

_LINE_NAMES = frozenset(map(sym, "yLℓlT"))
_POLAR = (sym("r"), sym("θ"))


class _Contact(NamedTuple):
    """A point of a curve, and the direction of the curve there."""

    variable: Term
    x: Term
    y: Term
    run: Term
    rise: Term


@frame_rule("tangent-line", POSING)
def tangent_line(frame: Frame) -> Iterator[Claim]:
    r"""A tangent or normal line passes through the point, with the right slope.

    The curve may be a graph, or be given implicitly, by parameters or in polar form.

    Wrong:
        <exercise><statement><p>Find the tangent line to <m>y = x^3</m> at <m>x = 2</m>.</p>
        </statement><answer><p><m>y = 12x - 8</m></p></answer></exercise>

    Right:
        <exercise><statement><p>Find the tangent line to <m>y = x^3</m> at <m>x = 2</m>.</p>
        </statement><answer><p><m>y = 12x - 16</m></p></answer></exercise>
    """
    for question, setup in answered(frame):
        if not question.says("tangent-line") or question.says("other-tangent"):
            continue
        if (contact := _contact(setup)) is None:
            continue
        for reply in question.replies:
            lines = [each for each in reply.statements if _is_line(each, contact.variable)]
            last = {has_cue("normal-line", each.before): each for each in lines}
            for normal, statement in last.items():
                yield _line_claim(question, statement, contact, normal)


def _contact(setup: Setup) -> _Contact | None:
    if setup.others or len(setup.points) > 1:
        return None
    point = setup.points[0] if setup.points and len(setup.points[0]) == 2 else None
    if (curve := curve_of(setup)) is not None:
        if point is None:
            return None
        run, rise = (at(at(each, X, point[0]), Y, point[1]) for each in direction(curve, X, Y))
        return _Contact(X, point[0], point[1], run, rise)
    path = _path(setup)
    if path is None:
        return None
    across, up = path
    is_graph = across.body == across.variable and len(setup.functions) < 2
    places = setup.values_of(up.variable, *([sym("a")] if is_graph else []))
    places = list(dict.fromkeys([*places, *(point[:1] if point and is_graph else ())]))
    if len(places) != 1 or letters(up.body) != {up.variable}:
        return None
    run, rise = (at(derivative(each), each.variable, places[0]) for each in path)
    variable = up.variable if is_graph else X
    return _Contact(variable, across.at(places[0]), up.at(places[0]), run, rise)


def _path(setup: Setup) -> tuple[Function, Function] | None:
    """Both coordinates as functions of one variable."""
    named = {each.name: each for each in setup.functions}
    if len(setup.functions) == 2 and named.keys() == {X, Y}:
        return (named[X], named[Y]) if named[X].variable == named[Y].variable else None
    function = setup.function
    if function is None or function.name == X or has_op(function.body, "vector", "tuple"):
        return None
    if (function.name, function.variable) == _POLAR:
        across, up = (mul(function.body, fn(each, function.variable)) for each in ("cos", "sin"))
        return function._replace(body=across), function._replace(body=up)
    return function._replace(body=function.variable), function


def curve_of(setup: Setup) -> Term | None:
    """The one equation of the question, if it is in x and y and gives neither outright."""
    if len(setup.equations) != 1 or setup.functions or setup.others:
        return None
    (curve,) = setup.equations
    plain = not has_op(curve, "diff", "prime", "differential", "call", "int")
    return curve if plain and letters(curve) == {X, Y} else None


def _is_line(statement: Statement, variable: Term) -> bool:
    sides = [side.term for side in statement.chain.sides[:2] if side.term is not None]
    if len(sides) != 2 or statement.chain.relations[0].symbol != "=":
        return False
    left, right = sides
    if left.op == "call" and left.args[1:] == (variable,) and left.args[0] in _LINE_NAMES:
        left = Y
    found = letters(left) | letters(right)
    return Y in found and found <= {Y, variable} and _degree(left) <= 1 and _degree(right) <= 1


def _degree(term: Term) -> int:
    """The degree in all its letters together, or 2 if it is no polynomial."""
    if not letters(term) or term.op == "sym":
        return len(letters(term))
    degrees = list(map(_degree, term.args))
    if term.op in ("add", "neg", "mul"):
        return sum(degrees) if term.op == "mul" else max(degrees)
    if term.op == "choice":
        return min(degrees)
    return degrees[0] if term.op == "div" and not degrees[1] else 2


def _line_claim(question: Question, line: Statement, contact: _Contact, normal: bool) -> Claim:
    variable, x, y, run, rise = contact
    slope = neg(div(run, rise)) if normal else div(rise, run)
    height = add(y, mul(slope, sub(variable, x)))
    first, second = line.chain.sides[:2]
    assert first.term is not None and second.term is not None
    left = height if first.term.op == "call" else substitute(first.term, {Y: height})
    right = substitute(second.term, {Y: height})
    context = context_of(question, height)
    # A rounded slope may come from a rounded point, or from a difference quotient.
    rounded = any(map(is_rounded, subterms(add(first.term, second.term))))
    estimated = rounded and (
        question.says("approximating") or any(map(is_rounded, subterms(add(x, y))))
    )
    return Claim(
        "tangent-line",
        second.span,
        f"this is not the {'normal' if normal else 'tangent'} line",
        (Route(Equal(left, right, context, identity=True)),),
        otherwise=Verdict.UNCHECKED if estimated else Verdict.WRONG,
        reason="rounded-values",
        latex=line.latex,
    )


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
    for question, setup in answered(frame):
        if (curve := curve_of(setup)) is None:
            continue
        field = SlopeField.of_curve(curve, X, Y)
        rates = [each for each in setup.names if field.order(each)]
        is_asked = len(set(rates)) == 1 and not (setup.points or setup.values)
        for reply in question.replies:
            for statement in reply.statements:
                sides = first_sides(statement)
                if sides and _is_general(sides, field, statement):
                    yield _slope_claim(sides, field, curve, statement)
            result = sole_result(reply) if is_asked else None
            if result and not result.statement.chain.relations and letters(result.value):
                yield _slope_claim((rates[0], result.value), field, curve, result.statement)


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
            Route(Satisfies(left, right), convicts=False),
            Route(Satisfies(left, right, Context(assumptions=(curve,)))),
        ),
        latex=statement.latex,
        slip=f"along {curve}",
    )
