"""An example that says that it carries on from the one before has that one's model."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.chance.known import names_related
from ptxcheck.meaning.learners import learns_from_sentence
from ptxcheck.meaning.passage import EXAMPLES, Frame, Sentence
from ptxcheck.meaning.scope import Fact


@learns_from_sentence
def continued_example(sentence: Sentence) -> Iterator[Fact]:
    if not sentence.scope.facts("~") or not sentence.says("continuing"):
        return
    own = sentence.frame.within(EXAMPLES)
    siblings = own.parent.items if own and own.parent else []
    earlier = [each for each in siblings if isinstance(each, Frame) and each.tag in EXAMPLES]
    written = names_related(sentence)
    for previous in earlier[-1:] if not sentence.says("with-a-change") else ():
        for fact in previous.closing.since(previous.scope):
            if fact.kind == "~" and fact.stated and fact.term.args[0] not in written:
                yield fact
