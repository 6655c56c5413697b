"""A solution that works on a slightly different expression from the one it was given."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Frame, Role, Statement
from ptxcheck.meaning.questions import Question
from ptxcheck.model.claim import Claim, guess
from ptxcheck.model.formula import Side
from ptxcheck.model.goal import Equal
from ptxcheck.prose.cue import MATH
from ptxcheck.rules.questions import question_rule
from ptxcheck.rules.routes import distinct
from ptxcheck.rules.tasks.asked import expressions_asked
from ptxcheck.rules.tasks.claims import equality_claim
from ptxcheck.rules.tasks.copying.formulas import is_miscopied

# The last sides of a reply, any of which may be the true result.
_RESULTS_TRIED = 4
# Room for a unit and a full stop.
_CLOSING_WORDS = 3


@question_rule("other-problem")
def other_problem(question: Question) -> Iterator[Claim]:
    r"""A solution starts from the expression that the question states.

    It is wrong if its working opens with the same expression but for a number or a sign, and it
    never comes back to the one that was asked.

    Wrong:
        <example><statement><p>Expand <m>(x + 5)(x - 2)</m>.</p></statement>
        <solution><p><m>(x + 5)(x + 2) = x^2 + 7x + 10</m></p></solution></example>

    Right:
        <example><statement><p>Expand <m>(x + 5)(x + 2)</m>.</p></statement>
        <solution><p><m>(x + 5)(x + 2) = x^2 + 7x + 10</m></p></solution></example>
    """
    expressions = expressions_asked(question) if question.replies else []
    asked = expressions[0] if len(expressions) == 1 else None
    if asked is None or asked.term is None or is_letter(asked.term):
        return
    for reply in question.replies:
        workings = [s for s in reply.statements if s.roles and s.roles[0] != Role.DEFINITION]
        if any(each.first == asked.term for each in workings) or _breaks_off(reply):
            continue
        near = (s for s in workings if s.first and is_miscopied(asked.term, s.first))
        if (working := next(near, None)) is not None:
            yield _claim(question, asked, working, reply)


def _breaks_off(reply: Frame) -> bool:
    """It ends in words, which may say how to get from the side work to the result."""
    return len(reply.text.rpartition(MATH)[2].split()) > _CLOSING_WORDS


def _claim(question: Question, asked: Side, working: Statement, reply: Frame) -> Claim:
    message = "the solution starts from a different expression than the question"
    claim = equality_claim(
        "other-problem", message, question.scope, (asked, working.chain.sides[0])
    )
    results = [s.last for s in reply.statements[-_RESULTS_TRIED:] if s.last != asked.term]
    excuses = (guess(Equal(asked.term, result)) for result in results if asked.term and result)
    return replace(claim, routes=distinct((*claim.routes, *excuses)))
