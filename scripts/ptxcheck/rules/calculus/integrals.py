"""Answers that are the value of an integral: areas, lengths, volumes and averages."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ptxcheck.meaning.passage import Frame
from ptxcheck.meaning.questions import ASKING, Question
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.forms.calculus import EnclosedArea
from ptxcheck.model.term import ONE, PI, TWO, ZERO, Term, div, fn, mul, power, sub, sym
from ptxcheck.model.trees import has_op, letters, substitute, subterms, whole_number
from ptxcheck.rules.calculus.quantities import METHODS, approximation, derivative, integral, speed
from ptxcheck.rules.calculus.results import (
    Result,
    answered,
    equals,
    named_results,
    result_of,
    sole_result,
    sole_statement,
)
from ptxcheck.rules.calculus.setup import Function, Interval, Setup, X, Y, count_in
from ptxcheck.rules.registry import frame_rule

_MOST_SUBINTERVALS = 100
_COUNT_NAMES = (sym("n"), sym("N"))
# The letter that names each method's sum, as in T_4.
_METHOD_LETTERS = dict(zip(map(sym, "STMLR"), METHODS, strict=True))


class _Quantity(NamedTuple):
    what: str
    value: Term


def _one_graph(setup: Setup) -> tuple[Function, Interval] | None:
    function = setup.function
    interval = function and setup.interval_in(function.variable)
    is_graph = function and (function.name, function.variable) != (sym("r"), sym("θ"))
    return (function, interval) if function and interval and is_graph else None


def _average_value(question: Question, setup: Setup) -> _Quantity | None:
    if (graph := _one_graph(setup)) is None:
        return None
    function, interval = graph
    total = integral(function.body, function.variable, interval)
    return _Quantity("the average value", div(total, sub(interval.high, interval.low)))


def _average_rate(question: Question, setup: Setup) -> _Quantity | None:
    if (graph := _one_graph(setup)) is None or graph[0].name in (sym("v"), sym("a")):
        return None
    function, (low, high) = graph
    rate = div(sub(function.at(high), function.at(low)), sub(high, low))
    return _Quantity("the average rate of change", rate)


def _arc_length(question: Question, setup: Setup) -> _Quantity | None:
    functions = setup.functions or list(filter(None, [setup.function]))
    if not functions or setup.equations or setup.others:
        return None
    first = functions[0]
    interval = setup.interval_in(first.variable)
    if interval is None or any(each.variable != first.variable for each in functions):
        return None
    if len(functions) > 1:
        if not {each.name for each in functions} <= {X, Y, sym("z")}:
            return None
        pace = speed(*map(derivative, functions))
    elif first.body.op in ("vector", "tuple"):
        pace = speed(*(derivative(first._replace(body=each)) for each in first.body.args))
    else:
        is_polar = (first.name, first.variable) == (sym("r"), sym("θ"))
        pace = speed(first.body if is_polar else ONE, derivative(first))
    return _Quantity("the arc length", integral(pace, first.variable, interval))


def _edges(question: Question, setup: Setup) -> tuple[Function, Term] | None:
    """One graph that bounds a region, and the formula of the other."""
    if setup.others or setup.equations or setup.expressions or setup.points:
        return None
    if not setup.functions or setup.is_inherited or question.says("other-region"):
        return None
    first = setup.functions[0]
    height = first.name if first.name in (X, Y) else Y
    others = [*(each.body for each in setup.functions[1:]), *setup.values_of(height)]
    axes = [s for s in question.statements if s.after.lstrip("- ").startswith("axis")]
    revolved = [p.statements("axis")[0] for p in question.cued("revolving")]
    bounding = [each.first for each in axes if each not in revolved]
    if first.variable in bounding or (not others and question.says("under-a-graph")):
        others.append(ZERO)
    alike = all(letters(each.body) == {first.variable} for each in setup.functions)
    plain = alike and first.name != sym("r") and set(bounding) <= {first.variable}
    return (first, others[0]) if plain and len(others) == 1 else None


def _area(question: Question, setup: Setup) -> _Quantity | None:
    edges = _edges(question, setup)
    interval = edges and setup.interval_in(edges[0].variable)
    if edges is None or interval is None or question.says("revolving") or question.says("volume"):
        return None
    function, other = edges
    height = fn("abs", sub(function.body, other))
    return _Quantity("the area", fn("abs", integral(height, function.variable, interval)))


def _of_revolution(question: Question, setup: Setup) -> _Quantity | None:
    graph, axes = _one_graph(setup), question.cued("revolving")
    if graph is None or len(axes) != 1 or question.says("other-region"):
        return None
    (function, interval), axis = graph, axes[0].term("axis")
    if any(
        name not in (function.variable, *_COUNT_NAMES) and at != ZERO for name, at in setup.values
    ):
        return None
    radius = fn("abs", function.body if axis == function.variable else function.variable)
    if question.says("surface-area"):
        band = mul(TWO, PI, radius, speed(ONE, derivative(function)))
        return _Quantity("the surface area", integral(band, function.variable, interval))
    edges = _edges(question, setup)
    is_solid = not question.says("between") or (edges is not None and edges[1] == ZERO)
    if question.says("volume") and axis == function.variable and is_solid:
        disc = mul(PI, power(function.body, TWO))
        return _Quantity("the volume", integral(disc, function.variable, interval))
    return None


# By the cue that asks for it.
_QUANTITIES: dict[str, Callable[[Question, Setup], _Quantity | None]] = {
    "average-value": _average_value,
    "average-rate": _average_rate,
    "revolving": _of_revolution,
    "arc-length": _arc_length,
    "area": _area,
}


def _quantity(question: Question, setup: Setup) -> _Quantity | None:
    own = [cue for cue in _QUANTITIES if any(each.says(cue) for each in question.wording)]
    asked = own or [cue for cue in _QUANTITIES if question.says(cue)]
    return _QUANTITIES[asked[0]](question, setup) if asked else None


@frame_rule("measure", ASKING)
def measure(frame: Frame) -> Iterator[Claim]:
    r"""An area, arc length, volume of revolution or average is that of the given function.

    Wrong:
        <exercise><statement><p>Find the average value of <m>f(x) = x^2</m> on <m>[1, 4]</m>.</p>
        </statement><answer><p><m>21</m></p></answer></exercise>

    Right:
        <exercise><statement><p>Find the average value of <m>f(x) = x^2</m> on <m>[1, 4]</m>.</p>
        </statement><answer><p><m>7</m></p></answer></exercise>
    """
    for question, setup in answered(frame):
        results = [each for each in map(sole_result, question.replies) if each]
        results = [each for each in results if not letters(each.value)]
        if not results or question.says("approximating") or _methods(question):
            continue
        if quantity := _quantity(question, setup):
            for result in results:
                yield equals("measure", quantity.what, question, quantity.value, result)
        elif question.says("area") and not question.says("revolving"):
            yield from _enclosed(question, setup, results)


def _enclosed(question: Question, setup: Setup, results: list[Result]) -> Iterator[Claim]:
    edges = _edges(question, setup)
    if edges is None or setup.intervals or setup.values_of(edges[0].variable):
        return
    function, other = edges
    for result in results if not question.says("volume") else ():
        goal = EnclosedArea(
            function.body, other, function.variable, result.value, result.approximate
        )
        claim = Claim("measure", result.side.span, "this is not the area", (Route(goal),))
        yield replace(claim, latex=result.statement.latex)


def _methods(question: Question) -> list[str]:
    own = [cue for cue in METHODS if any(each.says(cue) for each in question.wording)]
    return own or [cue for cue in METHODS if question.says(cue)]


@frame_rule("numerical-integration", ASKING)
def numerical_integration(frame: Frame) -> Iterator[Claim]:
    r"""A Riemann sum, or the trapezoid rule or Simpson's, gives the number that is printed.

    Wrong:
        <exercise><statement><p>Estimate <m>\int_1^2 \frac{1}{x} \, dx</m> by the trapezoid rule
        with <m>n = 2</m>.</p></statement><answer><p><m>0.6944</m></p></answer></exercise>

    Right:
        <exercise><statement><p>Estimate <m>\int_1^2 \frac{1}{x} \, dx</m> by the trapezoid rule
        with <m>n = 2</m>.</p></statement><answer><p><m>0.7083</m></p></answer></exercise>
    """
    for question, setup in answered(frame):
        methods = _methods(question)
        whole = _to_approximate(question, setup) if methods else None
        if whole is None:
            continue
        counts = {*map(whole_number, setup.values_of(*_COUNT_NAMES))}
        counts = counts or {*map(count_in, question.cued("subintervals"))}
        for reply in question.replies:
            for name, result in named_results(reply, _names_a_sum):
                method, count = _METHOD_LETTERS[name.args[0]], whole_number(name.args[1])
                if method in methods:
                    yield from _sum_claim(question, whole, method, count, result)
            statement = sole_statement(reply)
            if statement is None or (statement.first and _names_a_sum(statement.first)):
                continue
            alone = len(methods) == len(counts) == 1 and not question.says("error-bound")
            if alone and (last := result_of(statement, -1)):
                yield from _sum_claim(question, whole, methods[0], next(iter(counts)), last)


def _names_a_sum(name: Term) -> bool:
    return name.op == "index" and name.args[0] in _METHOD_LETTERS


def _to_approximate(question: Question, setup: Setup) -> Term | None:
    """A term with just one definite integral in it."""
    quantity, graph = _quantity(question, setup), _one_graph(setup)
    whole = quantity.value if quantity else setup.expression
    if graph and not quantity and not any(map(question.says, _QUANTITIES)):
        whole = integral(graph[0].body, graph[0].variable, graph[1])
    integrals = [part for part in subterms(whole or ZERO) if part.op == "int"]
    return whole if len(integrals) == 1 and len(integrals[0].args) == 4 else None


def _sum_claim(
    question: Question, whole: Term, method: str, count: int | None, result: Result
) -> Iterator[Claim]:
    if not count or not 0 < count <= _MOST_SUBINTERVALS or letters(result.value):
        return
    if has_op(result.value, "int"):
        return
    definite = next(part for part in subterms(whole) if part.op == "int")

    def with_steps(steps: int) -> Term:
        return substitute(whole, {definite: approximation(method, definite, steps)})

    # Some books count Simpson's parabolas, each of which spans two subintervals.
    steps = [count] if method != "simpson" else [count, 2 * count][count % 2 :]
    first, *others = map(with_steps, steps)
    yield equals("numerical-integration", "the sum asked for", question, first, result, others)
