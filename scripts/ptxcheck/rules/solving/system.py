"""The working and the answer of a system of equations, against the system that was set."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.passage import Frame, Phrase
from ptxcheck.model.claim import Claim, Origin, Route
from ptxcheck.model.doubt import Cause
from ptxcheck.model.forms.solving import MeetsSystem, is_equation
from ptxcheck.model.goal import Holds
from ptxcheck.model.term import Term, all_of, rel
from ptxcheck.model.trees import has_decimals, letters, substitute
from ptxcheck.rules.registry import frame_rule
from ptxcheck.rules.solving.reading.lines import (
    holds_working,
    is_stated,
    own_sentences,
)
from ptxcheck.rules.solving.reading.posed import posed_for
from ptxcheck.rules.solving.reading.runs import Step, steps_of


@frame_rule("system")
def system(frame: Frame) -> Iterator[Claim]:
    r"""The solution of a system meets every equation that is displayed on the way to it.

    The answer, as values or as a point, must satisfy each equation of the system. Once a line
    has failed, nothing after it is blamed.

    Wrong:
        <exercise><statement><p>Solve the system <m>x + y = 9</m>, <m>x - y = 1</m>.</p></statement>
        <solution><p>Adding them gives <me>2x = 8</me>.</p></solution></exercise>

    Right:
        <exercise><statement><p>Solve the system <m>x + y = 9</m>, <m>x - y = 1</m>.</p></statement>
        <solution><p>Adding them gives <me>2x = 10</me>.</p></solution></exercise>
    """
    posed = posed_for(frame) if holds_working(frame) else None
    if posed and posed.is_system:
        yield from _claims(frame, posed.equations)


def _claims(frame: Frame, equations: tuple[Term, ...]) -> Iterator[Claim]:
    slip = f"{frame.block.span}"
    sentences = list(own_sentences(frame))
    is_bare = len(sentences) == 1
    if not frame.says("plotting"):
        for step in steps_of(frame):
            if _is_derived(step, equations) and (is_bare or step.line.first.math.display):
                is_meant = is_bare or step.line.sentence.says("working-a-system")
                claims = _row_claims(step, equations, slip)
                yield from (each.doubted(Cause.NOT_ASSERTED, when=not is_meant) for each in claims)
    for sentence in sentences:
        phrases = (is_bare and sentence.cued("bare-solution")) or sentence.cued("solution-set")
        for phrase in phrases:
            yield from _point_claims(phrase, equations, slip)


def _is_derived(step: Step, equations: tuple[Term, ...]) -> bool:
    in_its_letters = letters(step.opening) <= letters(all_of(*equations))
    return in_its_letters and is_equation(step.opening) and is_stated(step.line)


def _row_claims(step: Step, equations: tuple[Term, ...], slip: str) -> Iterator[Claim]:
    for part in step.parts:
        yield Claim(
            "system",
            part.side.span,
            "this does not follow from the system",
            (Route(MeetsSystem(equations, part.opening)),),
            may_be_given=True,
            latex=part.statement.latex,
            slip=slip,
        )


def _point_claims(phrase: Phrase, equations: tuple[Term, ...], slip: str) -> Iterator[Claim]:
    unknowns = sorted(letters(all_of(*equations)))
    for statement in phrase.statements("answer"):
        answer = statement.last
        points = () if answer is None else answer.args if answer.op == "set" else (answer,)
        for point in points:
            if point.op == "tuple" and len(point.args) == len(unknowns) and not letters(point):
                # Letters other than x and y have no order that everyone keeps to.
                is_usual = all(each.name in "xyz" for each in unknowns)
                orders = [unknowns] if is_usual else [unknowns, unknowns[::-1]]
                pairings = (dict(zip(order, point.args, strict=True)) for order in orders)
                routes = tuple(route for each in pairings for route in _solves(equations, each))
                message = "this point does not solve the system"
                span = statement.chain.sides[-1].span
                yield Claim("system", span, message, routes, latex=statement.latex, slip=slip)


def _solves(equations: tuple[Term, ...], values: dict[Term, Term]) -> tuple[Route, ...]:
    """The first route allows for rounding, but only the second for a system that is not linear."""
    stated = all_of(*(rel(letter, "=", value) for letter, value in values.items()))
    exact = Holds(substitute(all_of(*equations), values))
    return Route(MeetsSystem(equations, stated)), Route(
        exact, origin=Origin.stated_if(not has_decimals(stated))
    )
