"""The solution set that a piece of working ends with."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from ptxcheck.meaning.passage import Frame, Phrase, Sentence, Statement, Voice
from ptxcheck.meaning.scope import Scope
from ptxcheck.model.claim import Claim, Origin, Route, guess
from ptxcheck.model.doubt import Cause
from ptxcheck.model.forms.solving import (
    PERIODIC,
    Corroborated,
    Follows,
    Strictness,
    atoms,
    is_equation,
)
from ptxcheck.model.goal import Context, Goal
from ptxcheck.model.term import PI, ZERO, Term, all_of, any_of, rel
from ptxcheck.model.trees import has_op, letters, subterms
from ptxcheck.prose.cue import MATH, has_cue
from ptxcheck.rules.registry import frame_rule
from ptxcheck.rules.solving.contexts import routes_in
from ptxcheck.rules.solving.reading.lines import holds_working, isolated, lines_of, own_sentences
from ptxcheck.rules.solving.reading.posed import Posed, intervals_for, names_a_universe, posed_for
from ptxcheck.rules.solving.reading.runs import Join, steps_of, unknowns_of
from ptxcheck.rules.solving.reading.solution_sets import (
    condition_in,
    condition_of,
    joined,
    stated_side,
)


@frame_rule("solution-set")
def solution_set(frame: Frame) -> Iterator[Claim]:
    r"""The stated solutions are those of the problem, with none missing.

    They may be a list, a set, intervals or set-builder notation, and may be a bare answer to the
    task "solve". After working they are still compared with the problem itself, so a root that
    was gained or lost on the way is found. Where none is stated, the working's first line is it.

    Wrong:
        <exercise><statement><p>Solve <m>x^3 = 9x</m>.</p></statement>
        <answer><p><m>\{-3, 3\}</m></p></answer></exercise>

    Right:
        <exercise><statement><p>Solve <m>x^3 = 9x</m>.</p></statement>
        <answer><p><m>\{-3, 0, 3\}</m></p></answer></exercise>
    """
    posed = posed_for(frame) if holds_working(frame) else None
    if not holds_working(frame) or (posed and posed.is_system):
        return
    own = (each for each in own_sentences(frame) if each.voice is Voice.AUTHOR)
    sentences, claims = list(own), list[Claim]()
    for sentence in (each for each in sentences if not each.says("another-case")):
        is_bare = posed and len(sentences) == 1
        phrases = sentence.cued("solution-set-of") or (is_bare and sentence.cued("bare-solution"))
        for phrase in phrases or sentence.cued("solution-set"):
            if not has_cue("supposing", sentence.text[: phrase.found.start()]):
                claims += _called_the_solutions(phrase, posed or _implied(phrase, frame))
    if posed and not claims:
        claims += _closing_list(sentences, posed)
    yield from (replace(claim, working=frame.block.span) for claim in claims)


def _implied(phrase: Phrase, frame: Frame) -> Posed | None:
    """The one equation that a paragraph names, or the first line of a run that reaches a value."""
    sentence = phrase.sentence
    named = [each.statements()[0] for s in own_sentences(frame) for each in s.cued("to-be-solved")]
    lines = [each for each in lines_of(frame) if each.first in named and each.parts]
    opening = next((each for each in frame.statements if each.links), None)
    if frame.is_a_lesson and len(lines) == 1 and lines[0].first is opening:
        bounds = intervals_for(lines[0], lines[0].sentence.cued("on-interval"))
        is_restricted = frame.says("some-solutions") or (frame.says("on-interval") and not bounds)
        is_plain = not frame.says("other-task") and not has_op(lines[0].closing, "prime", "diff")
        return (
            Posed((lines[0],), None, is_restricted, bound=next(iter(bounds), None))
            if is_plain
            else None
        )
    worked = [s for s in steps_of(frame) if s.source and s.parts[0].side.span <= sentence.span]
    if not (worked and isolated(worked[-1].closing) and sentence.says("solution-words")):
        return None
    run = [worked[-1], *worked[-1].history()]
    first = next(
        step for step in run if (step.join is Join.LOOSE and step.sequel) or not step.source
    )
    return Posed((first.line,), None, is_restricted=True) if first.line.is_one_condition else None


def _called_the_solutions(phrase: Phrase, posed: Posed | None) -> Iterator[Claim]:
    if named := phrase.statements("posed"):
        problem, scope, posed = named[0].term if named[0].links else None, named[0].scope, None
    elif posed:
        problem, scope = posed.lines[0].closing, posed.lines[0].first.scope
    else:
        return
    unknown = problem and _unknown(problem, scope, posed)
    answer = unknown and condition_in(phrase, "answer", unknown)
    if problem and unknown and answer and not (named and names_a_universe(phrase.sentence)):
        goal = _goal(problem, answer, unknown, scope, posed, phrase.sentence.text)
        if _is_comparable(problem, answer):
            yield _claim(phrase, scope, goal)


def _closing_list(sentences: list[Sentence], posed: Posed) -> Iterator[Claim]:
    """The values with which a reply ends, whatever words lead up to them.

    They are its answer if they are drawn as a conclusion, or if one of them solves the problem.
    """
    problem, scope = posed.lines[0].closing, posed.lines[0].first.scope
    unknown = _unknown(problem, scope, posed)
    runs = [phrase for sentence in sentences for phrase in sentence.cued("list")]
    if not (unknown and runs and (answer := _solved(runs[-1], problem, unknown))):
        return
    phrase, last = runs[-1], runs[-1].statements("answer")[-1]
    before = phrase.sentence.text[: phrase.found.start()]
    clause = before.rpartition(MATH)[2].rpartition(",")[2] + last.after
    if has_cue("set-aside", clause) or has_cue("side-work", phrase.sentence.text):
        return
    if phrase.sentence is not sentences[-1] and not has_cue("solution-words", clause):
        # They may be candidates, which the words after them turn down.
        return
    goal = _goal(problem, answer, unknown, scope, posed, clause)
    earlier = [each for run in runs[:-1] if (each := _solved(run, problem, unknown))]
    is_drawn = has_cue("drawing", before) or has_cue("solution-words", clause)
    is_plain = is_drawn and not earlier and not phrase.sentence.says("another-case")
    claim = _claim(phrase, scope, goal, is_plain=bool(is_plain)).or_given()
    # Cases that were taken in turn each gave some of the solutions.
    cases = [each for each in earlier if set(atoms(each)).isdisjoint(atoms(answer))]
    wholes = [any_of(*cases, answer)] if cases and not has_cue("solution-words", clause) else []
    wholes += [all_of(each, answer) for each in cases if not is_equation(problem)]
    excuses = (guess(replace(goal, conclusion=each)) for each in wholes)
    yield replace(claim, routes=(*claim.routes, *excuses))


def _solved(phrase: Phrase, problem: Term, unknown: Term) -> Term | None:
    """What the last formulas of a list say, as far back as they are solved for the unknown."""

    def is_solved(statement: Statement) -> bool:
        said = condition_of(statement, unknown)
        is_a_value = said and isolated(said) == unknown and letters(said) <= letters(problem)
        # Single values that follow an inequality are there to test it.
        return bool(said and is_a_value and (is_equation(problem) or not is_equation(said)))

    solved = list(takewhile(is_solved, reversed(phrase.statements("answer"))))[::-1]
    answer = joined(solved, phrase.words("answer"), unknown)
    is_a_bound = answer and is_equation(problem) and any(a.name in "<≤>≥≠" for a in atoms(answer))
    return answer if answer and not is_a_bound and _is_comparable(problem, answer) else None


def _unknown(problem: Term, scope: Scope, posed: Posed | None) -> Term | None:
    unknowns = unknowns_of(problem, scope)
    if posed and posed.unknown in unknowns:
        return posed.unknown
    return min(unknowns) if len(unknowns) == 1 else None


def _is_comparable(problem: Term, answer: Term) -> bool:
    """Where an equation is solved by graphing, (2, 5) is a point and not an interval."""
    points = (p for p in subterms(answer) if p.op == "tuple" and not has_op(p, "infinity"))
    return not has_op(answer, "dots") and not (is_equation(problem) and any(points))


def _goal(
    problem: Term, answer: Term, unknown: Term, scope: Scope, posed: Posed | None, words: str
) -> Follows:
    """A periodic equation has a whole list only on a range whose unit is plain."""
    bound = posed.bound if posed else None
    is_periodic = any(part.name in PERIODIC for part in subterms(problem))
    is_angle = bound and (PI in subterms(bound) or has_op(bound, "degrees"))
    is_open = (is_periodic and not is_angle) or len(unknowns_of(problem, scope)) > 1
    is_partial = is_equation(problem) and (is_open or (posed and posed.is_restricted))
    if is_partial or has_cue("one-more", words):
        return Follows(problem, answer, Strictness.SOME, unknown=unknown)
    strictness = Strictness.STEP if is_open else Strictness.EXACT
    return Follows(all_of(problem, *filter(None, [bound])), answer, strictness, unknown=unknown)


def _claim(phrase: Phrase, scope: Scope, goal: Follows, *, is_plain: bool = True) -> Claim:
    def in_context(context: Context) -> Goal:
        whole = replace(goal, context=context)
        parts = goal.conclusion.args if goal.conclusion.op == "or" else (goal.conclusion,)
        some = (replace(whole, conclusion=each, strictness=Strictness.SOME) for each in parts)
        return whole if is_plain else Corroborated(whole, tuple(some))

    routes = routes_in(scope, (goal.premise, goal.conclusion), goal.unknown, in_context)
    wants_all = is_equation(next(atoms(goal.premise))) and goal.strictness is Strictness.EXACT
    if goal.premise.op == "and" and (ends := goal.premise.args[-1].args[-1].args):
        # The end of a full turn is the same angle as its start, and is often left out.
        closed = any_of(goal.conclusion, rel(goal.unknown or ZERO, "=", ends[-1]))
        routes += (guess(replace(goal, conclusion=closed)).in_part(),)
    if len(set(atoms(goal.conclusion))) < len(list(atoms(goal.conclusion))):
        # A root that is written twice stands where another was meant.
        routes = tuple(route.in_part() for route in routes)
    if may_discard := wants_all and phrase.sentence.frame.setting.says("some-solutions"):
        # The reply may have its own reason to leave a root out, but nothing has checked that.
        routes += (Route(replace(goal, strictness=Strictness.SOME), origin=Origin.CUSTOMARY),)
    statements = phrase.statements("answer")
    span = stated_side(statements[0]).span if statements else phrase.span()
    message = "these are not the solutions"
    claim = Claim("solution-set", span, message, routes, latex=phrase.sentence.latex)
    # As a line of solving it would pass, since a step may discard roots.
    claim = replace(claim, exclusive=may_discard)
    return claim.doubted(Cause.OTHER_SUBJECT, when=_follows_a_substitution(phrase, goal))


def _follows_a_substitution(phrase: Phrase, goal: Follows) -> bool:
    """After an equation in u = x^2, bare values may be those of u."""
    said = phrase.statements("answer")
    if not (said and is_equation(goal.conclusion)) or any(each.links for each in said):
        return False
    statements = phrase.sentence.frame.setting.statements
    latest = [each.term for each in statements[: statements.index(said[0])] if each.links][-1:]
    return any(each and letters(each) and goal.unknown not in letters(each) for each in latest)
