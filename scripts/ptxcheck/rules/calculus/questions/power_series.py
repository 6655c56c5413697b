"""The radius and the interval of convergence."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.latex.write import to_latex
from ptxcheck.meaning.passage import Frame
from ptxcheck.meaning.questions import ASKING
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.forms.calculus import Converges
from ptxcheck.model.goal import Every
from ptxcheck.model.source import Span
from ptxcheck.model.term import INFINITY, ONE, Term, add, div, mul, neg, num, sub
from ptxcheck.model.trees import has_op, letters, subterms
from ptxcheck.rules.calculus.questions.results import (
    answered,
    named_results,
)
from ptxcheck.rules.calculus.questions.series import series_of
from ptxcheck.rules.registry import frame_rule

_NUDGE = div(ONE, num(50))
_FAR = num(40)


@frame_rule("power-series", ASKING)
def power_series(frame: Frame) -> Iterator[Claim]:
    r"""A power series converges within its stated radius or interval, and not outside it.

    Wrong:
        <exercise><statement><p>Find the interval of convergence of
        <m>\sum_{n=1}^\infty \frac{x^n}{n 4^n}</m>.</p></statement>
        <answer><p><m>(-4, 4]</m></p></answer></exercise>

    Right:
        <exercise><statement><p>Find the interval of convergence of
        <m>\sum_{n=1}^\infty \frac{x^n}{n 4^n}</m>.</p></statement>
        <answer><p><m>[-4, 4)</m></p></answer></exercise>
    """
    for question, givens in answered(frame):
        series = series_of(givens)
        if series is None or len(letters(series)) != 1 or question.says("other-series"):
            continue
        for reply in question.replies:
            if any(each.last and has_op(each.last, "sum") for each in reply.statements):
                # It may be about a series that is made from the given one.
                continue
            if question.says("radius"):
                for _, result in named_results(reply, lambda name: name.name in ("R", "r")):
                    if not letters(result.value):
                        yield _range_claim(
                            series, _by_radius(series, result.value), result.side.span
                        )
            intervals = [s for s in reply.statements if s.term and s.term.op == "tuple"]
            if question.says("interval-of-convergence") and intervals:
                last = intervals[-1]
                if last.term and len(last.term.args) == 2 and not letters(last.term):
                    yield _range_claim(series, _by_interval(last.term), last.span)


def _by_radius(series: Term, radius: Term) -> list[tuple[Term, bool]]:
    """Points at which to try the series, and whether it should converge there."""
    (variable,) = letters(series)
    shifts = (p.args[1] for p in subterms(series) if p.op == "add" and p.args[0] == variable)
    centre = next((neg(shift) for shift in shifts), num(0))
    if radius == INFINITY:
        return [(add(centre, _FAR), True)]
    if radius == num(0):
        return [(add(centre, _NUDGE), False)]
    return _around(centre, add(centre, radius))


def _around(inside: Term, end: Term) -> list[tuple[Term, bool]]:
    step = mul(sub(end, inside), _NUDGE)
    return [(sub(end, step), True), (add(end, step), False)]


def _by_interval(interval: Term) -> list[tuple[Term, bool]]:
    low, high = interval.args
    if high == INFINITY:
        return [(_FAR, True)]
    ends = [(low, interval.name[0] == "["), (high, interval.name[-1] == "]")]
    return [*_around(low, high), *_around(high, low), *ends]


def _range_claim(series: Term, trials: list[tuple[Term, bool]], span: Span) -> Claim:
    (variable,) = letters(series)
    goals = tuple(Converges(Term("at", (series, variable, place)), does) for place, does in trials)
    message = "this is not where the series converges"
    return Claim("power-series", span, message, (Route(Every(goals)),), latex=to_latex(series))
