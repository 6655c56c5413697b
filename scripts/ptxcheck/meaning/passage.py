"""The text as rules see it: frames that hold sentences and tables, each with its scope."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from ptxcheck.meaning.scope import Scope
from ptxcheck.meaning.units import Unit
from ptxcheck.model.claim import Premise
from ptxcheck.model.document import Block, Hint, Math
from ptxcheck.model.formula import Chain, Fault, Relation, Side
from ptxcheck.model.source import SourceText, Span
from ptxcheck.model.term import Term, all_of, rel
from ptxcheck.prose.cue import MATH, find_cue, has_cue
from ptxcheck.prose.numbers import NUMBER, read_number

EXERCISES = frozenset("exercise activity exploration investigation project".split())
EXAMPLES = frozenset("example question problem".split())
RESULTS = frozenset(
    """theorem corollary lemma proposition claim fact identity algorithm definition axiom principle
    conjecture heuristic hypothesis assumption assemblage insight remark note observation warning
    convention aside""".split()
)
# Blocks that set up their own letters.
PROBLEMS = EXERCISES | EXAMPLES | RESULTS | {"exercisegroup"}
REPLIES = frozenset(["hint", "answer", "solution"])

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


class Role(Enum):
    """What one relation is doing."""

    # It gives a name its value.
    DEFINITION = auto()
    # An equation to solve, a hypothesis or a bound.
    CONDITION = auto()
    # It may be meant for all values, and may be a condition.
    UNCLEAR = auto()
    # A step or a computation, which the author says is true.
    CLAIM = auto()


class Link(NamedTuple):
    left: Side
    relation: Relation
    right: Side


@dataclass(frozen=True, eq=False)
class Statement:
    """An expression or a chain of relations, with its calls and products told apart."""

    chain: Chain
    math: Math
    # What is known as it begins, and what the rest of its sentence adds.
    scope: Scope
    # The sentence's text before and after it.
    before: str
    after: str
    # One for each link.
    roles: tuple[Role, ...] = ()
    # Why each `f(x)` was read as it was.
    readings: tuple[Premise, ...] = ()
    # Its first side is the last of an earlier element's chain.
    resumed: bool = False

    @cached_property
    def links(self) -> list[Link]:
        sides = self.chain.sides
        return list(map(Link, sides, self.chain.relations, sides[1:]))

    @cached_property
    def span(self) -> Span:
        return self.chain.sides[0].span.through(self.chain.sides[-1].span)

    @cached_property
    def first(self) -> Term | None:
        return self.chain.sides[0].term

    @cached_property
    def last(self) -> Term | None:
        return self.chain.sides[-1].term

    @cached_property
    def term(self) -> Term | None:
        """The expression, or all the links as one proposition. None if a side is unread."""
        terms = [side.term for side in self.chain.sides if side.term is not None]
        if len(terms) < len(self.chain.sides):
            return None
        symbols = [relation.symbol for relation in self.chain.relations]
        return all_of(*map(rel, terms, symbols, terms[1:])) if symbols else terms[0]

    @cached_property
    def latex(self) -> str:
        return links_latex(self.links) if self.chain.relations else self.chain.sides[0].latex


def links_latex(links: list[Link]) -> str:
    steps = (f"{relation_latex(link.relation.symbol)} {link.right.latex}" for link in links)
    return " ".join([links[0].left.latex, *steps])


def relation_latex(symbol: str) -> str:
    return {"~": r"\sim", "<": r"\lt", ">": r"\gt", "≈": r"\approx"}.get(symbol, symbol)


class Piece(NamedTuple):
    """Where a stretch of a sentence's text, from `offset` on, stands in the source."""

    offset: int
    origin: SourceText | Span
    start: int = 0


@dataclass(frozen=True, eq=False)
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
        return Voice.SHOWN if self in self.frame.shown else self.frame.voice

    @cached_property
    def span(self) -> Span:
        return self.span_of(0, len(self.text))

    @cached_property
    def latex(self) -> str:
        words = (part.translate(_AS_TEXT) for part in self.text.split(MATH))
        formulas = (*(statement.latex for statement in self.statements), "")
        pairs = zip(words, formulas, strict=True)
        return "".join((rf"\text{{{text}}}" if text else "") + math for text, math in pairs)

    def says(self, cue: str) -> bool:
        return has_cue(cue, self.text)

    def cued(self, cue: str) -> list[Phrase]:
        return [Phrase(self, found) for found in find_cue(cue, self.text)]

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


@dataclass(frozen=True, slots=True)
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


@dataclass(frozen=True, slots=True, eq=False)
class Cell:
    # The words, with one `MATH` character for each statement.
    text: str
    statements: tuple[Statement, ...]
    span: Span

    @property
    def term(self) -> Term | None:
        """The cell's one formula, or the number that it spells without <m>."""
        if self.statements:
            return self.statements[0].term if self.text.strip(" .") == MATH else None
        return read_number(self.text)

    @property
    def value(self) -> Term | None:
        """As `term`, but a chain counts by its last side."""
        return self.statements[0].last if self.text.strip(" .") == MATH else self.term


@dataclass(frozen=True, slots=True, eq=False)
class Table:
    # A cell that spans several columns is followed by empty ones.
    rows: tuple[tuple[Cell, ...], ...]
    # The title or caption of the element around the tabular.
    title: tuple[Sentence, ...]
    frame: Frame
    scope: Scope

    @property
    def span(self) -> Span:
        return self.frame.block.span

    @property
    def columns(self) -> tuple[tuple[Cell, ...], ...]:
        """Cut to the length of the shortest row."""
        return tuple(zip(*self.rows, strict=False))


@dataclass(eq=False)
class Frame:
    """A block that has been read. It is filled in during the walk, and rules only look at it."""

    block: Block
    parent: Frame | None
    unit: Unit
    # What is known as it opens, and as it closes.
    scope: Scope
    closing: Scope
    items: list[Sentence | Frame] = field(default_factory=list)
    # Set for a tabular, whose cells are among its items as well.
    table: Table | None = None
    # For a list item of an answer or solution, the item of the statement that it replies to.
    counterpart: Frame | None = None
    voice: Voice = Voice.AUTHOR
    # Its sentences that stand beside talk of a mistake.
    shown: set[Sentence] = field(default_factory=set)
    faults: list[Fault] = field(default_factory=list)
    # Each hint among its children, with the stretch of source that it governs.
    hints: list[tuple[Hint, Span]] = field(default_factory=list)

    @cached_property
    def tag(self) -> str:
        return self.block.tag

    def children(self, *tags: str) -> list[Frame]:
        return [
            item for item in self.items if type(item) is Frame and (not tags or item.tag in tags)
        ]

    def lineage(self) -> Iterator[Frame]:
        """This frame and those around it, from the inside out."""
        frame: Frame | None = self
        while frame is not None:
            yield frame
            frame = frame.parent

    def within(self, tags: frozenset[str] | set[str]) -> Frame | None:
        frame: Frame | None = self
        while frame is not None and frame.tag not in tags:
            frame = frame.parent
        return frame

    def frames(self) -> Iterator[Frame]:
        """This frame and all inside it, in reading order."""
        yield self
        for child in self.children():
            yield from child.frames()

    @cached_property
    def sentences(self) -> list[Sentence]:
        """At any depth, in reading order."""
        found: list[Sentence] = []
        for item in self.items:
            found.extend(item.sentences if isinstance(item, Frame) else [item])
        return found

    @cached_property
    def statements(self) -> list[Statement]:
        return [statement for sentence in self.sentences for statement in sentence.statements]

    @cached_property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    @cached_property
    def _said(self) -> dict[str, bool]:
        return {}

    def says(self, cue: str) -> bool:
        if cue not in self._said:
            self._said[cue] = has_cue(cue, self.text)
        return self._said[cue]

    @cached_property
    def setting(self) -> Frame:
        """The example, exercise or result that holds this frame, or else its paragraph."""
        paragraphs = [frame for frame in self.lineage() if frame.tag in ("p", "tabular")]
        return self.within(PROBLEMS) or (paragraphs[-1] if paragraphs else self)
