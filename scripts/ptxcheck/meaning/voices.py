"""Whose voice each part of the text is in."""

from __future__ import annotations

from itertools import pairwise

from ptxcheck.meaning.passage import EXERCISES, PROBLEMS, REPLIES, Frame, Voice

# Parts of interactive exercises that offer the reader things to pick from.
_OPTIONS = frozenset("choice match premise response block area evaluation".split())
_QUESTIONS = EXERCISES | {"exercisegroup", "reading-questions"}


def assign_voices(root: Frame) -> None:
    for frame in root.frames():
        if frame.voice == Voice.AUTHOR:
            frame.voice = _voice(frame, frame.parent.voice if frame.parent else Voice.AUTHOR)
        for earlier, later in pairwise(frame.children("p", "sidebyside")):
            if later.says("looking-back"):
                earlier.voice = Voice.SHOWN


def _voice(frame: Frame, outer: Voice) -> Voice:
    if frame.tag in _OPTIONS or frame.block.attribute("correct") is not None:
        return Voice.SHOWN
    if frame.tag in REPLIES:
        return Voice.AUTHOR
    if frame.tag in _QUESTIONS or (frame.tag == "task" and outer != Voice.AUTHOR):
        return Voice.SHOWN if _asks_for_judgement(frame) or outer == Voice.SHOWN else Voice.QUESTION
    if frame.tag == "statement" and frame.parent and frame.parent.tag in PROBLEMS:
        return Voice.SHOWN if frame.parent.says("on-show") or _is_quiz(frame) else outer
    if frame.tag == "warning" or (frame.tag == "p" and frame.says("on-show")):
        return Voice.SHOWN
    return outer


def _is_quiz(statement: Frame) -> bool:
    solved = statement.parent is not None and statement.parent.children("answer", "solution")
    return bool(solved) and statement.says("to-judge")


def replies_to_a_judgement(frame: Frame) -> bool:
    """Such a reply repeats the formulas that it judges, the false ones too."""
    reply = frame.within(REPLIES)
    asked = reply.parent.children("statement") if reply and reply.parent else []
    return any(statement.voice == Voice.SHOWN for statement in asked)


def _asks_for_judgement(question: Frame) -> bool:
    wording = question.children("title", "statement", "introduction", "p")
    wording += [
        part for work in question.children("webwork") for part in work.children("statement")
    ]
    if any(part.says("to-judge") or part.says("on-show") for part in wording):
        return True
    return any(reply.says("verdict-reply") for reply in question.children("answer", "solution"))
