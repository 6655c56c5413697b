"""The v that integration by parts takes from dv."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.passage import Sentence, Statement
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.goal import Equal
from ptxcheck.model.term import ONE, Term, sym
from ptxcheck.model.trees import letters, substitute, subterms
from ptxcheck.rules.calculus.formulas import first_sides
from ptxcheck.rules.registry import sentence_rule


@sentence_rule("parts")
def parts(sentence: Sentence) -> Iterator[Claim]:
    r"""In integration by parts, v is an antiderivative of what was chosen as dv.

    Wrong:
        <p>Take <m>u = x</m> and <m>dv = \sin(3x) \, dx</m>, so <m>v = \frac13 \cos(3x)</m>.</p>

    Right:
        <p>Take <m>u = x</m> and <m>dv = \sin(3x) \, dx</m>, so <m>v = -\frac13 \cos(3x)</m>.</p>
    """
    for statement in sentence.statements:
        sides = first_sides(statement)
        if sides is None or sides[0] != sym("v") or not letters(sides[1]):
            continue
        chosen = _differential_of(sides[0], statement, sentence)
        moving = [part for part in subterms(chosen or ONE) if part.op == "differential"]
        if chosen and len(moving) == 1 and letters(sides[1]) == letters(chosen):
            integral = Term("int", (substitute(chosen, {moving[0]: ONE}), *moving[0].args))
            yield Claim(
                "parts",
                statement.chain.sides[1].span,
                "this is not an antiderivative of what was chosen as its differential",
                (Route(Equal(integral, sides[1])),),
                may_be_given=True,
                latex=statement.latex,
            )


def _differential_of(letter: Term, statement: Statement, sentence: Sentence) -> Term | None:
    """What dv was set to just before, if the text has not yet found a v for it."""
    name = Term("differential", (letter,))
    if not any(fact.term.args[0] == name for fact in statement.scope.definitions(letter)):
        return None
    sentences = sentence.frame.setting.sentences
    place = sentences.index(sentence)
    nearby = [s for each in sentences[max(place - 1, 0) : place + 1] for s in each.statements]
    about = [s for s in nearby if s.first in (name, letter) and s.links]
    if [s.first for s in about] != [name, letter] or about[1] is not statement:
        return None
    return about[0].chain.sides[1].term
