"""Points of a graph: intercepts, the vertex, and any that are said to lie on it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from ptxcheck.meaning.passage import Phrase, Sentence
from ptxcheck.model.claim import Basis, Claim, Origin, Route
from ptxcheck.model.forms.solving import Extremum, Follows, Strictness
from ptxcheck.model.goal import Equal, Every, Goal, Holds, Some
from ptxcheck.model.term import ZERO, Term, rel
from ptxcheck.model.trees import has_decimals, letters, substitute, subterms
from ptxcheck.rules.analysis.bare_answers import told_or_answered
from ptxcheck.rules.analysis.curves import Curve, curves_for
from ptxcheck.rules.analysis.functions import is_phrase_stated, is_transformed
from ptxcheck.rules.calculus.formulas import degree
from ptxcheck.rules.registry import sentence_rule
from ptxcheck.rules.solving.reading.solution_sets import listed, repeats

Placing = Callable[[Curve, Term], Goal | None]


@sentence_rule("graph-point")
def graph_point(sentence: Sentence) -> Iterator[Claim]:
    r"""An intercept, a vertex or a point said to be on a graph is where the equation puts it.

    Where the text has several equations in view and names none, any of them will do.

    Wrong:
        <p>The parabola <m>y = x^2 - 6x + 5</m> opens upward. Its vertex is <m>(3, 4)</m>.</p>

    Right:
        <p>The parabola <m>y = x^2 - 6x + 5</m> opens upward. Its vertex is <m>(3, -4)</m>.</p>
    """
    if not sentence.statements:
        return
    for phrase in told_or_answered(sentence, "intercept", "find-intercept", "bare-points"):
        axis = phrase.words("axis") or (phrase.term("letter") or ZERO).name
        yield from _claims(phrase, "this is not an intercept", partial(_as_intercept, axis))
    for phrase in sentence.cued("vertex"):
        yield from _claims(phrase, "this is not the vertex", _as_vertex)
    for phrase in sentence.cued("axis-of-symmetry"):
        yield from _claims(phrase, "this is not the axis of symmetry", _as_axis)
    for phrase in sentence.cued("on-graph"):
        yield from _claims(phrase, "this point is not on the graph", _as_point)
    for phrase in sentence.cued("value-from-graph"):
        yield from _cited_for_a_value(phrase)


def _claims(phrase: Phrase, message: str, placing: Placing) -> Iterator[Claim]:
    curves = curves_for(phrase) if is_phrase_stated(phrase) else []
    # The text may be about a curve that it has only described.
    frame = phrase.sentence.frame
    is_sure = bool(phrase.words("curve")) or not (
        frame.setting.says("other-curves") or is_transformed(frame)
    )
    is_twice = repeats(phrase, "points")
    for statement in listed(phrase, "points"):
        is_line = len(statement.links) == 1 and statement.last and statement.last.op != "tuple"
        term = statement.term if is_line else statement.last
        goals = [placing(curve, term) for curve in curves] if term else []
        routes = tuple(
            Route(goal, origin=Origin.stated_if(is_sure and not place), is_partial=is_twice)
            for place, goal in enumerate(goals)
            if goal
        )
        if routes:
            span = statement.chain.sides[-1].span
            yield Claim("graph-point", span, message, routes, may_be_given=True)


def _is_point(term: Term) -> bool:
    return term.op == "tuple" and term.name == "()" and len(term.args) == 2 and not letters(term)


def _as_point(curve: Curve, point: Term) -> Goal | None:
    """A point with rounded coordinates is left alone."""
    return Holds(curve.through(point)) if _is_point(point) and not has_decimals(point) else None


def _as_intercept(axis: str, curve: Curve, point: Term) -> Goal | None:
    """From `(3, 0)`, `x = 3` or a bare 3."""
    if axis not in ("horizontal", "vertical", "y", curve.across.name, curve.up.name):
        return None
    free, fixed = (0, 1) if axis in ("horizontal", curve.across.name) else (1, 0)
    letter, other = ((curve.across, curve.up)[place] for place in (free, fixed))
    value = point.args[free] if _is_point(point) else point
    if value.op == "rel" and value.args[0] == letter:
        value = value.args[1]
    if letters(value) or value.op in ("tuple", "rel"):
        return None
    on_axis = substitute(curve.equation, {other: ZERO})
    crosses = Follows(on_axis, rel(letter, "=", value), Strictness.SOME, unknown=letter)
    return Every((Equal(ZERO, point.args[fixed]), crosses)) if _is_point(point) else crosses


def _as_vertex(curve: Curve, point: Term) -> Goal | None:
    return _turning(curve, *point.args) if _is_point(point) else None


def _as_axis(curve: Curve, line: Term) -> Goal | None:
    is_vertical = line.op == "rel" and line.args[0] == curve.across and not letters(line.args[1])
    return _turning(curve, line.args[1], None) if is_vertical else None


def _turning(curve: Curve, place: Term, value: Term | None) -> Goal | None:
    # A line or a wave in view is what the parabola is being compared with.
    functions = {part.name for part in subterms(curve.equation) if part.op == "fn"}
    if curve.height is None or degree(curve.height) < 2 or functions - {"abs"}:
        return None
    peak = Extremum(curve.height, curve.across, place, value)
    return Some((peak, replace(peak, least=True)))


def _cited_for_a_value(phrase: Phrase) -> Iterator[Claim]:
    """To say that f(1) = 3 because (1, 3) is on the graph is to name one point twice."""
    (value,), (cited,) = phrase.statements("value"), phrase.statements("points")
    frame = phrase.sentence.frame
    if not value.links or is_transformed(frame) or frame.setting.says("symmetric"):
        return
    heads = (each.first for each in frame.setting.statements if each.first)
    graphed = {each.args[0] for each in heads if each.op == "call"}
    head = value.first.args[0] if value.first and value.first.op == "choice" else value.first
    # With no coordinate in common, the point is another one, such as the next in a list.
    match head, value.last, cited.term:
        case Term("call", (Term("sym") as name, given)), Term() as output, Term() as point if (
            _is_point(point) and graphed <= {name} and {given, output} & set(point.args)
        ):
            route = Route(Equal(Term("tuple", (given, output), "()"), point), Basis.PREVIOUS)
            message = "this is not the point that gives that value"
            yield Claim("graph-point", cited.span, message, (route,), against=value.span)
