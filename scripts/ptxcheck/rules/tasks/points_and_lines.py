"""Slopes, equations of lines, distances and midpoints, re-derived from the points given."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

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


@dataclass(slots=True)
class _Givens:
    points: list[Point] = field(default_factory=list)
    # The run and rise of each line that is given by its slope or its equation.
    directions: list[Point] = field(default_factory=list)
    has_equation: bool = False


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
    givens = _givens(question) if question.is_sincere and question.replies else None
    if givens is None:
        return
    for reply in question.replies:
        if len(givens.points) == 2 and not givens.directions:
            yield from _between(question, reply, *givens.points)
        if question.says("about-a-line") and (direction := _direction(question, givens)):
            yield from _of_the_line(question, reply, givens, direction)


def _givens(question: Question) -> _Givens | None:
    """None if the question has any other formula, which may change what is asked."""
    givens, slopes = _Givens(), question.cued("slope-is")
    read = [statement for phrase in slopes for statement in phrase.statements("value")]
    for phrase in slopes:
        givens.directions.extend((ONE, slope) for slope in phrase.terms("value"))
    for statement in question.statements:
        if point := _point(statement):
            givens.points.append(point)
        elif _is_a_line(statement):
            run, rise = sub(*_at(statement, ZERO, ONE)), sub(*_at(statement, ONE, ZERO))
            origin = sub(*_at(statement, ZERO, ZERO))
            givens.directions.append((sub(run, origin), sub(origin, rise)))
            givens.has_equation = True
        elif statement not in read and not (statement.term and is_letter(statement.term)):
            return None
    is_plain = (givens.points or givens.directions) and not question.says("beyond-a-line")
    return givens if is_plain else None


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


def _direction(question: Question, givens: _Givens) -> Point | None:
    """The run and rise of the line that is asked about."""
    across, along = question.says("perpendicular-to"), question.says("parallel-to")
    match givens.points, givens.directions:
        case [(x, y), (far_x, far_y)], [] if not (across or along):
            return (sub(far_x, x), sub(far_y, y)) if question.says("through-points") else None
        case [(_, _)], [(run, rise)] if across != along:
            return (neg(rise), run) if across else (run, rise)
        case [(_, _)] | [], [direction] if not (across or along):
            return None if givens.points and givens.has_equation else direction
    return None


def _of_the_line(question: Question, reply: Frame, givens: _Givens, step: Point) -> Iterator[Claim]:
    run, rise = step
    if not (givens.points and givens.has_equation):
        slopes = _reported(reply, "slope-is", "m", "slope")
        only = question.says("asks-slope") and not question.says("asks-equation")
        for slope in slopes or (stated_results(reply) if only else []):
            yield from _value_claim(reply, "slope", div(rise, run), slope)
    if not (givens.points and question.says("asks-equation")):
        return
    x, y = givens.points[0]
    lines = list(filter(_is_a_line, reply.statements))
    # Later rows of a display are checked against the first.
    openings = {line.math.span: line for line in reversed(lines)}
    for line in lines[-1:] if givens.has_equation else openings.values():
        ends = (_at(line, x, y), _at(line, add(x, run), add(y, rise)))
        if not has_decimals(line.term or ZERO):
            route = Route(Every(tuple(Equal(*sides, repair=False) for sides in ends)))
            message = "this is not the line that the question describes"
            slip = f"{reply.block.span}"
            yield Claim(
                "points-and-lines", line.span, message, (route,), latex=line.latex, slip=slip
            )


def _reported(reply: Frame, cue: str, *names: str) -> list[Side]:
    """The values after a cue, and the first number in each chain that opens with a name."""
    phrases = (phrase for sentence in reply.sentences for phrase in sentence.cued(cue))
    chains = (s.chain for s in reply.statements if s.links and s.first and s.first.name in names)
    closed = ([s for s in chain.sides if s.term and not letters(s.term)] for chain in chains)
    worded = [side for phrase in phrases for side in values_in(phrase, "value")]
    return worded + [sides[0] for sides in closed if sides]


def _between(question: Question, reply: Frame, start: Point, end: Point) -> Iterator[Claim]:
    if len(start) != len(end):
        return
    pairs = list(zip(start, end, strict=True))
    if question.says("asks-distance"):
        distance = fn("sqrt", add(*(power(sub(b, a), TWO) for a, b in pairs)))
        for side in _reported(reply, "distance-is", "d") or stated_results(reply):
            yield from _value_claim(reply, "distance", distance, side)
    if question.says("asks-midpoint"):
        midpoint = Term("tuple", tuple(div(add(a, b), TWO) for a, b in pairs), "()")
        for side in _reported(reply, "midpoint-is", "M") or stated_results(reply):
            yield from _value_claim(reply, "midpoint", midpoint, side)


def _value_claim(reply: Frame, what: str, value: Term, said: Side) -> Iterator[Claim]:
    if said.term is not None and not letters(said.term):
        yield Claim(
            "points-and-lines",
            said.span,
            f"this is not the {what}",
            (Route(Equal(value, said.term)),),
            latex=rf"\text{{{what}}} = {said.latex}",
            parts=((said.term, said.span), *said.parts),
            slip=f"{reply.block.span}",
        )
