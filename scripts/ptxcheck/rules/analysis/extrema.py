"""A maximum or a minimum, at a point or with a value."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ptxcheck.meaning.names import is_application, is_letter
from ptxcheck.meaning.passage import Phrase, Sentence, Statement
from ptxcheck.model.claim import Claim, Route, Verdict
from ptxcheck.model.forms.solving import Extremum
from ptxcheck.model.term import ZERO, Term, rel, sym
from ptxcheck.model.trees import letters
from ptxcheck.rules.analysis.functions import (
    Function,
    function_named,
    is_phrase_stated,
    ranges_among,
    stated_ranges,
    subject_of_phrase,
)
from ptxcheck.rules.analysis.tasks import told_or_answered
from ptxcheck.rules.registry import sentence_rule
from ptxcheck.rules.routes import distinct
from ptxcheck.rules.solving.answers import condition_of, is_set, listed
from ptxcheck.rules.solving.contexts import routes_in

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


def _claims(phrase: Phrase, statement: Statement) -> Iterator[Claim]:
    variable, place, value, function = _read(phrase, statement)
    function = function or subject_of_phrase(phrase, variable)
    if function is None or variable not in (None, function.variable) or not (place or value):
        return
    if any(function.variable in letters(each) for each in (place, value) if each):
        return
    given = [condition_of(each, function.variable) for each in phrase.statements("domain")]
    sentence = phrase.sentence
    stated = [each for each in given if each] or [
        *ranges_among(
            (each for each in sentence.statements if is_set(each.term or ZERO)), function.variable
        ),
        *stated_ranges(sentence.frame, sentence, function.variable),
    ]
    reach = phrase.words("reach")
    is_whole = bool(given or (stated and place is None))
    local = reach in ("local", "relative") or not (reach or is_whole)
    goal = Extremum(
        function.value,
        function.variable,
        place,
        value,
        least=phrase.words("kind") == "min",
        local=local,
    )
    guesses = [] if given else [None, rel(function.variable, ">", ZERO)]
    domains = [*stated[:_MOST_RANGES], *guesses]
    word = "minimum" if goal.least else "maximum"
    claim = Claim(
        "extremum", phrase.span("kind"), f"this is not the {word}", slip=f"{statement.span}"
    )
    if not local and not stated:
        yield replace(claim, routes=_routes(statement, replace(goal, local=True), domains))
        claim = replace(claim, otherwise=Verdict.SUSPECT, reason="partial-domain")
    yield replace(claim, routes=_routes(statement, goal, domains))


def _read(
    phrase: Phrase, statement: Statement
) -> tuple[Term | None, Term | None, Term | None, Function | None]:
    """The variable, the place, the value and the function, as far as the formulas give them."""
    variable = place = value = function = None
    for each in (*phrase.statements("value"), statement):
        first = each.first
        second = each.chain.sides[1].term if each.chain.relations else None
        if first is None or any(r.symbol not in ("=", "≈") for r in each.chain.relations):
            return None, None, None, None
        if is_application(first) and len(first.args) == 2:
            function, place = function_named(first.args[0], each.scope), first.args[1]
            if function is None:
                return None, None, None, None
        elif first.op == "tuple" and len(first.args) == 2:
            place, value = first.args
        elif is_letter(first) and second is not None:
            if (named := function_named(first, each.scope)) and each not in phrase.statements(
                "places"
            ):
                function, value = named, second
            else:
                variable, place = _without_hat(first), second
        elif each in phrase.statements("places"):
            place = first
        else:
            value = first
    return variable, place, value, function


def _without_hat(letter: Term) -> Term:
    """An estimate is a value of the parameter under its hat."""
    is_estimate = letter.name.startswith("hat(")
    return sym(letter.name.removeprefix("hat(").removesuffix(")")) if is_estimate else letter


def _routes(statement: Statement, goal: Extremum, domains: list[Term | None]) -> tuple[Route, ...]:
    terms = [each for each in (goal.function, goal.place, goal.value) if each]
    return distinct(
        route
        for domain in domains
        for route in routes_in(
            statement.scope,
            terms,
            goal.variable,
            lambda context, domain=domain: replace(goal, domain=domain, context=context),  # type: ignore[misc]
        )
    )
