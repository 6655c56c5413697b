"""Tangent and normal lines to a graph, or to a curve that is given implicitly or by parameters."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ptxcheck.meaning.passage import Statement
from ptxcheck.model.claim import Claim
from ptxcheck.model.customary_letters import POLAR, X, Y
from ptxcheck.model.doubt import Cause
from ptxcheck.model.term import Term, add, div, fn, mul, neg, sub, sym
from ptxcheck.model.trees import has_op, letters, substitute
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.calculus.formulas import degree, first_sides, looks_rounded, offered
from ptxcheck.rules.calculus.questions.givens import Givens
from ptxcheck.rules.calculus.questions.task import Task, result_of
from ptxcheck.rules.calculus.slopes import direction
from ptxcheck.rules.calculus.terms import GivenFunction, at, derivative

_LINE_NAMES = frozenset(map(sym, "yLℓlT"))


class _Contact(NamedTuple):
    """A point of a curve, and the direction of the curve there."""

    variable: Term
    x: Term
    y: Term
    run: Term
    rise: Term


def lines(task: Task) -> Iterator[Claim]:
    """The last equation that the reply gives for the tangent, and the last for the normal."""
    if (contact := _contact(task.givens)) is None:
        return
    variable, x, y, run, rise = contact
    found = [each for each in offered(task.reply.sentences) if _is_line(each, variable)]
    # Beside a slanting line, y = 4 is a coordinate.
    found = [each for each in found if variable in letters(each.term or Y)] or found
    for is_normal, line in {has_cue("normal-line", each.before): each for each in found}.items():
        slope = neg(div(run, rise)) if is_normal else div(rise, run)
        height = add(y, mul(slope, sub(variable, x)))
        if line.first and (result := result_of(line, 1)):
            left = height if line.first.op == "call" else substitute(line.first, {Y: height})
            right = result._replace(value=substitute(result.value, {Y: height}))
            # A rounded slope may come from a rounded point, or from a difference quotient.
            is_rounded = looks_rounded(result.value)
            if is_rounded and looks_rounded(x, y):
                right = right._replace(approximate=True)
            claim = task.claim(f"the {'normal' if is_normal else 'tangent'} line", right, left)
            is_rough = is_rounded and task.says("approximating")
            yield replace(claim, latex=line.latex).doubted(Cause.ROUNDED_VALUES, when=is_rough)


def _contact(givens: Givens) -> _Contact | None:
    if givens.others or any(len(each) != 2 for each in givens.points):
        return None
    if givens.curve and givens.points:
        x, y = givens.points[0]
        return _Contact(X, x, y, *(at(at(each, X, x), Y, y) for each in direction(givens.curve)))
    if (path := _path(givens)) is None:
        return None
    across, up = path
    places = set(givens.values_of(up.variable))
    if is_graph := across.body == across.variable and len(givens.functions) < 2:
        places |= {*givens.values_of(sym("a")), *(each[0] for each in givens.points)}
    if len(places) != 1 or letters(up.body) != {up.variable}:
        return None
    (place,) = places
    run, rise = (at(derivative(each), each.variable, place) for each in path)
    return _Contact(up.variable if is_graph else X, across.at(place), up.at(place), run, rise)


def _path(givens: Givens) -> tuple[GivenFunction, GivenFunction] | None:
    """Both coordinates as functions of one variable."""
    named = {each.name: each for each in givens.functions}
    if len(givens.functions) == 2 and named.keys() == {X, Y}:
        return (named[X], named[Y]) if named[X].variable == named[Y].variable else None
    function = givens.function
    if function is None or function.name == X or has_op(function.body, "vector", "tuple"):
        return None
    if (function.name, function.variable) == POLAR:
        across, up = (mul(function.body, fn(each, function.variable)) for each in ("cos", "sin"))
        return function._replace(body=across), function._replace(body=up)
    return function._replace(body=function.variable), function


def _is_line(statement: Statement, variable: Term) -> bool:
    if (sides := first_sides(statement)) is None:
        return False
    left, right = sides
    if left.op == "call" and left.args[1:] == (variable,) and left.args[0] in _LINE_NAMES:
        left = Y
    return {Y} <= letters(add(left, right)) <= {Y, variable} and degree(add(left, right)) <= 1
