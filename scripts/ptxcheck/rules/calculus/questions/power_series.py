"""The radius and the interval of convergence."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.latex.write import to_latex
from ptxcheck.meaning.passage import Frame
from ptxcheck.meaning.questions import ASKING, Question
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.forms.calculus import Converges
from ptxcheck.model.goal import Every
from ptxcheck.model.source import Span
from ptxcheck.model.term import INFINITY, ONE, ZERO, Term, add, div, mul, num, sub
from ptxcheck.model.trees import has_op, letters, substitute, subterms
from ptxcheck.rules.calculus.formulas import degree
from ptxcheck.rules.calculus.questions.results import answered, named_results
from ptxcheck.rules.calculus.questions.series import series_of
from ptxcheck.rules.registry import frame_rule

# Points at which to try the series, and whether it should converge there.
_Trials = list[tuple[Term, bool]]

# How far beside an end the series is tried, as a share of the interval.
_NUDGE = div(ONE, num(50))
# Where it is tried if it is said to converge everywhere.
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
            if _has_another_series(reply, series):
                continue
            for trials, span in (*_radii(question, reply, series), *_intervals(question, reply)):
                yield _range_claim(series, trials, span)


def _has_another_series(reply: Frame, series: Term) -> bool:
    """The reply may be about a power series that is made from the given one."""
    sums = (each.last for each in reply.statements if each.last and has_op(each.last, "sum"))
    return any(each != series and letters(each) & letters(series) for each in sums)


def _radii(question: Question, reply: Frame, series: Term) -> Iterator[tuple[_Trials, Span]]:
    centre = _centre(series) if question.says("radius") else None
    for name, result in named_results(reply, lambda name: name.name in ("R", "r")):
        # In a longer reply, r is more often a ratio.
        is_radius = name.name == "R" or len(reply.sentences) == 1
        if centre and is_radius and not letters(result.value):
            yield _by_radius(centre, result.value), result.side.span


def _intervals(question: Question, reply: Frame) -> Iterator[tuple[_Trials, Span]]:
    """One that is called the interval, or ends the reply. Others come before the ends are tried."""
    named = [
        s for each in reply.sentences for p in each.cued("interval-is") for s in p.statements()
    ]
    for statement in (named or reply.statements)[-1:]:
        match statement.term:
            case Term("tuple", (_, _)) as interval if not letters(interval):
                if question.says("interval-of-convergence"):
                    yield _by_interval(interval), statement.span


def _centre(series: Term) -> Term | None:
    """Where the one thing that is raised to the index vanishes, if that is linear or a power."""
    (variable,), (body, index) = letters(series), series.args[:2]
    powers = (part.args for part in subterms(body) if part.op == "pow")
    bases = {
        base
        for base, exponent in powers
        if variable in letters(base) and index in letters(exponent)
    }
    if len(bases) != 1:
        return None
    sums = [
        part for part in subterms(bases.pop()) if part.op == "add" and variable in letters(part)
    ]
    if not sums:
        return ZERO
    start, after = (substitute(sums[0], {variable: place}) for place in (ZERO, ONE))
    return div(start, sub(start, after)) if degree(sums[0]) == 1 else None


def _by_radius(centre: Term, radius: Term) -> _Trials:
    if radius == INFINITY:
        return [(add(centre, _FAR), True)]
    if radius == ZERO:
        return [(add(centre, _NUDGE), False)]
    return _around(centre, add(centre, radius))


def _around(inside: Term, end: Term) -> _Trials:
    step = mul(sub(end, inside), _NUDGE)
    return [(sub(end, step), True), (add(end, step), False)]


def _by_interval(interval: Term) -> _Trials:
    low, high = interval.args
    if high == INFINITY:
        return [(_FAR, True)]
    ends = [(low, interval.name[0] == "["), (high, interval.name[-1] == "]")]
    return [*_around(low, high), *_around(high, low), *ends]


def _range_claim(series: Term, trials: _Trials, span: Span) -> Claim:
    (variable,) = letters(series)
    goals = tuple(Converges(Term("at", (series, variable, place)), does) for place, does in trials)
    message = "this is not where the series converges"
    return Claim("power-series", span, message, (Route(Every(goals)),), latex=to_latex(series))
