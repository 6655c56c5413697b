"""Whose voice each part of the text is in."""

from __future__ import annotations

from itertools import pairwise

from ptxcheck.meaning.keys import is_keyed, is_keyed_true, seeks_a_falsehood
from ptxcheck.meaning.passage import EXERCISES, PROBLEMS, REPLIES, Frame, Sentence, Voice

# Parts of interactive exercises that offer the reader things to pick from.
_OPTIONS = frozenset("choice match premise response block area evaluation setup".split())
_QUESTIONS = EXERCISES | {"exercisegroup", "reading-questions"}
# How many sentences before and after its own a cue puts on show.
_REACH = {"on-show": (1, 2), "misgiving": (0, 1)}
# A longer statement that mentions a mistake is a lesson with a mistake in it.
_SHORT_STATEMENT = 8


def assign_voices(root: Frame) -> None:
    for frame in root.frames():
        if frame.voice == Voice.AUTHOR:
            frame.voice = _voice(frame, frame.parent.voice if frame.parent else Voice.AUTHOR)
        for picture in frame.pictures:
            picture.voice = frame.voice
        if frame.tag == "p":
            _mark_shown_sentences(frame)
        for earlier, later in pairwise(frame.children("p", "sidebyside")):
            if later.says("looking-back"):
                earlier.voice = Voice.SHOWN


def _voice(frame: Frame, outer: Voice) -> Voice:
    if is_keyed(frame):
        return Voice.AUTHOR if is_keyed_true(frame) else Voice.SHOWN
    if frame.tag == "feedback":
        return Voice.AUTHOR if _is_praise(frame) else outer
    if frame.tag in _OPTIONS or frame.block.attribute("correct") is not None:
        return Voice.SHOWN
    if frame.tag in REPLIES or frame.tag in ("prelude", "postlude"):
        return Voice.AUTHOR
    if frame.tag in _QUESTIONS or (frame.tag == "task" and outer != Voice.AUTHOR):
        return Voice.SHOWN if _asks_for_judgement(frame) or outer == Voice.SHOWN else Voice.QUESTION
    if frame.tag == "statement" and frame.parent and frame.parent.tag in PROBLEMS:
        return Voice.SHOWN if _shows_work_to_judge(frame, frame.parent) else outer
    return Voice.SHOWN if frame.tag == "warning" else outer


def _is_praise(feedback: Frame) -> bool:
    """Feedback on anything else may well quote what is false."""
    subjects = [feedback.parent, *feedback.parent.children("statement")] if feedback.parent else []
    is_right = feedback.block.attribute("correct") == "yes" or any(map(is_keyed, subjects))
    return is_right and not seeks_a_falsehood(feedback)


def _mark_shown_sentences(paragraph: Frame) -> None:
    items = paragraph.items
    for cue, (before, after) in _REACH.items():
        for place, item in enumerate(items):
            if isinstance(item, Sentence) and item.says(cue):
                for near in items[max(0, place - before) : place + after + 1]:
                    if isinstance(near, Frame):
                        near.voice = Voice.SHOWN
                    elif near is item or not near.says("correcting"):
                        paragraph.shown.add(near)
    if items and all(item in paragraph.shown for item in items):
        paragraph.voice = Voice.SHOWN


def _shows_work_to_judge(statement: Frame, problem: Frame) -> bool:
    replies = problem.children("answer", "solution")
    if replies and (statement.says("to-judge") or statement.says("on-show")):
        return True
    return len(statement.sentences) <= _SHORT_STATEMENT and problem.says("on-show")


def replies_to_a_judgement(frame: Frame) -> bool:
    """Such a reply repeats the formulas that it judges, the false ones too."""
    reply = frame.within(REPLIES)
    asked = reply.parent.children("statement") if reply and reply.parent else []
    return any(statement.voice == Voice.SHOWN for statement in asked)


def _asks_for_judgement(question: Frame) -> bool:
    wording = question.children("title", "statement", "introduction", "p")
    for work in question.children("webwork"):
        wording += work.children("statement")
    if any(part.says("to-judge") or part.says("on-show") for part in wording):
        return True
    return any(reply.says("verdict-reply") for reply in question.children("answer", "solution"))
