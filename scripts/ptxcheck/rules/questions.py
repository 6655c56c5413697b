"""Declaring a rule that looks at one question and its replies."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import wraps

from ptxcheck.meaning.passage import Frame
from ptxcheck.meaning.questions import ASKING, Question, questions_in
from ptxcheck.model.claim import Claim
from ptxcheck.rules.registry import Check, frame_rule


def question_rule(name: str) -> Callable[[Check[Question]], Check[Frame]]:
    """It is called on every question, with or without replies, and minds the voice itself."""

    def register(check: Check[Question]) -> Check[Frame]:
        @wraps(check)
        def on_each_question(frame: Frame) -> Iterator[Claim]:
            for question in questions_in(frame):
                yield from check(question)

        return frame_rule(name, ASKING)(on_each_question)

    return register
