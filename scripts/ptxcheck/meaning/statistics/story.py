"""What a reader has been told of one problem, by the time a sentence or a table is reached."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ptxcheck.meaning.passage import (
    PROBLEMS,
    REPLIES,
    Frame,
    Phrase,
    Sentence,
    Statement,
    Table,
    Voice,
)
from ptxcheck.model.source import Span

# Blocks of running text that still bear on a paragraph, and the most sentences that do.
_NEARBY_BLOCKS = 6
_MOST_SENTENCES = 80
PARTS = frozenset(["task", "li"])
_WITHIN_TEXT = frozenset("p table tabular figure sidebyside ol ul dl li row cell".split())
_ASIDES = frozenset("fn description shortdescription choices program".split())


@dataclass(frozen=True, eq=False)
class Story:
    # In reading order, up to and with the sentence that it leads to.
    sentences: tuple[Sentence, ...]
    tables: tuple[Table, ...]

    @cached_property
    def statements(self) -> list[Statement]:
        return [each for sentence in self.sentences for each in sentence.statements]

    def says(self, cue: str) -> bool:
        return any(sentence.cued(cue) for sentence in self.sentences)

    def cued(self, cue: str) -> list[Phrase]:
        """The newest sentence's first."""
        return [phrase for sentence in reversed(self.sentences) for phrase in sentence.cued(cue)]

    def after(self, place: Span) -> list[Sentence]:
        return [each for each in self.sentences if each.span.start > place.start]

    def moves_on(self, data: Span) -> bool:
        """Words in a later sentence than these data may turn to other ones."""
        return any(each.cued("new-circumstance") for each in self.after(data))


@lru_cache(maxsize=8)
def story_of(end: Sentence | Table, *, with_other_parts: bool = False) -> Story:
    """The other parts of an exercise may have changed its set-up, or be about something else."""
    before = list(_before(end, with_other_parts))[::-1]
    sentences = [item for item in before if isinstance(item, Sentence)]
    tables = [item for item in before if isinstance(item, Table)]
    if isinstance(end, Table):
        return Story(tuple(sentences[-_MOST_SENTENCES:]), (*tables, end))
    return Story((*sentences[-_MOST_SENTENCES:], end), tuple(tables or _announced(end)))


def _before(end: Sentence | Table, with_other_parts: bool) -> Iterator[Sentence | Table]:
    """The newest first."""
    inner: Sentence | Frame = end if isinstance(end, Sentence) else end.frame
    outer = end.frame if isinstance(end, Sentence) else end.frame.parent
    while outer is not None:
        if isinstance(inner, Frame) and inner.tag in PROBLEMS and not outer.within(PROBLEMS):
            return
        is_running = not outer.within(PROBLEMS) and outer.tag not in _WITHIN_TEXT
        earlier = outer.items[: outer.items.index(inner)]
        for item in reversed(earlier[-_NEARBY_BLOCKS:] if is_running else earlier):
            if isinstance(item, Sentence):
                yield item
            elif item.tag in PARTS:
                yield from _told(item, True) if with_other_parts or is_a_step(item) else ()
            elif item.tag not in REPLIES | PROBLEMS:
                yield from _told(item, with_other_parts or not _is_in_an_item(end.frame))
        if outer.counterpart is not None:
            yield from _told(outer.counterpart, True)
        if is_running:
            return
        inner, outer = outer, outer.parent


def is_a_step(item: Frame) -> bool:
    """An item of a list that is one argument, rather than of separate questions."""
    return item.tag == "li" and item.counterpart is None and item.voice == Voice.AUTHOR


def _is_in_an_item(frame: Frame) -> bool:
    return any(each.counterpart is not None for each in frame.lineage())


def _told(frame: Frame, with_items: bool) -> Iterator[Sentence | Table]:
    if frame.table is not None:
        yield frame.table
    elif frame.tag not in _ASIDES and (with_items or frame.tag != "li"):
        for item in reversed(frame.items):
            yield from [item] if isinstance(item, Sentence) else _told(item, with_items)


def _announced(sentence: Sentence) -> list[Table]:
    """A table that follows the words about it, in the same statement."""
    block = sentence.frame.within({"statement", "introduction"} | PROBLEMS)
    if block is None or not block.within(PROBLEMS):
        return []
    parts = (child for child in block.children() if child.tag not in REPLIES | PARTS)
    return [frame.table for part in parts for frame in part.frames() if frame.table][:1]


def tables_before(sentence: Sentence) -> Iterator[Table]:
    """All of the section's, the newest first."""
    inner: Sentence | Frame = sentence
    for outer in sentence.frame.lineage():
        for item in reversed(outer.items[: outer.items.index(inner)]):
            if isinstance(item, Frame):
                yield from (each for each in _told(item, True) if isinstance(each, Table))
        inner = outer
