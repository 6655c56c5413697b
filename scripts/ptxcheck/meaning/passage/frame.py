"""A block of the document, with all that has been read in it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from ptxcheck.meaning.passage.sentence import Sentence, Voice
from ptxcheck.meaning.passage.statement import Statement
from ptxcheck.meaning.passage.table import Table
from ptxcheck.meaning.passage.tags import LISTS, PROBLEMS, REPLIES
from ptxcheck.meaning.scope import Scope
from ptxcheck.meaning.sections import Section
from ptxcheck.model.document import Block, Hint
from ptxcheck.model.formula import Fault
from ptxcheck.model.source import Span
from ptxcheck.prose.cue import Matches, matches_in


@dataclass(eq=False)
class Frame:
    """A block that has been read. It is filled in during the walk, and rules only look at it."""

    block: Block
    parent: Frame | None
    # The section's source, with its macros.
    source: Section
    # What is known as it opens, and as it closes.
    scope: Scope
    closing: Scope
    items: list[Sentence | Frame] = field(default_factory=list)
    # Descriptions and instructions. Each is read as a text of its own, with no parent.
    pictures: list[Frame] = field(default_factory=list)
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
    tag: str = field(init=False)

    def __post_init__(self) -> None:
        self.tag = self.block.tag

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
        """This frame and all inside it, in reading order but for its pictures."""
        pending = [self]
        while pending:
            yield (frame := pending.pop())
            pending += reversed(frame.children() + frame.pictures)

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
    def _matches(self) -> Matches:
        return matches_in(self.text)

    def says(self, cue: str) -> bool:
        return bool(self._matches[cue])

    @cached_property
    def section(self) -> Frame:
        return self.parent.section if self.parent else self

    @cached_property
    def setting(self) -> Frame:
        """The example, exercise or result that holds this frame, or else its paragraph."""
        paragraphs = [frame for frame in self.lineage() if frame.tag in ("p", "tabular")]
        return self.within(PROBLEMS) or (paragraphs[-1] if paragraphs else self)

    @property
    def is_a_lesson(self) -> bool:
        """A paragraph or an example that tells its working, and sets no problem."""
        return self.tag == "p" or (
            self.tag == "example" and not self.children("statement", "task", *REPLIES)
        )


def outer_lists(frame: Frame) -> list[Frame]:
    """The lists inside a frame that are not inside another list."""
    found = []
    for child in frame.children():
        found.extend([child] if child.tag in LISTS else outer_lists(child))
    return found
