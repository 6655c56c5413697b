"""Line after line of an equation or an inequality being solved."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.names import is_name
from ptxcheck.meaning.passage import Frame, Role
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.doubt import Cause, doubt
from ptxcheck.model.trees import has_op, letters
from ptxcheck.rules.registry import frame_rule
from ptxcheck.rules.solving.line_by_line.derivations import derivations
from ptxcheck.rules.solving.line_by_line.intent import NOT_ALGEBRA
from ptxcheck.rules.solving.line_by_line.likeness import has_work_left
from ptxcheck.rules.solving.reading.lines import Part, holds_working, isolated
from ptxcheck.rules.solving.reading.runs import Join, Step, steps_of, unknowns_of

# How many lines back another that a line follows from may stand.
_REACH = 40


@frame_rule("solving")
def solving(frame: Frame) -> Iterator[Claim]:
    r"""Each line of a solution has the same solutions as a line before it.

    An equation may gain roots, as when it is squared, or have some discarded. The first line
    must be the problem that was stated. A line that may be a new equation is `given`.

    Wrong:
        <p><md>
          <mrow>9 - 2x \amp = 23</mrow>
          <mrow>-2x \amp = 14</mrow>
          <mrow>x \amp = 7</mrow>
        </md></p>

    Right:
        <p><md>
          <mrow>9 - 2x \amp = 23</mrow>
          <mrow>-2x \amp = 14</mrow>
          <mrow>x \amp = -7</mrow>
        </md></p>
    """
    if not holds_working(frame):
        return
    steps = steps_of(frame)
    for place, step in enumerate(steps):
        source = step.source
        if source is None or _is_computation(step):
            continue
        routes = derivations(step, source, steps[max(0, place - _REACH) : place])
        if routes[0].is_stated or step.join is not Join.LOOSE or not _may_be_a_formula(source):
            # The cases of one line stand or fall together, and the last takes the blame.
            *others, last = (_claim(step, source, part, routes) for part in step.parts)
            yield from (claim.doubted(Cause.OTHER_SUBJECT) for claim in others)
            yield last


def _is_computation(step: Step) -> bool:
    """It works something out, which is for the step rule to check."""
    statement = step.line.first
    is_named = statement.first is not None and is_name(statement.first)
    return has_op(step.opening, *NOT_ALGEBRA) or (is_named and statement.roles[:1] == (Role.CLAIM,))


def _may_be_a_formula(step: Step) -> bool:
    """A later display may share its letters without being drawn from it."""
    return len(letters(step.closing)) > 1 or isolated(step.closing) is not None


def _may_be_a_system(step: Step, source: Step) -> bool:
    """Two rows in several unknowns, with no word between them and no work left in the first."""
    are_several = len(unknowns_of(step.opening, step.scope)) > 1 and step.join is Join.ROW
    return are_several and not has_work_left(source.closing)


def _claim(step: Step, source: Step, part: Part, routes: tuple[Route, ...]) -> Claim:
    message = "this line does not follow from the one before"
    return Claim(
        "solving",
        part.side.span,
        "this is not the problem that was stated" if step.join is Join.QUESTION else message,
        routes,
        doubts=doubt(Cause.PREMISE) + doubt(Cause.SYSTEM, when=_may_be_a_system(step, source)),
        latex=rf"{source.parts[0].statement.latex} \implies {part.statement.latex}",
        against=source.parts[0].side.span,
        slip=f"{part.statement.span}",
    )
