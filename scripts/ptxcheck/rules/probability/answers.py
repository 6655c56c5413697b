"""A bare answer to a question about chance, re-derived from the exercise."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from ptxcheck.latex.write import to_latex
from ptxcheck.meaning.chance.known import firm_details
from ptxcheck.meaning.passage import Frame, Phrase, Sentence
from ptxcheck.meaning.questions import ASKING, Question, questions_in
from ptxcheck.model.chance import SAMPLE_SPACES, Kind
from ptxcheck.model.claim import Claim
from ptxcheck.model.forms.probability import Describes
from ptxcheck.model.goal import Equal
from ptxcheck.model.source import Span
from ptxcheck.model.term import CHANCE_OPS, Term, rel, sym
from ptxcheck.model.trees import has_op, letters
from ptxcheck.prose.cue import MATH
from ptxcheck.prose.numbers import NUMBER, read_number
from ptxcheck.rules.probability.asked import constant_asked, values_asked
from ptxcheck.rules.probability.claims import from_setup
from ptxcheck.rules.probability.densities import constant_claims
from ptxcheck.rules.probability.verdicts import independence_claim, is_concluded, pair_named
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
            yield from _yes_or_no(question, reply)
            for sentence in reply.sentences[:1]:
                if question.is_sincere:
                    yield from _formula(question, sentence)
                    yield from _values(question, sentence) if len(reply.sentences) == 1 else ()


def _yes_or_no(question: Question, reply: Frame) -> Iterator[Claim]:
    asked = [each for sentence in question.wording for each in sentence.cued("asks-independence")]
    questions = sum(sentence.text.endswith("?") for sentence in question.wording)
    if len(asked) != 1 or questions > 1 or asked[0].sentence.says("conditionally"):
        return
    if pair := pair_named(asked[0]):
        opening = [each for sentence in reply.sentences[:1] for each in sentence.cued("yes-or-no")]
        said = (
            each for sentence in reply.sentences for each in sentence.cued("they-are-independent")
        )
        for phrase in opening or filter(is_concluded, said):
            yield independence_claim(phrase, pair, not phrase.words("yes"), question.scope)


def _values(question: Question, reply: Sentence) -> Iterator[Claim]:
    for phrase in reply.cued("bare-value"):
        written = [(each.first, each.chain.sides[0].span) for each in phrase.statements("values")]
        values, asked = written or _plain_numbers(phrase), values_asked(question)
        if len(values) == 1 and (letter := constant_asked(question)):
            ((value, span),) = values
            if value and not letters(value):
                yield from constant_claims(letter, value, span, question.scope)
        elif len(values) == len(asked):
            for wanted, (value, span) in zip(asked, values, strict=True):
                if value and _is_a_result(value, wanted):
                    yield _value_claim(question, wanted, value, span, bool(phrase.words("about")))


def _is_a_result(value: Term, wanted: Term) -> bool:
    """It does not just put the question in other terms."""
    is_in_own_terms = value.op == "set" or letters(value).isdisjoint(letters(wanted))
    return is_in_own_terms and not has_op(value, *CHANCE_OPS)


def _plain_numbers(phrase: Phrase) -> list[tuple[Term | None, Span]]:
    found = re.finditer(NUMBER, phrase.sentence.text, re.IGNORECASE)
    return [(read_number(each[0]), phrase.sentence.span_of(*each.span())) for each in found]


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
    formula = reply.statements[0].term if reply.text.rstrip(".") == MATH else None
    if formula is None or formula.op in ("rel", "and"):
        return
    asked = [each for sentence in question.wording for each in sentence.cued("asks-formula")]
    scope = question.scope
    variables = [*firm_details(scope, Kind.DENSITY), *firm_details(scope, Kind.CUMULATIVE)]
    if len(asked) != 1 or len(variables) != 1:
        return
    argument = sym(variables[0].name.lower())
    kind = Kind.CUMULATIVE if asked[0].words("cumulative") else Kind.DENSITY
    if letters(formula) == {argument}:
        goal, span = (
            partial(Describes, kind, variables[0], formula, argument),
            reply.statements[0].span,
        )
        yield from_setup(_RULE, span, _MESSAGE, scope, (formula,), goal, latex=reply.latex)
