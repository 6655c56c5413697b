"""Line after line of an equation or an inequality being solved."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from ptxcheck.meaning.context import Use, context_for
from ptxcheck.meaning.known import firm_values
from ptxcheck.meaning.names import is_letter, is_name
from ptxcheck.meaning.passage import Frame, Role
from ptxcheck.model.claim import Basis, Claim, Origin, Route, guess
from ptxcheck.model.doubt import Cause, doubt
from ptxcheck.model.forms.solving import Follows, Strictness, is_equation
from ptxcheck.model.goal import Every, Goal, Holds, Some
from ptxcheck.model.term import ONE, Term, sym
from ptxcheck.model.trees import differences, has_op, letters, substitute, subterms
from ptxcheck.rules.registry import frame_rule
from ptxcheck.rules.routes import distinct
from ptxcheck.rules.solving.contexts import routes_in
from ptxcheck.rules.solving.intent import NOT_ALGEBRA, UNMEANT, doubt_about, may_be_weakened
from ptxcheck.rules.solving.likeness import with_values_of
from ptxcheck.rules.solving.reading.lines import holds_working, is_stated, isolated
from ptxcheck.rules.solving.reading.runs import Join, Step, steps_of, unknowns_of

# Earlier lines, besides the one above and the first, that a line may follow from instead.
_EARLIER_LINES = 4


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
    steps = steps_of(frame) if holds_working(frame) else []
    for place, step in enumerate(steps):
        source = step.source
        if source is None or _is_computation(step):
            continue
        goal, cause = _from_source(step, source)
        filled = with_values_of(source.closing, step.opening)
        if filled and not any(differences(filled, step.opening)):
            # It only puts numbers in for letters, and nothing here says that they are right.
            continue
        # A later display may share a formula's letters without being drawn from it.
        is_a_formula = len(letters(source.closing)) > 1 or isolated(source.closing)
        if cause is UNMEANT and step.join is Join.LOOSE and is_a_formula:
            continue
        nearest = Route(goal, Basis.PREVIOUS, Origin.stated_if(cause is not UNMEANT))
        routes = distinct(_routes(step, source, nearest, steps[:place]))
        message = "this line does not follow from the one before"
        if step.join is Join.QUESTION:
            message = "this is not the problem that was stated"
        for part in step.parts:
            # The cases of one line stand or fall together, and the last takes the blame.
            reason = cause if part is step.parts[-1] else UNMEANT
            yield Claim(
                "solving",
                part.side.span,
                message,
                routes,
                doubt(reason) if reason else (),
                latex=rf"{source.parts[0].statement.latex} \implies {part.statement.latex}",
                against=source.parts[-1].side.span,
                slip=f"{part.statement.span}",
            )


def _is_computation(step: Step) -> bool:
    """It works something out, which is for the step rule to check."""
    statement = step.line.first
    is_named = statement.first is not None and is_name(statement.first)
    return has_op(step.opening, *NOT_ALGEBRA) or (is_named and statement.roles[:1] == (Role.CLAIM,))


def _from_source(step: Step, source: Step) -> tuple[Goal, Cause | None]:
    """The goal that the line follows from its source, and any doubt that it was meant to."""
    filled = with_values_of(source.closing, step.opening)
    if filled is None or letters(filled) != letters(step.opening):
        return _follows(source, step), doubt_about(step, source)
    # `y = 2x` over `y = 3` may be two lines of a list.
    is_listed = isolated(source.closing) and isolated(source.closing) == isolated(step.opening)
    is_meant = step.join is Join.ROW and is_stated(step.line) and not is_listed
    return _goal(step, filled, step.opening), None if is_meant else UNMEANT


def _routes(step: Step, source: Step, nearest: Route, before: list[Step]) -> Iterator[Route]:
    """From the set-up, from the line above, and then from whatever else might explain it."""
    origin = step.origin
    if len({part.opening for part in step.parts}) < len(step.parts):
        # A root that is written twice was not discarded.
        yield nearest.in_part()
        return
    if origin.closing != source.closing and letters(origin.closing) == letters(step.opening):
        yield guess(_follows(origin, step))
    yield replace(nearest, basis=Basis.SETUP) if origin.closing == source.closing else nearest
    excuses = list(_other_sources(step, source, before)) if nearest.is_stated else []
    if nearest.is_stated or step.join is not Join.WORDS:
        # These are costly where they fail, and prose puts "so" between many unrelated lines.
        excuses += _with_values(step, source)
    yield from (guess(goal, Basis.PREVIOUS) for goal in excuses)
    if not is_equation(step.opening) and (nearest.is_stated or step.join is not Join.LOOSE):
        # A few values of the other letters do not show that one bound implies another.
        is_sampled = len(letters(step.opening)) > 1
        yield from (
            Route(e, Basis.PREVIOUS, Origin.GUESSED, is_partial=is_sampled)
            for e in _as_a_bound(step, source)
        )
    if nearest.is_stated and len(step.parts) == 1 and step.closing != step.opening:
        # The end of its chain follows, which says nothing for the sides before it.
        ends = (_goal(step, above, step.closing) for above in (source.opening, source.closing))
        yield from (guess(goal, Basis.PREVIOUS).in_part() for goal in ends)


def _other_sources(step: Step, source: Step, before: list[Step]) -> Iterator[Goal]:
    """It may follow from an earlier line, from one case of several, or from a part of a chain."""
    alike = (old for old in reversed(before) if letters(step.opening) <= letters(old.closing))
    for old in islice(step.history(), _EARLIER_LINES):
        yield _follows(old, step)
    for old in islice(alike, _EARLIER_LINES):
        # A line of another run may share one root by chance.
        exact = replace(_goal(step, old.closing, step.opening), strictness=Strictness.EXACT)
        yield Every((_follows(old, step), exact))
    for part in source.parts if len(source.parts) > len(step.parts) else ():
        yield _goal(step, part.closing, step.opening)
    for above in (source.opening, source.closing) if len(step.parts) == 1 else ():
        yield _goal(step, above, step.opening)
    # Among letters that stand for matrices, a factor I comes and goes as a 1 does.
    above, below = (substitute(each, {sym("I"): ONE}) for each in (source.closing, step.opening))
    if (above, below) != (source.closing, step.opening):
        yield _goal(step, above, below)


def _with_values(step: Step, source: Step) -> list[Goal]:
    """The other letters may have been given values, or a function a worked-out form."""
    both, unknowns = (source.closing, step.opening), unknowns_of(step.opening, step.scope)
    if step.join is Join.WORDS and all(
        firm_values(e, step.origin.scope) for e in letters(step.opening)
    ):
        # Both lines are said of a number that the text has named.
        return [Holds(step.opening, context_for(step.origin.scope, *both, use=Use.VALUES))]
    if len(unknowns) != 1 or len(letters(source.closing)) < 2:
        return []
    scope = step.line.first.scope
    routes = routes_in(scope, both, min(unknowns), lambda each: Follows(*both, context=each))
    return [route.goal for route in routes]


def _as_a_bound(step: Step, source: Step) -> Iterator[Goal]:
    """An inequality may be one half of |x| > 3 or of 1 < x < 5, or be weakened on purpose."""
    above, below = source.closing, step.opening
    had_bars, has_bars = (any(p.name == "abs" for p in subterms(each)) for each in (above, below))
    is_a_half = below.op == "rel" and (above.op == "and" or (had_bars and not has_bars))
    if is_a_half and had_bars:
        yield replace(_goal(step, above, below), strictness=Strictness.SOME)
    if is_a_half or may_be_weakened(step):
        yield replace(_goal(step, above, below), strictness=Strictness.ALL)


def _follows(source: Step, step: Step) -> Goal:
    whole = _goal(step, source.closing, step.opening)
    if len(step.parts) == 1 or len(step.parts) != len(source.parts):
        return whole
    # Cases side by side must not end in the same root, though a step may otherwise lose one.
    columns = zip(source.parts, step.parts, strict=True)
    by_column = Every(tuple(_goal(step, old.closing, new.opening) for old, new in columns))
    return Some((by_column, replace(whole, strictness=Strictness.EXACT)))


def _goal(step: Step, above: Term, below: Term) -> Follows:
    name = isolated(above)
    is_restated = name and name == isolated(below) and letters(above) == letters(below)
    if name and is_restated and not is_letter(name):
        # Two formulas for f(x) are compared with each other, whatever f was before.
        return Follows(above, below)
    context = context_for(step.scope, above, below, use=Use.NOTHING_MORE)
    return Follows(above, below, context=context)
