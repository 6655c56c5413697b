"""A variable that is introduced again.

Learners run in the order of their files, so a law from the same sentence comes after this.
"""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.chance.known import firm_law, law_fact
from ptxcheck.meaning.learners import learns_from_sentence
from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.scope import Fact
from ptxcheck.model.chance import Kind
from ptxcheck.model.term import pred, sym


@learns_from_sentence
def introduced_afresh(sentence: Sentence) -> Iterator[Fact]:
    """After "let X be ...", X no longer has its old law, whether or not a new one is understood."""
    written = {statement.first for statement in sentence.statements if statement.chain.relations}
    for phrase in sentence.cued("introducing-variable") if sentence.statements else ():
        name = phrase.term("name")
        # Nor is a Z that is described in other words the standard normal.
        is_other_z = name == sym("Z") and not sentence.says("about-normal")
        if name and name not in written and (is_other_z or firm_law(sentence.scope, name)):
            yield law_fact(name, pred(Kind.UNKNOWN.value), phrase.span())
