"""A maximum or a minimum, at a point or with a value."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from ptxcheck.meaning.names import is_application, is_letter
from ptxcheck.meaning.passage import EQUALITIES, Phrase, Sentence, Statement
from ptxcheck.model.claim import Claim
from ptxcheck.model.doubt import Cause
from ptxcheck.model.forms.solving import Extremum
from ptxcheck.model.goal import Context
from ptxcheck.model.term import ZERO, Term, rel
from ptxcheck.model.trees import letters, whole_number
from ptxcheck.rules.analysis.functions import (
    Function,
    function_named,
    is_phrase_stated,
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

    A global one is judged on the stated domain. With no domain in sight, it cannot fail.

    Wrong:
        <p>Let <m>f(x) = x^3 - 3x</m>. Then <m>f</m> has a local maximum at <m>x = 1</m>.</p>

    Right:
        <p>Let <m>f(x) = x^3 - 3x</m>. Then <m>f</m> has a local minimum at <m>x = 1</m>.</p>
    """
    taken: set[Statement] = set()
    for phrase in sentence.cued("extremum"):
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
    if phrase.sentence.frame.setting.says("whole-inputs") and whole_number(peak.place or ZERO):
        return
    if not any(function.variable in letters(each) for each in (peak.place, peak.value) if each):
        least = phrase.words("kind") in ("min", "smallest")
        goal = Extremum(function.value, function.variable, peak.place, peak.value, least=least)
        yield _on_its_domain(phrase, statement, goal)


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
        return replace(peak, variable=first, place=given)
    return replace(peak, place=first) if is_a_place else replace(peak, value=first)


def _on_its_domain(phrase: Phrase, statement: Statement, goal: Extremum) -> Claim:
    sentence, variable, reach = phrase.sentence, goal.variable, phrase.words("reach")
    given = list(filter(None, (condition_of(s, variable) for s in phrase.statements("domain"))))
    stated = given or stated_ranges(sentence.frame, sentence, variable)
    domains = [*stated[:_MOST_RANGES], *(() if given else (None, rel(variable, ">", ZERO)))]
    # "The maximum value", where a range is stated and nothing is called local, is the greatest.
    is_the_value = (
        stated and phrase.statements("value") and not sentence.frame.setting.says("local")
    )
    is_global = (
        reach in ("global", "absolute") if reach else given or is_the_value or not goal.place
    )

    def posed(domain: Term | None, context: Context) -> Extremum:
        return replace(goal, domain=domain, context=context, local=not is_global)

    terms = [each for each in (goal.function, goal.place, goal.value) if each]
    routes = distinct(
        route.in_part() if is_global and stated and domain not in stated else route
        for domain in domains
        for route in routes_in(statement.scope, terms, variable, partial(posed, domain))
    )
    message = f"this is not the {'minimum' if goal.least else 'maximum'}"
    claim = Claim("extremum", phrase.span("kind"), message, routes, slip=f"{statement.span}")
    # With neither the function nor the place named, it may be any quantity, or be the place.
    is_bare = not (goal.place or phrase.words("function") or statement.links)
    claim = claim.doubted(Cause.OTHER_SUBJECT, when=is_bare)
    return claim.doubted(Cause.PARTIAL_DOMAIN, when=is_global and not stated)
