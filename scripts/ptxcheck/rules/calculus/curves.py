"""Tangent and normal lines, and the slope of a curve that is given by an equation."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ptxcheck.meaning.passage import Frame, Statement
from ptxcheck.meaning.questions import ASKING, Question
from ptxcheck.model.claim import Claim, Route, Verdict
from ptxcheck.model.forms.calculus import Satisfies
from ptxcheck.model.goal import Context, Equal
from ptxcheck.model.term import Term, add, div, fn, mul, neg, sub, sym
from ptxcheck.model.trees import has_op, letters, map_args, substitute, subterms
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.calculus.quantities import at, derivative, partial
from ptxcheck.rules.calculus.results import answered, context_of, sole_result
from ptxcheck.rules.calculus.setup import Function, Setup, X, Y, whole_number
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


@frame_rule("tangent-line", ASKING)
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
        run, rise = (at(at(each, X, point[0]), Y, point[1]) for each in _direction(curve))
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


def _direction(curve: Term) -> tuple[Term, Term]:
    gap = sub(*curve.args)
    return partial(gap, Y), neg(partial(gap, X))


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
    rounded = any(part.op == "num" and "." in part.name for part in subterms(add(left, right)))
    return Claim(
        "tangent-line",
        second.span,
        f"this is not the {'normal' if normal else 'tangent'} line",
        (Route(Equal(left, right, context, identity=True)),),
        otherwise=Verdict.SUSPECT if rounded and has_decimals(x, y) else Verdict.WRONG,
        reason="rounded-values",
        latex=line.latex,
    )


def has_decimals(*terms: Term) -> bool:
    return any(part.op == "num" and "." in part.name for term in terms for part in subterms(term))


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
        asked = _rate_asked(setup)
        for reply in question.replies:
            for statement in reply.statements:
                yield from _along_the_curve(statement, curve)
            result = sole_result(reply)
            if asked and result and not result.statement.chain.relations and letters(result.value):
                yield _slope_claim(asked, result.value, curve, result.statement)


def _rate_asked(setup: Setup) -> Term | None:
    rates = {each for each in setup.names if _order(each)}
    return rates.pop() if len(rates) == 1 and not (setup.points or setup.values) else None


def _order(term: Term) -> int | None:
    """Which derivative of y with respect to x this is, if any."""
    if term.op == "call" and term.args[1:] == (X,):
        return _order(term.args[0])
    is_rate = term.op == "prime" or (term.op == "diff" and term.args[1] == X)
    order = whole_number(term.args[-1]) if is_rate and term.args[0] == Y else None
    return order if order in (1, 2) else None


def _along_the_curve(statement: Statement, curve: Term) -> Iterator[Claim]:
    links = statement.links
    if not links or links[0].relation.symbol != "=" or links[0].relation.mark:
        return
    left, right = links[0].left.term, links[0].right.term
    if left is None or right is None or not any(map(_order, subterms(add(left, right)))):
        return
    general = letters(_without_rates(add(left, right)))
    if general and general <= {X, Y} and not has_cue("picking-points", statement.before):
        yield _slope_claim(left, right, curve, statement)


def _without_rates(term: Term) -> Term:
    if term.op == "choice":
        return _without_rates(term.args[0])
    return Term("num", (), "1") if _order(term) else map_args(term, _without_rates)


def _slope_claim(left: Term, right: Term, curve: Term, statement: Statement) -> Claim:
    run, rise = _direction(curve)
    slope = div(rise, run)

    def total(body: Term) -> Term:
        return add(partial(body, X), mul(slope, partial(body, Y)))

    def filled(term: Term) -> Term:
        if order := _order(term):
            return slope if order == 1 else total(slope)
        if term.op == "call" and _order(term.args[0]):
            return mul(*map(filled, term.args))
        term = map_args(term, filled)
        is_total = term.op == "diff" and not term.name and term.args[1] == X
        return total(term.args[0]) if is_total and whole_number(term.args[2]) == 1 else term

    sides = filled(left), filled(right)
    return Claim(
        "implicit-derivative",
        statement.chain.sides[min(1, len(statement.chain.relations))].span,
        "this does not hold along the curve",
        (
            Route(Satisfies(*sides), convicts=False),
            Route(Satisfies(*sides, Context(assumptions=(curve,)))),
        ),
        latex=statement.latex,
        slip=f"implicit {statement.math.span.file} {curve}",
    )
