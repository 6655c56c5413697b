"""The radius and the interval of convergence, tried just inside and outside their ends."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.latex.write import to_latex
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.forms.calculus import Converges
from ptxcheck.model.goal import Every
from ptxcheck.model.source import Span
from ptxcheck.model.term import INFINITY, ONE, ZERO, Term, add, div, mul, num, sub
from ptxcheck.model.trees import has_op, letters, substitute, subterms
from ptxcheck.rules.calculus.formulas import degree
from ptxcheck.rules.calculus.questions.task import RULE, Task
from ptxcheck.rules.calculus.terms import at

# Points at which to try the series, and whether it should converge there.
_Trials = list[tuple[Term, bool]]

# How far beside an end the series is tried, as a share of the interval.
_NUDGE = div(ONE, num(50))
# Where it is tried if it is said to converge everywhere.
_FAR = num(40)


def range_of_convergence(task: Task) -> Iterator[Claim]:
    series = task.givens.series
    if series is None or len(letters(series)) != 1:
        return
    (variable,), statements = letters(series), task.reply.statements
    sums = {each.last for each in statements if each.last and has_op(each.last, "sum")}
    # The reply may be about a power series that is made from the given one.
    if any(variable in letters(each) for each in sums - {series}):
        return

    def claim(trials: _Trials, span: Span) -> Claim:
        goals = (Converges(at(series, variable, place), does) for place, does in trials)
        message, route = "this is not where the series converges", Route(Every(tuple(goals)))
        return Claim(RULE, span, message, (route,), latex=to_latex(series))

    centre = _centre(series, variable)
    for name, result in task.named_results():
        if centre and name.name == "R" and not letters(result.value):
            yield claim(_around(centre, result.value), result.side.span)
    phrases = (phrase for each in task.reply.sentences for phrase in each.cued("interval-is"))
    for statement in ([s for each in phrases for s in each.statements()] or statements)[-1:]:
        match statement.term:
            case Term("tuple", (_, high)) if high == INFINITY:
                yield claim([(_FAR, True)], statement.span)
            case Term("tuple", (low, high), brackets) if not letters(add(low, high)):
                ends = [(low, brackets[0] == "["), (high, brackets[-1] == "]")]
                beside = [*_around(low, sub(high, low)), *_around(high, sub(low, high))]
                yield claim([*beside, *ends], statement.span)


def _centre(series: Term, variable: Term) -> Term | None:
    """Where the one thing that is raised to a power vanishes, if that is linear."""
    powers = (part.args[0] for part in subterms(series) if part.op == "pow")
    bases = {each for each in powers if variable in letters(each)}
    if [degree(each) for each in bases] != [1]:
        return None
    start, after = (substitute(min(bases), {variable: place}) for place in (ZERO, ONE))
    return div(start, sub(start, after))


def _around(start: Term, distance: Term) -> _Trials:
    """The series converges from the start as far as the distance, and no further."""
    if distance in (ZERO, INFINITY):
        return [(add(start, _FAR), True)] if distance == INFINITY else [(add(start, _NUDGE), False)]
    end, step = add(start, distance), mul(distance, _NUDGE)
    return [(sub(end, step), True), (add(end, step), False)]
