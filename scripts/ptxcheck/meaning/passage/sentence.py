"""A sentence with its formulas, and the turns of phrase that are found in it."""

from __future__ import annotations

import re
from bisect import bisect_right
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ptxcheck.meaning.passage.statement import Statement
from ptxcheck.meaning.scope import Scope
from ptxcheck.model.record import record
from ptxcheck.model.source import SourceText, Span
from ptxcheck.model.term import Term
from ptxcheck.prose.cue import MATH, Matches, matches_in
from ptxcheck.prose.numbers import NUMBER, read_number

if TYPE_CHECKING:
    from ptxcheck.meaning.passage.frame import Frame

_ITEM = re.compile(f"{MATH}|{NUMBER}", re.IGNORECASE)
# Inside \text{...}, what TeX would take for markup is dropped or set as mathematics.
_AS_TEXT = str.maketrans(
    {**dict.fromkeys("\\{}^~"), **{sign: rf"}}\{sign}\text{{" for sign in "%$#&_"}}
)


class Voice(Enum):
    AUTHOR = auto()
    # The wording of an exercise, whose lone equations are there to be solved or judged.
    QUESTION = auto()
    # A mistake on show, a true/false item or a distractor.
    SHOWN = auto()


class Piece(NamedTuple):
    """Where a stretch of a sentence's text, from `offset` on, stands in the source."""

    offset: int
    origin: SourceText | Span
    start: int = 0


@record(eq=False, slots=False)
class Sentence:
    """Prose with single spaces, and one `MATH` character for each of its statements.

    The words of `\\text{...}` between the statements of a formula are part of the text.
    """

    text: str
    statements: tuple[Statement, ...]
    pieces: tuple[Piece, ...]
    frame: Frame
    # What is known as it begins, and what its own words add.
    scope: Scope

    @property
    def voice(self) -> Voice:
        voice = Voice.SHOWN if self in self.frame.shown else self.frame.voice
        is_in_a_warning = voice is Voice.SHOWN and self.frame.within({"warning"})
        return Voice.AUTHOR if is_in_a_warning and self.says("correcting") else voice

    @cached_property
    def span(self) -> Span:
        return self.span_of(0, len(self.text))

    @cached_property
    def latex(self) -> str:
        words = (part.translate(_AS_TEXT) for part in self.text.split(MATH))
        formulas = (*(statement.latex for statement in self.statements), "")
        pairs = zip(words, formulas, strict=True)
        return "".join((rf"\text{{{text}}}" if text else "") + math for text, math in pairs)

    @cached_property
    def _matches(self) -> Matches:
        return matches_in(self.text)

    def says(self, cue: str) -> bool:
        return bool(self._matches[cue])

    def cued(self, cue: str) -> list[Phrase]:
        matches = self._matches[cue]
        return [Phrase(self, found) for found in matches] if matches else []

    def statements_in(self, start: int, end: int) -> tuple[Statement, ...]:
        return self.statements[self.text.count(MATH, 0, start) : self.text.count(MATH, 0, end)]

    def span_of(self, start: int, end: int) -> Span:
        return self._character_span(start).through(self._character_span(max(start, end - 1)))

    def _character_span(self, offset: int) -> Span:
        piece = self.pieces[max(0, bisect_right(self.pieces, offset, key=lambda p: p.offset) - 1)]
        if isinstance(piece.origin, Span):
            return piece.origin
        at = piece.start + offset - piece.offset
        return piece.origin.span(at, at + 1)


@record()
class Phrase:
    """A cue found in a sentence. A slot that took no part in the match is empty."""

    sentence: Sentence
    found: re.Match[str]

    def _extent(self, slot: str) -> tuple[int, int]:
        if not slot:
            return self.found.span()
        return self.found.span(slot) if self.found.groupdict().get(slot) else (0, 0)

    def words(self, slot: str = "") -> str:
        return self.sentence.text[slice(*self._extent(slot))].lower()

    def span(self, slot: str = "") -> Span:
        return self.sentence.span_of(*self._extent(slot))

    def statements(self, slot: str = "") -> tuple[Statement, ...]:
        return self.sentence.statements_in(*self._extent(slot))

    def terms(self, slot: str) -> list[Term]:
        """The slot's numbers and formulas, a chain by its last side. Empty if one is unread."""
        statements = iter(self.statements(slot))
        items = _ITEM.findall(self.words(slot))
        terms = [next(statements).last if item == MATH else read_number(item) for item in items]
        read = [term for term in terms if term is not None]
        return read if len(read) == len(terms) else []

    def term(self, slot: str) -> Term | None:
        return next(iter(self.terms(slot)), None)
