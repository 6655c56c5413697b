"""Where a function is said to be zero, or to take some other value."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise

from ptxcheck.meaning.names import is_name
from ptxcheck.meaning.passage import Frame, Phrase, Sentence, Statement
from ptxcheck.meaning.scope import Scope
from ptxcheck.model.claim import Claim, Route, guess
from ptxcheck.model.doubt import Cause, doubt
from ptxcheck.model.forms.solving import (
    Corroborated,
    Extremum,
    Follows,
    Latitude,
    critical,
    defined,
    is_equation,
)
from ptxcheck.model.goal import Context, Goal, Some
from ptxcheck.model.source import Span
from ptxcheck.model.term import ZERO, Term, all_of, any_of, rel
from ptxcheck.model.trees import has_op, letters, rewrite
from ptxcheck.prose.cue import find_cue, has_cue
from ptxcheck.rules.analysis.bare_answers import told_or_answered
from ptxcheck.rules.analysis.functions import (
    Function,
    function_named,
    is_phrase_stated,
    ranges_among,
    subject_of_phrase,
)
from ptxcheck.rules.registry import frame_rule, sentence_rule
from ptxcheck.rules.routes import distinct
from ptxcheck.rules.solving.contexts import formulas, routes_in
from ptxcheck.rules.solving.reading.background import background
from ptxcheck.rules.solving.reading.lines import (
    Line,
    holds_working,
    is_stated,
    isolated,
    lines_of,
    own_sentences,
)
from ptxcheck.rules.solving.reading.solution_sets import condition_of, listed, stated_side

_MOST_RANGES = 3
# What a zero of the function, and of each of its derivatives, is called.
_NOUNS = ("a zero", "a critical number", "a point of inflection")


@frame_rule("root")
def root(frame: Frame) -> Iterator[Claim]:
    r"""An equation holds at each value that the text says it does.

    The equation may be about a function in scope or its derivatives. After "only when", a root
    that is left out is `suspect`, unless it lies outside a stated domain or is not positive.

    Wrong:
        <p>Let <m>g(t) = t^2 e^{-t}</m>. Then <m>g'(t) = 0</m> when <m>t = 0, 3</m>.</p>

    Right:
        <p>Let <m>g(t) = t^2 e^{-t}</m>. Then <m>g'(t) = 0</m> when <m>t = 0, 2</m>.</p>
    """
    if not holds_working(frame):
        return
    for equation, values in pairwise(lines_of(frame)):
        if not equation.parts or not values.parts or not values.is_one_condition:
            continue
        if has_cue("case-by-case", equation.first.before):
            continue
        found = next(find_cue("holds-when", values.lead), None)
        left, right = equation.parts[-1].closing.args[:2]
        is_named = len(equation.parts) == 1 and is_name(left) and not letters(right)
        if found or (is_named and has_cue("leads-to", values.lead)):
            yield from _root_claims(equation, values, is_complete=bool(found and found["only"]))
    for sentence in own_sentences(frame):
        for phrase in sentence.cued("roots-of") if len(sentence.statements) > 1 else ():
            yield from _of_a_formula(phrase)


def _of_a_formula(phrase: Phrase) -> Iterator[Claim]:
    """The roots of an equation or a polynomial in one letter, which the sentence spells out."""
    (problem,) = phrase.statements("problem")
    term = problem.term
    if term is None or is_name(term) or len(letters(term)) != 1 or not is_phrase_stated(phrase):
        return
    premise, (unknown,) = term if problem.links else rel(term, "=", ZERO), letters(term)
    for statement in listed(phrase, "places"):
        place = condition_of(statement, unknown)
        if place is not None and is_equation(place) and not has_op(premise, "prime", "diff"):
            routes = _routes(problem.scope, premise, place, unknown)
            span, message = stated_side(statement).span, "this is not a root"
            yield Claim(
                "root", span, message, routes, latex=phrase.sentence.latex, slip=f"{statement.span}"
            )


def _root_claims(equation: Line, values: Line, is_complete: bool) -> Iterator[Claim]:
    statement, unknown = equation.parts[-1].statement, isolated(values.opening)
    premise, scope = equation.parts[-1].closing, statement.scope
    if unknown is None or not is_equation(values.opening) or not is_equation(premise):
        return
    function = function_named(premise.args[0], scope)
    if function is None and (
        len(equation.parts) > 1 or isolated(premise) or unknown not in letters(premise)
    ):
        return
    if (function and function.variable != unknown) or not is_stated(equation):
        return
    for part in values.parts:
        routes = _routes(scope, premise, part.opening, unknown)
        yield Claim(
            "root",
            part.side.span,
            "the equation does not hold at this value",
            routes,
            doubts=doubt(Cause.PREMISE, when=not function),
            latex=rf"{statement.latex} \text{{ when }} {part.statement.latex}",
            against=statement.span,
            slip=f"{part.statement.span}",
        )
    if is_complete:
        first = values.parts[0]
        yield _none_missing(
            "root", first.side.span, equation.sentence, premise, values.opening, unknown
        )


@sentence_rule("special-point")
def special_point(sentence: Sentence) -> Iterator[Claim]:
    r"""Each critical number, zero or point of inflection that the text names is one.

    Wrong:
        <p>Let <m>f(x) = x^3 - 27x</m>. The critical numbers of <m>f</m> are <m>x = \pm 9</m>.</p>

    Right:
        <p>Let <m>f(x) = x^3 - 27x</m>. The critical numbers of <m>f</m> are <m>x = \pm 3</m>.</p>
    """
    for phrase in told_or_answered(sentence, "special-points", "find-points", "bare-places"):
        if is_phrase_stated(phrase) and (function := subject_of_phrase(phrase)):
            yield from _point_claims(phrase, function)


def _point_claims(phrase: Phrase, function: Function) -> Iterator[Claim]:
    noun, variable = phrase.words("noun"), function.variable
    order = 1 if "critical" in noun else 2 if "inflection" in noun else 0
    is_named = phrase.words("function") or phrase.words("slope")
    if not (order or is_named) and _follows_an_equation(phrase.sentence):
        return
    function = function.derived(1 if phrase.words("slope") else 0)
    premise = critical(function.derived(order).value) if order else rel(function.value, "=", ZERO)
    statements = listed(phrase, "places")
    places = [_place(condition_of(each, variable), variable) for each in statements]
    for statement, place in zip(statements, places, strict=True):
        if place is not None:
            side = stated_side(statement)
            routes = _routes(statement.scope, premise, place, variable)
            if "value" in noun and not statement.links:
                routes += _as_height(statement, function)
            message = f"this is not {_NOUNS[order]} of the function"
            yield Claim("special-point", side.span, message, routes, slip=f"{statement.span}")
    may_be_heights = "value" in noun and not any(each.links for each in statements)
    if phrase.words("every") and all(places) and order < 2 and not may_be_heights:
        named = any_of(*(place for place in places if place))
        everywhere = all_of(premise, defined(function.value))
        side = stated_side(statements[0])
        yield _none_missing(
            "special-point", side.span, phrase.sentence, everywhere, named, variable
        )


def _follows_an_equation(sentence: Sentence) -> bool:
    """Then "the root" is that of the equation."""
    earlier = background(sentence.frame, sentence)
    return any(each.links and each.first and not is_name(each.first) for each in earlier)


def _as_height(statement: Statement, function: Function) -> tuple[Route, ...]:
    """In some books a critical value is what the function comes to at a critical point."""
    context = formulas(statement.scope, [function.value], function.variable)
    peak = Extremum(
        function.value, function.variable, value=statement.last, context=context, local=True
    )
    return (guess(Some((peak, replace(peak, least=True)))),)


def _place(condition: Term | None, variable: Term) -> Term | None:
    """A pair here is a point of the graph, and not an interval."""
    match condition:
        case Term("rel", (_, Term("tuple", (across, _))), "∈"):
            return rel(variable, "=", across)
        case Term("rel", (_, Term("set")), "∈"):
            return condition
    return condition if condition is not None and is_equation(condition) else None


def _routes(scope: Scope, premise: Term, values: Term, unknown: Term) -> tuple[Route, ...]:
    terms = (premise, values)
    return routes_in(
        scope, terms, unknown, lambda each: Follows(*terms, Latitude.SOME, each, unknown)
    )


def _none_missing(
    rule: str, span: Span, sentence: Sentence, premise: Term, named: Term, unknown: Term
) -> Claim:
    """The text may have a domain in mind that was not recognised, so this is never `wrong`."""
    ranges = ranges_among(background(sentence.frame, sentence), unknown)
    domains = [None, rel(unknown, ">", ZERO), *map(_interior, ranges[:_MOST_RANGES])]

    def goal(context: Context, domain: Term | None) -> Goal:
        """A value that is plainly wrong is reported as that, and not again as one missing."""
        complete = Follows(premise, named, Latitude.ALL, context, unknown, domain)
        return Corroborated(complete, (Follows(premise, named, Latitude.SOME, context, unknown),))

    scope, terms = sentence.statements[-1].scope, (premise, named)
    routes = (
        route
        for domain in domains
        for route in routes_in(scope, terms, unknown, partial(goal, domain=domain))
    )
    claim = Claim(rule, span, "a value is missing from this list", distinct(routes))
    return claim.doubted(Cause.MISSING_ROOT).doubted(Cause.PREMISE)


def _interior(condition: Term) -> Term:
    opened = {"≤": "<", "≥": ">", "[]": "()", "[)": "()", "(]": "()"}
    return rewrite(condition, lambda part: part._replace(name=opened.get(part.name, part.name)))
