"""The domain of a function given by a formula."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.passage import Frame, Phrase, Voice
from ptxcheck.meaning.questions import Question, question_for
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.forms.solving import Follows, Strictness, defined, is_equation
from ptxcheck.model.term import Term
from ptxcheck.rules.analysis.functions import is_phrase_stated, subject_of_phrase
from ptxcheck.rules.registry import frame_rule
from ptxcheck.rules.solving.contexts import routes_in
from ptxcheck.rules.solving.reading.background import background
from ptxcheck.rules.solving.reading.lines import holds_working, own_sentences
from ptxcheck.rules.solving.reading.solution_sets import EVERYTHING, condition_in

_MOST_FORMS = 3


@frame_rule("domain")
def domain(frame: Frame) -> Iterator[Claim]:
    r"""A function has a value all over its stated domain.

    Where the task is just to find the domain, it must also have no value anywhere else.

    Wrong:
        <p>Let <m>g(x) = \sqrt{8 - x}</m>. The domain of <m>g</m> is <m>[8, \infty)</m>.</p>

    Right:
        <p>Let <m>g(x) = \sqrt{8 - x}</m>. The domain of <m>g</m> is <m>(-\infty, 8]</m>.</p>
    """
    sentences = list(own_sentences(frame)) if holds_working(frame) else []
    question = question_for(frame) if sentences else None
    is_asked = question is not None and _asks_only_for_a_domain(question)
    for sentence in (each for each in sentences if each.voice is Voice.AUTHOR):
        bare = sentence.cued("bare-solution") if is_asked and len(sentences) == 1 else []
        for phrase in bare or sentence.cued("domain-is"):
            if is_phrase_stated(phrase):
                yield from _claims(phrase, is_asked and not frame.says("in-context"))


def _asks_only_for_a_domain(question: Question) -> bool:
    is_short = len(question.wording) <= 2 and not question.says("in-context")
    return is_short and question.says("find-domain") and not question.says("besides-domain")


def _claims(phrase: Phrase, is_whole: bool) -> Iterator[Claim]:
    function = subject_of_phrase(phrase)
    stated = condition_in(phrase, "answer", function.variable) if function else None
    if function is None or stated is None or (stated != EVERYTHING and is_equation(stated)):
        return
    statements = phrase.statements("answer")
    scope = statements[0].scope if statements else phrase.sentence.frame.closing

    def routes_for(formula: Term, strictness: Strictness = Strictness.EXACT) -> tuple[Route, ...]:
        terms, variable = (defined(formula), stated), function.variable
        return routes_in(
            scope, terms, variable, lambda each: Follows(*terms, strictness, each, variable)
        )

    facts = [each for each in scope.definitions(function.name) if each.serial >= scope.horizon]
    forms = [f.body for each in facts if (f := each.definition) and f.head == function.value]
    # A function keeps its domain when its formula is simplified.
    excuses = (routes_for(form)[0].guessed() for form in forms[1:][-_MOST_FORMS:])
    # A formula from another item or problem may be that of another function of the same name.
    in_view = background(phrase.sentence.frame, phrase.sentence)
    is_its_own = any(each.span.contains(fact.span) for each in in_view for fact in facts)
    routes = [
        each if is_its_own and is_whole else each.guessed() for each in routes_for(function.value)
    ]
    # The setting may narrow the domain. Then it can only be checked that the formula has a value.
    inside = () if is_whole else routes_for(function.value, Strictness.SOME)
    parts = (each.in_part() if is_its_own else each.guessed().in_part() for each in inside)
    yield Claim(
        "domain",
        statements[0].chain.sides[0].span if statements else phrase.span(),
        "this is not the domain of the function",
        (*routes, *excuses, *parts),
        latex=phrase.sentence.latex,
    )
