"""The answer to a task of calculus, re-derived from the question."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ptxcheck.meaning.passage import Frame
from ptxcheck.meaning.questions import ASKING
from ptxcheck.model.claim import Claim
from ptxcheck.rules.calculus.questions import derivatives, measures, series, tangents
from ptxcheck.rules.calculus.questions.task import RULE, Task, tasks_in
from ptxcheck.rules.registry import frame_rule

# The cue that sets a task, the cue of its variants that are not understood, and its check.
_CHECKS: tuple[tuple[str, str, Callable[[Task], Iterator[Claim]]], ...] = (
    ("", "other-derivative", derivatives.derivative_asked),
    ("antidifferentiate", "", derivatives.antiderivative),
    ("tangent-line", "other-tangent", tangents.lines),
    ("", "approximating", measures.exact_measure),
    ("", "", measures.riemann_sum),
    ("taylor", "other-series", series.taylor),
    ("partial-sum", "", series.partial_sums),
    ("first-terms", "", series.first_terms),
    ("", "", series.value_or_divergence),
)


@frame_rule(RULE, ASKING | {"p"})
def calculus_answer(frame: Frame) -> Iterator[Claim]:
    r"""The answer to a task of calculus is what the question leads to.

    The task may be a derivative, antiderivative, tangent line, area, length, volume, average,
    Riemann sum, Taylor polynomial or partial sum, or the value of an integral, limit or sum.
    It may stand in the introduction of a group.

    Wrong:
        <exercise><statement><p>Differentiate <m>y = x \sin(4x)</m>.</p></statement>
        <answer><p><m>\sin(4x) + x \cos(4x)</m></p></answer></exercise>

    Right:
        <exercise><statement><p>Differentiate <m>y = x \sin(4x)</m>.</p></statement>
        <answer><p><m>\sin(4x) + 4x \cos(4x)</m></p></answer></exercise>
    """
    for task in tasks_in(frame):
        for cue, variant, check in _CHECKS:
            if (not cue or task.says(cue)) and not (variant and task.says(variant)):
                yield from check(task)
