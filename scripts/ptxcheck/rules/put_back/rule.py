"""The rule that puts answers back."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.passage import Frame
from ptxcheck.model.claim import Claim
from ptxcheck.rules.put_back.answers import in_questions
from ptxcheck.rules.put_back.columns import in_columns
from ptxcheck.rules.put_back.estimates import as_solutions
from ptxcheck.rules.put_back.points import on_curves
from ptxcheck.rules.put_back.values import as_matrices, in_systems
from ptxcheck.rules.registry import frame_rule


@frame_rule("put-back")
def put_back(frame: Frame) -> Iterator[Claim]:
    r"""An answer fits its question, a point its curve, and a table's entry its heading.

    No words are read, so it works in any language. A misfit is wrong only where most others that
    are worded alike do fit, or where the values satisfy the rest of the system.

    Wrong:
        <exercise><statement><p>Résoudre. <ol><li><m>2x = 6</m></li><li><m>x + 4 = 9</m></li>
        <li><m>3x - 1 = 5</m></li></ol></p></statement>
        <answer><p><ol><li><m>3</m></li><li><m>5</m></li><li><m>4</m></li></ol></p></answer>
        </exercise>

    Right:
        <exercise><statement><p>Résoudre. <ol><li><m>2x = 6</m></li><li><m>x + 4 = 9</m></li>
        <li><m>3x - 1 = 5</m></li></ol></p></statement>
        <answer><p><ol><li><m>3</m></li><li><m>5</m></li><li><m>2</m></li></ol></p></answer>
        </exercise>
    """
    claims = [*in_columns(frame.table)] if frame.table else []
    if frame.parent is None:
        claims += [*in_questions(frame), *on_curves(frame), *in_systems(frame), *as_matrices(frame)]
        claims += as_solutions(frame)
    return (claim.tentative() for claim in claims)
