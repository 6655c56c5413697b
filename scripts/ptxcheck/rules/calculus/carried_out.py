"""Operations that one line sets up and a later line carries out."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from ptxcheck.meaning.context import Use, select
from ptxcheck.meaning.names import is_name
from ptxcheck.meaning.passage import Frame, Sentence, Statement, Voice
from ptxcheck.meaning.stance.assertion import is_asserted
from ptxcheck.model.claim import Basis, Claim, Route
from ptxcheck.model.doubt import Cause, doubt
from ptxcheck.model.forms.calculus import SideBySide
from ptxcheck.model.goal import Equal
from ptxcheck.model.term import ONE, Term, sym
from ptxcheck.model.trees import has_op, letters, substitute, subterms
from ptxcheck.rules.calculus.formulas import first_sides
from ptxcheck.rules.registry import frame_rule, sentence_rule

_CONSTANT = sym("C")


@frame_rule("both-sides", ["p"])
def both_sides(paragraph: Frame) -> Iterator[Claim]:
    r"""Where both sides are differentiated or integrated, the next equation carries that out.

    Wrong:
        <p><md><mrow>\int y^2 \, dy \amp = \int \sin t \, dt</mrow>
        <mrow>\frac{y^3}{3} \amp = \cos t + C</mrow></md></p>

    Right:
        <p><md><mrow>\int y^2 \, dy \amp = \int \sin t \, dt</mrow>
        <mrow>\frac{y^3}{3} \amp = -\cos t + C</mrow></md></p>
    """
    if paragraph.voice != Voice.AUTHOR:
        return
    sentences = (item for item in paragraph.items if isinstance(item, Sentence))
    equations = [s for each in sentences for s in each.statements if s.math.display and s.links]
    for above, below in pairwise(equations):
        before, after = first_sides(above), first_sides(below)
        if before and after and len(above.links) == 1 and _is_set_up(*before):
            context = select(below.scope, [*before, *after], Use.NOTHING_MORE).context
            yield Claim(
                "both-sides",
                below.chain.sides[1].span,
                "one side is that of the line above, but the other is not",
                (Route(SideBySide(before, after, context), Basis.PREVIOUS),),
                doubts=doubt(Cause.PREMISE),
                latex=below.latex,
                slip=f"{below.span}",
            )


def _is_set_up(left: Term, right: Term) -> bool:
    """An operation is to be done on each side, and they are not the two sides of an identity."""

    def operands(side: Term) -> list[Term]:
        return [
            part
            for part in subterms(side)
            if (part.op == "diff" and not is_name(part))
            or (part.op == "int" and len(part.args) == 2)
        ]

    return bool(operands(left) and operands(right)) and not has_op(left, "call")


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
        if sides is None or sides[0].op != "sym" or not letters(sides[1]):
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
                doubts=doubt(Cause.PREMISE),
                latex=statement.latex,
            )


def _differential_of(letter: Term, statement: Statement, sentence: Sentence) -> Term | None:
    """What dv was set to just before, if the text has not yet found a v for it."""
    name = Term("differential", (letter,))
    if not any(fact.term.args[0] == name for fact in statement.scope.definitions(letter)):
        return None
    if letter != sym("v") and not sentence.frame.setting.says("by-parts"):
        return None
    sentences = sentence.frame.setting.sentences
    place = sentences.index(sentence)
    nearby = [s for each in sentences[max(place - 1, 0) : place + 1] for s in each.statements]
    about = [s for s in nearby if s.first in (name, letter) and s.links]
    if [s.first for s in about] != [name, letter] or about[1] is not statement:
        return None
    return about[0].chain.sides[1].term


@sentence_rule("named-integral")
def named_integral(sentence: Sentence) -> Iterator[Claim]:
    r"""A letter that was set to an indefinite integral comes out as an antiderivative.

    Wrong:
        <p>Put <m>I = \int x e^x \, dx</m>. By parts, <m>I = (x + 1)e^x + C</m>.</p>

    Right:
        <p>Put <m>I = \int x e^x \, dx</m>. By parts, <m>I = (x - 1)e^x + C</m>.</p>
    """
    for statement in sentence.statements:
        sides = first_sides(statement)
        if sides is None or sides[0].op != "sym" or sides[1].op != "add":
            continue
        name, value = sides
        named = next((fact.definition for fact in statement.scope.firm_definitions(name)), None)
        if named is None or named.head != name or named.body.op != "int":
            continue
        is_result = letters(value) == letters(named.body) | {_CONSTANT} and not has_op(value, "int")
        if is_result and is_asserted(sentence, statement):
            yield Claim(
                "named-integral",
                statement.chain.sides[1].span,
                "this is not the integral that the letter stands for",
                (Route(Equal(named.body, value)),),
                doubts=doubt(Cause.PREMISE),
                latex=statement.latex,
                slip=f"{statement.span}",
            )
