"""An equality that is put in words."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ptxcheck.meaning.names import is_name
from ptxcheck.meaning.passage import Sentence, Voice
from ptxcheck.meaning.stance.assertion import is_supposed
from ptxcheck.model.claim import Claim
from ptxcheck.model.goal import Equal
from ptxcheck.model.trees import letters
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.registry import sentence_rule
from ptxcheck.rules.routes import ladder
from ptxcheck.rules.tasks.replies import comparison


@sentence_rule("equal-in-words")
def equal_in_words(sentence: Sentence) -> Iterator[Claim]:
    r"""An expression equals what it is said to simplify to, or to factor as.

    Wrong:
        <p>The trinomial <m>x^2 + 2x - 8</m> factors as <m>(x - 4)(x + 2)</m>.</p>

    Right:
        <p>The trinomial <m>x^2 + 2x - 8</m> factors as <m>(x + 4)(x - 2)</m>.</p>
    """
    if len(sentence.statements) < 2 or sentence.voice != Voice.AUTHOR:
        return
    if sentence.says("loosely") or sentence.scope.firm_facts("other-arithmetic"):
        return
    for phrase in sentence.cued("equal-in-words"):
        (first,), (second,) = phrase.statements("left"), phrase.statements("right")
        old, new = first.last, second.term
        if old is None or new is None or second.links or is_name(old) or is_name(new):
            continue
        if old.op == new.op == "num" or old.op == "matrix":
            # These are "equivalent" under a relation of the author's, or by row operations.
            continue
        is_subject = first.links or not has_cue("governed", first.before)
        if is_subject and letters(old) == letters(new) and not is_supposed(sentence, first):
            sides = first.chain.sides[-1], second.chain.sides[0]
            routes, _ = ladder(
                first.scope, (old, new), partial(Equal, old, new), varying=letters(old)
            )
            yield comparison("equal-in-words", "the two are not equal", *sides, routes)
