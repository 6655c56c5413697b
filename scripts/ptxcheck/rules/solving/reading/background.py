"""The formulas that a sentence can be about."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from ptxcheck.meaning.passage import PROBLEMS, Frame, Sentence, Statement

# Formulas before a sentence that can be what it is about.
_MOST_BACKGROUND = 150
_PARTS = frozenset(["li", "task", "exercise"])


def background(frame: Frame, sentence: Sentence | None = None) -> Iterator[Statement]:
    """The formulas before a sentence or a block, nearest first, leaving out other parts' own."""
    return islice(_background(frame, sentence), _MOST_BACKGROUND)


def _background(frame: Frame, sentence: Sentence | None) -> Iterator[Statement]:
    yield from reversed(sentence.statements if sentence else ())
    inner: Sentence | Frame | None = sentence
    setting = frame.setting
    for outer in frame.lineage():
        if inner is not None and inner in outer.items:
            for item in reversed(outer.items[: outer.items.index(inner)]):
                yield from reversed(list(_shared(item)))
        if outer.counterpart is not None:
            yield from reversed(list(_shared_inside(outer.counterpart)))
        if outer is setting and not (outer.parent and outer.parent.tag in PROBLEMS):
            return
        inner = outer
        setting = outer.parent if outer is setting and outer.parent else setting


def _shared(item: Sentence | Frame) -> Iterator[Statement]:
    if isinstance(item, Sentence):
        yield from item.statements
    elif item.tag not in _PARTS and item.tag not in ("tabular", "description", "answer", "hint"):
        yield from _shared_inside(item)


def _shared_inside(frame: Frame) -> Iterator[Statement]:
    for item in frame.items:
        yield from _shared(item)
