"""Where a function is said to be zero, or to take some other value."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from ptxcheck.meaning.names import is_name
from ptxcheck.meaning.passage import PROBLEMS, Frame, Phrase, Sentence, Statement
from ptxcheck.meaning.scope import BOUND_KINDS, Scope
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.doubt import Cause, doubt
from ptxcheck.model.forms.solving import (
    Follows,
    Strictness,
    critical,
    is_equation,
)
from ptxcheck.model.term import ZERO, Term, any_of, rel
from ptxcheck.model.trees import has_op, letters, rewrite
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.analysis.bare_answers import told_or_answered
from ptxcheck.rules.analysis.functions import (
    function_named,
    is_phrase_stated,
    subject_of_phrase,
)
from ptxcheck.rules.registry import frame_rule
from ptxcheck.rules.routes import distinct
from ptxcheck.rules.solving.contexts import routes_in
from ptxcheck.rules.solving.reading.background import background
from ptxcheck.rules.solving.reading.lines import (
    Line,
    holds_working,
    is_stated,
    isolated,
    lines_of,
    own_sentences,
)
from ptxcheck.rules.solving.reading.solution_sets import condition_of, listed, repeats, stated_side

# What a zero of the function, and of each of its derivatives, is called.
_NOUNS = ("a zero", "a critical number", "a point of inflection")
_NARROWING = ("some-solutions", "in-context")


@frame_rule("root")
def root(frame: Frame) -> Iterator[Claim]:
    r"""An equation holds at each value that the text says it does.

    The equation may be about a function in scope or its derivatives, and may be told by a word
    such as "zero", "critical number" or "point of inflection".

    Wrong:
        <p>Let <m>g(t) = t^2 e^{-t}</m>. Then <m>g'(t) = 0</m> when <m>t = 0, 3</m>.</p>

    Right:
        <p>Let <m>g(t) = t^2 e^{-t}</m>. Then <m>g'(t) = 0</m> when <m>t = 0, 2</m>.</p>
    """
    if not holds_working(frame):
        return
    for equation, values in pairwise(lines_of(frame)):
        is_case = has_cue("case-by-case", equation.first.before)
        if equation.parts and values.parts and values.is_one_condition and not is_case:
            left, right = equation.parts[-1].closing.args[:2]
            is_named = len(equation.parts) == 1 and is_name(left) and not letters(right)
            leads = is_named and has_cue("leads-to", values.lead)
            if leads or has_cue("holds-when", values.lead):
                yield from _holds_when(equation, values)
    for sentence in own_sentences(frame):
        for phrase in told_or_answered(sentence, "roots", "find-roots", "bare-places"):
            if is_phrase_stated(phrase) and (problem := _problem(phrase)):
                yield from _named_roots(phrase, *problem)


def _holds_when(equation: Line, values: Line) -> Iterator[Claim]:
    """From `f'(x) = 0 when x = 2`."""
    statement, unknown = equation.parts[-1].statement, isolated(values.opening)
    premise, sentence = equation.parts[-1].closing, equation.sentence
    if unknown is None or not is_equation(values.opening) or not is_equation(premise):
        return
    function = function_named(premise.args[0], statement.scope)
    is_plain = len(equation.parts) == 1 and not isolated(premise) and unknown in letters(premise)
    if not (function.variable == unknown if function else is_plain) or not is_stated(equation):
        return
    for part in values.parts:
        yield Claim(
            "root",
            part.side.span,
            "the equation does not hold at this value",
            _routes(statement.scope, premise, part.opening, unknown),
            may_be_given=not function,
            doubts=doubt(Cause.NOT_ASSERTED, sentence.span, when=_is_quoted(sentence, statement)),
            latex=rf"{statement.latex} \text{{ when }} {part.statement.latex}",
            against=statement.span,
            slip=f"{part.statement.span}",
        )


def _is_quoted(sentence: Sentence, equation: Statement) -> bool:
    """The sentence calls it false, or it is a whole item in a list of examples in running text."""
    item = sentence.frame.within({"li"})
    is_item = item is not None and item.sentences == [sentence] and not equation.before
    is_exhibit = is_item and not sentence.frame.within(PROBLEMS)
    return is_exhibit or sentence.says("called-false")


def _problem(phrase: Phrase) -> tuple[str, Term, Term] | None:
    """What the roots are called, the condition that they meet, and its unknown."""
    noun = phrase.words("noun")
    written = next((each.term for each in phrase.statements("function")), None)
    order = 1 if "critical" in noun else 2 if "inflection" in noun else 0
    if function := subject_of_phrase(phrase):
        earlier = background(phrase.sentence.frame, phrase.sentence)
        if not (order or written) and any(
            s.links and not is_name(s.first or ZERO) for s in earlier
        ):
            # After an equation, "the root" is that of the equation.
            return None
        value = function.derived(order).value
        return _NOUNS[order], critical(value) if order else rel(value, "=", ZERO), function.variable
    if order or written is None or len(letters(written)) != 1 or is_name(written):
        return None
    premise = written if written.op == "rel" else rel(written, "=", ZERO)
    return None if has_op(premise, "prime", "diff") else ("a root", premise, min(letters(written)))


def _named_roots(phrase: Phrase, noun: str, premise: Term, unknown: Term) -> Iterator[Claim]:
    said = [_place(condition_of(each, unknown), unknown) for each in listed(phrase, "places")]
    is_whole = phrase.sentence.says("all-of-them") or phrase.words().startswith("the ")
    if said and all(said) and is_whole and noun != _NOUNS[2]:
        yield _none_left_out(phrase, premise, any_of(*filter(None, said)), unknown)
    for statement in listed(phrase, "places"):
        if place := _place(condition_of(statement, unknown), unknown):
            routes = _routes(statement.scope, premise, place, unknown)
            # In some books a critical value is what the function comes to at a critical point.
            if "value" in phrase.words("noun") and not statement.links:
                routes = tuple(each.guessed() for each in routes)
            if repeats(phrase, "places"):
                routes = tuple(each.in_part() for each in routes)
            span, latex = stated_side(statement).span, phrase.sentence.latex
            message = f"this is not {noun}"
            yield Claim("root", span, message, routes, latex=latex, slip=f"{statement.span}")


def _none_left_out(phrase: Phrase, premise: Term, values: Term, unknown: Term) -> Claim:
    """A domain may be meant to leave some out, so only "the only" or the like can be wrong."""
    sentence, scope = phrase.sentence, phrase.sentence.scope
    terms = rel(premise.args[0], "=", ZERO) if premise.op == "pred" else premise, values
    routes = routes_in(scope, terms, unknown, lambda e: Follows(*terms, Strictness.ALL, e, unknown))
    limits = [scope.firm_facts(kind) for kind in (*BOUND_KINDS, "interval")]
    is_limited = any(limits) or any(map(sentence.frame.setting.says, _NARROWING))
    is_plain = sentence.says("all-of-them") and "value" not in phrase.words("noun")
    routes = routes if is_plain and not is_limited else tuple(each.guessed() for each in routes)
    return Claim("root", phrase.span("places"), "one is left out", routes, latex=sentence.latex)


def _place(condition: Term | None, variable: Term) -> Term | None:
    """A pair here is a point of the graph, and not an interval."""
    match condition:
        case Term("rel", (_, Term("tuple", (across, _))), "∈"):
            return rel(variable, "=", across)
    return condition if condition is not None and is_equation(condition) else None


def _routes(scope: Scope, premise: Term, values: Term, unknown: Term) -> tuple[Route, ...]:
    """In `2t = 90°`, the left side may count degrees."""

    def routes(equation: Term) -> tuple[Route, ...]:
        terms = (equation, values)
        return routes_in(
            scope, terms, unknown, lambda each: Follows(*terms, Strictness.SOME, each, unknown)
        )

    counted = rewrite(premise, lambda part: part.args[0] if part.op == "degrees" else part)
    return distinct([*routes(premise), routes(counted)[0].guessed()])
