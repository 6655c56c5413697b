"""The rule for stated results."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.passage import Frame, Sentence, Voice
from ptxcheck.meaning.stance.assertion import is_asserted
from ptxcheck.model.claim import Claim
from ptxcheck.rules.registry import frame_rule
from ptxcheck.rules.results.claims import ANSWERS, underived
from ptxcheck.rules.results.formulas import in_formulas
from ptxcheck.rules.results.numbers import in_cells, in_words


@frame_rule("result")
def result(frame: Frame) -> Iterator[Claim]:
    r"""A stated result follows from the values given, or else it is reported as unchecked.

    Results are answers, concluded values, new numbers in the words of a solution, the computed
    cells of a table, the conclusion of a test, and a program's output in a solution.

    Wrong:
        <p>Let <m>w = 5</m> and <m>P = 4w + 2</m>. Hence <m>P = 24</m>.</p>

    Right:
        <p>Let <m>w = 5</m> and <m>P = 4w + 2</m>. Hence <m>P = 22</m>.</p>
    """
    if frame.table and frame.voice is Voice.AUTHOR:
        yield from in_cells(frame.table)
    if frame.tag == "pre" and frame.within(ANSWERS):
        yield underived(frame.block.span, r"\text{the program's output}")
    if frame.within({"tabular", "title", "caption", "hint"}):
        return
    for sentence in (item for item in frame.items if isinstance(item, Sentence)):
        if is_asserted(sentence):
            yield from in_formulas(sentence)
            yield from in_words(sentence)
