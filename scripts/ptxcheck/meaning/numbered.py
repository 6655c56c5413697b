"""Questions and answers that only their numbers tie together, as on a worksheet with a key."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ptxcheck.meaning.passage import REPLIES, Frame, outer_lists
from ptxcheck.meaning.questions import Question

_TYPED_NUMBER = re.compile(r"(\d{1,3})[.)] ")


def numbered_questions(section: Frame) -> Iterator[tuple[Frame, Question]]:
    """Each item, as an answer to the last item with its number, after the list that holds it.

    This is a guess. Only answers that fit can show that the second list is a key to the first.
    """
    asked: dict[int, Frame] = {}
    for number, item in _numbered(section):
        if number in asked and item.parent:
            yield from ((item.parent, each) for each in _parts(asked[number], item))
        asked[number] = item


def _numbered(frame: Frame) -> Iterator[tuple[int, Frame]]:
    for child in frame.children():
        if child.tag == "ol":
            start = child.block.attribute("start") or ""
            yield from enumerate(child.children("li"), int(start[:3]) if start.isdecimal() else 1)
        elif child.tag == "p" and (typed := _TYPED_NUMBER.match(child.text)):
            yield int(typed[1]), child
        elif child.tag not in REPLIES and not child.children(*REPLIES):
            yield from _numbered(child)


def _parts(asked: Frame, reply: Frame) -> Iterator[Question]:
    own, echoes = ([e for ol in outer_lists(f) for e in ol.children("li")] for f in (asked, reply))
    if not own and not echoes:
        yield Question(asked, tuple(asked.sentences), (), (reply,))
    elif len(own) == len(echoes):
        for pair in zip(own, echoes, strict=True):
            yield from _parts(*pair)
