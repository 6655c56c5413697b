"""Tangent and normal lines."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ptxcheck.meaning.passage import Frame, Statement
from ptxcheck.meaning.questions import Question
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.customary_letters import POLAR, X, Y
from ptxcheck.model.doubt import Cause, doubt
from ptxcheck.model.goal import Equal
from ptxcheck.model.term import Term, add, div, fn, mul, neg, sub, sym
from ptxcheck.model.trees import has_op, letters, substitute
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.calculus.formulas import degree, looks_rounded, offered
from ptxcheck.rules.calculus.questions.givens import Givens
from ptxcheck.rules.calculus.questions.results import (
    POSING,
    answered,
    context_of,
    equals,
    result_of,
)
from ptxcheck.rules.calculus.slopes import direction
from ptxcheck.rules.calculus.terms import GivenFunction, at, derivative
from ptxcheck.rules.registry import frame_rule

_LINE_NAMES = frozenset(map(sym, "yLℓlT"))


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
    for question, givens in answered(frame):
        if not question.says("tangent-line") or question.says("other-tangent"):
            continue
        if (contact := _contact(givens)) is None:
            continue
        for reply in question.replies:
            for line in _lines_in(reply, contact.variable):
                yield _line_claim(question, line, contact, has_cue("normal-line", line.before))
            if not question.says("normal-line") and not reply.says("by-secants"):
                yield from _slope_claims(question, reply, contact)


def _lines_in(reply: Frame, variable: Term) -> list[Statement]:
    """The tangent and the normal line in their last forms, and as they were first put together."""
    lines = [each for each in offered(reply.sentences) if _is_line(each, variable)]
    # Beside a slanting line, y = 4 is a coordinate.
    lines = [each for each in lines if variable in letters(each.term or Y)] or lines
    last = {has_cue("normal-line", each.before): each for each in lines}
    return [each for each in lines if each in last.values() or has_cue("point-slope", each.before)]


def _slope_claims(question: Question, reply: Frame, contact: _Contact) -> Iterator[Claim]:
    slope = div(contact.rise, contact.run)
    for sentence in (each for each in reply.sentences if not each.says("digressing")):
        for phrase in sentence.cued("tangent-slope-is"):
            result = result_of(phrase.statements("slope")[0])
            if result and not letters(result.value) and not looks_rounded(result.value):
                yield equals("tangent-line", "the slope there", question, slope, result)


def _contact(givens: Givens) -> _Contact | None:
    if givens.others or len(givens.points) > 1:
        return None
    point = givens.points[0] if givens.points and len(givens.points[0]) == 2 else None
    if (curve := givens.curve) is not None:
        if point is None:
            return None
        run, rise = (at(at(each, X, point[0]), Y, point[1]) for each in direction(curve, X, Y))
        return _Contact(X, point[0], point[1], run, rise)
    path = _path(givens)
    if path is None:
        return None
    across, up = path
    is_graph = across.body == across.variable and len(givens.functions) < 2
    places = givens.values_of(up.variable, *([sym("a")] if is_graph else []))
    places = list(dict.fromkeys([*places, *(point[:1] if point and is_graph else ())]))
    if len(places) != 1 or letters(up.body) != {up.variable}:
        return None
    run, rise = (at(derivative(each), each.variable, places[0]) for each in path)
    variable = up.variable if is_graph else X
    return _Contact(variable, across.at(places[0]), up.at(places[0]), run, rise)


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
    sides = [side.term for side in statement.chain.sides[:2] if side.term is not None]
    if len(sides) != 2 or statement.chain.relations[0].symbol != "=":
        return False
    left, right = sides
    if left.op == "call" and left.args[1:] == (variable,) and left.args[0] in _LINE_NAMES:
        left = Y
    found = letters(left) | letters(right)
    return Y in found and found <= {Y, variable} and degree(left) <= 1 and degree(right) <= 1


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
    rounded = looks_rounded(first.term, second.term)
    estimated = rounded and (question.says("approximating") or looks_rounded(x, y))
    return Claim(
        "tangent-line",
        second.span,
        f"this is not the {'normal' if normal else 'tangent'} line",
        (Route(Equal(left, right, context, identity=True)),),
        doubts=doubt(Cause.ROUNDED_VALUES, when=estimated),
        latex=line.latex,
        slip=f"{question.frame.block.span} {normal}",
    )
