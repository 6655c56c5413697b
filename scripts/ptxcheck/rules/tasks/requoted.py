"""A closing sentence that reports another number than the one just worked out."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.names import is_name
from ptxcheck.meaning.passage import EXAMPLES, REPLIES, Sentence, Voice
from ptxcheck.model.claim import Basis, Claim, Route
from ptxcheck.model.formula import Side
from ptxcheck.model.goal import Equal
from ptxcheck.model.term import num
from ptxcheck.rules.registry import sentence_rule
from ptxcheck.rules.tasks.copies import is_misprint, magnitude, numbers_in, quoted_in
from ptxcheck.rules.tasks.replies import comparison, equates


@sentence_rule("requoted")
def requoted(sentence: Sentence) -> Iterator[Claim]:
    r"""The sentence that closes a solution reports the number that was worked out.

    It is wrong if it is a digit off, unless it rounds the number, changes its unit, or combines it
    with one from the problem.

    Wrong:
        <example><statement><p>How far does the train go?</p></statement>
        <solution><p><me>d = 85 \cdot 3 = 255</me> It goes <m>225</m> km.</p></solution></example>

    Right:
        <example><statement><p>How far does the train go?</p></statement>
        <solution><p><me>d = 85 \cdot 3 = 255</me> It goes <m>255</m> km.</p></solution></example>
    """
    part = sentence.frame.within(REPLIES | EXAMPLES | {"li"}) or sentence.frame.setting
    is_last = part.within(REPLIES) is not None and part.sentences[-1] is sentence
    if not ((is_last or sentence.says("reporting")) and _only_quotes(sentence)):
        return
    place = part.sentences.index(sentence)
    working = [each for each in part.sentences[:place] if not each.says("checking-back")]
    if working and (worked := _worked_out(working[-1])):
        problem = sentence.frame.setting.sentences
        earlier = problem[: problem.index(sentence)]
        yield from _reported(worked, earlier, part.sentences[place:])


def _worked_out(sentence: Sentence) -> Side | None:
    """The side in which a chain, or the last of several rows, ends the sentence."""
    if not sentence.statements:
        return None
    last = sentence.statements[-1]
    rows = sum(each.math is last.math and bool(each.links) for each in sentence.statements)
    if not (equates(last) and (rows > 1 or len(last.links) > 1)) or len(last.after.split()) > 3:
        return None
    if len(sentence.statements) > 1 and sentence.statements[-2].first == last.first:
        # It is one of several roots.
        return None
    side = last.chain.sides[0 if last.last and is_name(last.last) else -1]
    return side if magnitude(last.first) != magnitude(last.last) else None


def _only_quotes(sentence: Sentence) -> bool:
    plain = (s.term and not s.links and s.term.op != "tuple" for s in sentence.statements)
    return sentence.voice == Voice.AUTHOR and all(plain) and not sentence.says("going-on")


def _reported(worked: Side, earlier: list[Sentence], closing: list[Sentence]) -> Iterator[Claim]:
    result = magnitude(worked.term)
    sides = (side for side in quoted_in(closing[0]) if not side.latex.isalpha())
    quoted = {value: side for side in sides if (value := magnitude(side.term))}
    values = {result} if result in quoted else quoted.keys() - numbers_in(earlier)
    if not result or len(values) != 1 or not (value := values.pop()):
        return
    givens = numbers_in(each for each in earlier if not each.frame.within(REPLIES))
    if value == result or (
        is_misprint(result, value, givens) and result not in numbers_in(closing)
    ):
        old, new = (num(f"{float(each):f}".rstrip("0").rstrip(".")) for each in (result, value))
        route = Route(Equal(old, new, repair=False), Basis.PREVIOUS)
        message = "this is not the number that was just worked out"
        yield comparison("requoted", message, worked, quoted[value], [route])
