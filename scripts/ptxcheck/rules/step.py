"""The rule for every relation that no other rule knows better."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ptxcheck.meaning.known import is_known
from ptxcheck.meaning.names import is_name, is_statistic
from ptxcheck.meaning.passage import (
    COMPARISONS,
    Link,
    Role,
    Sentence,
    Statement,
    links_latex,
)
from ptxcheck.meaning.reading.calls import resolve_calls
from ptxcheck.meaning.stance.commitment import link_doubts
from ptxcheck.meaning.stance.laws import is_law
from ptxcheck.meaning.stance.lookalikes import may_not_commute
from ptxcheck.meaning.stance.roles import roles_of
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.doubt import Cause
from ptxcheck.model.formula import Side
from ptxcheck.model.goal import ANY_MATRIX, Equal
from ptxcheck.model.term import pred, rel
from ptxcheck.model.trees import has_op, letters, subterms
from ptxcheck.rules.links import earlier_sides, link_routes, premise_routes
from ptxcheck.rules.registry import sentence_rule


@sentence_rule("step")
def step(sentence: Sentence) -> Iterator[Claim]:
    r"""Each link of a chain holds, and so does each computation.

    A link passes if it follows from the side before it or from an earlier one, with the
    definitions in scope. A rounded value must be right to its last digit. A definition, or an
    equation to solve, is `given`.

    Wrong:
        <p><md>
          <mrow>(x + 3)^2 - 9 \amp = x^2 + 6x + 9 - 9</mrow>
          <mrow>\amp = x(x + 3)</mrow>
        </md></p>

    Right:
        <p><md>
          <mrow>(x + 3)^2 - 9 \amp = x^2 + 6x + 9 - 9</mrow>
          <mrow>\amp = x(x + 6)</mrow>
        </md></p>
    """
    for statement in sentence.statements:
        lone = statement.chain.sides[0]
        if not statement.chain.relations and lone.unread == "too-large":
            yield Claim("step", lone.span, "", obstacle=lone.unread)
        for place in range(len(statement.chain.relations)):
            yield _link_claim(sentence, statement, place)


def _link_claim(sentence: Sentence, statement: Statement, place: int) -> Claim:
    link, role = statement.links[place], statement.roles[place]
    left, right = link.left.term, link.right.term
    claim = Claim("step", link.right.span, "", latex=links_latex([link]))
    is_a_law = is_law(sentence, statement)
    is_named = role == Role.DEFINITION and not _restates(statement, place)
    if is_named or (role == Role.CONDITION and not is_a_law):
        given = claim.doubted(Cause.NOT_ASSERTED)
        if left is None or right is None:
            return given
        return replace(given, parts=((rel(left, link.relation.symbol, right), given.span),))
    if _is_malformed(sentence, link):
        return replace(claim, obstacle="after-a-slip")
    earlier = earlier_sides(statement, place)
    if right is None or not earlier:
        unread = link.right.unread or link.left.unread
        return replace(_with_unknowns(sentence, statement, place) or claim, obstacle=unread)
    doubts = link_doubts(sentence, statement, place)
    if all(each.cause is not Cause.NOT_ASSERTED for each in doubts):
        routes, premises = link_routes(sentence.frame, statement, place, right, earlier)
    else:
        routes, premises = premise_routes(statement, place, right, earlier[0])
    # Where the text sees the trouble, a value for what has none is a mistake on show.
    is_closed = left and has_op(left, "int", "lim", "sum", "dots") and not letters(left)
    is_outright = is_a_law or (is_closed and not sentence.frame.setting.says("lacking-a-value"))
    if is_outright and left and letters(right) <= letters(left):
        routes = tuple(_as_an_identity(route, is_a_law=is_a_law) for route in routes)
    if left and may_not_commute(left, right, sentence.frame):
        routes = tuple(map(_without_commuting, routes))
    return replace(
        claim,
        message=_message(link, earlier[0]),
        routes=routes,
        doubts=doubts,
        may_be_given=not _is_worked_out(statement),
        against=earlier[0].span,
        parts=((right, link.right.span), *link.right.parts),
        premises=(*statement.readings, *premises),
        slip=f"{statement.span}",
    )


def _with_unknowns(sentence: Sentence, statement: Statement, place: int) -> Claim | None:
    """The claim with each unread part as an unknown. No suggestion may quote one of those."""
    sides = tuple(replace(side, term=side.term or side.sketch) for side in statement.chain.sides)
    if sides == statement.chain.sides or not all(side.term for side in sides[place : place + 2]):
        return None
    chain, readings = resolve_calls(replace(statement.chain, sides=sides), statement.scope)
    sketch = replace(statement, chain=chain, readings=readings)
    sketch = replace(sketch, roles=roles_of(sketch))
    claim = _link_claim(sentence, sketch, place)
    parts = tuple(part for part in claim.parts if not has_op(part[0], "word"))
    return replace(claim, parts=parts).doubted(Cause.UNREAD_PART)


def _as_an_identity(route: Route, *, is_a_law: bool) -> Route:
    """An earlier side of the chain may have a function in it that is not just any function."""
    goal = route.goal
    if not isinstance(goal, Equal) or (letters(goal.left) and not is_a_law):
        return route
    return replace(route, goal=replace(goal, identity=True))


def _without_commuting(route: Route) -> Route:
    """What holds for any matrices holds for the elements of a group, and for operators."""
    goal = route.goal
    if not isinstance(goal, Equal):
        return route
    exponents = (part.args[1] for part in subterms(goal.left) if part.op == "pow")
    elements = sorted(letters(goal.left).difference(*map(letters, exponents)))
    return replace(route, goal=goal.assuming(pred(ANY_MATRIX, each) for each in elements))


def _is_malformed(sentence: Sentence, link: Link) -> bool:
    """A fault in it has been reported already."""
    stretch = link.left.span.through(link.right.span)
    return any(fault.certain and stretch.contains(fault.span) for fault in sentence.frame.faults)


def _restates(statement: Statement, place: int) -> bool:
    """A second formula for a function may be the first in another form."""
    name = statement.first
    read = statement.chain.sides[1].term is not None
    return place == 0 and read and name is not None and is_known(name, statement.scope)


def _is_worked_out(statement: Statement) -> bool:
    """A lone `P(A) = 0.3` with nothing to derive it from is one of the problem's givens."""
    name, relations = statement.first, statement.chain.relations
    if len(relations) > 1 or relations[0].symbol == "≈":
        return True
    if name is None or not (is_name(name) or is_statistic(name)):
        return True
    return is_known(name, statement.scope)


def _message(link: Link, compared: Side) -> str:
    symbol = link.relation.symbol
    if symbol in COMPARISONS:
        return "this comparison is false"
    if symbol == "∣":
        return "the first number does not divide the second"
    if link.relation.modulus is not None:
        return "the two sides are not congruent"
    if symbol == "≈":
        return "this is not the rounded value"
    if compared.row != link.right.row:
        return "this line does not equal the one above"
    return "the two sides are not equal"
