"""The letter that a task says to solve for."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.questions import Question
from ptxcheck.model.claim import Claim
from ptxcheck.model.text import show
from ptxcheck.model.trees import letters
from ptxcheck.rules.questions import question_rule
from ptxcheck.rules.solving.reading.posed import posed_by


@question_rule("absent-unknown")
def absent_unknown(question: Question) -> Iterator[Claim]:
    r"""The letter to solve for occurs in the equation.

    Wrong:
        <exercise><statement><p>Solve for <m>t</m> in <m>5y + 1 = 16</m>.</p></statement></exercise>

    Right:
        <exercise><statement><p>Solve for <m>t</m> in <m>5t + 1 = 16</m>.</p></statement></exercise>
    """
    posed = posed_by(question)
    if posed is None or posed.unknown is None or len(question.wording) > 2:
        return
    (line,) = posed.lines
    found = letters(line.closing)
    is_explained = any(question.scope.firm_definitions(each) for each in found)
    if posed.unknown not in found and not is_explained:
        message = f"the task is to solve for {show(posed.unknown)}, which does not occur here"
        yield Claim("absent-unknown", line.first.span, message, latex=line.first.latex)
