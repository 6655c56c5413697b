"""A maximum or a minimum, at a point or with a value."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from ptxcheck.meaning.names import is_application, is_letter
from ptxcheck.meaning.passage import EQUALITIES, Phrase, Sentence, Statement
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.doubt import Cause
from ptxcheck.model.forms.solving import Extremum
from ptxcheck.model.goal import Context
from ptxcheck.model.term import ZERO, Term, rel, sym
from ptxcheck.model.trees import letters, whole_number
from ptxcheck.rules.analysis.bare_answers import told_or_answered
from ptxcheck.rules.analysis.functions import (
    Function,
    function_named,
    is_phrase_stated,
    ranges_among,
    stated_ranges,
    subject_of_phrase,
)
from ptxcheck.rules.registry import sentence_rule
from ptxcheck.rules.routes import distinct
from ptxcheck.rules.solving.contexts import routes_in
from ptxcheck.rules.solving.reading.solution_sets import condition_of, listed

_MOST_RANGES = 4


@sentence_rule("extremum")
def extremum(sentence: Sentence) -> Iterator[Claim]:
    r"""A function has its maximum or minimum where the text says, and with that value.

    A global one is judged on the stated domain. With no domain in sight, a point that is only a
    local one is `suspect`.

    Wrong:
        <p>Let <m>f(x) = x^3 - 3x</m>. Then <m>f</m> has a local maximum at <m>x = 1</m>.</p>

    Right:
        <p>Let <m>f(x) = x^3 - 3x</m>. Then <m>f</m> has a local minimum at <m>x = 1</m>.</p>
    """
    taken: set[Statement] = set()
    for phrase in told_or_answered(sentence, "extremum", "find-extremum", "bare-extreme"):
        values = phrase.statements("value")
        for statement in listed(phrase, "places") or values:
            if statement not in taken and is_phrase_stated(phrase):
                taken.update((statement, *values))
                yield from _claims(phrase, statement)


@dataclass(frozen=True, slots=True)
class _Peak:
    """As much as the formulas of a phrase give."""

    function: Function | None = None
    variable: Term | None = None
    place: Term | None = None
    value: Term | None = None


def _claims(phrase: Phrase, statement: Statement) -> Iterator[Claim]:
    peak: _Peak | None = _Peak()
    for each in (*phrase.statements("value"), statement):
        peak = _with_formula(peak, each, each in phrase.statements("places")) if peak else None
    function = (peak.function or subject_of_phrase(phrase, peak.variable)) if peak else None
    if peak is None or function is None or peak.variable not in (None, function.variable):
        return
    is_whole = peak.place is not None and whole_number(peak.place) is not None
    if is_whole and phrase.sentence.frame.setting.says("whole-inputs"):
        return
    if not any(function.variable in letters(each) for each in (peak.place, peak.value) if each):
        least = phrase.words("kind") == "min"
        goal = Extremum(function.value, function.variable, peak.place, peak.value, least=least)
        yield from _on_its_domain(phrase, statement, goal)


def _with_formula(peak: _Peak, statement: Statement, is_a_place: bool) -> _Peak | None:
    """From `f(2) = 5`, `(2, 5)`, `x = 2`, `y = 5` or a bare number. None if it is none of them."""
    first, links = statement.first, statement.links
    if first is None or any(link.relation.symbol not in EQUALITIES for link in links):
        return None
    if is_application(first) and len(first.args) == 2:
        function = function_named(first.args[0], statement.scope)
        return replace(peak, function=function, place=first.args[1]) if function else None
    if first.op == "tuple" and len(first.args) == 2:
        return replace(peak, place=first.args[0], value=first.args[1])
    if is_letter(first) and links and (given := links[0].right.term):
        if not is_a_place and (function := function_named(first, statement.scope)):
            return replace(peak, function=function, value=given)
        return replace(peak, variable=_without_hat(first), place=given)
    return replace(peak, place=first) if is_a_place else replace(peak, value=first)


def _on_its_domain(phrase: Phrase, statement: Statement, goal: Extremum) -> Iterator[Claim]:
    sentence, variable, reach = phrase.sentence, goal.variable, phrase.words("reach")
    named = (condition_of(each, variable) for each in phrase.statements("domain"))
    given = [each for each in named if each]
    nearby = ranges_among((each for each in sentence.statements if not each.links), variable)
    stated = given or [*nearby, *stated_ranges(sentence.frame, sentence, variable)]
    domains = [*stated[:_MOST_RANGES], *(() if given else (None, rel(variable, ">", ZERO)))]
    is_global = reach in ("global", "absolute") if reach else given or (stated and not goal.place)
    is_answer = len(sentence.text.strip(" .")) == 1
    is_bare = not (goal.place or phrase.words("function") or is_answer or statement.links)

    def claim(*, local: bool) -> Claim:
        routes = _routes(statement, replace(goal, local=local), domains)
        if is_bare:
            # "The local maximum is 2" may give the place.
            there = replace(goal, local=local, place=goal.value, value=None)
            routes += tuple(r.guessed() for r in _routes(statement, there, domains))
        message = f"this is not the {'minimum' if goal.least else 'maximum'}"
        span, slip = phrase.span("kind"), f"{statement.span}"
        return Claim("extremum", span, message, routes, slip=slip)

    if is_bare and (not reach or sentence.frame.setting.says("other-units")):
        # With neither the function nor the place named, it may be any quantity, in any unit.
        yield claim(local=not is_global).doubted(Cause.OTHER_SUBJECT)
    elif is_global and stated:
        yield claim(local=False)
    else:
        yield claim(local=True)
        if is_global:
            yield claim(local=False).doubted(Cause.LOCAL_EXTREMUM)


def _without_hat(letter: Term) -> Term:
    """An estimate is a value of the parameter under its hat."""
    is_estimate = letter.name.startswith("hat(")
    return sym(letter.name.removeprefix("hat(").removesuffix(")")) if is_estimate else letter


def _routes(statement: Statement, goal: Extremum, domains: list[Term | None]) -> tuple[Route, ...]:
    def posed(context: Context, domain: Term | None) -> Extremum:
        return replace(goal, domain=domain, context=context)

    scope = statement.scope
    terms = [each for each in (goal.function, goal.place, goal.value) if each]
    ways = (routes_in(scope, terms, goal.variable, partial(posed, domain=each)) for each in domains)
    return distinct(route for routes in ways for route in routes)
