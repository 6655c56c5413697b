"""What every stated result starts as."""

from __future__ import annotations

from ptxcheck.meaning.numbers import numbers_before
from ptxcheck.meaning.passage import Sentence
from ptxcheck.model.claim import Claim
from ptxcheck.model.source import Span

ANSWERS = frozenset(["answer", "solution"])


def underived(span: Span, latex: str) -> Claim:
    return Claim("result", span, "", obstacle="not-derived", latex=latex, is_last_resort=True)


def closes_a_lesson(sentence: Sentence, place: Span) -> bool:
    """It ends a paragraph that has had numbers to work on before `place`, and sets no problem."""
    setting = sentence.frame.setting
    is_last = setting.is_a_lesson and sentence is setting.sentences[-1]
    return is_last and bool(numbers_before(setting, place))
