"""A number put into a formula that is not the one that the question gives."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.questions import Question
from ptxcheck.model.claim import Claim
from ptxcheck.model.term import Term
from ptxcheck.rules.questions import question_rule
from ptxcheck.rules.tasks.copying.numbers import (
    digits_of,
    is_made_from,
    is_misprint,
    magnitude,
    magnitudes_in,
    numbers_in,
    quoted_in,
)


@question_rule("substituted")
def substituted(question: Question) -> Iterator[Claim]:
    r"""The matrix or distribution that a solution sets up has the question's numbers.

    It is wrong if one of its numbers comes from nowhere, and is a digit off the only number of the
    question that goes unused.

    Wrong:
        <example><statement><p>Each of 40 seeds sprouts with probability 0.85.</p></statement>
        <solution><p>The count is <m>\operatorname{Bin}(40, 0.65)</m>.</p></solution></example>

    Right:
        <example><statement><p>Each of 40 seeds sprouts with probability 0.85.</p></statement>
        <solution><p>The count is <m>\operatorname{Bin}(40, 0.85)</m>.</p></solution></example>
    """
    for reply in question.replies if question.is_sincere else ():
        side = reply.statements[0].chain.sides[-1] if reply.statements else None
        if side is None or side.term is None or not _is_a_model(side.term):
            continue
        quoted = (each.term for sentence in question.wording for each in quoted_in(sentence))
        unused = set(filter(None, map(magnitude, quoted))) - _with_complements(reply.sentences)
        if len(unused) != 1:
            continue
        (meant,), problem = unused, reply.setting.sentences
        known = _with_complements(problem[: problem.index(reply.sentences[0])])
        for value in sorted(magnitudes_in(side.term) - known - {0}):
            if is_misprint(meant, value) and not is_made_from(value, meant, known):
                given, used = digits_of(meant), digits_of(value)
                message = f"the question gives {given}, and nothing gives {used}"
                yield Claim("substituted", side.span, message, latex=side.latex)
                break


def _is_a_model(term: Term) -> bool:
    return term.op == "matrix" or (term.op == "call" and term.args[0].op == "word")


def _with_complements(sentences: list[Sentence]) -> set[Fraction]:
    """To give or use a share of 0.03 is also to give or use 0.97."""
    numbers = numbers_in(sentences)
    return numbers | {1 - number for number in numbers if 0 < number < 1}
