"""A value that is quoted as another than the one that was given or worked out."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.names import is_name
from ptxcheck.meaning.numbers import numbers_in
from ptxcheck.meaning.passage import EXAMPLES, REPLIES, Sentence, Voice
from ptxcheck.model.claim import Basis, Claim, Route
from ptxcheck.model.formula import Side
from ptxcheck.model.goal import Equal
from ptxcheck.model.term import ZERO, num
from ptxcheck.model.text import show
from ptxcheck.model.trees import has_op
from ptxcheck.rules.registry import sentence_rule
from ptxcheck.rules.tasks.copies import is_made_from, is_misprint, magnitude, quoted_in
from ptxcheck.rules.tasks.named_values import named_again
from ptxcheck.rules.tasks.replies import comparison, equates


@sentence_rule("requoted")
def requoted(sentence: Sentence) -> Iterator[Claim]:
    r"""A value that comes up again is the one that was given or worked out.

    The sentence that closes a solution is wrong if its number is a digit off, unless it rounds it,
    changes its unit, or combines it with one from the problem. A name keeps its value where that
    is recalled or put into a formula, and an integral or a sum comes to the value given for it.

    Wrong:
        <example><statement><p>How far does the train go?</p></statement>
        <solution><p><me>d = 85 \cdot 3 = 255</me> It goes <m>225</m> km.</p></solution></example>

    Right:
        <example><statement><p>How far does the train go?</p></statement>
        <solution><p><me>d = 85 \cdot 3 = 255</me> It goes <m>255</m> km.</p></solution></example>
    """
    yield from named_again(sentence)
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
    # In "0.628, or 62.5%" the percentage does not vouch for the decimal.
    is_echoed = result in quoted and not has_op(quoted[result].term or ZERO, "percent")
    values = (not is_echoed and quoted.keys() - numbers_in(earlier)) or {result} & quoted.keys()
    if not result or len(values) != 1 or not (value := values.pop()):
        return
    givens = numbers_in(each for each in earlier if not each.frame.within(REPLIES))
    is_changed = is_misprint(result, value, givens) and (
        result in quoted or result not in numbers_in(closing)
    )
    # A long decimal close to the result is left over from an earlier draft.
    is_long = all(each.denominator > 1 and (each * 10).denominator > 1 for each in (result, value))
    is_stale = (
        is_long and abs(value - result) < result / 10 and not is_made_from(value, result, givens)
    )
    # Beside a test's statistic stands its critical value, which may well be close to it.
    if value != result and closing[0].says("testing") and not is_changed:
        return
    if value == result or is_changed or (is_stale and value not in numbers_in(closing[1:])):
        old, new = (num(f"{float(each):f}".rstrip("0").rstrip(".")) for each in (result, value))
        route = Route(Equal(old, new, repair=False), Basis.PREVIOUS)
        # "A loss of 8" may report -8, but only the size has been compared.
        signs = {show(side.term or ZERO).startswith("-") for side in (worked, quoted[value])}
        route = route.in_part() if len(signs) > 1 else route
        message = "this is not the number that was just worked out"
        yield comparison("requoted", message, worked, quoted[value], [route])
