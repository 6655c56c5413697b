"""A bare answer to a question about chance, re-derived from the exercise."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ptxcheck.latex.write import to_latex
from ptxcheck.meaning.passage import Frame, Phrase, Sentence
from ptxcheck.meaning.questions import ASKING, Question, questions_in
from ptxcheck.meaning.scope import Scope
from ptxcheck.model.chance import ILL, POSITIVE, SAMPLE_SPACES, complement, prob
from ptxcheck.model.claim import Claim
from ptxcheck.model.goal import Equal
from ptxcheck.model.source import Span
from ptxcheck.model.term import CHANCE_OPS, Term, rel
from ptxcheck.model.trees import has_op, letters
from ptxcheck.prose.cue import MATH
from ptxcheck.prose.numbers import NUMBER, read_number
from ptxcheck.rules.probability.claims import from_setup
from ptxcheck.rules.probability.finite_set import is_of_listed_sets
from ptxcheck.rules.probability.verdicts import independence_claim, is_concluded, pair_named
from ptxcheck.rules.registry import frame_rule

_RULE = "chance-answer"
_MESSAGE = "this is not what the exercise's set-up gives"


@frame_rule(_RULE, ASKING)
def chance_answer(frame: Frame) -> Iterator[Claim]:
    r"""An answer with no working is the probability, moment or set that was asked for.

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
            if question.is_sincere and len(reply.sentences) == 1:
                yield from _values(question, reply.sentences[0])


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
        values, asked = written or _plain_numbers(phrase), _values_asked(question)
        if len(values) == len(asked):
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


def _values_asked(question: Question) -> list[Term]:
    """What the question wants, in order. Empty if any of that is not understood."""
    asked: list[Term | None] = []
    for sentence in question.wording:
        found = list(_asked_in(sentence))
        found += _asked_before(question) if sentence.says("asks-again") else []
        asked += found or ([None] if sentence.says("asks-anything") else [])
    if len(question.wording) == 1 and question.wording[0].text.rstrip(".") == MATH:
        asked = [question.statements[0].term]
    wanted = [term for term in asked if term and _has_a_value(term, question.scope)]
    return wanted if len(wanted) == len(asked) else []


def _has_a_value(term: Term, scope: Scope) -> bool:
    return term.op != "rel" and (has_op(term, *CHANCE_OPS) or is_of_listed_sets(term, scope))


def _asked_in(sentence: Sentence) -> Iterator[Term | None]:
    for phrase in sentence.cued("asks-value"):
        yield from (statement.term for statement in phrase.statements("asked"))
    for phrase in sentence.cued("asks-chance"):
        yield (event := phrase.statements("asked")[0].term) and prob(event)
    for phrase in sentence.cued("asks-diagnosis"):
        result = POSITIVE if phrase.words("result") == "positive" else complement(POSITIVE)
        yield prob(complement(ILL) if phrase.words("not") else ILL, result)


def _asked_before(question: Question) -> list[Term | None]:
    """A part such as "What if n = 80?" asks again what the last part that asked anything did."""
    task = question.frame.parent
    parts = task.parent.children("task") if task and task.parent else []
    for earlier in reversed(parts[: parts.index(task)]) if task in parts else ():
        sentences = (each for part in earlier.children("statement") for each in part.sentences)
        if found := [term for sentence in sentences for term in _asked_in(sentence)]:
            return found
    return []
