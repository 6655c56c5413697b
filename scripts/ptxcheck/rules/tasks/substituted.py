"""A number put into a formula that is not the one that the question gives."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Frame, Link, Sentence
from ptxcheck.meaning.questions import ASKING, Question, questions_in
from ptxcheck.model.claim import Claim
from ptxcheck.model.trees import differences
from ptxcheck.rules.registry import frame_rule
from ptxcheck.rules.tasks.numbers import is_made_from, magnitude, numbers_in, quoted_in


@frame_rule("substituted", ASKING)
def substituted(frame: Frame) -> Iterator[Claim]:
    r"""The numbers that a solution puts into a formula are the question's.

    It is wrong if all are but one, which comes from nowhere, and one of the question's goes unused.

    Wrong:
        <example><statement><p>A box is 3 by 5 by 8. What is its volume?</p></statement>
        <solution><p><m>V = abc = 3 \cdot 5 \cdot 14 = 210</m></p></solution></example>

    Right:
        <example><statement><p>A box is 3 by 5 by 8. What is its volume?</p></statement>
        <solution><p><m>V = abc = 3 \cdot 5 \cdot 8 = 120</m></p></solution></example>
    """
    for question in questions_in(frame):
        for reply in question.replies if question.is_sincere else ():
            for sentence in reply.sentences:
                for link in (link for each in sentence.statements for link in each.links):
                    if len(values := _values_put_in(link)) > 1:
                        yield from _strangers(question, reply, sentence, link, values)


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


def _strangers(
    question: Question, reply: Frame, sentence: Sentence, link: Link, values: set[Fraction]
) -> Iterator[Claim]:
    problem = sentence.frame.setting.sentences
    numbers = numbers_in(question.wording)
    # Of 4% only the 0.04 is there to be used.
    givens = {number for number in numbers if number / 100 not in numbers}
    mentioned = {magnitude(side.term) for side in quoted_in(sentence)}
    strangers = values - numbers_in(problem[: problem.index(sentence)]) - mentioned - {0, 1}
    unused = givens - numbers_in(reply.sentences)
    if len(strangers) != 1 or len(unused) != 1 or not values - strangers <= givens:
        return
    (stranger,), (meant,) = strangers, unused
    if not is_made_from(stranger, meant, givens):
        message = f"the question gives {float(meant):g}, and nothing gives {float(stranger):g}"
        yield Claim("substituted", link.right.span, message, latex=link.right.latex)
