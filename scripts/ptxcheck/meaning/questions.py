"""Pairing each thing that is asked with its answer and its solution."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from ptxcheck.meaning.keys import is_a_blank_for, keyed_replies
from ptxcheck.meaning.passage import (
    EXAMPLES,
    EXERCISES,
    LISTS,
    REPLIES,
    Frame,
    Phrase,
    Sentence,
    Statement,
    Voice,
    outer_lists,
)
from ptxcheck.meaning.scope import Scope

# The tags of the frames to call `questions_in` on.
ASKING = EXERCISES | EXAMPLES | {"task", "webwork", "stage"}


@dataclass(frozen=True, slots=True, eq=False)
class Question:
    """A statement, or one item of its list."""

    frame: Frame
    # Its own sentences.
    wording: tuple[Sentence, ...]
    # What introduces it: the words around its list, then its task's and its group's introductions.
    instructions: tuple[Sentence, ...]
    # The answers, solutions and key, or their items that reply to this one. May be empty.
    replies: tuple[Frame, ...]

    @property
    def scope(self) -> Scope:
        """What is known once the question has been put."""
        return self.frame.closing

    @property
    def statements(self) -> list[Statement]:
        return [statement for sentence in self.wording for statement in sentence.statements]

    @property
    def is_sincere(self) -> bool:
        """It is no true/false item and shows no mistake, so its reply is a plain result."""
        return self.frame.voice != Voice.SHOWN

    def cued(self, cue: str) -> list[Phrase]:
        """In its own wording first."""
        sentences = (*self.wording, *self.instructions)
        return [phrase for sentence in sentences for phrase in sentence.cued(cue)]

    def says(self, cue: str) -> bool:
        return any(sentence.says(cue) for sentence in (*self.wording, *self.instructions))


@lru_cache(maxsize=16)
def questions_in(asking: Frame) -> tuple[Question, ...]:
    """A statement whose list its replies mirror asks one question for each item."""
    replies = (*asking.children("answer", "solution"), *keyed_replies(asking))
    return tuple(
        question
        for statement in asking.children("statement")
        for question in _parts(statement, tuple(_introductions(asking)), replies)
    )


def question_for(frame: Frame) -> Question | None:
    """The question to which this answer, solution, key or item of one replies."""
    reply = frame.within(REPLIES | {"choices", "key"})
    if reply is None or reply.parent is None:
        return None
    return next((each for each in questions_in(reply.parent) if frame in each.replies), None)


def _parts(
    frame: Frame, instructions: tuple[Sentence, ...], replies: tuple[Frame, ...]
) -> Iterator[Question]:
    echoes: dict[Frame, list[Frame]] = {}
    for listing in (listing for reply in replies for listing in outer_lists(reply)):
        for echo in listing.children("li"):
            if echo.counterpart is not None:
                echoes.setdefault(echo.counterpart, []).append(echo)
    if not echoes:
        wording = tuple(each for each in frame.sentences if not is_a_blank_for(each, replies))
        yield Question(frame, wording, instructions, replies)
        return
    around = (*_outside_lists(frame), *instructions)
    for item, its_echoes in echoes.items():
        yield from _parts(item, around, tuple(its_echoes))


def _outside_lists(frame: Frame) -> Iterator[Sentence]:
    for item in frame.items:
        if isinstance(item, Sentence):
            yield item
        elif item.tag not in LISTS:
            yield from _outside_lists(item)


def _introductions(asking: Frame) -> Iterator[Sentence]:
    for frame in asking.lineage():
        if frame.tag not in ASKING and frame.tag != "exercisegroup":
            return
        for introduction in frame.children("introduction"):
            yield from introduction.sentences
