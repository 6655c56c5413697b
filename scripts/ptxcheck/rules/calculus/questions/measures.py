"""Answers that are the value of an integral: areas, lengths, volumes and averages."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ptxcheck.meaning.passage import Frame
from ptxcheck.meaning.questions import Question
from ptxcheck.model.claim import Basis, Claim, Route, guess
from ptxcheck.model.customary_letters import POLAR, X, Y, Z
from ptxcheck.model.forms.calculus import BetweenCrossings
from ptxcheck.model.goal import Equal, Goal
from ptxcheck.model.term import ONE, PI, TWO, ZERO, Term, add, div, fn, mul, power, rel, sub, sym
from ptxcheck.model.trees import has_op, letters
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.calculus.formulas import offered
from ptxcheck.rules.calculus.questions.givens import Givens
from ptxcheck.rules.calculus.questions.results import (
    POSING,
    Result,
    answered,
    context_of,
    equals,
    result_of,
    sole_result,
)
from ptxcheck.rules.calculus.terms import (
    METHODS,
    GivenFunction,
    Interval,
    derivative,
    integral,
    speed,
)
from ptxcheck.rules.registry import frame_rule

_MOST_EXCUSES = 6


class Quantity(NamedTuple):
    what: str
    # An integral with no ends is taken between the points where `gap` is zero.
    value: Term
    gap: Term | None = None


class _Region(NamedTuple):
    """What lies between two graphs. With no interval, it is what they enclose."""

    variable: Term
    first: Term
    second: Term
    interval: Interval | None

    def total(self, what: str, density: Term) -> Quantity:
        if self.interval is None:
            return Quantity(
                what, Term("int", (density, self.variable)), sub(self.first, self.second)
            )
        return Quantity(what, fn("abs", integral(density, self.variable, self.interval)))


def one_graph(givens: Givens) -> tuple[GivenFunction, Interval] | None:
    function = givens.function
    interval = function and givens.interval_in(function.variable)
    return (function, interval) if function and interval and function[:2] != POLAR else None


def _average_value(question: Question, givens: Givens) -> Quantity | None:
    if (graph := one_graph(givens)) is None:
        return None
    function, interval = graph
    total = integral(function.body, function.variable, interval)
    return Quantity("the average value", div(total, sub(interval.high, interval.low)))


def _average_rate(question: Question, givens: Givens) -> Quantity | None:
    if (graph := one_graph(givens)) is None or graph[0].name in (sym("v"), sym("a")):
        return None
    if any(
        has_cue("a-rate", each.before) and not has_cue("average-rate", each.before)
        for each in question.statements[:1]
    ):
        return None
    function, (low, high) = graph
    rate = div(sub(function.at(high), function.at(low)), sub(high, low))
    return Quantity("the average rate of change", rate)


def _arc_length(question: Question, givens: Givens) -> Quantity | None:
    functions = givens.functions or list(filter(None, [givens.function]))
    if not functions or givens.equations or givens.others:
        return None
    first = functions[0]
    interval = givens.interval_in(first.variable)
    if interval is None or any(each.variable != first.variable for each in functions):
        return None
    if len(functions) > 1:
        if not {each.name for each in functions} <= {X, Y, Z}:
            return None
        pace = speed(*map(derivative, functions))
    elif first.body.op in ("vector", "tuple"):
        pace = speed(*(derivative(first._replace(body=each)) for each in first.body.args))
    else:
        pace = speed(first.body if first[:2] == POLAR else ONE, derivative(first))
    return Quantity("the arc length", integral(pace, first.variable, interval))


def _region(question: Question, givens: Givens) -> _Region | None:
    if givens.others or givens.equations or givens.expressions or givens.points:
        return None
    if not givens.functions or question.says("other-region") or givens.functions[0][:2] == POLAR:
        return None
    variable = givens.functions[0].variable
    edges = [*(each.body for each in givens.functions), *givens.values_of(_across(variable))]
    sentences = (*question.wording, *question.instructions)
    axes = {
        each.first
        for sentence in sentences
        for each in sentence.statements
        if each.after.lstrip("- ").startswith("axis") and each not in givens.turned_about
    }
    if variable in axes or (len(edges) == 1 and question.says("under-a-graph")):
        edges.append(ZERO)
    interval = givens.interval_in(variable)
    half_bounded = interval is None and (givens.intervals or givens.values_of(variable))
    if len(edges) != 2 or axes - {variable} or half_bounded:
        return None
    alike = all(letters(each.body) == {variable} for each in givens.functions)
    return _Region(variable, edges[0], edges[1], interval) if alike else None


def _across(variable: Term) -> Term:
    return X if variable == Y else Y


def _area(question: Question, givens: Givens) -> Quantity | None:
    # The parts of a question about one region tend to ask for the areas of its pieces.
    region = None if givens.is_inherited or question.says("volume") else _region(question, givens)
    return region and region.total("the area", fn("abs", sub(region.first, region.second)))


def _of_revolution(question: Question, givens: Givens) -> Quantity | None:
    if len(givens.turned_about) != 1 or (line := givens.turned_about[0].term) is None:
        return None
    fixed, level = line.args if line.name == "=" else (_across(line), ZERO)
    if question.says("surface-area"):
        if (graph := one_graph(givens)) is None:
            return None
        function, interval = graph
        radius = sub(function.variable if fixed == function.variable else function.body, level)
        band = mul(TWO, PI, fn("abs", radius), speed(ONE, derivative(function)))
        return Quantity("the surface area", integral(band, function.variable, interval))
    region = _region(question, givens) if question.says("volume") else None
    if region is None or {fixed, region.variable} - {X, Y} or letters(level):
        return None
    if fixed == region.variable:
        shell = mul(TWO, PI, sub(fixed, level), sub(region.first, region.second))
        # Were the region to straddle the axis, its two halves would sweep out the same solid.
        is_one_sided = region.interval is not None and level in region.interval
        return region.total("the volume", fn("abs", shell)) if is_one_sided else None
    return region.total("the volume", _washer(sub(region.first, level), sub(region.second, level)))


def _washer(first: Term, second: Term) -> Term:
    """The area swept out between two signed distances from the axis: a disc if they straddle it."""
    squares = power(first, TWO), power(second, TWO)
    ring = fn("abs", sub(*squares))
    disc = div(add(*squares, ring), TWO)
    product = mul(first, second)
    return mul(PI, Term("cases", (ring, rel(product, "≥", ZERO), disc, rel(product, "<", ZERO))))


# By the cue that asks for it.
QUANTITIES: dict[str, Callable[[Question, Givens], Quantity | None]] = {
    "average-value": _average_value,
    "average-rate": _average_rate,
    "revolving": _of_revolution,
    "arc-length": _arc_length,
    "area": _area,
}


def quantity_asked(question: Question, givens: Givens) -> Quantity | None:
    asked = cues_in(question, QUANTITIES)
    return QUANTITIES[asked[0]](question, givens) if asked else None


def cues_in(question: Question, cues: Iterable[str]) -> list[str]:
    """Those in its own wording, or else those in its instructions."""
    said = [cue for cue in cues if question.says(cue)]
    return [cue for cue in said if any(each.says(cue) for each in question.wording)] or said


@frame_rule("measure", POSING)
def measure(frame: Frame) -> Iterator[Claim]:
    r"""An area, arc length, volume of revolution or average is that of the given functions.

    Wrong:
        <exercise><statement><p>Find the average value of <m>f(x) = x^2</m> on <m>[1, 4]</m>.</p>
        </statement><answer><p><m>21</m></p></answer></exercise>

    Right:
        <exercise><statement><p>Find the average value of <m>f(x) = x^2</m> on <m>[1, 4]</m>.</p>
        </statement><answer><p><m>7</m></p></answer></exercise>
    """
    for question, givens in answered(frame):
        if not (quantity := quantity_asked(question, givens)):
            continue
        if question.says("approximating") or cues_in(question, METHODS):
            continue
        for reply in question.replies:
            if (numbers := _numbers_in(reply)) and not reply.says("other-measure"):
                yield _claim(question, quantity, numbers[-1], _other_numbers(reply, numbers))


def _numbers_in(reply: Frame) -> list[Result]:
    """The one result of a short reply, or each value that the chains of a long one reach."""
    if result := sole_result(reply):
        return [] if letters(result.value) else [result]
    chains = [
        each for each in offered(reply.sentences) if len(each.links) > 1 or _is_worked(each.first)
    ]
    results = [found for each in chains if (found := result_of(each, -1))]
    numbers = [each for each in results if each.statement.links and not letters(each.value)]
    # Several integrals are the pieces of a total, which may be left to the reader.
    pieces = [
        each for each in numbers if any(_is_worked(s.term) for s in each.statement.chain.sides)
    ]
    return [] if len(pieces) > 1 and pieces[-1] is numbers[-1] else numbers


def _other_numbers(reply: Frame, reached: list[Result]) -> list[Result]:
    """The working may go on to convert the value or to use it, or may end with a part of it."""
    later = reply.statements[reply.statements.index(reached[-1].statement) + 1 :]
    told = (found for each in later if (found := result_of(each, -1)) and not letters(found.value))
    return [*reached[:-1], *told][-_MOST_EXCUSES:]


def _is_worked(term: Term | None) -> bool:
    return term is not None and has_op(term, "int")


def _claim(question: Question, quantity: Quantity, result: Result, others: list[Result]) -> Claim:
    def goal(value: Term, said: Result) -> Goal:
        if quantity.gap is not None:
            return BetweenCrossings(value, quantity.gap, said.value, said.approximate)
        return Equal(value, said.value, context_of(question, value), said.approximate)

    routes = [Route(goal(quantity.value, result))]
    routes += (guess(goal(quantity.value, each), Basis.PREVIOUS) for each in others)
    claim = equals("measure", quantity.what, question, quantity.value, result)
    return replace(claim, routes=tuple(routes))
