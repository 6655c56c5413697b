"""Answers that are the value of an integral, or a Riemann sum for one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from ptxcheck.meaning.context import Use, select
from ptxcheck.meaning.passage import Statement
from ptxcheck.model.claim import Basis, Claim, Route, guess
from ptxcheck.model.customary_letters import POLAR, X, Y, Z
from ptxcheck.model.forms.calculus import BetweenCrossings
from ptxcheck.model.goal import Equal, Goal
from ptxcheck.model.term import ONE, PI, TWO, ZERO, Term, add, div, fn, mul, power, rel, sub, sym
from ptxcheck.model.trees import has_op, letters, substitute, subterms, whole_number
from ptxcheck.rules.calculus.formulas import offered
from ptxcheck.rules.calculus.questions.givens import Givens, count_in
from ptxcheck.rules.calculus.questions.task import Result, Task, result_of, sole_result
from ptxcheck.rules.calculus.terms import (
    METHODS,
    GivenFunction,
    Interval,
    approximation,
    derivative,
    integral,
    speed,
)

_MOST_RESULTS = 7
_MOST_SUBINTERVALS = 100
# The letter that names each method's sum, as in T_4.
_METHOD_LETTERS = dict(zip(map(sym, "STMLR"), METHODS, strict=True))


def _on_one_graph(givens: Givens, value: Callable[[GivenFunction, Interval], Term]) -> Term | None:
    function = givens.function
    interval = function and givens.interval_in(function.variable)
    return value(function, interval) if function and interval and function[:2] != POLAR else None


def _total(function: GivenFunction, interval: Interval) -> Term:
    return integral(function.body, function.variable, interval)


def _average_value(task: Task) -> Term | None:
    return _on_one_graph(task.givens, lambda f, on: div(_total(f, on), sub(on.high, on.low)))


def _average_rate(task: Task) -> Term | None:
    def rate(function: GivenFunction, on: Interval) -> Term:
        return div(sub(function.at(on.high), function.at(on.low)), sub(on.high, on.low))

    return _on_one_graph(task.givens, rate)


def _arc_length(task: Task) -> Term | None:
    givens = task.givens
    functions = givens.functions or list(filter(None, [givens.function]))
    if len({each.variable for each in functions}) != 1 or givens.equations or givens.others:
        return None
    first = functions[0]
    if len(functions) > 1:
        if not {each.name for each in functions} <= {X, Y, Z}:
            return None
        pace = speed(*map(derivative, functions))
    elif first.body.op in ("vector", "tuple"):
        pace = speed(*(derivative(first._replace(body=each)) for each in first.body.args))
    else:
        pace = speed(first.body if first[:2] == POLAR else ONE, derivative(first))
    interval = givens.interval_in(first.variable)
    return interval and integral(pace, first.variable, interval)


def _over_the_region(task: Task, density: Callable[[Term, Term, Term], Term | None]) -> Term | None:
    """The integral between two graphs of `density(variable, first, second)`.

    With no interval it is over what they enclose, and has the gap between them in place of ends.
    """
    givens = task.givens
    if givens.others or givens.equations or givens.expressions or task.says("other-region"):
        return None
    if not givens.functions or givens.functions[0][:2] == POLAR:
        return None
    variable = givens.functions[0].variable
    edges = [*(each.body for each in givens.functions), *givens.values_of(_across(variable))]
    if variable in givens.axes or (len(edges) == 1 and task.says("under-a-graph")):
        edges.append(ZERO)
    if len(edges) != 2 or givens.axes - {variable} or letters(add(*edges)) != {variable}:
        return None
    body, interval = density(variable, edges[0], edges[1]), givens.interval_in(variable)
    if body and interval:
        return fn("abs", integral(body, variable, interval))
    is_enclosed = not (givens.intervals or givens.values_of(variable))
    return Term("int", (body, variable, sub(*edges))) if body and is_enclosed else None


def _across(variable: Term) -> Term:
    return X if variable == Y else Y


def _area(task: Task) -> Term | None:
    # The parts of a question about one region tend to ask for the areas of its pieces.
    if task.givens.is_inherited or task.says("volume"):
        return None
    return _over_the_region(task, lambda _, first, second: fn("abs", sub(first, second)))


def _volume(task: Task) -> Term | None:
    """Of revolution, by washers. One that straddles the axis is a disc."""
    if len(task.givens.turned_about) != 1 or (line := task.givens.turned_about[0].term) is None:
        return None
    fixed, level = line.args if line.name == "=" else (_across(line), ZERO)

    def washer(variable: Term, first: Term, second: Term) -> Term | None:
        radii = sub(first, level), sub(second, level)
        squares, product = [power(each, TWO) for each in radii], mul(*radii)
        ring = fn("abs", sub(*squares))
        disc = div(add(*squares, ring), TWO)
        area = Term("cases", (ring, rel(product, "≥", ZERO), disc, rel(product, "<", ZERO)))
        return mul(PI, area) if {fixed, variable} == {X, Y} and not letters(level) else None

    return _over_the_region(task, washer)


# By the cue that asks for it, which is also its name.
_QUANTITIES: dict[str, Callable[[Task], Term | None]] = {
    "average-value": _average_value,
    "average-rate": _average_rate,
    "volume": _volume,
    "arc-length": _arc_length,
    "area": _area,
}


def _asked(task: Task, cues: Iterable[str]) -> list[str]:
    """Those in the question's own wording, or else those in its instructions."""
    said = [cue for cue in cues if task.says(cue)]
    return [cue for cue in said if any(each.says(cue) for each in task.question.wording)] or said


def exact_measure(task: Task) -> Iterator[Claim]:
    """It passes too as an earlier or a later number, since the reply may go on to use it."""
    asked = _asked(task, _QUANTITIES)
    value = _QUANTITIES[asked[0]](task) if asked and not _asked(task, METHODS) else None
    if value is None or task.reply.says("other-measure") or (result := _final_number(task)) is None:
        return
    told = (result_of(each, -1) for each in task.reply.statements[::-1])
    others = [each for each in told if each and each != result and not letters(each.value)]

    def goal(said: Result) -> Goal:
        if value.op == "int" and len(value.args) == 3:
            body, variable, gap = value.args
            return BetweenCrossings(body, variable, gap, said.value, said.approximate)
        context = select(task.question.scope, [value], Use.NOTHING_MORE).context
        return Equal(value, said.value, context, said.approximate)

    claim = task.claim(f"the {asked[0].replace('-', ' ')}", result, value)
    first = Route(goal(result), origin=claim.routes[0].origin)
    rest = (guess(goal(each), Basis.PREVIOUS).in_part() for each in others[:_MOST_RESULTS])
    yield replace(claim, routes=(first, *rest))


def _final_number(task: Task) -> Result | None:
    """The one result of a short reply, or the value that the last chain of a long one reaches."""
    if result := sole_result(task.reply):
        return None if letters(result.value) else result

    def has_integral(statement: Statement) -> bool:
        return any(side.term and has_op(side.term, "int") for side in statement.chain.sides)

    chains = (s for s in offered(task.reply.sentences) if len(s.links) > 1 or has_integral(s))
    results = (result_of(each, -1) for each in chains if each.links)
    numbers = [each for each in results if each and not letters(each.value)]
    # Several integrals are the pieces of a total, which may be left to the reader.
    pieces = [each for each in numbers if has_integral(each.statement)]
    is_piece = len(pieces) > 1 and pieces[-1] is numbers[-1]
    return numbers[-1] if numbers and not is_piece else None


def riemann_sum(task: Task) -> Iterator[Claim]:
    """From a name such as `T_4`, or from the one method and count of the question."""
    methods, asked, givens = _asked(task, METHODS), _asked(task, _QUANTITIES), task.givens
    if not methods:
        return
    whole = _QUANTITIES[asked[0]](task) if asked else _on_one_graph(givens, _total)
    whole = whole or givens.expression or ZERO
    sums = [
        (_METHOD_LETTERS[name.args[0]], whole_number(name.args[1]), result)
        for name, result in task.named_results()
        if name.op == "index" and _METHOD_LETTERS.get(name.args[0]) in methods
    ]
    counts = {*map(whole_number, givens.values_of(sym("n"), sym("N")))}
    counts = counts or {*map(count_in, task.question.cued("subintervals"))}
    if not sums and len(methods) == len(counts) == 1 and not task.says("error-bound"):
        sums = [(methods[0], counts.pop(), last)] if (last := sole_result(task.reply, -1)) else []
    integrals = [part for part in subterms(whole) if part.op == "int"]
    for method, count, result in sums if [len(each.args) for each in integrals] == [4] else ():
        is_number = not letters(result.value) and not has_op(result.value, "int")
        if count and 0 < count <= _MOST_SUBINTERVALS and is_number:
            # Some books count Simpson's parabolas, each of which spans two subintervals.
            steps = [count] if method != "simpson" else [count, 2 * count][count % 2 :]
            values = (approximation(method, integrals[0], each) for each in steps)
            expected = (substitute(whole, {integrals[0]: each}) for each in values)
            yield task.claim("the sum asked for", result, *expected)
