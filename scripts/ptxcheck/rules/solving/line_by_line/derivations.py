"""The ways in which one line of a solution may follow from what came before it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from ptxcheck.meaning.context import Use, context_for
from ptxcheck.meaning.names import is_letter
from ptxcheck.model.claim import Basis, Origin, Route, guess
from ptxcheck.model.forms.solving import Corroborated, Follows, Latitude, SameFamily, is_equation
from ptxcheck.model.goal import Every, Goal, Some
from ptxcheck.model.term import ONE, Term, all_of, any_of, sym
from ptxcheck.model.trees import letters, substitute, subterms
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.routes import distinct
from ptxcheck.rules.solving.contexts import routes_in
from ptxcheck.rules.solving.line_by_line.intent import asks_to_solve, intent_of, may_be_weakened
from ptxcheck.rules.solving.line_by_line.likeness import with_values_of
from ptxcheck.rules.solving.reading.constants import as_families, has_a_usual_constant
from ptxcheck.rules.solving.reading.lines import is_stated, isolated
from ptxcheck.rules.solving.reading.runs import Join, Step, unknowns_of

# Earlier lines, besides the one above and the first, that a line may follow from instead.
_EARLIER_LINES = 4


def derivations(step: Step, source: Step, before: list[Step]) -> tuple[Route, ...]:
    """From the set-up, from the line above, and then from whatever else might explain it."""
    origin, nearest = step.origin, _from_source(step, source)
    if len({part.opening for part in step.parts}) < len(step.parts):
        # A root that is written twice was not discarded.
        return (nearest,)
    routes = [replace(nearest, basis=Basis.SETUP) if origin.closing == source.closing else nearest]
    if origin.closing != source.closing and letters(origin.closing) == letters(step.opening):
        routes.insert(0, guess(_follows(origin, step), Basis.SETUP))
    if nearest.is_stated:
        routes += [*_from_earlier_lines(step, before), *_other_forms(step, source)]
    else:
        routes += _across_a_formula(step, before)
    if not is_equation(step.opening) and (nearest.is_stated or step.join is not Join.LOOSE):
        routes += _as_bounds(step, source)
    if nearest.is_stated or step.join is not Join.WORDS:
        # These are costly where they fail, and prose puts "so" between many unrelated lines.
        routes += _with_values(step, source)
    return distinct([*routes, *_with_an_identity(step, source)])


def _from_earlier_lines(step: Step, before: list[Step]) -> Iterator[Route]:
    alike = (old for old in reversed(before) if letters(step.opening) <= letters(old.closing))
    for old in (*islice(step.history(), _EARLIER_LINES), *islice(alike, _EARLIER_LINES)):
        yield guess(_follows(old, step), Basis.PREVIOUS)


def _from_source(step: Step, source: Step) -> Route:
    filled = with_values_of(source.closing, step.opening)
    if filled is not None and letters(filled) == letters(step.opening):
        is_meant = (
            step.join is Join.ROW and is_stated(step.line) and not _repeats_a_name(step, source)
        )
        return Route(_goal(step, filled, step.opening), Basis.PREVIOUS, Origin.stated_if(is_meant))
    goal = _follows(source, step)
    if isinstance(goal, SameFamily):
        is_meant = step.join is not Join.LOOSE and has_a_usual_constant(step.origin.closing)
        return Route(goal, Basis.PREVIOUS, Origin.stated_if(is_meant and is_stated(step.line)))
    intent = intent_of(step, source)
    if intent.evidence:
        goal = Corroborated(goal, tuple(_follows(*pair) for pair in intent.evidence))
    return Route(goal, Basis.PREVIOUS, Origin.stated_if(intent.is_plain or intent.evidence))


def _repeats_a_name(step: Step, source: Step) -> bool:
    """`y = 2x` over `y = 3` may be two lines of a list."""
    name = isolated(source.closing)
    return name is not None and name == isolated(step.opening) and source.closing.op == "rel"


def _follows(source: Step, step: Step) -> Goal:
    if families := as_families(source.closing, step.opening, step.line.sentence):
        return families
    whole = _goal(step, source.closing, step.opening)
    if len(step.parts) == 1 or len(step.parts) != len(source.parts):
        return whole
    # Cases side by side must not end in the same root, though a step may otherwise lose one.
    columns = zip(source.parts, step.parts, strict=True)
    by_column = Every(tuple(_goal(step, old.closing, new.opening) for old, new in columns))
    return Some((by_column, replace(whole, latitude=Latitude.EXACT)))


def _goal(step: Step, above: Term, below: Term) -> Follows:
    name = isolated(above)
    is_restated = name and name == isolated(below) and letters(above) == letters(below)
    if name and is_restated and not is_letter(name):
        # Two formulas for f(x) are compared with each other, whatever f was before.
        return Follows(above, below)
    context = context_for(step.scope, above, below, use=Use.NOTHING_MORE)
    return Follows(above, below, context=context)


def _other_forms(step: Step, source: Step) -> Iterator[Route]:
    """A chain or a substitution may be right only in part, and cases may be taken in turn."""
    for part in source.parts if len(source.parts) > len(step.parts) else ():
        yield guess(_goal(step, part.closing, step.opening), Basis.PREVIOUS)
    for above in (source.opening, source.closing):
        for below in (step.opening, step.closing):
            if len(step.parts) == 1 and (above, below) != (source.closing, step.opening):
                yield guess(_goal(step, above, below), Basis.PREVIOUS)
    if (subtracted := _as_subtracted(source.closing, step.opening)) is not None:
        yield guess(_goal(step, source.closing, subtracted), Basis.PREVIOUS)
    if source.source and (filled := with_values_of(source.source.closing, source.opening)):
        yield guess(_goal(step, filled, step.opening), Basis.PREVIOUS)


def _as_subtracted(above: Term, below: Term) -> Term | None:
    """Under S = 1 + 2 + 4, the minus of -2S = 2 + 4 + 8 may mean "take this row away"."""
    match above, below:
        case Term("rel", (_, Term("add", (_, _, _, *_)))), Term(
            "rel", (Term("neg", (left,)), right)
        ):
            return below._replace(args=(left, right))
    return None


def _with_an_identity(step: Step, source: Step) -> Iterator[Route]:
    """Among letters that stand for matrices, a factor I comes and goes as a 1 does."""
    above, below = (substitute(each, {sym("I"): ONE}) for each in (source.closing, step.opening))
    if (above, below) != (source.closing, step.opening):
        yield guess(_goal(step, above, below), Basis.PREVIOUS)


def _as_bounds(step: Step, source: Step) -> Iterator[Route]:
    """An inequality may be one of a pair on two rows, or be weakened where none is solved."""
    if step.sequel and {_is_upper(step.opening), _is_upper(step.sequel.opening)} == {True, False}:
        for join in (all_of, any_of):
            pair = join(step.opening, step.sequel.opening)
            yield guess(_goal(step, source.closing, pair), Basis.PREVIOUS)
    if step.opening.op == "rel" and _has_bars(source.closing) and not _has_bars(step.opening):
        # Of the two cases of |x| > 3, the other may come further down.
        one_case = replace(_goal(step, source.closing, step.opening), latitude=Latitude.SOME)
        yield guess(one_case, Basis.PREVIOUS)
    is_solved = asks_to_solve(step) or isolated(step.end.opening)
    if may_be_weakened(step, source) or not (is_solved or has_cue("same-thing", step.line.lead)):
        weaker = replace(_goal(step, source.closing, step.opening), latitude=Latitude.ALL)
        yield guess(weaker, Basis.PREVIOUS)


def _has_bars(condition: Term) -> bool:
    return any(part.name == "abs" for part in subterms(condition))


def _is_upper(bound: Term) -> bool | None:
    name = isolated(bound) if bound.op == "rel" else None
    return (bound.name in "<≤") == (bound.args[0] == name) if name else None


def _with_values(step: Step, source: Step) -> Iterator[Route]:
    """The other letters may have been given values, or a function a worked-out form."""
    above, below = source.closing, step.opening
    unknowns = unknowns_of(below, step.scope)
    if len(unknowns) == 1 and len(letters(above)) > 1:
        (unknown,) = unknowns
        for route in routes_in(
            step.line.first.scope,
            (above, below),
            unknown,
            lambda each: Follows(above, below, context=each),
        ):
            yield guess(route.goal, Basis.PREVIOUS)


def _across_a_formula(step: Step, before: list[Step]) -> Iterator[Route]:
    """Numbers put into a formula must solve the earlier equation that the next row solves."""
    wanted, sequel = letters(step.opening), step.sequel
    if sequel is None or sequel.join is not Join.ROW or step.join is not Join.ROW:
        return
    earlier = (old for each in reversed(before) for old in (each, each.origin))
    old = next((each for each in earlier if letters(each.closing) == wanted), None)
    if old and len(wanted) == 1 and isolated(step.opening) and is_stated(step.line):
        yield Route(Corroborated(_follows(old, step), (_follows(old, sequel),)), Basis.PREVIOUS)
