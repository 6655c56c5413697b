"""A closing sentence that reports another number than the one just worked out."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from ptxcheck.meaning.names import is_name
from ptxcheck.meaning.passage import REPLIES, Sentence, Statement, Voice
from ptxcheck.meaning.roles import EQUALITIES
from ptxcheck.model.claim import Basis, Claim, Route
from ptxcheck.model.formula import Side
from ptxcheck.model.goal import Equal
from ptxcheck.model.term import Term, num
from ptxcheck.model.trees import exact_value, has_op, subterms
from ptxcheck.rules.registry import sentence_rule
from ptxcheck.rules.tasks.replies import values_in

# Factors between everyday units, other than powers of ten.
_CONVERSIONS = (7, 12, 24, 60, 365, 3600, 5280)
_POWERS_OF_TEN = tuple(Fraction(10) ** exponent for exponent in (-9, -6, -3, -2, 0, 2, 3, 6, 9))
_PLACES = tuple(Fraction(10) ** exponent for exponent in range(9, -10, -1))
# A time is often reported as a date.
_YEARS = range(1800, 2200)


@sentence_rule("requoted")
def requoted(sentence: Sentence) -> Iterator[Claim]:
    r"""The sentence that closes a solution reports the number that was worked out.

    It may round the number, change its unit, or combine it with one from the problem.

    Wrong:
        <example><statement><p>How far does the train go?</p></statement>
        <solution><p><me>d = 85 \cdot 3 = 255</me> It goes <m>225</m> km.</p></solution></example>

    Right:
        <example><statement><p>How far does the train go?</p></statement>
        <solution><p><me>d = 85 \cdot 3 = 255</me> It goes <m>255</m> km.</p></solution></example>
    """
    if not _only_reports(sentence):
        return
    problem = sentence.frame.setting.sentences
    place = problem.index(sentence)
    part = sentence.frame.within(REPLIES | {"li"}) or sentence.frame.setting
    if (
        place
        and problem[place - 1] in part.sentences
        and (worked := _worked_out(problem[place - 1]))
    ):
        closing = part.sentences[part.sentences.index(sentence) :]
        yield from _reported(worked, problem[:place], closing)


def _number(term: Term | None) -> Fraction | None:
    """The size of a numeral, with or without a unit."""
    if term is not None and term.op == "mul" and all(has_op(f, "unit") for f in term.args[1:]):
        term = term.args[0]
    value = None if term is None else exact_value(term)
    return None if value is None else abs(value)


def _worked_out(sentence: Sentence) -> Side | None:
    """The number in which a chain, or the last of several rows, ends the sentence."""
    if not sentence.statements:
        return None
    last = sentence.statements[-1]
    rows = sum(each.math is last.math and bool(each.links) for each in sentence.statements)
    if not (_equates(last) and (rows > 1 or len(last.links) > 1)) or len(last.after.split()) > 3:
        return None
    side = last.chain.sides[0 if last.last and is_name(last.last) else -1]
    return side if _number(side.term) and _number(last.first) != _number(last.last) else None


def _equates(statement: Statement) -> bool:
    relations = statement.chain.relations
    return bool(relations) and all(r.symbol in EQUALITIES and not r.mark for r in relations)


def _only_reports(sentence: Sentence) -> bool:
    if sentence.voice != Voice.AUTHOR or sentence.says("going-on"):
        return False
    plain = (s.term and not s.links and s.term.op != "tuple" for s in sentence.statements)
    return sentence.says("reporting") and all(plain)


def _quoted(sentence: Sentence) -> list[Side]:
    return [side for phrase in sentence.cued("numeral") for side in values_in(phrase, "value")]


def _numbers(sentences: list[Sentence]) -> set[Fraction]:
    sides = [side for each in sentences for s in each.statements for side in s.chain.sides]
    sides += [side for each in sentences for side in _quoted(each)]
    parts = (part for side in sides if side.term for part in subterms(side.term))
    return {value for value in map(_number, parts) if value is not None}


def _reported(worked: Side, earlier: list[Sentence], closing: list[Sentence]) -> Iterator[Claim]:
    result, known = _number(worked.term), _numbers(earlier)
    sides = (side for side in _quoted(closing[0]) if not side.latex.isalpha())
    quoted = {value: side for side in sides if (value := _number(side.term))}
    new = [value for value in quoted if value not in known]
    if result in quoted:
        yield _claim(worked, result, quoted[result], result)
    elif result and len(new) == 1 and result not in _numbers(closing):
        givens = _numbers([each for each in earlier if not each.frame.within(REPLIES)])
        if not _is_made_from(new[0], result, givens):
            yield _claim(worked, result, quoted[new[0]], new[0])


def _claim(worked: Side, result: Fraction, side: Side, value: Fraction) -> Claim:
    return Claim(
        "requoted",
        side.span,
        "this is not the number that was just worked out",
        (Route(Equal(num(result), num(value), repair=False), Basis.PREVIOUS),),
        latex=f"{worked.latex} = {side.latex}",
        against=worked.span,
    )


def _is_made_from(value: Fraction, result: Fraction, givens: set[Fraction]) -> bool:
    """An author may get it from the result without showing a step."""
    made = [result * scale for scale in _POWERS_OF_TEN] + [1 - result, 100 - result]
    made += [each for factor in _CONVERSIONS for each in (result * factor, result / factor)]
    for given in givens - {0}:
        made += [result + given, abs(result - given), result * given, result / given]
    last_place = next((unit for unit in _PLACES if value % unit == 0), _PLACES[-1])
    is_rounded = abs(value - result) < min(last_place, value / 10)
    is_year = value.denominator == 1 and int(value) in _YEARS
    return (
        is_rounded
        or is_year
        or any(abs(value - each) < min(last_place, Fraction(1)) for each in made)
    )
