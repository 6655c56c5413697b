"""An answer that gives both the letter and the formula of one of the question's options."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ptxcheck.meaning.passage import Frame, outer_lists
from ptxcheck.meaning.questions import Question
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.goal import Equal
from ptxcheck.model.trees import letters
from ptxcheck.prose.cue import MATH
from ptxcheck.rules.tasks.replies import comparison

_LETTERED = re.compile(rf"\(?([A-H])[.):]+ ?{MATH}\.?")


def lettered_option(question: Question, reply: Frame) -> Iterator[Claim]:
    """The answer "C. x = 3" has the formula of option C."""
    if not reply.statements:
        return
    *label, said = reply.statements
    # The letter may be inside the formula.
    found = _LETTERED.fullmatch(
        reply.text.replace(MATH, label[0].latex, 1) if label else reply.text
    )
    lists = [e for e in outer_lists(question.frame) if "A" in (e.block.attribute("marker") or "")]
    if not (found and len(lists) == 1 and said.term):
        return
    options = lists[0].children("li")[ord(found[1]) - ord("A") :][:1]
    for offered in (each.statements[0] for each in options if each.text.strip(".") == MATH):
        is_alike = offered.term and letters(offered.term) == letters(said.term)
        if is_alike and len(offered.links) == len(said.links):
            for old, new in zip(offered.chain.sides, said.chain.sides, strict=True):
                if old.term and new.term and old.term != new.term:
                    routes = [Route(Equal(new.term, old.term, identity=True)).in_part()]
                    message = f"the answer gives another formula as option {found[1]}"
                    yield comparison("restated", message, new, old, routes).tentative()
