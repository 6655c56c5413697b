"""What is said to converge does, and what is said to diverge does not."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.latex.write import to_latex
from ptxcheck.meaning.context import Use, select
from ptxcheck.meaning.passage import Frame, Phrase, Sentence, Voice
from ptxcheck.meaning.questions import ASKING, Question
from ptxcheck.meaning.scope import Scope
from ptxcheck.meaning.stance.assertion import is_supposed
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.forms.calculus import Converges
from ptxcheck.model.goal import Equal, Every, Goal
from ptxcheck.model.source import Span
from ptxcheck.model.term import INFINITY, ONE, Term, add, div, fn, mul, neg, num, sub
from ptxcheck.model.text import show
from ptxcheck.model.trees import has_op, letters, subterms
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.calculus.questions.givens import Setup
from ptxcheck.rules.calculus.questions.results import (
    answered,
    equals,
    named_results,
    result_of,
    sole_result,
)
from ptxcheck.rules.calculus.questions.series import sequence_of, series_of
from ptxcheck.rules.registry import frame_rule, sentence_rule

_NUDGE = div(ONE, num(50))
_FAR = num(40)


@sentence_rule("convergence")
def convergence(sentence: Sentence) -> Iterator[Claim]:
    r"""A series or an improper integral converges or diverges as the text says.

    Wrong:
        <p>Hence <m>\sum_{n=1}^\infty \frac{n}{n^2+4}</m> converges.</p>

    Right:
        <p>Hence <m>\sum_{n=1}^\infty \frac{n}{n^2+4}</m> diverges.</p>
    """
    for phrase in sentence.cued("said-to-converge"):
        (statement,) = phrase.statements("subject")
        subject = statement.first
        if subject is None or subject.op not in ("sum", "int") or len(subject.args) != 4:
            continue
        hedged = has_cue("undecided-convergence", statement.before) or is_supposed(
            sentence, statement
        )
        asked = sentence.voice == Voice.QUESTION and not has_cue("showing", statement.before)
        if not (
            letters(subject) or hedged or asked or has_cue("not-the-subject", statement.before)
        ):
            yield _verdict_claim("convergence", subject, phrase, sentence.scope)


def _verdict_claim(rule: str, subject: Term, phrase: Phrase, scope: Scope) -> Claim:
    value, converges = phrase.term("value"), bool(phrase.words("yes"))
    context = select(scope, [subject], Use.NOTHING_MORE).context
    goals: list[Goal] = [Converges(subject, converges, context)]
    if value is not None and converges:
        goals = [Equal(subject, value, context)]
    if (manner := phrase.words("how") or phrase.words("manner")) and subject.op == "sum":
        sizes = subject._replace(args=(fn("abs", subject.args[0]), *subject.args[1:]))
        goals.append(Converges(sizes, manner == "absolutely", context, "with every term positive"))
    said = "converge" + (f" {manner}" if manner else "") + (f" to {show(value)}" if value else "")
    return Claim(
        rule,
        phrase.span(),
        f"this does not {said if converges else 'diverge'}",
        (Route(Every(tuple(goals))),),
        latex=rf"{to_latex(subject)} \text{{ {'converges' if converges else 'diverges'}}}",
    )


def _subject(setup: Setup) -> Term | None:
    if sequence := sequence_of(setup):
        return Term("lim", (sequence.body, sequence.variable, INFINITY))
    expression = setup.expression
    return expression if expression and has_op(expression, "int", "sum", "lim", "dots") else None


@frame_rule("calculus-answer", ASKING)
def calculus_answer(frame: Frame) -> Iterator[Claim]:
    r"""The value of an integral, limit or sum is as answered, and so is whether it converges.

    Wrong:
        <exercise><statement><p>Does <m>\sum_{n=0}^\infty \frac{2}{5^n}</m> converge?</p>
        </statement><answer><p>Converges to <m>\frac{1}{2}</m>.</p></answer></exercise>

    Right:
        <exercise><statement><p>Does <m>\sum_{n=0}^\infty \frac{2}{5^n}</m> converge?</p>
        </statement><answer><p>Converges to <m>\frac{5}{2}</m>.</p></answer></exercise>
    """
    for question, setup in answered(frame):
        if (subject := _subject(setup)) is None:
            continue
        for reply in question.replies:
            verdicts = (phrase for each in reply.sentences for phrase in each.cued("verdict"))
            if phrase := next(verdicts, None):
                if not letters(subject) and subject.op in ("int", "sum", "lim"):
                    yield _verdict_claim("calculus-answer", subject, phrase, question.scope)
            elif question.says("work-out") and not question.says("not-the-value"):
                yield from _value(question, setup, subject, reply)


def _value(question: Question, setup: Setup, subject: Term, reply: Frame) -> Iterator[Claim]:
    result = sole_result(reply)
    if result is None and letters(subject) and reply.statements and subject.op != "int":
        # A derivation may end in its closed form, standing alone in a display.
        last = reply.statements[-1]
        ending = result_of(last) if last.math.display and not last.chain.relations else None
        result = ending if ending and letters(ending.value) == letters(subject) else None
    if result is None or setup.values or setup.points or has_op(result.value, "int", "lim"):
        return
    if result.statement.first == result.value != subject:
        yield equals("calculus-answer", "the value asked for", question, subject, result)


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
    for question, setup in answered(frame):
        series = series_of(setup)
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
