"""Slopes, equations of lines, distances and midpoints, re-derived from the points given."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Frame, Statement
from ptxcheck.meaning.questions import Question
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.formula import Side
from ptxcheck.model.goal import Equal, Every
from ptxcheck.model.term import ONE, TWO, ZERO, Term, add, div, fn, neg, power, sub, sym
from ptxcheck.model.trees import has_decimals, letters, substitute
from ptxcheck.rules.questions import question_rule
from ptxcheck.rules.tasks.replies import stated_results, values_in

X, Y = sym("x"), sym("y")
Point = tuple[Term, ...]


@question_rule("points-and-lines")
def points_and_lines(question: Question) -> Iterator[Claim]:
    r"""A slope, a line's equation, a distance or a midpoint follows from what the question gives.

    A line may be given by two points, or by a point with a slope, a parallel or a perpendicular.

    Wrong:
        <exercise><statement><p>Find the line through <m>(0, 1)</m> and <m>(2, 9)</m>.</p>
        </statement>
        <answer><p><m>y = 4x - 1</m></p></answer></exercise>

    Right:
        <exercise><statement><p>Find the line through <m>(0, 1)</m> and <m>(2, 9)</m>.</p>
        </statement>
        <answer><p><m>y = 4x + 1</m></p></answer></exercise>
    """
    if not (question.is_sincere and question.replies) or question.says("beyond-a-line"):
        return
    slopes = question.cued("slope-is")
    points = [point for point in map(_point, question.statements) if point]
    lines = list(filter(_is_a_line, question.statements))
    read = [*lines, *(each for phrase in slopes for each in phrase.statements("value"))]
    others = (each.term for each in question.statements if each not in read and not _point(each))
    if not all(each and is_letter(each) for each in others):
        # Any other formula may change what is asked.
        return
    steps = [(ONE, slope) for phrase in slopes for slope in phrase.terms("value")]
    step = _direction(question, points, [*steps, *map(_step_along, lines)], has_line=bool(lines))
    for reply in question.replies:
        if len(points) == 2 and len(points[0]) == len(points[1]) and not (steps or lines):
            pairs = list(zip(*points, strict=True))
            distance = fn("sqrt", add(*(power(sub(b, a), TWO) for a, b in pairs)))
            midpoint = Term("tuple", tuple(div(add(a, b), TWO) for a, b in pairs), "()")
            for what, letter, value in (("distance", "d", distance), ("midpoint", "M", midpoint)):
                if question.says(f"asks-{what}"):
                    said = _named(reply, letter) or stated_results(reply)
                    yield from _value_claims(reply, what, value, said)
        if step and not (points and lines):
            yield from _value_claims(reply, "slope", div(*step[::-1]), _slopes(question, reply))
        if step and points and question.says("asks-equation"):
            yield from _line_claims(reply, points[0], step, only_last=bool(lines))


def _point(statement: Statement) -> Point | None:
    """From `(1, 2)`, `P = (1, 2)` or `P(1, 2)`."""
    match statement.last:
        case Term("tuple", point, "()") | Term("call", (Term("sym"), *point)):
            closed = not any(map(letters, point))
            return tuple(point) if closed and len(point) in (2, 3) else None
    return None


def _degree(term: Term) -> int:
    """The degree in x and y, or at least 2 for anything that is not linear."""
    degrees = list(map(_degree, term.args))
    if term.op == "choice":
        return min(degrees)
    if term.op in ("add", "neg", "rel") or (term.op == "div" and not degrees[1]):
        return max(degrees)
    return int(term in (X, Y)) + sum(degrees) * (1 if term.op == "mul" else 2)


def _is_a_line(statement: Statement) -> bool:
    term, relations = statement.term, statement.chain.relations
    if term is None or [(each.symbol, each.mark) for each in relations] != [("=", "")]:
        return False
    return letters(term) == {X, Y} and _degree(term) == 1


def _at(line: Statement, x: Term, y: Term) -> tuple[Term, Term]:
    left, right = (substitute(side or ZERO, {X: x, Y: y}) for side in (line.first, line.last))
    return left, right


def _step_along(line: Statement) -> Point:
    origin, up, across = (sub(*_at(line, *at)) for at in ((ZERO, ZERO), (ZERO, ONE), (ONE, ZERO)))
    return sub(up, origin), sub(origin, across)


def _direction(
    question: Question, points: list[Point], steps: list[Point], *, has_line: bool
) -> Point:
    """The run and rise of the line that is asked about, or nothing if that is unclear."""
    across, along = question.says("perpendicular-to"), question.says("parallel-to")
    match points, steps if question.says("about-a-line") else None:
        case [(x, y), (far_x, far_y)], [] if not (across or along):
            return (sub(far_x, x), sub(far_y, y)) if question.says("through-points") else ()
        case [(_, _)], [(run, rise)] if across != along:
            return (neg(rise), run) if across else (run, rise)
        case [(_, _)] | [], [step] if not (across or along):
            return () if points and has_line else step
    return ()


def _line_claims(reply: Frame, point: Point, step: Point, *, only_last: bool) -> Iterator[Claim]:
    lines = list(filter(_is_a_line, reply.statements))
    # Later rows of a display are checked against the first.
    openings = {line.math.span: line for line in reversed(lines)}
    for line in lines[-1:] if only_last else openings.values():
        ends = (_at(line, *point), _at(line, *map(add, point, step)))
        if not has_decimals(line.term or ZERO):
            routes = (Route(Every(tuple(Equal(*sides, repair=False) for sides in ends))),)
            message, slip = (
                "this is not the line that the question describes",
                f"{reply.block.span}",
            )
            yield Claim("points-and-lines", line.span, message, routes, latex=line.latex, slip=slip)


def _slopes(question: Question, reply: Frame) -> list[Side]:
    phrases = (phrase for sentence in reply.sentences for phrase in sentence.cued("slope-is"))
    said = [
        *(s for each in phrases for s in values_in(each, "value")),
        *_named(reply, "m", "slope"),
    ]
    is_asked = question.says("asks-slope") and not question.says("asks-equation")
    return said or (stated_results(reply) if is_asked else [])


def _named(reply: Frame, *names: str) -> list[Side]:
    """The first number in each chain that opens with one of the names."""
    chains = (s.chain for s in reply.statements if s.links and s.first and s.first.name in names)
    closed = ([s for s in chain.sides if s.term and not letters(s.term)] for chain in chains)
    return [sides[0] for sides in closed if sides]


def _value_claims(reply: Frame, what: str, value: Term, said: list[Side]) -> Iterator[Claim]:
    for side in said:
        if side.term and not letters(side.term):
            routes, message = (Route(Equal(value, side.term)),), f"this is not the {what}"
            latex, slip = rf"\text{{{what}}} = {side.latex}", f"{reply.block.span}"
            yield Claim("points-and-lines", side.span, message, routes, latex=latex, slip=slip)
