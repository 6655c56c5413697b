"""A number put into a formula that is not the one that the question gives."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Frame, Link, Role, Sentence
from ptxcheck.meaning.questions import Question
from ptxcheck.model.claim import Claim
from ptxcheck.model.formula import Side
from ptxcheck.model.term import ZERO
from ptxcheck.model.trees import differences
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
    r"""The numbers that a solution puts into a formula are the question's.

    It is wrong if all are but one, which comes from nowhere, and one of the question's goes unused.
    So is an opening number that is one digit off the given that goes unused.

    Wrong:
        <example><statement><p>A box is 3 by 5 by 8. What is its volume?</p></statement>
        <solution><p><m>V = abc = 3 \cdot 5 \cdot 14 = 210</m></p></solution></example>

    Right:
        <example><statement><p>A box is 3 by 5 by 8. What is its volume?</p></statement>
        <solution><p><m>V = abc = 3 \cdot 5 \cdot 8 = 120</m></p></solution></example>
    """
    for reply in question.replies if question.is_sincere else ():
        yield from _misread(question, reply)
        for sentence in reply.sentences:
            for link in (link for each in sentence.statements for link in each.links):
                if len(values := _values_put_in(link)) > 1:
                    yield from _strangers(question, reply, sentence, link, values)


def _misread(question: Question, reply: Frame) -> Iterator[Claim]:
    """The solution sets out from a number that is one digit off a given which it never uses."""
    quoted = (side.term for sentence in question.wording for side in quoted_in(sentence))
    givens = {value for value in map(magnitude, quoted) if value}
    if all(len(digits_of(value)) == 1 for value in givens):
        return
    unused = givens - _with_complements(reply.sentences)
    if len(unused) != 1 or any(frame.table for frame in reply.frames()):
        return
    (meant,) = unused
    problem = reply.setting.sentences
    for sentence in reply.sentences:
        known = _with_complements(problem[: problem.index(sentence)])
        for side in _starting_points(sentence):
            for value in sorted(magnitudes_in(side.term or ZERO) - known - {0}):
                if is_misprint(meant, value) and not is_made_from(value, meant, known):
                    yield _claim(side, meant, value)
                    return
        if any(statement.links for statement in sentence.statements):
            return


def _with_complements(sentences: list[Sentence]) -> set[Fraction]:
    """To give or use a share of 0.03 is also to give or use 0.97."""
    numbers = numbers_in(sentences)
    return numbers | {1 - number for number in numbers if 0 < number < 1}


def _starting_points(sentence: Sentence) -> list[Side]:
    """What it quotes, and the sides of its first equation, before anything is worked out."""
    first = next((each for each in sentence.statements if each.links), None)
    if first is None:
        return quoted_in(sentence)
    is_a_value = is_letter(first.first or ZERO) and magnitude(first.last) is not None
    is_worked_out = first.roles[0] == Role.CLAIM or is_a_value
    return list(first.chain.sides[: 1 if is_worked_out else 2])


def _claim(side: Side, meant: Fraction, value: Fraction) -> Claim:
    message = f"the question gives {digits_of(meant)}, and nothing gives {digits_of(value)}"
    return Claim("substituted", side.span, message, latex=side.latex)


def _values_put_in(link: Link) -> set[Fraction]:
    """None, unless the step does nothing but put numbers for letters."""
    if link.left.term is None or link.right.term is None or link.relation.symbol != "=":
        return set()
    if link.right.term.op == "tuple":
        return set()
    changes = list(differences(link.left.term, link.right.term))
    values = [
        value for old, new in changes if is_letter(old) and (value := magnitude(new)) is not None
    ]
    return set(values) if len(values) == len(changes) else set()


def _kind(value: Fraction) -> str:
    return "whole" if value.denominator == 1 else "rate" if value < 1 else "measure"


def _strangers(
    question: Question, reply: Frame, sentence: Sentence, link: Link, values: set[Fraction]
) -> Iterator[Claim]:
    problem = sentence.frame.setting.sentences
    numbers = numbers_in(question.wording)
    # Of 4% only the 0.04 is there to be used.
    givens = {number for number in numbers if number / 100 not in numbers}
    mentioned = {magnitude(side.term) for side in quoted_in(sentence)}
    strangers = values - _with_complements(problem[: problem.index(sentence)]) - mentioned - {0, 1}
    unused = givens - _with_complements(reply.sentences)
    if len(strangers) != 1 or len(unused) != 1 or not values - strangers <= givens:
        return
    (stranger,), (meant,) = strangers, unused
    # A constant or a value from a table, such as 9.8 or 1.96, is no copy of a count or a rate.
    is_alike = _kind(stranger) == _kind(meant)
    if is_alike and not is_made_from(stranger, meant, givens):
        yield _claim(link.right, meant, stranger)
