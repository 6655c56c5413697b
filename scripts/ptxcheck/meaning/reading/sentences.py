"""Cutting a run of words and formulas into sentences."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from ptxcheck.latex.macros import Macros
from ptxcheck.latex.read import read_math
from ptxcheck.meaning.passage import Piece
from ptxcheck.model.document import Block, Math, Words
from ptxcheck.model.formula import Chain, Fault, Joiner
from ptxcheck.model.source import SourceText, Span
from ptxcheck.prose.cue import MATH

# Stands in a sentence's text for a cross-reference.
REFERENCE = "§"

# Words as far as the end of a line or of a sentence.
_RUN = re.compile(r"\S+(?:(?<![.?!])(?<![.?!][)\"”]) \S+)*")
_ENDING = re.compile(r"(?<!\bi\.e)(?<!\be\.g)(?<!\bvs)(?<!\bcf)(?<!\bDr)(?<!\bFig)[.?!][)\"”]? $")
_ABBREVIATION = re.compile(r"(?:[a-z]\.){2} $")
_OPENING = re.compile(rf"[(\"“]?[A-Z0-9{MATH}{REFERENCE}]")


@dataclass
class Draft:
    """A sentence whose formulas are read but not yet understood."""

    parts: list[str] = field(default_factory=list)
    length: int = 0
    pieces: list[Piece] = field(default_factory=list)
    # Each chain with its element and its offset in the text.
    chains: list[tuple[Chain, Math, int]] = field(default_factory=list)
    # Each `xref` with its offset.
    references: list[tuple[Block, int]] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.parts).rstrip()

    @property
    def tail(self) -> str:
        return "".join(self.parts[-3:])[-8:]


class SentenceCutter:
    def __init__(self, macros: Macros) -> None:
        self.macros = macros
        self.drafts = [Draft()]
        self.faults: list[Fault] = []
        self._after_display = False

    def cut(self, nodes: Iterable[Words | Math | Block]) -> list[Draft]:
        self._take(nodes)
        return [draft for draft in self.drafts if draft.pieces]

    def _take(self, nodes: Iterable[Words | Math | Block]) -> None:
        for node in nodes:
            if isinstance(node, Words):
                self._words(node.source)
            elif isinstance(node, Math):
                self._math(node)
            else:
                self._write(REFERENCE, node.span)
                self.drafts[-1].references.append((node, self.drafts[-1].length - 1))

    def _words(self, source: SourceText) -> None:
        end = 0
        for run in _RUN.finditer(source.text):
            if run.start() > end:
                self._space()
            self._write(run[0].replace(MATH, "*"), source, run.start())
            end = run.end()
        if end < len(source.text):
            self._space()

    def _math(self, math: Math) -> None:
        formula = read_math(math, self.macros)
        self.faults.extend(formula.faults)
        for place, item in enumerate(formula.items):
            if isinstance(item, Joiner):
                self._joiner(item)
                continue
            if place or math.display:
                self._space()
            if isinstance(item, Chain):
                self._after_display = False
                self._write(MATH, item.sides[0].span.through(item.sides[-1].span))
                self.drafts[-1].chains.append((item, math, self.drafts[-1].length - 1))
            else:
                self._take(item.children)
        self._after_display = math.display

    def _joiner(self, joiner: Joiner) -> None:
        text = " ".join(joiner.text.replace(MATH, "*").split())
        if text:
            if text[0] not in ",.;:?!":
                self._space()
            self._write(text, joiner.span)

    def _space(self) -> None:
        draft = self.drafts[-1]
        if draft.parts and draft.parts[-1] != " ":
            draft.parts.append(" ")
            draft.length += 1

    def _write(self, text: str, origin: SourceText | Span, start: int = 0) -> None:
        # Authors often leave out the full stop after a display.
        after_display = self._after_display and text[0].isupper()
        tail = self.drafts[-1].tail
        abbreviated = text == MATH and _ABBREVIATION.search(tail)
        if after_display or (_ENDING.search(tail) and _OPENING.match(text) and not abbreviated):
            self.drafts.append(Draft())
        self._after_display = False
        draft = self.drafts[-1]
        draft.pieces.append(Piece(draft.length, origin, start))
        draft.parts.append(text)
        draft.length += len(text)
