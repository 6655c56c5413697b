"""A bare answer to a question about chance, re-derived from the exercise."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from ptxcheck.latex.write import to_latex
from ptxcheck.meaning.chance.events_in_words import event_in_words, sign_in
from ptxcheck.meaning.chance.known import sole_variable
from ptxcheck.meaning.chance.shorthand import MOMENTS_IN_WORDS
from ptxcheck.meaning.passage import Frame, Phrase, Sentence
from ptxcheck.meaning.questions import ASKING, Question, questions_in
from ptxcheck.model.chance import (
    ILL,
    POSITIVE,
    SAMPLE_SPACES,
    TALLIES,
    Kind,
    complement,
    expect,
    kind_of,
    prob,
)
from ptxcheck.model.claim import Claim
from ptxcheck.model.forms.probability import Describes
from ptxcheck.model.goal import Equal
from ptxcheck.model.source import Span
from ptxcheck.model.term import CHANCE_OPS, Term, rel, sym
from ptxcheck.model.trees import has_op, letters
from ptxcheck.prose.cue import MATH
from ptxcheck.prose.numbers import NUMBER, read_number
from ptxcheck.rules.probability.claims import from_setup, is_about_one_variable
from ptxcheck.rules.probability.densities import constant_claims
from ptxcheck.rules.probability.finite_sets import is_of_listed_sets
from ptxcheck.rules.probability.verdicts import independence_claim, pair_named
from ptxcheck.rules.registry import frame_rule

_RULE = "chance-answer"
_MESSAGE = "this is not what the exercise's set-up gives"


@frame_rule(_RULE, ASKING)
def chance_answer(frame: Frame) -> Iterator[Claim]:
    r"""An answer with no working is the probability, moment, set or formula that was asked for.

    It may be plain text. A rounded one may come from the exact value or from a table of Φ. "Yes"
    and "No" are checked where the question is about independence.

    Wrong:
        <exercise><statement><p>Let <m>X \sim \operatorname{Bin}(4, 1/2)</m>.
        Find <m>\Pr(X = 2)</m>.</p></statement><answer><p>1/2.</p></answer></exercise>

    Right:
        <exercise><statement><p>Let <m>X \sim \operatorname{Bin}(4, 1/2)</m>.
        Find <m>\Pr(X = 2)</m>.</p></statement><answer><p>3/8.</p></answer></exercise>
    """
    for question in questions_in(frame):
        for reply in question.replies:
            for sentence in reply.sentences[:1]:
                yield from _yes_or_no(question, sentence)
                if question.is_sincere:
                    yield from _formula(question, sentence)
                    yield from _values(question, sentence) if len(reply.sentences) == 1 else ()


def _yes_or_no(question: Question, reply: Sentence) -> Iterator[Claim]:
    asked = [each for sentence in question.wording for each in sentence.cued("asks-independence")]
    questions = sum(sentence.text.endswith("?") for sentence in question.wording)
    pair = pair_named(asked[0]) if len(asked) == 1 and questions <= 1 else None
    for phrase in reply.cued("yes-or-no") if pair else ():
        if pair and not asked[0].sentence.says("conditionally"):
            yield independence_claim(phrase, pair, not phrase.words("yes"), question.scope)


def _asked(question: Question) -> list[Term]:
    """What the question wants, in order. Empty if any of that is not understood."""
    asked: list[Term | None] = []
    for sentence in question.wording:
        found = [
            *_asked_in(sentence),
            *(_asked_before(question) if sentence.says("asks-again") else ()),
        ]
        asked += found or ([None] if sentence.says("asks-anything") else [])
    if len(question.wording) == 1 and question.wording[0].text.rstrip(".") == MATH:
        asked = [question.statements[0].term]
    wanted = [
        term
        for term in asked
        if term
        and term.op != "rel"
        and (has_op(term, *CHANCE_OPS) or is_of_listed_sets(term, question.scope))
    ]
    return wanted if len(wanted) == len(asked) else []


def _asked_in(sentence: Sentence) -> Iterator[Term | None]:
    for phrase in sentence.cued("asks-value"):
        yield from (statement.term for statement in phrase.statements("asked"))
    for phrase in sentence.cued("asks-chance"):
        yield (event := phrase.statements("asked")[0].term) and prob(event)
    for phrase in sentence.cued("asks-comparison"):
        variable, value = phrase.term("asked"), phrase.term("value")
        yield variable and value and prob(rel(variable, sign_in(phrase.found), value))
    for phrase in sentence.cued("asks-moment"):
        named = [each.term for each in phrase.statements("asked")]
        terms = list(filter(None, named or [_the_variable(sentence)]))
        for moment in filter(None, (phrase.words("moment"), phrase.words("second"))):
            build = MOMENTS_IN_WORDS.get((moment, len(terms)))
            yield build(*terms) if build else None
    for phrase in sentence.cued("asks-count"):
        yield expect(TALLIES[phrase.words("side")])
    for phrase in sentence.cued("asks-diagnosis"):
        result = POSITIVE if phrase.words("result") == "positive" else complement(POSITIVE)
        yield prob(complement(ILL) if phrase.words("not") else ILL, result)
    # Words before the question may set a condition.
    for phrase in sentence.cued("asks-in-words"):
        if phrase.found.start() == 0:
            yield (event := event_in_words(phrase.words("event"))) and prob(event)


def _the_variable(sentence: Sentence) -> Term | None:
    problem = [each for each in sentence.frame.lineage() if each.tag in ASKING][-1]
    return sole_variable(sentence.scope) if is_about_one_variable(problem) else None


def _asked_before(question: Question) -> list[Term | None]:
    """ "What if n = 80?" asks again what the last part that asked anything did."""
    task = question.frame.parent
    parts = task.parent.children("task") if task and task.parent else []
    for earlier in reversed(parts[: parts.index(task)]) if task in parts else ():
        sentences = (each for part in earlier.children("statement") for each in part.sentences)
        if found := [term for sentence in sentences for term in _asked_in(sentence)]:
            return found
    return []


def _values(question: Question, reply: Sentence) -> Iterator[Claim]:
    for phrase in reply.cued("bare-value"):
        statements, asked = phrase.statements("values"), _asked(question)
        written = [(each.first, each.chain.sides[0].span) for each in statements]
        values = written or _plain_numbers(phrase)
        letter = _constant_asked(question)
        for value, span in values if letter and len(values) == 1 else ():
            if letter and value and not letters(value):
                yield from constant_claims(letter, value, span, question.scope)
        for wanted, (value, span) in (
            zip(asked, values, strict=True) if len(asked) == len(values) else ()
        ):
            if (
                value is not None
                and not has_op(value, *CHANCE_OPS)
                and (value.op == "set" or not letters(value) & letters(wanted))
            ):
                yield _value_claim(question, wanted, value, span, bool(phrase.words("about")))


def _plain_numbers(phrase: Phrase) -> list[tuple[Term | None, Span]]:
    found = re.finditer(NUMBER, phrase.sentence.text, re.IGNORECASE)
    return [(read_number(each[0]), phrase.sentence.span_of(*each.span())) for each in found]


def _constant_asked(question: Question) -> Term | None:
    asked = [term for sentence in question.wording for term in _asked_in(sentence)]
    return asked[0] if len(asked) == 1 and asked[0] and asked[0].op == "sym" else None


def _value_claim(question: Question, wanted: Term, value: Term, span: Span, rough: bool) -> Claim:
    approximate = rough or (value.op in ("num", "percent") and "." in to_latex(value))
    return from_setup(
        _RULE,
        span,
        _MESSAGE,
        question.scope,
        (wanted, value, *SAMPLE_SPACES),
        lambda context: Equal(wanted, value, context, approximate),
        latex=to_latex(rel(wanted, "=", value)),
    )


def _formula(question: Question, reply: Sentence) -> Iterator[Claim]:
    asked = [each for sentence in question.wording for each in sentence.cued("asks-formula")]
    facts = (fact.term.args for fact in question.scope.firm_facts("~"))
    variables = [about for about, said in facts if kind_of(said) in (Kind.DENSITY, Kind.CUMULATIVE)]
    formula = reply.statements[0].term if reply.text.rstrip(".") == MATH else None
    if (
        len(asked) == len(variables) == 1
        and formula is not None
        and formula.op not in ("rel", "and")
    ):
        argument = sym(variables[0].name.lower())
        kind = Kind.CUMULATIVE if asked[0].words("cumulative") else Kind.DENSITY
        if letters(formula) == {argument}:
            goal = partial(Describes, kind, variables[0], formula, argument)
            span = reply.statements[0].span
            yield from_setup(
                _RULE, span, _MESSAGE, question.scope, (formula,), goal, latex=reply.latex
            )
